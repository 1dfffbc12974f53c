//! The othello engine: a selective search over a trained evaluation, and an exact solver.

mod bits;
mod evaluate;
mod last_squares;
mod levels;
mod midgame;
mod patterns;
mod solver;
mod stability;
#[cfg(test)]
mod tests;
#[cfg(feature = "unstable")]
pub mod training;
mod tree;

pub(crate) use levels::PROFILE;

use super::Othello;
use super::board::{self, Board, SQUARES, squares};
use crate::engine::{Bound, Engine, Meter, Score, Stopped};
use crate::rules::{Game, Packed, Placement, StartPosition};
use crate::words::Message;
use evaluate::Evaluator;
use solver::Certainty;
use tree::{Sight, Tree};

/// The value of a margin of one disc.
pub(super) const DISC: i32 = 100;
const PAIR: i32 = 2 * DISC;
const MOST_PAIRS: i32 = SQUARES as i32 / 2;
pub(super) const CORNERS: u64 = 0x8100_0000_0000_0081;

/// A search that is this many plies short of the end costs about as much as going all the way.
const REACH: u32 = 9;
/// The same for a weak level, which must not see the end much sooner than its depth says.
const BLIND_REACH: u32 = 2;
/// A proof is prepared by searches of at least and at most these depths.
const ORDERING_DEPTHS: (u32, u32) = (2, 12);
/// From so many empty squares on, selective searches to the end come before the proof.
const SELECTIVE_EMPTIES: u32 = 19;

/// Half the final margin of the side to move, were the game to end here.
#[inline(always)]
fn final_pairs(board: Board) -> i32 {
    board.score() as i32 - MOST_PAIRS
}

fn pack(square: u32) -> Packed {
    Placement::At(board::cell(square)).pack()
}

fn after(board: Board, chosen: Packed) -> Board {
    match Placement::unpack(chosen) {
        Placement::At(cell) => board.play(board::square(cell)),
        Placement::Pass => board.pass(),
    }
}

struct Player {
    tree: Tree,
    root: Board,
    /// Of the last root move's search, whose line may be asked for.
    depth: u32,
}

impl Player {
    fn new(megabytes: usize) -> Self {
        Self { tree: Tree::new(megabytes, Evaluator::trained()), root: Board::START, depth: 0 }
    }

    /// A depth of as many plies as there are empty squares is the proof. With many of them, the two
    /// depths before it stand for selective searches to the end.
    fn certainty(&self, depth: u32) -> Option<Certainty> {
        match self.root.empties().saturating_sub(depth) {
            0 => Some(Certainty::Proven),
            _ if self.root.empties() < SELECTIVE_EMPTIES => None,
            1 => Some(Certainty::VeryLikely),
            2 => Some(Certainty::Likely),
            _ => None,
        }
    }

    /// The table's best move, if the last search found its value, or a deeper one kept it from
    /// storing that.
    fn expected(&self, board: Board) -> Option<Packed> {
        if board.must_pass() {
            return Some(Placement::Pass.pack());
        }
        let (table, empties) = (&self.tree.table, board.empties());
        let left = self.depth.saturating_sub(self.root.empties() - empties);
        let entry = match self.certainty(self.depth) {
            Some(certainty) => (table.probe(tree::key(board), 0))
                .filter(|it| it.bound == Bound::Exact && it.depth >= certainty.depth(empties)),
            None => (table.probe(self.tree.midgame_key(board), 0))
                .filter(|it| it.bound == Bound::Exact || u32::from(it.depth) > left),
        }?;
        (board.moves() >> entry.best & 1 != 0).then(|| pack(entry.best.into()))
    }
}

impl Engine for Player {
    fn set_position(&mut self, origin: StartPosition, moves: &[Packed]) -> Result<(), Message> {
        let start = origin.position.map(Othello::from_position).transpose();
        let mut game = start.map_err(|error| error.message)?.unwrap_or_default();
        for &chosen in moves {
            game.play(Placement::unpack(chosen)).map_err(|error| error.message)?;
        }
        self.root = game.seen_by(game.turn());
        Ok(())
    }

    fn clear(&mut self) {
        self.tree.table.clear();
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn table(&mut self) -> Option<&mut crate::engine::Table> {
        Some(&mut self.tree.table)
    }

    fn begin(&mut self, blindness: f32, random: &mut fastrand::Rng) -> Vec<Packed> {
        let (root, is_blind) = (self.root, blindness > 0.0);
        self.tree.table.advance();
        self.tree.sight = Sight::default();
        if is_blind {
            let cornerless = root.empties().checked_sub(1).filter(|_| random.f32() < blindness);
            // The same seed may come again with another position or level.
            let salt = random.u64(..) ^ tree::key(root) ^ u64::from(blindness.to_bits());
            self.tree.sight = Sight { blindness, cornerless, salt };
        }
        if root.must_pass() {
            return vec![Placement::Pass.pack()];
        }
        let mut moves: Vec<u32> = squares(root.moves()).collect();
        // A margin is no decisive value, so a level's bonus could otherwise pass over a win in one.
        let wins =
            |&square: &u32| root.play(square).is_over() && final_pairs(root.play(square)) < 0;
        if is_blind && moves.iter().any(wins) {
            moves.retain(wins);
        }
        moves.sort_by_cached_key(|&square| {
            self.tree.estimate(root.play(square), root.empties() - 1)
        });
        moves.into_iter().map(pack).collect()
    }

    fn naturalness(&mut self, chosen: Packed) -> f32 {
        let Placement::At(cell) = Placement::unpack(chosen) else { return 0.0 };
        levels::naturalness(self.root, board::square(cell))
    }

    fn next_depth(&self, finished: u32, solve: bool) -> Option<u32> {
        let empties = self.root.empties();
        let reach = if self.tree.sight.blindness > 0.0 { BLIND_REACH } else { REACH };
        let is_prepared = finished >= ORDERING_DEPTHS.0
            && (finished + reach >= empties || (solve && finished >= ORDERING_DEPTHS.1));
        let first_to_the_end = if empties < SELECTIVE_EMPTIES { empties } else { empties - 2 };
        let next = if is_prepared { first_to_the_end.max(finished + 1) } else { finished + 1 };
        (finished < empties).then_some(next)
    }

    fn search(
        &mut self,
        chosen: Packed,
        depth: u32,
        alpha: i32,
        beta: i32,
        meter: &mut Meter,
    ) -> Result<i32, Stopped> {
        self.depth = depth;
        let next = after(self.root, chosen);
        let Some(certainty) = self.certainty(depth) else {
            return Ok(-self.tree.search(
                next,
                next.empties(),
                depth - 1,
                (-beta, -alpha),
                meter,
            )?);
        };
        // Rounding outwards leaves the same results inside the window.
        let window = ((-beta).div_euclid(PAIR), -alpha.div_euclid(PAIR));
        Ok(-PAIR * self.tree.solve(next, next.empties(), certainty, window, meter)?)
    }

    fn line(&mut self, chosen: Packed) -> Vec<Packed> {
        let (mut line, mut board) = (vec![chosen], after(self.root, chosen));
        while let Some(next) = self.expected(board) {
            line.push(next);
            board = after(board, next);
        }
        line
    }

    fn score(&self, value: i32, depth: u32) -> Score {
        match self.certainty(depth) {
            Some(Certainty::Proven) => Score::Exact(value / DISC),
            _ => Score::Estimate(value),
        }
    }
}
