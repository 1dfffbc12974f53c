//! Least squares on the chance of winning. The network is run with its weights rounded as the
//! engine has them, and the gradient moves finer copies.

use banmen::unstable::chess::{FULL_SCALE, INPUTS, Men, ONE, OUTPUTS, Position, WIDTH, output};

use crate::train::{Adam, chance};

const ROWS: usize = INPUTS + 2 * OUTPUTS;
/// The samples of a step of the descent.
const BATCH: usize = 4_096;
/// Turns centipawns into a chance, so that errors count less where the game is decided anyway.
const LABEL_SLOPE: f32 = 1.0 / 200.0;
/// The first steps, which then fall to zero: for input rows and for output rows.
const RATES: [f32; 2] = [0.2, 0.1];
/// The share of itself that a weight loses for each unit of a step's rate.
const DECAY: f32 = 2e-4;

#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) position: Position,
    /// The teacher's centipawns.
    pub(super) value: f32,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row<T>([T; WIDTH]);

pub(super) struct Model {
    rounded: Vec<Row<i16>>,
    gradient: Vec<Row<f32>>,
    rows: Vec<Adam>,
}

impl Model {
    pub(super) fn new(random: &mut fastrand::Rng) -> Self {
        let row = |_| Adam::new((0..WIDTH).map(|_| (random.f32() - 0.47) * 10.0).collect());
        let mut model = Self {
            rounded: vec![Row([0; WIDTH]); ROWS],
            gradient: vec![Row([0.0; WIDTH]); ROWS],
            rows: (0..ROWS).map(row).collect(),
        };
        model.step(0.0);
        model
    }

    /// As the engine reads them.
    pub(super) fn bytes(&self) -> Vec<u8> {
        self.rounded.iter().flat_map(|row| row.0).map(|weight| weight as u8).collect()
    }

    /// The root of the mean squared error.
    pub(super) fn error(&mut self, samples: &[Sample]) -> f32 {
        let total: f32 = samples.iter().map(|sample| self.learn(sample).powi(2)).sum();
        self.gradient.fill(Row([0.0; WIDTH]));
        (total / samples.len() as f32).sqrt()
    }

    /// Goes through the samples once, while the rates fall from one share of the first to another.
    pub(super) fn pass(&mut self, samples: &[Sample], (from, to): (f32, f32)) {
        let steps = samples.len().div_ceil(BATCH) as f32;
        for (step, batch) in samples.chunks(BATCH).enumerate() {
            batch.iter().for_each(|sample| _ = self.learn(sample));
            self.step(from + (to - from) * step as f32 / steps);
        }
    }

    fn step(&mut self, share: f32) {
        for (index, row) in self.rows.iter_mut().enumerate() {
            let rate = share * RATES[usize::from(index >= INPUTS)];
            row.step(&mut self.gradient[index].0, rate, DECAY, i8::MAX.into());
            for (rounded, weight) in self.rounded[index].0.iter_mut().zip(&row.weights) {
                *rounded = crate::train::nearest(*weight);
            }
        }
    }

    /// Adds to the gradient, and returns the error.
    fn learn(&mut self, Sample { position, value }: &Sample) -> f32 {
        let sides = [position.men, position.men.opposite()];
        let outputs = INPUTS + 2 * output(position.men);
        let (mut clipped, mut total) = ([Row([0; WIDTH]); 2], 0);
        for side in 0..2 {
            let mut sums = [0; WIDTH];
            for input in sides[side].beyond(Men::default()) {
                sums.iter_mut().zip(&self.rounded[input].0).for_each(|(sum, part)| *sum += part);
            }
            clipped[side].0.iter_mut().zip(sums).for_each(|(to, sum)| *to = sum.clamp(0, ONE));
            let pairs = clipped[side].0.iter().zip(&self.rounded[outputs + side].0);
            total +=
                pairs.map(|(&sum, weight)| i32::from(sum * weight) * i32::from(sum)).sum::<i32>();
        }
        let unit = 1.0 / f32::from(ONE * ONE);
        let estimate = f32::from(position.material) + total as f32 * unit;
        let scale = f32::from(position.scales[usize::from(estimate <= 0.0)]) / FULL_SCALE;
        let guess = chance(LABEL_SLOPE * scale * estimate);
        let error = guess - chance(LABEL_SLOPE * value);
        let pull = error * scale * guess * (1.0 - guess) * unit;

        for side in 0..2 {
            let mut slopes = [0.0; WIDTH];
            let (weights, gradient) =
                (&self.rounded[outputs + side], &mut self.gradient[outputs + side]);
            for (index, slope) in slopes.iter_mut().enumerate() {
                let sum = f32::from(clipped[side].0[index]);
                gradient.0[index] += pull * sum * sum;
                let unclipped = if sum < ONE.into() { sum } else { 0.0 };
                *slope = 2.0 * pull * f32::from(weights.0[index]) * unclipped;
            }
            for input in sides[side].beyond(Men::default()) {
                self.gradient[input].0.iter_mut().zip(&slopes).for_each(|(sum, part)| *sum += part);
            }
        }
        error
    }
}
