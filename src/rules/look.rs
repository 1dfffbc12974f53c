//! How a game's board and pieces look on paper.

/// The lines or squares of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grid {
    /// Pieces stand where lines cross.
    Points,
    /// Pieces stand in squares, inside a frame.
    Squares,
    /// Lines between the cells, and no frame.
    Open,
    /// Light and dark squares.
    Chequered,
}

/// The colours of one side's pieces.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ink {
    pub(crate) face: &'static str,
    pub(crate) rim: &'static str,
    /// For a number or fine lines on the face.
    pub(crate) detail: &'static str,
}

impl Ink {
    pub(crate) const BLACK: Self = Self { face: "#24211e", rim: "#0c0b0a", detail: "#fff" };
    pub(crate) const WHITE: Self = Self { face: "#fff", rim: "#2a241d", detail: "#1c1b1a" };

    /// For a mark drawn with a pen, which has no face to carry a number.
    pub(crate) const fn pen(colour: &'static str) -> Self {
        Self { face: "none", rim: colour, detail: colour }
    }

    pub(crate) fn has_face(self) -> bool {
        self.face != "none"
    }
}

#[derive(Debug)]
pub(crate) struct Look {
    pub(crate) grid: Grid,
    /// By `Side::index`.
    pub(crate) inks: [Ink; 2],
}
