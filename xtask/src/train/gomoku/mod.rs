//! Trains the gomoku evaluation and move order on the engine's games against itself.

mod fit;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Context;
use banmen::unstable::gomoku::{Lesson, Pupil};
use banmen::{Cell, Game, Gomoku, GomokuRule, Placement, Side};

use super::chance;
use fit::{Example, Terms};

const PAIRS: usize = Pupil::ROLE / 4;
/// The weight for one unit of log-odds, in the evaluation and in the move order.
const VALUE_SCALE: f32 = 200.0 * Pupil::FINENESS as f32;
const ORDER_SCALE: f32 = 400.0;
/// Our guess at each line pattern's worth in log-odds, from a dead line to a five.
const WORTH: [f32; Pupil::PATTERNS] =
    [0.0, 0.0, 0.0, 0.0, 0.005, 0.02, 0.025, 0.03, 0.03, 0.04, 0.12, 0.16, 0.12, 0.4, 0.5];
const PROMISE: [f32; Pupil::PATTERNS] =
    [0.0, 0.05, 0.1, 0.0, 0.3, 0.8, 0.9, 1.0, 0.8, 0.9, 1.8, 2.1, 1.2, 3.0, 5.0];
/// The first pairs hold no second stone. They are worth nothing, so that board size does not count.
const BARE_PAIRS: usize = 6;
/// How much of the next position's target passes to this one's. The search gives the rest.
const CARRY: f32 = 0.8;
/// Openings more one-sided than this are drawn again.
const FAIR: i32 = 350;
const VARIED_PLIES: usize = 6;
/// A game still open after so many moves counts as drawn.
const MOST_PLIES: usize = 90;
/// One position in so many teaches the move order.
const ORDER_SAMPLE: usize = 3;

#[derive(clap::Args)]
pub struct Options {
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The games of each round, after which the weights are fitted again
    #[arg(long, value_delimiter = ',', default_value = "400,800,4000,10000")]
    games: Vec<usize>,
    /// For each move
    #[arg(long, default_value_t = 2000)]
    nodes: u64,
    #[arg(long, default_value = "src/games/gomoku/engine/weights.bin")]
    out: PathBuf,
}

#[derive(Default)]
struct Data {
    values: Vec<Example>,
    orders: Vec<Example>,
    /// Search values of this round, with the results that followed.
    results: Vec<(f32, f32)>,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let mut random = fastrand::Rng::with_seed(options.seed);
    let priors = priors();
    let (mut weights, mut data) = (priors.clone(), Data::default());
    for &games in options.games.iter().filter(|&&games| games > 0) {
        data.results.clear();
        for (rule, share) in [(GomokuRule::Freestyle, 2), (GomokuRule::Renju, 3)] {
            let start = Gomoku::new(rule, 15)?;
            let mut pupil = Pupil::new(&start, &rounded(&weights));
            for _ in 0..games * share / 5 {
                play(&mut pupil, &start, options.nodes, &mut data, &mut random)?;
            }
        }
        // The two fits have no weight in common, and each would pull the other's to their priors.
        let mut order = weights.clone();
        let order_loss = fit::fit(&mut order, &priors, &mut data.orders, &mut random);
        let value_loss = fit::fit(&mut weights, &priors, &mut data.values, &mut random);
        (0..order.len()).filter(|&at| is_order(at)).for_each(|at| weights[at] = order[at]);
        println!(
            "{games} games, {} positions: value loss {value_loss:.4}, order loss {order_loss:.4}, slope {:.5}",
            data.values.len(),
            super::slope(&data.results),
        );
    }
    let bytes: Vec<u8> = rounded(&weights).into_iter().flat_map(i16::to_le_bytes).collect();
    std::fs::write(&options.out, bytes)
        .with_context(|| format!("cannot write {}", options.out.display()))
}

fn is_order(place: usize) -> bool {
    (2..4).contains(&(place % Pupil::ROLE / PAIRS))
}

fn rounded(weights: &[f32]) -> Vec<i16> {
    let scale = |place| if is_order(place) { ORDER_SCALE } else { VALUE_SCALE };
    weights.iter().enumerate().map(|(at, weight)| (weight * scale(at)).round() as i16).collect()
}

/// Each line is in three pairs, and two good lines are worth more than their sum.
fn priors() -> Vec<f32> {
    let block = |worth: [f32; Pupil::PATTERNS], share: f32, synergy: f32| {
        let pairs = (0..Pupil::PATTERNS).flat_map(|high| (0..=high).map(move |low| (high, low)));
        pairs.map(move |(high, low)| {
            share * ((worth[high] + worth[low]) / 3.0 + synergy * worth[high] * worth[low])
        })
    };
    let values = block(WORTH, 1.2, 15.0).chain(block(WORTH, 0.8, 15.0));
    let orders = block(PROMISE, 1.0, 0.1).chain(block(PROMISE, 0.7, 0.1));
    values.chain(orders).chain([0.3]).collect::<Vec<f32>>().repeat(3)
}

/// A few stones at random around one point, which may be near an edge.
fn opening(start: &Gomoku, random: &mut fastrand::Rng) -> Gomoku {
    let mut game = start.clone();
    let (middle, reach) = ([(); 2].map(|()| random.u8(3..12)), random.u8(2..=3));
    for _ in 0..random.u8(2..=7) {
        let [column, row] = middle.map(|middle| random.u8(middle - reach..=middle + reach));
        // A point that is taken is skipped.
        _ = Cell::new(column, row).map(|cell| game.play(Placement::At(cell)));
    }
    game
}

fn play(
    pupil: &mut Pupil,
    start: &Gomoku,
    nodes: u64,
    data: &mut Data,
    random: &mut fastrand::Rng,
) -> anyhow::Result<()> {
    let mut game = opening(start, random);
    while pupil.study(&game, nodes / 4, false, 0).value.abs() > FAIR {
        game = opening(start, random);
    }
    let (mut lessons, mut black_result) = (Vec::<(Side, Lesson)>::new(), 0.5);
    while lessons.len() < MOST_PLIES && game.outcome().is_none() {
        let lesson = pupil.study(&game, nodes, lessons.len() < VARIED_PLIES, random.u64(..));
        let (side, best, is_decided) = (game.turn(), lesson.best, lesson.is_decided);
        if is_decided {
            black_result = f32::from((lesson.value > 0) == (side == Side::First));
        }
        lessons.push((side, lesson));
        if is_decided {
            break;
        }
        game.play(best)?;
    }
    let mut black_target = black_result;
    for (side, lesson) in lessons.into_iter().rev() {
        let turned = |chance: f32| if side == Side::First { chance } else { 1.0 - chance };
        let seen = chance(lesson.value as f32 * Pupil::FINENESS as f32 / VALUE_SCALE);
        black_target = CARRY * black_target + (1.0 - CARRY) * turned(seen);
        if !lesson.is_decided {
            data.results.push((lesson.value as f32, turned(black_result)));
        }
        if let Some(terms) = lesson.terms {
            let options = vec![difference(&terms), Vec::new()];
            data.values.push(Example { options, target: turned(black_target) });
        }
        let is_lost = lesson.is_decided && lesson.value < 0;
        if lesson.choices.len() > 1 && !is_lost && random.usize(..ORDER_SAMPLE) == 0 {
            let once = |places: &Vec<u16>| places.iter().map(|&place| (place, 1)).collect();
            let options = lesson.choices.iter().map(once).collect();
            data.orders.push(Example { options, target: 1.0 });
        }
    }
    Ok(())
}

fn difference([added, taken]: &[Vec<u16>; 2]) -> Terms {
    let is_bare = |place: u16| {
        let within = usize::from(place) % Pupil::ROLE;
        within < 2 * PAIRS && within % PAIRS < BARE_PAIRS
    };
    let mut counts = BTreeMap::new();
    for (places, sign) in [(added, 1), (taken, -1)] {
        for &place in places.iter().filter(|&&place| !is_bare(place)) {
            *counts.entry(place).or_insert(0) += sign;
        }
    }
    counts.into_iter().collect()
}
