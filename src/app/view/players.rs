//! The strip of each player.

use super::{Part, Scene, sprite};
use crate::rules::{Handling, Side};
use crate::words::Word;

impl Scene<'_> {
    /// The side whose strip is below the board.
    pub(super) fn near(&self) -> Side {
        let table = self.app.table();
        match self.sitting.opponent {
            // Where pieces have no side of the board, the player's strip is always the near one.
            Some(opponent) if self.kind.handling == Handling::Place => !opponent.side,
            _ => Side::BOTH[usize::from(table.flipped != table.reseated)],
        }
    }

    fn clock(&self, side: Side) -> Part {
        /// Below this many milliseconds a clock is shown as urgent.
        const LOW: u64 = 15_000;
        let Some(clocks) = self.sitting.clocks else { return Part::new("clock").shown(false) };
        let now = self.app.now.milliseconds;
        let word = if clocks.running().is_some() { Word::ClockPause } else { Word::ClockStart };
        let label = word
            .with_words("side", self.kind.side(side).name)
            .with("time", clocks.reading(side, now));
        Part::new("clock")
            .text(clocks.reading(side, now))
            .set("aria-label", self.say(label))
            .flag("data-running", clocks.running() == Some(side))
            .flag("data-low", clocks.left(side, now) < LOW)
    }

    fn points(&self, side: Side) -> Part {
        let table = self.app.table();
        let points = match table.score()[side.index()] {
            1 => "½".to_owned(),
            halves => format!("{}{}", halves / 2, if halves % 2 == 1 { "½" } else { "" }),
        };
        let label = self.say(Word::MatchPoints.with("points", &points));
        Part::new("points")
            .shown(table.house.halves.is_some())
            .set("aria-label", label)
            .text(points)
    }

    pub(super) fn players(&self) -> [Part; 2] {
        let near = self.near();
        [self.player("far-player", !near), self.player("near-player", near)]
    }

    fn player(&self, name: &'static str, side: Side) -> Part {
        let named = self.kind.side(side);
        let is_computer = self.sitting.opponent.is_some_and(|opponent| opponent.side == side);
        let (state, badge) = match self.sitting.outcome().map(|outcome| outcome.winner) {
            None if is_computer && self.app.is_thinking() => ("thinking", None),
            None if self.sitting.actor() == side => ("moving", None),
            Some(Some(winner)) if winner == side => ("won", Some(Word::BadgeWinner)),
            Some(None) => ("drawn", Some(Word::BadgeDraw)),
            _ => ("waiting", None),
        };
        let count = self.marks.counts.map(|counts| counts[side.index()].to_string());
        let taken = &self.marks.captured[side.index()];
        let names: Vec<String> = taken.iter().map(|piece| self.say(piece.name)).collect();
        let captured = Part::new("captured")
            .shown(!taken.is_empty())
            .set("aria-label", self.say(Word::Captured.with("pieces", names.join(", "))))
            .rows(taken.iter().map(|&piece| self.drawing(piece)));
        let token = (self.kind.pieces)().into_iter().find(|piece| piece.side == side);
        let token = sprite(token.map_or("", |piece| piece.shape));
        let player = self.sitting.record.details.players[side.index()].trim();
        let player = if is_computer {
            self.say(Word::Computer)
        } else if player.is_empty() {
            self.say(named.name)
        } else {
            player.to_owned()
        };
        Part::new(name)
            .set("data-state", state)
            .part(Part::new("token").set("data-side", named.id).part(token))
            .part(Part::new("name").text(player))
            .part(Part::new("count").text(count.unwrap_or_default()))
            .part(Part::new("badge").text(self.say_maybe(badge)))
            .part(captured)
            .part(self.clock(side))
            .part(self.points(side))
    }
}
