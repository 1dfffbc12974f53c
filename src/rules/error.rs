use std::error::Error;
use std::fmt;

use super::Cell;
use crate::words::{Message, Word, excerpt};

/// Why a move was refused. It displays as an English sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveError {
    rule: &'static str,
    cells: Vec<Cell>,
    pub(crate) message: Message,
}

impl MoveError {
    /// The rule that the move breaks. All games use `game-over`, `unreadable` and `no-pass`, and
    /// those that place stones `off-board` and `occupied`; each game's type lists its own.
    pub fn rule(&self) -> &'static str {
        self.rule
    }

    /// The cells behind the refusal, such as the stones of two threes or a checking piece.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub(crate) fn new(rule: &'static str, cells: Vec<Cell>, message: impl Into<Message>) -> Self {
        Self { rule, cells, message: message.into() }
    }

    pub(crate) fn game_over() -> Self {
        Self::new("game-over", Vec::new(), Word::GameOver)
    }

    pub(crate) fn unreadable(text: &str) -> Self {
        Self::new("unreadable", Vec::new(), Word::MoveUnreadable.with("text", excerpt(text)))
    }

    pub(crate) fn no_pass() -> Self {
        Self::new("no-pass", Vec::new(), Word::PassNotAllowed)
    }

    pub(crate) fn off_board(cell: Cell) -> Self {
        Self::new("off-board", vec![cell], Word::CellOffBoard.with("cell", cell))
    }

    pub(crate) fn occupied(cell: Cell) -> Self {
        Self::new("occupied", vec![cell], Word::CellOccupied.with("cell", cell))
    }
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(f)
    }
}

impl Error for MoveError {}

/// Why a game could not be set up: a bad size, or an unreadable or impossible position.
/// It displays as an English sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetupError {
    pub(crate) message: Message,
}

impl SetupError {
    pub(crate) fn new(message: impl Into<Message>) -> Self {
        Self { message: message.into() }
    }
}

impl fmt::Display for SetupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(f)
    }
}

impl Error for SetupError {}
