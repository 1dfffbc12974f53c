//! Trains the othello evaluation from zero, by temporal differences in games against itself.

use std::path::PathBuf;

use banmen::unstable::othello::{Layout, Position, Terms};

/// The learning rate falls from the first to the second, by the same factor each game.
const RATES: (f32, f32) = (0.004, 0.001);
/// A weight with this many uses learns at that rate. A rarer one learns faster, within these factors.
const USUAL_USES: f32 = 4000.0;
const PACES: (f32, f32) = (0.15, 4.0);
/// How much of a position's target comes from later in the game, and not from its own search.
const TRACE: f32 = 0.7;
/// The share of games after which the search goes from one ply to two.
const DEEPEN_AFTER: f32 = 0.85;
/// The share of games after which all but the `KEPT` weights that matter most are fixed at zero,
/// so that the file packs well. The rest of the games let the others make up for them.
const PRUNE_AFTER: f32 = 0.7;
const KEPT: usize = 105_000;
/// A game opens with up to so many random moves, and each later move is random by this chance.
const RANDOM_OPENING: u32 = 14;
const EXPLORATION: f32 = 0.04;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The same seed gives the same weights
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many games to play
    #[arg(long, default_value_t = 900_000)]
    games: u32,
    /// Where to write the weights
    #[arg(long, default_value = "src/games/othello/engine/weights.bin")]
    output: PathBuf,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    let (mut model, mut random) = (Model::new(), fastrand::Rng::with_seed(options.seed));
    let bar = indicatif::ProgressBar::new(options.games.into());
    for game in 0..options.games {
        let progress = game as f32 / options.games as f32;
        if game == (PRUNE_AFTER * options.games as f32) as u32 {
            model.prune();
        }
        let depth = if progress < DEEPEN_AFTER { 1 } else { 2 };
        let (steps, last) = model.play(depth, &mut random);
        model.learn(&steps, last, RATES.0 * (RATES.1 / RATES.0).powf(progress));
        bar.inc(1);
    }
    bar.finish_and_clear();
    super::save(&model.bytes(), &options.output)
}

/// A position of a game, and what its search found.
struct Step {
    position: Position,
    /// `None` for a pass.
    value: Option<f32>,
    is_random: bool,
}

type Stages = [f32; Layout::STAGES];

struct Model {
    layout: Layout,
    weights: Vec<Stages>,
    /// How much each weight has been trained. Negative once it is fixed at zero.
    uses: Vec<Stages>,
}

impl Model {
    fn new() -> Self {
        let layout = Layout::default();
        let zeros = vec![Stages::default(); layout.weights()];
        Self { layout, weights: zeros.clone(), uses: zeros }
    }

    fn sum(&self, terms: &Terms) -> f32 {
        let mut sums = Stages::default();
        for &number in &terms.weights {
            let weights = self.weights[number as usize];
            sums = std::array::from_fn(|stage| sums[stage] + weights[stage]);
        }
        sums[terms.stage] * (1.0 - terms.share) + sums[terms.stage + 1] * terms.share
    }

    /// The value, which is only a lower bound from `beta` on, and the position after the best move.
    fn search(&self, position: Position, depth: u32, beta: f32) -> (f32, Option<Position>) {
        let mut best = (f32::NEG_INFINITY, None);
        if depth == 0 {
            if let Some(terms) = self.layout.terms(position) {
                return (self.sum(&terms), None);
            }
        } else {
            for child in position.children() {
                let value = -self.search(child, depth - 1, -best.0).0;
                if value > best.0 {
                    best = (value, Some(child));
                }
                if value >= beta {
                    break;
                }
            }
        }
        match best.1 {
            Some(_) => best,
            None if position.pass().children().next().is_none() => (position.solve() as f32, None),
            None => (-self.search(position.pass(), depth, f32::INFINITY).0, None),
        }
    }

    /// Plays until the game is over or near enough to solve, and returns that last position too.
    fn play(&self, depth: u32, random: &mut fastrand::Rng) -> (Vec<Step>, Position) {
        let (mut steps, mut position) = (Vec::new(), Position::START);
        let opening = random.u32(..=RANDOM_OPENING) as usize;
        while position.empties() > Layout::FEWEST_EMPTIES {
            let (value, best) = self.search(position, depth, f32::INFINITY);
            if best.is_none() && position.pass().children().next().is_none() {
                break;
            }
            let is_random = best.is_some() && (steps.len() < opening || random.f32() < EXPLORATION);
            steps.push(Step { position, value: best.map(|_| value), is_random });
            let next = if is_random {
                random.choice(position.children().collect::<Vec<_>>())
            } else {
                best
            };
            position = next.unwrap_or(position.pass());
        }
        (steps, position)
    }

    /// Works back from the exact result. What follows a random move says nothing about its past.
    fn learn(&mut self, steps: &[Step], last: Position, rate: f32) {
        let mut target = last.solve() as f32;
        self.nudge(last, target, rate);
        for step in steps.iter().rev() {
            target = match step.value {
                None => -target,
                Some(value) if step.is_random => value,
                Some(value) => (1.0 - TRACE) * value - TRACE * target,
            };
            self.nudge(step.position, target, rate);
        }
    }

    fn nudge(&mut self, position: Position, target: f32, rate: f32) {
        let Some(terms) = self.layout.terms(position) else { return };
        let change = rate * (target - self.sum(&terms));
        for number in terms.weights.map(|number| number as usize) {
            for (stage, share) in [(terms.stage, 1.0 - terms.share), (terms.stage + 1, terms.share)]
            {
                let uses = &mut self.uses[number][stage];
                if *uses >= 0.0 {
                    *uses += share * share;
                    let pace = (USUAL_USES / *uses).sqrt().clamp(PACES.0, PACES.1);
                    self.weights[number][stage] += change * share * pace;
                }
            }
        }
    }

    /// A weight matters by the squared error that leaving it out would add.
    fn prune(&mut self) {
        let (weights, uses) = (self.weights.as_flattened_mut(), self.uses.as_flattened_mut());
        let matter = |index: usize| weights[index].powi(2) * uses[index];
        let mut order: Vec<usize> = (0..weights.len()).collect();
        order.sort_by(|&first, &second| matter(second).total_cmp(&matter(first)));
        for &index in &order[KEPT..] {
            (weights[index], uses[index]) = (0.0, -1.0);
        }
    }

    fn bytes(&self) -> Vec<u8> {
        let byte = |weight: f32| (weight / Layout::STEP).round() as i8 as u8;
        let stage = |stage: usize| self.weights.iter().map(move |weights| byte(weights[stage]));
        (0..Layout::STAGES).flat_map(stage).collect()
    }
}
