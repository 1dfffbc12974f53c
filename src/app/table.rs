//! The place of one of the games: its board, which way round it lies, and the games cleared off it.

use super::sitting::Sitting;
use crate::rules::{Cell, Kind, Setup};

#[derive(Debug)]
pub(super) struct Table {
    pub(super) sitting: Sitting,
    /// Games that a new one replaced, which Undo brings back.
    earlier: Vec<Sitting>,
    pub(super) flipped: bool,
    /// The board's one Tab stop.
    pub(super) focus: Cell,
}

impl Table {
    pub(super) fn new(kind: &'static Kind) -> Self {
        let sitting =
            Sitting::from_moves(Setup::usual(kind), "").expect("the usual start is legal");
        Self { focus: centre(&sitting), sitting, earlier: Vec::new(), flipped: false }
    }

    pub(super) fn replace(&mut self, sitting: Sitting) {
        let old = self.seat(sitting);
        if old.record.tree.has_moves() || old.record.setup.position.is_some() {
            self.earlier.push(old);
        }
    }

    fn seat(&mut self, sitting: Sitting) -> Sitting {
        if sitting.record.setup.size != self.size() {
            self.focus = centre(&sitting);
        }
        std::mem::replace(&mut self.sitting, sitting)
    }

    pub(super) fn can_undo(&self) -> bool {
        self.sitting.can_undo() || !self.earlier.is_empty()
    }

    pub(super) fn undo(&mut self) {
        if self.sitting.can_undo() {
            self.sitting.undo();
        } else if let Some(earlier) = self.earlier.pop() {
            self.seat(earlier);
        }
    }

    pub(super) fn size(&self) -> u8 {
        self.sitting.record.setup.size
    }

    /// Where a cell is drawn, counted from the top left.
    pub(super) fn spot(&self, cell: Cell) -> (u8, u8) {
        let mirror = |value: u8, mirrored| if mirrored { self.size() - 1 - value } else { value };
        let rows_from_top = self.sitting.record.setup.kind.rows_from_top;
        (mirror(cell.column(), self.flipped), mirror(cell.row(), rows_from_top == self.flipped))
    }

    /// The cell drawn at a spot. Mirroring is its own inverse.
    pub(super) fn cell_at(&self, x: u8, y: u8) -> Cell {
        let (column, row) = self.spot(Cell::at(x, y));
        Cell::at(column, row)
    }
}

fn centre(sitting: &Sitting) -> Cell {
    let middle = sitting.record.setup.size / 2;
    Cell::at(middle, middle)
}
