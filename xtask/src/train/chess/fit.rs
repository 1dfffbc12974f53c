//! Huber's least squares on the chance of winning, held towards the priors, by Adam's gradient descent.

use banmen::unstable::chess::{COUNT, TEMPO, Terms, Weights, priors};

/// Turns centipawns into a chance, so that errors count less where the game is decided anyway.
const LABEL_SLOPE: f32 = 1.0 / 220.0;
/// What a squared centipawn away from a prior costs, beside one sample's squared error.
const RESTRAINT: f32 = 4e-5;
/// A larger error pulls no harder, since it is usually a tactic, which is the search's to find.
const OUTLIER: f32 = 0.04;
const STEPS: i32 = 200;
/// In centipawns a step. It falls to zero.
const RATE: f32 = 3.0;
/// How much of the running means of the gradient and its square survives a step.
const MEMORY: (f32, f32) = (0.9, 0.99);

type Model = [[f32; 2]; COUNT];

fn chance(slope: f32, value: f32) -> f32 {
    1.0 / (1.0 + (-slope * value).exp())
}

pub(super) struct Sample {
    terms: Terms,
    target: f32,
}

impl Sample {
    pub(super) fn new(terms: Terms, value: i16) -> Self {
        Self { terms, target: chance(LABEL_SLOPE, value.into()) }
    }

    /// The model's error, and how fast it grows with a middlegame weight and an ending's.
    fn error(&self, model: &Model) -> (f32, [f32; 2]) {
        let Terms { counts, phase, scales } = &self.terms;
        let sums = counts.iter().fold([0.0; 2], |sums, &(term, count)| {
            [0, 1].map(|stage| sums[stage] + model[usize::from(term)][stage] * f32::from(count))
        });
        let value = sums[0] * phase + sums[1] * (1.0 - phase);
        let slope = LABEL_SLOPE * scales[usize::from(value <= 0.0)];
        let guess = chance(slope, value);
        let growth = slope * guess * (1.0 - guess);
        (guess - self.target, [growth * phase, growth * (1.0 - phase)])
    }
}

pub(super) fn weights(training: &[Sample], held_out: &[Sample]) -> Weights {
    let priors: Model = priors().map(|pair| pair.map(f32::from));
    let (mut model, mut means) = (priors, [(0.0, 0.0); 2 * COUNT]);
    for step in 1..=STEPS {
        let gradient = gradient(&model, training);
        let rate = RATE * (1.0 - step as f32 / STEPS as f32);
        for (index, weight) in model.as_flattened_mut().iter_mut().enumerate() {
            let pull = RESTRAINT * (*weight - priors.as_flattened()[index]);
            let (slope, (mean, square)) =
                (gradient.as_flattened()[index] + pull, &mut means[index]);
            *mean += (1.0 - MEMORY.0) * (slope - *mean);
            *square += (1.0 - MEMORY.1) * (slope * slope - *square);
            let size = (*square / (1.0 - MEMORY.1.powi(step))).sqrt() + f32::EPSILON;
            *weight -= rate * *mean / (1.0 - MEMORY.0.powi(step)) / size;
        }
    }
    let (before, after) = (spread(&priors, held_out), spread(&model, held_out));
    println!("error in winning chance, held out: {before:.4} with the priors, {after:.4} fitted");
    println!("error in winning chance, in training: {:.4}", spread(&model, training));
    // A shallow search flatters the mover. The tempo soaks that up in the fit, and is not kept.
    model[TEMPO] = priors[TEMPO];
    model.map(|pair| pair.map(|weight| weight.round() as i16))
}

fn gradient(model: &Model, samples: &[Sample]) -> Model {
    let mut gradient = [[0.0; 2]; COUNT];
    for sample in samples {
        let (error, growth) = sample.error(model);
        for &(term, count) in &sample.terms.counts {
            for (sum, growth) in gradient[usize::from(term)].iter_mut().zip(growth) {
                *sum += error.clamp(-OUTLIER, OUTLIER) * growth * f32::from(count);
            }
        }
    }
    gradient
}

/// The root of the mean squared error.
fn spread(model: &Model, samples: &[Sample]) -> f32 {
    let total: f32 = samples.iter().map(|sample| sample.error(model).0.powi(2)).sum();
    (total / samples.len() as f32).sqrt()
}

/// The slope, to four places, that best turns values into the results that followed.
pub(super) fn slope(results: &[(f32, f32)]) -> f32 {
    let error = |slope| -> f32 {
        results.iter().map(|&(value, share)| (chance(slope, value) - share).powi(2)).sum()
    };
    let tried = (1..200).map(|step| step as f32 / 10_000.0).map(|slope| (error(slope), slope));
    tried.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, slope)| slope)
}
