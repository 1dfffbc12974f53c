use std::fmt;

/// A square or point, named by a column letter and a row number. Cells sort by column, then row.
///
/// ```
/// let cell = banmen::Cell::parse("h8").unwrap();
/// assert_eq!((cell.column(), cell.row()), (7, 7));
/// assert_eq!(cell.to_string(), "h8");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    column: u8,
    row: u8,
}

impl Cell {
    /// The cell at a column and row counted from 0, if it has a name: `a1` to `z99`.
    pub const fn new(column: u8, row: u8) -> Option<Self> {
        if column < 26 && row < 99 { Some(Self { column, row }) } else { None }
    }

    /// For coordinates known to be on a board.
    pub(crate) const fn at(column: u8, row: u8) -> Self {
        Self { column, row }
    }

    /// Reads a name such as `h8`, in either case.
    pub fn parse(name: &str) -> Option<Self> {
        let [letter, digits @ ..] = name.as_bytes() else { return None };
        let number = match *digits {
            [ones @ b'1'..=b'9'] => ones - b'0',
            [tens @ b'1'..=b'9', ones @ b'0'..=b'9'] => (tens - b'0') * 10 + (ones - b'0'),
            _ => return None,
        };
        Self::new(letter.to_ascii_lowercase().wrapping_sub(b'a'), number - 1)
    }

    /// The column, where `a` is 0.
    pub const fn column(self) -> u8 {
        self.column
    }

    /// The row, where `1` is 0.
    pub const fn row(self) -> u8 {
        self.row
    }

    pub(crate) const fn is_within(self, size: u8) -> bool {
        self.column < size && self.row < size
    }

    /// Every cell of a square board, in sorted order.
    pub(crate) fn all(size: u8) -> impl Iterator<Item = Self> {
        (0..size).flat_map(move |column| (0..size).map(move |row| Self { column, row }))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column), self.row + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
