//! Prints a number of chess games of random moves as PGN, always the same ones.

use std::error::Error;
use std::io::{BufWriter, Write, stdout};

use banmen::{Chess, Game, Side};

fn main() -> Result<(), Box<dyn Error>> {
    let count: u32 = std::env::args().nth(1).ok_or("Usage: random_games COUNT")?.parse()?;
    let mut random = fastrand::Rng::with_seed(1);
    let mut out = BufWriter::new(stdout().lock());
    for round in 1..=count {
        let (mut game, mut moves) = (Chess::new(), String::new());
        for ply in 0..random.u32(40..=120) {
            let Some(chosen) = random.choice(game.legal_moves()) else { break };
            if ply % 2 == 0 {
                moves += &format!("{}. ", ply / 2 + 1);
            }
            moves += &game.san(chosen)?;
            moves.push(if ply % 10 == 9 { '\n' } else { ' ' });
            game.play(chosen)?;
        }
        let result = match game.outcome().and_then(|outcome| outcome.winner) {
            Some(Side::First) => "1-0",
            Some(Side::Second) => "0-1",
            None => "1/2-1/2",
        };
        writeln!(out, "[Event \"Random moves\"]\n[Site \"?\"]\n[Date \"2024.03.09\"]")?;
        writeln!(out, "[Round \"{round}\"]\n[White \"First\"]\n[Black \"Second\"]")?;
        writeln!(out, "[Result \"{result}\"]\n\n{moves}{result}\n")?;
    }
    Ok(out.flush()?)
}
