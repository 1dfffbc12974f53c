//! The grid of cells. It is the bulk of every redraw, so it avoids work for each cell.

use std::collections::BTreeMap;

use super::overlay::Overlay;
use super::{Part, Scene};
use crate::app::hand::Hand;
use crate::app::motion::Motion;
use crate::rules::{Cell, Gesture, Handling, Piece};
use crate::words::{Message, Word};

/// What all the cells of one view look up.
struct Lookup {
    targets: Vec<Cell>,
    last: Vec<Cell>,
    numbers: BTreeMap<Cell, usize>,
    overlay: Overlay,
    causes: Vec<Cell>,
    /// The spoken names of pieces and of an empty cell, ready to follow a cell's name.
    names: Vec<(Word, String)>,
}

impl Scene<'_> {
    pub(super) fn grid(&self) -> Part {
        let table = self.app.table();
        let outcome = self.sitting.outcome().filter(|_| self.app.editor.is_none());
        let lookup = self.lookup();
        let row = |y| {
            let cells = (0..table.size()).map(|x| self.cell(table.cell_at(x, y), &lookup));
            Part::new("line-row").rows(cells)
        };
        Part::new("board")
            .set("aria-label", self.say(Word::BoardName.with_words("game", self.kind.name)))
            .set("data-game", self.kind.id)
            .set("data-turn", self.kind.side(self.sitting.game().turn()).id)
            .maybe("data-result", outcome.map(|outcome| self.kind.result_id(outcome)))
            .maybe("data-ending", outcome.map(|outcome| outcome.ending.id()))
            .flag("data-holding", self.app.hand.held().is_some())
            .flag("data-thinking", self.app.is_thinking())
            .flag("data-dragging", self.app.is_dragging())
            .rows((0..table.size()).map(row))
    }

    fn lookup(&self) -> Lookup {
        let slides = self.app.hand.held().into_iter().flat_map(|from| self.app.slides(from));
        let last = self.last_moves.iter().flat_map(|played| match played.gesture {
            Gesture::Place(at) => vec![at],
            Gesture::Slide { from, to, .. } => vec![from, to],
            Gesture::Pass => Vec::new(),
        });
        let names =
            (self.kind.pieces)().into_iter().map(|piece| piece.name).chain([Word::CellEmpty]);
        Lookup {
            targets: slides.map(|(to, _)| to).collect(),
            last: last.collect(),
            numbers: self.move_numbers(),
            overlay: self.overlay(),
            causes: match (&self.app.notice, self.fault.as_ref().and_then(|it| it.reason.as_ref()))
            {
                (Some(notice), _) if notice.is_fault || !notice.cells.is_empty() => {
                    notice.cells.clone()
                }
                (_, reason) => reason.map_or(&self.warnings.1, |reason| &reason.cells).clone(),
            },
            names: names.map(|word| (word, self.listed(word))).collect(),
        }
    }

    fn listed(&self, fact: impl Into<Message>) -> String {
        self.say(Word::ListSeparator.with_words("next", fact))
    }

    fn move_numbers(&self) -> BTreeMap<Cell, usize> {
        let mut numbers = BTreeMap::new();
        if self.app.settings.move_numbers && self.app.editor.is_none() {
            let (tree, mut cursor) = (&self.sitting.record.tree, self.sitting.cursor.clone());
            let mut number = tree.path(cursor.node()).len();
            while let Some(chosen) = cursor.back(tree) {
                if let Gesture::Place(cell) = cursor.game().gesture(chosen) {
                    numbers.insert(cell, number);
                }
                number -= 1;
            }
        }
        numbers
    }

    fn cell(&self, cell: Cell, lookup: &Lookup) -> Part {
        let (app, marks, game) = (self.app, &self.marks, self.sitting.game());
        let piece = match &app.editor {
            Some(editor) => editor.layout.get(&cell).copied(),
            None => game.piece(cell),
        };
        let forbidden = marks.forbidden.iter().find(|(at, ..)| *at == cell);
        let dotted = marks.legal.iter().find(|(at, _)| *at == cell);
        let legal = dotted.is_some() || lookup.targets.contains(&cell);
        let last = lookup.last.contains(&cell);
        let (check, won) = (marks.check == Some(cell), marks.line.contains(&cell));
        let overlay = lookup.overlay.get(&cell).filter(|_| piece.is_none());
        let facts: [Option<Message>; 7] = [
            overlay.map(|(_, spoken)| spoken.clone()),
            legal.then(|| Word::CellLegal.into()),
            dotted.map(|(_, does)| does.clone()),
            forbidden.map(|&(.., name)| Word::CellForbidden.with_words("kind", name)),
            check.then(|| Word::CellInCheck.into()),
            last.then(|| Word::CellLastMove.into()),
            won.then(|| Word::CellInLine.into()),
        ];
        let holds = piece.map_or(Word::CellEmpty, |piece| piece.name);
        let holds = lookup.names.iter().find(|(word, _)| *word == holds).map_or("", |it| &it.1);
        let id = cell.to_string();
        let mut name = [&id, holds].concat();
        name.extend(facts.into_iter().flatten().map(|fact| self.listed(fact)));
        let slides = self.kind.handling == Handling::Slide && app.editor.is_none();
        let number = piece.zip(lookup.numbers.get(&cell)).map(|(piece, number)| {
            Part::new("number-row").set("data-side", self.kind.side(piece.side).id).text(number)
        });
        Part::new("cell-row")
            .own("data-cell", id)
            .own("aria-label", name)
            .own("tabindex", if cell == app.table().focus { "0" } else { "-1" })
            .fixed("data-piece", piece.map(|piece| piece.id))
            .fixed("data-forbidden", forbidden.map(|(_, id, _)| *id))
            .fixed("aria-selected", (app.hand.held() == Some(cell)).then_some("true"))
            .flag("data-legal", legal)
            .flag("data-last", last)
            .flag("data-numbered", number.is_some())
            .flag("data-check", check)
            .flag("data-own", slides && piece.is_some_and(|piece| piece.side == game.turn()))
            .flag("data-aimed", app.hand == Hand::Aiming(cell))
            .flag("data-dragged", app.hand == Hand::Dragging(cell))
            .flag("data-cause", lookup.causes.contains(&cell))
            .rows(piece.map(|piece| self.moving(cell, piece)))
            .rows(number)
            .rows(overlay.map(|(row, _)| row.clone()))
            .flag("data-valued", overlay.is_some())
    }

    fn moving(&self, cell: Cell, piece: Piece) -> Part {
        let drawing = self.drawing(piece);
        match self.app.motions.of(cell) {
            None => drawing,
            Some(Motion::Appear) => drawing.set("data-motion", "appear"),
            Some(Motion::Turn) => drawing.set("data-motion", "turn"),
            Some(Motion::SlideFrom(origin)) => {
                let [(x, y), (to_x, to_y)] = [origin, cell].map(|at| self.app.table().spot(at));
                drawing
                    .set("data-motion", "slide")
                    .set("--from-x", i16::from(x) - i16::from(to_x))
                    .set("--from-y", i16::from(y) - i16::from(to_y))
            }
        }
    }
}
