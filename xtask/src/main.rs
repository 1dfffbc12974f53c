//! Development tasks, run as `cargo xtask TASK`; matches and training as `cargo lab TASK`.

#[cfg(feature = "lab")]
mod arena;
#[cfg(feature = "bundle")]
mod bundle;
#[cfg(feature = "bundle")]
mod single_file;
#[cfg(feature = "bundle")]
mod site;
#[cfg(feature = "lab")]
mod train;

use clap::Parser;

/// Development tasks for Banmen.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build www/pkg/banmen.js, dist/banmen.html and dist/site (needs the wasm32-unknown-unknown target)
    #[cfg(feature = "bundle")]
    Bundle,
    /// Train the gomoku evaluation and move order by self-play
    #[cfg(feature = "lab")]
    TrainGomoku(train::gomoku::Options),
    /// Play two engine programs against each other
    #[cfg(feature = "lab")]
    Match(Box<arena::Match>),
    /// Play each level against the one below
    #[cfg(feature = "lab")]
    Levels(arena::Ladder),
    /// Fit the chess evaluation to a UCI engine's values for positions from self-play
    #[cfg(feature = "lab")]
    TrainChess(train::chess::Options),
    /// Train the othello evaluation from zero by self-play
    #[cfg(feature = "lab")]
    TrainOthello(train::othello::Options),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        #[cfg(feature = "bundle")]
        Task::Bundle => bundle::run(),
        #[cfg(feature = "lab")]
        Task::TrainGomoku(options) => train::gomoku::run(&options),
        #[cfg(feature = "lab")]
        Task::Match(task) => task.run(),
        #[cfg(feature = "lab")]
        Task::Levels(task) => task.run(),
        #[cfg(feature = "lab")]
        Task::TrainChess(options) => train::chess::run(&options),
        #[cfg(feature = "lab")]
        Task::TrainOthello(options) => train::othello::run(&options),
    }
}
