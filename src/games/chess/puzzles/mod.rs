//! What makes a chess puzzle hard, and the themes that only a puzzle has.

mod shots;

use super::Chess;
use super::board::Board;
use super::moves::ChessMove;
use super::reasons::{balance, exchange, motifs};
use super::role::Role;
use super::squares::ALL;
use crate::review::{Description, Glance, Goal, Method, Proof, Puzzler, Solution};
use crate::rules::{Named, Playable};
use crate::words::Word;

const MATE_IN_1: Named = Named { id: "mate-in-1", name: Word::ThemeMateInOne };
const MATE_IN_2: Named = Named { id: "mate-in-2", name: Word::ThemeMateInTwo };
const LONG_MATE: Named = Named { id: "long-mate", name: Word::ThemeLongMate };
const SACRIFICE: Named = Named { id: "sacrifice", name: Word::ThemeSacrifice };
const QUIET_MOVE: Named = Named { id: "quiet-move", name: Word::ThemeQuietMove };
const COMBINATION: Named = Named { id: "combination", name: Word::ThemeCombination };
const ENDGAME: Named = Named { id: "endgame", name: Word::ThemeEndgame };
const DEFENCE: Named = Named { id: "defence", name: Word::ThemeDefence };

/// A gain that the line and its sequel do not show counts as so many moves away.
const UNSEEN_GAIN: usize = 4;
/// So many pawns' worth is a real gain or sacrifice.
const STAKE: i32 = 2;
/// An endgame has at most so many pieces besides kings and pawns.
const ENDGAME_PIECES: u32 = 4;

pub(crate) static PUZZLER: Puzzler = Puzzler {
    letter: 'c',
    motifs: motifs::OF_LINES,
    themes: &[
        MATE_IN_1,
        MATE_IN_2,
        LONG_MATE,
        SACRIFICE,
        QUIET_MOVE,
        COMBINATION,
        ENDGAME,
        DEFENCE,
    ],
    method: Method::Search,
    nodes: 80_000,
    scan_nodes: 800,
    longest: 11,
    opening_plies: 8,
    has_shot: Some(shots::has_shot),
    is_within: |_, _| true,
    glance_depths: &[1, 3, 6],
    describe,
    // Fitted by `cargo engines puzzles fit` to ratings from lichess's puzzle database (CC0).
    weights: &[
        ("base", 666.0),
        ("length", 93.0),
        ("plain", -98.0),
        ("first misses", 133.0),
        ("later misses", 215.0),
        ("surprise", 268.0),
        ("first is a check", -207.0),
        ("first wins material", 374.0),
        ("sacrifice", 348.0),
        ("forcing choices", 233.0),
        ("doubt", 647.0),
        ("gain still to come", 190.0),
        ("replies", 43.0),
        ("moves to collect", 141.0),
    ],
    #[cfg(not(target_arch = "wasm32"))]
    stock: include_str!("../puzzles.tsv"),
};

/// One of the solver's moves, with the position before it.
struct Step(Board, ChessMove);

impl Step {
    fn is_check(&self) -> bool {
        self.0.after(self.1).checkers != 0
    }

    fn is_quiet(&self) -> bool {
        !self.is_check() && self.0.victim(self.1).is_none() && self.1.promotion().is_none()
    }

    fn collects(&self) -> bool {
        exchange(&self.0, self.1) >= STAKE
    }

    fn is_sacrifice(&self) -> bool {
        exchange(&self.0, self.1) <= -STAKE
    }
}

/// How many moves the solver makes before being material up for good, in the line and its sequel.
fn moves_to_collect(start: &Board, proof: &Proof) -> usize {
    let (mut board, mut gains) = (*start, Vec::new());
    for &chosen in proof.line.iter().chain(&proof.sequel) {
        board = board.after(Chess::unpack(chosen));
        if board.turn == start.turn {
            gains.push(balance(&board, start.turn) - balance(start, start.turn));
        }
    }
    let holds = |pair: &[i32]| pair.iter().all(|&gain| gain >= STAKE);
    gains.windows(2).position(holds).map_or(UNSEEN_GAIN, |index| index + 1)
}

fn describe(solution: &Solution) -> Option<Description> {
    let (start, proof) =
        (super::begin(solution.setup.start_position()).ok()?.board, solution.proof);
    let (mut board, mut steps) = (start, Vec::new());
    for chosen in proof.line.iter().map(|&packed| Chess::unpack(packed)) {
        steps.extend((board.turn == start.turn).then_some(Step(board, chosen)));
        board = board.after(chosen);
    }
    let (first, later) = steps.split_first()?;
    let share = |score| super::reasons::REVIEWER.scale.chance(score) / 100.0;
    let forcing = start.moves(ALL, ALL).into_iter().filter(|&other| !Step(start, other).is_quiet());
    let (is_mate, (first_misses, later_misses)) = (proof.goal == Goal::Win, solution.misses());
    let last = later.last().unwrap_or(first);
    let (is_long, is_sacrifice) = (!later.is_empty(), steps.iter().any(Step::is_sacrifice));
    // Winning by taking a piece that hangs is as plain as a mate in one.
    let is_grab =
        !is_long && proof.goal == Goal::Advantage && first_misses == 0.0 && first.collects();
    let is_plain = is_mate || is_grab;
    let surprise = |glances: &Vec<Glance>| (share(proof.best) - share(glances[0].score)).max(0.0);
    let replies = if is_grab { 0 } else { start.after(first.1).count_moves() };
    let moves_to_collect = if is_plain { steps.len() } else { moves_to_collect(&start, proof) };
    let features = [
        1.0,
        (steps.len() as f32).ln(),
        is_plain.into(),
        first_misses,
        later_misses.sqrt(),
        solution.glances.iter().map(surprise).fold(0.0, f32::max),
        first.is_check().into(),
        (!is_plain && first.collects()).into(),
        is_sacrifice.into(),
        (forcing.count() as f32).ln_1p(),
        if is_plain { 0.0 } else { 1.0 - share(proof.best) },
        (!is_plain && !last.collects()).into(),
        (replies as f32).ln_1p(),
        (moves_to_collect as f32).ln(),
    ];
    let pieces =
        (start.occupied() & !start.role(Role::Pawn) & !start.role(Role::King)).count_ones();
    let themes = [
        (MATE_IN_1, is_mate && steps.len() == 1),
        (MATE_IN_2, is_mate && steps.len() == 2),
        (LONG_MATE, is_mate && steps.len() > 2),
        (SACRIFICE, is_long && is_sacrifice),
        (QUIET_MOVE, is_long && first.is_quiet() && start.checkers == 0),
        (COMBINATION, is_long && proof.goal == Goal::Advantage),
        (ENDGAME, is_long && pieces <= ENDGAME_PIECES),
        (DEFENCE, proof.goal == Goal::Defence),
    ];
    Some(Description::new(themes, &features))
}
