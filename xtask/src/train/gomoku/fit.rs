//! Fits weights to choices by logistic regression, held near their priors.

const BATCH: usize = 128;
const EPOCHS: usize = 12;
/// The first step, and the spread of a weight around its prior, in log-odds.
const STEP: f32 = 0.004;
const SPREAD: f32 = 0.15;

/// Places among the weights, and how often each counts.
pub type Terms = Vec<(u16, i16)>;

/// Options, each as likely as `e` to the sum of its terms.
pub struct Example {
    pub options: Vec<Terms>,
    /// The chance that the first should have. The second should have the rest.
    pub target: f32,
}

impl Example {
    fn chances(&self, weights: &[f32]) -> Vec<f32> {
        let term = |&(place, count): &(u16, i16)| weights[usize::from(place)] * f32::from(count);
        let sums: Vec<f32> =
            self.options.iter().map(|terms| terms.iter().map(term).sum()).collect();
        let most = sums.iter().copied().fold(f32::MIN, f32::max);
        let odds: Vec<f32> = sums.iter().map(|sum| (sum - most).exp()).collect();
        let total: f32 = odds.iter().sum();
        odds.iter().map(|odds| odds / total).collect()
    }
}

/// Adam's method with a falling step. Returns the mean cross-entropy of the last epoch.
pub fn fit(
    weights: &mut [f32],
    priors: &[f32],
    examples: &mut [Example],
    random: &mut fastrand::Rng,
) -> f32 {
    let mut moments = vec![(0.0, 1e-4); weights.len()];
    let pull = 1.0 / (SPREAD * SPREAD * examples.len() as f32);
    let mut loss = 0.0;
    for epoch in 0..EPOCHS {
        random.shuffle(examples);
        let step = STEP * (1.0 - epoch as f32 / EPOCHS as f32).powi(2);
        loss = 0.0;
        for batch in examples.chunks(BATCH) {
            let mut slopes: Vec<f32> =
                weights.iter().zip(priors).map(|(weight, prior)| pull * (weight - prior)).collect();
            for example in batch {
                let targets = [example.target, 1.0 - example.target];
                for (index, chance) in example.chances(weights).into_iter().enumerate() {
                    let target = targets.get(index).copied().unwrap_or(0.0);
                    loss -= target * chance.max(1e-9).ln();
                    for &(place, count) in &example.options[index] {
                        slopes[usize::from(place)] +=
                            (chance - target) * f32::from(count) / BATCH as f32;
                    }
                }
            }
            for ((weight, slope), (mean, square)) in
                weights.iter_mut().zip(slopes).zip(&mut moments)
            {
                *mean += 0.1 * (slope - *mean);
                *square += 0.002 * (slope * slope - *square);
                *weight -= step * *mean / (square.sqrt() + 1e-6);
            }
        }
    }
    loss / examples.len() as f32
}
