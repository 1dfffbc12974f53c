//! The score of a series, for player 0.

use std::collections::BTreeMap;
use std::fmt;

use super::play::{Fault, Played, Times};

/// Standard errors to each side, for 95% confidence.
const CONFIDENCE: f64 = 1.96;

#[derive(Default)]
pub(super) struct Tally {
    wins: u32,
    draws: u32,
    losses: u32,
    pub(super) times: [Times; 2],
    /// Each player's illegal moves, crashes and hangs.
    pub(super) faults: [[u32; 3]; 2],
    pub(super) endings: BTreeMap<String, u32>,
}

impl Tally {
    pub(super) fn add(&mut self, played: &Played) {
        match played.winner {
            Some(0) => self.wins += 1,
            Some(_) => self.losses += 1,
            None => self.draws += 1,
        }
        self.times.iter_mut().zip(played.times).for_each(|(sum, times)| sum.add(times));
        *self.endings.entry(played.ending.clone()).or_default() += 1;
        if let Some(fault) = &played.fault {
            let kind = match fault {
                Fault::IllegalMove(_) => 0,
                Fault::Crash(_) => 1,
                Fault::Hang(_) => 2,
            };
            self.faults[usize::from(played.winner == Some(0))][kind] += 1;
        }
    }

    pub(super) fn games(&self) -> u32 {
        self.wins + self.draws + self.losses
    }

    pub(super) fn mean_time(&self, player: usize) -> f64 {
        self.times[player].total / f64::from(self.times[player].moves.max(1))
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { wins, draws, losses, .. } = *self;
        let mean = |wins: f64, draws: f64, games: f64| (wins + draws / 2.0) / games;
        let games = f64::from(self.games().max(1));
        let score = 100.0 * mean(wins.into(), draws.into(), games);
        // The spread counts one more win and loss, so that a clean sweep still has an error.
        let (won, drawn, all) = (f64::from(wins + 1), f64::from(draws), games + 2.0);
        let variance = (won + drawn / 4.0) / all - mean(won, drawn, all).powi(2);
        let error = 100.0 * CONFIDENCE * (variance / games).sqrt();
        write!(f, "{score:.1}% ± {error:.1} (+{wins} ={draws} -{losses})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_error_shrinks_with_draws_and_never_vanishes() {
        let text =
            |wins, draws, losses| Tally { wins, draws, losses, ..Tally::default() }.to_string();
        assert_eq!(text(50, 0, 50), "50.0% ± 9.8 (+50 =0 -50)");
        assert_eq!(text(25, 50, 25), "50.0% ± 7.0 (+25 =50 -25)");
        assert_eq!(text(100, 0, 0), "100.0% ± 1.9 (+100 =0 -0)");
    }

    #[test]
    fn a_fault_is_the_losers() {
        let mut tally = Tally::default();
        let fault = Some(Fault::Hang(String::new()));
        tally.add(&Played { winner: Some(0), fault, ..Played::default() });
        assert_eq!(tally.faults, [[0, 0, 0], [0, 0, 1]]);
    }
}
