//! A board that keeps every empty point's patterns, threats and value up to date.

use std::rc::Rc;

use super::super::GomokuRule;
use super::super::board::{Board, Direction};
use super::super::line::REACH;
use super::pattern::{Pattern, WHITE_SHIFT, Window};
use super::points::{NOWHERE, POINTS, Point, Points, cell, point, step};
use super::threat::{Code, Shape, THREATS, Tables, Threat, Values, patterns};
use super::weights::FINENESS;
use crate::engine::{Simd, unrolled};
use crate::rules::{Cell, Side};

/// No evaluation is further from 0.
const MOST_VALUE: i32 = 3_000;
/// The points of a line within reach of its middle one, as bits of a [`Window`].
const IN_REACH: u64 = (1 << (2 * REACH + 1)) - 1;

/// The most points that a move changes: its own, and those in reach on four lines.
const MOST_CHANGES: usize = 1 + 8 * REACH as usize;

/// Black's code, and White's in the upper half.
type Codes = u32;

/// What is known about a point, for Black and for White. All is 0 where there is a stone.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
struct Spot {
    codes: Codes,
    threats: [Threat; 2],
    /// The point itself, so that a copy says where it belongs.
    point: u16,
    values: Values,
}

/// What is summed over the points. A move works on a copy, so taking it back costs nothing.
#[derive(Clone, Copy, Debug, Default)]
struct Sums {
    /// The set for [`Threat::None`] means nothing.
    threats: [[Points; THREATS]; 2],
    values: Values,
}

/// A move, the position after it, and what takes it back.
#[derive(Clone, Copy, Debug)]
struct Played {
    point: Point,
    sums: Sums,
    changed: usize,
    before: [Spot; MOST_CHANGES],
}

#[derive(Debug)]
pub(super) struct Position {
    pub(super) simd: Simd,
    pub(super) tables: Rc<Tables>,
    pub(super) board: Board,
    pub(super) turn: Side,
    pub(super) key: u64,
    pub(super) empty: Points,
    spots: [Spot; POINTS],
    /// The start, and then a place for each ply that has ever been reached.
    played: Vec<Played>,
    ply: usize,
}

/// A well-mixed number for each small one.
pub(super) const fn mix(number: usize) -> u64 {
    let spread = (number as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let spread = (spread ^ spread >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    spread ^ spread >> 29
}

const fn stone_key(point: Point, side: Side) -> u64 {
    mix(2 * point + side.index())
}

const TURN_KEY: u64 = mix(2 * POINTS);

impl Position {
    pub(super) fn new(tables: Rc<Tables>, board: Board, turn: Side) -> Self {
        let size = board.size();
        let mut key = mix(3 * POINTS + 4 * usize::from(size) + tables.rule as usize)
            ^ (TURN_KEY * turn.index() as u64);
        let mut sums = Sums { values: tables.tempo, ..Sums::default() };
        let mut spots =
            std::array::from_fn(|point| Spot { point: point as u16, ..Spot::default() });
        let mut empty = Points::default();
        for cell in Cell::all(size) {
            if let Some(side) = board.owner(cell) {
                key ^= stone_key(point(cell), side);
                continue;
            }
            empty.toggle(point(cell));
            for direction in Direction::ALL {
                let window = line(&board, point(cell), direction) >> REACH;
                let spot: &mut Spot = &mut spots[point(cell)];
                spot.change(&tables, spot.codes_with(&tables, direction, window), &mut sums);
            }
        }
        let start =
            Played { point: NOWHERE, sums, changed: 0, before: [Spot::default(); MOST_CHANGES] };
        Self {
            simd: Simd::best(),
            tables,
            board,
            turn,
            key,
            empty,
            spots,
            played: vec![start],
            ply: 0,
        }
    }

    #[inline(always)]
    fn sums(&self) -> &Sums {
        &self.played[self.ply].sums
    }

    pub(super) fn rule(&self) -> GomokuRule {
        self.tables.rule
    }

    /// The moves played since `new`.
    pub(super) fn ply(&self) -> usize {
        self.ply
    }

    /// The move so many before the latest.
    pub(super) fn last(&self, back: usize) -> Point {
        self.played[self.ply.saturating_sub(back)].point
    }

    /// For the side to move.
    pub(super) fn value(&self) -> i32 {
        (self.sums().values.for_mover(self.turn) / FINENESS).clamp(-MOST_VALUE, MOST_VALUE)
    }

    #[inline(always)]
    pub(super) fn shape(&self, point: Point, side: Side) -> &Shape {
        self.tables.shape(side.index(), self.spots[point].code(side))
    }

    pub(super) fn patterns(&self, point: Point, side: Side) -> [Pattern; 4] {
        patterns(self.spots[point].code(side))
    }

    /// How promising a move is for the side to move.
    #[inline(always)]
    pub(super) fn promise(&self, point: Point) -> i32 {
        let promise = |side| i32::from(self.shape(point, side).promise[self.turn.index()]);
        promise(Side::First) + promise(Side::Second)
    }

    pub(super) fn exactly(&self, side: Side, threat: Threat) -> Points {
        self.sums().threats[side.index()][threat as usize]
    }

    #[inline]
    pub(super) fn at_least(&self, side: Side, threat: Threat) -> Points {
        let sets = &self.sums().threats[side.index()][threat as usize..];
        sets.iter().fold(Points::default(), |all, &set| all | set)
    }

    /// Whether the side to move may play on an empty point.
    pub(super) fn allows(&mut self, point: Point) -> bool {
        !self.shape(point, self.turn).is_suspect
            || self.board.forbidden(cell(point), self.turn, self.tables.rule).is_none()
    }

    /// The windows of all the points in reach, of which the lowest is [`REACH`] steps back.
    #[inline]
    pub(super) fn line(&self, point: Point, direction: Direction) -> Window {
        line(&self.board, point, direction)
    }

    /// The empty points in reach on a line, each as the shift that gives its window.
    pub(super) fn gaps(line: Window) -> impl Iterator<Item = u32> {
        let mut gaps = !(line | line >> WHITE_SHIFT) >> REACH & IN_REACH;
        std::iter::from_fn(move || {
            let shift = (gaps != 0).then_some(gaps.trailing_zeros())?;
            gaps &= gaps - 1;
            Some(shift)
        })
    }

    /// The key after a move, which may be a pass.
    #[inline]
    pub(super) fn key_after(&self, point: Point) -> u64 {
        self.key ^ TURN_KEY ^ if point == NOWHERE { 0 } else { stone_key(point, self.turn) }
    }

    /// Plays on an empty point, or passes.
    pub(super) fn play(&mut self, point: Point) {
        self.ply += 1;
        if self.ply == self.played.len() {
            self.played.push(self.played[0]);
        }
        self.simd.run(
            #[inline(always)]
            |_| self.update(point),
        );
        self.key = self.key_after(point);
        self.turn = !self.turn;
    }

    #[inline(always)]
    fn update(&mut self, point: Point) {
        let [.., last, played] = &mut self.played[..=self.ply] else { return };
        (played.point, played.changed) = (point, 0);
        played.sums = last.sums;
        if point == NOWHERE {
            return;
        }
        self.board.place(cell(point), self.turn);
        self.empty.toggle(point);
        // The points that change are listed first, without a branch that would be hard to foresee.
        let (tables, mut changes, mut changed) = (&*self.tables, [(point as u16, 0); 64], 1);
        Direction::each(
            #[inline(always)]
            |direction| {
                let line = line(&self.board, point, direction);
                for shift in Self::gaps(line) {
                    let near = step(point, direction, shift as isize - REACH as isize);
                    let codes = self.spots[near].codes_with(tables, direction, line >> shift);
                    changes[changed % 64] = (near as u16, codes);
                    changed += usize::from(codes != self.spots[near].codes);
                }
            },
        );
        for (&(near, codes), before) in changes[..changed].iter().zip(&mut played.before) {
            let spot = &mut self.spots[usize::from(near)];
            *before = *spot;
            spot.change(tables, codes, &mut played.sums);
        }
        played.changed = changed;
    }

    pub(super) fn undo(&mut self) {
        let Played { point, changed, ref before, .. } = self.played[self.ply];
        before[..changed].iter().for_each(|spot| self.spots[usize::from(spot.point)] = *spot);
        self.ply -= 1;
        self.turn = !self.turn;
        self.key = self.key_after(point);
        if point != NOWHERE {
            self.board.remove(cell(point), self.turn);
            self.empty.toggle(point);
        }
    }

    /// Takes back every move since `new`.
    pub(super) fn rewind(&mut self) {
        while self.ply > 0 {
            self.undo();
        }
    }
}

#[inline(always)]
fn line(board: &Board, point: Point, direction: Direction) -> Window {
    let [black, white] = board.closed(cell(point), direction);
    u64::from(black) | u64::from(white) << WHITE_SHIFT
}

impl Spot {
    fn code(&self, side: Side) -> Code {
        (self.codes >> (16 * side.index())) as Code
    }

    /// The codes, once one line has this window.
    #[inline(always)]
    fn codes_with(&self, tables: &Tables, direction: Direction, window: Window) -> Codes {
        let ([black, white], shift) = (tables.patterns.of(window), 4 * direction as u32);
        self.codes & !(0x000f_000f << shift) | (black as Codes | (white as Codes) << 16) << shift
    }

    #[inline(always)]
    fn change(&mut self, tables: &Tables, codes: Codes, sums: &mut Sums) {
        let shapes = [tables.shape(0, codes as Code), tables.shape(1, (codes >> 16) as Code)];
        let values = shapes[0].values + shapes[1].values;
        sums.values = sums.values + (values - self.values);
        let point = usize::from(self.point);
        unrolled::<2>(
            #[inline(always)]
            |side| {
                sums.threats[side][self.threats[side] as usize].toggle(point);
                sums.threats[side][shapes[side].threat as usize].toggle(point);
                self.threats[side] = shapes[side].threat;
            },
        );
        (self.codes, self.values) = (codes, values);
    }
}
