//! The trainers that make the engines' weights.

pub(crate) mod gomoku;
pub(crate) mod othello;
