//! A position set out by hand, as FEN.

use super::CHESS960;
use super::role::{Role, cased};
use super::squares::SIZE;
use crate::rules::{Cell, Layout, Piece, Setup, Side};

pub(super) fn pieces() -> Vec<Piece> {
    let of = |side| Role::ALL.into_iter().rev().map(move |role| role.piece(side));
    Side::BOTH.into_iter().flat_map(of).collect()
}

pub(super) fn fen(setup: &Setup, layout: &Layout, turn: Side) -> String {
    let rank = |row| {
        let letter = |column| layout.get(&Cell::at(column, row)).map_or('1', |piece| piece.letter);
        let squares: String = (0..SIZE).map(letter).collect();
        (2..=SIZE)
            .rev()
            .fold(squares, |text, run| text.replace(&"1".repeat(run.into()), &run.to_string()))
    };
    let ranks: Vec<String> = (0..SIZE).rev().map(rank).collect();
    let rights = Side::BOTH.map(|side| rights(layout, side, setup.rule.id == CHESS960)).concat();
    let rights = if rights.is_empty() { "-" } else { &rights };
    format!("{} {} {rights} - 0 1", ranks.join("/"), ["w", "b"][turn.index()])
}

/// A king and rook that stand where they might have started are taken not to have moved.
fn rights(layout: &Layout, side: Side, chess960: bool) -> String {
    let row = [0, SIZE - 1][side.index()];
    let holds = |column, role: Role| layout.get(&Cell::at(column, row)) == Some(&role.piece(side));
    let mut homes = if chess960 { 1..SIZE - 1 } else { 4..5 };
    let Some(king) = homes.find(|&column| holds(column, Role::King)) else { return String::new() };
    let wings = if chess960 { [king..SIZE, 0..king] } else { [SIZE - 1..SIZE, 0..1] };
    let wings = wings.into_iter().zip(['K', 'Q']);
    let castles =
        wings.filter(|(columns, _)| columns.clone().any(|column| holds(column, Role::Rook)));
    castles.map(|(_, letter)| cased(side, letter)).collect()
}
