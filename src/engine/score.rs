use serde::{Deserialize, Serialize};

/// A win in `n` plies from the root has the value `WIN - n`, and a loss its negative.
pub(crate) const WIN: i32 = 30_000;
/// Only proven wins and losses reach this value. Estimates stay well inside it.
pub(crate) const DECISIVE: i32 = WIN - 1_000;
pub(crate) const INFINITE: i32 = WIN + 1;

/// What a search found, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Score {
    /// In the engine's own units.
    Estimate(i32),
    /// The final margin with best play. 0 is a proven draw.
    Exact(i32),
    /// In at most so many plies.
    WinIn(u32),
    LossIn(u32),
}

impl Score {
    /// The same, for the other side.
    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::Estimate(value) => Self::Estimate(value.saturating_neg()),
            Self::Exact(margin) => Self::Exact(margin.saturating_neg()),
            Self::WinIn(plies) => Self::LossIn(plies),
            Self::LossIn(plies) => Self::WinIn(plies),
        }
    }

    pub(crate) fn from_value(value: i32) -> Self {
        match value {
            DECISIVE.. => Self::WinIn(WIN.abs_diff(value)),
            _ if value <= -DECISIVE => Self::LossIn(WIN.abs_diff(-value)),
            _ => Self::Estimate(value),
        }
    }
}
