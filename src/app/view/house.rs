//! The dialog for clocks and house rules, and the choices of the Swap2 opening.

use super::{Part, Scene, toggle};
use crate::app::clocks::PRESETS;
use crate::app::swap::Duty;
use crate::rules::Side;
use crate::words::{Message, Word};

impl Scene<'_> {
    pub(super) fn house(&self, frame: Part) -> Part {
        let (app, house) = (self.app, &self.app.table().house);
        let control = self.sitting.clocks.map(|clocks| (clocks.minutes, clocks.increment));
        let preset = |(minutes, increment)| {
            let text = format!("{minutes}+{increment}");
            toggle("clock", &text, &text, control == Some((minutes, increment)))
        };
        let none = toggle("clock", "", &self.say(Word::ClockOff), control.is_none());
        let side = |side: Side| {
            let named = self.kind.side(side);
            toggle("help-side", named.id, &self.say(named.name), house.helped == Some(side.index()))
        };
        let nobody = toggle("help-side", "", &self.say(Word::HelpNobody), house.helped.is_none());
        let is_valid = app.is_clock_text_valid();
        frame
            .part(Part::new("presets").rows([none]).rows(PRESETS.map(preset)))
            .part(Part::new("custom").set(".value", &app.clock_text).set("aria-invalid", !is_valid))
            .part(
                Part::new("invalid")
                    .text(self.say_maybe((!is_valid).then_some(Word::ClockInvalid))),
            )
            .part(Part::new("helped").rows([nobody]).rows(Side::BOTH.map(side)))
            .part(Part::new("face").flag(".checked", house.face_to_face))
            .part(Part::new("swap-field").shown(self.kind.has_swap2))
            .part(Part::new("swap").flag(".checked", house.swap2))
    }

    pub(super) fn swap_choices(&self) -> Part {
        let Some(Duty::Choose(chooser)) = self.sitting.duty().filter(|_| !self.app.is_thinking())
        else {
            return Part::new("swap-choices").shown(false);
        };
        let button = |action, value: &str, text: Message| {
            Part::new("toggle-row")
                .set("data-action", action)
                .set("value", value)
                .text(self.say(text))
        };
        let take = |side: Side| {
            let named = self.kind.side(side);
            button("take-colour", named.id, Word::SwapTake.with_words("side", named.name))
        };
        let add = (chooser == Side::Second).then(|| button("add-two", "", Word::SwapAdd.into()));
        Part::new("swap-choices").rows(Side::BOTH.map(take)).rows(add)
    }

    /// What the opening asks for, in place of whose turn it is.
    pub(super) fn swap_standing(&self) -> Option<Message> {
        Some(match self.sitting.duty()? {
            Duty::Place(Side::First, count) => Word::SwapOpenerPlaces.with("count", count),
            Duty::Place(Side::Second, count) => Word::SwapSecondPlaces.with("count", count),
            Duty::Choose(Side::First) => Word::SwapOpenerChooses.into(),
            Duty::Choose(Side::Second) => Word::SwapSecondChooses.into(),
        })
    }
}
