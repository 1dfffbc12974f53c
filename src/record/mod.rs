//! Games as they are kept: lists of moves and the move tree.

mod cursor;
pub(crate) mod move_list;
mod tree;

pub(crate) use cursor::Cursor;
pub(crate) use tree::{NodeId, Tree};

use crate::rules::Setup;

/// One game: where it starts, and every move tried from there.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub(crate) setup: Setup,
    pub(crate) tree: Tree,
}

impl Record {
    pub(crate) fn new(setup: Setup) -> Self {
        Self { setup, tree: Tree::default() }
    }
}
