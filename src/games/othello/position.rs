//! The board string: 64 squares from a1, b1 to h8, then the side to move.

use super::board::{self, SQUARES};
use crate::rules::{Cell, SetupError, Side};
use crate::words::{Word, excerpt};

pub(super) const LETTERS: [char; 2] = ['X', 'O'];

fn side(symbol: char) -> Option<Side> {
    match symbol {
        'X' | 'x' | '*' => Some(Side::First),
        'O' | 'o' => Some(Side::Second),
        _ => None,
    }
}

/// Black's discs, White's, and the side to move. Spaces do not matter, and nor does what follows
/// a `;`, where problem files list scored moves.
pub(super) fn parse(text: &str) -> Result<([u64; 2], Side), SetupError> {
    let text = text.split_once(';').map_or(text, |(position, _)| position);
    let symbols: Vec<char> = text.chars().filter(|symbol| !symbol.is_whitespace()).collect();
    let Some((squares, &[turn])) = symbols.split_at_checked(SQUARES as usize) else {
        return Err(SetupError::new(Word::OthelloPositionLength.with("count", symbols.len())));
    };
    let quoted = |symbol: char| excerpt(&symbol.to_string());
    let mut discs = [0; 2];
    for (square, &symbol) in (0..).zip(squares) {
        if let Some(owner) = side(symbol) {
            discs[owner.index()] |= 1 << square;
        } else if !matches!(symbol, '-' | '.') {
            let message = Word::OthelloPositionSymbol.with("text", quoted(symbol));
            return Err(SetupError::new(message.with("cell", board::cell(square))));
        }
    }
    let turn = side(turn).ok_or_else(|| {
        let message = Word::PositionSideUnreadable.with("text", quoted(turn));
        SetupError::new(message.with("choices", "X / O"))
    })?;
    Ok((discs, turn))
}

pub(super) fn text(turn: Side, owner: impl Fn(Cell) -> Option<Side>) -> String {
    let symbol = |square| owner(board::cell(square)).map_or('-', |side| LETTERS[side.index()]);
    (0..SQUARES).map(symbol).chain([' ', LETTERS[turn.index()]]).collect()
}
