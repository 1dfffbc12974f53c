use anyhow::{Result, anyhow};

use crate::record::move_list;
use crate::rules::{AnyGame, MoveError, Packed, Setup};

/// A position to search, with the moves that led to it.
#[derive(Clone, Debug)]
pub(crate) struct Root {
    pub(crate) setup: Setup,
    pub(crate) moves: Vec<Packed>,
    pub(crate) game: Box<dyn AnyGame>,
}

impl Root {
    /// After a written list of moves.
    pub(crate) fn new(setup: Setup, list: &str) -> Result<Self> {
        let mut game = setup.start()?;
        let moves =
            move_list::play(setup.kind, &mut *game, list).map_err(|message| anyhow!(message))?;
        Ok(Self { setup, moves, game })
    }

    pub(crate) fn play(&mut self, chosen: Packed) -> Result<(), MoveError> {
        self.game.play(chosen).map(|()| self.moves.push(chosen))
    }

    /// Takes moves back until so many are left.
    pub(crate) fn rewind(&mut self, length: usize) {
        while self.moves.len() > length {
            self.moves.pop();
            self.game.undo();
        }
    }

    /// A line as programs exchange it.
    pub(crate) fn texts(&self, line: &[Packed]) -> Vec<String> {
        line.iter().map(|&chosen| self.game.move_text(chosen)).collect()
    }
}
