//! The dialogs. Only the open one is filled in.

use super::{Part, Scene};
use crate::app::action::Dialog;
use crate::app::keys::SHORTCUTS;
use crate::games;
use crate::words::Word;

impl Scene<'_> {
    pub(super) fn dialogs(&self) -> Vec<Part> {
        let open = self.app.dialog;
        let closed = Dialog::ALL.into_iter().filter(|dialog| Some(*dialog) != open);
        let mut parts: Vec<Part> = closed.map(|dialog| Part::new(dialog.id())).collect();
        if let Some(dialog) = open {
            let frame = Part::new(dialog.id()).flag(".open", true);
            parts.push(match dialog {
                Dialog::Chooser => self.chooser(frame),
                Dialog::Help => self.help(frame),
                Dialog::Keys => self.keys(frame),
            });
        }
        parts
    }

    fn chooser(&self, frame: Part) -> Part {
        let buttons = games::kinds()
            .map(|kind| self.game_button(kind).flag("autofocus", kind.id == self.kind.id));
        frame.part(Part::new("games").rows(buttons))
    }

    fn help(&self, frame: Part) -> Part {
        let rule = self.app.setup().rule;
        let title = if self.kind.rules.len() > 1 { Word::HelpTitleRule } else { Word::HelpTitle };
        let title = title.with_words("game", self.kind.name).with_words("rule", rule.name);
        let text = self.say(rule.help);
        let paragraphs = text.split('¶').map(|text| Part::new("paragraph-row").text(text.trim()));
        frame
            .part(Part::new("title").text(self.say(title)))
            .part(Part::new("text").rows(paragraphs))
    }

    fn keys(&self, frame: Part) -> Part {
        let row = |(key, _, does): (&str, _, Word)| {
            Part::new("key-row")
                .part(Part::new("key").text(key))
                .part(Part::new("does").text(self.say(does)))
        };
        frame
            .part(Part::new("shortcuts").rows(SHORTCUTS.map(row)))
            .part(Part::new("enabled").flag(".checked", self.app.shortcuts))
    }
}
