//! The grid of cells, what is printed under it, and what is drawn over it.

use super::{Part, Scene};
use crate::app::hand::Hand;
use crate::app::motion::Motion;
use crate::rules::{Cell, Gesture, Handling, Piece};
use crate::words::{Message, Word};

impl Scene<'_> {
    pub(super) fn board(&self) -> Vec<Part> {
        let (table, size) = (self.app.table(), self.app.table().size());
        let label = |text: String| Part::new("label-row").text(text);
        let name = |x, y| table.cell_at(x, y).to_string();
        vec![
            Part::new("frame").set("--size", size),
            self.grid(),
            self.printed(),
            self.drawn_over(),
            self.choices(),
            Part::new("columns").rows((0..size).map(|x| label(name(x, 0)[..1].to_owned()))),
            Part::new("rows").rows((0..size).map(|y| label(name(0, y)[1..].to_owned()))),
        ]
    }

    fn grid(&self) -> Part {
        let (table, outcome) = (self.app.table(), self.sitting.outcome());
        let held = self.app.hand.held();
        let targets: Vec<Cell> =
            held.into_iter().flat_map(|from| self.app.slides(from)).map(|(to, _)| to).collect();
        let row = |y| {
            let cells = (0..table.size()).map(|x| self.cell(table.cell_at(x, y), &targets));
            Part::new("line-row").rows(cells)
        };
        Part::new("board")
            .set("aria-label", self.say(Word::BoardName.with_words("game", self.kind.name)))
            .set("data-game", self.kind.id)
            .set("data-turn", self.kind.side(self.sitting.game().turn()).id)
            .maybe("data-result", outcome.map(|outcome| self.kind.result_id(outcome)))
            .maybe("data-ending", outcome.map(|outcome| outcome.ending.id()))
            .flag("data-holding", held.is_some())
            .rows((0..table.size()).map(row))
    }

    fn cell(&self, cell: Cell, targets: &[Cell]) -> Part {
        let (app, marks, game) = (self.app, &self.marks, self.sitting.game());
        let piece = game.piece(cell);
        let forbidden = marks.forbidden.iter().find(|(at, ..)| *at == cell);
        let dotted = marks.legal.iter().find(|(at, _)| *at == cell);
        let legal = dotted.is_some() || targets.contains(&cell);
        let last = self.last_moves.iter().any(|played| match played.gesture {
            Gesture::Place(at) => at == cell,
            Gesture::Slide { from, to, .. } => from == cell || to == cell,
            Gesture::Pass => false,
        });
        let (check, won) = (marks.check == Some(cell), marks.line.contains(&cell));
        let facts: [Option<Message>; 7] = [
            Some(piece.map_or(Word::CellEmpty, |piece| piece.name).into()),
            legal.then(|| Word::CellLegal.into()),
            dotted.map(|(_, does)| does.clone()),
            forbidden.map(|&(.., name)| Word::CellForbidden.with_words("kind", name)),
            check.then(|| Word::CellInCheck.into()),
            last.then(|| Word::CellLastMove.into()),
            won.then(|| Word::CellInLine.into()),
        ];
        let mut name = cell.to_string();
        for fact in facts.into_iter().flatten() {
            name = name + &self.say(Word::ListSeparator.with("next", self.say(fact)));
        }
        let movable = piece.is_some_and(|piece| piece.side == game.turn());
        Part::new("cell-row")
            .set("data-cell", cell)
            .set("aria-label", name)
            .set("tabindex", if cell == app.table().focus { "0" } else { "-1" })
            .maybe("data-piece", piece.map(|piece| piece.id))
            .maybe("data-forbidden", forbidden.map(|(_, id, _)| id))
            .maybe("aria-selected", (app.hand.held() == Some(cell)).then_some(true))
            .flag("data-legal", legal)
            .flag("data-last", last)
            .flag("data-check", check)
            .flag("data-won", won)
            .flag("data-own", movable && self.kind.handling == Handling::Slide)
            .flag("data-aimed", app.hand == Hand::Aiming(cell))
            .flag("data-dragged", app.hand == Hand::Dragging(cell))
            .flag("data-cause", app.notice.as_ref().is_some_and(|it| it.cells.contains(&cell)))
            .rows(piece.map(|piece| self.moving(cell, piece)))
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

    /// SVG coordinates of a cell's centre, where a cell is one unit wide.
    fn centre(&self, cell: Cell) -> String {
        let (x, y) = self.app.table().spot(cell);
        format!("{x}.5 {y}.5")
    }

    fn canvas(&self, name: &'static str) -> Part {
        Part::new(name).set("viewBox", format!("0 0 {0} {0}", self.app.table().size()))
    }

    /// Lines both through and between the cells: a game's CSS shows the ones that its board has.
    fn printed(&self) -> Part {
        let size = self.app.table().size();
        let last = size - 1;
        let through: String =
            (0..size).map(|n| format!("M.5 {n}.5h{last}M{n}.5 .5v{last}")).collect();
        let between: String = (1..size).map(|n| format!("M0 {n}h{size}M{n} 0v{size}")).collect();
        // Guides are symmetrical, so they need not turn with the board.
        let guide = |cell: &Cell| format!("M{}.5 {}.5h0", cell.column(), cell.row());
        let guides: String = self.marks.guides.iter().map(guide).collect();
        self.canvas("printed")
            .part(Part::new("through").set("d", through))
            .part(Part::new("between").set("d", between))
            .part(Part::new("guides").set("d", guides))
    }

    fn drawn_over(&self) -> Part {
        let ends = self.marks.line.first().zip(self.marks.line.last());
        let line = ends.map(|(&from, &to)| format!("M{}L{}", self.centre(from), self.centre(to)));
        let crosshair = match self.app.hand {
            Hand::Aiming(cell) => {
                let ((x, y), size) = (self.app.table().spot(cell), self.app.table().size());
                Some(format!("M0 {y}.5h{size}M{x}.5 0v{size}"))
            }
            _ => None,
        };
        self.canvas("drawn-over")
            .part(Part::new("line").maybe("d", line))
            .part(Part::new("crosshair").maybe("d", crosshair))
    }

    fn choices(&self) -> Part {
        let Hand::Choosing { from, to } = self.app.hand else {
            return Part::new("choices").shown(false);
        };
        let (x, y) = self.app.table().spot(to);
        let choice = |piece: Piece| {
            Part::new("choice-row")
                .set("data-promote", piece.shape)
                .set("value", piece.shape)
                .set("aria-label", self.say(piece.name))
                .rows([self.drawing(piece)])
        };
        Part::new("choices")
            .set("--column", x)
            .flag("data-upwards", y != 0)
            .rows(self.app.choices(from, to).into_iter().map(choice))
    }
}
