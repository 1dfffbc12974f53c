//! What the midgame search and the solver share: the table, the evaluation and lists of moves.

use arrayvec::ArrayVec;

use super::super::board::{Board, SQUARES, squares};
use super::CORNERS;
use super::evaluate::{Evaluator, blinded};
use crate::engine::Table;

pub(super) struct Tree {
    pub(super) table: Table,
    pub(super) evaluator: Evaluator,
    pub(super) sight: Sight,
}

/// What a weak level overlooks in one search. The default overlooks nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct Sight {
    pub(super) blindness: f32,
    /// With so many empty squares, a move to a corner is not seen.
    pub(super) cornerless: Option<u32>,
    /// Keeps this search's estimates apart from every other's in the table.
    pub(super) salt: u64,
}

impl Tree {
    pub(super) fn new(megabytes: usize) -> Self {
        Self { table: Table::new(megabytes), evaluator: Evaluator::new(), sight: Sight::default() }
    }

    #[inline]
    pub(super) fn estimate(&self, board: Board, empties: u32) -> i32 {
        let value = self.evaluator.value(board, empties);
        match self.sight.blindness {
            0.0 => value,
            _ if board.is_over() => value,
            blindness => blinded(value, board, blindness),
        }
    }

    #[inline]
    pub(super) fn seen_moves(&self, board: Board, empties: u32) -> u64 {
        let moves = board.moves();
        let is_hidden = self.sight.cornerless == Some(empties) && moves & !CORNERS != 0;
        if is_hidden { moves & !CORNERS } else { moves }
    }

    /// The key of a position's estimates, which are kept apart from the solver's results.
    #[inline]
    pub(super) fn midgame_key(&self, board: Board) -> u64 {
        !key(board) ^ self.sight.salt
    }
}

#[inline]
pub(super) fn key(board: Board) -> u64 {
    let mix = |bits: u64| {
        let bits = (bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (bits ^ bits >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
    };
    mix(mix(board.own).wrapping_add(board.other))
}

/// The moves of the side to move, with corners counted twice.
#[inline]
pub(super) fn freedom(board: Board) -> i32 {
    let moves = board.moves();
    let corners = moves & CORNERS;
    let by_column = (corners + (corners >> 56)) as u32;
    (moves.count_ones() + (by_column & 3) + (by_column >> 7 & 3)) as i32
}

#[derive(Clone, Copy)]
pub(super) struct Child {
    pub(super) board: Board,
    pub(super) square: u32,
    /// The cheapest is searched first.
    pub(super) cost: i32,
}

pub(super) type Children = ArrayVec<Child, { SQUARES as usize }>;

#[inline]
pub(super) fn add_children(children: &mut Children, board: Board, moves: u64) {
    for square in squares(moves) {
        children.push(Child { board: board.play(square), square, cost: 0 });
    }
}

/// Most nodes need only their first move, so the list is never sorted.
#[inline]
pub(super) fn take_cheapest(children: &mut Children) -> Option<Child> {
    let cheapest = (0..children.len()).min_by_key(|&index| children[index].cost)?;
    children.swap_pop(cheapest)
}

/// The best move so far at a node, and the window that is left.
pub(super) struct Best {
    pub(super) value: i32,
    pub(super) square: u32,
    pub(super) alpha: i32,
    pub(super) beta: i32,
}

impl Best {
    const NONE: i32 = i32::MIN;

    pub(super) fn new(alpha: i32, beta: i32) -> Self {
        Self { value: Self::NONE, square: 0, alpha, beta }
    }

    pub(super) fn is_cut(&self) -> bool {
        self.value >= self.beta
    }

    /// Principal-variation search: every move but the first is only asked whether it is better.
    /// `search` takes the window of the position after the move.
    #[inline]
    pub(super) fn try_move<E>(
        &mut self,
        square: u32,
        mut search: impl FnMut(i32, i32) -> Result<i32, E>,
    ) -> Result<(), E> {
        let Self { alpha, beta, .. } = *self;
        let scout = if self.value == Self::NONE { beta } else { alpha + 1 };
        let mut value = -search(-scout, -alpha)?;
        if value >= scout && value < beta {
            value = -search(-beta, -alpha)?;
        }
        if value > self.value {
            (self.value, self.square, self.alpha) = (value, square, alpha.max(value));
        }
        Ok(())
    }
}
