//! The starting arrays of Chess960, by Scharnagl's numbering.

use super::board::Board;
use super::role::Role;
use super::squares::{SIZE, own_rank, square};
use crate::rules::Side;

pub(super) const ARRAYS: u16 = 960;
/// The number of the array of standard chess.
pub(super) const STANDARD: u16 = 518;

/// The knights' places among the five squares that the bishops and the queen leave.
const KNIGHTS: [(usize, usize); 10] =
    [(0, 1), (0, 2), (0, 3), (0, 4), (1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)];

/// The position for a number below [`ARRAYS`].
pub(super) fn array(number: u16) -> Board {
    let number = usize::from(number);
    let mut row = vec![Role::Rook, Role::King, Role::Rook];
    let (left, right) = KNIGHTS[number / 96];
    row.insert(left, Role::Knight);
    row.insert(right, Role::Knight);
    row.insert(number / 16 % 6, Role::Queen);
    let (light, dark) = (number % 4 * 2 + 1, number / 4 % 4 * 2);
    row.insert(light.min(dark), Role::Bishop);
    row.insert(light.max(dark), Role::Bishop);

    let mut board = Board::EMPTY;
    for side in Side::BOTH {
        for (file, &role) in (0..SIZE).zip(&row) {
            board.toggle(side, role, square(file, own_rank(side, 0)));
            board.toggle(side, Role::Pawn, square(file, own_rank(side, 1)));
        }
    }
    board.toggle_rights(board.role(Role::Rook));
    board
}
