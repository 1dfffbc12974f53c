//! What the players at one table have agreed, which lasts from game to game.

use serde::{Deserialize, Serialize};

use super::App;
use super::computer::Opponent;
use super::table::Table;
use crate::rules::{Ending, Handling, Outcome, Side};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct House {
    /// The far player sits opposite, so that side's strip and pieces are turned round.
    pub(super) face_to_face: bool,
    pub(super) swap2: bool,
    /// The index of the one side that gets hints and warnings of threats.
    pub(super) helped: Option<usize>,
    /// Half-points from the earlier games of a run of rematches, by present side.
    pub(super) halves: Option<[u32; 2]>,
}

impl Table {
    /// The run's half-points, with this game's if it is over.
    pub(super) fn score(&self) -> [u32; 2] {
        let outcome = self.sitting.outcome();
        let earned = |side| {
            outcome.map_or(0, |end| end.winner.map_or(1, |winner| 2 * u32::from(winner == side)))
        };
        Side::BOTH.map(|side| {
            self.house.halves.unwrap_or_default()[side.index()].saturating_add(earned(side))
        })
    }

    /// The players swap colours and keep their seats, names and points.
    pub(super) fn change_ends(&mut self) {
        let sitting = &mut self.sitting;
        sitting.record.details.players.reverse();
        let opponent = sitting.opponent.map(|it| Opponent { side: !it.side, ..it });
        sitting.set_opponent(opponent);
        self.house.halves.iter_mut().for_each(|halves| halves.reverse());
        self.house.helped = self.house.helped.map(|index| usize::from(index == 0));
        if sitting.record.setup.kind.handling == Handling::Slide {
            self.flipped ^= true;
        } else {
            self.reseated ^= true;
        }
    }
}

impl App {
    pub(super) fn help_side(&mut self, id: &str) {
        self.table_mut().house.helped = self.kind().sides.iter().position(|side| side.id == id);
    }

    /// Whether the side to move is the one that gets help, if only one does.
    pub(super) fn is_helped(&self) -> Option<bool> {
        let table = self.table();
        table.house.helped.map(|index| index == table.sitting.game().turn().index())
    }

    pub(super) fn agree_draw(&mut self) {
        self.finish(Outcome::draw(Ending::Agreement));
    }

    /// A new game with the sides swapped.
    pub(super) fn rematch(&mut self) {
        let (score, players) =
            (self.table().score(), self.table().sitting.record.details.players.clone());
        self.restart(Ok(self.setup().clone()));
        let table = self.table_mut();
        (table.house.halves, table.sitting.record.details.players) = (Some(score), players);
        table.change_ends();
    }
}
