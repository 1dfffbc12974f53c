//! The state as plain, translated data for the page.

mod board;
mod controls;
mod dialogs;
mod editor;
mod grid;
mod moves;
mod opponent;
mod part;
mod players;
mod pointers;
mod records;
mod status;

pub(crate) use part::{Field, Part};
pub(crate) use records::svg_address;

use super::App;
use super::action::Panel;
use super::sitting::{Played, Sitting};
use crate::rules::{Kind, Marks, Piece};
use crate::words::Message;

/// The app, with what several parts of one view need worked out once.
struct Scene<'a> {
    app: &'a App,
    kind: &'static Kind,
    sitting: &'a Sitting,
    marks: Marks,
    last_moves: Vec<Played>,
}

impl App {
    pub(crate) fn view(&self) -> Vec<Part> {
        let sitting = &self.table().sitting;
        let (marks, last_moves) = match self.editor {
            Some(_) => {
                (Marks { guides: sitting.game().marks().guides, ..Marks::default() }, Vec::new())
            }
            None => (sitting.game().marks(), sitting.last_moves()),
        };
        let scene = Scene { app: self, kind: self.kind(), sitting, marks, last_moves };
        let panel = match self.panel {
            _ if self.editor.is_some() => Some("editor"),
            Some(Panel::Study) => Some("study"),
            Some(Panel::Tools) => Some("tools"),
            None => None,
        };
        let page = Part::new("app").set("data-playing", scene.kind.id);
        let mut parts =
            vec![page.maybe("data-panel", panel), scene.status(), scene.warning(), scene.editor()];
        parts.extend(scene.board());
        parts.extend(scene.players());
        parts.extend(scene.controls());
        parts.extend(scene.opponent_controls());
        parts.extend(scene.moves());
        parts.extend(scene.dialogs());
        parts
    }
}

impl Scene<'_> {
    fn say(&self, message: impl Into<Message>) -> String {
        self.app.language.say(message)
    }

    fn say_maybe(&self, message: Option<impl Into<Message>>) -> String {
        message.map(|message| self.say(message)).unwrap_or_default()
    }

    /// A row that draws a piece.
    fn drawing(&self, piece: Piece) -> Part {
        let drawing = Part::new("piece-row").key(piece.id);
        drawing.fixed("data-side", Some(self.kind.side(piece.side).id)).part(sprite(piece.shape))
    }
}

/// Points a row's `<use>` at one of the page's symbols.
fn sprite(id: &str) -> Part {
    Part::new("sprite").own("href", ["#shape-", id].concat())
}
