use std::cell::Cell;

use super::super::KIND;
use super::*;
use crate::engine::{Host, Limits, Report, Request, Search, Simd};
use crate::rules::Setup;

const NEVER: u32 = u32::MAX;

/// Interrupts at every `period`th look.
struct Pauses {
    looks: Cell<u32>,
    period: u32,
}

impl Host for Pauses {
    fn milliseconds(&self) -> f64 {
        0.0
    }

    fn interrupted(&self) -> bool {
        self.looks.replace((self.looks.get() + 1) % self.period) == self.period - 1
    }
}

fn run(player: &mut Player, request: Request, period: u32) -> Report {
    let host = Pauses { looks: Cell::new(0), period };
    let mut search = Search::new(&PROFILE, player, request, 0.0);
    while !search.is_over() {
        search.step(player, &host);
    }
    search.report()
}

fn solving(lines: usize) -> Request {
    Request { solve: true, lines, ..Request::default() }
}

fn at_level(level: u8, seed: u64) -> Request {
    Request { level: Some(level), seed, ..Request::default() }
}

fn legal(board: Board) -> Vec<Packed> {
    let pass = board.must_pass().then(|| Placement::Pass.pack());
    squares(board.moves()).map(pack).chain(pass).collect()
}

/// Every position of a game but its last. Black takes all that it can in every other game, which
/// leads to passes and early ends.
fn random_game(seed: u64) -> Vec<Board> {
    let mut random = fastrand::Rng::with_seed(seed);
    let (mut boards, mut board) = (Vec::new(), Board::START);
    while let Some(mut chosen) = random.choice(legal(board)) {
        if seed.is_multiple_of(2) && boards.len().is_multiple_of(2) {
            let freedom = |&chosen: &Packed| tree::freedom(Simd::best(), after(board, chosen));
            chosen = legal(board).into_iter().min_by_key(freedom).unwrap();
        }
        boards.push(board);
        board = after(board, chosen);
    }
    boards
}

fn minimax(board: Board) -> i32 {
    let values = legal(board).into_iter().map(|chosen| -minimax(after(board, chosen)));
    values.max().unwrap_or(2 * board.score() as i32 - 64)
}

/// Checks that a line is legal, and returns where it leads and the sign of the side to move there.
fn follow(board: Board, line: &[Packed]) -> (Board, i32) {
    line.iter().fold((board, 1), |(board, sign), chosen| {
        assert!(legal(board).contains(chosen));
        (after(board, *chosen), -sign)
    })
}

#[test]
fn the_solver_equals_minimax_for_every_move_however_it_is_paused() {
    let (mut player, mut passes, mut early_ends) = (Player::new(1), 0, 0);
    for seed in 0..400 {
        let empties = 1 + (seed / 2 % 8) as u32;
        let game = random_game(seed);
        let Some(&board) = game.iter().find(|board| board.empties() == empties) else { continue };
        let value = |chosen| -minimax(after(board, chosen));
        let mut expected: Vec<i32> = legal(board).into_iter().map(value).collect();
        expected.sort_by_key(|value| -value);
        for (lines, period) in [(1, NEVER), (2, 3), (64, 2)] {
            player.clear();
            player.root = board;
            let report = run(&mut player, solving(lines), period);
            assert_eq!(report.lines.len(), lines.min(expected.len()));
            for (line, &value) in report.lines.iter().zip(&expected) {
                assert_eq!(line.score, Score::Exact(value), "seed {seed}");
                let (end, sign) = follow(board, &line.moves);
                assert_eq!(sign * minimax(end), value, "seed {seed}");
                passes += u32::from(line.moves.contains(&Placement::Pass.pack()));
                early_ends += u32::from(end.is_over() && end.empties() > 0);
            }
        }
    }
    assert!(passes > 20 && early_ends > 20, "{passes} passes, {early_ends} early ends");
}

#[test]
fn any_window_gives_the_value_or_a_true_bound() {
    let (mut player, mut random) = (Player::new(1), fastrand::Rng::with_seed(1));
    let host = Pauses { looks: Cell::new(0), period: NEVER };
    for board in (0..20).flat_map(random_game).filter(|board| board.empties() == 7) {
        player.root = board;
        let chosen = legal(board)[0];
        let exact = -minimax(after(board, chosen)) * DISC;
        for _ in 0..50 {
            let alpha = exact + random.i32(-8..8) * DISC / 2 + random.i32(-1..=1);
            let beta = alpha + [1, DISC, 5 * DISC][random.usize(..3)];
            let mut meter = Meter::new(&host, 0, u64::MAX, f64::INFINITY);
            let value = player.search(chosen, 7, alpha, beta, &mut meter).unwrap();
            assert!(value <= alpha || exact >= value, "{value} for {exact} in {alpha}..{beta}");
            assert!(value >= beta || exact <= value, "{value} for {exact} in {alpha}..{beta}");
        }
    }
}

#[test]
fn the_endgames_of_the_table_are_solved() {
    let mut player = Player::new(4);
    let rows = include_str!("../../../../tests/data/othello-endgames.tsv").lines().skip(1);
    for (row, period) in rows.zip([NEVER, 8].into_iter().cycle()) {
        let columns: Vec<&str> = row.split('\t').collect();
        let setup = Setup { position: Some(columns[..2].join(" ")), ..Setup::usual(&KIND) };
        player.set_position(setup.start_position(), &[]).unwrap();
        let line = &run(&mut player, solving(1), period).lines[0];
        assert_eq!(line.score, Score::Exact(columns[2].parse().unwrap()), "{row}");
        assert!(columns[3].contains(&Placement::unpack(line.moves[0]).to_string()), "{row}");
    }
}

#[test]
fn a_selective_search_to_the_end_is_an_estimate_and_misleads_no_proof() {
    let mut player = Player::new(4);
    let root = random_game(2).into_iter().find(|board| board.empties() == SELECTIVE_EMPTIES);
    player.root = root.unwrap();
    let limits = Limits { depth: Some(SELECTIVE_EMPTIES - 1), ..Limits::default() };
    let selective = run(&mut player, Request { limits, ..solving(1) }, NEVER);
    assert_eq!(selective.depth, SELECTIVE_EMPTIES - 1);
    assert!(matches!(selective.lines[0].score, Score::Estimate(_)));

    let line = &run(&mut player, solving(1), NEVER).lines[0];
    // One move later there are too few empty squares for a selective search.
    player.root = after(player.root, line.moves[0]);
    player.clear();
    let Score::Exact(reply) = run(&mut player, solving(1), NEVER).lines[0].score else {
        panic!("no proof")
    };
    assert_eq!(line.score, Score::Exact(-reply));
}

#[test]
fn stable_discs_are_never_turned_over() {
    let mut found = 0;
    for seed in 0..200 {
        let mut stable = Board { own: 0, other: 0 };
        for board in random_game(seed) {
            assert_eq!((stable.own & !board.own, stable.other & !board.other), (0, 0));
            stable = Board { other: stable.other | stability::stable(board), ..stable }.pass();
        }
        found += (stable.own | stable.other).count_ones();
    }
    assert!(found > 200 * 20, "{found}");
}

#[test]
fn the_evaluation_is_symmetric() {
    let evaluator = Evaluator::trained();
    for board in (0..10).flat_map(random_game) {
        let value = |symmetry| {
            let reflect = |discs| {
                squares(discs).map(|square| 1 << patterns::reflect(square as u8, symmetry)).sum()
            };
            let image = Board { own: reflect(board.own), other: reflect(board.other) };
            evaluator.value(Simd::best(), image, board.empties())
        };
        assert_eq!([1, 2, 3, 4, 5, 6, 7].map(value), [value(0); 7]);
    }
}

#[test]
fn the_evaluation_is_near_the_solved_margin() {
    let mut player = Player::new(1);
    let mut errors = Vec::new();
    for board in (0..40).flat_map(random_game).filter(|board| board.empties() == 12) {
        player.root = board;
        let Score::Exact(margin) = run(&mut player, solving(1), NEVER).lines[0].score else {
            panic!("no proof")
        };
        errors.push((player.tree.estimate(board, 12) - margin * DISC).abs());
    }
    let mean = errors.iter().sum::<i32>() / errors.len() as i32;
    assert!(mean < 8 * DISC, "{mean}");
}

#[test]
fn every_level_takes_a_win_in_one() {
    let mut player = Player::new(1);
    let moves = ["c4", "c5", "f6", "d3", "c2", "c3", "c6", "d2"];
    let moves = moves.map(|text| Placement::parse(text).unwrap().pack());
    player.set_position(Setup::usual(&KIND).start_position(), &moves).unwrap();
    for (level, seed) in (1..=9).flat_map(|level| (0..10).map(move |seed| (level, seed))) {
        let chosen = run(&mut player, at_level(level, seed), NEVER).lines[0].moves[0];
        assert!(after(player.root, chosen).is_over(), "level {level}");
    }
}

#[test]
fn the_levels_give_legal_lines_and_mislead_no_later_search() {
    let (mut player, mut fresh) = (Player::new(8), Player::new(8));
    for (seed, board) in (0..).zip(random_game(4)) {
        player.root = board;
        let report = run(&mut player, at_level(1 + (seed % 7) as u8, seed), NEVER);
        follow(board, &report.lines[0].moves);
    }
    (player.root, fresh.root) = (random_game(4)[20], random_game(4)[20]);
    let request = Request { limits: Limits { depth: Some(5), ..Limits::default() }, ..solving(2) };
    assert_eq!(run(&mut player, request.clone(), NEVER), run(&mut fresh, request, NEVER));
}

#[test]
fn a_position_that_was_searched_deeper_before_still_gets_its_lines() {
    let (mut player, boards) = (Player::new(8), random_game(1));
    let request = |depth| {
        let limits = Limits { depth: Some(depth), ..Limits::default() };
        Request { limits, lines: SQUARES as usize, ..Request::default() }
    };
    for ply in [6, 12, 18] {
        player.root = boards[ply - 1];
        run(&mut player, request(11), NEVER);
        player.root = boards[ply];
        for line in run(&mut player, request(6), NEVER).lines {
            assert!(line.moves.len() > 2, "{ply}: {line:?}");
            follow(boards[ply], &line.moves);
        }
    }
}

#[test]
fn a_finished_game_has_no_line_and_an_illegal_move_is_refused() {
    let mut player = Player::new(1);
    player.root = Board { own: 1, other: 0 };
    assert_eq!(run(&mut player, solving(1), NEVER).lines, []);
    assert!(player.set_position(Setup::usual(&KIND).start_position(), &[pack(0)]).is_err());
}
