//! Judges the moves of a game, on one scale for all games: the chance of winning.

mod annotate;
mod case;
mod finding;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use annotate::remark;
pub(crate) use case::{Case, Evaluation, Reviewer, Win, after, placed};
pub(crate) use finding::{Finding, Label, Reason, chance};

use std::collections::HashMap;

use crate::engine::{Limits, Request};
use crate::games::{self, job::Job};
use crate::record::{Cursor, NodeId, Record};
use crate::rules::{Packed, Side};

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

/// The search that judges a legal move from the position at `before`, in about so many milliseconds.
pub(crate) fn job(record: &Record, before: NodeId, played: Packed, milliseconds: u64) -> Job {
    let limits = Limits { movetime: Some(milliseconds), ..Limits::default() };
    limited_job(record, before, played, limits)
}

/// The same within any limits, which a position that its game solves ignores.
pub(crate) fn limited_job(record: &Record, before: NodeId, played: Packed, limits: Limits) -> Job {
    let solves = games::listing(record.setup.kind).reviewer.solves;
    let solve = Cursor::at(record, before).is_ok_and(|cursor| solves(cursor.game()));
    let limits = if solve { Limits::default() } else { limits };
    Job::new(record, before, Request { limits, solve, also: Some(played), ..Request::default() })
}

/// Why the move that a finding judges was bad, where the rules or the search prove it.
pub(crate) fn explain(record: &Record, before: NodeId, finding: &Finding) -> Option<Reason> {
    let Record { setup, tree, .. } = record;
    if finding.best.moves.first()? == finding.played.moves.first()? {
        return None;
    }
    let cursor = Cursor::at(record, before).ok()?;
    let history = tree.path(before).into_iter().filter_map(|node| tree.move_to(node)).collect();
    let case = Case { setup, history, game: cursor.game(), finding };
    (games::listing(setup.kind).reviewer.explain)(&case)
}

impl Review {
    /// The mean accuracy of a side's judged moves, and the margin that they lost in a game that has one.
    pub(crate) fn totals(&self, record: &Record, side: Side) -> Option<(f32, Option<i32>)> {
        let kind = record.setup.kind;
        let own = subjects(record).into_iter().filter(|(_, mover)| *mover == side);
        let findings: Vec<&Finding> =
            own.filter_map(|(node, _)| self.findings.get(&node)).collect();
        let accuracy: f32 = findings.iter().map(|finding| finding.accuracy(kind)).sum();
        let margin = findings.iter().map(|finding| finding.margin_lost(kind)).sum();
        (!findings.is_empty()).then(|| (accuracy / findings.len() as f32, margin))
    }
}
