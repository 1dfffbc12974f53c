//! The state as plain, translated data for the page.

mod board;
mod controls;
mod dialogs;
mod part;
mod players;
mod status;

pub(crate) use part::Part;

use super::App;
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
        let (marks, last_moves) = (sitting.game().marks(), sitting.last_moves());
        let scene = Scene { app: self, kind: self.kind(), sitting, marks, last_moves };
        let page = Part::new("app").set("data-playing", scene.kind.id);
        let mut parts = vec![page.flag("data-panel", self.panel_open), scene.status()];
        parts.extend(scene.board());
        parts.extend(scene.players());
        parts.extend(scene.controls());
        parts.extend(scene.dialogs());
        parts
    }
}

impl Scene<'_> {
    fn say(&self, message: impl Into<Message>) -> String {
        self.app.language.say(message)
    }

    /// A row that draws a piece.
    fn drawing(&self, piece: Piece) -> Part {
        let drawing = Part::new("piece-row").key(piece.id);
        drawing.set("data-side", self.kind.side(piece.side).id).part(sprite(piece.shape))
    }
}

/// Points a row's `<use>` at one of the page's symbols.
fn sprite(id: &str) -> Part {
    Part::new("sprite").set("href", format!("#shape-{id}"))
}
