//! Forbidden points, as the Renju International Federation defines them.

use std::iter;

use super::GomokuRule;
use super::board::{Board, Direction};
use super::line::Line;
use crate::rules::{Cell, Side};

/// Why a point is barred. Where several reasons apply, the first of these is given.
///
/// ```
/// use banmen::{Cell, Forbidden, Gomoku, GomokuRule};
///
/// let game = Gomoku::from_position(GomokuRule::Renju, 15, "f8,g8,h9,h10//b")?;
/// assert_eq!(game.forbidden(Cell::parse("h8").unwrap()), Some(Forbidden::DoubleThree));
/// # Ok::<(), banmen::SetupError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Forbidden {
    /// Six or more in a row.
    Overline,
    /// Two fours at once, which may be on one line.
    DoubleFour,
    /// Two threes at once, each of which a legal move can turn into a straight four.
    DoubleThree,
}

impl Forbidden {
    /// The name in JSON and in the page, such as `double-three`.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double-four",
            Self::DoubleThree => "double-three",
        }
    }
}

impl Board {
    /// Why `side` may not play on an empty cell. The board is as it was afterwards.
    pub(crate) fn forbidden(
        &mut self,
        cell: Cell,
        side: Side,
        rule: GomokuRule,
    ) -> Option<Forbidden> {
        if !rule.bars_double_three(side) {
            return None;
        }
        let lines = Direction::ALL.map(|direction| self.line(cell, side, direction));
        // Every ban takes the point and four more stones, which most points do not have in reach.
        let near: u32 = lines.iter().map(|line| line.own.count_ones() - 1).sum();
        if near < 4 || lines.iter().any(|line| line.run() == 5) {
            return None;
        }
        if rule.bars_overline_and_double_four(side) {
            if lines.iter().any(|line| line.run() > 5) {
                return Some(Forbidden::Overline);
            }
            if lines.iter().map(|line| line.fours().count()).sum::<usize>() > 1 {
                return Some(Forbidden::DoubleFour);
            }
        }
        self.is_double_three(cell, side, rule, lines).then_some(Forbidden::DoubleThree)
    }

    /// The point, then the other stones of the overline, fours or threes that bar it.
    pub(crate) fn culprits(
        &mut self,
        cell: Cell,
        side: Side,
        rule: GomokuRule,
        ban: Forbidden,
    ) -> Vec<Cell> {
        let mut stones = Vec::new();
        for direction in Direction::ALL {
            let line = self.line(cell, side, direction);
            let bits = match ban {
                Forbidden::Overline if line.run() > 5 => {
                    stones.extend(self.row(cell, side, direction));
                    0
                }
                Forbidden::Overline => 0,
                Forbidden::DoubleFour => line.fours().fold(0, |all, four| all | four),
                Forbidden::DoubleThree => self.real_three(cell, side, rule, direction).unwrap_or(0),
            };
            let set = (0..u16::BITS).map(|index| 1 << index).filter(|bit| bits & bit != 0);
            stones.extend(set.map(|bit| direction.cell(cell, bit)));
        }
        iter::once(cell).chain(stones.into_iter().filter(|&stone| stone != cell)).collect()
    }

    fn is_double_three(
        &mut self,
        cell: Cell,
        side: Side,
        rule: GomokuRule,
        lines: [Line; 4],
    ) -> bool {
        let apparent = lines.map(|line| line.threes().next().is_some());
        let mut untried = apparent.iter().filter(|&&is_three| is_three).count();
        let mut wanted = 2;
        // Proving a three recurses, so stop as soon as the answer is settled either way.
        for direction in Direction::ALL {
            if apparent[direction as usize] && (1..=untried).contains(&wanted) {
                untried -= 1;
                wanted -= usize::from(self.real_three(cell, side, rule, direction).is_some());
            }
        }
        wanted == 0
    }

    /// The stones of the three that a stone on `cell` would make, if some point turns it into a
    /// straight four without making a five at once or being forbidden itself.
    fn real_three(
        &mut self,
        cell: Cell,
        side: Side,
        rule: GomokuRule,
        direction: Direction,
    ) -> Option<u16> {
        self.place(cell, side);
        let real = self.line(cell, side, direction).threes().find(|three| {
            let point = direction.cell(cell, three.point);
            self.win(point, side, rule).is_none() && self.forbidden(point, side, rule).is_none()
        });
        self.remove(cell, side);
        real.map(|three| three.stones)
    }
}
