//! A board that keeps every empty point's patterns, threats and value up to date.

use std::rc::Rc;

use super::super::GomokuRule;
use super::super::board::{Board, Direction};
use super::super::line::REACH;
use super::pattern::{Pattern, WHITE_SHIFT, Window};
use super::points::{NOWHERE, POINTS, Point, Points, cell, point, step};
use super::threat::{Code, Shape, THREATS, Tables, Threat, patterns};
use super::weights::FINENESS;
use crate::rules::{Cell, Side};

/// No evaluation is further from 0.
const MOST_VALUE: i32 = 3_000;
/// The points of a line within reach of its middle one, as bits of a [`Window`].
const IN_REACH: u64 = (1 << (2 * REACH + 1)) - 1;

/// What takes a move back.
#[derive(Clone, Copy, Debug)]
struct Played {
    point: Point,
    changes: usize,
    values: [i32; 2],
}

#[derive(Debug)]
pub(super) struct Position {
    pub(super) tables: Rc<Tables>,
    pub(super) board: Board,
    pub(super) turn: Side,
    pub(super) key: u64,
    pub(super) empty: Points,
    /// 0 where there is a stone.
    codes: [[Code; 2]; POINTS],
    /// The set for [`Threat::None`] means nothing.
    threats: [[Points; THREATS]; 2],
    /// The sum over the points, with Black to move and with White.
    values: [i32; 2],
    played: Vec<Played>,
    /// Each point that a move changed, with its codes before.
    changes: Vec<(u16, [Code; 2])>,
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
        let mut position = Self {
            key: mix(3 * POINTS + 4 * usize::from(size) + tables.rule as usize)
                ^ (TURN_KEY * turn.index() as u64),
            values: tables.tempo,
            tables,
            board,
            turn,
            empty: Points::default(),
            codes: [[0; 2]; POINTS],
            threats: Default::default(),
            played: Vec::new(),
            changes: Vec::new(),
        };
        for cell in Cell::all(size) {
            match position.board.owner(cell) {
                Some(side) => position.key ^= stone_key(point(cell), side),
                None => position.add_empty(point(cell)),
            }
        }
        position
    }

    fn add_empty(&mut self, point: Point) {
        self.empty.toggle(point);
        for direction in Direction::ALL {
            self.refresh(point, direction, self.line(point, direction) >> REACH);
        }
    }

    pub(super) fn rule(&self) -> GomokuRule {
        self.tables.rule
    }

    /// The moves played since `new`.
    pub(super) fn ply(&self) -> usize {
        self.played.len()
    }

    /// The move so many before the latest.
    pub(super) fn last(&self, back: usize) -> Point {
        self.played.iter().rev().nth(back).map_or(NOWHERE, |played| played.point)
    }

    /// For the side to move.
    pub(super) fn value(&self) -> i32 {
        (self.values[self.turn.index()] / FINENESS).clamp(-MOST_VALUE, MOST_VALUE)
    }

    pub(super) fn shape(&self, point: Point, side: Side) -> &Shape {
        self.tables.shape(side.index(), self.codes[point][side.index()])
    }

    pub(super) fn patterns(&self, point: Point, side: Side) -> [Pattern; 4] {
        patterns(self.codes[point][side.index()])
    }

    /// How promising a move is for the side to move.
    pub(super) fn promise(&self, point: Point) -> i32 {
        let promise = |side| i32::from(self.shape(point, side).promise[self.turn.index()]);
        promise(Side::First) + promise(Side::Second)
    }

    pub(super) fn exactly(&self, side: Side, threat: Threat) -> Points {
        self.threats[side.index()][threat as usize]
    }

    #[inline]
    pub(super) fn at_least(&self, side: Side, threat: Threat) -> Points {
        let sets = &self.threats[side.index()][threat as usize..];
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
        let [black, white] = self.board.closed(cell(point), direction);
        u64::from(black) | u64::from(white) << WHITE_SHIFT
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

    /// Plays on an empty point, or passes.
    pub(super) fn play(&mut self, point: Point) {
        self.played.push(Played { point, changes: self.changes.len(), values: self.values });
        if point != NOWHERE {
            self.board.place(cell(point), self.turn);
            self.empty.toggle(point);
            self.key ^= stone_key(point, self.turn);
            self.change(point, [0; 2]);
            for direction in Direction::ALL {
                let line = self.line(point, direction);
                for shift in Self::gaps(line) {
                    let near = step(point, direction, shift as isize - REACH as isize);
                    self.refresh(near, direction, line >> shift);
                }
            }
        }
        self.turn = !self.turn;
        self.key ^= TURN_KEY;
    }

    pub(super) fn undo(&mut self) {
        let Some(Played { point, changes, values }) = self.played.pop() else { return };
        self.turn = !self.turn;
        self.key ^= TURN_KEY;
        self.values = values;
        // A move changes each point once, so the order does not matter.
        for &(near, codes) in &self.changes[changes..] {
            let near = usize::from(near);
            for (side, before) in codes.into_iter().enumerate() {
                for code in [self.codes[near][side], before] {
                    self.threats[side][self.tables.shape(side, code).threat as usize].toggle(near);
                }
            }
            self.codes[near] = codes;
        }
        self.changes.truncate(changes);
        if point != NOWHERE {
            self.board.remove(cell(point), self.turn);
            self.empty.toggle(point);
            self.key ^= stone_key(point, self.turn);
        }
    }

    /// Takes back every move since `new`.
    pub(super) fn rewind(&mut self) {
        while !self.played.is_empty() {
            self.undo();
        }
    }

    #[inline(always)]
    fn refresh(&mut self, point: Point, direction: Direction, window: Window) {
        let (patterns, shift) = (self.tables.patterns.of(window), 4 * direction as u32);
        let before = self.codes[point];
        let code = |side: usize| before[side] & !(15 << shift) | (patterns[side] as Code) << shift;
        let codes = [code(0), code(1)];
        if codes != before {
            self.change(point, codes);
        }
    }

    #[inline(always)]
    fn change(&mut self, point: Point, codes: [Code; 2]) {
        let before = std::mem::replace(&mut self.codes[point], codes);
        self.changes.push((point as u16, before));
        for side in 0..2 {
            let old = *self.tables.shape(side, before[side]);
            let new = *self.tables.shape(side, codes[side]);
            for turn in 0..2 {
                self.values[turn] += i32::from(new.value[turn]) - i32::from(old.value[turn]);
            }
            self.threats[side][old.threat as usize].toggle(point);
            self.threats[side][new.threat as usize].toggle(point);
        }
    }
}
