//! Games as they are kept: lists of moves and the move tree.

pub(crate) mod move_list;
