//! The principal-variation search.
//!
//! A side that faces no four or open three has too many moves to try them all, so such a position
//! is never worth less than `-PRESUMED` to it. Decisive values therefore come only from lines in
//! which every defence was searched.

use arrayvec::ArrayVec;

use super::points::{NOWHERE, POINTS, Point, Points};
use super::position::Position;
use super::tactics::{Duty, Win};
use super::threat::Threat;
use crate::engine::{Bound, DECISIVE, Entry, INFINITE, Meter, Stopped, Table};

/// Depths count in parts of a ply.
pub(super) const PLY: i32 = 4;
/// The value of a win against every likely defence.
pub(super) const PRESUMED: i32 = 4_000;
pub(super) const MOST_PLIES: usize = 120;
/// The longest run of fours that a search with full sight tries.
pub(super) const MOST_FOURS: u32 = 16;

/// An answer to an open three has few rivals, and so costs less depth than a free move.
const DEFENCE_COST: i32 = 2;
/// Below this depth an open three is no longer answered with fours, and then not at all.
const LAST_COUNTER: i32 = -PLY;
const LAST_DEFENCE: i32 = -3 * PLY;
/// How far above the window a value settles a position, and how far below.
const FUTILITY: Margin = Margin { least: 50, growth: 13 };
const RAZOR: Margin = Margin { least: 170, growth: 42 };
/// Once a move does not lose: how many sixths of a move a position gets, and the most doubt.
const BREADTH: Margin = Margin { least: 11, growth: 5 };
const MOST_DOUBT: Margin = Margin { least: 700, growth: 45 };
/// Divides the product of the logarithms that make a reduction.
const REDUCTION_DIVISOR: i32 = 76;
/// So much doubt reduces a move by one more part of a ply.
const DOUBT_STEP: i32 = 190;
/// A move that makes an open three is reduced by so much less.
const THREE_CREDIT: i32 = 1;
/// A pass is tried from this depth, and searched with seven eighths of it, less `PASS_COST`.
const PASS_DEPTH: i32 = 15;
const PASS_COST: i32 = 3 * PLY;
/// How hard the table holds on to a proof.
const PROOF_DEPTH: u8 = 60;
/// What the table's move and the killer add to their promise.
const HASH_BONUS: i32 = 1 << 18;
const KILLER_BONUS: i32 = 350;
/// From this depth on, threads divide a position's moves among them. Each puts off only so many.
const DIVIDED_DEPTH: i32 = 3 * PLY;
const MOST_PUT_OFF: usize = 8;

/// A number that grows with each part of a ply of depth.
struct Margin {
    least: i32,
    growth: i32,
}

impl Margin {
    fn at(&self, depth: i32) -> i32 {
        self.least + self.growth * depth.max(0)
    }
}

/// A move under its rank in the order, so that the greatest is tried first.
pub(super) type Ranked = i32;
const POINT_BITS: u32 = 9;

fn point_of(ranked: Ranked) -> Point {
    (ranked & ((1 << POINT_BITS) - 1)) as Point
}

#[derive(Debug)]
pub(super) struct Searcher {
    pub(super) position: Position,
    pub(super) table: Table,
    /// The longest run of fours that this search sees.
    pub(super) sight: u32,
    /// The move that last refuted each move of each side.
    killers: [[u16; POINTS + 1]; 2],
    /// The moves still to try, at every ply.
    stack: Vec<Ranked>,
}

/// Later moves are searched less deeply, the more so the deeper the search.
pub(super) fn reduction(depth: i32, tried: usize) -> i32 {
    let eighths = |number: u32| (number.clamp(1, 200) as u64).pow(8).ilog2() as i32;
    eighths((depth / 2).max(1) as u32) * eighths(tried as u32 + 1) / REDUCTION_DIVISOR
}

impl Searcher {
    pub(super) fn new(position: Position, table: Table) -> Self {
        let killers = [[NOWHERE as u16; POINTS + 1]; 2];
        Self { position, table, sight: MOST_FOURS, killers, stack: Vec::new() }
    }

    pub(super) fn clear(&mut self) {
        self.table.clear();
        self.killers = [[NOWHERE as u16; POINTS + 1]; 2];
    }

    /// Returns to the root, from wherever a search was stopped.
    pub(super) fn rewind(&mut self) {
        self.position.rewind();
        self.stack.clear();
    }

    /// Searches of different sight keep apart in the table.
    pub(super) fn key(&self) -> u64 {
        self.position.key ^ u64::from(self.sight)
    }

    pub(super) fn probe(&self) -> Option<Entry> {
        self.table.probe(self.key(), self.position.ply())
    }

    pub(super) fn known_win(entry: Option<Entry>) -> Option<Win> {
        let is_win = |entry: &Entry| entry.value >= DECISIVE && entry.bound != Bound::Upper;
        entry.filter(is_win).map(|entry| (entry.value, entry.best.into()))
    }

    pub(super) fn store_win(&mut self, (value, best): Win) -> i32 {
        let entry = Entry { value, best: best as u16, depth: PROOF_DEPTH, bound: Bound::Lower };
        self.table.store(self.key(), self.position.ply(), entry);
        value
    }

    /// The points worth a free move.
    pub(super) fn candidates(&self) -> Points {
        let position = &self.position;
        let near = position.at_least(position.turn, Threat::Slight)
            | position.at_least(!position.turn, Threat::Slight);
        if near.is_empty() { position.empty } else { near }
    }

    /// Stacks moves by their promise and a bonus, and returns the mark that `next_move` and
    /// `drop_moves` take.
    pub(super) fn push_moves(
        &mut self,
        moves: Points,
        bonus: impl Fn(&Position, Point) -> i32,
    ) -> usize {
        let (mark, mut best) = (self.stack.len(), i32::MIN);
        self.position.promises(moves, |point, promise| {
            best = best.max(promise);
            self.stack.push(promise << POINT_BITS | point as Ranked);
        });
        for ranked in &mut self.stack[mark..] {
            *ranked += (bonus(&self.position, point_of(*ranked)) - best) << POINT_BITS;
        }
        mark
    }

    /// Stacks moves in the usual order: the table's, then by promise, favouring the killer.
    pub(super) fn push_ordered(&mut self, moves: Points, first: Point) -> usize {
        let killer = usize::from(*self.killer());
        self.push_moves(moves, |_, point| {
            HASH_BONUS * i32::from(point == first) + KILLER_BONUS * i32::from(point == killer)
        })
    }

    /// Takes the best legal move above a mark. With it comes its doubt: how far it ranks below the
    /// greatest promise.
    pub(super) fn next_move(&mut self, mark: usize) -> Option<(Point, i32)> {
        loop {
            let moves = &self.stack[mark..];
            let best = self.position.simd.run(
                #[inline(always)]
                |_| moves.iter().copied().max(),
            )?;
            let index = self.stack[mark..].iter().position(|&ranked| ranked == best)?;
            self.stack.swap_remove(mark + index);
            let point = point_of(best);
            if self.position.allows(point) {
                return Some((point, -(best >> POINT_BITS).min(0)));
            }
        }
    }

    pub(super) fn drop_moves(&mut self, mark: usize) {
        self.stack.truncate(mark);
    }

    pub(super) fn killer(&mut self) -> &mut u16 {
        &mut self.killers[self.position.turn.index()][self.position.recent()[0]]
    }

    /// The value of a move, searched `depth` further, and first `reduction` less than that.
    pub(super) fn after(
        &mut self,
        point: Point,
        (depth, reduction): (i32, i32),
        (alpha, beta): (i32, i32),
        meter: &mut Meter,
    ) -> Result<i32, Stopped> {
        self.table.prefetch(self.position.key_after(point) ^ u64::from(self.sight));
        self.position.play(point);
        let mut value = INFINITE;
        if reduction > 0 {
            value = -self.node(depth - reduction, -alpha - 1, -alpha, meter)?;
        }
        if value > alpha {
            value = -self.node(depth, -beta, -alpha, meter)?;
        }
        self.position.undo();
        Ok(value)
    }

    /// As `after`, but `None` if another thread is searching the move now.
    fn after_unclaimed(
        &mut self,
        point: Point,
        depths: (i32, i32),
        window: (i32, i32),
        meter: &mut Meter,
    ) -> Result<Option<i32>, Stopped> {
        let key = self.position.key_after(point);
        if !self.table.claim(key) {
            return Ok(None);
        }
        let value = self.after(point, depths, window, meter);
        self.table.release(key);
        value.map(Some)
    }

    fn node(
        &mut self,
        depth: i32,
        alpha: i32,
        beta: i32,
        meter: &mut Meter,
    ) -> Result<i32, Stopped> {
        meter.tick()?;
        match self.position.duty() {
            Duty::Win((value, _)) => return Ok(value),
            Duty::Lose => return Ok(-self.position.win_in(2)),
            Duty::Block(block) => return self.after(block, (depth, 0), (alpha, beta), meter),
            Duty::Free if self.position.board.is_full() => return Ok(0),
            Duty::Free => {}
        }
        let quickest = self.position.win_in(3);
        if alpha >= quickest {
            return Ok(quickest);
        }
        let defences = self.position.defences();
        let is_quiet = defences.is_none();
        if is_quiet && beta <= -PRESUMED {
            return Ok(-PRESUMED);
        }
        if depth <= if is_quiet { 0 } else { LAST_DEFENCE } || self.position.ply() >= MOST_PLIES {
            let estimate = self.position.value();
            let win = if estimate < beta { self.position.fours(self.sight, meter)? } else { None };
            return Ok(win.map_or(estimate, |win| win.0));
        }

        let (entry, is_scout) = (self.probe(), beta == alpha + 1);
        if let Some((value, _)) = Self::known_win(entry) {
            return Ok(value);
        }
        if let Some(entry) = entry {
            let is_deep = is_scout && i32::from(entry.depth) + LAST_DEFENCE >= depth;
            let is_lost = entry.value <= -DECISIVE && entry.bound != Bound::Lower;
            if (is_deep || is_lost) && entry.settles(alpha, beta) {
                return Ok(entry.value);
            }
        } else if let Some(win) = self.position.fours(self.sight, meter)? {
            return Ok(self.store_win(win));
        }
        if is_scout
            && is_quiet
            && let Some(value) = self.shortcut(depth, beta, meter)?
        {
            return Ok(value);
        }

        let first = entry.map_or(NOWHERE, |entry| entry.best.into());
        let (value, best) = self.best_move(defences, first, depth, (alpha, beta), meter)?;
        if value >= DECISIVE && best != NOWHERE {
            return Ok(self.store_win((value, best)));
        }
        let entry = Entry {
            value,
            best: if best == NOWHERE { first } else { best } as u16,
            depth: (depth - LAST_DEFENCE).min(u8::MAX.into()) as u8,
            bound: Bound::of(value, alpha, beta),
        };
        self.table.store(self.key(), self.position.ply(), entry);
        Ok(value)
    }

    /// Settles a quiet position that is far from the window, or good enough even after a pass.
    fn shortcut(
        &mut self,
        depth: i32,
        beta: i32,
        meter: &mut Meter,
    ) -> Result<Option<i32>, Stopped> {
        let estimate = self.position.value();
        if estimate + RAZOR.at(depth) < beta && beta < PRESUMED {
            return Ok(Some(estimate));
        }
        let position = &self.position;
        if estimate < beta || !position.at_least(!position.turn, Threat::FourThree).is_empty() {
            return Ok(None);
        }
        if estimate - FUTILITY.at(depth) >= beta {
            return Ok(Some(estimate));
        }
        if depth < PASS_DEPTH || position.recent()[0] == NOWHERE {
            return Ok(None);
        }
        let value = self.after(NOWHERE, (depth * 7 / 8 - PASS_COST, 0), (beta - 1, beta), meter)?;
        Ok((value >= beta).then_some(beta))
    }

    /// The position's value, and the move that beat `alpha` if one did.
    pub(super) fn best_move(
        &mut self,
        defences: Option<Points>,
        first: Point,
        depth: i32,
        (mut alpha, beta): (i32, i32),
        meter: &mut Meter,
    ) -> Result<(i32, Point), Stopped> {
        let fours = self.position.at_least(self.position.turn, Threat::Four);
        let (moves, mut most) = match defences {
            None => (self.candidates(), -PRESUMED),
            Some(defences) if depth > LAST_COUNTER || (fours - defences).is_empty() => {
                (defences | fours, -self.position.win_in(4))
            }
            Some(defences) => (defences, -PRESUMED),
        };
        let mark = self.push_ordered(moves, first);
        let (mut best, mut tried) = (NOWHERE, 0);
        let is_divided = self.table.is_shared() && depth >= DIVIDED_DEPTH;
        let mut put_off = ArrayVec::<_, MOST_PUT_OFF>::new();
        while most < beta
            && (most <= -PRESUMED || tried < BREADTH.at(depth) as usize / 6)
            && let Some((point, doubt)) = self.next_move(mark)
            && (most <= -PRESUMED || doubt <= MOST_DOUBT.at(depth))
        {
            let is_defence = defences.is_some_and(|defences| defences.has(point));
            if defences.is_some() && !is_defence && depth <= 0 && most > -PRESUMED {
                continue;
            }
            alpha = alpha.max(most);
            let left = depth - if is_defence { DEFENCE_COST } else { PLY };
            let is_scout = beta == alpha + 1;
            let threat = self.position.shape(point, self.position.turn).threat;
            let makes_three = matches!(threat, Threat::Three | Threat::DoubleThree);
            let credit = THREE_CREDIT * i32::from(makes_three);
            let usual = (reduction(depth, tried) + doubt / DOUBT_STEP - credit).max(0);
            let less = match tried {
                0 => 0,
                _ if is_scout => usual.min(left),
                // Any reduction at all makes the first look a scout.
                _ => (usual - PLY / 2).min(left).max(1),
            };
            let value = match is_divided && tried > 0 && !put_off.is_full() {
                true => self.after_unclaimed(point, (left, less), (alpha, beta), meter)?,
                false => Some(self.after(point, (left, less), (alpha, beta), meter)?),
            };
            tried += 1;
            match value {
                Some(value) if value > alpha => (most, best) = (value, point),
                Some(value) => most = most.max(value),
                None => put_off.push((point, (left, less))),
            }
        }
        // By now the table most likely has their values.
        while let Some((point, depths)) = put_off.pop_at(0).filter(|_| most < beta) {
            alpha = alpha.max(most);
            match self.after(point, depths, (alpha, beta), meter)? {
                value if value > alpha => (most, best) = (value, point),
                value => most = most.max(value),
            }
        }
        self.drop_moves(mark);
        if most >= beta && best != NOWHERE {
            *self.killer() = best as u16;
        }
        // With only forbidden points in view nothing is threatened, and nothing was searched.
        let is_stuck = tried == 0 && defences.is_none();
        Ok((if is_stuck { 0 } else { most }, best))
    }
}
