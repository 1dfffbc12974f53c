//! The control that chooses the opponent, and the buttons for a game against the computer.

use super::{Part, Scene, toggle};
use crate::engine::TOP_LEVEL;
use crate::rules::Side;
use crate::words::Word;

impl Scene<'_> {
    pub(super) fn opponent_controls(&self) -> [Part; 5] {
        let (app, opponent) = (self.app, self.sitting.opponent);
        let label = match opponent {
            Some(opponent) => Word::OpponentLevel.with("level", opponent.level),
            None => Word::TwoPlayers.into(),
        };
        let is_over = self.sitting.outcome().is_some();
        let is_under_way = !is_over && self.sitting.record.tree.has_moves();
        // One button, so that the focus stays on it from turn to turn.
        let (action, word) = match () {
            () if is_over => ("rematch", Word::Rematch),
            () if app.is_thinking() => ("move-now", Word::MoveNow),
            () => ("hint", Word::Hint),
        };
        [
            Part::new("opponent").part(Part::new("label").text(self.say(label))),
            Part::new("prompt")
                .shown(
                    (opponent.is_some() || is_over || app.is_helped() == Some(true))
                        && app.drill.is_none(),
                )
                .set("data-action", action)
                .text(self.say(word)),
            Part::new("hint").enabled(app.can_hint()),
            Part::new("resign").enabled(is_under_way),
            Part::new("agree-draw").enabled(is_under_way && opponent.is_none()),
        ]
    }

    pub(super) fn opponent(&self, frame: Part) -> Part {
        let opponent = self.sitting.opponent;

        let side = |side: Side| {
            let chosen = opponent.is_some_and(|opponent| opponent.side != side);
            let name = self.say(self.kind.side(side).name);
            toggle("computer-side", self.kind.side(!side).id, &name, chosen)
        };
        let current = opponent.map_or(0, |opponent| opponent.level);
        let level =
            |level: u8| toggle("level", &level.to_string(), &level.to_string(), level == current);
        let about = match current {
            ..=1 => Word::LevelFirst,
            2..=3 => Word::LevelEasy,
            4..=6 => Word::LevelMiddle,
            7..TOP_LEVEL => Word::LevelStrong,
            _ => Word::LevelTop,
        };
        frame
            .part(Part::new("people").set("aria-pressed", opponent.is_none()))
            .part(Part::new("computer").set("aria-pressed", opponent.is_some()))
            .part(Part::new("options").shown(opponent.is_some()))
            .part(Part::new("sides").rows(Side::BOTH.map(side)))
            .part(Part::new("levels").rows((1..=TOP_LEVEL).map(level)))
            .part(Part::new("about").text(self.say(about)))
    }
}
