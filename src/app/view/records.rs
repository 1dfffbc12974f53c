//! The dialogs through which games come in, are kept and go out.

use super::controls::option;
use super::{Part, Scene};
use crate::app::library::{GameList, Summary};
use crate::app::share::DIAGRAM;
use crate::words::{Message, Word};

impl Scene<'_> {
    pub(super) fn library(&self, frame: Part) -> Part {
        let library = &self.app.library;
        let row = |index: usize| {
            let (key, entry) = &library.list.entries[index];
            let (row, title) = self.game_entry("saved-row", entry, Word::SaveUnreadable, key);
            let label = self.say(Word::LibraryDelete.with("title", title));
            row.part(Part::new("delete").set("value", key).set("aria-label", label))
        };
        self.game_list(frame, &library.list, row)
            .part(Part::new("report").text(self.say_maybe(library.report.clone())))
            .part(Part::new("location").shown(self.app.saves_by_path))
            .part(Part::new("undelete").shown(!library.deleted.is_empty()))
    }

    pub(super) fn import(&self, frame: Part) -> Part {
        let import = &self.app.import;
        let count = import.list.entries.len();
        let listing = count > 1 || import.progress.is_some();
        let asking = count == 0 && import.fault.is_none() && !import.candidates.is_empty();
        let faults = import.list.entries.iter().filter(|(_, entry)| entry.is_err()).count();
        let report = import.fault.clone().or(match import.progress {
            _ if asking => Some(Word::ImportWhichGame.into()),
            Some(_) => Some(Word::ImportReading.into()),
            None if faults > 0 => {
                Some(Word::ImportSomeFaulty.with("count", count).with("faults", faults))
            }
            None => listing.then(|| Word::ImportListed.with("count", count)),
        });
        let candidates = import.candidates.iter().filter(|_| asking || import.fault.is_some());
        let candidates = candidates.map(|candidate| {
            let label = self.say(Word::ImportAs.with_words("game", candidate.kind.name));
            Part::new("candidate-row").set("value", candidate.kind.id).text(label)
        });
        let row = |index: usize| {
            self.game_entry("listed-row", &import.list.entries[index].1, Word::ImportFaulty, index)
                .0
        };
        self.game_list(frame, &import.list, row)
            .part(Part::new("typed").set(".value", &import.typed))
            .part(Part::new("typing").shown(!listing))
            .part(Part::new("open-typed").shown(!listing).enabled(!import.typed.trim().is_empty()))
            .part(
                Part::new("report")
                    .flag("data-fault", import.fault.is_some())
                    .text(self.say_maybe(report)),
            )
            .part(Part::new("partial").shown(import.partial.is_some()))
            .part(Part::new("candidates").rows(candidates))
            .part(
                Part::new("progress")
                    .shown(import.progress.is_some())
                    .set("value", (import.progress.unwrap_or_default() * 100.0) as u32),
            )
            .part(Part::new("listing").shown(listing))
    }

    fn game_list<T>(&self, frame: Part, list: &GameList<T>, row: impl Fn(usize) -> Part) -> Part {
        let (shown, has_more) = list.shown(self.app.language);
        let nothing = if list.entries.is_empty() { Word::ListEmpty } else { Word::ListNoMatch };
        frame
            .part(Part::new("search").set(".value", &list.query))
            .part(Part::new("nothing").shown(shown.is_empty()).text(self.say(nothing)))
            .part(Part::new("games").rows(shown.into_iter().map(row)))
            .part(Part::new("more").shown(has_more))
    }

    /// A row of a list, and its title.
    fn game_entry(
        &self,
        template: &'static str,
        entry: &Result<Summary, Message>,
        faulty: Word,
        handle: impl std::fmt::Display,
    ) -> (Part, String) {
        let language = self.app.language;
        let (icon, title, facts) = match entry {
            Ok(game) => {
                (format!("#game-{}", game.kind.id), game.title(language), game.facts(language))
            }
            Err(fault) => ("#icon-warning".to_owned(), self.say(faulty), fault.text(language)),
        };
        let row = Part::new(template)
            .flag("data-fault", entry.is_err())
            .part(Part::new("open").set("value", handle))
            .part(Part::new("icon").set("href", icon))
            .part(Part::new("title").text(&title))
            .part(Part::new("facts").text(facts));
        (row, title)
    }

    pub(super) fn share(&self, frame: Part) -> Part {
        let outlet = self.app.outlet();
        let outlets = self.app.outlets().into_iter().map(|it| option(it.id, self.say(it.name)));
        let (text, lost) = match self.app.shared() {
            Ok(written) => (written.text, written.lost),
            Err(reason) => (String::new(), vec![reason]),
        };
        let (is_picture, is_text) =
            (outlet.id == DIAGRAM, outlet.id != DIAGRAM && !text.is_empty());
        let lost = lost.into_iter().map(|loss| Part::new("paragraph-row").text(self.say(loss)));
        let save = if is_picture { Word::ShareSaveSvg } else { Word::ShareSave };
        frame
            .part(Part::new("format").rows(outlets).set(".value", outlet.id))
            .part(
                Part::new("picture")
                    .shown(is_picture)
                    .maybe("src", is_picture.then(|| svg_address(&text))),
            )
            .part(
                Part::new("save")
                    .shown(outlet.extension.is_some() && !text.is_empty())
                    .text(self.say(save)),
            )
            .part(Part::new("text").shown(is_text).set(".value", if is_text { &text } else { "" }))
            .part(Part::new("lost").rows(lost))
            .part(Part::new("copy").shown(is_text))
            .part(Part::new("save-picture").shown(is_picture))
            .part(Part::new("print").shown(is_picture))
            .part(Part::new("report").text(self.say_maybe(self.app.share.report)))
    }
}

/// A `data:` address for an SVG, the one kind of picture that the page's policy allows.
pub(crate) fn svg_address(svg: &str) -> String {
    let encoded: String = form_urlencoded::byte_serialize(svg.as_bytes()).collect();
    format!("data:image/svg+xml;charset=utf-8,{}", encoded.replace('+', "%20"))
}
