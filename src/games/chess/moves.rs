//! A move in sixteen bits.

use std::fmt;

use super::attacks::between;
use super::role::Role;
use super::squares::{Square, Squares, bit, name, rank, square};

/// A move of [`Chess`](super::Chess), from its `legal_moves` or `parse_move`.
// From the lowest bit: six for the origin, six for the target, three for the promotion, and one
// for castling, whose target is the rook so that Chess960 needs nothing more.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ChessMove(pub(super) u16);

impl ChessMove {
    /// The pass that records and searches use.
    pub(super) const NULL: Self = Self(0);
    const CASTLING: u16 = 1 << 15;

    pub(super) const fn new(from: Square, to: Square) -> Self {
        Self(from as u16 | (to as u16) << 6)
    }

    pub(super) const fn castling(king: Square, rook: Square) -> Self {
        Self(Self::new(king, rook).0 | Self::CASTLING)
    }

    pub(super) fn promoting(self, role: Option<Role>) -> Self {
        Self(self.0 | role.map_or(0, |role| role as u16) << 12)
    }

    pub(super) const fn origin(self) -> Square {
        (self.0 & 63) as u8
    }

    pub(super) const fn target(self) -> Square {
        (self.0 >> 6 & 63) as u8
    }

    pub(super) fn promotion(self) -> Option<Role> {
        Role::ALL.get(usize::from(self.0 >> 12 & 7)).copied().filter(|&role| role != Role::Pawn)
    }

    pub(super) const fn is_castling(self) -> bool {
        self.0 & Self::CASTLING != 0
    }

    /// Whether castling is towards the h-file.
    pub(super) const fn is_kingside(self) -> bool {
        self.target() > self.origin()
    }

    /// Where castling puts the king and the rook.
    pub(super) const fn landings(self) -> (Square, Square) {
        let home = rank(self.origin());
        let (king, rook) = if self.is_kingside() { (6, 5) } else { (2, 3) };
        (square(king, home), square(rook, home))
    }

    /// The squares that a castling king crosses or ends on, which must be safe, and those that
    /// must hold no third piece.
    pub(super) fn castling_paths(self) -> (Squares, Squares) {
        let (king, rook) = self.landings();
        let path = |from, to| between(from, to) | bit(to);
        let walked = path(self.origin(), king);
        (walked, (walked | path(self.target(), rook)) & !self.ends())
    }

    pub(super) const fn ends(self) -> Squares {
        bit(self.origin()) | bit(self.target())
    }

    /// The target as UCI and players see it: in standard chess a castling king goes two squares.
    pub(super) const fn shown_target(self, chess960: bool) -> Square {
        if self.is_castling() && !chess960 { self.landings().0 } else { self.target() }
    }

    pub(super) fn uci(self, chess960: bool) -> String {
        if self == Self::NULL {
            return "0000".to_owned();
        }
        let promotion = self.promotion().map(|role| role.letter().to_ascii_lowercase());
        let squares = [self.origin(), self.shown_target(chess960)];
        squares.into_iter().flat_map(name).chain(promotion).collect()
    }
}

impl fmt::Debug for ChessMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.uci(true))
    }
}
