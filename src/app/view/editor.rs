//! The position editor's panel.

use super::controls::option;
use super::{Part, Scene};
use crate::rules::Piece;

impl Scene<'_> {
    pub(super) fn editor(&self) -> Part {
        let Some(editor) = &self.app.editor else { return Part::new("editor").shown(false) };
        let brush = |piece: Piece| {
            Part::new("brush-row")
                .set("value", piece.id)
                .set("aria-label", self.say(piece.name))
                .set("aria-pressed", editor.brush == Some(piece))
                .rows([self.drawing(piece)])
        };
        let sides = self.kind.sides.map(|side| option(side.id, self.say(side.name)));
        Part::new("editor")
            .part(Part::new("brushes").rows((self.kind.pieces)().into_iter().map(brush)))
            .part(Part::new("eraser").set("aria-pressed", editor.brush.is_none()))
            .part(Part::new("turn").rows(sides).set(".value", self.kind.side(editor.turn).id))
            .part(Part::new("position").set(".value", editor.position(self.app.setup())))
    }
}
