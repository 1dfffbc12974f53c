use crate::rules::Side;

/// What wins a game of [`Gomoku`](crate::Gomoku), and which moves are barred.
///
/// ```
/// assert_eq!(banmen::GomokuRule::default().id(), "renju");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GomokuRule {
    /// Black wins with exactly five, and may not make an overline, a double four or a double
    /// three. White wins with five or more. Either side may pass.
    #[default]
    Renju,
    /// Five or more win.
    Freestyle,
    /// Exactly five win; a longer row is legal and wins nothing.
    Standard,
    /// As `Standard`, and neither side may make a double three.
    Omok,
}

impl GomokuRule {
    /// The name in links and JSON, such as `freestyle`.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Renju => "renju",
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Omok => "omok",
        }
    }

    pub(crate) fn from_id(id: &str) -> Option<Self> {
        let all = [Self::Renju, Self::Freestyle, Self::Standard, Self::Omok];
        all.into_iter().find(|rule| rule.id() == id)
    }

    pub(crate) const fn overline_wins(self, side: Side) -> bool {
        matches!((self, side), (Self::Freestyle, _) | (Self::Renju, Side::Second))
    }

    pub(crate) const fn bars_overline_and_double_four(self, side: Side) -> bool {
        matches!((self, side), (Self::Renju, Side::First))
    }

    pub(crate) const fn bars_double_three(self, side: Side) -> bool {
        matches!((self, side), (Self::Omok, _) | (Self::Renju, Side::First))
    }

    /// Whether a side that has a legal point may pass.
    pub(crate) const fn allows_passing(self) -> bool {
        matches!(self, Self::Renju)
    }
}
