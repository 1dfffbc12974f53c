//! A position in the practice deck, which comes back at growing intervals.

use serde::{Deserialize, Serialize};

use super::save::{VERSION, check_version};
use super::{Origin, Save};
use crate::app::App;
use crate::rules::sort_by_rank;
use crate::words::{Message, Word};

/// The family of keys that hold cards.
const CARD: &str = "card";
const DAY: u64 = 24 * 60 * 60 * 1000;
/// The days until a card comes back, by how many times running it has been solved.
const INTERVALS: [u64; 7] = [0, 1, 3, 7, 21, 60, 180];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::app) struct Card {
    version: u32,
    /// Milliseconds since 1970.
    due: u64,
    streak: usize,
    /// A single line that ends with the mistake and its finding.
    pub(in crate::app) game: Save,
}

impl Card {
    pub(in crate::app) fn new(game: Save) -> Self {
        Self { version: VERSION, due: 0, streak: 0, game }
    }

    fn parse(text: &str) -> Result<Self, Message> {
        check_version(text)?;
        serde_json::from_str(text).map_err(|_| Word::SaveDamaged.into())
    }
}

impl App {
    /// The cards that can be read, soonest due first. The others stay untouched.
    fn deck(&self) -> Vec<(Card, Origin)> {
        let read = |(key, text): (&str, &str)| {
            Some((Card::parse(text).ok()?, Origin { key: key.to_owned(), text: text.to_owned() }))
        };
        let mut deck: Vec<_> = self.shelf.family(CARD).filter_map(read).collect();
        sort_by_rank(&mut deck, |(card, _)| card.due);
        deck
    }

    /// The cards that are due, or why there are none.
    pub(in crate::app) fn due_cards(&self) -> Result<Vec<Card>, Message> {
        let (deck, now) = (self.deck(), self.now.milliseconds);
        match deck.first() {
            None => Err(Word::PracticeEmpty.into()),
            Some((card, _)) if card.due > now => {
                Err(Word::PracticeLater.with("days", (card.due - now).div_ceil(DAY)))
            }
            Some(_) => {
                Ok(deck.into_iter().map(|(card, _)| card).filter(|card| card.due <= now).collect())
            }
        }
    }

    /// A miss puts a position into the deck, due at once. A success puts off one that was due.
    pub(in crate::app) fn grade(&mut self, tried: &Card, is_solved: bool) {
        let now = self.now.milliseconds;
        let known = self.deck().into_iter().find(|(card, _)| card.game == tried.game);
        let streak = match &known {
            _ if !is_solved => 0,
            Some((card, _)) if card.due <= now => {
                card.streak.saturating_add(1).min(INTERVALS.len() - 1)
            }
            _ => return,
        };
        let card = Card { due: now + INTERVALS[streak] * DAY, streak, ..tried.clone() };
        let old = known.as_ref().map(|(_, origin)| (&*origin.key, &*origin.text));
        self.shelf.keep(
            CARD,
            old,
            serde_json::to_string(&card).expect("plain data is always JSON"),
        );
    }
}
