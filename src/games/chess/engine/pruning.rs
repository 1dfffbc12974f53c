//! Where the search looks less deeply, or not at all. Margins are in centipawns, depths in plies.

use super::exchange;
use crate::engine::DECISIVE;
use crate::games::chess::board::Board;
use crate::games::chess::moves::ChessMove;
use crate::games::chess::role::Role;

const REVERSE_FUTILITY_DEPTH: i32 = 8;
const REVERSE_FUTILITY_MARGIN: i32 = 65;
const RAZOR_DEPTH: i32 = 3;
const RAZOR_MARGIN: i32 = 260;
const NULL_DEPTH: i32 = 3;
const ZUGZWANG_MOVES: u32 = 8;
const NULL_REDUCTION: i32 = 3;
/// A null move's search is a ply shorter for each such lead over beta, up to three.
const NULL_LEAD: i32 = 200;
/// From this depth a null move's cutoff is confirmed by a real search, in case of zugzwang.
pub(super) const NULL_CONFIRMING_DEPTH: i32 = 10;
/// From this depth a position with no remembered move is searched a ply less.
pub(super) const UNKNOWN_DEPTH: i32 = 4;
const FUTILITY_DEPTH: i32 = 6;
const FUTILITY_BASE: i32 = 70;
const FUTILITY_MARGIN: i32 = 65;
const LATE_MOVES: i32 = 4;
const BAD_HISTORY_DEPTH: i32 = 4;
const BAD_HISTORY_MARGIN: i32 = 2_500;
const EXCHANGE_DEPTH: i32 = 7;
const QUIET_LOSS_MARGIN: i32 = 40;
const CAPTURE_LOSS_MARGIN: i32 = 100;
/// A check that leaves so few replies is cheap to search, whatever it gives away.
const FEW_REPLIES: u32 = 2;
pub(super) const SINGULAR_DEPTH: i32 = 6;
pub(super) const SINGULAR_MARGIN: i32 = 1;
/// A move that leads all others by this much more is extended twice.
pub(super) const DOUBLE_MARGIN: i32 = 20;
/// A reduced move that beats the best so far by this much is searched a ply deeper than usual.
pub(super) const SURPRISE_MARGIN: i32 = 55;
/// In quiescence, a capture must bring the estimate this near to alpha.
pub(super) const DELTA_MARGIN: i32 = 180;
const REDUCTION_BASE: f32 = 0.8;
const REDUCTION_DIVISOR: f32 = 2.3;
const ROOT_REDUCTION: f32 = 1.3;
/// So many points of history are worth a ply.
const HISTORY_PER_PLY: i32 = 9_000;
const TABLED: usize = 64;

/// What the heuristics know about the position being searched.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) depth: i32,
    /// The evaluation, before any search.
    pub(super) estimate: i32,
    /// Whether the estimate is better than at the mover's last turn.
    pub(super) is_improving: bool,
    /// On the expected line, where an exact value is wanted.
    pub(super) is_principal: bool,
    pub(super) expects_cutoff: bool,
}

/// What they know about one of its moves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub(super) chosen: ChessMove,
    /// How many came before it.
    pub(super) place: i32,
    pub(super) is_quiet: bool,
    pub(super) gives_check: bool,
    pub(super) history: i32,
}

impl Node {
    /// Reverse futility: so far ahead that a shallow search will not change it.
    pub(super) fn is_far_ahead(&self, beta: i32) -> bool {
        let margin = REVERSE_FUTILITY_MARGIN * (self.depth - i32::from(self.is_improving));
        self.depth <= REVERSE_FUTILITY_DEPTH && self.estimate - margin >= beta
    }

    /// Razoring: so far behind that only a capture could help.
    pub(super) fn is_far_behind(&self, alpha: i32) -> bool {
        self.depth <= RAZOR_DEPTH && self.estimate + RAZOR_MARGIN * self.depth <= alpha
    }

    /// A quiet move that has failed too often elsewhere.
    pub(super) fn has_bad_history(&self, candidate: &Candidate) -> bool {
        self.depth <= BAD_HISTORY_DEPTH
            && !candidate.gives_check
            && candidate.history < -BAD_HISTORY_MARGIN * self.depth
    }

    /// The depth at which to try passing. With only pawns or few moves, a pass might be better
    /// than any of them.
    pub(super) fn null_depth(&self, board: &Board, beta: i32) -> Option<i32> {
        let lead = ((self.estimate - beta) / NULL_LEAD).min(3);
        let is_free = || has_pieces(board) && board.count_moves() > ZUGZWANG_MOVES;
        (self.depth >= NULL_DEPTH && self.estimate >= beta && is_free())
            .then_some(self.depth - 1 - NULL_REDUCTION - self.depth / 4 - lead)
    }

    /// Late-move pruning and futility: no quiet move from here on is likely to reach alpha.
    pub(super) fn is_past_hope(&self, place: i32, alpha: i32) -> bool {
        let enough = (LATE_MOVES + self.depth * self.depth) / (2 - i32::from(self.is_improving));
        let reach = self.estimate + FUTILITY_BASE + FUTILITY_MARGIN * self.depth;
        place > enough || self.depth <= FUTILITY_DEPTH && reach <= alpha && alpha < DECISIVE
    }

    /// The move gives away more than the remaining depth could win back. It leads to `next`.
    pub(super) fn loses_too_much(
        &self,
        board: &Board,
        next: &Board,
        candidate: &Candidate,
    ) -> bool {
        let is_calm = candidate.is_quiet && !candidate.gives_check;
        let margin = if is_calm { QUIET_LOSS_MARGIN } else { CAPTURE_LOSS_MARGIN };
        self.depth <= EXCHANGE_DEPTH
            && !exchange::wins(board, candidate.chosen, -margin * self.depth)
            && !(candidate.gives_check && next.count_moves() <= FEW_REPLIES)
    }
}

/// Whether the mover has more than king and pawns.
pub(super) fn has_pieces(board: &Board) -> bool {
    board.side(board.turn) & !board.role(Role::Pawn) & !board.role(Role::King) != 0
}

/// Late-move reductions.
#[derive(Debug)]
pub(super) struct Reductions {
    logarithms: [f32; TABLED],
}

impl Reductions {
    pub(super) fn new() -> Self {
        Self { logarithms: std::array::from_fn(|number| (number.max(1) as f32).ln()) }
    }

    /// How many plies less a quiet root move is searched at first. A rival has been among the best before.
    pub(super) fn at_root(&self, depth: i32, is_rival: bool) -> i32 {
        if is_rival {
            1
        } else {
            (self.logarithms[(depth as usize).min(TABLED - 1)] * ROOT_REDUCTION) as i32
        }
    }

    /// How many plies less a move is searched at first.
    pub(super) fn of(&self, node: &Node, candidate: &Candidate) -> i32 {
        if node.depth < 3 || candidate.place <= i32::from(node.is_principal) {
            return 0;
        }
        let logarithm = |number: i32| self.logarithms[(number as usize).min(TABLED - 1)];
        let lateness = logarithm(node.depth) * logarithm(candidate.place + 1);
        let plies = (REDUCTION_BASE + lateness / REDUCTION_DIVISOR) as i32
            + i32::from(node.expects_cutoff)
            + i32::from(!node.is_improving)
            - i32::from(node.is_principal)
            - i32::from(candidate.gives_check)
            - 2 * i32::from(!candidate.is_quiet)
            - candidate.history / HISTORY_PER_PLY;
        plies.clamp(0, node.depth - 2)
    }
}
