//! What the trainer needs: the evaluation's terms, and a player with weights of its choosing.

use super::evaluate::{self, FULL_PHASE};
use super::path::Path;
use super::search::Searcher;
use super::terms::{self, Tally};
use super::{endings, exchange, network};
use crate::engine::{Host, INFINITE, Meter};
use crate::games::chess::board::Board;
use crate::games::chess::squares::{ALL, each};
use crate::games::chess::{Chess, ChessMove};

pub use super::priors::priors;
pub use super::terms::RUNS;

/// How many terms there are.
pub const COUNT: usize = terms::COUNT;
/// The network's inputs, the sums that each side keeps, and its outputs.
pub const SHAPE: [usize; 3] = [network::INPUTS, network::WIDTH, network::OUTPUTS];
/// What a step of a byte stands for, in an input's row and in an output's.
pub const STEPS: [f32; 2] = [1.0 / network::ONE as f32, network::OUTPUT_STEP as f32];
/// The network as signed bytes: a row for each input, and then two for each output.
pub type Parameters = network::Parameters;
/// Centipawns in the middlegame and in the ending, for each term.
pub type Weights = terms::Weights;

/// A position as the evaluation sees it, for the side to move.
#[derive(Debug)]
pub struct Terms {
    /// Each term that applies, and how many times.
    pub counts: Vec<(u16, i16)>,
    /// The network's inputs, in order, as the mover sees them and as the other side does.
    pub inputs: [Vec<u16>; 2],
    /// Which of its outputs counts.
    pub output: usize,
    /// The share of the middlegame's weights; the ending's have the rest.
    pub phase: f32,
    /// The share of a lead that counts, for the mover and for the other side.
    pub scales: [f32; 2],
}

impl Tally for [i16; terms::COUNT] {
    fn add(&mut self, term: usize, times: i32) {
        self[term] += times as i16;
    }

    fn negate(&mut self) {
        self.iter_mut().for_each(|count| *count = -*count);
    }
}

impl Terms {
    /// The quiet positions of a line of random moves that lose nothing at once, such as a search
    /// visits. Where a capture wins, it is played.
    pub fn along_a_line(game: &Chess, plies: usize, random: &mut fastrand::Rng) -> Vec<Self> {
        let (mut board, mut found) = (game.board, Vec::new());
        for _ in 0..plies {
            let mut moves = board.moves(ALL, ALL);
            if moves.is_empty() || evaluate::has_bare_king(&board) {
                break;
            }
            random.shuffle(&mut moves);
            let winning =
                |least| moves.iter().find(|&&chosen| exchange::wins(&board, chosen, least));
            let capture = winning(1);
            if capture.is_none() && board.checkers == 0 {
                found.push(Self::of(&board));
            }
            board = board.after(*capture.or_else(|| winning(0)).unwrap_or(&moves[0]));
        }
        found
    }

    fn of(board: &Board) -> Self {
        let mut counts = [0; terms::COUNT];
        evaluate::tally(board, &mut counts);
        let sides = [board.turn, !board.turn];
        let inputs = |side| {
            let (view, mut inputs) = (evaluate::view(board, side), Vec::with_capacity(32));
            for (plane, squares) in (0..).zip(network::planes(board, side)) {
                inputs.extend(each(squares).map(|square| plane * 64 + u16::from(square ^ view)));
            }
            inputs
        };
        let mut applying = Vec::with_capacity(128);
        applying.extend((0..).zip(counts).filter(|&(_, count)| count != 0));
        Self {
            counts: applying,
            inputs: sides.map(inputs),
            output: network::output(board),
            phase: evaluate::phase(board) as f32 / FULL_PHASE as f32,
            scales: sides
                .map(|side| endings::scale(board, side) as f32 / endings::FULL_SCALE as f32),
        }
    }
}

struct Timeless;

impl Host for Timeless {
    fn milliseconds(&self) -> f64 {
        0.0
    }

    fn interrupted(&self) -> bool {
        false
    }
}

/// The engine's search, to a fixed depth.
#[derive(Debug)]
pub struct Player(Searcher);

impl Player {
    /// A player that evaluates with these weights.
    pub fn new(weights: &Weights, network: &Parameters) -> Self {
        Self(Searcher::new(1, weights, network))
    }

    /// The best move and its value in centipawns, if there is a move.
    pub fn choose(&mut self, game: &Chess, depth: i32) -> Option<(ChessMove, i32)> {
        let mut meter = Meter::new(&Timeless, 0, u64::MAX, f64::INFINITY);
        self.0.path = Path::of(game);
        let mut best = None;
        for chosen in self.0.open() {
            let alpha = best.map_or(-INFINITE, |(_, value)| value);
            let mut search =
                |beta| self.0.root_value(chosen, depth, (alpha, beta), &mut meter).ok();
            if best.is_none() || search(alpha + 1)? > alpha {
                best = Some((chosen, search(INFINITE)?)).filter(|new| new.1 > alpha).or(best);
            }
        }
        best
    }
}
