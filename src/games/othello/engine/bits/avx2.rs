//! A lane for each of the four directions. Each `unsafe` runs what a [`Present`] has vouched for.

use std::arch::x86_64::*;

use bytemuck::cast;

use crate::engine::Present;
use crate::games::othello::board::{Board, DIRECTIONS, RAYS};

#[inline(always)]
pub(super) fn moves(_: Present, board: Board) -> u64 {
    unsafe { all_moves(board) }
}

#[inline(always)]
pub(super) fn flips(_: Present, board: Board, square: u32) -> u64 {
    unsafe { all_flips(board, square) }
}

/// The own discs, those that can be flipped in each direction, and each direction's shift.
#[inline]
#[target_feature(enable = "avx2")]
fn spread(board: Board) -> [__m256i; 3] {
    let [across, falling, up, rising] = DIRECTIONS;
    let flippable = cast([across.1, falling.1, up.1, rising.1]);
    let shifts = [across.0, falling.0, up.0, rising.0].map(u64::from);
    [cast([board.own; 4]), _mm256_and_si256(cast([board.other; 4]), flippable), cast(shifts)]
}

#[inline]
#[target_feature(enable = "avx2")]
fn gather(lanes: __m256i) -> u64 {
    let two = _mm_or_si128(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes));
    _mm_cvtsi128_si64(_mm_or_si128(two, _mm_unpackhi_epi64(two, two))) as u64
}

/// The rows of `other` that run from `start` the way that `step` shifts.
#[inline]
#[target_feature(enable = "avx2")]
fn rows(
    start: __m256i,
    other: __m256i,
    shifts: __m256i,
    step: impl Fn(__m256i, __m256i) -> __m256i,
) -> __m256i {
    let grown = |rows, over, by| _mm256_or_si256(rows, _mm256_and_si256(over, step(rows, by)));
    let (pairs, twice) =
        (_mm256_and_si256(other, step(other, shifts)), _mm256_add_epi64(shifts, shifts));
    let two = grown(_mm256_and_si256(other, step(start, shifts)), other, shifts);
    grown(grown(two, pairs, twice), pairs, twice)
}

#[inline]
#[target_feature(enable = "avx2")]
fn all_moves(board: Board) -> u64 {
    let [own, other, shifts] = spread(board);
    let up = rows(own, other, shifts, |set, by| _mm256_sllv_epi64(set, by));
    let down = rows(own, other, shifts, |set, by| _mm256_srlv_epi64(set, by));
    gather(_mm256_or_si256(_mm256_sllv_epi64(up, shifts), _mm256_srlv_epi64(down, shifts)))
        & board.empty()
}

#[inline]
#[target_feature(enable = "avx2")]
fn all_flips(board: Board, square: u32) -> u64 {
    let [own, other, shifts] = spread(board);
    let (zero, square) = (_mm256_setzero_si256(), cast([u64::from(square); 4]));
    let if_closed =
        |row, end| _mm256_andnot_si256(_mm256_cmpeq_epi64(_mm256_and_si256(end, own), zero), row);

    let rays = _mm256_sllv_epi64(cast(RAYS), square);
    let stops = _mm256_andnot_si256(other, rays);
    let below = _mm256_add_epi64(stops, cast([u64::MAX; 4]));
    let up = _mm256_and_si256(rays, _mm256_andnot_si256(stops, below));
    let up = if_closed(up, _mm256_andnot_si256(below, stops));

    let start = _mm256_sllv_epi64(cast([1_u64; 4]), square);
    let down = rows(start, other, shifts, |set, by| _mm256_srlv_epi64(set, by));
    gather(_mm256_or_si256(up, if_closed(down, _mm256_srlv_epi64(down, shifts))))
}
