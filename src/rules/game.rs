use std::fmt::Debug;
use std::hash::Hash;

use super::{Ending, MoveError, Outcome, Side};

/// Keeps [`Game`] closed to other crates, so that it can gain methods.
#[allow(unreachable_pub, reason = "the supertrait of a public trait must be `pub`")]
pub trait Sealed {}

/// A game in progress: a position and the moves that led to it.
///
/// A pass is a move, so the sides always alternate.
pub trait Game: Sealed + Clone + Debug {
    /// One move of this game.
    type Move: Copy + Eq + Hash + Debug;

    /// The side to move.
    fn turn(&self) -> Side;

    /// Every move that [`play`](Self::play) accepts. It is empty exactly when the game is over.
    fn legal_moves(&self) -> Vec<Self::Move>;

    /// Makes a move.
    ///
    /// # Errors
    /// An illegal move changes nothing, and the error names the rule and the cells.
    fn play(&mut self, chosen: Self::Move) -> Result<(), MoveError>;

    /// Takes back the last move and returns it; `None` at the start.
    fn undo(&mut self) -> Option<Self::Move>;

    /// The result that the rules give on the board, once the game is over.
    fn outcome(&self) -> Option<Outcome>;

    /// The draw that may be claimed in this position.
    fn claim(&self) -> Option<Ending> {
        None
    }

    /// Reads a move in this position. [`play`](Self::play) may still refuse it.
    ///
    /// # Errors
    /// The text is not a move, or does not single one out here.
    fn parse_move(&self, text: &str) -> Result<Self::Move, MoveError>;

    /// The text that programs exchange for a move: a cell, `pass`, or UCI in chess.
    fn move_text(&self, chosen: Self::Move) -> String;

    /// The position as text, which the game's constructor reads back.
    fn position(&self) -> String;

    /// The number of move sequences of exactly `depth` plies from here.
    fn perft(&self, depth: u32) -> u64 {
        count_leaves(&mut self.clone(), depth)
    }
}

fn count_leaves<G: Game>(game: &mut G, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => game.legal_moves().len() as u64,
        _ => {
            let mut leaves = 0;
            for chosen in game.legal_moves() {
                if game.play(chosen).is_ok() {
                    leaves += count_leaves(game, depth - 1);
                    game.undo();
                }
            }
            leaves
        }
    }
}
