//! One lane holds the board and the other its image upside down, so that a shift up serves both
//! ways along a column or a diagonal. Rows are done without vectors.

use std::arch::wasm32::*;

use crate::engine::Present;
use crate::games::othello::board::{Board, DIRECTIONS, RAYS};

const INNER: u64 = DIRECTIONS[0].1;

#[inline(always)]
fn with_image(set: u64) -> v128 {
    let set = u64x2_splat(set);
    i8x16_shuffle::<0, 1, 2, 3, 4, 5, 6, 7, 7, 6, 5, 4, 3, 2, 1, 0>(set, set)
}

#[inline(always)]
fn gather(lanes: v128) -> u64 {
    let upright =
        i8x16_shuffle::<15, 14, 13, 12, 11, 10, 9, 8, 0, 1, 2, 3, 4, 5, 6, 7>(lanes, lanes);
    u64x2_extract_lane::<0>(v128_or(lanes, upright))
}

/// The squares just beyond the rows of `other` that run up from `own`.
#[inline(always)]
fn beyond(own: v128, other: v128, shift: u32) -> v128 {
    let pairs = v128_and(other, i64x2_shl(other, shift));
    let mut rows = v128_and(other, i64x2_shl(own, shift));
    rows = v128_or(rows, v128_and(other, i64x2_shl(rows, shift)));
    rows = v128_or(rows, v128_and(pairs, i64x2_shl(rows, 2 * shift)));
    rows = v128_or(rows, v128_and(pairs, i64x2_shl(rows, 2 * shift)));
    i64x2_shl(rows, shift)
}

#[inline(always)]
pub(super) fn moves(_: Present, board: Board) -> u64 {
    let (own, other) = (with_image(board.own), with_image(board.other));
    let inner = v128_and(other, u64x2_splat(INNER));
    let diagonal = v128_or(beyond(own, inner, 7), beyond(own, inner, 9));

    let inner = board.other & INNER;
    // A carry runs through a row of discs.
    let right = inner.wrapping_add(inner & board.own << 1);
    let (mut left, pairs) = (inner & board.own >> 1, inner & inner >> 1);
    left |= inner & left >> 1;
    left |= pairs & left >> 2;
    left |= pairs & left >> 2;
    (gather(v128_or(diagonal, beyond(own, other, 8))) | right | left >> 1) & board.empty()
}

/// For each square, its rays up along the diagonals and the column, on the board and on the image.
static UPWARDS: [[[u64; 2]; 3]; 64] = {
    let mut table = [[[0; 2]; 3]; 64];
    let mut index = 0;
    while index < 64 * 3 {
        let (square, ray) = (index / 3, RAYS[1 + index % 3]);
        table[square][index % 3] = [ray << square, ray << (square ^ 56)];
        index += 1;
    }
    table
};

#[inline(always)]
fn closed_row(own: v128, other: v128, ray: [u64; 2]) -> v128 {
    let ray = bytemuck::cast(ray);
    let stops = v128_andnot(ray, other);
    let below = i64x2_add(stops, i64x2_splat(-1));
    let is_open = i64x2_eq(v128_and(v128_andnot(stops, below), own), i64x2_splat(0));
    v128_andnot(v128_and(ray, v128_andnot(below, stops)), is_open)
}

#[inline(always)]
pub(super) fn flips(_: Present, board: Board, square: u32) -> u64 {
    let (own, other) = (with_image(board.own), with_image(board.other));
    let (inner, rays) = (v128_and(other, u64x2_splat(INNER)), &UPWARDS[square as usize % 64]);
    let diagonal = v128_or(closed_row(own, inner, rays[0]), closed_row(own, inner, rays[2]));
    gather(v128_or(diagonal, closed_row(own, other, rays[1]))) | board.flips_along(0, square)
}
