//! The trainers that make the engines' weights.

pub(crate) mod othello;
