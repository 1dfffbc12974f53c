//! What a series of captures on one square wins, without searching it.

use crate::games::chess::board::Board;
use crate::games::chess::moves::ChessMove;
use crate::games::chess::role::Role;
use crate::games::chess::squares::{bit, first};

/// Rough values in centipawns, for judging trades. A king is never taken.
pub(super) const fn worth(role: Role) -> i32 {
    [100, 320, 320, 500, 950, 0][role.index()]
}

/// What a move wins if nothing is taken back.
pub(super) fn gain(board: &Board, chosen: ChessMove) -> i32 {
    board.victim(chosen).map_or(0, |(_, role)| worth(role))
        + chosen.promotion().map_or(0, |role| worth(role) - worth(Role::Pawn))
}

/// Whether a move wins at least `least` when both sides go on capturing on its target, cheapest
/// piece first, for as long as it pays. Pins are ignored.
pub(super) fn wins(board: &Board, chosen: ChessMove, least: i32) -> bool {
    let (from, to) = (chosen.origin(), chosen.target());
    let mover = chosen.promotion().or_else(|| board.role_at(from));
    let Some(mut standing) = mover.filter(|_| !chosen.is_castling()) else { return least <= 0 };
    // How far the side that captured last is beyond what it needs.
    let mut surplus = gain(board, chosen) - least;
    if surplus < 0 {
        return false;
    }
    let mut occupied = board.occupied() & !bit(from);
    let mut leader = board.turn;
    while surplus < worth(standing) {
        let attackers = board.attackers_to(to, occupied);
        let able = |role: Role| attackers & board.pieces(!leader, role);
        let Some(role) = Role::ALL.into_iter().find(|&role| able(role) != 0) else { break };
        if role == Role::King && attackers & board.side(leader) != 0 {
            break;
        }
        occupied ^= bit(first(able(role)));
        (surplus, standing, leader) = (worth(standing) - surplus - 1, role, !leader);
    }
    leader == board.turn
}
