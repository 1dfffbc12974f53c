//! A board in plain text.

use super::input::Loaded;
use crate::rules::{Cell, Gesture, Marks};

pub(super) const FORBIDDEN: char = '!';
pub(super) const LEGAL: char = '*';

/// The framed board with its coordinates, and the last move in brackets.
pub(super) fn draw(loaded: &Loaded, marks: &Marks) -> String {
    let size = loaded.setup.size;
    let last = loaded.moves.iter().rev().find_map(|played| match played.gesture {
        Gesture::Place(cell) | Gesture::Slide { to: cell, .. } => Some(cell),
        Gesture::Pass => None,
    });
    let point = |cell: Cell| {
        let symbol = match loaded.game.piece(cell) {
            Some(piece) => piece.letter,
            None if marks.forbidden.iter().any(|mark| mark.0 == cell) => FORBIDDEN,
            None if marks.legal.iter().any(|mark| mark.0 == cell) => LEGAL,
            None => '·',
        };
        [gap(last, cell.column(), cell.row()), symbol]
    };
    let mut rows: Vec<String> = (0..size)
        .map(|row| {
            let points: String =
                (0..size).flat_map(|column| point(Cell::at(column, row))).collect();
            format!("{:>2} │{points}{}│\n", row + 1, gap(last, size, row))
        })
        .collect();
    if !loaded.setup.kind.rows_from_top {
        rows.reverse();
    }
    let letters: String = ('a'..='z').take(size.into()).flat_map(|letter| [' ', letter]).collect();
    let edge = "─".repeat(2 * usize::from(size) + 1);
    format!("   ┌{edge}┐\n{}   └{edge}┘\n    {letters}\n", rows.concat())
}

/// What stands to the left of a column.
fn gap(last: Option<Cell>, column: u8, row: u8) -> char {
    match last.filter(|last| last.row() == row).map(Cell::column) {
        Some(marked) if marked == column => '[',
        Some(marked) if marked + 1 == column => ']',
        _ => ' ',
    }
}
