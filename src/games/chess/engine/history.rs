//! How well each move has done elsewhere in the tree.

use crate::games::chess::board::Board;
use crate::games::chess::moves::ChessMove;
use crate::games::chess::role::Role;

/// A count approaches this, and moves less the nearer it is.
const LIMIT: i32 = 16_384;
const REWARD_PER_DEPTH: i32 = 220;
const MOST_REWARD: i32 = 2_000;
const ARRIVALS: usize = 12 * 64;
/// Of a move's origin and target.
const PATHS: usize = 64 * 64;

/// A piece and the square that it goes to.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Arrival(usize);

impl Arrival {
    #[inline(always)]
    pub(super) fn of(board: &Board, chosen: ChessMove) -> Self {
        let role = board.role_at(chosen.origin()).unwrap_or(Role::Pawn);
        Self((role.index() * 2 + board.turn.index()) * 64 + usize::from(chosen.target()))
    }
}

/// The last two moves before a position.
pub(super) type Context = [Arrival; 2];

#[derive(Debug)]
pub(super) struct History {
    /// Three tables, end to end: quiet moves by side and path, quiet moves by an earlier arrival
    /// and their own, and captures by arrival and victim.
    counts: Vec<i16>,
}

const CONTINUATIONS: usize = 2 * PATHS;
const CAPTURES: usize = CONTINUATIONS + ARRIVALS * ARRIVALS;

impl History {
    pub(super) fn new() -> Self {
        Self { counts: vec![0; CAPTURES + ARRIVALS * Role::ALL.len()] }
    }

    pub(super) fn clear(&mut self) {
        self.counts.fill(0);
    }

    #[inline(always)]
    pub(super) fn quiet(&self, board: &Board, chosen: ChessMove, context: Context) -> i32 {
        let [path, last, before] = quiet_slots(board, chosen, context);
        let count = |slot: usize| i32::from(self.counts[slot]);
        count(path) + count(last) + count(before)
    }

    pub(super) fn capture(&self, board: &Board, chosen: ChessMove) -> i32 {
        self.counts[capture_slot(board, chosen)].into()
    }

    /// Credits the move that refuted a position, and blames those that were tried before it.
    pub(super) fn learn(
        &mut self,
        board: &Board,
        context: Context,
        best: ChessMove,
        failures: &[ChessMove],
        depth: i32,
    ) {
        let reward = (REWARD_PER_DEPTH * depth - REWARD_PER_DEPTH / 2).min(MOST_REWARD);
        let changes = failures.iter().map(|&failure| (failure, -reward)).chain([(best, reward)]);
        for (chosen, change) in changes {
            if !is_quiet(board, chosen) {
                nudge(&mut self.counts[capture_slot(board, chosen)], change, LIMIT);
            } else if is_quiet(board, best) {
                for slot in quiet_slots(board, chosen, context) {
                    nudge(&mut self.counts[slot], change, LIMIT);
                }
            }
        }
    }
}

/// Changes a count, by less the nearer that takes it to the limit.
pub(super) fn nudge(count: &mut i16, change: i32, limit: i32) {
    *count += (change - i32::from(*count) * change.abs() / limit) as i16;
}

/// Neither a capture nor a promotion.
#[inline(always)]
pub(super) fn is_quiet(board: &Board, chosen: ChessMove) -> bool {
    chosen.promotion().is_none() && board.victim(chosen).is_none()
}

#[inline(always)]
fn quiet_slots(board: &Board, chosen: ChessMove, context: Context) -> [usize; 3] {
    let Arrival(own) = Arrival::of(board, chosen);
    let after = |Arrival(earlier)| CONTINUATIONS + earlier * ARRIVALS + own;
    let path = board.turn.index() * PATHS + usize::from(chosen.0) % PATHS;
    [path, after(context[0]), after(context[1])]
}

fn capture_slot(board: &Board, chosen: ChessMove) -> usize {
    let victim = board.victim(chosen).map_or(Role::King, |(_, role)| role);
    CAPTURES + Arrival::of(board, chosen).0 * Role::ALL.len() + victim.index()
}
