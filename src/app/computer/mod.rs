//! Everything that the page asks of the engines.

mod hint;
mod opponent;
mod pool;
#[cfg(test)]
mod tests;

pub(super) use hint::Hint;
pub(crate) use opponent::Choice;
pub(super) use opponent::{Opponent, Turn};
pub(crate) use pool::{Order, Reply};

use super::App;
use crate::games::job::Job;
use crate::words::Word;
use pool::Pool;

/// So many crashes with no search finished between them, and the page stops trying.
const MOST_CRASHES: u32 = 3;

/// Why a search runs. The number is that of the position, so it differs after any change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Purpose {
    Move(u32),
    Hint(u32),
}

#[derive(Debug)]
pub(super) struct Computer {
    pool: Pool<Purpose>,
    /// Counts the positions that the board has shown.
    position: u32,
    crashes: u32,
    pub(super) turn: Option<Turn>,
    pub(super) hint: Option<Hint>,
}

impl Computer {
    pub(super) fn new(workers: usize) -> Self {
        Self { pool: Pool::new(workers), position: 0, crashes: 0, turn: None, hint: None }
    }

    /// Drops whatever was being worked out for the position that was on the board.
    pub(super) fn move_on(&mut self) {
        self.position += 1;
        (self.turn, self.hint, self.crashes) = (None, None, 0);
    }

    fn has_given_up(&self) -> bool {
        self.crashes >= MOST_CRASHES
    }
}

impl App {
    /// Runs after every action.
    pub(super) fn direct_workers(&mut self) {
        self.take_turn();
        let position = self.computer.position;
        let mut wanted = Vec::new();
        if !self.computer.has_given_up() {
            wanted.extend(self.wants_move().then_some(Purpose::Move(position)));
            wanted.extend(
                (self.computer.hint == Some(Hint::Asked)).then_some(Purpose::Hint(position)),
            );
        }
        let (sitting, seed) = (&self.tables[self.current].sitting, self.random.u64(..));
        let job = |purpose| {
            let request = match purpose {
                Purpose::Move(_) => opponent::request(sitting, seed),
                Purpose::Hint(_) => hint::request(),
            };
            Job::new(&sitting.record, sitting.cursor.node(), request)
        };
        let orders = self.computer.pool.assign(&wanted, job);
        self.effects.extend(orders);
    }

    pub(super) fn hear(&mut self, reply: &Reply) {
        let Some(purpose) = self.computer.pool.accept(reply) else { return };
        let best = reply.report.lines.first().map(|line| line.moves[0]);
        match (purpose, best) {
            (_, None) => return self.count_crash(),
            (Purpose::Move(_), Some(best)) => self.consider(best, reply.is_last),
            (Purpose::Hint(_), Some(best)) if reply.is_last => self.show_hint(Hint::Where(best)),
            (Purpose::Hint(_), Some(_)) => {}
        }
        if reply.is_last {
            self.computer.crashes = 0;
        }
    }

    pub(super) fn worker_crashed(&mut self, worker: usize) {
        self.computer.pool.lose(worker);
        self.count_crash();
    }

    fn count_crash(&mut self) {
        self.computer.crashes += 1;
        if self.computer.has_given_up() {
            (self.computer.turn, self.computer.hint) = (None, None);
            self.complain(Word::ComputerFailed);
        }
    }
}
