//! "My games", and the searchable list that it shares with files of many games.

use super::action::Dialog;
use super::sitting::Sitting;
use super::store::{GAME, Save, Shelf};
use super::{App, Effect};
use crate::record::{NodeId, Record, Verdict};
use crate::rules::{Kind, Setup, sort_by_rank};
use crate::words::{Language, Message, Word};

/// How many more entries a list shows at a time.
const PAGE: usize = 50;

/// What a list says about a game.
#[derive(Debug)]
pub(super) struct Summary {
    pub(super) kind: &'static Kind,
    players: [String; 2],
    date: String,
    event: String,
    moves: usize,
    verdict: Option<Verdict>,
}

impl Summary {
    pub(super) fn new(record: &Record) -> Self {
        let details = &record.details;
        Self {
            kind: record.setup.kind,
            players: details.players.clone(),
            date: details.date.clone(),
            event: details.event.clone(),
            moves: record.numbering().whole_moves(record.tree.line(NodeId::ROOT).count()),
            verdict: details.result.or_else(|| record.verdict()),
        }
    }

    pub(super) fn title(&self, language: Language) -> String {
        if self.players.iter().all(String::is_empty) {
            return language.say(self.kind.name);
        }
        let [first, second] = [0, 1].map(|index| match &self.players[index] {
            name if name.is_empty() => language.say(self.kind.sides[index].name),
            name => name.clone(),
        });
        language.say(Word::ListPlayers.with("first", first).with("second", second))
    }

    pub(super) fn facts(&self, language: Language) -> String {
        let verdict = self.verdict.map(|verdict| match verdict.winner {
            Some(side) => Word::ListWon.with_words("side", self.kind.side(side).name),
            None => Word::BadgeDraw.into(),
        });
        let verdict = verdict.map(|message| language.say(message)).unwrap_or_default();
        let moves = language.say(Word::ListLength.with("count", self.moves));
        let facts = [&*self.date, &moves, &verdict, &self.event];
        facts.into_iter().filter(|fact| !fact.is_empty()).collect::<Vec<_>>().join(" · ")
    }
}

/// Games, or why they cannot be read, each with the handle that opens it.
#[derive(Debug)]
pub(super) struct GameList<Handle> {
    pub(super) entries: Vec<(Handle, Result<Summary, Message>)>,
    pub(super) query: String,
    pages: usize,
}

impl<Handle> Default for GameList<Handle> {
    fn default() -> Self {
        Self { entries: Vec::new(), query: String::new(), pages: 1 }
    }
}

impl<Handle> GameList<Handle> {
    pub(super) fn search(&mut self, query: String) {
        (self.query, self.pages) = (query, 1);
    }

    pub(super) fn show_more(&mut self) {
        self.pages += 1;
    }

    /// The indices of the entries that hold every word of the query, and whether there are more.
    pub(super) fn shown(&self, language: Language) -> (Vec<usize>, bool) {
        let query = self.query.to_lowercase();
        let matches = |index: &usize| {
            let text = match &self.entries[*index].1 {
                Ok(game) => {
                    [game.title(language), game.facts(language), language.say(game.kind.name)]
                        .join(" ")
                }
                Err(fault) => fault.text(language),
            };
            let text = text.to_lowercase();
            query.split_whitespace().all(|word| text.contains(word))
        };
        let mut found = (0..self.entries.len()).filter(matches);
        (found.by_ref().take(self.pages * PAGE).collect(), found.next().is_some())
    }
}

#[derive(Debug, Default)]
pub(super) struct Library {
    /// By key, newest first.
    pub(super) list: GameList<String>,
    /// The stored text of deleted games, the last one last.
    pub(super) deleted: Vec<String>,
    pub(super) report: Option<Message>,
}

impl App {
    pub(super) fn list_games(&mut self) {
        let entry = |(key, text): (&str, &str)| {
            let opened = Save::parse(text).and_then(|save| Ok((save.saved, save.open()?.0)));
            match opened {
                Ok((_, record)) if record.is_blank() => None,
                Ok((saved, record)) => Some((saved, (key.to_owned(), Ok(Summary::new(&record))))),
                Err(reason) => Some((u64::MAX, (key.to_owned(), Err(reason)))),
            }
        };
        let mut entries: Vec<_> = self.shelf.family(GAME).filter_map(entry).collect();
        sort_by_rank(&mut entries, |(saved, _)| -i128::from(*saved));
        self.library.list.entries = entries.into_iter().map(|(_, entry)| entry).collect();
    }

    pub(super) fn open_saved(&mut self, key: &str) {
        match self.read_game(key) {
            Ok(sitting) => {
                self.switch_to(sitting.record.setup.kind);
                if !self.table().sitting.is_from(key) {
                    self.table_mut().forget(key);
                    self.seat(sitting);
                }
            }
            Err(reason) => self.library.report = Some(reason),
        }
    }

    pub(super) fn delete_saved(&mut self, key: &str) {
        let Some(text) = self.shelf.get(key).map(str::to_owned) else { return };
        self.shelf.remove(key, &text);
        for table in &mut self.tables {
            table.forget(key);
            if table.sitting.is_from(key) {
                table.seat(Sitting::unplayed(Setup::usual(table.sitting.record.setup.kind)));
            }
        }
        self.settle();
        self.library.deleted.push(text);
        self.library.report = Some(Word::LibraryDeleted.into());
        self.library.list.entries.retain(|(known, _)| known != key);
        self.effects.push(Effect::Focus("#undelete".to_owned()));
    }

    pub(super) fn undelete(&mut self) {
        if let Some(text) = self.library.deleted.pop() {
            self.shelf.keep(GAME, None, text);
            self.library.report = Some(Word::LibraryUndeleted.into());
            self.list_games();
            self.effects.push(Effect::Focus("#library-dialog [data-action=open-saved]".to_owned()));
        }
    }

    pub(super) fn back_up(&mut self) {
        let name = format!("banmen-{}.json", self.now.date);
        self.effects.push(Effect::Download { name, text: self.shelf.backup() });
    }

    /// Restores the text if it is a backup, and says whether it was.
    pub(super) fn restore(&mut self, text: &str) -> bool {
        if !Shelf::is_backup(text) {
            return false;
        }
        let listed = |app: &mut Self| {
            app.list_games();
            app.library.list.entries.len()
        };
        let before = listed(self);
        let report = self.shelf.restore(text).map(|_| listed(self) - before);
        self.open_dialog(Dialog::Library);
        self.library.report = Some(
            report.map_or_else(|fault| fault, |count| Word::BackupRestored.with("count", count)),
        );
        true
    }
}
