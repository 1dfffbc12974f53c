//! A reviewed game in two sentences.

use super::{Finding, Label, Review, Reviewer, subjects};
use crate::record::{Cursor, NodeId, Record};
use crate::rules::Side;
use crate::words::{Message, Word};

/// With this chance of winning or more, a side is still in the game.
const IN_THE_GAME: f32 = 40.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Summary {
    /// The result with both accuracies, and then the turning point or that there was none.
    pub(crate) message: Message,
    /// The node of the move at which the game turned.
    pub(crate) turning_point: Option<NodeId>,
}

impl Review {
    /// `None` until every move of the main line is judged, and each side has one.
    pub(crate) fn summary(&self, reviewer: &Reviewer, record: &Record) -> Option<Summary> {
        let judged = |(node, side)| Some((node, side, self.findings.get(&node)?));
        let moves: Vec<_> = subjects(record).into_iter().map(judged).collect::<Option<_>>()?;
        let verdict = record.verdict();
        let winner = verdict.and_then(|verdict| verdict.winner);
        let (word, side) = match (verdict, winner) {
            (_, Some(winner)) => (Word::SummaryWon, winner),
            (Some(_), None) => (Word::SummaryDrawn, Side::First),
            (None, None) => (Word::SummaryUnfinished, Side::First),
        };
        let name = |side| record.setup.kind.side(side).name;
        let accuracy = |side| Some(self.totals(reviewer, record, side)?.0.round());
        let result = word.with_words("side", name(side)).with("percent", accuracy(side)?);
        let result = result.with_words("other", name(!side)).with("against", accuracy(!side)?);

        let turning = turning_point(reviewer, &moves, winner);
        let turn = match turning {
            Some((node, side, finding)) => Word::SummaryTurn
                .with("move", numbered(record, node)?)
                .with_words("side", name(side))
                .with("before", reviewer.scale.chance(finding.best.score).round())
                .with("after", reviewer.scale.chance(finding.played.score).round()),
            None => Word::SummaryNoTurn.into(),
        };
        Some(Summary {
            message: Word::Summary.with_words("result", result).with_words("turn", turn),
            turning_point: turning.map(|(node, ..)| node),
        })
    }
}

/// The loser's costliest mistake since it was last in the game, or else the game's costliest.
fn turning_point<'a>(
    reviewer: &Reviewer,
    moves: &[(NodeId, Side, &'a Finding)],
    winner: Option<Side>,
) -> Option<(NodeId, Side, &'a Finding)> {
    let losers: Vec<_> = moves.iter().copied().filter(|it| Some(!it.1) == winner).collect();
    let last = losers.iter().rposition(|it| reviewer.scale.chance(it.2.best.score) >= IN_THE_GAME);
    [&losers[last.unwrap_or(0)..], &losers, moves].into_iter().find_map(|moves| {
        let mistakes = moves.iter().filter(|it| it.2.label(reviewer) >= Some(Label::Mistake));
        mistakes
            .max_by(|a, b| a.2.loss(reviewer.scale).total_cmp(&b.2.loss(reviewer.scale)))
            .copied()
    })
}

/// A move with its number, such as `12... Nf6`.
fn numbered(record: &Record, node: NodeId) -> Option<String> {
    let (before, played) = record.tree[node].from?;
    let (number, is_second) = record.numbering().of(record.tree.path(before).len());
    let notation = Cursor::at(record, before).ok()?.game().notation(played);
    Some(format!("{number}{} {notation}", if is_second { "..." } else { "." }))
}
