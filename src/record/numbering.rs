use crate::rules::{Handling, Setup, Side};

/// How players number the moves of a record: stones one by one, and moves of pieces in pairs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Numbering {
    pairs: bool,
    /// The plies before the record starts.
    before: usize,
}

impl Numbering {
    pub(crate) fn new(setup: &Setup) -> Self {
        let pairs = setup.kind.handling == Handling::Slide;
        let game = setup.position.as_ref().filter(|_| pairs).and_then(|_| setup.start().ok());
        let before = game.map_or(0, |game| {
            2 * (game.move_number().unwrap_or(1).max(1) - 1)
                + usize::from(game.turn() == Side::Second)
        });
        Self { pairs, before }
    }

    pub(crate) fn pairs(self) -> bool {
        self.pairs
    }

    /// The number of the move at this ply, counted from 0, and whether it is the second of a pair.
    pub(crate) fn of(self, ply: usize) -> (usize, bool) {
        let ply = ply + self.before;
        if self.pairs { (ply / 2 + 1, ply % 2 == 1) } else { (ply + 1, false) }
    }

    pub(crate) fn whole_moves(self, plies: usize) -> usize {
        if self.pairs { plies.div_ceil(2) } else { plies }
    }
}
