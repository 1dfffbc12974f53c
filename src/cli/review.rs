//! `banmen review`: judges every move of whole games.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Instant;

use anyhow::{Result, anyhow};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Map, Value, json};

use super::file::Failure;
use super::input::Input;
use super::{Report, convert};
use crate::catalog::{
    self,
    job::{Job, Runner},
};
use crate::engine::{Host, Limits};
use crate::record::format::Written;
use crate::record::{Cursor, NodeId, Record};
use crate::review::{self, Finding, Label};
use crate::rules::{AnyGame, Cell, Packed, Side};
use crate::words::{Language, Message, Word};

const DEFAULT_MOVETIME: u64 = 300;
/// Each thread's hash table.
const MEGABYTES: usize = 8;

#[derive(Debug, Args)]
pub(super) struct Review {
    #[command(flatten)]
    input: Input,
    /// The milliseconds for each move; 300 unless --nodes is given
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// The nodes for each move, which gives the same review on any machine
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// The format to write, as for convert; the game's first unless given
    #[arg(long, value_name = "FORMAT")]
    to: Option<String>,
}

struct Stopwatch(Instant);

impl Host for Stopwatch {
    fn milliseconds(&self) -> f64 {
        self.0.elapsed().as_secs_f64() * 1_000.0
    }

    fn interrupted(&self) -> bool {
        false
    }
}

impl Review {
    pub(super) fn run(&self, out: &mut impl Write, report: &mut Report) -> Result<()> {
        let mut gap = "";
        for (number, reading) in self.input.games()? {
            let Some(record) = report.accept(reading, out)? else { continue };
            let kind = record.setup.kind;
            let to = self.to.as_deref().unwrap_or(catalog::listing(kind).formats[0].id);
            let writer = convert::writer(kind, to)?;
            let review = self.judge(&record, number)?;
            let mut answer = json(&record, &review)?;
            if !report.json {
                // As with a note, an overview that cannot be written is no reason to stop.
                let _ = io::stderr().write_all(overview(&record, &review, number)?.as_bytes());
            }
            if !report.json || self.to.is_some() {
                let annotated = review.annotate(
                    catalog::reviewer(record.setup.kind),
                    &record,
                    Language::default(),
                );
                let writing = writer(&annotated, annotated.tree.line_end(NodeId::ROOT));
                let writing = writing.map_err(|message| Failure {
                    text: format!("Game {number}. {message}"),
                    line: None,
                });
                let Some(Written { text, lost }) = report.sound(writing, out)? else { continue };
                lost.iter().for_each(|message| report.note(message.to_string()));
                let text = text.trim_end_matches('\n');
                if !report.json {
                    writeln!(out, "{gap}{text}")?;
                    gap = if text.contains('\n') { "\n" } else { "" };
                }
                answer["text"] = text.into();
            }
            if report.json {
                writeln!(out, "{answer}")?;
            }
            out.flush()?;
        }
        Ok(())
    }

    fn judge(&self, record: &Record, number: usize) -> Result<review::Review> {
        let movetime = self.movetime.or(self.nodes.is_none().then_some(DEFAULT_MOVETIME));
        let limits = Limits { movetime, nodes: self.nodes, ..Limits::default() };
        let subjects = review::subjects(record);
        let bar = ProgressBar::new(subjects.len() as u64).with_prefix(format!("Game {number}"));
        bar.set_style(ProgressStyle::with_template("{prefix} {wide_bar} {pos}/{len} moves")?);
        let next = AtomicUsize::new(0);
        let work = || -> Result<Vec<(NodeId, Finding)>, Message> {
            let mut found = Vec::new();
            while let Some(&(node, _)) = subjects.get(next.fetch_add(1, Ordering::Relaxed)) {
                found.extend(search(record, node, limits)?.map(|finding| (node, finding)));
                bar.inc(1);
            }
            Ok(found)
        };
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let shares: Vec<_> = thread::scope(|scope| {
            let threads: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
            threads.into_iter().map(|thread| thread.join()).collect()
        });
        bar.finish_and_clear();
        let mut review = review::Review::default();
        for share in shares {
            let share = share.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            review.findings.extend(share.map_err(|message| anyhow!(message))?);
        }
        Ok(review)
    }
}

/// Each move gets a new engine, so that no result depends on which thread had which move.
fn search(record: &Record, node: NodeId, limits: Limits) -> Result<Option<Finding>, Message> {
    let Some((before, played)) = record.tree[node].from else { return Ok(None) };
    let (mut runner, host) = (Runner::new(MEGABYTES), Stopwatch(Instant::now()));
    runner.start(Job::review(record, before, played, limits), &host)?;
    Ok(runner.work(&host).and_then(|(report, _)| Finding::new(&report)))
}

/// Calls `each` with the cursor before each move of the main line, the move and its finding.
fn each_move(
    record: &Record,
    review: &review::Review,
    mut each: impl FnMut(&Cursor, Packed, Option<&Finding>),
) -> Result<()> {
    let mut cursor = Cursor::new(record)?;
    for node in record.tree.line(NodeId::ROOT) {
        if let Some(played) = record.tree.move_to(node) {
            each(&cursor, played, review.findings.get(&node));
        }
        cursor.enter(&record.tree, node);
    }
    Ok(())
}

fn texts(game: &dyn AnyGame, line: &[Packed]) -> Vec<String> {
    line.iter().map(|&chosen| game.move_text(chosen)).collect()
}

fn tenths(value: f32) -> f64 {
    (f64::from(value) * 10.0).round() / 10.0
}

fn json(record: &Record, review: &review::Review) -> Result<Value> {
    let (kind, mut moves) = (record.setup.kind, Vec::new());
    let reviewer = catalog::reviewer(kind);
    each_move(record, review, |cursor, played, finding| {
        let game = cursor.game();
        let text = game.move_text(played);
        let Some(finding) = finding else {
            let best = game.forced_pass().map(|pass| game.move_text(pass));
            return moves.push(json!({ "move": text, "best": best, "loss": 0.0, "label": null }));
        };
        let label = finding.label(reviewer);
        let reason = label.and_then(|_| review::explain(reviewer, record, cursor.node(), finding));
        let mut entry = json!({
            "move": text,
            "best": game.move_text(finding.best.moves[0]),
            // Rounded down, so that a loss never seems to reach a label that it lacks.
            "loss": (f64::from(finding.loss(reviewer.scale)) * 10.0).floor() / 10.0,
            "label": label.map(Label::id),
            "only_move": review::is_only_move(reviewer, record, cursor.node(), finding),
            "score": finding.played.score,
            "best_score": finding.best.score,
            "line": texts(game, &finding.best.moves),
            "reason": reason.map(|reason| json!({
                "kind": reason.kind.id,
                "missed": reason.is_missed(played),
                "text": reason.message.to_string(),
                "cells": reason.cells.iter().map(Cell::to_string).collect::<Vec<_>>(),
                "line": texts(game, &reason.line),
            })),
        });
        if let Some(discs) = finding.margin_lost(reviewer) {
            entry["discs_lost"] = discs.into();
        }
        moves.push(entry);
    })?;
    let accuracy = |side| {
        let accuracy = review.totals(reviewer, record, side).map(|(accuracy, _)| tenths(accuracy));
        (kind.side(side).id.to_owned(), json!(accuracy))
    };
    let accuracy = Map::from_iter(Side::BOTH.map(accuracy));
    let summary = review.summary(reviewer, record).map(|summary| {
        let index = summary.turning_point.map(|node| record.tree.path(node).len() - 1);
        json!({ "text": summary.message.to_string(), "turning_point": index })
    });
    Ok(json!({ "moves": moves, "accuracy": accuracy, "summary": summary }))
}

/// The bad moves, the only moves, each side's accuracy and the summary, which not every format can hold.
fn overview(record: &Record, review: &review::Review, number: usize) -> Result<String> {
    let (numbering, mut ply, mut text) = (record.numbering(), 0, format!("Game {number}\n"));
    let reviewer = catalog::reviewer(record.setup.kind);
    each_move(record, review, |cursor, played, finding| {
        let (game, (count, is_second)) = (cursor.game(), numbering.of(ply));
        let remark = |finding| {
            let is_only = review::is_only_move(reviewer, record, cursor.node(), finding);
            let praise = is_only.then(|| Word::ReviewOnlyMove.into());
            praise.or_else(|| review::remark(reviewer, record, cursor.node(), game, finding))
        };
        if let Some(remark) = finding.and_then(remark) {
            let dots = if is_second { "..." } else { "." };
            text +=
                &format!("  {:<14} {remark}\n", format!("{count}{dots} {}", game.notation(played)));
        }
        ply += 1;
    })?;
    for side in Side::BOTH {
        let Some((accuracy, margin)) = review.totals(reviewer, record, side) else {
            continue;
        };
        let name = Message::from(record.setup.kind.side(side).name);
        let discs = margin.map(|discs| format!(", discs lost {discs}")).unwrap_or_default();
        text += &format!("  {name}: accuracy {accuracy:.1}%{discs}\n");
    }
    if let Some(summary) = review.summary(reviewer, record) {
        text += &format!("  {}\n", summary.message);
    }
    Ok(text)
}
