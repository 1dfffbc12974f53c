//! Fits the chess evaluation to another engine's values for positions from our own games.

mod fit;
mod games;
mod teacher;

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Context;
use banmen::unstable::chess::{RUNS, Terms, Weights};
use banmen::{Chess, Game};

use fit::Sample;
use teacher::Teacher;

/// One sample in so many is kept out of the fit, to measure it.
const HELD_OUT: usize = 20;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The same seed and teacher give the same weights
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The command line of the UCI engine that labels the positions
    #[arg(long)]
    teacher: String,
    /// How deeply the teacher searches
    #[arg(long, default_value_t = 4)]
    depth: u32,
    /// How many positions to label
    #[arg(long, default_value_t = 120_000, value_parser = clap::value_parser!(u64).range(100..))]
    positions: u64,
    /// A file that keeps the labelled positions; if it exists, they are read instead of made
    #[arg(long)]
    labels: Option<PathBuf>,
    /// Where to write the weights
    #[arg(long, default_value = "src/games/chess/engine/weights.rs")]
    output: PathBuf,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    let labels = match options.labels.as_ref().filter(|path| path.exists()) {
        Some(path) => std::fs::read_to_string(path)
            .with_context(|| format!("cannot read {}", path.display()))?,
        None => label(options)?,
    };
    let read = |(index, line)| sample(line).with_context(|| format!("label {}", index + 1));
    let samples: Vec<Sample> = labels.lines().enumerate().map(read).collect::<Result<_, _>>()?;
    anyhow::ensure!(samples.len() >= HELD_OUT, "there are only {} labels", samples.len());
    let (held_out, training) = samples.split_at(samples.len() / HELD_OUT);
    let weights = fit::weights(training, held_out);
    std::fs::write(&options.output, source(&weights)?)
        .with_context(|| format!("cannot write {}", options.output.display()))?;
    println!("slope {:.4}", fit::slope(&games::results(&weights, options.seed)?));
    Ok(())
}

/// One line a position: its value for the side to move, and its FEN.
fn label(options: &Options) -> anyhow::Result<String> {
    let mut teacher = Teacher::start(&options.teacher)?;
    let mut source = games::Positions::new(options.seed);
    let bar = indicatif::ProgressBar::new(options.positions);
    let (mut labels, mut count) = (String::new(), 0);
    while count < options.positions {
        for game in source.next_game()? {
            if count < options.positions
                && let Some(value) = teacher.quiet_value(&game, options.depth)?
            {
                writeln!(labels, "{value} {}", game.position())?;
                count += 1;
            }
        }
        bar.set_position(count);
    }
    bar.finish_and_clear();
    if let Some(path) = &options.labels {
        std::fs::write(path, &labels)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(labels)
}

fn sample(line: &str) -> anyhow::Result<Sample> {
    let (value, position) = line.split_once(' ').context("expected a value and a FEN")?;
    let terms = Terms::of(&Chess::from_chess960_position(position)?);
    Ok(Sample::new(terms.context("the position is not quiet")?, value.parse()?))
}

fn source(weights: &Weights) -> anyhow::Result<String> {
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
