//! The keyboard: a cursor on the board, and single-letter shortcuts.

use super::action::Dialog;
use super::hand::Hand;
use super::sitting::Step;
use super::speech::Topic;
use super::{Action, App, Effect};
use crate::rules::Cell;
use crate::words::Word;

/// Each shortcut's key, what it does, and how the list of keys describes it.
pub(super) const SHORTCUTS: [(&str, Action, Word); 15] = [
    ("R", Action::Reset, Word::KeyReset),
    ("U", Action::Undo, Word::KeyUndo),
    ("H", Action::Hint, Word::KeyHint),
    ("F", Action::Flip, Word::KeyFlip),
    ("[", Action::Step(Step::Back), Word::KeyBack),
    ("]", Action::Step(Step::Forward), Word::KeyForward),
    ("/", Action::Open(Dialog::TypeMove), Word::KeyType),
    ("L", Action::Speak(Topic::LastMove), Word::KeyLast),
    ("M", Action::Speak(Topic::LegalMoves), Word::KeyLegal),
    ("T", Action::Speak(Topic::Threats), Word::KeyThreats),
    ("B", Action::Speak(Topic::Pieces), Word::KeyPieces),
    ("C", Action::Speak(Topic::Clocks), Word::KeyClocks),
    ("P", Action::Pause, Word::KeyPause),
    ("Q", Action::Open(Dialog::Chooser), Word::KeyChooser),
    ("?", Action::Open(Dialog::Keys), Word::KeyList),
];

/// Keys that step through the moves when the focus is not on the board.
const STEPS: [(&str, Step); 6] = [
    ("ArrowLeft", Step::Back),
    ("ArrowRight", Step::Forward),
    ("ArrowUp", Step::Above),
    ("ArrowDown", Step::Below),
    ("Home", Step::Start),
    ("End", Step::End),
];

impl App {
    pub(super) fn press(&mut self, key: &str, on: Option<Cell>) {
        let on = on.filter(|cell| cell.is_within(self.table().size()));
        if self.dialog.is_some() {
            return;
        }
        if let Some(cell) = on {
            self.table_mut().focus = cell;
        }
        let choosing = matches!(self.hand, Hand::Choosing { .. });
        if on.is_some_and(|cell| self.board_key(key, cell)) || self.page_key(key) {
            self.effects.push(Effect::KeyUsed);
            // The cells stay in place when the board turns, so the focus must follow its cell.
            let left_board = self.dialog.is_some() || matches!(self.hand, Hand::Choosing { .. });
            if (on.is_some() || choosing) && !left_board {
                self.focus_board();
            }
        }
    }

    fn board_key(&mut self, key: &str, cell: Cell) -> bool {
        let (x, y) = self.table().spot(cell);
        let last = self.table().size() - 1;
        let (x, y) = match key {
            "ArrowLeft" => (x.saturating_sub(1), y),
            "ArrowRight" => (last.min(x + 1), y),
            "ArrowUp" => (x, y.saturating_sub(1)),
            "ArrowDown" => (x, last.min(y + 1)),
            "Home" => (0, y),
            "End" => (last, y),
            "PageUp" => (x, 0),
            "PageDown" => (x, last),
            "Enter" | " " => {
                self.tap(cell, false);
                return true;
            }
            _ => return false,
        };
        self.table_mut().focus = self.table().cell_at(x, y);
        true
    }

    fn page_key(&mut self, key: &str) -> bool {
        let choosing = matches!(self.hand, Hand::Choosing { .. });
        match key {
            "Escape" => {
                self.let_go();
                self.editor = None;
            }
            "ArrowUp" | "ArrowDown" if choosing => {
                // The column of choices grows away from the edge that it starts at.
                let downwards = self.table().spot(self.table().focus).1 == 0;
                let selector = if (key == "ArrowDown") == downwards {
                    "#choices :focus + button"
                } else {
                    "#choices button:has(+ :focus)"
                };
                self.effects.push(Effect::Focus(selector.to_owned()));
            }
            _ => {
                let step = STEPS.into_iter().find(|(known, _)| *known == key);
                if let Some((_, step)) = step.filter(|_| !choosing && self.editor.is_none()) {
                    self.perform(Action::Step(step));
                    return true;
                }
                let found =
                    SHORTCUTS.into_iter().find(|(known, ..)| known.eq_ignore_ascii_case(key));
                let Some((_, action, _)) = found.filter(|_| self.settings.shortcuts) else {
                    return false;
                };
                self.perform(action);
            }
        }
        true
    }
}
