//! The computer as a player: which searches a decision needs, and the command that follows from them.

#[cfg(all(any(test, feature = "unstable"), not(target_arch = "wasm32")))]
pub(crate) mod bout;
mod opening;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

use super::job::Job;
use crate::engine::{Clock, Report, Request};
use crate::play::{Command, LiveGame};
use crate::rules::Packed;

/// With a chance of winning below this, it claims a draw when it can.
const CONTENT_WITH_DRAW: f32 = 50.0;

/// What the computer does next.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step {
    /// It needs this search's report as well.
    Search(Box<Job>),
    Do(Command),
}

/// One decision of the player who must act in a game that is not over.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Decision<'a> {
    pub(crate) live: &'a LiveGame,
    /// In hundredths of a level.
    pub(crate) strength: u16,
    /// It stays the same until the command is given.
    pub(crate) seed: u64,
    pub(crate) now: u64,
}

impl Decision<'_> {
    /// `reports` answer the searches asked for so far, in order. Each has a line, and may come from
    /// a search that was cut short.
    pub(crate) fn step(self, reports: &[Report]) -> Step {
        let command = match (self.live.task(), reports.first()) {
            (Some(task), _) => opening::decide(self, task, reports),
            (None, Some(report)) => Ok(self.play(report)),
            (None, None) => Err(self.job(self.moves(), self.request())),
        };
        command.map_or_else(Step::Search, Step::Do)
    }

    fn moves(self) -> Vec<Packed> {
        self.live.line().map(|(chosen, _)| chosen).collect()
    }

    fn job(self, moves: Vec<Packed>, request: Request) -> Box<Job> {
        Box::new(Job::after(&self.live.terms().setup, moves, request))
    }

    fn time_left(self) -> Option<u64> {
        self.live.time_left(self.live.actor(), self.now)
    }

    /// The search for an ordinary move.
    fn request(self) -> Request {
        let terms = self.live.terms();
        let mut request = super::ladder(terms.setup.kind).request(self.strength);
        request.limits.clock = (terms.time.zip(self.time_left())).map(|(time, left)| Clock {
            left,
            increment: time.bonus(),
            moves_to_go: None,
        });
        let opening_ply = terms.setup.position.is_none().then(|| self.live.line().count());
        Request { opening_ply, seed: self.seed, ..request }
    }

    fn play(self, report: &Report) -> Command {
        let (position, best) = (self.live.position(), &report.lines[0]);
        let reviewer = super::reviewer(self.live.terms().setup.kind);
        if reviewer.scale.chance(best.score) <= CONTENT_WITH_DRAW {
            if position.claim().is_some() {
                return Command::Claim(None);
            }
            if let Some((chosen, _)) = position.claiming_move() {
                return Command::Claim(Some(position.move_text(chosen)));
            }
        }
        Command::Move(position.move_text(best.moves[0]))
    }
}
