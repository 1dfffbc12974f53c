//! The board around its cells: what is printed under them, and what is drawn over them.

use super::{Part, Scene};
use crate::app::hand::Hand;
use crate::rules::{Cell, Piece};

impl Scene<'_> {
    pub(super) fn board(&self) -> Vec<Part> {
        let (table, size) = (self.app.table(), self.app.table().size());
        let label = |text: String| Part::new("label-row").text(text);
        let name = |x, y| table.cell_at(x, y).to_string();
        vec![
            Part::new("frame").set("--size", size),
            self.grid(),
            self.printed(),
            self.drawn_over(),
            self.pointers(),
            self.choices(),
            Part::new("columns").rows((0..size).map(|x| label(name(x, 0)[..1].to_owned()))),
            Part::new("rows").rows((0..size).map(|y| label(name(0, y)[1..].to_owned()))),
        ]
    }

    /// SVG coordinates of a cell's centre, where a cell is one unit wide.
    fn centre(&self, cell: Cell) -> String {
        let (x, y) = self.app.table().spot(cell);
        format!("{x}.5 {y}.5")
    }

    fn canvas(&self, name: &'static str) -> Part {
        Part::new(name).set("viewBox", format!("0 0 {0} {0}", self.app.table().size()))
    }

    /// Lines both through and between the cells: a game's CSS shows the ones that its board has.
    fn printed(&self) -> Part {
        let size = self.app.table().size();
        let last = size - 1;
        let through: String =
            (0..size).map(|n| format!("M.5 {n}.5h{last}M{n}.5 .5v{last}")).collect();
        let between: String = (1..size).map(|n| format!("M0 {n}h{size}M{n} 0v{size}")).collect();
        // Guides are symmetrical, so they need not turn with the board.
        let guide = |cell: &Cell| format!("M{}.5 {}.5h0", cell.column(), cell.row());
        let guides: String = self.marks.guides.iter().map(guide).collect();
        self.canvas("printed")
            .part(Part::new("through").set("d", through))
            .part(Part::new("between").set("d", between))
            .part(Part::new("guides").set("d", guides))
    }

    fn drawn_over(&self) -> Part {
        let ends = self.marks.line.first().zip(self.marks.line.last());
        let line = ends.map(|(&from, &to)| format!("M{}L{}", self.centre(from), self.centre(to)));
        let crosshair = match self.app.hand {
            Hand::Aiming(cell) => {
                let ((x, y), size) = (self.app.table().spot(cell), self.app.table().size());
                Some(format!("M0 {y}.5h{size}M{x}.5 0v{size}"))
            }
            _ => None,
        };
        self.canvas("drawn-over")
            .part(Part::new("line").maybe("d", line))
            .part(Part::new("crosshair").maybe("d", crosshair))
    }

    fn choices(&self) -> Part {
        let Hand::Choosing { from, to } = self.app.hand else {
            return Part::new("choices").shown(false);
        };
        let (x, y) = self.app.table().spot(to);
        let choice = |piece: Piece| {
            Part::new("choice-row")
                .set("data-promote", piece.shape)
                .set("value", piece.shape)
                .set("aria-label", self.say(piece.name))
                .rows([self.drawing(piece)])
        };
        Part::new("choices")
            .set("--column", x)
            .flag("data-upwards", y != 0)
            .rows(self.app.choices(from, to).into_iter().map(choice))
    }
}
