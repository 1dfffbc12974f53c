//! The computer under an opening rule. Where the other player will choose a side, it makes the game
//! as even as it can; where it chooses, it takes the better side.
//!
//! A decision is worked out from its start at every step. It stops at the first search that has no
//! report yet, and returns that search as its error.

use std::ops::RangeInclusive;

use super::Decision;
use crate::catalog::{self, job::Job};
use crate::engine::{Level, Limits, Line, Report, Request, Score};
use crate::play::{Choice, Command, Outlook, Player, Symmetries, Task};
use crate::rules::{AnyGame, Cell, Gesture, Packed, Placement, Setup, Side};

/// Chances are in percent.
const EVEN: f32 = 50.0;
/// Offers cost the first side something, so a stone before them should leave it about this much.
const EVEN_BEFORE_OFFERS: f32 = 58.0;
/// This near to even, it sometimes adds stones and leaves the choice to the other player.
const UNDECIDED: f32 = 2.0;
/// The stones on the board when moves are offered.
const STONES_AT_OFFERS: usize = 4;
/// Candidates lie at most this far from a stone.
const REACH: u8 = 2;
/// A stone that need only make the game even may lie further out.
const WIDE_REACH: u8 = 3;
/// How many stones are glanced at for an even game, and how many of those are then weighed.
const SAMPLE: usize = 16;
const SHORTLIST: usize = 4;
/// How many of the best fourth moves are weighed.
const REPLIES: usize = 3;
/// A search gets so many times the nodes of a move, and enough to reach every candidate.
const NODES_FACTOR: u64 = 2;
const LEAST_NODES: u64 = 3_000;
/// The most milliseconds for a search. On a clock, it is one part in so many of the time left.
const SEARCH_TIME: u64 = 200;
const CLOCK_SHARE: u64 = 400;

type Planned<T> = Result<T, Box<Job>>;

struct Planner<'a> {
    decision: Decision<'a>,
    setup: &'a Setup,
    level: Level,
    reports: std::slice::Iter<'a, Report>,
    random: fastrand::Rng,
}

pub(super) fn decide(decision: Decision, task: Task, reports: &[Report]) -> Planned<Command> {
    let (live, strength) = (decision.live, decision.strength);
    let (setup, outlook) = (&live.terms().setup, live.outlook());
    let level = Player::Computer { strength, auto: false }.whole_level().unwrap_or(1);
    let mut planner = Planner {
        decision,
        setup,
        level: catalog::ladder(setup.kind).step(level),
        reports: reports.iter(),
        random: fastrand::Rng::with_seed(decision.seed),
    };
    let (zone, offers) = live.prompt().map(|it| (it.zone, it.offers)).unwrap_or_default();
    let cell = match task {
        Task::Choose(choices) => return planner.choose(choices, &outlook).map(Command::Choose),
        Task::Declare(most) => {
            return Ok(Command::Declare(planner.evenest_count(&[], 1..=most)?.0));
        }
        Task::Place(left) => planner.place(left, &zone, &outlook)?,
        Task::Propose => {
            let cells = planner.candidates(&[], &[], &offers, REACH);
            least(planner.rank(&[], &cells, 1)?, |chance| -chance)
        }
        Task::Select => least(planner.rank(&[], &offers, offers.len())?, |chance| chance),
    };
    Ok(live.command_for(cell.to_string()))
}

/// The cell whose chance costs least.
fn least(judged: Vec<(Cell, f32)>, cost: impl Fn(f32) -> f32) -> Cell {
    let best = judged.into_iter().min_by(|one, other| cost(one.1).total_cmp(&cost(other.1)));
    best.expect("a report has a line").0
}

fn pack(cell: Cell) -> Packed {
    Placement::At(cell).pack()
}

/// In all of these, `ahead` is stones that are imagined after those of the game, and a chance is the
/// first side's.
impl Planner<'_> {
    fn stones(&self) -> usize {
        self.decision.live.line().count()
    }

    fn position(&self, ahead: &[Cell]) -> Box<dyn AnyGame> {
        let mut game = self.decision.live.position().duplicate();
        for &cell in ahead {
            game.play(pack(cell)).expect("a candidate is legal");
        }
        game
    }

    /// Legal points, no two alike and none like one that is `taken`: those of the zone if there is
    /// one, and otherwise those near a stone, or off the edge of an empty board.
    fn candidates(&self, ahead: &[Cell], zone: &[Cell], taken: &[Cell], reach: u8) -> Vec<Cell> {
        let (game, size) = (self.position(ahead), self.setup.size);
        let stones: Vec<Cell> = Cell::all(size).filter(|&it| game.piece(it).is_some()).collect();
        let is_fit = |cell: &Cell| {
            let lines = [cell.column(), cell.row()];
            let is_near = |it: &Cell| {
                it.column().abs_diff(lines[0]).max(it.row().abs_diff(lines[1])) <= reach
            };
            match (zone, &stones[..]) {
                ([], []) => lines.iter().all(|line| (2..size - 2).contains(line)),
                ([], _) => stones.iter().any(is_near),
                _ => zone.contains(cell),
            }
        };
        let points = game.gestures().into_iter().filter_map(|(gesture, _)| match gesture {
            Gesture::Place(cell) => Some(cell),
            _ => None,
        });
        let (mut fit, others): (Vec<Cell>, Vec<Cell>) = points.partition(is_fit);
        if fit.is_empty() {
            fit = others;
        }
        // Of two points that are alike, either may be played.
        self.random.clone().shuffle(&mut fit);
        let (symmetries, mut seen) = (Symmetries::of(&*game, size), taken.to_vec());
        for cell in fit {
            if symmetries.twin(cell, &seen).is_none() {
                seen.push(cell);
            }
        }
        seen.split_off(taken.len())
    }

    /// The best `lines` of these moves, or of all if none is given, each with its chance as the level
    /// sees it: it errs by up to half of what it would lose on a move.
    fn rank(&mut self, ahead: &[Cell], cells: &[Cell], lines: usize) -> Planned<Vec<(Cell, f32)>> {
        let Some(report) = self.reports.next() else {
            let spare = self.decision.time_left().map_or(u64::MAX, |left| left / CLOCK_SHARE);
            let limits = Limits {
                movetime: Some(SEARCH_TIME.min(spare).max(1)),
                nodes: Some((self.level.nodes * NODES_FACTOR).max(LEAST_NODES)),
                depth: Some(self.level.depth),
                clock: None,
            };
            let only = cells.iter().copied().map(pack).collect();
            let mut moves = self.decision.moves();
            moves.extend(ahead.iter().copied().map(pack));
            let request = Request { limits, lines, only, ..Request::default() };
            return Err(self.decision.job(moves, request));
        };
        let (turn, error) = (self.position(ahead).turn(), self.level.loss / 2);
        let judged = |line: &Line| {
            let score = match line.score {
                Score::Estimate(value) => Score::Estimate(value + self.random.i32(-error..=error)),
                proven => proven,
            };
            let score = if turn == Side::First { score } else { score.reversed() };
            let Placement::At(cell) = Placement::unpack(line.moves[0]) else { return None };
            Some((cell, catalog::reviewer(self.setup.kind).scale.chance(score)))
        };
        Ok(report.lines.iter().filter_map(judged).collect())
    }

    /// With free play from here.
    fn chance(&mut self, ahead: &[Cell]) -> Planned<f32> {
        match self.position(ahead).outcome().map(|outcome| outcome.winner) {
            Some(Some(Side::First)) => Ok(2.0 * EVEN),
            Some(Some(Side::Second)) => Ok(0.0),
            Some(None) => Ok(EVEN),
            None => Ok(self.rank(ahead, &[], 1)?.first().map_or(EVEN, |best| best.1)),
        }
    }

    /// The fourth moves that the second side would think of.
    fn replies(&mut self, ahead: &[Cell]) -> Planned<Vec<Cell>> {
        let cells = self.candidates(ahead, &[], &[], REACH);
        Ok(self.rank(ahead, &cells, REPLIES)?.into_iter().map(|(cell, _)| cell).collect())
    }

    /// When so many moves must be offered: that of the worst of them, after the best fourth move if
    /// that is still to come. Gives it for each number from 1 to `most`.
    fn chances_with_offers(&mut self, ahead: &[Cell], most: u8) -> Planned<Vec<f32>> {
        let mut chances = vec![2.0 * EVEN; most.into()];
        if self.stones() + ahead.len() < STONES_AT_OFFERS {
            for reply in self.replies(ahead)? {
                let after = self.chances_with_offers(&[ahead, &[reply]].concat(), most)?;
                chances.iter_mut().zip(after).for_each(|(least, it)| *least = least.min(it));
            }
        } else {
            let cells = self.candidates(ahead, &[], &[], REACH);
            chances = self.rank(ahead, &cells, most.into())?.iter().map(|it| it.1).collect();
            chances.sort_by(|one, other| other.total_cmp(one));
            chances.resize(most.into(), 0.0);
        }
        Ok(chances)
    }

    fn chance_with_offers(&mut self, ahead: &[Cell], count: u8) -> Planned<f32> {
        Ok(self.chances_with_offers(ahead, count)?[usize::from(count) - 1])
    }

    /// The number of offers that makes the game most even, and the chance that it leaves.
    fn evenest_count(&mut self, ahead: &[Cell], counts: RangeInclusive<u8>) -> Planned<(u8, f32)> {
        let chances = self.chances_with_offers(ahead, *counts.end())?;
        let tilt = |(_, chance): &(u8, f32)| (chance - EVEN).abs();
        let allowed = (1..).zip(chances).filter(|(count, _)| counts.contains(count));
        Ok(allowed.min_by(|one, other| tilt(one).total_cmp(&tilt(other))).unwrap_or((1, EVEN)))
    }

    fn place(&mut self, left: usize, zone: &[Cell], outlook: &Outlook) -> Planned<Cell> {
        let mut judged = Vec::new();
        if let (0, Some(counts)) = (outlook.choices, &outlook.offers) {
            for reply in self.replies(&[])? {
                judged.push((reply, self.chance_with_offers(&[reply], *counts.end())?));
            }
            return Ok(least(judged, |chance| chance));
        }
        let is_last = left == 1 && (outlook.offers.is_none() || self.stones() >= 2);
        let reach = if is_last && outlook.offers.is_none() { WIDE_REACH } else { REACH };
        let mut cells = self.candidates(&[], zone, &[], reach);
        // A later stone can still even out this one.
        if !is_last {
            return Ok(cells[0]);
        }
        // Offers count only if nobody can even out the game again before them.
        let is_near = outlook.choices == 1 || self.stones() + 1 == STONES_AT_OFFERS;
        let counts = outlook.offers.clone().filter(|_| is_near);
        let aim = if counts.is_some() { EVEN_BEFORE_OFFERS } else { EVEN };
        // In a zone every point is glanced at, since few of them may be good enough.
        cells.truncate(if zone.is_empty() { 2 * SAMPLE } else { usize::MAX });
        let mut glanced = self.rank(&[], &cells, cells.len().min(SAMPLE))?;
        glanced.sort_by(|one, other| (one.1 - aim).abs().total_cmp(&(other.1 - aim).abs()));
        for (cell, _) in glanced.into_iter().take(SHORTLIST) {
            let chance = match counts.clone() {
                Some(counts) => self.evenest_count(&[cell], counts)?.1,
                None => self.chance(&[cell])?,
            };
            judged.push((cell, chance));
        }
        Ok(least(judged, |chance| (chance - EVEN).abs()))
    }

    fn choose(&mut self, choices: &[Choice], outlook: &Outlook) -> Planned<Choice> {
        let chance = match (outlook.offers.as_ref().map(|counts| *counts.end()), outlook.choices) {
            // Failing that, the second side is never worse: it has the last choice.
            (Some(count), _) if choices.contains(&Choice::OfferMoves) => {
                let is_good = self.chance_with_offers(&[], count)? > EVEN;
                return Ok(if is_good { Choice::OfferMoves } else { Choice::TakeSecond });
            }
            (Some(count), 0) => self.chance_with_offers(&[], count)?,
            // So few stones favour nobody while there are swaps to come.
            (Some(_), _) if self.stones() < 3 => 2.0 * EVEN * self.random.f32(),
            _ => self.chance(&[])?,
        };
        let adds = (chance - EVEN).abs() < UNDECIDED && self.random.bool();
        Ok(match choices.contains(&Choice::AddStones) && adds {
            true => Choice::AddStones,
            false => Choice::take(if chance > EVEN { Side::First } else { Side::Second }),
        })
    }
}
