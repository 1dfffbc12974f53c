//! How every command is told which game to work on.

use anyhow::{Result, anyhow};
use clap::Args;

use crate::games;
use crate::record::move_list;
use crate::rules::{AnyGame, Gesture, Kind, Setup};

/// The values stay text here, so that the games judge them as they do a link's.
#[derive(Debug, Args)]
pub(super) struct Input {
    #[arg(long, help = game_help())]
    game: String,
    #[arg(long, help = rule_help())]
    rule: Option<String>,
    /// The board's size, in a game that has a choice
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: Option<String>,
    /// The position to start from, as `show` prints it
    #[arg(long, allow_hyphen_values = true)]
    position: Option<String>,
    /// The moves to play first, separated by spaces or commas
    #[arg(long, allow_hyphen_values = true)]
    moves: Option<String>,
}

fn game_help() -> String {
    let ids: Vec<&str> = games::kinds().map(|kind| kind.id).collect();
    format!("One of {}", ids.join(", "))
}

fn rule_help() -> String {
    let choices = |kind: &Kind| {
        let ids: Vec<&str> = kind.rules.iter().map(|rule| rule.id).collect();
        format!("\n  {}: {}", kind.id, ids.join(", "))
    };
    let lines: String = games::kinds().filter(|kind| kind.rules.len() > 1).map(choices).collect();
    format!("The rule; the first is the default{lines}")
}

/// A move in the forms that can only be worked out from the position before it.
#[derive(Debug)]
pub(super) struct Played {
    pub(super) text: String,
    pub(super) notation: String,
    pub(super) gesture: Gesture,
}

/// A game after its last move.
#[derive(Debug)]
pub(super) struct Loaded {
    pub(super) setup: Setup,
    pub(super) moves: Vec<Played>,
    pub(super) game: Box<dyn AnyGame>,
}

impl Input {
    pub(super) fn load(&self) -> Result<Loaded> {
        let kind = games::find(&self.game)?;
        let [rule, size, position, list] =
            [&self.rule, &self.size, &self.position, &self.moves].map(Option::as_deref);
        let setup = Setup::parse(kind, rule, size, position)?;
        let mut game = setup.start()?;
        let line = move_list::play(kind, &mut *game.duplicate(), list.unwrap_or_default())
            .map_err(|message| anyhow!(message))?;
        let mut moves = Vec::new();
        for chosen in line {
            let (text, notation) = (game.move_text(chosen), game.notation(chosen));
            moves.push(Played { text, notation, gesture: game.gesture(chosen) });
            game.play_recorded(chosen)?;
        }
        Ok(Loaded { setup, moves, game })
    }
}
