//! The place of one of the games: its board, which way round it lies, and the games cleared off it.

use super::house::House;
use super::sitting::Sitting;
use crate::rules::{Cell, Kind, Setup};

#[derive(Debug)]
pub(super) struct Table {
    pub(super) sitting: Sitting,
    /// Games that a new one replaced, which Undo brings back.
    earlier: Vec<Sitting>,
    pub(super) flipped: bool,
    /// The second side has the near strip, in a game whose board need not turn for that.
    pub(super) reseated: bool,
    pub(super) house: House,
    /// The board's one Tab stop.
    pub(super) focus: Cell,
}

impl Table {
    pub(super) fn new(kind: &'static Kind) -> Self {
        let sitting = Sitting::unplayed(Setup::usual(kind));
        Self {
            focus: centre(&sitting),
            sitting,
            earlier: Vec::new(),
            flipped: false,
            reseated: false,
            house: House::default(),
        }
    }

    /// Returns the old game if it is blank, and so not worth keeping.
    pub(super) fn replace(&mut self, sitting: Sitting) -> Option<Sitting> {
        let old = self.seat(sitting);
        if old.is_blank() {
            return Some(old);
        }
        self.earlier.push(old);
        None
    }

    pub(super) fn seat(&mut self, sitting: Sitting) -> Sitting {
        if sitting.record.setup.size != self.size() {
            self.focus = centre(&sitting);
        }
        std::mem::replace(&mut self.sitting, sitting)
    }

    /// Puts a stored game out of Undo's reach.
    pub(super) fn forget(&mut self, key: &str) {
        self.earlier.retain(|sitting| !sitting.is_from(key));
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.earlier.is_empty() || self.sitting.can_undo()
    }

    /// Returns the blank game that an earlier one has displaced, if any.
    pub(super) fn undo(&mut self) -> Option<Sitting> {
        if self.sitting.can_undo() {
            self.sitting.undo();
            return None;
        }
        let earlier = self.earlier.pop()?;
        Some(self.seat(earlier)).filter(|old| old.is_blank())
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
