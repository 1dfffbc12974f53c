//! Setting out a position by hand. The game on the board is left alone until it is done.

use super::sitting::Sitting;
use super::{App, Effect};
use crate::record::{NodeId, Record};
use crate::rules::{Cell, Layout, Piece, Setup, Side};

#[derive(Debug)]
pub(super) struct Editor {
    pub(super) layout: Layout,
    pub(super) turn: Side,
    /// What a click puts down. `None` erases.
    pub(super) brush: Option<Piece>,
    /// The position as it was loaded or typed, which can say more than a layout, such as who may
    /// still castle. The next change to the board drops it.
    exact: Option<String>,
}

impl Editor {
    pub(super) fn position(&self, setup: &Setup) -> String {
        self.exact.clone().unwrap_or_else(|| (setup.kind.arrange)(setup, &self.layout, self.turn))
    }

    fn load(&mut self, sitting: &Sitting) {
        self.layout = sitting.pieces().into_iter().collect();
        self.turn = sitting.game().turn();
        self.exact = Some(sitting.game().position());
    }

    /// A click with the piece that is already there takes it off.
    pub(super) fn paint(&mut self, cell: Cell) {
        let old = self.layout.remove(&cell);
        self.layout
            .extend(self.brush.filter(|&piece| Some(piece) != old).map(|piece| (cell, piece)));
        self.exact = None;
    }
}

/// What the editor's controls ask.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Edit {
    Begin,
    /// By piece id; any other text is the eraser.
    Brush(String),
    Turn(String),
    Type(String),
    Clear,
    Usual,
    Cancel,
    Done,
}

impl App {
    pub(super) fn edit(&mut self, edit: Edit) {
        let setup = self.setup().clone();
        let pieces = (setup.kind.pieces)();
        if edit == Edit::Begin {
            let brush = pieces.first().copied();
            let mut editor =
                Editor { layout: Layout::new(), turn: Side::First, brush, exact: None };
            editor.load(&self.table().sitting);
            self.settle();
            self.editor = Some(editor);
            return self.focus_board();
        }
        let Some(mut editor) = self.editor.take() else { return };
        self.notice = None;
        let open =
            |position| Sitting::new(Record::new(Setup { position, ..setup.clone() }), NodeId::ROOT);
        match edit {
            Edit::Begin | Edit::Cancel => return self.effects.push(Effect::Focus("#edit".into())),
            Edit::Brush(id) => editor.brush = pieces.into_iter().find(|piece| piece.id == id),
            Edit::Turn(id) => {
                editor.turn = if id == setup.kind.sides[0].id { Side::First } else { Side::Second };
                editor.exact = None;
            }
            Edit::Clear => (editor.layout, editor.exact) = Default::default(),
            Edit::Usual => editor.load(&Sitting::unplayed(Setup { position: None, ..setup })),
            Edit::Type(text) => {
                match open(Some(text.trim().to_owned())) {
                    Ok(sitting) => editor.load(&sitting),
                    Err(fault) => self.complain(fault),
                }
                editor.exact = Some(text);
            }
            Edit::Done => match open(Some(editor.position(&setup).trim().to_owned())) {
                Ok(mut sitting) => {
                    sitting.set_opponent(self.table().sitting.opponent);
                    self.settle();
                    self.seat(sitting);
                    self.panel = None;
                    return self.focus_board();
                }
                Err(fault) => self.complain(fault),
            },
        }
        self.editor = Some(editor);
    }
}
