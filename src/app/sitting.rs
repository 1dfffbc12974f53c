//! One record on a board, and the place in it that the board shows.

use super::clocks::Clocks;
use super::computer::{Opponent, Reviewing};
use super::store::{Origin, Save};
use super::swap::Swap;
use crate::record::{Cursor, LONGEST_LINE, NodeId, Record, move_list};
use crate::review::{Finding, Review};
use crate::rules::{
    AnyGame, Cell, Gesture, MoveError, Outcome, Packed, Piece, Setup, Side, sort_by_rank,
};
use crate::words::{Message, Word};

/// A move that led to the position on the board.
#[derive(Debug)]
pub(super) struct Played {
    pub(super) side: Side,
    pub(super) gesture: Gesture,
    pub(super) notation: String,
    /// A pass that the rules made for a side with no move.
    pub(super) forced: bool,
}

/// How to take back the promotion or deletion of a variation.
#[derive(Debug)]
struct Rearranged {
    parent: NodeId,
    children: Vec<NodeId>,
    at: NodeId,
}

/// A way through the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Start,
    Back,
    Forward,
    End,
    /// To the move listed before or after this one among the alternatives.
    Above,
    Below,
    /// To a node, by the number that the move list gives it.
    To(u32),
}

#[derive(Debug)]
pub(super) struct Sitting {
    pub(super) record: Record,
    pub(super) cursor: Cursor,
    /// The far end of the line being looked at, so that stepping forward retraces stepping back.
    ahead: NodeId,
    rearranged: Vec<Rearranged>,
    /// The last step was an Undo, so a new move is the game going on, not a side line.
    taken_back: bool,
    /// The board got here by play, not by stepping through moves already made.
    is_live: bool,
    pub(super) opponent: Option<Opponent>,
    pub(super) clocks: Option<Clocks>,
    pub(super) swap: Option<Swap>,
    pub(super) review: Review,
    pub(super) reviewing: Option<Reviewing>,
    /// It has just been opened from a record.
    pub(super) is_imported: bool,
    pub(super) origin: Option<Origin>,
    /// The save that needs no writing, as it is already stored or holds nothing of the player's.
    pub(super) stored: Option<Save>,
}

impl Sitting {
    pub(super) fn new(record: Record, at: NodeId) -> Result<Self, Message> {
        let mut cursor = Cursor::new(&record).map_err(|error| error.message)?;
        cursor.go_to(&record.tree, at);

        let mut sitting = Self {
            record,
            cursor,
            ahead: at,
            rearranged: Vec::new(),
            taken_back: false,
            is_live: false,
            opponent: None,
            clocks: None,
            swap: None,
            review: Review::default(),
            reviewing: None,
            is_imported: false,
            origin: None,
            stored: None,
        };
        sitting.pass_if_forced();
        Ok(sitting)
    }

    /// At the usual start of these options.
    pub(super) fn unplayed(setup: Setup) -> Self {
        let mut sitting = Self::new(Record::new(setup), NodeId::ROOT).expect("the start is legal");
        sitting.stored = Some(sitting.save());
        sitting
    }

    /// At the end of a list of moves.
    pub(super) fn from_moves(setup: Setup, moves: &str) -> Result<Self, Message> {
        let mut game = setup.start().map_err(|error| error.message)?;
        let moves = move_list::play(setup.kind, game.as_mut(), moves)?;
        let mut record = Record::new(setup);
        let end = moves.into_iter().fold(NodeId::ROOT, |node, next| record.tree.child(node, next));
        Self::new(record, end)
    }

    pub(super) fn save(&self) -> Save {
        Save::new(self)
    }

    pub(super) fn is_from(&self, key: &str) -> bool {
        self.origin.as_ref().is_some_and(|origin| origin.key == key)
    }

    /// Whether it holds nothing of a player's. The computer's opening move does not count.
    pub(super) fn is_blank(&self) -> bool {
        let tree = &self.record.tree;
        let opens = self.opponent.is_some_and(|opponent| opponent.side == Side::First);
        self.record.is_blank()
            || (opens && self.record.setup.is_usual_start() && tree.walk().count() == 2)
    }

    pub(super) fn set_opponent(&mut self, opponent: Option<Opponent>) {
        (self.opponent, self.is_live) = (opponent, true);
    }

    fn is_computer(&self, side: Side) -> bool {
        self.opponent.is_some_and(|opponent| opponent.side == side)
    }

    /// The computer stays out of it while the player looks back through the game.
    pub(super) fn awaits_computer(&self) -> bool {
        let is_last = self.record.tree[self.cursor.node()].children.is_empty();
        self.is_computer(self.actor())
            && !self.is_paused()
            && (self.is_live || is_last)
            && self.outcome().is_none()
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
        let (tree, parent) = (&self.record.tree, self.cursor.node());
        if self.outcome().is_some() {
            return Err(MoveError::game_over());
        } else if tree.ancestors(parent).count() > LONGEST_LINE {
            return Err(MoveError::new("too-long", Vec::new(), Word::LineFull));
        }
        self.cursor.play(&mut self.record.tree, chosen)?;
        // A record with a result of its own is being studied, so its main line stands.
        if std::mem::take(&mut self.taken_back) && self.record.details.result.is_none() {
            let played = self.cursor.node();
            sort_by_rank(&mut self.record.tree[parent].children, |&child| child != played);
        }
        self.pass_if_forced();
        self.ahead = self.cursor.node();
        self.rearranged.clear();
        self.is_live = true;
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

    /// Ends the game here, unless it is over.
    pub(super) fn declare(&mut self, outcome: Outcome) {
        if self.outcome().is_none() {
            self.record.tree[self.cursor.node()].declared = Some(outcome);
            self.rearranged.clear();
        }
    }

    /// The board only ever rests where a player has a choice, so forced passes are stepped over.
    pub(super) fn step(&mut self, step: Step) {
        let (tree, here) = (&self.record.tree, self.cursor.node());
        let beside = |offset| {
            let chosen = self.last_choice()?;
            let siblings = &tree[tree.parent(chosen)?].children;
            let index = siblings.iter().position(|&node| node == chosen)?;
            siblings.get(index.checked_add_signed(offset)?).copied()
        };
        let target = match step {
            Step::Start => Some(NodeId::ROOT),
            Step::Back => self.last_choice().and_then(|node| tree.parent(node)),
            Step::Forward => self.next(),
            Step::End if self.leads_ahead(here) => Some(tree.line_end(self.ahead)),
            Step::End => Some(tree.line_end(here)),
            Step::Above => beside(-1),
            Step::Below => beside(1),
            Step::To(number) => tree.walk().find(|node| node.number() == number),
        };
        if let Some(target) = target {
            self.go_to(target);
        }
    }

    fn go_to(&mut self, target: NodeId) {
        self.cursor.go_to(&self.record.tree, target);
        self.pass_if_forced();
        (self.taken_back, self.is_live) = (false, false);
        if !self.leads_ahead(target) {
            self.ahead = target;
        }
    }

    fn leads_ahead(&self, node: NodeId) -> bool {
        self.record.tree.ancestors(self.ahead).any(|known| known == node)
    }

    pub(super) fn next(&self) -> Option<NodeId> {
        let (tree, here) = (&self.record.tree, self.cursor.node());
        let towards = tree.ancestors(self.ahead).find(|&node| tree.parent(node) == Some(here));
        towards.or(tree[here].children.first().copied())
    }

    /// The node of the last move that a player chose.
    pub(super) fn last_choice(&self) -> Option<NodeId> {
        let moves = self.last_moves();
        moves.first().filter(|played| !played.forced)?;
        self.record.tree.ancestors(self.cursor.node()).nth(moves.len() - 1)
    }

    /// What the review found of the last chosen move, with the position before it.
    pub(super) fn finding(&self) -> Option<(NodeId, &Finding)> {
        let node = self.last_choice()?;
        self.record.tree.parent(node).zip(self.review.findings.get(&node))
    }

    /// Adds legal moves after a node, and shows the first of them that was not just on the board.
    pub(super) fn add_line(&mut self, after: NodeId, moves: &[Packed]) {
        let here = self.cursor.node();
        self.go_to(after);
        let mut cursor = self.cursor.clone();
        let play =
            |&chosen| cursor.play(&mut self.record.tree, chosen).ok().map(|()| cursor.node());
        let added: Vec<NodeId> = moves.iter().map_while(play).collect();
        self.rearranged.clear();
        self.ahead = added.last().copied().unwrap_or(here);
        self.go_to(added.into_iter().find(|&node| node != here).unwrap_or(here));
    }

    /// The first move of the variation that the board is in.
    pub(super) fn variation(&self) -> Option<NodeId> {
        let tree = &self.record.tree;
        let branches =
            |&node: &NodeId| tree.parent(node).is_some_and(|up| tree[up].children[0] != node);
        tree.ancestors(self.cursor.node()).find(branches)
    }

    /// Makes this variation the line that it branches from.
    pub(super) fn promote(&mut self) {
        if let Some(node) = self.variation() {
            self.rearrange(node, |children| sort_by_rank(children, |&child| child != node));
        }
    }

    /// Deletes the last move and everything after it.
    pub(super) fn delete(&mut self) {
        if let Some(node) = self.last_choice() {
            self.rearrange(node, |children| children.retain(|&child| child != node));
            self.step(Step::Back);
            self.ahead = self.cursor.node();
        }
    }

    fn rearrange(&mut self, node: NodeId, change: impl FnOnce(&mut Vec<NodeId>)) {
        if let Some(parent) = self.record.tree.parent(node) {
            let children = &mut self.record.tree[parent].children;
            let at = self.cursor.node();
            self.rearranged.push(Rearranged { parent, children: children.clone(), at });
            change(children);
        }
    }

    pub(super) fn can_undo(&self) -> bool {
        let declared = self.record.tree[self.cursor.node()].declared;
        !self.rearranged.is_empty() || declared.is_some() || self.last_turn().is_some()
    }

    /// The position before the last move that a person chose.
    fn last_turn(&self) -> Option<NodeId> {
        let mut cursor = self.cursor.clone();
        while cursor.back(&self.record.tree).is_some() {
            if cursor.game().forced_pass().is_none() && !self.is_computer(self.actor_at(&cursor)) {
                return Some(cursor.node());
            }
        }
        None
    }

    /// Steps on to the next turn of a person.
    pub(super) fn redo(&mut self) {
        self.step(Step::Forward);
        while self.is_computer(self.game().turn()) && self.next().is_some() {
            self.step(Step::Forward);
        }
    }

    /// Takes back a change to the tree, or a declared result, or else a move.
    pub(super) fn undo(&mut self) {
        if let Some(Rearranged { parent, children, at }) = self.rearranged.pop() {
            self.record.tree[parent].children = children;
            self.go_to(at);
        } else if self.record.tree[self.cursor.node()].declared.take().is_none()
            && let Some(turn) = self.last_turn()
        {
            self.go_to(turn);
            self.taken_back = true;
        }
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
