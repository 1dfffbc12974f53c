//! One record on a board, and the place in it that the board shows.

use crate::record::{Cursor, NodeId, Record, move_list};
use crate::rules::{AnyGame, Cell, Gesture, MoveError, Outcome, Packed, Piece, Setup, Side};
use crate::words::Message;

/// A move that led to the position on the board.
#[derive(Debug)]
pub(super) struct Played {
    pub(super) side: Side,
    pub(super) gesture: Gesture,
    pub(super) notation: String,
    /// A pass that the rules made for a side with no move.
    pub(super) forced: bool,
}

#[derive(Debug)]
pub(super) struct Sitting {
    pub(super) record: Record,
    pub(super) cursor: Cursor,
    /// The far end of the line being looked at, so that stepping forward retraces stepping back.
    ahead: NodeId,
}

impl Sitting {
    /// At the end of a list of moves.
    pub(super) fn from_moves(setup: Setup, moves: &str) -> Result<Self, Message> {
        let mut record = Record::new(setup);
        let mut cursor = Cursor::new(&record).map_err(|error| error.message)?;
        let moves = move_list::play(record.setup.kind, cursor.game().duplicate().as_mut(), moves)?;
        let end = moves.into_iter().fold(NodeId::ROOT, |node, next| record.tree.child(node, next));
        cursor.go_to(&record.tree, end);
        let mut sitting = Self { record, cursor, ahead: end };
        sitting.pass_if_forced();
        Ok(sitting)
    }

    pub(super) fn game(&self) -> &dyn AnyGame {
        self.cursor.game()
    }

    pub(super) fn outcome(&self) -> Option<Outcome> {
        self.game().outcome().or(self.record.tree[self.cursor.node()].declared)
    }

    pub(super) fn pieces(&self) -> Vec<(Cell, Piece)> {
        let placed = |cell| Some((cell, self.game().piece(cell)?));
        Cell::all(self.record.setup.size).filter_map(placed).collect()
    }

    pub(super) fn play(&mut self, chosen: Packed) -> Result<(), MoveError> {
        if self.outcome().is_some() {
            return Err(MoveError::game_over());
        }
        self.cursor.play(&mut self.record.tree, chosen)?;
        self.pass_if_forced();
        self.ahead = self.cursor.node();
        Ok(())
    }

    fn pass_if_forced(&mut self) {
        while let Some(pass) = self.game().forced_pass()
            && self.cursor.play(&mut self.record.tree, pass).is_ok()
        {}
    }

    pub(super) fn can_claim(&self) -> bool {
        self.outcome().is_none() && self.game().claim().is_some()
    }

    pub(super) fn claim(&mut self) {
        if self.can_claim() {
            self.record.tree[self.cursor.node()].declared = self.game().claim().map(Outcome::draw);
        }
    }

    /// Steps back to the last position where a player had a choice.
    pub(super) fn back(&mut self) {
        while self.cursor.back(&self.record.tree).is_some() && self.game().forced_pass().is_some() {
        }
        self.pass_if_forced();
    }

    /// Steps on to the next position where a player has a choice.
    pub(super) fn forward(&mut self) {
        if let Some(next) = self.next() {
            self.cursor.enter(&self.record.tree, next);
            self.pass_if_forced();
        }
    }

    pub(super) fn next(&self) -> Option<NodeId> {
        let (tree, here) = (&self.record.tree, self.cursor.node());
        let towards = tree.ancestors(self.ahead).find(|&node| tree.parent(node) == Some(here));
        towards.or(tree[here].children.first().copied())
    }

    pub(super) fn can_undo(&self) -> bool {
        let declared = self.record.tree[self.cursor.node()].declared;
        declared.is_some() || self.last_moves().iter().any(|played| !played.forced)
    }

    /// Takes back a declared result, or else a move.
    pub(super) fn undo(&mut self) {
        if self.record.tree[self.cursor.node()].declared.take().is_none() {
            self.back();
        }
    }

    pub(super) fn redo(&mut self) {
        self.forward();
    }

    /// The last move that a player chose and the forced passes after it, oldest first.
    pub(super) fn last_moves(&self) -> Vec<Played> {
        let mut game = self.game().duplicate();
        let mut moves = Vec::new();
        while let Some(chosen) = game.undo() {
            let forced = game.forced_pass().is_some();
            let (gesture, notation) = (game.gesture(chosen), game.notation(chosen));
            moves.insert(0, Played { side: game.turn(), gesture, notation, forced });
            if !forced {
                break;
            }
        }
        moves
    }
}
