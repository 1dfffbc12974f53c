//! Discs that can never be turned over.

use super::super::board::Board;
use crate::engine::unrolled;

const SIDE_COLUMNS: u64 = 0x8181_8181_8181_8181;
const END_ROWS: u64 = 0xff00_0000_0000_00ff;
const RIM: u64 = SIDE_COLUMNS | END_ROWS;
/// Each direction's shift, the squares where its lines end, and those that a step up can reach.
const LINES: [(u32, u64, u64); 4] = [
    (1, SIDE_COLUMNS, 0xfefe_fefe_fefe_fefe),
    (7, RIM, 0x7f7f_7f7f_7f7f_7f7f),
    (8, END_ROWS, u64::MAX),
    (9, RIM, 0xfefe_fefe_fefe_fefe),
];

/// Some of the stable discs of the side that is not to move: those that in each direction are on a
/// full line, at its end, or next to another of them.
pub(super) fn stable(board: Board) -> u64 {
    let (mut safe, mut stable) = ([0; 4], 0);
    unrolled::<4>(
        #[inline(always)]
        |line| {
            let (shift, ends, reach) = LINES[line];
            safe[line] = ends | !spread(board.empty(), shift, reach);
        },
    );
    loop {
        let mut grown = board.other;
        // A shift that wraps lands on the end of a line, which is safe anyway.
        unrolled::<4>(
            #[inline(always)]
            |line| grown &= safe[line] | stable << LINES[line].0 | stable >> LINES[line].0,
        );
        if grown == stable {
            return stable;
        }
        stable = grown;
    }
}

/// Every square that shares a line of one direction with a square of the set.
#[inline(always)]
fn spread(set: u64, shift: u32, reach: u64) -> u64 {
    let (mut up, mut down, mut reach_up, mut reach_down) = (set, set, reach, reach >> shift);
    unrolled::<3>(
        #[inline(always)]
        |doublings| {
            let step = shift << doublings;
            up |= reach_up & up << step;
            down |= reach_down & down >> step;
            reach_up &= reach_up << step;
            reach_down &= reach_down >> step;
        },
    );
    up | down
}

/// An upper bound, in pairs of discs, if the other side's stable discs show that the side to move
/// gets no more than `alpha`.
#[inline(always)]
pub(super) fn cut(board: Board, empties: u32, alpha: i32) -> Option<i32> {
    let most = |lost: u64| super::MOST_PAIRS - lost.count_ones() as i32;
    let is_likely = alpha >= empties as i32 && most(board.other) <= alpha;
    is_likely.then(|| most(stable(board))).filter(|&most| most <= alpha)
}
