//! The last few moves, where a table and a sorted list of moves cost more than they save.
//!
//! Each search asks whether the side to move gets more than `alpha` pairs of discs, and returns a
//! bound on that side of it.

use super::super::board::{Board, squares};
use super::{CORNERS, MOST_PAIRS, final_pairs, stability};

const FIRST_QUADRANT: u64 = 0x0f0f_0f0f;
/// Below every result.
const NO_MOVE: i32 = -MOST_PAIRS - 1;

/// The quadrants with an odd number of empty squares, where the mover may get the last move.
#[inline]
pub(super) fn odd_quadrants(board: Board) -> u64 {
    let mut parity = board.empty();
    for shift in [1, 2, 8, 16] {
        parity ^= parity >> shift;
    }
    (parity & 0x11_0000_0011) * FIRST_QUADRANT
}

pub(super) fn search(board: Board, empties: u32, alpha: i32, nodes: &mut u64) -> i32 {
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
            1 => last_one(board, list[0]),
            2 => last::<2>(board, list, alpha, nodes),
            3 => last::<3>(board, list, alpha, nodes),
            _ => last::<4>(board, list, alpha, nodes),
        };
    }
    *nodes += 1;
    let moves = board.moves();
    if moves == 0 {
        return match board.pass().moves() {
            0 => final_pairs(board),
            _ => -search(board.pass(), empties, -alpha - 1, nodes),
        };
    }
    let mut best = NO_MOVE;
    for group in [odd & CORNERS, odd & !CORNERS, !odd & CORNERS, !odd & !CORNERS] {
        for square in squares(moves & group) {
            best = best.max(-search(board.play(square), empties - 1, -alpha - 1, nodes));
            if best > alpha {
                return best;
            }
        }
    }
    best
}

/// The first `N` of the list are the empty squares. Trying each is quicker than finding the moves.
#[inline]
fn last<const N: usize>(board: Board, list: [u32; 4], alpha: i32, nodes: &mut u64) -> i32 {
    let (mut board, mut alpha) = (board, alpha);
    for sign in [1, -1] {
        *nodes += 1;
        let mut best = NO_MOVE;
        for index in 0..N {
            let flips = board.flips(list[index]);
            if flips == 0 {
                continue;
            }
            let next = board.with_flips(list[index], flips);
            let rest = [0, 1, 2, 2].map(|place| list[place + usize::from(place >= index)]);
            best = best.max(-match N {
                2 => {
                    *nodes += 1;
                    last_one(next, rest[0])
                }
                3 => last::<2>(next, rest, -alpha - 1, nodes),
                _ => last::<3>(next, rest, -alpha - 1, nodes),
            });
            if best > alpha {
                break;
            }
        }
        if best != NO_MOVE {
            return sign * best;
        }
        (board, alpha) = (board.pass(), -alpha - 1);
    }
    final_pairs(board)
}

#[inline]
fn last_one(board: Board, square: u32) -> i32 {
    let pairs = |own: u64| own.count_ones() as i32 - MOST_PAIRS;
    match board.flips(square) {
        0 => match board.pass().flips(square) {
            0 => final_pairs(board),
            flips => pairs(board.own ^ flips),
        },
        flips => pairs(board.own | flips) + 1,
    }
}
