//! The evaluation's terms. Each is a run of weights, and a position's value is the sum of the
//! weights that apply to it, which is what lets a trainer fit them.

/// Centipawns in the middlegame and in the ending.
pub(super) type Weights = [[i16; 2]; COUNT];

/// Takes the terms of a position: as a sum when playing, and one by one when training.
pub(super) trait Tally {
    fn add(&mut self, term: usize, times: i32);

    /// Makes everything so far count for the other side.
    fn negate(&mut self);

    #[inline]
    fn one(&mut self, term: usize, index: impl Into<usize>) {
        self.add(term + index.into(), 1);
    }

    #[inline]
    fn each(&mut self, term: usize, squares: u64) {
        if squares != 0 {
            self.add(term, squares.count_ones() as i32);
        }
    }
}

/// Names the start of each run, given its length.
macro_rules! terms {
    ($($name:ident: $length:expr,)*) => {
        terms!(@from 0; $($name: $length,)*);
        /// Each run's name and length.
        #[cfg(feature = "unstable")]
        pub const RUNS: &[(&str, usize)] = &[$((stringify!($name), $length)),*];
    };
    (@from $start:expr;) => { pub(super) const COUNT: usize = $start; };
    (@from $start:expr; $name:ident: $length:expr, $($rest:tt)*) => {
        pub(super) const $name: usize = $start;
        terms!(@from $name + $length; $($rest)*);
    };
}

terms! {
    // By role.
    MATERIAL: 6,
    // By role and square, from the owner's side, mirrored so that its king is on files e to h.
    PLACEMENT: 6 * 64,
    TEMPO: 1,
    BISHOP_PAIR: 1,
    // For each piece from knight to queen, times its side's pawns.
    PAWN_SUPPORT: 4,
    // For each piece from knight to queen, by the safe squares that it reaches.
    MOBILITY: 4 * 28,
    // For each piece from knight to queen, times its distance from its own king, and the other.
    KING_DISTANCE: 4 * 2,
    // Knight, bishop.
    OUTPOST: 2,
    BEHIND_PAWN: 1,
    // Own pawns on a bishop's colour: all, and those that are blocked.
    BISHOP_PAWNS: 2,
    // Open, half open.
    ROOK_FILE: 2,
    DOUBLED: 1,
    // Isolated, then backward: on a closed file, and on a half-open one.
    WEAK_PAWN: 4,
    // By rank.
    PHALANX: 8,
    DEFENDED_PAWN: 8,
    PASSER: 8,
    PASSER_BLOCKED: 8,
    PASSER_SAFE_STEP: 8,
    PASSER_FREE_PATH: 8,
    // By rank, times the distance from the square ahead to each king.
    PASSER_OWN_KING: 8,
    PASSER_OTHER_KING: 8,
    PASSER_UNSTOPPABLE: 1,
    // On the king's file and beside it, by the rank of the nearest pawn. 0 is none.
    SHELTER: 2 * 8,
    // The other side's nearest pawn there, free and blocked, by rank.
    STORM: 2 * 8,
    // From knight to queen.
    KING_ZONE_ATTACK: 4,
    SAFE_CHECK: 4,
    UNSAFE_CHECK: 1,
    // Without and with a queen, by the pressure on the other king.
    KING_PRESSURE: 2 * 16,
    CASTLING_RIGHT: 1,
    // For the side to move and the other: by pawn, minor piece, rook and king, and by victim.
    THREAT: 2 * 4 * 5,
    HANGING: 2,
    PUSH_THREAT: 1,
    // Squares on the other side's half that only this side attacks.
    SPACE: 1,
}
