//! The computer as the other player.

use super::Progress;
use crate::app::action::Dialog;
use crate::app::sitting::Sitting;
use crate::app::swap::{self, Duty};
use crate::app::{App, Effect};
use crate::engine::{Limits, Report, Request, TOP_LEVEL};
use crate::rules::{Ending, Handling, Kind, Outcome, Packed, Side};
use crate::words::{Message, Word, excerpt};

/// The top level's time for a move, in milliseconds.
const FULL_TIME: u64 = 2_000;
/// A reply that came sooner would seem not to have been thought about.
const LEAST_TIME: u64 = 450;
/// On a clock, that pause takes at most one part in this many of the time left.
const PAUSE_SHARE: u64 = 100;
const FIRST_LEVEL: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::app) struct Opponent {
    pub(in crate::app) side: Side,
    pub(in crate::app) level: u8,
}

impl Opponent {
    /// Reads a link's or a save's `computer` and `level`. What is not given stays as in `old`.
    pub(in crate::app) fn parse(
        kind: &Kind,
        side: Option<&str>,
        level: Option<&str>,
        old: Option<Self>,
    ) -> Result<Option<Self>, Message> {
        let mut opponent = old.unwrap_or(Self { side: Side::Second, level: FIRST_LEVEL });
        if let Some(text) = level {
            let level = text.parse().ok().filter(|level| (1..=TOP_LEVEL).contains(level));
            opponent.level =
                level.ok_or_else(|| Word::LevelOutOfRange.with("text", excerpt(text)))?;
        }
        match side {
            Some("" | "none") => return Ok(None),
            Some(text) => {
                let named = |side: &Side| kind.side(*side).id.eq_ignore_ascii_case(text);
                opponent.side = Side::BOTH.into_iter().find(named).ok_or_else(|| {
                    let choices = kind.sides.map(|side| side.id).join(", ");
                    Word::SideUnknown.with("text", excerpt(text)).with("choices", choices)
                })?;
            }
            None => {}
        }
        Ok(Some(opponent))
    }
}

/// What the opponent's control asks.
#[derive(Clone, Debug)]
pub(crate) enum Choice {
    TwoPlayers,
    Computer,
    /// The side that the computer plays.
    Side(String),
    Level(String),
}

/// The computer's move in the making.
#[derive(Clone, Copy, Debug)]
pub(in crate::app) struct Turn {
    best: Option<Packed>,
    is_searched: bool,
    /// When it may be played.
    due: u64,
    is_hurried: bool,
}

pub(super) fn request(sitting: &Sitting, seed: u64, now: u64) -> Request {
    if let Some(duty) = sitting.duty() {
        return swap::request(duty);
    }
    let (record, level) = (&sitting.record, sitting.opponent.map(|opponent| opponent.level));
    let ply = record.tree.path(sitting.cursor.node()).len();
    Request {
        limits: Limits {
            movetime: (level == Some(TOP_LEVEL)).then_some(FULL_TIME),
            clock: sitting.clocks.map(|clocks| clocks.for_engine(sitting.game().turn(), now)),
            ..Limits::default()
        },
        level,
        opening_ply: record.setup.position.is_none().then_some(ply),
        seed,
        ..Request::default()
    }
}

impl App {
    pub(in crate::app) fn choose_opponent(&mut self, choice: &Choice) {
        let (side, level) = match choice {
            Choice::TwoPlayers => (Some("none"), None),
            Choice::Computer => (None, None),
            Choice::Side(side) => (Some(side.as_str()), None),
            Choice::Level(level) => (None, Some(level.as_str())),
        };
        let sitting = &self.table().sitting;
        // Whoever calls the computer in keeps the side that is to move.
        let joining = Opponent { side: !sitting.game().turn(), level: FIRST_LEVEL };
        match Opponent::parse(self.kind(), side, level, sitting.opponent.or(Some(joining))) {
            Ok(opponent) => self.set_opponent(opponent),
            Err(fault) => self.complain(fault),
        }
    }

    pub(in crate::app) fn set_opponent(&mut self, opponent: Option<Opponent>) {
        self.settle();
        let slides = self.kind().handling == Handling::Slide;
        let table = self.table_mut();
        let side = |opponent: Option<Opponent>| opponent.map(|opponent| opponent.side);
        // Pieces that slide start on their own side of the board, and the player's belong in front.
        if slides && opponent.is_some() && side(opponent) != side(table.sitting.opponent) {
            table.flipped = side(opponent) == Some(Side::First);
        }
        table.sitting.set_opponent(opponent);
    }

    pub(in crate::app) fn is_thinking(&self) -> bool {
        self.computer.turn.is_some()
    }

    /// Whether the board takes no move from the player just now.
    pub(in crate::app) fn is_waiting(&self) -> bool {
        self.is_thinking() || self.drill.as_ref().is_some_and(|it| it.progress != Progress::Asking)
    }

    pub(super) fn wants_move(&self) -> bool {
        self.computer.turn.is_some_and(|turn| !turn.is_searched)
    }

    /// Begins the computer's turn, or ends it once its move is ready and due.
    pub(super) fn take_turn(&mut self) {
        let now = self.now.milliseconds;
        let ready = |turn: &Turn| turn.is_hurried || (turn.is_searched && now >= turn.due);
        if let Some(best) = self.computer.turn.filter(ready).and_then(|turn| turn.best) {
            self.play(best);
        }
        let is_paused =
            self.editor.is_some() || matches!(self.dialog, Some(Dialog::Opponent | Dialog::House));
        if is_paused || self.computer.has_given_up() || !self.table().sitting.awaits_computer() {
            self.computer.turn = None;
        } else if self.computer.turn.is_none() {
            let sitting = &self.table().sitting;
            let spare =
                sitting.clocks.map_or(u64::MAX, |it| it.left(sitting.actor(), now) / PAUSE_SHARE);
            let due = now + LEAST_TIME.min(spare);
            self.computer.turn =
                Some(Turn { best: None, is_searched: false, due, is_hurried: false });
        }
    }

    pub(super) fn consider(&mut self, report: &Report, is_last: bool) {
        let best = match self.table().sitting.duty() {
            Some(_) if !is_last => return,
            Some(Duty::Choose(_)) => return self.take_colour(self.better_colour(&report.lines[0])),
            Some(Duty::Place(..)) => self.even_stone(report),
            None => Some(report.lines[0].moves[0]),
        };
        if let Some(turn) = &mut self.computer.turn {
            (turn.best, turn.is_searched) = (best, is_last);
            if is_last {
                // The system's clock may have been set back.
                turn.due = turn.due.min(self.now.milliseconds + LEAST_TIME);
                self.effects.push(Effect::Wake(turn.due.saturating_sub(self.now.milliseconds) + 2));
            }
        }
    }

    pub(in crate::app) fn move_now(&mut self) {
        if let Some(turn) = &mut self.computer.turn {
            turn.is_hurried = true;
        }
    }

    /// Against the computer it is the player who resigns, and otherwise the side to move.
    pub(in crate::app) fn resign(&mut self) {
        let sitting = &self.table().sitting;
        let winner = sitting.opponent.map_or(!sitting.game().turn(), |opponent| opponent.side);
        self.finish(Outcome::win(winner, Ending::Resignation));
    }
}
