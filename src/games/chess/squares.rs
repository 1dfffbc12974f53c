//! Squares, and sets of them as the bits of a word.

use crate::rules::{Cell, Side};

/// 0 is a1, 7 is h1 and 63 is h8.
pub(super) type Square = u8;
/// Bit `n` is square `n`.
pub(super) type Squares = u64;

pub(super) const SIZE: u8 = 8;
pub(super) const ALL: Squares = !0;
pub(super) const DARK: Squares = 0xaa55_aa55_aa55_aa55;
/// Where a pawn never stays.
pub(super) const END_RANKS: Squares = rank_set(0) | rank_set(7);

pub(super) const fn square(file: u8, rank: u8) -> Square {
    rank * SIZE + file
}

pub(super) const fn file(square: Square) -> u8 {
    square % SIZE
}

pub(super) const fn rank(square: Square) -> u8 {
    square / SIZE
}

/// In king's moves.
pub(super) fn distance(from: Square, to: Square) -> u8 {
    file(from).abs_diff(file(to)).max(rank(from).abs_diff(rank(to)))
}

pub(super) const fn bit(square: Square) -> Squares {
    1 << square
}

pub(super) const fn file_set(file: u8) -> Squares {
    0x0101_0101_0101_0101 << file
}

pub(super) const fn rank_set(rank: u8) -> Squares {
    0xff << (rank * SIZE)
}

/// A rank counted from a side's own edge of the board.
pub(super) const fn own_rank(side: Side, rank: u8) -> u8 {
    rank ^ (7 * side.index() as u8)
}

/// The lowest square of a set that is not empty.
pub(super) const fn first(set: Squares) -> Square {
    set.trailing_zeros() as u8 % 64
}

/// The highest square of a set that is not empty.
pub(super) const fn last(set: Squares) -> Square {
    63 - set.leading_zeros() as u8 % 64
}

pub(super) const fn several(set: Squares) -> bool {
    set & set.wrapping_sub(1) != 0
}

/// The squares of a set, lowest first.
pub(super) fn each(mut set: Squares) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let square = (set != 0).then_some(first(set))?;
        set &= set - 1;
        Some(square)
    })
}

/// A set moved one rank in the direction of a side's pawns.
pub(super) const fn forward(side: Side, set: Squares) -> Squares {
    match side {
        Side::First => set << SIZE,
        Side::Second => set >> SIZE,
    }
}

/// A set moved one file towards the a-file.
pub(super) const fn west(set: Squares) -> Squares {
    (set & !file_set(0)) >> 1
}

/// A set moved one file towards the h-file.
pub(super) const fn east(set: Squares) -> Squares {
    (set & !file_set(7)) << 1
}

pub(super) const fn cell(square: Square) -> Cell {
    Cell::at(file(square), rank(square))
}

pub(super) fn from_cell(cell: Cell) -> Option<Square> {
    cell.is_within(SIZE).then(|| square(cell.column(), cell.row()))
}

pub(super) fn file_letter(square: Square) -> char {
    char::from(b'a' + file(square))
}

pub(super) fn rank_digit(square: Square) -> char {
    char::from(b'1' + rank(square))
}

pub(super) fn name(square: Square) -> [char; 2] {
    [file_letter(square), rank_digit(square)]
}
