//! The games, and the one list through which shared code knows them.

pub(crate) mod chess;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod conformance;
pub(crate) mod gomoku;
pub(crate) mod othello;
pub(crate) mod tictactoe;

use crate::rules::{Kind, SetupError};
use crate::words::{Word, excerpt};

/// In the order of the chooser. The page opens on the first.
pub(crate) static GAMES: &[&Kind] =
    &[&gomoku::KIND, &othello::KIND, &tictactoe::KIND, &chess::KIND];

/// The game with this id or alias, in either case.
pub(crate) fn find(name: &str) -> Result<&'static Kind, SetupError> {
    let answers = |kind: &&Kind| {
        kind.aliases.iter().chain([&kind.id]).any(|known| known.eq_ignore_ascii_case(name))
    };
    GAMES.iter().copied().find(answers).ok_or_else(|| {
        let choices: Vec<&str> = GAMES.iter().map(|kind| kind.id).collect();
        let message = Word::GameUnknown.with("text", excerpt(name));
        SetupError::new(message.with("choices", choices.join(", ")))
    })
}
