//! Every game of tic-tac-toe.
#![cfg(not(target_arch = "wasm32"))]

use banmen::{Game, Side, TicTacToe};

fn play_out(game: &mut TicTacToe, results: &mut Vec<Option<Side>>) {
    results.extend(game.outcome().map(|outcome| outcome.winner));
    for chosen in game.legal_moves() {
        game.play(chosen).unwrap();
        play_out(game, results);
        game.undo();
    }
}

#[test]
fn there_are_255_168_games() {
    let mut results = Vec::new();
    play_out(&mut TicTacToe::new(), &mut results);
    let split = [Some(Side::First), Some(Side::Second), None]
        .map(|winner| results.iter().filter(|&&result| result == winner).count());
    assert_eq!((results.len(), split), (255_168, [131_184, 77_904, 46_080]));
}

#[test]
fn a_position_that_no_game_reaches_is_refused() {
    for (text, fault) in [
        ("a1,a2//o", "X has 2 and O has 0"),
        ("a1,a2,a3/b1,b2,b3/x", "Both sides"),
        ("a1,a2,a3/b1,b2,c1/x", "already won"),
    ] {
        let error = TicTacToe::from_position(text).unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
}
