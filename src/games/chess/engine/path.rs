//! The positions from the game's start to the one being searched, and the draws that they make.

use crate::games::chess::board::Board;
use crate::games::chess::moves::ChessMove;
use crate::games::chess::squares::Square;
use crate::games::chess::{Chess, start};

/// No line is followed further from the root.
pub(super) const MOST_PLIES: usize = 120;
const FIFTY_MOVES: u16 = 100;

#[derive(Debug)]
pub(super) struct Path {
    pub(super) root: Board,
    /// Where the game's last move captured.
    pub(super) last_capture: Option<Square>,
    /// The game's positions, the root, and room for a line. A ply has its own place, so a search
    /// that is stopped leaves nothing to undo.
    hashes: Vec<u64>,
    root_place: usize,
}

impl Path {
    pub(super) fn new() -> Self {
        Self::after(start::array(start::STANDARD), &[])
    }

    pub(super) fn of(game: &Chess) -> Self {
        Self::after(game.board, &game.history)
    }

    fn after(root: Board, history: &[(Board, ChessMove)]) -> Self {
        let mut hashes: Vec<u64> = history.iter().map(|(board, _)| board.hash).collect();
        hashes.resize(history.len() + MOST_PLIES + 1, root.hash);
        let capture = history.last().filter(|(board, chosen)| board.victim(*chosen).is_some());
        let last_capture = capture.map(|(_, chosen)| chosen.target());
        Self { root, last_capture, hashes, root_place: history.len() }
    }

    /// Notes the position at a ply, and says whether it is drawn. Mate comes before fifty moves.
    #[inline]
    pub(super) fn arrives_at_draw(&mut self, board: &Board, ply: usize) -> bool {
        let place = self.root_place + ply;
        self.hashes[place] = board.hash;
        board.is_insufficient()
            || self.is_repeated(board, place)
            || board.clock >= FIFTY_MOVES && (board.checkers == 0 || board.count_moves() > 0)
    }

    /// What came back once within the search can be brought back again. A position of the game
    /// must really stand for the third time.
    fn is_repeated(&self, board: &Board, place: usize) -> bool {
        let earlier = (4..=place.min(board.clock.into())).step_by(2).map(|back| place - back);
        let mut same = earlier.filter(|&earlier| self.hashes[earlier] == board.hash);
        same.next().is_some_and(|latest| latest > self.root_place || same.next().is_some())
    }
}
