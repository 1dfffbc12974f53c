//! Which game is on the board: switching, restarting, and changing the position.

use super::action::Field;
use super::motion::Motions;
use super::sitting::Sitting;
use super::table::Table;
use super::{App, Effect};
use crate::games;
use crate::rules::{Kind, Setup, SetupError};
use crate::words::{Message, Word};

impl App {
    pub(super) fn switch_to(&mut self, kind: &Kind) {
        self.current = games::index(kind);
        self.dialog = None;
        self.settle();
        self.effects.extend([Effect::Address(kind.id.to_owned()), Effect::RevealMove]);
    }

    /// Forgets whatever belonged to the position that was on the board.
    pub(super) fn settle(&mut self) {
        self.let_go();
        self.editor = None;
        self.computer.move_on();
    }

    pub(super) fn change_position(&mut self, change: impl FnOnce(&mut Table)) {
        let sitting = &self.table().sitting;
        let (before, was_blank) = (sitting.pieces(), !sitting.record.tree.has_moves());
        change(self.table_mut());
        let record = &mut self.tables[self.current].sitting.record;
        if was_blank && record.tree.walk().count() == 2 && record.details.date.is_empty() {
            record.details.date = self.now.date.clone();
        }
        self.settle();
        self.motions = Motions::between(&before, &self.table().sitting.pieces());
        self.effects.push(Effect::RevealMove);
    }

    pub(super) fn undo(&mut self) {
        let mut blank = None;
        self.change_position(|table| blank = table.undo());
        if let Some(blank) = blank {
            self.discard(blank);
        }
    }

    /// Puts a game on the current table. The old one stays in "My games", and within Undo's reach.
    pub(super) fn seat(&mut self, sitting: Sitting) {
        if let Some(blank) = self.table_mut().replace(sitting) {
            self.discard(blank);
        }
    }

    /// Starts a new game from the usual position of these options.
    pub(super) fn restart(&mut self, setup: Result<Setup, SetupError>) {
        let was_blank = self.table().sitting.is_blank();
        let opponent = self.table().sitting.opponent;
        let started = setup.map_err(|error| error.message);
        match started.and_then(|setup| self.begin(Setup { position: None, ..setup }, "")) {
            Ok(()) if was_blank => {}
            Ok(()) => self.tell(Word::NewGameUndoable),
            Err(message) => self.complain(message),
        }
        self.table_mut().sitting.set_opponent(opponent);
    }

    /// Puts a new game on its table and shows it, or changes nothing.
    pub(super) fn begin(&mut self, mut setup: Setup, moves: &str) -> Result<(), Message> {
        if setup.position.is_none() && moves.trim().is_empty() {
            setup.position =
                setup.rule.shuffle.map(|(count, start)| start(self.random.u16(..count)));
        }
        let sitting = Sitting::from_moves(setup, moves)?;
        self.switch_to(sitting.record.setup.kind);
        self.seat(sitting);
        Ok(())
    }

    /// Starts a new game, unless the record's rule was only a guess: that is corrected in place.
    pub(super) fn set_rule(&mut self, id: &str) {
        let sitting = &mut self.tables[self.current].sitting;
        if !sitting.record.details.rule_guessed {
            let rule = self.kind().find_rule(id);
            return self.restart(rule.map(|rule| Setup { rule, ..self.setup().clone() }));
        }
        let mut save = sitting.save();
        save.rule = id.to_owned();
        match save.seat() {
            Ok(mut corrected) => {
                corrected.origin = sitting.origin.take();
                *sitting = corrected;
                self.settle();
            }
            Err(reason) => self.complain(Word::RuleDoesNotFit.with_words("reason", reason)),
        }
    }

    pub(super) fn write(&mut self, field: Field, text: String) {
        let sitting = &mut self.table_mut().sitting;
        let node = sitting.last_choice().unwrap_or(sitting.cursor.node());
        let record = &mut sitting.record;
        *match field {
            Field::Comment => &mut record.tree[node].notes.comment,
            Field::Player(index) => &mut record.details.players[index],
            Field::Date => &mut record.details.date,
            Field::Event => &mut record.details.event,
        } = text;
    }
}
