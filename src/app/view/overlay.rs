//! What analysis and review write on empty cells: each move's value, or a forced line's numbers.

use std::collections::BTreeMap;

use super::{Part, Scene};
use crate::app::computer::values_every_cell;
use crate::engine::{Line, Score};
use crate::rules::{Cell, Gesture, Handling, Packed, Side};
use crate::words::{Message, Word};

/// A cell's row, and the same in words.
pub(super) type Overlay = BTreeMap<Cell, (Part, Message)>;

impl Scene<'_> {
    pub(super) fn overlay(&self) -> Overlay {
        let lines = self.app.analysis().map_or(&[][..], |analysis| &analysis.report.lines);
        let (turn, is_small) = (self.sitting.game().turn(), values_every_cell(self.app.setup()));
        let proof =
            self.fault.as_ref().and_then(|fault| Some((fault, &fault.reason.as_ref()?.line)));
        match (lines.first(), proof) {
            (Some(best), _) if is_small => {
                lines.iter().filter_map(|line| self.value(line, best)).collect()
            }
            (Some(Line { score: Score::WinIn(_) | Score::LossIn(_), moves }), _) => {
                self.sequence(moves, turn)
            }
            (None, Some((fault, line))) if !is_small && line.len() > 2 => {
                match line[0] == fault.finding.played.moves[0] {
                    true => self.sequence(&line[1..], turn),
                    false => self.sequence(line, !turn),
                }
            }
            _ => Overlay::new(),
        }
    }

    fn placed(&self, chosen: Packed) -> Option<Cell> {
        match self.sitting.game().gesture(chosen) {
            Gesture::Place(cell) => Some(cell),
            _ => None,
        }
    }

    fn value(&self, line: &Line, best: &Line) -> Option<(Cell, (Part, Message))> {
        let figure = self.figure(line.score, 0);
        let (text, spoken) = match line.score {
            Score::Estimate(_) => (figure.clone(), Word::ValueEstimate.with("value", figure)),
            Score::Exact(_) => (figure.clone(), Word::ValueExact.with("value", figure)),
            Score::WinIn(plies) => (figure, Word::ValueWin.with("count", plies.div_ceil(2))),
            Score::LossIn(plies) => (figure, Word::ValueLoss.with("count", plies.div_ceil(2))),
        };
        let row = Part::new("value-row")
            .flag("data-exact", !matches!(line.score, Score::Estimate(_)))
            .flag("data-best", line.score == best.score);
        Some((self.placed(line.moves[0])?, (row.text(text), spoken)))
    }

    fn sequence(&self, moves: &[Packed], first: Side) -> Overlay {
        let step = |(index, &chosen): (usize, &Packed)| {
            let side = self.kind.side(if index % 2 == 0 { first } else { !first });
            let row = Part::new("ghost-row").set("data-side", side.id).text(index + 1);
            Some((self.placed(chosen)?, (row, Word::CellInSequence.with("number", index + 1))))
        };
        match self.kind.handling {
            Handling::Place => moves.iter().enumerate().filter_map(step).collect(),
            Handling::Slide => Overlay::new(),
        }
    }
}
