//! The trainers that make the engines' weights.

pub(crate) mod chess;
pub(crate) mod gomoku;
pub(crate) mod othello;
