//! Least squares on the chance of winning, for the terms and the network together, by Adam's
//! gradient descent.

use banmen::unstable::chess::{COUNT, Parameters, SHAPE, STEPS, Terms, Weights, priors};

const INPUTS: usize = SHAPE[0];
const WIDTH: usize = SHAPE[1];
/// Where the parts of a model start. The input rows come first.
const OUTPUT_ROWS: usize = INPUTS * WIDTH;
const TERMS: usize = size_of::<Parameters>();
const SIZE: usize = TERMS + 2 * COUNT;
/// Turns centipawns into a chance, so that errors count less where the game is decided anyway.
const LABEL_SLOPE: f32 = 1.0 / 200.0;
/// The first steps, which then fall to zero: for input rows, output rows and terms.
const RATES: [f32; 3] = [0.004, 0.4, 0.3];
/// The share of the way back to its start that a weight goes at first, with each step.
const DECAYS: [f32; 3] = [1e-4, 2e-5, 5e-5];
/// How much of the running means of the gradient and its square survives a step.
const MEMORY: (f32, f32) = (0.9, 0.995);
/// Keeps the steps small for a weight that is hardly ever used, and the means out of the range
/// where arithmetic is slow.
const FLOOR: f32 = 1e-6;

fn chance(slope: f32, value: f32) -> f32 {
    1.0 / (1.0 + (-slope * value).exp())
}

struct Sample {
    men: usize,
    terms: usize,
    output: usize,
    phase: f32,
    scales: [f32; 2],
    target: f32,
}

/// The samples of one step, with their inputs and counts end to end.
#[derive(Default)]
pub(super) struct Batch {
    samples: Vec<Sample>,
    inputs: Vec<u16>,
    counts: Vec<(u16, i16)>,
}

impl Batch {
    pub(super) fn push(&mut self, terms: &Terms, value: f32) {
        let Terms { ref counts, ref inputs, output, phase, scales } = *terms;
        let (men, target) = (inputs[0].len(), chance(LABEL_SLOPE, value));
        self.samples.push(Sample { men, terms: counts.len(), output, phase, scales, target });
        inputs.iter().for_each(|side| self.inputs.extend(side));
        self.counts.extend(counts);
    }

    /// Adds to the gradient, and returns the root of the mean squared error.
    fn learn(&self, model: &[f32], gradient: &mut [f32]) -> f32 {
        let (mut inputs, mut counts, mut total) = (&self.inputs[..], &self.counts[..], 0.0);
        for sample in &self.samples {
            let (sides, terms);
            (sides, inputs) = inputs.split_at(2 * sample.men);
            (terms, counts) = counts.split_at(sample.terms);
            total +=
                sample.learn(sides.split_at(sample.men).into(), terms, model, gradient).powi(2);
        }
        (total / self.samples.len() as f32).sqrt()
    }
}

impl Sample {
    /// Adds to the gradient, and returns the error.
    fn learn(
        &self,
        sides: [&[u16]; 2],
        counts: &[(u16, i16)],
        model: &[f32],
        gradient: &mut [f32],
    ) -> f32 {
        let (rows, pairs) = (model.as_chunks::<WIDTH>().0, model[TERMS..].as_chunks::<2>().0);
        let outputs = [0, 1].map(|side| INPUTS + 2 * self.output + side);
        let (mut clipped, mut parts) = ([[0.0; WIDTH]; 2], [0.0; WIDTH]);
        for side in 0..2 {
            let mut sums = [0.0; WIDTH];
            sides[side].iter().for_each(|&input| add(&mut sums, &rows[usize::from(input)]));
            clipped[side] = sums.map(|sum| sum.clamp(0.0, 1.0));
            let part = |index: usize| clipped[side][index].powi(2) * rows[outputs[side]][index];
            add(&mut parts, &std::array::from_fn(part));
        }
        let mut stages = [0.0; 2];
        for &(term, count) in counts {
            add(&mut stages, &pairs[usize::from(term)].map(|weight| weight * f32::from(count)));
        }
        let shares = [self.phase, 1.0 - self.phase];
        let value = stages[0] * shares[0] + stages[1] * shares[1] + parts.iter().sum::<f32>();
        let slope = LABEL_SLOPE * self.scales[usize::from(value <= 0.0)];
        let guess = chance(slope, value);
        let pull = (guess - self.target) * slope * guess * (1.0 - guess);

        let (row_slopes, pair_slopes) = gradient.split_at_mut(TERMS);
        let (row_slopes, pair_slopes) =
            (row_slopes.as_chunks_mut().0, pair_slopes.as_chunks_mut().0);
        for &(term, count) in counts {
            add(
                &mut pair_slopes[usize::from(term)],
                &shares.map(|share| share * pull * f32::from(count)),
            );
        }
        for side in 0..2 {
            add(&mut row_slopes[outputs[side]], &clipped[side].map(|sum| pull * sum * sum));
            let slopes = std::array::from_fn(|index| {
                let sum = clipped[side][index];
                2.0 * pull * rows[outputs[side]][index] * if sum < 1.0 { sum } else { 0.0 }
            });
            sides[side].iter().for_each(|&input| add(&mut row_slopes[usize::from(input)], &slopes));
        }
        guess - self.target
    }
}

#[inline]
fn add<const LENGTH: usize>(sums: &mut [f32; LENGTH], parts: &[f32; LENGTH]) {
    sums.iter_mut().zip(parts).for_each(|(sum, part)| *sum += part);
}

struct Descent {
    /// The priors, and a network of zeros.
    start: Vec<f32>,
    model: Vec<f32>,
    gradient: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl Descent {
    fn new(random: &mut fastrand::Rng) -> Self {
        let zeros = vec![0.0; SIZE];
        let mut start = vec![0.0; TERMS];
        start.extend(priors().as_flattened().iter().copied().map(f32::from));
        let mut model = start.clone();
        model[..OUTPUT_ROWS].fill_with(|| (random.f32() - 0.45) * 0.15);
        model[OUTPUT_ROWS..TERMS].fill_with(|| (random.f32() - 0.5) * 20.0);
        Self { start, model, gradient: zeros.clone(), means: zeros.clone(), squares: zeros }
    }

    /// Follows the gradient at a share of the first rates, and clears it.
    fn step(&mut self, share: f32) {
        let limits = [127.0 * STEPS[0], 127.0 * STEPS[1], f32::MAX];
        for (part, range) in
            [0..OUTPUT_ROWS, OUTPUT_ROWS..TERMS, TERMS..SIZE].into_iter().enumerate()
        {
            let (rate, decay, limit) = (share * RATES[part], share * DECAYS[part], limits[part]);
            let weights = self.model[range.clone()].iter_mut().zip(&self.start[range.clone()]);
            let memory = self.means[range.clone()].iter_mut().zip(&mut self.squares[range.clone()]);
            for (((weight, start), (mean, square)), slope) in
                weights.zip(memory).zip(&self.gradient[range])
            {
                *mean += (1.0 - MEMORY.0) * (slope + FLOOR * FLOOR - *mean);
                *square += (1.0 - MEMORY.1) * (slope * slope + FLOOR * FLOOR - *square);
                let change = rate * *mean / (square.sqrt() + FLOOR) + decay * (*weight - start);
                *weight = (*weight - change).clamp(-limit, limit);
            }
        }
        self.gradient.fill(0.0);
    }
}

pub(super) fn model(
    batches: &mut [Batch],
    held_out: &Batch,
    passes: usize,
    random: &mut fastrand::Rng,
) -> (Weights, Box<Parameters>) {
    let mut descent = Descent::new(random);
    let spread = |model: &[f32]| held_out.learn(model, &mut vec![0.0; SIZE]);
    println!("error in winning chance: {:.4} held out, with the priors", spread(&descent.start));
    let steps = (passes * batches.len()) as f32;
    for pass in 0..passes {
        random.shuffle(batches);
        let mut error = 0.0;
        for (batch, step) in batches.iter().zip(pass * batches.len()..) {
            error += batch.learn(&descent.model, &mut descent.gradient) / batches.len() as f32;
            descent.step(1.0 - step as f32 / steps);
        }
        println!(
            "pass {}: {error:.4} in training, {:.4} held out",
            pass + 1,
            spread(&descent.model)
        );
    }
    let unit = |index| if index < TERMS { STEPS[usize::from(index >= OUTPUT_ROWS)] } else { 1.0 };
    let whole = |index: usize| (descent.model[index] / unit(index)).round();
    let rounded: Vec<f32> = (0..SIZE).map(|index| whole(index) * unit(index)).collect();
    println!("rounded: {:.4} held out", spread(&rounded));
    let pair = |term| [0, 1].map(|stage| whole(TERMS + 2 * term + stage) as i16);
    let byte = |index| (whole(index) as i8).cast_unsigned();
    (std::array::from_fn(pair), Box::new(std::array::from_fn(byte)))
}

/// The slope, to four places, that best turns values into the results that followed.
pub(super) fn slope(results: &[(f32, f32)]) -> f32 {
    let error = |slope| -> f32 {
        results.iter().map(|&(value, share)| (chance(slope, value) - share).powi(2)).sum()
    };
    let tried = (1..200).map(|step| step as f32 / 10_000.0).map(|slope| (error(slope), slope));
    tried.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, slope)| slope)
}
