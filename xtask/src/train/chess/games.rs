//! Games of the engine against itself.

use anyhow::Context;
use banmen::unstable::chess::{Parameters, Player, Terms, priors};
use banmen::{Chess, Game, Side};

/// The share of games that start from a Chess960 array.
const SHUFFLED: f32 = 0.1;
/// A game opens with up to so many random moves, and each later move is random by this chance.
const RANDOM_OPENING: usize = 8;
const DEVIATION: f32 = 0.01;
const DEPTH: i32 = 1;
const LINE_PLIES: usize = 8;
/// A game is given up at this lead in centipawns, or at this length.
const HOPELESS: i32 = 600;
const MOST_PLIES: usize = 160;
/// Of the games that show what a lead is worth.
const RESULT_GAMES: usize = 300;
const RESULT_DEPTH: i32 = 4;

fn opening(random: &mut fastrand::Rng) -> anyhow::Result<Chess> {
    let array = if random.f32() < SHUFFLED { random.u16(..960) } else { 518 };
    let mut game = Chess::chess960(array).context("no such array")?;
    for _ in 0..random.usize(2..=RANDOM_OPENING) {
        if let Some(chosen) = random.choice(game.legal_moves()) {
            game.play(chosen)?;
        }
    }
    Ok(game)
}

fn goes_on(game: &Chess) -> bool {
    game.outcome().is_none() && game.claim().is_none()
}

/// Plays with the priors, so that training never depends on the weights that it replaces.
pub(super) struct Positions {
    player: Player,
    random: fastrand::Rng,
}

impl Positions {
    pub(super) fn new(seed: u64) -> Self {
        let player = Player::new(&priors(), &[0; size_of::<Parameters>()]);
        Self { player, random: fastrand::Rng::with_seed(seed) }
    }

    /// The quiet positions of one more game, and of a random line from each of its moves.
    pub(super) fn next_game(&mut self) -> anyhow::Result<Vec<Terms>> {
        let (mut game, mut kept) = (opening(&mut self.random)?, Vec::new());
        for _ in 0..MOST_PLIES {
            let choice = self.player.choose(&game, DEPTH).filter(|_| goes_on(&game));
            let Some((best, _)) = choice.filter(|(_, value)| value.abs() < HOPELESS) else { break };
            kept.extend(Terms::along_a_line(&game, LINE_PLIES, &mut self.random));
            let deviates = self.random.f32() < DEVIATION;
            let other = deviates.then(|| self.random.choice(game.legal_moves())).flatten();
            game.play(other.unwrap_or(best))?;
        }
        Ok(kept)
    }
}

/// For each move of whole games: White's value, and the share of the point that White got.
pub(super) fn results(mut player: Player, seed: u64) -> anyhow::Result<Vec<(f32, f32)>> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut results = Vec::new();
    for _ in 0..RESULT_GAMES {
        let (mut game, mut values) = (opening(&mut random)?, Vec::new());
        while goes_on(&game)
            && let Some((chosen, value)) = player.choose(&game, RESULT_DEPTH)
        {
            values.push(if game.turn() == Side::First { value } else { -value });
            game.play(chosen)?;
        }
        let winner = game.outcome().and_then(|outcome| outcome.winner);
        let share = winner.map_or(0.5, |side| f32::from(side == Side::First));
        results.extend(values.into_iter().map(|value| (value as f32, share)));
    }
    Ok(results)
}
