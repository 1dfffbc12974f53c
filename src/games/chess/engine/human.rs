//! What people notice and what they miss, for the levels below the top.

use super::exchange;
use super::history::is_quiet;
use super::path::Path;
use crate::games::chess::attacks;
use crate::games::chess::board::Board;
use crate::games::chess::moves::ChessMove;
use crate::games::chess::role::Role;
use crate::games::chess::squares::{bit, distance, own_rank, rank};

// How easily a move is missed. The shares add up, and blindness scales their sum.
const ANY_MOVE: f32 = 0.35;
const QUIET_MOVE: f32 = 0.3;
const LONG_DIAGONAL: f32 = 0.35;
const BACKWARD_MOVE: f32 = 0.25;
const LONG: u8 = 3;
/// A player sees their own ideas more readily than the opponent's.
const OWN_MOVE_FACTOR: f32 = 0.5;
/// Added for a capture that is there to be played now, where the square of blindness scales the
/// sum: only the first levels leave a piece that they could take.
const MISSED_CAPTURE: f32 = 0.55;
/// A level at least this blind takes back without thinking. The others accept too little loss to
/// leave a piece, and may find something better.
const REFLEX_BLINDNESS: f32 = 0.15;

/// Decides which moves one search overlooks. A move is missed throughout, or not at all.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sight {
    blindness: f32,
    /// Also keeps this search's entries in the hash table apart from all others. 0 with full sight.
    pub(super) salt: u64,
}

impl Sight {
    pub(super) fn new(blindness: f32, random: &mut fastrand::Rng) -> Self {
        Self { blindness, salt: if blindness > 0.0 { random.u64(1..) } else { 0 } }
    }

    #[inline]
    pub(super) fn overlooks(&self, board: &Board, chosen: ChessMove, ply: usize) -> bool {
        if self.salt == 0 {
            return false;
        }
        let factor = if ply.is_multiple_of(2) { OWN_MOVE_FACTOR } else { 1.0 };
        self.luck(chosen) < self.blindness * factor * obscurity(board, chosen)
    }

    /// From 0 to 1, and the same for a move throughout the search.
    fn luck(&self, chosen: ChessMove) -> f32 {
        fastrand::Rng::with_seed(self.salt ^ u64::from(chosen.0) << 24).f32()
    }

    /// Leaves the root moves that this player thinks of: only the obvious recaptures if there are
    /// any, and otherwise all but some captures. A mate is always among them.
    pub(super) fn narrow(&self, path: &Path, moves: &mut Vec<ChessMove>) {
        if self.blindness < REFLEX_BLINDNESS {
            return;
        }
        let board = &path.root;
        let must_take_back = moves.iter().any(|&chosen| is_recapture(path, chosen));
        let is_noticed = |&chosen: &ChessMove| {
            let next = board.after(chosen);
            let lapse = self.blindness.powi(2) * (MISSED_CAPTURE + obscurity(board, chosen));
            match board.victim(chosen) {
                _ if next.checkers != 0 && next.count_moves() == 0 => true,
                _ if must_take_back => is_recapture(path, chosen),
                Some(_) => self.luck(chosen) >= lapse,
                None => true,
            }
        };
        if moves.iter().any(is_noticed) {
            moves.retain(is_noticed);
        }
    }
}

fn obscurity(board: &Board, chosen: ChessMove) -> f32 {
    let (from, to) = (chosen.origin(), chosen.target());
    let is_long_diagonal = attacks::diagonals(from) & bit(to) != 0 && distance(from, to) >= LONG;
    let share = |applies: bool, share: f32| if applies { share } else { 0.0 };
    ANY_MOVE
        + share(is_quiet(board, chosen), QUIET_MOVE)
        + share(is_long_diagonal, LONG_DIAGONAL)
        + share(advance(board, chosen) < 0, BACKWARD_MOVE)
}

/// Takes the piece that has just captured, and comes out ahead.
fn is_recapture(path: &Path, chosen: ChessMove) -> bool {
    path.last_capture == Some(chosen.target())
        && chosen.promotion().is_none_or(|role| role == Role::Queen)
        && exchange::wins(&path.root, chosen, exchange::worth(Role::Pawn))
}

/// How many ranks a move goes forwards.
fn advance(board: &Board, chosen: ChessMove) -> i32 {
    let height = |square| i32::from(own_rank(board.turn, rank(square)));
    height(chosen.target()) - height(chosen.origin())
}

/// See `Engine::naturalness`.
pub(super) fn naturalness(path: &Path, chosen: ChessMove) -> f32 {
    let board = &path.root;
    let is_at_home = rank(chosen.origin()) == own_rank(board.turn, 0);
    let is_central = distance(chosen.target(), 27).max(distance(chosen.target(), 36)) <= 2;
    let appeal = match (board.role_at(chosen.origin()), advance(board, chosen)) {
        _ if chosen.promotion().is_some_and(|role| role != Role::Queen) => 0.0,
        _ if is_recapture(path, chosen) => 1.0,
        _ if chosen.is_castling() => 0.9,
        _ if !is_quiet(board, chosen) => 0.8,
        _ if board.after(chosen).checkers != 0 => 0.7,
        (Some(Role::Knight | Role::Bishop), 1..) if is_at_home && is_central => 0.7,
        (Some(Role::Pawn), _) if is_central => 0.6,
        (Some(Role::King | Role::Rook), _) if board.rights & board.side(board.turn) != 0 => 0.05,
        (_, 1..) => 0.45,
        (_, 0) => 0.3,
        _ => 0.15,
    };
    // Even a beginner hesitates to put a piece where it is simply taken.
    if exchange::wins(board, chosen, 0) { appeal } else { appeal / 2.0 }
}
