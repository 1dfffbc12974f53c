//! The trained weights, and how they are laid out.
//!
//! A point is worth the sum of a weight for each of the six pairs among its four line patterns.

use super::super::GomokuRule;
use super::pattern::Pattern;
use crate::rules::Side;

const PATTERNS: usize = Pattern::ALL.len();
pub(super) const PAIRS: usize = PATTERNS * (PATTERNS + 1) / 2;
/// Weights are this many times finer than values.
pub(super) const FINENESS: i32 = 8;

/// What a block of [`PAIRS`] weights is for. Each role has one of each, in this order.
#[derive(Clone, Copy, Debug)]
pub(super) enum Block {
    /// The value of a side's patterns to it when it is to move.
    Moving,
    /// Their value to it when the other side is to move.
    Waiting,
    /// How much they recommend the point to that side.
    Attack,
    /// How much they recommend it to the other side.
    Defence,
}

/// Four blocks, and the value of being to move.
pub(super) const ROLE: usize = 4 * PAIRS + 1;

pub(super) fn trained() -> Vec<i16> {
    let bytes = include_bytes!("weights.bin");
    bytes.chunks_exact(2).map(|pair| i16::from_le_bytes([pair[0], pair[1]])).collect()
}

/// Where a side's weights start. Renju's colours have their own, and the other rules share a set.
pub(super) fn role(rule: GomokuRule, side: Side) -> usize {
    if rule == GomokuRule::Renju { (1 + side.index()) * ROLE } else { 0 }
}

pub(super) fn tempo(rule: GomokuRule, side: Side) -> usize {
    role(rule, side) + ROLE - 1
}

pub(super) fn start(rule: GomokuRule, side: Side, block: Block) -> usize {
    role(rule, side) + block as usize * PAIRS
}

/// The places of a point's six weights within a block.
pub(super) fn pairs(patterns: [Pattern; 4]) -> [usize; 6] {
    [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)]
        .map(|(one, other)| pair(patterns[one] as usize, patterns[other] as usize))
}

/// The number of two patterns, in either order.
pub(super) const fn pair(one: usize, other: usize) -> usize {
    let (high, low) = if one > other { (one, other) } else { (other, one) };
    high * (high + 1) / 2 + low
}
