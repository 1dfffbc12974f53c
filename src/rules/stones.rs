//! A position written as two lists of cells and the side to move: `h8,i9/j10/w`.

use super::{Cell, Layout, Setup, SetupError, Side};
use crate::words::{Word, excerpt};

/// Each side's cells and whose turn it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Stones {
    pub(crate) cells: [Vec<Cell>; 2],
    pub(crate) turn: Side,
}

impl Stones {
    /// Reads distinct cells of a board of `size`; `letters` name the two sides.
    pub(crate) fn parse(text: &str, size: u8, letters: [&str; 2]) -> Result<Self, SetupError> {
        let [first, second, turn] = *text.split('/').map(str::trim).collect::<Vec<_>>() else {
            let example = format!("b2,c3/a1/{}", letters[1]);
            let message = Word::PositionForm.with("text", excerpt(text)).with("example", example);
            return Err(SetupError::new(message));
        };
        let mut cells = [Vec::new(), Vec::new()];
        for (index, list) in [first, second].into_iter().enumerate() {
            for name in list.split([',', ' ']).filter(|name| !name.is_empty()) {
                let cell =
                    Cell::parse(name).filter(|cell| cell.is_within(size)).ok_or_else(|| {
                        SetupError::new(Word::PositionCellUnreadable.with("text", excerpt(name)))
                    })?;
                if cells.iter().any(|taken| taken.contains(&cell)) {
                    return Err(SetupError::new(Word::PositionCellTwice.with("cell", cell)));
                }
                cells[index].push(cell);
            }
        }
        let side =
            Side::BOTH.into_iter().find(|side| turn.eq_ignore_ascii_case(letters[side.index()]));
        let turn = side.ok_or_else(|| {
            let message = Word::PositionSideUnreadable.with("text", excerpt(turn));
            SetupError::new(message.with("choices", letters.join(" / ")))
        })?;
        Ok(Self { cells, turn })
    }

    /// Gathers a board's stones, in the order that they are written.
    pub(crate) fn gather(size: u8, turn: Side, owner: impl Fn(Cell) -> Option<Side>) -> Self {
        let of = |side| Cell::all(size).filter(|&cell| owner(cell) == Some(side)).collect();
        Self { cells: Side::BOTH.map(of), turn }
    }

    pub(crate) fn arrange(setup: &Setup, layout: &Layout, turn: Side) -> Self {
        Self::gather(setup.size, turn, |cell| layout.get(&cell).map(|piece| piece.side))
    }

    pub(crate) fn text(&self, letters: [&str; 2]) -> String {
        let list = |cells: &[Cell]| cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(",");
        format!("{}/{}/{}", list(&self.cells[0]), list(&self.cells[1]), letters[self.turn.index()])
    }
}
