//! What the engines point out on the board: areas, arrows and rings.

use super::{Part, Scene};
use crate::app::computer::Hint;
use crate::rules::{Cell, Gesture};

/// An arrow's shape in hundredths of a cell: half its shaft, half its head, and its head's length.
const ARROW: [f32; 3] = [8.0, 22.0, 36.0];

impl Scene<'_> {
    /// They are drawn in hundredths of a cell, so that no fractions need writing.
    pub(super) fn pointers(&self) -> Part {
        let mut rows = Vec::new();
        if let Some(corners) = self.app.hint_area() {
            let [(x, y), (far_x, far_y)] = corners.map(|cell| self.point(cell));
            let (left, top) = (x.min(far_x) - 50, y.min(far_y) - 50);
            let side = (x - far_x).abs() + 100;
            rows.push(shape("area", format!("M{left} {top}h{side}v{side}h-{side}z")));
        }
        if let Some(Hint::What(best)) = self.app.computer.hint {
            rows.extend(self.pointer(self.sitting.game().gesture(best), "best"));
        }
        Part::new("pointers").rows(rows)
    }

    fn point(&self, cell: Cell) -> (i32, i32) {
        let (x, y) = self.app.table().spot(cell);
        (i32::from(x) * 100 + 50, i32::from(y) * 100 + 50)
    }

    fn pointer(&self, gesture: Gesture, tone: &'static str) -> Option<Part> {
        match gesture {
            Gesture::Pass => None,
            Gesture::Place(cell) => {
                let (x, y) = self.point(cell);
                Some(
                    shape(tone, format!("M{x} {y}m-34 0a34 34 0 1 0 68 0a34 34 0 1 0-68 0"))
                        .flag("data-ring", true),
                )
            }
            Gesture::Slide { from, to, .. } => {
                Some(shape(tone, arrow(self.point(from), self.point(to))))
            }
        }
    }
}

fn shape(tone: &'static str, outline: String) -> Part {
    Part::new("shape-row").set("data-tone", tone).part(Part::new("outline").set("d", outline))
}

fn arrow(from: (i32, i32), to: (i32, i32)) -> String {
    let (dx, dy) = ((to.0 - from.0) as f32, (to.1 - from.1) as f32);
    let length = (dx * dx + dy * dy).sqrt().max(1.0);
    let [shaft, head, tip] = ARROW;
    let neck = length - tip;
    let outline = [
        (tip / 2.0, shaft),
        (neck, shaft),
        (neck, head),
        (length, 0.0),
        (neck, -head),
        (neck, -shaft),
        (tip / 2.0, -shaft),
    ];
    let corners = outline.map(|(along, across)| {
        let (x, y) = ((along * dx - across * dy) / length, (along * dy + across * dx) / length);
        format!("{} {}", from.0 + x as i32, from.1 + y as i32)
    });
    format!("M{}z", corners.join("L"))
}
