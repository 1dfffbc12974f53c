//! What the page, the records and a search use, which the public API does not show.

use super::moves::ChessMove;
use super::squares::ALL;
use super::{Chess, KIND, fen, start};
use crate::rules::{Cell, Ending, Game, Gesture, Playable, Setup};

fn recorded(mut game: Chess, moves: &str) -> Chess {
    for text in moves.split(' ') {
        game.play_recorded(game.parse_move(text).unwrap()).unwrap();
    }
    game
}

fn squares(gesture: Gesture) -> String {
    let Gesture::Slide { from, to, .. } = gesture else { panic!("{gesture:?}") };
    format!("{from}{to}")
}

#[test]
fn castling_has_a_second_gesture_where_that_is_no_king_move() {
    for (row, chess960, gestures) in [
        ("4K2R", false, "e1g1 e1h1"),
        ("4K2R", true, "e1h1 e1g1"),
        ("5K1R", true, "f1h1"),
        ("4K1R1", true, "e1g1"),
        ("6KR", true, "g1h1"),
    ] {
        let board = fen::read(&format!("k7/8/8/8/8/8/8/{row} w K"), chess960).unwrap();
        let game = Chess::on(board, chess960);
        let castling = game.parse_move("O-O").unwrap();
        let ways = [game.gesture(castling)].into_iter().chain(game.other_gesture(castling));
        assert_eq!(ways.clone().map(squares).collect::<Vec<_>>().join(" "), gestures);
        ways.for_each(|way| assert_eq!(game.attempt(way), Ok(castling)));
    }
}

#[test]
fn promotions_are_offered_queen_first() {
    let game = Chess::from_position("8/4P3/8/8/8/k7/8/4K3 w").unwrap();
    let becomes = |chosen| match game.gesture(chosen) {
        Gesture::Slide { becomes, .. } => becomes.map(|piece| piece.shape),
        _ => None,
    };
    let shapes: Vec<_> = game.legal_moves().into_iter().filter_map(becomes).collect();
    assert_eq!(shapes, ["queen", "knight", "rook", "bishop"]);
}

#[test]
fn marks_show_check_and_what_was_taken() {
    let moves = "e4 a6 e5 d5 exd6 Nf6 dxc7 -- cxd8=Q+ Kxd8 Qf3 Nc6 Qd3+";
    let marks = recorded(Chess::new(), moves).marks();
    let ids = marks.captured.map(|pieces| pieces.iter().map(|piece| piece.id).collect::<Vec<_>>());
    assert_eq!(ids, [vec!["black-queen", "black-pawn", "black-pawn"], vec!["white-queen"]]);
    assert_eq!(marks.check, Cell::parse("d8"));
}

#[test]
fn a_record_may_hold_a_null_move_but_not_in_check() {
    let null = ChessMove::NULL;
    let game = recorded(Chess::new(), "-- Z0 0000 pass");
    assert!(game.position().ends_with("w KQkq - 4 3"));
    assert_eq!([game.move_text(null), game.notation(null)], ["0000", "--"]);
    assert_eq!((game.gesture(null), game.attempt(Gesture::Pass)), (Gesture::Pass, Ok(null)));
    let mut checked = recorded(Chess::new(), "e4 f6 Qh5+");
    assert_eq!(checked.play_recorded(null).unwrap_err().rule(), "in-check");
}

#[test]
fn a_record_goes_on_past_an_automatic_draw() {
    let mut game = recorded(Chess::new(), &["Nf3 Nf6 Ng1 Ng8"; 4].join(" "));
    assert_eq!(game.outcome().map(|outcome| outcome.ending), Some(Ending::Fivefold));
    assert_eq!(game.play(game.parse_move("e4").unwrap()).unwrap_err().rule(), "game-over");
    assert_eq!(recorded(game, "e4").outcome(), None);
}

#[test]
fn a_shuffled_array_starts_a_game() {
    let position = KIND.find_rule("chess960").unwrap().shuffle.unwrap().1(0);
    assert!(position.starts_with("bbqnnrkr/"));
    let start = |position| Setup::parse(&KIND, Some("chess960"), None, position)?.start();
    assert_eq!(start(Some(&position)).unwrap().position(), position);
    assert_eq!(start(None).unwrap().position(), Chess::new().position());
}

#[test]
fn the_hash_the_captures_and_the_referee_agree_with_the_generator() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..30 {
        let mut board = start::array(random.u16(..start::ARRAYS));
        for _ in 0..120 {
            assert_eq!(fen::read(&fen::write(&board), true), Ok(board));
            let moves = board.moves(ALL, ALL);
            let captures = moves.iter().filter(|&&chosen| board.victim(chosen).is_some());
            assert!(captures.eq(&board.moves(ALL, board.side(!board.turn))));
            // The referee blames a promotion only when it finds no other fault.
            let from = random.u8(..64);
            for chosen in (0..64).map(|to| ChessMove::new(from, to)) {
                let faultless = board.refusal(chosen).rule() == "no-promotion";
                assert_eq!(faultless, moves.contains(&chosen), "{chosen:?} {board:?}");
            }
            let Some(&chosen) = random.choice(&moves) else { break };
            board = board.after(chosen);
        }
    }
}
