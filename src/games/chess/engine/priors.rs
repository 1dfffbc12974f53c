//! Weights from rules of thumb. Training starts from them, and falls back on them where its
//! positions say little.

use super::terms::{self, Weights};

/// A weight for every term.
pub fn priors() -> Weights {
    let mut weights = [[0; 2]; terms::COUNT];
    let mut set = |start: usize, length: i16, weight: &dyn Fn(i16) -> [i16; 2]| {
        (0..length).for_each(|index| weights[start + index as usize] = weight(index));
    };
    let material = [[80, 110], [320, 330], [330, 345], [450, 590], [950, 1080], [0, 0]];
    set(terms::MATERIAL, 6, &|role| material[role as usize]);
    set(terms::PLACEMENT, 6 * 64, &|index| placement(index / 64, index % 8, index / 8 % 8));
    set(terms::TEMPO, 1, &|_| [15, 10]);
    set(terms::BISHOP_PAIR, 1, &|_| [25, 50]);
    for (kind, (usual, step)) in [(4, 12), (6, 9), (6, 6), (12, 4)].into_iter().enumerate() {
        // The first few squares matter most.
        let curve = |squares: i16| (squares - usual) * step / if squares < usual { 2 } else { 3 };
        set(terms::MOBILITY + kind * 28, 28, &|squares| [curve(squares); 2]);
    }
    set(terms::OUTPOST, 2, &|_| [15, 10]);
    set(terms::BISHOP_PAWNS, 2, &|_| [-1, -3]);
    set(terms::ROOK_FILE, 2, &|half| [28 - 16 * half, 6]);
    set(terms::DOUBLED, 1, &|_| [-8, -18]);
    set(terms::WEAK_PAWN, 4, &|index| [-5 - 8 * (index % 2), -9]);
    set(terms::PHALANX, 7, &|rank| [rank * rank, rank * rank]);
    set(terms::DEFENDED_PAWN, 7, &|rank| [3 * rank, 3 * rank]);
    let urgency = |rank: i16| (rank - 2).max(0).pow(2);
    set(terms::PASSER, 7, &|rank| [4 * urgency(rank), 10 + 6 * urgency(rank)]);
    set(terms::PASSER_BLOCKED, 7, &|rank| [0, -urgency(rank)]);
    set(terms::PASSER_SAFE_STEP, 7, &|rank| [urgency(rank), 2 * urgency(rank)]);
    set(terms::PASSER_FREE_PATH, 7, &|rank| [urgency(rank), 6 * urgency(rank)]);
    set(terms::PASSER_OWN_KING, 7, &|rank| [0, -2 * rank]);
    set(terms::PASSER_OTHER_KING, 7, &|rank| [0, 2 * urgency(rank)]);
    set(terms::PASSER_UNSTOPPABLE, 1, &|_| [0, 300]);
    set(terms::SHELTER, 16, &|index| [[-22, 12, 4, -8, -10, -10, -10, 0][index as usize % 8], 0]);
    set(terms::STORM, 5, &|rank| [[0, 0, -25, -12, -4][rank as usize], 0]);
    set(terms::KING_ZONE_ATTACK, 4, &|_| [4, 0]);
    set(terms::SAFE_CHECK, 4, &|_| [20, 4]);
    set(terms::KING_PRESSURE, 16, &|pressure| [pressure * pressure / 2, 0]);
    set(terms::KING_PRESSURE + 16, 16, &|pressure| [2 * pressure * pressure, 3 * pressure]);
    set(terms::THREAT, 40, &|index| {
        let (attacker, victim) = (index / 5 % 4, index % 5);
        [if victim > [0, 2, 3, 0][attacker as usize] { 40 } else { 8 }; 2]
    });
    set(terms::HANGING, 2, &|_| [12, 12]);
    set(terms::PUSH_THREAT, 1, &|_| [12, 10]);
    weights
}

/// Pieces belong in the centre, and the king joins them only in the ending.
fn placement(role: i16, file: i16, rank: i16) -> [i16; 2] {
    let inward = |line: i16| line.min(7 - line);
    let centre = inward(file) + inward(rank) - 3;
    match role {
        0 => [(inward(file) - 1) * rank.min(3) * 2, 2 * rank],
        1 => [7 * centre, 6 * centre],
        2 => [3 * centre - if rank == 0 { 8 } else { 0 }, 3 * centre],
        3 => [3 * inward(file), if rank == 6 { 15 } else { 0 }],
        4 => [0, 5 * centre],
        _ => [[15, 30, 0, -10][inward(file) as usize] - 18 * rank.min(4), 9 * centre],
    }
}
