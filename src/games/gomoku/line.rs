//! The patterns that one line of the board can hold.

/// How far a five and its neighbour can reach from one of its stones.
pub(crate) const REACH: u32 = 5;
/// The bit of the point that a [`Line`] is seen from.
pub(crate) const CENTRE: u16 = 1 << REACH;

/// The eleven points of a line around a stone, one bit each. A point that is neither `own` nor
/// `empty` is the opponent's or off the board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub(crate) own: u16,
    pub(crate) empty: u16,
}

/// Three stones, and the point that makes them a straight four.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Three {
    pub(crate) stones: u16,
    pub(crate) point: u16,
}

impl Line {
    /// The length of the unbroken row through the centre; any overline gives 6 or more.
    pub(crate) fn run(self) -> u32 {
        (self.own >> REACH).trailing_ones() + (self.own << (u16::BITS - REACH)).leading_ones()
    }

    /// The sets of four stones, the centre among them, that one more turns into an exact five.
    pub(crate) fn fours(self) -> impl Iterator<Item = u16> {
        let mut previous = 0;
        (1..=REACH).filter_map(move |start| {
            let span = 0b11111 << start;
            let stones = self.own & span;
            let gap = span ^ stones;
            let is_four = gap.is_power_of_two()
                && self.empty & gap != 0
                && self.own & neighbours(span) == 0
                // A straight four fits two spans running, and is one four.
                && stones != previous;
            if is_four {
                previous = stones;
            }
            is_four.then_some(stones)
        })
    }

    /// Each way for one stone to make a straight four through the centre. They all share their
    /// three stones, since a line has no room for two threes through one point.
    pub(crate) fn threes(self) -> impl Iterator<Item = Three> {
        (2..=REACH).filter_map(move |start| {
            let span = 0b1111 << start;
            let stones = self.own & span;
            let (point, ends) = (span ^ stones, neighbours(span));
            let is_three = point.is_power_of_two()
                && self.empty & (point | ends) == point | ends
                && self.own & neighbours(span | ends) == 0;
            is_three.then_some(Three { stones, point })
        })
    }
}

/// The point on either side of an unbroken span.
const fn neighbours(span: u16) -> u16 {
    (span << 1 | span >> 1) & !span
}
