//! A position together with the way to it, which is what a search is given.

use crate::catalog::{self, job::Job};
use crate::engine::{Limits, Request, Score};
use crate::review::Puzzler;
use crate::rules::{AnyGame, Cell, Packed, Setup, SetupError};

#[derive(Clone, Debug)]
pub(super) struct Place {
    pub(super) setup: Setup,
    pub(super) moves: Vec<Packed>,
    pub(super) game: Box<dyn AnyGame>,
}

/// A request for so many lines within so many nodes.
pub(super) fn within(nodes: u64, lines: usize) -> Request {
    Request {
        limits: Limits { nodes: Some(nodes), ..Limits::default() },
        lines,
        ..Request::default()
    }
}

pub(super) fn to_depth(depth: u32, lines: usize) -> Request {
    Request {
        limits: Limits { depth: Some(depth), ..Limits::default() },
        lines,
        ..Request::default()
    }
}

impl Place {
    pub(super) fn new(setup: Setup) -> Result<Self, SetupError> {
        Ok(Self { game: setup.start()?, setup, moves: Vec::new() })
    }

    /// The same position without its past, as a puzzle starts.
    pub(super) fn detached(&self) -> Option<Self> {
        Self::new(Setup { position: Some(self.game.position()), ..self.setup.clone() }).ok()
    }

    /// `None`, and no change, if the move is illegal.
    pub(super) fn play(&mut self, chosen: Packed) -> Option<()> {
        self.game.play(chosen).ok().map(|()| self.moves.push(chosen))
    }

    pub(super) fn after(&self, line: &[Packed]) -> Option<Self> {
        let mut next = self.clone();
        line.iter().try_for_each(|&chosen| next.play(chosen)).map(|()| next)
    }

    pub(super) fn is_over(&self) -> bool {
        self.game.outcome().is_some()
    }

    pub(super) fn job(&self, request: Request) -> Job {
        Job::after(&self.setup, self.moves.clone(), request)
    }

    pub(super) fn puzzler(&self) -> &'static Puzzler {
        catalog::listing(self.setup.kind).puzzler
    }

    /// The chance of winning, from 0 to 100.
    pub(super) fn chance(&self, score: Score) -> f32 {
        catalog::reviewer(self.setup.kind).scale.chance(score)
    }

    /// A number that stays the same when the pieces are turned, mirrored or shifted together, and
    /// when the sides change colours. Ids are made of it, so it must never change.
    pub(super) fn key(&self) -> u64 {
        let (size, turn) = (self.setup.size, self.game.turn());
        let pieces: Vec<_> =
            Cell::all(size).filter_map(|cell| Some((cell, self.game.piece(cell)?))).collect();
        let has_roles = (self.setup.kind.pieces)().len() > 2;
        let seen = |way: u8| {
            let flip = |line: u8, bit: u8| if way & bit == 0 { line } else { size - 1 - line };
            let turned = pieces.iter().map(|(cell, piece)| {
                let (x, y) = (flip(cell.column(), 1), flip(cell.row(), 2));
                if way & 4 == 0 { (x, y, piece) } else { (y, x, piece) }
            });
            let (left, bottom) =
                turned.clone().fold((size, size), |(a, b), (x, y, _)| (a.min(x), b.min(y)));
            let hashes = turned.map(|(x, y, piece)| {
                let shape = if has_roles { piece.shape } else { "" };
                let place = [x - left, y - bottom, u8::from(piece.side == turn)];
                place.into_iter().chain(shape.bytes()).fold(0, mix)
            });
            hashes.fold(0, u64::wrapping_add)
        };
        (0..8).map(seen).min().unwrap_or_default()
    }
}

fn mix(hash: u64, byte: u8) -> u64 {
    let spread = (hash ^ u64::from(byte)).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    spread ^ spread >> 29
}
