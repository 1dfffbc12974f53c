//! Live analysis of the position on the board.

mod analysis;

use serde::Deserialize;

use super::figures::{SMALL_BOARD, figure, sequence, values_every_cell, written};
use crate::app::board::{Caption, Pointer, PositionId};
use crate::app::context::Context;
use crate::app::current;
use crate::app::feature::Feature;
use crate::app::part::Part;
use crate::app::screen::Scene;
use crate::app::searches::{Found, Key, Search, Urgency};
use crate::catalog::{self, job::Job};
use crate::engine::{Line, Request, Score};
use crate::rules::{Gesture, Handling, Kind, Side};
use crate::words::Word;
use analysis::Analysis;

const LINES: usize = 3;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Action {
    Toggle,
    /// Adds the line that starts with this packed move. Lines change places as the search deepens.
    Add(u16),
}

#[derive(Debug, Default)]
pub(crate) struct Engine {
    analysis: Option<(PositionId, Analysis)>,
}

fn begin(cx: &Context) -> (PositionId, Analysis) {
    let every_cell = usize::from(SMALL_BOARD).pow(2);
    let lines = if values_every_cell(cx.game().study.setup()) { every_cell } else { LINES };
    let unit = catalog::reviewer(cx.kind()).scale.unit;
    (cx.open().position(), Analysis::new(lines, cx.start.workers, unit))
}

fn value(kind: &Kind, line: &Line, best: &Line) -> Caption {
    let text = figure(kind, line.score, 0);
    let spoken = match line.score {
        Score::Estimate(_) => Word::ValueEstimate.with("value", &text),
        Score::Exact(_) => Word::ValueExact.with("value", &text),
        Score::WinIn(plies) => Word::ValueWin.with("count", plies.div_ceil(2)),
        Score::LossIn(plies) => Word::ValueLoss.with("count", plies.div_ceil(2)),
    };
    let is_exact = !matches!(line.score, Score::Estimate(_));
    Caption::Value { text, spoken, is_exact, is_best: line.score == best.score }
}

impl Engine {
    fn shown(&self, cx: &Context) -> Option<&Analysis> {
        self.analysis.as_ref().map(|(_, analysis)| analysis).filter(|_| cx.screen.shows_game())
    }

    fn panel(analysis: &Analysis, cx: &Context) -> Part {
        let (lines, study, kind) = (analysis.lines(), &cx.game().study, cx.kind());
        let turn = study.position().turn();
        // Values on the board are the mover's, and a number keeps one viewpoint.
        let viewpoint = if values_every_cell(study.setup()) { turn } else { Side::First };
        let seen_by = |side, score: Score| if side == turn { score } else { score.reversed() };
        let best = lines.first().map(|line| line.score);
        let share = match study.position().outcome() {
            Some(end) => end.winner.map_or(50, |side| if side == Side::First { 100 } else { 0 }),
            None => best.map_or(50, |score| {
                catalog::reviewer(kind).scale.chance(seen_by(Side::First, score)).round() as u8
            }),
        };
        let row = |line: &Line| {
            Part::new("line-button-row")
                .set("value", line.moves[0].0)
                .part(Part::new("score").text(figure(kind, seen_by(viewpoint, line.score), 1)))
                .part(Part::new("moves").text(written(study.cursor(), &line.moves, cx)))
        };
        let percent = if viewpoint == Side::First { share } else { 100 - share };
        let standing = Word::AnalysisChance.with_words("side", kind.side(viewpoint).name);
        let depth = best.map(|_| match analysis.depth() {
            Some(depth) => Word::AnalysisDepth.with("depth", depth),
            None => Word::AnalysisExact.into(),
        });
        Part::new("analysis")
            .part(Part::new("bar").set("--share", share).own("data-first", kind.sides[0].id))
            .part(Part::new("chance").text(cx.say(standing.with("percent", percent))))
            .part(Part::new("depth").text(cx.say_maybe(depth)))
            .part(Part::new("lines").rows(lines.iter().take(LINES).map(row)))
    }
}

impl Feature for Engine {
    const NAME: &'static str = "engine";
    type Action = Action;

    fn update(&mut self, action: Action, cx: &mut Context) {
        match action {
            _ if !cx.screen.shows_game() => {}
            _ if current::is_unaided(cx) => cx.tell(Word::FriendUnaided),
            Action::Toggle => {
                self.analysis = self.analysis.is_none().then(|| begin(cx));
                cx.screen.show_tab(Self::NAME);
            }
            Action::Add(_) if cx.is_double_tap => {}
            Action::Add(first) => {
                let mut lines = self.analysis.iter().flat_map(|(_, analysis)| analysis.lines());
                if let Some(line) = lines.find(|line| line.moves[0].0 == first) {
                    let study = &mut cx.open_mut().game.study;
                    study.add_line(study.node(), &line.moves);
                    cx.notice = None;
                }
            }
        }
    }

    fn settle(&mut self, cx: &mut Context) {
        // Another game may be one that is to count, so the engine is never left on for it.
        let position = cx.open().position();
        self.analysis.take_if(|(it, _)| it.game != position.game || current::is_unaided(cx));
        if self.analysis.as_ref().is_some_and(|(it, _)| *it != position) {
            self.analysis = Some(begin(cx));
        }
        if self.shown(cx).is_some() {
            current::note_help(cx);
        }
    }

    fn searches<'a>(&'a self, cx: &'a Context) -> Vec<Search<'a>> {
        let study = &cx.game().study;
        let is_wanted = cx.screen.is_visible && study.position().outcome().is_none();
        let search = |(round, request): (u32, &'a Request)| {
            let key = Key { feature: Self::NAME, position: cx.open().position(), round };
            let job = || Job::new(study.record(), study.node(), request.clone());
            Search::new(key, Urgency::Endless, job)
        };
        let shown = self.shown(cx).filter(|_| is_wanted);
        shown.into_iter().flat_map(Analysis::requests).map(search).collect()
    }

    fn found(&mut self, found: &Found, _: &mut Context) -> bool {
        let asked = self.analysis.as_mut().filter(|(position, _)| *position == found.key.position);
        asked.is_some_and(|(_, it)| it.hear(found.key.round, &found.report, found.is_last))
    }

    fn decorate(&self, scene: &mut Scene, cx: &Context) {
        let lines = self.shown(cx).map_or(&[][..], Analysis::lines);
        let Some(best) = lines.first() else { return };
        let (board, position) = (&mut scene.board, cx.game().study.position());
        let gesture = |line: &Line| position.gesture(line.moves[0]);
        if values_every_cell(cx.game().study.setup()) {
            let caption = |line| match gesture(line) {
                Gesture::Place(cell) => Some((cell, value(board.kind, line, best))),
                _ => None,
            };
            board.captions = lines.iter().filter_map(caption).collect();
        } else if board.kind.handling == Handling::Place
            && !matches!(best.score, Score::Estimate(_))
        {
            board.captions = sequence(position, &best.moves, position.turn());
        } else {
            board
                .pointers
                .extend(lines[1..].iter().rev().map(|line| Pointer::Other(gesture(line))));
            board.pointers.push(Pointer::Best(gesture(best)));
        }
        scene.has_analysis = true;
    }

    fn view(&self, cx: &Context) -> Vec<Part> {
        let panel = self.shown(cx).map(|analysis| Self::panel(analysis, cx));
        let is_rated =
            cx.game().under_way().is_some_and(|it| it.computer().is_some() && !it.is_assisted());
        vec![
            Part::new("analyse").flag(".checked", self.analysis.is_some()),
            Part::new("engine-note").shown(is_rated),
            panel.unwrap_or_else(|| Part::new("analysis").shown(false)),
        ]
    }
}
