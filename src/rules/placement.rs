use std::fmt;

use super::{Cell, Gesture, MoveError, Packed};

/// A move in a game where pieces are put on the board and stay there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Placement {
    /// A stone, disc or mark on a cell.
    At(Cell),
    /// A pass.
    Pass,
}

impl Placement {
    const PACKED_PASS: u16 = u16::MAX;

    pub(crate) fn parse(text: &str) -> Result<Self, MoveError> {
        if ["pass", "pa", "--", "-"].iter().any(|pass| text.eq_ignore_ascii_case(pass)) {
            return Ok(Self::Pass);
        }
        Cell::parse(text).map(Self::At).ok_or_else(|| MoveError::unreadable(text))
    }

    pub(crate) fn pack(self) -> Packed {
        Packed(match self {
            Self::At(cell) => u16::from_le_bytes([cell.column(), cell.row()]),
            Self::Pass => Self::PACKED_PASS,
        })
    }

    pub(crate) fn unpack(packed: Packed) -> Self {
        let [column, row] = packed.0.to_le_bytes();
        Cell::new(column, row).map_or(Self::Pass, Self::At)
    }

    pub(crate) fn gesture(self) -> Gesture {
        match self {
            Self::At(cell) => Gesture::Place(cell),
            Self::Pass => Gesture::Pass,
        }
    }

    pub(crate) fn attempt(gesture: Gesture) -> Self {
        match gesture {
            Gesture::Place(cell) | Gesture::Slide { to: cell, .. } => Self::At(cell),
            Gesture::Pass => Self::Pass,
        }
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::At(cell) => cell.fmt(f),
            Self::Pass => f.write_str("pass"),
        }
    }
}

/// The methods of `Playable` that are the same in every game whose move is a [`Placement`].
macro_rules! placement_moves {
    () => {
        fn pack(chosen: Self::Move) -> $crate::rules::Packed {
            chosen.pack()
        }

        fn unpack(packed: $crate::rules::Packed) -> Self::Move {
            $crate::rules::Placement::unpack(packed)
        }

        fn gesture(&self, chosen: Self::Move) -> $crate::rules::Gesture {
            chosen.gesture()
        }

        fn attempt(
            &self,
            gesture: $crate::rules::Gesture,
        ) -> Result<Self::Move, $crate::rules::MoveError> {
            Ok($crate::rules::Placement::attempt(gesture))
        }
    };
}
pub(crate) use placement_moves;
