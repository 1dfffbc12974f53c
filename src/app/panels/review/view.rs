//! What the Review tab shows: the verdict on the last move, the graph, and the graph as a table.

use super::{Fault, Review, fault, is_only_move};
use crate::app::context::Context;
use crate::app::feature::Feature;
use crate::app::panels::figures::written;
use crate::app::part::Part;
use crate::catalog;
use crate::record::{Cursor, NodeId};
use crate::review::{Finding, Label};
use crate::rules::Side;
use crate::words::{Message, Word};

/// A judged move of the main line.
struct Judged<'a> {
    node: NodeId,
    ply: usize,
    side: Side,
    finding: &'a Finding,
    label: Option<Label>,
    /// The first side's chance of winning after it.
    chance: f32,
}

fn judged<'a>(review: &Review, cx: &'a Context) -> Vec<Judged<'a>> {
    let reviewer = catalog::reviewer(cx.kind());
    let mut line = cx.game().study.main_line().into_iter().enumerate();
    let judge = |(node, side): (NodeId, Side)| {
        let (ply, _) = line.find(|(_, known)| *known == node)?;
        let finding = cx.game().review().findings.get(&node)?;
        let own = reviewer.scale.chance(finding.played.score);
        let chance = if side == Side::First { own } else { 100.0 - own };
        Some(Judged { node, ply, side, finding, label: finding.label(reviewer), chance })
    };
    review.subjects().filter_map(judge).collect()
}

pub(super) fn parts(review: &Review, cx: &Context) -> Vec<Part> {
    let has_findings = !cx.game().review().findings.is_empty();
    let has_mistakes = has_findings && !review.mistakes(None, cx).is_empty();
    let mut parts = vec![
        Part::new("next-mistake").shown(has_mistakes),
        Part::sheet("table-dialog", cx.is_open("table"), |sheet| table(review, sheet, cx)),
    ];
    if cx.screen.tab != Review::NAME || !cx.screen.shows_game() {
        return parts;
    }
    let running = review.running.as_ref();
    let can_begin = running.is_none() && !review.unjudged(cx).is_empty();
    let total = review.subjects().count();
    let done = running.map_or(0, |it| total.saturating_sub(it.waiting.len()));
    let begin = if has_findings { Word::ReviewRest } else { Word::ReviewBegin };
    parts.extend([
        Part::new("review-note")
            .shown(!has_findings && running.is_none())
            .text(cx.say(if total == 0 { Word::ReviewNothing } else { Word::ReviewAbout })),
        Part::new("review").shown(can_begin).part(Part::new("name").text(cx.say(begin))),
        Part::new("review-running")
            .shown(running.is_some())
            .part(Part::new("progress").set("max", total).set("value", done)),
        verdict(cx).shown(has_findings && running.is_none()),
        summary(review, cx).shown(has_findings),
    ]);
    parts
}

/// What the review says of the last move, as the headline.
fn verdict(cx: &Context) -> Part {
    let (reviewer, fault) = (catalog::reviewer(cx.kind()), fault(cx));
    let study = &cx.game().study;
    let name = study.last_choice().map(|node| &study.name(node).notation);
    let title = match (&fault, cx.game().finding().zip(name)) {
        (Some(fault), _) => match fault.finding.margin_lost(reviewer) {
            Some(discs) => Word::FindingTitleDiscs.with("discs", discs),
            None => {
                Word::FindingTitle.with("points", fault.finding.loss(reviewer.scale).round() as u8)
            }
        }
        .with_words("label", fault.label.name())
        .with("move", written(&fault.before, &fault.finding.played.moves[..1], cx)),
        (None, Some((_, name))) if is_only_move(cx) => Word::VerdictOnly.with("move", name),
        (None, Some(((_, finding), name))) if finding.best.moves[0] == finding.played.moves[0] => {
            Word::VerdictBest.with("move", name)
        }
        (None, Some((_, name))) => Word::VerdictGood.with("move", name),
        (None, None) if name.is_none() => Word::VerdictStart.into(),
        (None, None) => Word::VerdictNone.into(),
    };
    let reason = fault.as_ref().and_then(|fault| fault.reason.as_ref());
    let proof = fault.as_ref().and_then(|fault| allowed(fault, cx));
    let better = fault.as_ref().map(|fault| {
        Word::FindingBetter.with("line", written(&fault.before, &fault.finding.best.moves, cx))
    });
    Part::new("finding")
        .fixed("data-label-kind", fault.as_ref().map(|fault| fault.label.id()))
        .part(Part::new("title").text(cx.say(title)))
        .part(Part::new("reason").text(cx.say_maybe(reason.map(|it| it.message.clone()))))
        .part(Part::new("proof").shown(proof.is_some()).text(cx.say_maybe(proof)))
        .part(Part::new("better").shown(better.is_some()).text(cx.say_maybe(better)))
}

/// What follows the move played, if its reason is in that line and not in the better one.
fn allowed(fault: &Fault, cx: &Context) -> Option<Message> {
    let (first, rest) = fault.reason.as_ref()?.line.split_first()?;
    let (study, mut after) = (&cx.game().study, fault.before.clone());
    after.go_to(study.tree(), study.last_choice()?);
    (*first == fault.finding.played.moves[0] && !rest.is_empty())
        .then(|| Word::FindingProof.with("line", written(&after, rest, cx)))
}

/// The graph of winning chances, each side's accuracy, and the way to try the mistakes again.
fn summary(review: &Review, cx: &Context) -> Part {
    let (judged, study, kind) = (judged(review, cx), &cx.game().study, cx.kind());
    let (plies, current) = (study.main_line().len().max(1), study.last_choice());
    // Each ply is two units wide, with its point in the middle.
    let point = |it: &Judged| format!("L{} {}", 2 * it.ply + 1, (100.0 - it.chance) as u8);
    let (points, end) =
        (judged.iter().map(point).collect::<String>(), judged.last().map(|it| it.ply));
    let column = |it: &Judged| {
        Part::new("graph-row")
            .set("value", it.node.number())
            .set("--ply", it.ply)
            .set("--chance", it.chance as u8)
            .fixed("data-label-kind", it.label.map(Label::id))
            .flag("data-current", current == Some(it.node))
    };
    let total = |side: Side| {
        let (accuracy, margin) = review.totals.sides[side.index()]?;
        let word = if margin.is_some() { Word::ReviewAccuracyDiscs } else { Word::ReviewAccuracy };
        let message =
            word.with_words("side", kind.side(side).name).with("percent", accuracy.round());
        Some(Part::paragraph(cx.say(message.with("discs", margin.unwrap_or_default()))))
    };
    let own = review.own_side(cx);
    let again = match cx.game().computer() {
        Some(_) => Word::ReviewAgain.into(),
        None => Word::ReviewAgainAs.with_words("side", kind.side(own).name),
    };
    let area = format!("M0 100V50{points}H{}V100z", end.map_or(0, |ply| 2 * ply + 2));
    Part::new("summary")
        .part(Part::new("graph").set("--plies", plies).own("data-first", kind.sides[0].id))
        .part(Part::new("plot").set("viewBox", format!("0 0 {} 100", 2 * plies)))
        .part(Part::new("area").own("d", area))
        .part(Part::new("columns").rows(judged.iter().map(column)))
        .part(
            Part::new("story")
                .text(cx.say_maybe(review.totals.summary.as_ref().map(|it| it.message.clone()))),
        )
        .part(Part::new("totals").rows(Side::BOTH.into_iter().filter_map(total)))
        .part(
            Part::new("again")
                .shown(!review.mistakes(Some(own), cx).is_empty())
                .text(cx.say(again)),
        )
}

fn table(review: &Review, sheet: Part, cx: &Context) -> Part {
    let (record, kind) = (cx.game().study.record(), cx.kind());
    let Ok(mut cursor) = Cursor::new(record) else { return sheet };
    let row = |it: Judged| {
        cursor.go_to(&record.tree, record.tree.parent(it.node).unwrap_or(NodeId::ROOT));
        let number =
            if record.numbering().pairs() { String::new() } else { format!("{}. ", it.ply + 1) };
        let [played, best] = [&it.finding.played, &it.finding.best]
            .map(|line| written(&cursor, &line.moves[..1], cx));
        Part::new("judged-row")
            .part(Part::new("move").set("value", it.node.number()).text(number + &played))
            .part(Part::new("side").text(cx.say(kind.side(it.side).name)))
            .part(Part::new("chance").text(format!("{}%", it.chance.round())))
            .part(Part::new("label").text(cx.say_maybe(it.label.map(Label::name))))
            .part(Part::new("best").text(if it.label.is_some() { best } else { String::new() }))
    };
    let heading = Word::ReviewChanceOf.with_words("side", kind.sides[0].name);
    sheet
        .part(Part::new("chance-heading").text(cx.say(heading)))
        .part(Part::new("rows").rows(judged(review, cx).into_iter().map(row)))
}
