//! The neural network that judges everything but the count of material.
//!
//! Each side sums a row of weights for each man as it sees them. The sums are clipped, squared and
//! weighed by one of a few outputs, chosen by the number of men.

use super::men::{INPUTS, Men};
use crate::engine::{LANES, Lanes, Simd};
use crate::games::chess::board::Board;
use crate::games::chess::squares::file;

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
                for (index, us) in [board.turn, !board.turn].into_iter().enumerate() {
                    let sums = &mut self.sums[us.index()][usize::from(file(board.king(us)) / 4)];
                    sums.follow(Men::of(board, us), &self.rows, simd);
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
    fn follow(&mut self, men: Men, rows: &[Row], simd: Simd) {
        // A man that leaves and one that arrives share a pass over the sums.
        let (mut arrived, mut left) = (men.beyond(self.men), self.men.beyond(men));
        loop {
            let (added, taken) = match (arrived.next(), left.next()) {
                (None, None) => break,
                (added, taken) => (
                    added.map_or(&ZEROS, |input| &rows[input]),
                    taken.map_or(&ZEROS, |input| &rows[input]),
                ),
            };
            for ((sums, &added), &taken) in self.row.0.iter_mut().zip(&added.0).zip(&taken.0) {
                *sums = simd.subtract(simd.add(*sums, added), taken);
            }
        }
        self.men = men;
    }
}
