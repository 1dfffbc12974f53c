//! Development tasks, run as `cargo xtask TASK`; matches and training as `cargo lab TASK`.

#[cfg(feature = "bundle")]
mod bundle;
#[cfg(feature = "bundle")]
mod single_file;

use clap::Parser;

/// Development tasks for Banmen.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build www/pkg/banmen.js and dist/banmen.html (needs the wasm32-unknown-unknown target)
    #[cfg(feature = "bundle")]
    Bundle,
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        #[cfg(feature = "bundle")]
        Task::Bundle => bundle::run(),
    }
}
