//! One figure for how well a side played, by lichess's method.

use super::{Finding, Reviewer};
use crate::engine::Score;
use crate::rules::Side;

/// The positions over which the chances' movement is measured: a tenth of the game, within these.
const WINDOW: [usize; 2] = [2, 8];
/// The least and the most that a move weighs.
const WEIGHT: [f32; 2] = [0.5, 12.0];

/// The mean of two means over a side's moves: the harmonic one, which a few bad moves pull down,
/// and one that weighs each move by how much the chances were moving. `moves` is the whole game.
pub(super) fn of_side(reviewer: &Reviewer, moves: &[(Side, &Finding)], side: Side) -> Option<f32> {
    let (mut count, mut inverses, mut weighted, mut weights) = (0.0, 0.0, 0.0, 0.0);
    for (&(mover, finding), weight) in moves.iter().zip(movement(reviewer, moves)) {
        if mover == side {
            // A count goes on moving in a game that is decided, so its moves weigh the same.
            let weight = if finding.margin_lost(reviewer).is_some() { 1.0 } else { weight };
            let accuracy = of_move(reviewer, finding);
            count += 1.0;
            inverses += 1.0 / accuracy.max(1.0);
            weighted += weight * accuracy;
            weights += weight;
        }
    }
    (count > 0.0).then(|| (count / inverses + weighted / weights) / 2.0)
}

pub(crate) fn of_move(reviewer: &Reviewer, finding: &Finding) -> f32 {
    // Each unit of a margin counts for the points of chance that it is worth in an even game.
    let points = 25.0 * reviewer.scale.slope * reviewer.scale.unit as f32;
    let margin = finding.margin_lost(reviewer).map(|margin| margin as f32 * points);
    let loss = margin.unwrap_or_else(|| finding.loss(reviewer.scale));
    (103.1668 * (-0.04354 * loss).exp() - 3.1669).clamp(0.0, 100.0)
}

/// For each move, the standard deviation of the chances in the positions that lead up to its own.
fn movement(reviewer: &Reviewer, moves: &[(Side, &Finding)]) -> Vec<f32> {
    let start = moves.first().map(|&(side, finding)| (side, finding.best.score));
    let rest = moves.iter().map(|&(side, finding)| (side, finding.played.score));
    let for_first = |(side, score): (Side, Score)| {
        reviewer.scale.chance(if side == Side::First { score } else { score.reversed() })
    };
    let chances: Vec<f32> = start.into_iter().chain(rest).map(for_first).collect();
    let size = (moves.len() / 10).clamp(WINDOW[0], WINDOW[1]);
    let deviation = |ply: usize| {
        let window = &chances[(ply + 2).saturating_sub(size)..][..size];
        let mean = window.iter().sum::<f32>() / size as f32;
        let squares: f32 = window.iter().map(|chance| (chance - mean).powi(2)).sum();
        (squares / size as f32).sqrt().clamp(WEIGHT[0], WEIGHT[1])
    };
    (0..moves.len()).map(deviation).collect()
}
