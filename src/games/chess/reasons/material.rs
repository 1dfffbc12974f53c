//! Counts material as players do, and only where no exchange is under way.

use crate::games::chess::Chess;
use crate::games::chess::board::Board;
use crate::games::chess::moves::ChessMove;
use crate::games::chess::role::Role;
use crate::games::chess::squares::{ALL, bit};
use crate::rules::{Packed, Playable, Side};

/// In pawns. A king is never taken, and outweighs the rest as a target.
pub(super) const fn worth(role: Role) -> i32 {
    [1, 3, 3, 5, 9, 100][role.index()]
}

pub(super) fn balance(board: &Board, side: Side) -> i32 {
    let count = |side, role| board.pieces(side, role).count_ones() as i32;
    Role::ALL.into_iter().map(|role| worth(role) * (count(side, role) - count(!side, role))).sum()
}

/// What a move wins if nothing is taken back.
pub(super) fn gain(board: &Board, chosen: ChessMove) -> i32 {
    balance(&board.after(chosen), board.turn) - balance(board, board.turn)
}

/// What a move wins when both sides go on with legal captures on its target while that pays.
pub(super) fn exchange(board: &Board, chosen: ChessMove) -> i32 {
    let next = board.after(chosen);
    let captures = next.moves(ALL, bit(chosen.target()));
    let cheapest = captures
        .iter()
        .filter(|&&capture| next.victim(capture).is_some())
        .min_by_key(|capture| next.role_at(capture.origin()).map(worth));
    gain(board, chosen) - cheapest.map_or(0, |&capture| exchange(&next, capture).max(0))
}

/// The capture or promotion that wins the most, if any wins something.
fn best_capture(board: &Board) -> Option<ChessMove> {
    let moves = board.moves(ALL, ALL);
    let takes =
        |chosen: &ChessMove| board.victim(*chosen).is_some() || chosen.promotion().is_some();
    let valued = moves.into_iter().filter(takes).map(|chosen| (exchange(board, chosen), chosen));
    valued.filter(|(won, _)| *won > 0).max_by_key(|(won, _)| *won).map(|(_, chosen)| chosen)
}

/// A line, played on until no capture pays.
pub(super) struct Course {
    pub(super) moves: Vec<ChessMove>,
    /// The position before each move, and the last one.
    pub(super) boards: Vec<Board>,
    /// The plies after which the position is quiet, each with the first mover's balance there.
    rests: Vec<(usize, i32)>,
}

impl Course {
    pub(super) fn new(start: &Board, line: &[Packed]) -> Self {
        let mut course = Self { moves: Vec::new(), boards: vec![*start], rests: Vec::new() };
        let (mut board, mut given) = (*start, line.iter().map(|&packed| Chess::unpack(packed)));
        let mut capture = None;
        while let Some(chosen) = given.next().or(capture).filter(|&chosen| board.is_legal(chosen)) {
            board = board.after(chosen);
            course.moves.push(chosen);
            course.boards.push(board);
            let is_dead = board.is_insufficient();
            capture = best_capture(&board).filter(|_| !is_dead);
            if capture.is_none() && board.checkers == 0 {
                course.rests.push((course.moves.len(), balance(&board, start.turn)));
            }
        }
        course
    }

    /// The balance in the last quiet position.
    pub(super) fn outcome(&self) -> Option<i32> {
        self.rests.last().map(|&(_, balance)| balance)
    }

    /// The shortest start, of so many plies or more, that ends in a quiet position from which the
    /// balance never again rises above `most`.
    pub(super) fn until_lost(&self, plies: usize, most: i32) -> Option<&[ChessMove]> {
        let lost = self.rests.iter().rev().take_while(|rest| rest.0 >= plies && rest.1 <= most);
        lost.last().map(|&(length, _)| &self.moves[..length])
    }
}
