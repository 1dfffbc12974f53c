//! A hint in two steps: where to look, and then what to play.

use crate::app::App;
use crate::engine::{Limits, Request};
use crate::rules::{Cell, Gesture, Packed};
use crate::words::Word;

const TIME: u64 = 700;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::app) enum Hint {
    Asked,
    Where(Packed),
    What(Packed),
}

pub(super) fn request() -> Request {
    Request { limits: Limits { movetime: Some(TIME), ..Limits::default() }, ..Request::default() }
}

impl App {
    pub(in crate::app) fn can_hint(&self) -> bool {
        self.table().sitting.outcome().is_none() && !self.is_waiting() && self.editor.is_none()
    }

    pub(in crate::app) fn ask_hint(&mut self) {
        match self.computer.hint {
            _ if !self.can_hint() => {}
            _ if self.is_helped() == Some(false) => self.tell(Word::HintNotYours),
            None | Some(Hint::Asked) => {
                let hint = self.drill_hint().unwrap_or(Hint::Asked);
                self.show_hint(hint);
            }
            Some(Hint::Where(best) | Hint::What(best)) => self.show_hint(Hint::What(best)),
        }
    }

    pub(in crate::app) fn show_hint(&mut self, hint: Hint) {
        self.computer.hint = Some(hint);
        let game = self.table().sitting.game();
        let message = match (hint, self.hint_area()) {
            (Hint::Asked, _) => Word::HintLooking.into(),
            (_, Some([from, to])) if from == to => Word::HintPiece.with("cell", from),
            (_, Some([from, to])) => Word::HintArea.with("from", from).with("to", to),
            (Hint::Where(best) | Hint::What(best), None) => {
                Word::HintMove.with("move", game.notation(best))
            }
        };
        self.tell(message);
    }

    /// Opposite corners of what the first step points at: the piece, or a block around the cell.
    pub(in crate::app) fn hint_area(&self) -> Option<[Cell; 2]> {
        let Some(Hint::Where(best)) = self.computer.hint else { return None };
        let size = self.table().size();
        let width = size.div_ceil(5) + 1;
        // The blocks are fixed, so a block's centre gives nothing away.
        let start = |at: u8| (at / width * width).min(size - width);
        match self.table().sitting.game().gesture(best) {
            Gesture::Slide { from, .. } => Some([from; 2]),
            Gesture::Place(cell) => {
                let (column, row) = (start(cell.column()), start(cell.row()));
                Some([Cell::at(column, row), Cell::at(column + width - 1, row + width - 1)])
            }
            Gesture::Pass => None,
        }
    }
}
