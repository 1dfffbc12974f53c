//! The levels, and what comes to a person's mind.

use super::super::board::Board;
use super::{CORNERS, DISC, Player};
use crate::engine::{Level, Profile, Scale};

const EDGES: u64 = 0xff81_8181_8181_81ff;
/// Flipping this many discs is as tempting as flipping gets.
const MANY_FLIPS: u32 = 6;
/// The shares of naturalness that flips and an edge give. A corner has it all.
const FLIPS_SHARE: f32 = 0.6;
const EDGE_SHARE: f32 = 0.3;

const fn level(nodes: u64, depth: u32, loss: i32, blindness: f32) -> Level {
    Level { nodes, depth, loss, blindness }
}

pub(crate) static PROFILE: Profile = Profile {
    new: |megabytes| Box::new(Player::new(megabytes)),
    levels: [
        level(100, 1, 120, 1.0),
        level(100, 1, 450, 0.89),
        level(300, 2, 700, 0.79),
        level(300, 2, 560, 0.58),
        level(1_000, 3, 490, 0.42),
        level(3_000, 4, 380, 0.28),
        level(10_000, 6, 320, 0.17),
        level(30_000, 10, 220, 0.08),
        level(100_000, 16, 120, 0.01),
    ],
    variety: (8, 2 * DISC),
    window: 120,
    scale: Scale { slope: 0.0013, unit: DISC },
    bench: (
        &[
            "f5 d6 c3 d3 c4 f4 f6 f3 e6 e7",
            "f5 f6 e6 f4 e3 c5 c4 e7 c6 e2",
            "f5 f4 e3 f6 d3 c5 d6 c4 e6 c7",
        ],
        14,
    ),
};

pub(super) fn naturalness(board: Board, square: u32) -> f32 {
    if CORNERS >> square & 1 != 0 {
        return 1.0;
    }
    let flips = board.flips(square).count_ones().min(MANY_FLIPS);
    FLIPS_SHARE * flips as f32 / MANY_FLIPS as f32 + EDGE_SHARE * (EDGES >> square & 1) as f32
}
