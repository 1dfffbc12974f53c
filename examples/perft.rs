//! Counts chess positions with our rules and with cozy-chess, for `scripts/bench-engines`.
//!
//! Both count the last ply's moves without playing them. Natively it prints each one's least time;
//! as WebAssembly it exports `count`, for the caller to time.

use std::time::Instant;

use banmen::{Chess, Game};
use cozy_chess::Board;

/// The usual start, a middlegame with every kind of move, and an ending.
const POSITIONS: [(&str, u32); 3] = [
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6),
    ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 6),
];
const RUNS: usize = 5;

fn peer(board: &Board, depth: u32) -> u64 {
    let mut total = 0;
    board.generate_moves(|moves| {
        if depth == 1 {
            total += moves.len() as u64;
            return false;
        }
        for chosen in moves {
            let mut next = board.clone();
            next.play_unchecked(chosen);
            total += peer(&next, depth - 1);
        }
        false
    });
    total
}

// Nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn count(is_ours: bool) -> u64 {
    let one = |(text, depth): (&str, u32)| match is_ours {
        true => Chess::from_position(text).expect("a legal position").perft(depth),
        false => peer(&text.parse().expect("a legal position"), depth),
    };
    POSITIONS.into_iter().map(one).sum()
}

fn main() {
    let mut least = [f64::INFINITY; 2];
    for _ in 0..RUNS {
        let [ours, theirs] = [0, 1].map(|index| {
            let started = Instant::now();
            let total = count(index == 0);
            least[index] = least[index].min(started.elapsed().as_secs_f64() * 1_000.0);
            total
        });
        assert_eq!(ours, theirs);
    }
    println!("{least:?}");
}
