//! The board's moves and flips, with vector instructions where there are any.

#[cfg(target_arch = "x86_64")]
#[path = "avx2.rs"]
mod tuned;
#[cfg(target_arch = "wasm32")]
#[path = "simd128.rs"]
mod tuned;

use super::super::board::Board;
use crate::engine::Simd;

#[inline(always)]
pub(super) fn moves(simd: Simd, board: Board) -> u64 {
    match simd {
        Simd::Portable => board.moves(),
        #[cfg(any(target_arch = "x86_64", target_arch = "wasm32"))]
        Simd::Tuned(present) => tuned::moves(present, board),
    }
}

#[inline(always)]
pub(super) fn flips(simd: Simd, board: Board, square: u32) -> u64 {
    match simd {
        Simd::Portable => board.flips(square),
        #[cfg(any(target_arch = "x86_64", target_arch = "wasm32"))]
        Simd::Tuned(present) => tuned::flips(present, board, square),
    }
}

#[inline(always)]
pub(super) fn play(simd: Simd, board: Board, square: u32) -> Board {
    board.with_flips(square, flips(simd, board, square))
}

#[cfg(test)]
mod tests {
    use super::super::super::board::squares;
    use super::*;

    #[cfg_attr(not(target_arch = "wasm32"), test)]
    #[cfg_attr(target_arch = "wasm32", wasm_bindgen_test::wasm_bindgen_test)]
    fn the_best_path_gives_the_portable_moves_and_flips() {
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..6_000 {
            let mut sparse = |draws| (0..draws).fold(u64::MAX, |set, _| set & random.u64(..));
            let (occupied, own) = (!sparse(1 + round % 4), sparse(1 + round % 3));
            let board = Board { own: occupied & own, other: occupied & !own };
            assert_eq!(moves(Simd::best(), board), board.moves(), "{board:?}");
            for square in squares(board.empty()) {
                assert_eq!(flips(Simd::best(), board, square), board.flips(square), "{board:?}");
            }
        }
    }
}
