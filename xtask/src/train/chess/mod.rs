//! Fits the chess evaluation to another engine's values for positions from our own games.

mod fit;
mod games;
mod teacher;

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Context;
use banmen::unstable::chess::{Player, RUNS, Weights};

use fit::Batch;
use teacher::Teacher;

/// The samples of a step of the descent.
const BATCH: u64 = 2_048;
/// So many more, from other games, are kept out of the fit to measure it.
const HELD_OUT: u64 = 100_000;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The same seed and teacher give the same weights
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The network that labels the positions, as `stockfish export_net FILE` of version 15.1 writes it
    #[arg(long, value_name = "FILE")]
    teacher: PathBuf,
    /// How many positions to label. Each takes about half a kilobyte of memory
    #[arg(long, default_value_t = 10_000_000, value_parser = clap::value_parser!(u64).range(BATCH..))]
    positions: u64,
    /// How many times the fit goes through them
    #[arg(long, default_value_t = 8)]
    passes: usize,
    /// Where to write weights.rs and network.bin
    #[arg(long, value_name = "FOLDER", default_value = "src/games/chess/engine")]
    output: PathBuf,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    anyhow::ensure!(options.output.is_dir(), "{} is not a folder", options.output.display());
    let teacher = Teacher::open(&options.teacher)?;
    let mut source = games::Positions::new(options.seed);
    let mut random = fastrand::Rng::with_seed(!options.seed);
    let mut label = |positions, batches| -> anyhow::Result<Vec<Batch>> {
        let mut batches: Vec<Batch> = (0..batches).map(|_| Batch::default()).collect();
        let bar = indicatif::ProgressBar::new(positions);
        while bar.position() < positions {
            let game = source.next_game()?;
            for terms in &game {
                let place = random.usize(..batches.len());
                batches[place].push(terms, teacher.value(&terms.inputs));
            }
            bar.inc(game.len() as u64);
        }
        bar.finish_and_clear();
        Ok(batches)
    };
    let held_out = label(HELD_OUT, 1)?;
    let mut batches = label(options.positions, options.positions / BATCH)?;
    let (weights, network) = fit::model(&mut batches, &held_out[0], options.passes, &mut random);
    for (name, bytes) in
        [("weights.rs", source_of(&weights)?.as_bytes()), ("network.bin", &*network)]
    {
        let path = options.output.join(name);
        std::fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
    }
    let results = games::results(Player::new(&weights, &network), options.seed)?;
    println!("slope {:.4}", fit::slope(&results));
    Ok(())
}

fn source_of(weights: &Weights) -> anyhow::Result<String> {
    let mut text = "//! Written by `cargo lab train-chess`.\n\nuse super::terms::Weights;\n\n\
        #[rustfmt::skip]\npub(super) static WEIGHTS: Weights = [\n"
        .to_owned();
    let mut rest = &weights[..];
    for &(name, length) in RUNS {
        writeln!(text, "    // {name}")?;
        for row in rest[..length].chunks(8) {
            let pairs: Vec<String> = row.iter().map(|pair| format!("{pair:?},")).collect();
            writeln!(text, "    {}", pairs.join(" "))?;
        }
        rest = &rest[length..];
    }
    Ok(text + "];\n")
}
