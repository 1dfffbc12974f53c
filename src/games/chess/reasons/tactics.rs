//! Forks, pins, skewers and discovered attacks: a blow, its answer, and the capture that it earns.

use super::material::{Course, exchange, gain, worth};
use crate::games::chess::attacks::between;
use crate::games::chess::board::Board;
use crate::games::chess::moves::ChessMove;
use crate::games::chess::role::Role;
use crate::games::chess::squares::{Square, Squares, bit, each};
use crate::words::Word;

/// A tactic's sentence and its squares: the attacker, then what it aims at.
type Found = (Word, Vec<Square>);

struct Tactic<'a> {
    before: &'a Board,
    /// After the blow, with the side that suffers it to move.
    board: &'a Board,
    blow: ChessMove,
    answer: ChessMove,
    capture: ChessMove,
}

/// The tactic that starts at a ply of a line, if its three moves and the recaptures win material.
pub(super) fn find(course: &Course, ply: usize) -> Option<Found> {
    let &[blow, answer, capture] = course.moves.get(ply..)?.first_chunk()?;
    let [before, board, answered] = course.boards.get(ply..)?.first_chunk()?;
    answered.victim(capture).filter(|_| !blow.is_castling())?;
    if gain(before, blow) - gain(board, answer) + exchange(answered, capture) <= 0 {
        return None;
    }
    let tactic = Tactic { before, board, blow, answer, capture };
    tactic.discovery().or_else(|| tactic.fork()).or_else(|| tactic.through())
}

fn attacks(board: &Board, from: Square, to: Square) -> bool {
    board.attackers_to(to, board.occupied()) & bit(from) != 0
}

impl Tactic<'_> {
    fn worth(&self, square: Square) -> i32 {
        self.board.role_at(square).map_or(0, worth)
    }

    fn sufferers(&self) -> Squares {
        self.board.side(self.board.turn)
    }

    fn sliders(&self) -> impl Iterator<Item = Square> {
        each((self.board.diagonal_sliders() | self.board.straight_sliders()) & !self.sufferers())
    }

    /// Whether taking a piece would pay, with the square `gone` empty: it is dearer, or undefended.
    fn is_prey(&self, attacker: Square, target: Square, gone: Squares) -> bool {
        let defenders = self.board.attackers_to(target, self.board.occupied() & !gone);
        self.worth(target) > self.worth(attacker) || defenders & self.sufferers() == 0
    }

    fn prey(&self, attacker: Square) -> impl Iterator<Item = Square> {
        each(self.sufferers()).filter(move |&target| {
            attacks(self.board, attacker, target) && self.is_prey(attacker, target, 0)
        })
    }

    /// Whether the capture is this attacker's, of the piece that stood on this square at the blow.
    fn takes(&self, attacker: Square, target: Square) -> bool {
        self.capture.origin() == attacker
            && self.capture.target() == target
            && self.answer.target() != target
    }

    fn is_pawn(&self, square: Square) -> bool {
        self.board.role_at(square) == Some(Role::Pawn)
    }

    fn fork(&self) -> Option<Found> {
        let (forker, victim) = (self.blow.target(), self.capture.target());
        let counts = |&target: &Square| target == victim || !self.is_pawn(target);
        let targets: Vec<Square> = self.prey(forker).filter(counts).collect();
        let is_fork = targets.len() > 1
            && targets.contains(&victim)
            && self.takes(forker, victim)
            && !attacks(self.before, self.blow.origin(), victim);
        is_fork.then(|| (Word::ReasonFork, [vec![forker], targets].concat()))
    }

    /// The blow uncovers an attack, and either that or the piece that moved collects.
    fn discovery(&self) -> Option<Found> {
        let mover = self.blow.target();
        let is_moved_pieces = self.prey(mover).any(|target| self.takes(mover, target));
        self.sliders().filter(|&slider| slider != mover).find_map(|slider| {
            let target = self.prey(slider).find(|&target| {
                between(slider, target) & bit(self.blow.origin()) != 0
                    && (self.takes(slider, target) || is_moved_pieces && !self.is_pawn(target))
            })?;
            Some((Word::ReasonDiscovery, vec![slider, target, mover]))
        })
    }

    /// A slider attacks one piece with another behind it: a pin if that is dearer, else a skewer.
    fn through(&self) -> Option<Found> {
        let board = self.board;
        let rows = self.sliders().flat_map(|slider| {
            let fronts = each(self.sufferers()).filter(move |&front| attacks(board, slider, front));
            fronts.filter_map(move |front| {
                let back = each(self.sufferers())
                    .find(|&back| between(slider, back) & board.occupied() == bit(front))?;
                Some([slider, front, back])
            })
        });
        rows.filter(|&[slider, front, back]| {
            !self.is_pawn(front) && self.is_prey(slider, back, bit(front))
        })
        .find_map(|row @ [slider, front, back]| {
            let (mover, flees) = (self.blow.target(), self.answer.origin() == front);
            let is_exposed = slider == mover && flees && self.takes(slider, back);
            if self.worth(front) >= self.worth(back) {
                return is_exposed.then(|| (Word::ReasonSkewer, row.to_vec()));
            }
            let is_taken = attacks(board, mover, front) && self.takes(self.capture.origin(), front);
            let sells_itself = slider == mover
                && flees
                && [self.answer.target(), self.capture.target()] == [slider; 2];
            (is_exposed || is_taken || sells_itself).then(|| (Word::ReasonPin, row.to_vec()))
        })
    }
}
