//! Game clocks. They hold the moment at which a turn began, not a count of ticks, so they are right
//! after a hidden tab or a reload.

use serde::{Deserialize, Serialize};

use super::sitting::{Sitting, Step};
use super::sound::Sound;
use super::{App, Effect};
use crate::engine::Clock;
use crate::record::NodeId;
use crate::rules::{Ending, Outcome, Side};
use crate::words::Word;

const SECOND: u64 = 1_000;
/// Minutes and the increment in seconds.
pub(super) const PRESETS: [(u16, u16); 5] = [(1, 0), (3, 2), (5, 3), (10, 5), (30, 20)];
const MOST_MINUTES: u16 = 600;
const MOST_INCREMENT: u16 = 180;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Clocks {
    pub(super) minutes: u16,
    /// In seconds.
    pub(super) increment: u16,
    /// Each side's milliseconds when the running clock was started.
    left: [u64; 2],
    /// Whether the second side's clock is the one that runs.
    second: bool,
    /// When it was started, in milliseconds since 1970. `None` before the first move, in a pause
    /// and after the game.
    since: Option<u64>,
}

impl Clocks {
    fn new(minutes: u16, increment: u16) -> Self {
        let left = [u64::from(minutes) * 60 * SECOND; 2];
        Self { minutes, increment, left, second: false, since: None }
    }

    /// Reads `5+3`.
    fn parse(text: &str) -> Option<Self> {
        let (minutes, increment) = text.split_once('+').unwrap_or((text, "0"));
        let minutes = minutes.trim().parse().ok().filter(|it| (1..=MOST_MINUTES).contains(it))?;
        Some(Self::new(minutes, increment.trim().parse().ok().filter(|it| *it <= MOST_INCREMENT)?))
    }

    pub(super) fn rewound(self) -> Self {
        Self::new(self.minutes, self.increment)
    }

    pub(super) fn running(&self) -> Option<Side> {
        self.since.map(|_| Side::BOTH[usize::from(self.second)])
    }

    pub(super) fn left(&self, side: Side, now: u64) -> u64 {
        let since = self.since.filter(|_| self.running() == Some(side));
        self.left[side.index()].saturating_sub(since.map_or(0, |since| now.saturating_sub(since)))
    }

    pub(super) fn for_engine(&self, side: Side, now: u64) -> Clock {
        Clock {
            left: self.left(side, now),
            increment: u64::from(self.increment) * SECOND,
            moves_to_go: None,
        }
    }

    /// Stops the running clock, and starts this side's.
    fn run(&mut self, side: Option<Side>, now: u64) {
        self.left = Side::BOTH.map(|side| self.left(side, now));
        (self.second, self.since) = (side == Some(Side::Second), side.map(|_| now));
    }

    /// As `4:59`. Seconds round up, so that `0:00` is a fallen flag.
    pub(super) fn reading(&self, side: Side, now: u64) -> String {
        let seconds = self.left(side, now).div_ceil(SECOND);
        format!("{}:{:02}", seconds / 60, seconds % 60)
    }
}

impl Sitting {
    /// Charges a move that `mover` has just made to the clocks. The first move is free.
    pub(super) fn press_clock(&mut self, mover: Side, now: u64) {
        let (node, next) = (self.last_choice(), self.clock_side());
        let Some(clocks) = &mut self.clocks else { return };
        if clocks.running() == Some(mover) {
            clocks.run(None, now);
            let left = &mut clocks.left[mover.index()];
            *left = left.saturating_add(u64::from(clocks.increment) * SECOND);
            if let Some(node) = node {
                self.record.tree[node].notes.clock = u32::try_from(*left).ok();
            }
        }
        clocks.run(next, now);
    }

    /// Whose clock should run in the position on the board.
    fn clock_side(&self) -> Option<Side> {
        (self.outcome().is_none() && self.swap.is_none()).then(|| self.game().turn())
    }

    /// After a take-back or a result, the running clock follows the board.
    pub(super) fn follow_with_clock(&mut self, now: u64) {
        let side = self.clock_side();
        if let Some(clocks) = self.clocks.as_mut().filter(|clocks| clocks.running().is_some()) {
            clocks.run(side, now);
        }
    }

    pub(super) fn stop_clock(&mut self, now: u64) {
        if let Some(clocks) = &mut self.clocks {
            clocks.run(None, now);
        }
    }

    /// Whether a game under way has its clocks stopped.
    pub(super) fn is_paused(&self) -> bool {
        let has_run =
            |clocks: Clocks| clocks.running().is_none() && clocks.left != clocks.rewound().left;
        self.clocks.is_some_and(has_run) && self.clock_side().is_some() && self.next().is_none()
    }

    /// The game's last position, however far back the player is looking.
    fn go_to_latest(&mut self) {
        self.step(Step::End);
        if self.clocks.and_then(|clocks| clocks.running()) != Some(self.game().turn()) {
            let end = self.record.tree.line_end(NodeId::ROOT);
            self.step(Step::To(end.number()));
        }
    }
}

impl App {
    /// Sets both clocks from a text such as `5+3`; an empty one takes them away.
    pub(super) fn set_clocks(&mut self, text: String) {
        let clocks = Clocks::parse(&text);
        if clocks.is_some() || text.trim().is_empty() {
            self.table_mut().sitting.clocks = clocks;
        }
        self.clock_text = text;
    }

    pub(super) fn is_clock_text_valid(&self) -> bool {
        self.clock_text.trim().is_empty() || Clocks::parse(&self.clock_text).is_some()
    }

    pub(super) fn toggle_pause(&mut self) {
        let now = self.now.milliseconds;
        let sitting = &mut self.table_mut().sitting;
        if sitting.clocks.is_some_and(|clocks| clocks.running().is_some()) {
            sitting.stop_clock(now);
        } else {
            self.change_position(|table| table.sitting.step(Step::End));
            let sitting = &mut self.table_mut().sitting;
            let side = sitting.clock_side();
            sitting.clocks.iter_mut().for_each(|clocks| clocks.run(side, now));
        }
        self.notice = None;
    }

    /// Runs before every action, so that no move is made after the flag has fallen.
    pub(super) fn check_flag(&mut self) {
        let now = self.now.milliseconds;
        let fallen = |clocks: Clocks| clocks.running().filter(|&side| clocks.left(side, now) == 0);
        let Some(loser) = self.table().sitting.clocks.and_then(fallen) else { return };
        self.change_position(|table| {
            let sitting = &mut table.sitting;
            sitting.go_to_latest();
            let winner = Some(!loser).filter(|&side| sitting.game().can_win(side));
            sitting.declare(Outcome { winner, ending: Ending::Time });
            sitting.stop_clock(now);
        });
        self.sound(Sound::End);
    }

    /// Runs after every action, and asks to be woken when the running clock's reading next changes.
    pub(super) fn keep_ticking(&mut self) {
        let now = self.now.milliseconds;
        let left = |clocks: Clocks| Some(clocks.left(clocks.running()?, now));
        let Some(left) = self.table().sitting.clocks.and_then(left) else { return };
        let wait = left.saturating_sub(1) % SECOND + 1;
        if self.next_tick != now + wait {
            self.next_tick = now + wait;
            self.effects.push(Effect::Wake(wait + 2));
        }
    }

    pub(super) fn speak_clocks(&mut self) {
        let Some(clocks) = self.table().sitting.clocks else { return self.tell(Word::ClockNone) };
        let read = |side| {
            let seconds = clocks.left(side, self.now.milliseconds).div_ceil(SECOND);
            let message = Word::ClockSpoken.with_words("side", self.kind().side(side).name);
            message.with("minutes", seconds / 60).with("seconds", seconds % 60)
        };
        self.tell_all(Side::BOTH.map(read).to_vec(), Vec::new());
    }
}
