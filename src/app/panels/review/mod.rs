//! The Review tab: judges the main line, a move to each worker, and says what it found.

mod view;

use serde::Deserialize;

use super::figures::{sequence, values_every_cell};
use crate::app::board::{Pointer, PositionId};
use crate::app::context::Context;
use crate::app::current;
use crate::app::feature::Feature;
use crate::app::part::Part;
use crate::app::screen::Scene;
use crate::app::searches::{Found, Key, Search, Urgency};
use crate::catalog::{self, job::Job};
use crate::engine::Limits;
use crate::record::{Cursor, NodeId, Record};
use crate::review::{self, Finding, Label, Reason};
use crate::rules::Side;
use crate::words::Word;

/// The time that a whole game may take, and the least and the most of it for one move, in
/// milliseconds. Only a move whose label is in doubt uses all of its share.
const GAME_TIME: u64 = 21_000;
const MOVE_TIME: [u64; 2] = [180, 900];

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Action {
    /// Judges the moves that have not been, so a cancelled review goes on where it stopped.
    Begin,
    Cancel,
    NextMistake,
    /// Adds the better line as a variation.
    ShowBetter,
    /// Adds the line that proves the reason.
    ShowProof,
    TryAgain,
}

/// A review under way.
#[derive(Debug)]
struct Running {
    game: u64,
    waiting: Vec<NodeId>,
    milliseconds: u64,
}

/// The main line alone, which is all that a review looks at.
#[derive(Debug)]
struct MainLine {
    end: PositionId,
    record: Record,
    /// The moves that a player chose, each with its side.
    subjects: Vec<(NodeId, Side)>,
}

/// What the review says of the whole game. It is worked out only when the game has changed.
#[derive(Debug, Default)]
struct Totals {
    as_of: Option<(PositionId, usize)>,
    /// By side: the accuracy, and the margin lost in a game that has one.
    sides: [Option<(f32, Option<i32>)>; 2],
    /// The game in two sentences.
    summary: Option<review::Summary>,
}

/// The last move, where the review has found it wanting.
struct Fault<'a> {
    before: Cursor,
    finding: &'a Finding,
    label: Label,
    reason: Option<Reason>,
}

#[derive(Debug, Default)]
pub(crate) struct Review {
    running: Option<Running>,
    main: Option<MainLine>,
    totals: Totals,
}

fn label_of(node: NodeId, cx: &Context) -> Option<Label> {
    cx.game().review().findings.get(&node)?.label(catalog::reviewer(cx.kind()))
}

fn is_only_move(cx: &Context) -> bool {
    let (reviewer, record) = (catalog::reviewer(cx.kind()), cx.game().study.record());
    let found = cx.game().finding().filter(|_| cx.screen.shows_game());
    found.is_some_and(|(before, finding)| review::is_only_move(reviewer, record, before, finding))
}

fn fault(cx: &Context) -> Option<Fault<'_>> {
    let (study, (node, finding)) = (&cx.game().study, cx.game().finding()?);
    let reviewer = catalog::reviewer(cx.kind());
    let label = finding.label(reviewer).filter(|_| cx.screen.shows_game())?;
    let mut before = study.cursor().clone();
    before.go_to(study.tree(), node);
    Some(Fault {
        before,
        finding,
        label,
        reason: review::explain(reviewer, study.record(), node, finding),
    })
}

impl Review {
    fn subjects(&self) -> impl Iterator<Item = (NodeId, Side)> + Clone {
        self.main.iter().flat_map(|main| main.subjects.iter().copied())
    }

    fn unjudged(&self, cx: &Context) -> Vec<NodeId> {
        let nodes = self.subjects().map(|(node, _)| node);
        nodes.filter(|node| !cx.game().review().findings.contains_key(node)).collect()
    }

    /// One side's or both sides' mistakes and blunders, or the inaccuracies if there are none.
    fn mistakes(&self, of: Option<Side>, cx: &Context) -> Vec<NodeId> {
        let own =
            self.subjects().filter(|(_, side)| of.is_none_or(|of| of == *side)).map(|it| it.0);
        let at_least = |least| own.clone().filter(|&it| label_of(it, cx) >= Some(least)).collect();
        let worst: Vec<NodeId> = at_least(Label::Mistake);
        if worst.is_empty() { at_least(Label::Inaccuracy) } else { worst }
    }

    /// Try again asks about one side: the person's, or else the one at this edge of the board, unless
    /// only the other has gone wrong.
    fn own_side(&self, cx: &Context) -> Side {
        let near = cx.open().near();
        let shared = if self.mistakes(Some(near), cx).is_empty() { !near } else { near };
        cx.game().own_side().unwrap_or(shared)
    }

    fn keep_up(&mut self, cx: &Context) {
        let (game, end) = (cx.game(), cx.open().position_at(cx.game().study.end()));
        if self.main.as_ref().is_none_or(|main| main.end != end) {
            let record = game.study.to_record();
            self.main = Some(MainLine { end, subjects: review::subjects(&record), record });
        }
        let as_of = Some((end, game.review().findings.len()));
        if let Some(main) = self.main.as_ref().filter(|_| self.totals.as_of != as_of) {
            let total =
                |side| game.review().totals(catalog::reviewer(game.kind()), &main.record, side);
            let summary = game.review().summary(catalog::reviewer(game.kind()), &main.record);
            self.totals = Totals { as_of, sides: Side::BOTH.map(total), summary };
        }
    }

    fn begin(&mut self, cx: &mut Context) {
        self.keep_up(cx);
        let waiting = self.unjudged(cx);
        let workers = cx.start.workers.max(1) as u64;
        if let Some(share) = (GAME_TIME * workers).checked_div(waiting.len() as u64) {
            let (game, milliseconds) =
                (cx.open().position().game, share.clamp(MOVE_TIME[0], MOVE_TIME[1]));
            self.running = Some(Running { game, waiting, milliseconds });
            current::note_help(cx);
        }
        cx.open_mut().is_study = cx.game().under_way().is_none();
        cx.screen.show_tab(Self::NAME);
        cx.focus("#tab-review");
    }

    /// After the last mistake comes the first again.
    fn go_to_next_mistake(&self, cx: &mut Context) {
        let (mistakes, study) = (self.mistakes(None, cx), &mut cx.open_mut().game.study);
        let passed = study.tree().path(study.node());
        let shared = passed.iter().rev().find(|&&node| study.is_main(node));
        let depth = shared.map_or(0, |&node| study.tree().path(node).len());
        let is_ahead = |node: &&NodeId| study.tree().path(**node).len() > depth;
        if let Some(&node) = mistakes.iter().find(is_ahead).or(mistakes.first()) {
            study.go_to(node);
            cx.notice = None;
            cx.screen.tab = Self::NAME;
        }
    }
}

impl Feature for Review {
    const NAME: &'static str = "review";
    type Action = Action;

    fn update(&mut self, action: Action, cx: &mut Context) {
        match action {
            _ if !cx.screen.shows_game() => {}
            _ if current::is_unaided(cx) => cx.tell(Word::FriendUnaided),
            Action::Begin if self.running.is_none() => self.begin(cx),
            Action::Begin => cx.screen.show_tab(Self::NAME),
            Action::Cancel => self.running = None,
            Action::NextMistake if cx.is_double_tap => {}
            Action::NextMistake => self.go_to_next_mistake(cx),
            Action::ShowBetter | Action::ShowProof => {
                let Some(Fault { before, finding, reason, .. }) = fault(cx) else { return };
                let proof =
                    reason.filter(|_| matches!(action, Action::ShowProof)).map(|it| it.line);
                let line = proof.unwrap_or_else(|| finding.best.moves.clone());
                cx.open_mut().game.study.add_line(before.node(), &line);
                cx.notice = None;
                cx.focus("#forward");
            }
            Action::TryAgain => {
                let mistakes = self.mistakes(Some(self.own_side(cx)), cx);
                let numbers: Vec<String> =
                    mistakes.iter().map(|it| it.number().to_string()).collect();
                cx.send("exercise.try-again", &numbers.join(" "));
            }
        }
    }

    fn settle(&mut self, cx: &mut Context) {
        self.running.take_if(|it| it.game != cx.open().position().game || cx.have_engines_failed);
        if cx.screen.tab == Self::NAME || !cx.game().review().findings.is_empty() {
            self.keep_up(cx);
        } else {
            self.main = None;
        }
    }

    fn searches<'a>(&'a self, cx: &'a Context) -> Vec<Search<'a>> {
        let Some(running) = &self.running else { return Vec::new() };
        let record = cx.game().study.record();
        let limits = Limits { movetime: Some(running.milliseconds), ..Limits::default() };
        let search = |&node: &NodeId| {
            let (before, played) = record.tree[node].from?;
            let key = Key { feature: Self::NAME, position: cx.open().position_at(node), round: 0 };
            Some(Search::new(key, Urgency::Batch, move || {
                Job::review(record, before, played, limits).until_clear()
            }))
        };
        running.waiting.iter().take(cx.start.workers.max(1)).filter_map(search).collect()
    }

    fn found(&mut self, found: &Found, cx: &mut Context) -> bool {
        let Some(running) = self.running.as_mut().filter(|_| found.is_last) else { return false };
        let node = found.key.position.node;
        running.waiting.retain(|&known| known != node);
        Finding::new(&found.report).into_iter().for_each(|it| cx.open_mut().game.judge(node, it));
        let is_over = self.running.take_if(|it| it.waiting.is_empty()).is_some();
        if is_over && cx.game().under_way().is_none() {
            cx.collected.note_review(&cx.boards.current().game, &mut cx.storage);
        }
        if is_over && cx.screen.shows_game() {
            cx.tell(match self.mistakes(None, cx).len() {
                0 => Word::ReviewClean.into(),
                count => Word::ReviewDone.with("count", count),
            });
        }
        true
    }

    fn decorate(&self, scene: &mut Scene, cx: &Context) {
        if is_only_move(cx) {
            scene.board.badge = Some(("only-move", "!"));
        }
        let Some(Fault { before, finding, label, reason }) = fault(cx) else { return };
        let (board, best) = (&mut scene.board, finding.best.moves[0]);
        board.badge = Some((label.id(), ["?!", "?", "??"][label as usize]));
        let verdict = Word::FindingSpoken.with_words("label", label.name());
        scene.spoken.push(verdict.with("move", before.game().notation(best)));
        scene.spoken.extend(reason.as_ref().map(|reason| reason.message.clone()));
        if scene.has_analysis {
            return;
        }
        board.pointers.push(Pointer::Best(before.game().gesture(best)));
        let Some(Reason { cells, line, .. }) = reason else { return };
        if board.causes.is_empty() {
            board.causes = cells;
        }
        if line.len() > 2 && !values_every_cell(cx.game().study.setup()) {
            let (moves, first) = match line[0] == finding.played.moves[0] {
                true => (&line[1..], board.turn),
                false => (&line[..], !board.turn),
            };
            board.captions = sequence(before.game(), moves, first);
        }
    }

    fn view(&self, cx: &Context) -> Vec<Part> {
        view::parts(self, cx)
    }
}
