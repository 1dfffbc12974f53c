//! Playing by ear: typed moves, and keys that say how the game stands.

use super::{App, Notice};
use crate::record::decode::fold;
use crate::rules::{Cell, Gesture, Side};
use crate::words::{Message, Word};

/// With more legal moves than this, they are counted and not listed.
const MOST_LISTED: usize = 80;

/// What a key asks to hear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    LastMove,
    LegalMoves,
    Threats,
    Clocks,
    Pieces,
}

impl App {
    pub(super) fn speak(&mut self, topic: Topic) {
        // A live region is silent when its text does not change, so each answer differs unseen.
        self.repeats ^= true;
        match topic {
            Topic::LastMove if self.table().sitting.last_moves().is_empty() => {
                self.tell(Word::NoMoveYet)
            }
            Topic::LastMove => self.notice = None,
            Topic::LegalMoves => self.speak_legal_moves(),
            Topic::Threats => {
                let (threats, cells) = self.threats(&Side::BOTH);
                if threats.is_empty() {
                    self.tell(Word::ThreatsNone)
                } else {
                    self.tell_all(threats, cells)
                }
            }
            Topic::Clocks => self.speak_clocks(),
            Topic::Pieces => self.speak_pieces(),
        }
    }

    pub(super) fn tell_all(&mut self, messages: Vec<Message>, cells: Vec<Cell>) {
        self.notice = Some(Notice { messages, cells, is_fault: false });
    }

    /// A sentence for each threat that these sides make, and the cells of them all.
    pub(super) fn threats(&self, sides: &[Side]) -> (Vec<Message>, Vec<Cell>) {
        let sitting = &self.table().sitting;
        let open = sides.iter().filter(|_| sitting.outcome().is_none());
        let (messages, cells): (_, Vec<_>) =
            open.flat_map(|&side| sitting.game().threats(side)).unzip();
        (messages, cells.concat())
    }

    fn speak_legal_moves(&mut self) {
        let sitting = &self.table().sitting;
        let game = sitting.game();
        let legal = game.gestures().into_iter().filter(|_| sitting.outcome().is_none());
        let legal = legal.filter(|(gesture, _)| *gesture != Gesture::Pass);
        let mut names: Vec<String> = legal.map(|(_, chosen)| game.notation(chosen)).collect();
        names.dedup();
        let barred: Vec<String> =
            game.marks().forbidden.iter().map(|(cell, ..)| cell.to_string()).collect();
        self.tell(match names.len() {
            0 => Word::GameOver.into(),
            count @ ..=MOST_LISTED => {
                Word::LegalListed.with("count", count).with("moves", names.join(", "))
            }
            _ if barred.is_empty() => Word::LegalAnywhere.into(),
            _ => Word::LegalExcept.with("cells", barred.join(", ")),
        });
    }

    fn speak_pieces(&mut self) {
        let placed = self.table().sitting.pieces();
        let listed = (self.kind().pieces)().into_iter().filter_map(|piece| {
            let cells: Vec<String> =
                placed.iter().filter(|it| it.1 == piece).map(|it| it.0.to_string()).collect();
            let message =
                Word::PiecesOn.with_words("piece", piece.name).with("cells", cells.join(", "));
            (!cells.is_empty()).then_some(message)
        });
        let listed: Vec<Message> = listed.collect();
        if listed.is_empty() {
            self.tell(Word::PiecesNone)
        } else {
            self.tell_all(listed, Vec::new())
        }
    }

    /// The dialog closes either way, as the live region is silent behind it.
    pub(super) fn play_typed(&mut self) {
        let text = std::mem::take(&mut self.typed_move);
        self.dialog = None;
        self.repeats ^= true;
        match self.table().sitting.game().parse_move(fold(&text).trim()) {
            _ if text.trim().is_empty() || self.editor.is_some() => {}
            Ok(chosen) => self.offer(chosen),
            Err(error) => self.refuse(error),
        }
    }
}
