//! What a stone on an empty point would make along all four lines together.

use std::array;

use super::super::GomokuRule;
use super::pattern::{Pattern, Patterns};
use super::weights::{self, Block};
use crate::rules::Side;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Threat {
    #[default]
    None,
    /// Forbidden whatever else is on the board.
    Barred,
    /// An open two or a closed three.
    Slight,
    /// Two of those.
    Build,
    Three,
    DoubleThree,
    Four,
    /// A four with a closed three, so that another four can follow.
    FourPlus,
    FourThree,
    /// Or two fours.
    OpenFour,
    Five,
}

pub(super) const THREATS: usize = Threat::Five as usize + 1;

/// A point's four patterns for one side, four bits each.
pub(super) type Code = u16;
const CODES: usize = 1 << Code::BITS;

pub(super) fn patterns(code: Code) -> [Pattern; 4] {
    let pattern = |line: usize| Pattern::ALL.get(usize::from(code >> (4 * line) & 15));
    array::from_fn(|line| pattern(line).copied().unwrap_or(Pattern::Dead))
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shape {
    /// For the side to move, if that is Black and if it is White.
    pub(super) value: [i16; 2],
    /// How promising a move here is for Black and for White.
    pub(super) promise: [i16; 2],
    pub(super) threat: Threat,
    /// The point may be forbidden, which only the exact test can tell.
    pub(super) is_suspect: bool,
}

/// Everything that is looked up under one rule.
#[derive(Debug)]
pub(super) struct Tables {
    pub(super) rule: GomokuRule,
    pub(super) patterns: Patterns,
    pub(super) tempo: [i32; 2],
    shapes: [Box<[Shape; CODES]>; 2],
}

impl Tables {
    pub(super) fn new(rule: GomokuRule, weights: &[i16]) -> Self {
        let shapes = Side::BOTH.map(|side| {
            let mut shapes = vec![Shape::default(); CODES];
            for code in 0..=Code::MAX {
                // The order of the lines does not matter, and this order has the lowest code.
                let mut lines = patterns(code);
                lines.sort_unstable();
                let first = lines.iter().fold(0, |code, &line| code << 4 | line as usize);
                let is_new = first == usize::from(code);
                shapes[usize::from(code)] =
                    if is_new { shape(lines, rule, side, weights) } else { shapes[first] };
            }
            shapes.try_into().unwrap_or_else(|_| unreachable!("there is a shape for each code"))
        });
        let tempo = Side::BOTH.map(|side| weights[weights::tempo(rule, side)].into());
        Self { rule, patterns: Patterns::new(rule), tempo, shapes }
    }

    #[inline]
    pub(super) fn shape(&self, side: usize, code: Code) -> &Shape {
        &self.shapes[side][usize::from(code)]
    }
}

fn shape(lines: [Pattern; 4], rule: GomokuRule, side: Side, weights: &[i16]) -> Shape {
    let count = |least, most| lines.iter().filter(|line| (least..=most).contains(*line)).count();
    let fours = count(Pattern::Four, Pattern::OpenFour);
    let threes = count(Pattern::OpenThree, Pattern::WideOpenThree);
    let threat = match (fours, threes) {
        _ if lines.contains(&Pattern::Five) => Threat::Five,
        _ if lines.contains(&Pattern::Barred) => Threat::Barred,
        (2.., _) if rule.bars_overline_and_double_four(side) => Threat::Barred,
        _ if fours > 1 || lines.contains(&Pattern::OpenFour) => Threat::OpenFour,
        (1, 1..) => Threat::FourThree,
        (1, _) if count(Pattern::Three, Pattern::WideThree) > 0 => Threat::FourPlus,
        (1, _) => Threat::Four,
        (_, 2..) => Threat::DoubleThree,
        (_, 1) => Threat::Three,
        _ => [Threat::None, Threat::Slight, Threat::Build]
            [count(Pattern::OpenTwo, Pattern::WideThree).min(2)],
    };
    let is_suspect = threat == Threat::Barred
        || threat != Threat::Five && threes > 1 && rule.bars_double_three(side);
    let sum = |block| {
        let block = &weights[weights::start(rule, side, block)..];
        weights::pairs(lines).iter().fold(0i16, |sum, &pair| sum.saturating_add(block[pair]))
    };
    let mut value = [sum(Block::Moving), sum(Block::Waiting).saturating_neg()];
    let mut promise = [sum(Block::Attack), sum(Block::Defence)];
    value.rotate_left(side.index());
    promise.rotate_left(side.index());
    Shape { value, promise, threat, is_suspect }
}
