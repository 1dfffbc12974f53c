//! The command line. It is public only for the binary, and is no part of the library's API.

mod diagram;
mod input;
mod show;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand, value_parser};
use serde_json::json;

use input::Input;

/// From any game's start, a count this deep would already take years or be 0.
const DEEPEST_PERFT: i64 = 20;

#[derive(Debug, Parser)]
#[command(version, about)]
struct Call {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print one line of JSON, also for bad input
    #[arg(long, global = true, display_order = 100)]
    json: bool,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Show the board and the state of a game
    Show(Input),
    /// Count the move sequences of a given length
    Perft {
        #[command(flatten)]
        input: Input,
        /// The length in plies; a pass is a ply
        #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=DEEPEST_PERFT))]
        depth: u32,
    },
}

impl Call {
    fn answer(&self, out: &mut impl Write) -> Result<()> {
        match &self.command {
            None => write!(out, "{}", Self::command().render_help())?,
            Some(Command::Show(input)) if self.json => show::json(&input.load()?, out)?,
            Some(Command::Show(input)) => show::text(&input.load()?, out)?,
            Some(Command::Perft { input, depth }) => {
                let leaves = input.load()?.game.perft(*depth);
                if self.json {
                    writeln!(out, "{}", json!({ "depth": depth, "leaves": leaves }))?;
                } else {
                    writeln!(out, "{leaves}")?;
                }
            }
        }
        Ok(out.flush()?)
    }
}

/// Does what the process's arguments ask. The status is 1 for bad input and 2 for a wrong call.
pub fn run() -> ExitCode {
    let call = Call::parse();
    let mut out = io::stdout().lock();
    let Err(error) = call.answer(&mut out) else { return ExitCode::SUCCESS };
    // A reader such as `head` may leave early, which is no fault.
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    // If a report cannot be written either, the status is all that is left to tell of the fault.
    if call.json {
        let _ = writeln!(out, "{}", json!({ "error": format!("{error:#}") }));
    }
    let _ = writeln!(io::stderr(), "error: {error:#}");
    ExitCode::FAILURE
}
