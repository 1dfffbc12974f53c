//! Judges the moves of a game, on one scale for all games: the chance of winning.

mod accuracy;
mod annotate;
mod case;
mod finding;
mod puzzler;
mod reason;
mod summary;

pub(crate) use accuracy::of_move as accuracy_of_move;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use annotate::remark;
pub(crate) use case::{Case, Evaluation, Reviewer, Win, after, placed};
pub(crate) use finding::{Finding, Label};
pub(crate) use puzzler::{Description, Glance, Goal, Method, Proof, Puzzler, Solution};
pub(crate) use reason::{FORCED_WIN, FORK, IMMEDIATE_WIN, Motif, Reason, distinct};
pub(crate) use summary::Summary;

use std::collections::HashMap;

use crate::record::{Cursor, NodeId, Record};
use crate::rules::Side;

/// What the searches found, by the node of the move that each judges.
#[derive(Clone, Debug, Default)]
pub(crate) struct Review {
    pub(crate) findings: HashMap<NodeId, Finding>,
}

/// The moves of the main line that a player chose, in order, each with its side.
pub(crate) fn subjects(record: &Record) -> Vec<(NodeId, Side)> {
    let Ok(mut cursor) = Cursor::new(record) else { return Vec::new() };
    let judged = |node| {
        let (side, is_forced) = (cursor.game().turn(), cursor.game().forced_pass().is_some());
        let legal = cursor.game().gestures();
        let is_legal = legal.iter().any(|(_, known)| record.tree.move_to(node) == Some(*known));
        cursor.enter(&record.tree, node);
        (is_legal && !is_forced).then_some((node, side))
    };
    record.tree.line(NodeId::ROOT).filter_map(judged).collect()
}

/// Why the move that a finding judges was bad, where the rules or the search prove it.
pub(crate) fn explain(
    reviewer: &Reviewer,
    record: &Record,
    before: NodeId,
    finding: &Finding,
) -> Option<Reason> {
    if finding.best.moves.first()? == finding.played.moves.first()? {
        return None;
    }
    (reviewer.explain)(&Case::new(record, before, finding)?)
}

/// Whether the move that a finding judges was the only good one, and took some finding.
pub(crate) fn is_only_move(
    reviewer: &Reviewer,
    record: &Record,
    before: NodeId,
    finding: &Finding,
) -> bool {
    finding.stands_alone(reviewer)
        && Case::new(record, before, finding).is_some_and(|case| !(reviewer.is_obvious)(&case))
}

impl Review {
    /// The accuracy of a side's judged moves, and the margin that they lost in a game that has one.
    pub(crate) fn totals(
        &self,
        reviewer: &Reviewer,
        record: &Record,
        side: Side,
    ) -> Option<(f32, Option<i32>)> {
        let judged = |(node, mover)| Some((mover, self.findings.get(&node)?));
        let moves: Vec<(Side, &Finding)> =
            subjects(record).into_iter().filter_map(judged).collect();
        let own = moves.iter().filter(|(mover, _)| *mover == side);
        let margin = own.map(|(_, finding)| finding.margin_lost(reviewer)).sum();
        Some((accuracy::of_side(reviewer, &moves, side)?, margin))
    }
}
