//! Development tasks, run as `cargo xtask TASK`.

mod bundle;
mod single_file;

use clap::Parser;

/// Development tasks for Banmen.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build www/pkg/banmen.js and dist/banmen.html (needs the wasm32-unknown-unknown target)
    Bundle,
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Bundle => bundle::run(),
    }
}
