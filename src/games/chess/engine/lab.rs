//! What the trainer needs: the evaluation's terms, and a player with weights of its choosing.

use super::evaluate::{self, FULL_PHASE};
use super::path::Path;
use super::search::Searcher;
use super::terms::{self, Tally};
use super::{endings, exchange};
use crate::engine::{Host, INFINITE, Meter};
use crate::games::chess::squares::{ALL, several};
use crate::games::chess::{Chess, ChessMove};
use crate::rules::Side;

pub use super::priors::priors;
pub use super::terms::RUNS;

/// How many terms there are.
pub const COUNT: usize = terms::COUNT;
/// The term for having the move.
pub const TEMPO: usize = terms::TEMPO;
/// Centipawns in the middlegame and in the ending, for each term.
pub type Weights = terms::Weights;

/// A position as the evaluation sees it, for the side to move.
#[derive(Debug)]
pub struct Terms {
    /// Each term that applies, and how many times.
    pub counts: Vec<(u16, i16)>,
    /// The share of the middlegame's weights; the ending's have the rest.
    pub phase: f32,
    /// The share of a lead that counts, for the mover and for the other side.
    pub scales: [f32; 2],
}

impl Tally for [i16; terms::COUNT] {
    fn add(&mut self, term: usize, times: i32) {
        self[term] += times as i16;
    }

    fn negate(&mut self) {
        self.iter_mut().for_each(|count| *count = -*count);
    }
}

impl Terms {
    /// `None` where the weights do not decide the value: in check, with a capture that wins, or
    /// with a bare king.
    pub fn of(game: &Chess) -> Option<Self> {
        let board = &game.board;
        if board.checkers != 0
            || Side::BOTH.iter().any(|&side| !several(board.side(side)))
            || board.moves(ALL, ALL).iter().any(|&chosen| exchange::wins(board, chosen, 1))
        {
            return None;
        }
        let mut counts = [0; terms::COUNT];
        evaluate::tally(board, &mut counts);
        let scale = |side| endings::scale(board, side) as f32 / endings::FULL_SCALE as f32;
        Some(Self {
            counts: (0..).zip(counts).filter(|&(_, count)| count != 0).collect(),
            phase: evaluate::phase(board) as f32 / FULL_PHASE as f32,
            scales: [board.turn, !board.turn].map(scale),
        })
    }
}

struct Timeless;

impl Host for Timeless {
    fn milliseconds(&self) -> f64 {
        0.0
    }

    fn interrupted(&self) -> bool {
        false
    }
}

/// The engine's search, to a fixed depth.
#[derive(Debug)]
pub struct Player(Searcher);

impl Player {
    /// A player that evaluates with these weights.
    pub fn new(weights: &Weights) -> Self {
        Self(Searcher::new(1, weights))
    }

    /// The best move and its value in centipawns, if there is a move.
    pub fn choose(&mut self, game: &Chess, depth: i32) -> Option<(ChessMove, i32)> {
        let mut meter = Meter::new(&Timeless, 0, u64::MAX, f64::INFINITY);
        self.0.path = Path::of(game);
        let mut best = None;
        for chosen in self.0.open() {
            let alpha = best.map_or(-INFINITE, |(_, value)| value);
            let mut search =
                |beta| self.0.root_value(chosen, depth, (alpha, beta), &mut meter).ok();
            if best.is_none() || search(alpha + 1)? > alpha {
                best = Some((chosen, search(INFINITE)?)).filter(|new| new.1 > alpha).or(best);
            }
        }
        best
    }
}
