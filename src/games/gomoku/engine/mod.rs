//! The gomoku engine: line patterns kept up to date for every empty point, an alpha-beta search
//! over them, and a threat search that proves wins.

mod human;
#[cfg(feature = "unstable")]
pub mod lab;
mod pattern;
mod points;
mod position;
mod prove;
mod root;
mod search;
mod tactics;
mod threat;
mod weights;

use super::{Gomoku, GomokuRule, KIND};
use crate::engine::{Engine, Level, Profile, Table};
use root::Player;

const fn level(nodes: u64, depth: u32, loss: i32, blindness: f32) -> Level {
    Level { nodes, depth, loss, blindness }
}

pub(crate) static PROFILE: Profile = Profile {
    new,
    levels: [
        level(100, 1, 3000, 1.0),
        level(100, 1, 1200, 0.8),
        level(200, 1, 600, 0.6),
        level(300, 1, 350, 0.4),
        level(600, 2, 220, 0.25),
        level(1_500, 3, 140, 0.12),
        level(4_000, 5, 80, 0.05),
        level(12_000, 8, 40, 0.01),
        level(50_000, 20, 10, 0.0),
    ],
    variety: (4, 60),
    window: 40,
    slope: 0.005,
    unit: 100,
    bench: (&["h8 h9 j10", "h8 i9 j6 i7 i8 g8", "h8 h9 h6 i10 g8 i8 i7 g9"], 12),
};

fn new(megabytes: usize) -> Box<dyn Engine> {
    let game =
        Gomoku::new(GomokuRule::default(), KIND.default_size).expect("the usual size is one");
    Box::new(Player::new(game, weights::trained(), Table::new(megabytes)))
}
