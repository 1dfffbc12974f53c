//! The last few moves, where a table and a sorted list of moves cost more than they save.
//!
//! Each search asks whether the side to move gets more than `alpha` pairs of discs, and returns a
//! bound on that side of it.

#![expect(
    clippy::redundant_closure,
    reason = "a function passed by name is called through a shim, which is not inlined"
)]

use super::super::board::{Board, squares};
use super::{CORNERS, MOST_PAIRS, bits, final_pairs, stability};
use crate::engine::Simd;

const FIRST_QUADRANT: u64 = 0x0f0f_0f0f;
/// Below every result.
const NO_MOVE: i32 = -MOST_PAIRS - 1;

/// Empty squares, in the order to try them.
type List = [u32; 4];

/// The quadrants with an odd number of empty squares, where the mover may get the last move.
#[inline(always)]
pub(super) fn odd_quadrants(board: Board) -> u64 {
    let mut parity = board.empty();
    for shift in [1, 2, 8, 16] {
        parity ^= parity >> shift;
    }
    (parity & 0x11_0000_0011) * FIRST_QUADRANT
}

#[inline(always)]
pub(super) fn search(simd: Simd, board: Board, empties: u32, alpha: i32, nodes: &mut u64) -> i32 {
    simd.run(
        #[inline(always)]
        move |simd| search_with(simd, board, empties, alpha, nodes),
    )
}

#[inline(always)]
fn search_with(simd: Simd, board: Board, empties: u32, alpha: i32, nodes: &mut u64) -> i32 {
    if let Some(most) = stability::cut(board, empties, alpha) {
        return most;
    }
    let odd = odd_quadrants(board);
    if empties <= 4 {
        let (mut first, mut rest) = (board.empty() & odd, board.empty() & !odd);
        let list = [(); 4].map(|()| {
            let set = if first != 0 { &mut first } else { &mut rest };
            let square = set.trailing_zeros();
            *set &= set.wrapping_sub(1);
            square
        });
        return match empties {
            0 => final_pairs(board),
            1 => last_one(simd, board, list[0]),
            2 => last_two(simd, board, list, alpha, nodes),
            3 => last_three(simd, board, list, alpha, nodes),
            _ => last::<4>(
                simd,
                board,
                list,
                alpha,
                nodes,
                #[inline(always)]
                |simd, board, list, alpha, nodes| last_three(simd, board, list, alpha, nodes),
            ),
        };
    }
    *nodes += 1;
    let moves = bits::moves(simd, board);
    if moves == 0 {
        return match bits::moves(simd, board.pass()) {
            0 => final_pairs(board),
            _ => -search(simd, board.pass(), empties, -alpha - 1, nodes),
        };
    }
    let mut best = NO_MOVE;
    for group in [odd & CORNERS, odd & !CORNERS, !odd & CORNERS, !odd & !CORNERS] {
        for square in squares(moves & group) {
            best = best.max(-search(
                simd,
                bits::play(simd, board, square),
                empties - 1,
                -alpha - 1,
                nodes,
            ));
            if best > alpha {
                return best;
            }
        }
    }
    best
}

/// The first `N` of the list are the empty squares, and `deeper` searches one fewer. Trying each is
/// quicker than finding the moves.
#[inline(always)]
fn last<const N: usize>(
    simd: Simd,
    mut board: Board,
    list: List,
    mut alpha: i32,
    nodes: &mut u64,
    deeper: impl Fn(Simd, Board, List, i32, &mut u64) -> i32,
) -> i32 {
    let mut sign = 1;
    loop {
        *nodes += 1;
        let (mut best, mut order) = (NO_MOVE, list);
        for index in 0..N {
            // This brings the next square to the front, and keeps the others in order.
            order.swap(0, index);
            let flips = bits::flips(simd, board, order[0]);
            if flips != 0 {
                let (next, rest) =
                    (board.with_flips(order[0], flips), [order[1], order[2], order[3], 0]);
                best = best.max(-deeper(simd, next, rest, -alpha - 1, nodes));
                if best > alpha {
                    break;
                }
            }
        }
        match best {
            NO_MOVE if sign > 0 => (board, alpha, sign) = (board.pass(), -alpha - 1, -1),
            NO_MOVE => return -final_pairs(board),
            _ => return sign * best,
        }
    }
}

#[inline(always)]
fn last_three(simd: Simd, board: Board, list: List, alpha: i32, nodes: &mut u64) -> i32 {
    last::<3>(
        simd,
        board,
        list,
        alpha,
        nodes,
        #[inline(always)]
        |simd, board, list, alpha, nodes| last_two(simd, board, list, alpha, nodes),
    )
}

#[inline(always)]
fn last_two(simd: Simd, board: Board, list: List, alpha: i32, nodes: &mut u64) -> i32 {
    last::<2>(
        simd,
        board,
        list,
        alpha,
        nodes,
        #[inline(always)]
        |simd, board, list, _, nodes| {
            *nodes += 1;
            last_one(simd, board, list[0])
        },
    )
}

#[inline(always)]
fn last_one(simd: Simd, board: Board, square: u32) -> i32 {
    let pairs = |own: u64| own.count_ones() as i32 - MOST_PAIRS;
    match bits::flips(simd, board, square) {
        0 => match bits::flips(simd, board.pass(), square) {
            0 => final_pairs(board),
            flips => pairs(board.own ^ flips),
        },
        flips => pairs(board.own | flips) + 1,
    }
}
