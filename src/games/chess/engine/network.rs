//! A small neural network, which adds what the evaluation's terms leave out.
//!
//! Each side sees the men from its own end of the board, and sums a row of weights for each. The
//! sums are clipped, squared and weighed by one of a few outputs, chosen by the number of men.

use super::evaluate::view;
use crate::games::chess::board::Board;
use crate::games::chess::role::Role;
use crate::games::chess::squares::{Squares, each};
use crate::rules::Side;

/// By role, by own men and then the other side's, and by square.
pub(super) const INPUTS: usize = PLANES * 64;
/// The sums that each side keeps.
pub(super) const WIDTH: usize = 64;
pub(super) const OUTPUTS: usize = 4;
/// Stands for 1 in a row, and is where a sum is clipped.
pub(super) const ONE: i16 = 128;
/// The centipawns that a step of an output's weight stands for.
pub(super) const OUTPUT_STEP: i32 = 2;
const PLANES: usize = 12;

/// Signed bytes: a row for each input, and then for each output the mover's row and the other's.
pub(super) type Parameters = [u8; (INPUTS + 2 * OUTPUTS) * WIDTH];
type Row = [i16; WIDTH];

/// The sums for the men that were seen last. The next position differs in only a few.
#[derive(Clone, Debug)]
struct Sums {
    planes: [Squares; PLANES],
    row: Row,
}

#[derive(Debug)]
pub(super) struct Network {
    rows: Vec<Row>,
    /// By side, and by whether its view is mirrored.
    sums: [[Sums; 2]; 2],
}

pub(super) fn planes(board: &Board, us: Side) -> [Squares; PLANES] {
    std::array::from_fn(|plane| board.pieces([us, !us][plane % 2], Role::ALL[plane / 2]))
}

pub(super) fn output(board: &Board) -> usize {
    ((board.occupied().count_ones() as usize - 1) / 8).min(OUTPUTS - 1)
}

impl Network {
    pub(super) fn new(parameters: &Parameters) -> Self {
        let row = |bytes: &[u8]| std::array::from_fn(|index| bytes[index].cast_signed().into());
        let empty = Sums { planes: [0; PLANES], row: [0; WIDTH] };
        let side = [empty.clone(), empty];
        Self { rows: parameters.chunks(WIDTH).map(row).collect(), sums: [side.clone(), side] }
    }

    /// In centipawns, for the side to move.
    pub(super) fn value(&mut self, board: &Board) -> i32 {
        let start = INPUTS + 2 * output(board);
        let total = self.half(board, board.turn, start) + self.half(board, !board.turn, start + 1);
        total * OUTPUT_STEP / i32::from(ONE * ONE)
    }

    fn half(&mut self, board: &Board, us: Side, output_row: usize) -> i32 {
        let view = view(board, us);
        let sums = &mut self.sums[us.index()][usize::from(view % 2)];
        let (planes, mut row) = (planes(board, us), sums.row);
        for (plane, (&now, before)) in planes.iter().zip(sums.planes).enumerate() {
            for square in each(now ^ before) {
                let weights = &self.rows[plane * 64 + usize::from(square ^ view)];
                let sign = if now >> square & 1 == 1 { 1 } else { -1 };
                row.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += sign * weight);
            }
        }
        *sums = Sums { planes, row };
        let weigh = |(sum, weight): (&i16, &i16)| {
            let clipped = (*sum).clamp(0, ONE);
            i32::from(clipped * weight) * i32::from(clipped)
        };
        row.iter().zip(&self.rows[output_row]).map(weigh).sum()
    }
}
