//! The neural network that judges everything but the count of material.
//!
//! Each side sums a row of weights for each man as it sees them. The sums are clipped, squared and
//! weighed by one of a few outputs, chosen by the number of men.

use super::men::{INPUTS, Men, turning};
use crate::engine::{LANES, Lanes, Simd, unrolled};
use crate::games::chess::board::Board;

/// The sums that each side keeps.
pub const WIDTH: usize = 256;
/// Each has a row for the mover's sums and one for the other side's, after the inputs' rows.
pub const OUTPUTS: usize = 8;
/// Stands for 1 in an input's row, and is where a sum is clipped. Outputs weigh in centipawns.
pub const ONE: i16 = 64;

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Row([Lanes; WIDTH / LANES]);

const ZEROS: Row = Row([[0; LANES]; WIDTH / LANES]);

/// The sums for the men that were seen last. The next position differs in only a few.
#[derive(Clone, Copy, Debug)]
struct Sums {
    men: Men,
    row: Row,
}

#[derive(Debug)]
pub(super) struct Network {
    simd: Simd,
    rows: Vec<Row>,
    /// By side, and by whether its view is mirrored.
    sums: Box<[[Sums; 2]; 2]>,
}

/// Which output counts.
#[inline(always)]
pub fn output(men: Men) -> usize {
    ((men.count() - 1) / 4).min(OUTPUTS - 1)
}

impl Network {
    /// The weights are signed bytes, a row after another.
    pub(super) fn new(weights: &[u8], simd: Simd) -> Self {
        let row = |bytes: &[u8]| {
            let mut row = ZEROS;
            let lanes = row.0.as_flattened_mut().iter_mut();
            lanes.zip(bytes).for_each(|(lane, byte)| *lane = byte.cast_signed().into());
            row
        };
        let sums = Box::new([[Sums { men: Men::default(), row: ZEROS }; 2]; 2]);
        Self { simd, rows: weights.chunks(WIDTH).map(row).collect(), sums }
    }

    /// In centipawns, for the side to move.
    #[inline(always)]
    pub(super) fn value(&mut self, board: &Board) -> i32 {
        self.simd.run(
            #[inline(always)]
            |simd| {
                let mut total = 0;
                for index in 0..2 {
                    let us = if index == 0 { board.turn } else { !board.turn };
                    let turning = turning(board, us);
                    let sums = &mut self.sums[us.index()][turning % 2];
                    sums.follow(Men::unturned(board, us), turning, &self.rows, simd);
                    let weights = &self.rows[INPUTS + 2 * output(sums.men) + index];
                    total += simd.weigh_squares(&sums.row.0, ONE, &weights.0);
                }
                total / i32::from(ONE * ONE)
            },
        )
    }
}

impl Sums {
    #[inline(always)]
    fn follow(&mut self, men: Men, turning: usize, rows: &[Row], simd: Simd) {
        // A man that leaves and one that arrives share a pass over the sums.
        let (mut arrived, mut left) = (men.beyond(self.men), self.men.beyond(men));
        loop {
            let (added, taken) = match (arrived.next(), left.next()) {
                (None, None) => break,
                (added, taken) => (
                    added.map_or(&ZEROS, |input| &rows[input ^ turning]),
                    taken.map_or(&ZEROS, |input| &rows[input ^ turning]),
                ),
            };
            const { assert!(WIDTH.is_multiple_of(8 * LANES)) };
            for first in (0..WIDTH / LANES / 8).map(|group| 8 * group) {
                unrolled::<8>(
                    #[inline(always)]
                    |within| {
                        let part = first + within;
                        let sums = &mut self.row.0[part];
                        *sums = simd.subtract(simd.add(*sums, added.0[part]), taken.0[part]);
                    },
                );
            }
        }
        self.men = men;
    }
}
