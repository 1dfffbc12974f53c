//! One move set against the best one.

use super::{Evaluation, Reviewer};
use crate::engine::{Line, Report, Scale, Score};
use crate::words::Word;

/// The least loss of a blunder.
const BLUNDER: f32 = 15.0;
/// Each label's least loss, the worst first.
const LABELS: [(f32, Label); 3] =
    [(BLUNDER, Label::Blunder), (10.0, Label::Mistake), (5.0, Label::Inaccuracy)];
/// No label is clear before this share of a search's time.
const LEAST_SHARE: f32 = 0.1;
/// After a share of the time, the rest is taken to move a loss by `DOUBT × (1 − share^DOUBT_POWER)`.
const DOUBT: f32 = 6.0;
const DOUBT_POWER: f32 = 0.3;

/// Both lines start from the position before the move, and their scores are the mover's.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Finding {
    pub(crate) best: Line,
    pub(crate) played: Line,
    /// The score of the next best move, where the move played is the best and has a rival.
    pub(crate) second: Option<Score>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Label {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Label {
    pub(crate) fn id(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }

    pub(crate) fn name(self) -> Word {
        [Word::Inaccuracy, Word::Mistake, Word::Blunder][self as usize]
    }

    /// PGN's number for `?!`, `?` or `??`.
    pub(crate) fn glyph(self) -> u8 {
        [6, 2, 4][self as usize]
    }
}

impl Finding {
    /// From the last report of a search that `job` made.
    pub(crate) fn new(report: &Report) -> Option<Self> {
        let (best, played) = (report.lines.first()?.clone(), report.also.clone()?);
        let second = report.lines.get(1).filter(|_| best.moves[0] == played.moves[0]);
        Some(Self { best, played, second: second.map(|line| line.score) })
    }

    /// In points of the chance of winning.
    pub(crate) fn loss(&self, scale: Scale) -> f32 {
        if self.best.moves[0] == self.played.moves[0] {
            return 0.0;
        }
        (scale.chance(self.best.score) - scale.chance(self.played.score)).max(0.0)
    }

    pub(crate) fn label(&self, reviewer: &Reviewer) -> Option<Label> {
        LABELS
            .into_iter()
            .find(|(least, _)| self.loss(reviewer.scale) >= *least)
            .map(|(_, label)| label)
    }

    /// Whether the label is unlikely to change, in a search that has had this share of its time.
    pub(crate) fn is_clear(&self, scale: Scale, share: f32) -> bool {
        let loss = self.loss(scale);
        let doubt = DOUBT * (1.0 - share.powf(DOUBT_POWER));
        share >= LEAST_SHARE && LABELS.iter().all(|(least, _)| (loss - least).abs() > doubt)
    }

    /// Whether this is the best move, and any other would have been a blunder.
    pub(super) fn stands_alone(&self, reviewer: &Reviewer) -> bool {
        let gap = |second| reviewer.scale.chance(self.best.score) - reviewer.scale.chance(second);
        self.best.moves[0] == self.played.moves[0] && self.second.map(gap) >= Some(BLUNDER)
    }

    /// The discs lost, in a game that is decided by a count.
    pub(crate) fn margin_lost(&self, reviewer: &Reviewer) -> Option<i32> {
        let margin = |score| match score {
            Score::Exact(margin) => Some(margin as f32),
            Score::Estimate(value) => Some(value as f32 / reviewer.scale.unit as f32),
            Score::WinIn(_) | Score::LossIn(_) => None,
        };
        if reviewer.evaluation != Evaluation::Margin {
            return None;
        }
        if self.best.moves[0] == self.played.moves[0] {
            return Some(0);
        }
        // From winning every cell to losing them all.
        let most = 2.0 * f32::from(reviewer.kind.default_size).powi(2);
        Some((margin(self.best.score)? - margin(self.played.score)?).round().clamp(0.0, most) as i32)
    }
}
