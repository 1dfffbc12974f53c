//! Chess as text: the forms of a move and of a position, and the reason for each refusal.
#![cfg(not(target_arch = "wasm32"))]

use banmen::{Cell, Chess, Game, MoveError};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const ROOKS: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
const PROMOTING: &str = "3r4/4P3/8/8/8/k7/8/4K3 w";
const PASSING: &str = "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2";
/// A bishop and the b-pawn can both take on c3.
const BOTH_B: &str = "4k3/8/8/8/8/2n5/1P1B4/4K3 w";
const QUEENS: &str = "8/7k/8/8/Q7/8/8/Q2QK3 w";

fn game(fen: &str) -> Chess {
    Chess::from_position(fen).or_else(|_| Chess::from_chess960_position(fen)).unwrap()
}

fn refusal(fen: &str, text: &str) -> MoveError {
    let mut game = game(fen);
    let before = game.position();
    let error = game.parse_move(text).and_then(|chosen| game.play(chosen)).expect_err(text);
    assert_eq!((game.position(), game.undo()), (before, None));
    error
}

#[test]
fn every_form_of_a_move_is_read() {
    for (fen, san, uci, forms) in [
        (START, "Nf3", "g1f3", "Ng1-f3,Ngf3,N1f3,Ng1f3,nf3,NF3,G1F3,g1-f3,♘f3,♞f3,Nf3!?, Nf3+ "),
        (START, "e4", "e2e4", "E4,e2-e4,Pe4,♙e4,e2–e4"),
        (START, "b4", "b2b4", "B4,B2B4"),
        (START, "Nc3", "b1c3", "B1C3"),
        (ROOKS, "O-O", "e1g1", "0-0,o-o,OO,e1h1,Ke1-g1,O–O!"),
        (ROOKS, "O-O-O", "e1c1", "0-0-0,e1a1"),
        (ROOKS, "Rxa8+", "a1a8", "Ra8,Ra1xa8#,R:a8,R×a8"),
        ("4k3/8/8/8/8/8/8/1R2K1R1 w GB", "O-O-O", "e1b1", "0-0-0,e1c1"),
        ("4k3/8/8/8/8/8/8/6KR w K", "O-O", "g1h1", "0-0"),
        (PROMOTING, "e8=Q", "e7e8q", "e8Q,e8q,e8(Q),e8/Q,e7-e8=♕"),
        (PROMOTING, "exd8=B", "e7d8b", "ed8B,exd8b,xd8=B"),
        (PASSING, "exd6", "e5d6", "exd6e.p.,exd6 e.p.,exd6ep+,ed6"),
        (BOTH_B, "bxc3", "b2c3", "bc3"),
        (BOTH_B, "Bxc3", "d2c3", "Bc3,bdxc3"),
        ("4k3/8/8/8/8/8/8/4KB2 w", "Bc4", "f1c4", "bc4,BC4"),
        ("4k3/8/8/8/1P6/8/8/4KB2 w", "Bb5+", "f1b5", "bb5,BB5"),
        (QUEENS, "Qa1d4", "a1d4", "Qa1-d4"),
        (QUEENS, "Q4d4", "a4d4", "Qa4d4"),
        (QUEENS, "Qdd4", "d1d4", "Qd1d4"),
        // A pinned knight is no rival.
        ("4k3/8/8/b7/8/8/3N4/4K1N1 w", "Nf3", "g1f3", "Ngf3"),
    ] {
        let game = game(fen);
        for text in forms.split(',').chain([san, uci]) {
            let chosen = game.parse_move(text).unwrap_or_else(|error| panic!("{text}: {error}"));
            assert_eq!([game.san(chosen).unwrap(), game.move_text(chosen)], [san, uci], "{text}");
        }
    }
}

/// Position, move, rule, cells and a part of the sentence.
const REFUSALS: &str = "\
start | e4e5 | empty-square | e4 | no piece on e4
start | e7e5 | wrong-side | e7 | White’s turn, so the black pawn on e7
start | Nd2 | own-piece | d2 | white pawn is on d2
start | g1g3 | wrong-way | g1 g3 | white knight on g1 cannot move to g3. A knight
start | a1a1 | wrong-way | a1 a1 | A rook moves
start | e5 | wrong-way | e2 e5 | A pawn moves one
start | e2d3 | wrong-way | e2 d3 | only to capture
start | Bc4 | blocked | e2 | white pawn on e2 is in the way
start | Ne5 | no-piece | e5 | No white knight
start | Nb2c3 | no-piece | c3 | No white knight
start | e2e4q | no-promotion | e4 | far rank
start | Z0 | no-pass |  | not allowed
start | e9 | unreadable |  | “e9”
start | Nf3x | unreadable |  | “Nf3x”
start | O-O | castling-blocked | f1 g1 | white bishop on f1
4k3/8/8/8/8/4n3/4P3/4K3 w | e3 | blocked | e3 | black knight on e3
r3k3/p7/P7/8/8/8/8/4K3 b | Ra1 | blocked | a7 | black pawn on a7
4k3/8/8/8/8/2n5/1P6/4K3 w | Bxc3 | no-piece | c3 | No white bishop
4k3/8/8/8/8/2n5/1P1B4/4K3 w | BXC3 | ambiguous | b2 d2 | bxc3, Bxc3
1r2k3/8/8/8/8/2p5/1P1B4/1K6 w | bxc3 | exposes-king | b8 | pinned
4k3/8/8/8/8/8/8/1N2KN2 w | Nd2 | ambiguous | b1 f1 | Nbd2, Nfd2
4k3/8/8/b7/8/8/3N4/4K3 w | Nf3 | exposes-king | a5 | pinned: the king would be in check from the black bishop on a5
4k3/8/8/b7/8/8/8/4K1N1 w | Nf3 | in-check | a5 | still be in check from the black bishop on a5
3rk3/8/8/8/8/8/8/4K3 w | Kd1 | into-check | d8 | black rook on d8
4k3/8/8/8/8/8/8/r3K3 w | Kf1 | into-check | a1 | black rook on a1
4k3/8/8/3pP3/8/8/8/4K3 w | exd6 | en-passant | d5 | not just moved
4k3/8/8/K2pP2r/8/8/8/8 w - d6 | exd6 | exposes-king | h5 | black rook on h5
4k3/8/8/8/8/8/8/R3K2R w Q | e1g1 | castling-right | e1 | White can no longer
4k3/8/8/8/8/8/8/R3K2R w Q | e1h1 | castling-right | e1 | White can no longer
4k3/4r3/8/8/8/8/8/R3K2R w KQ | O-O | castling-in-check | e7 | black rook on e7
4k3/5r2/8/8/8/8/8/R3K2R w KQ | O-O | castling-through-check | f7 f1 | across f1
4k3/6r1/8/8/8/8/8/R3K2R w KQ | O-O | castling-into-check | g7 g1 | on g1
4k3/8/8/8/8/8/8/rRK5 w B | O-O-O | castling-into-check | a1 c1 | black rook on a1
8/4P3/8/8/8/k7/8/4K3 w | e8 | promotion-needed | e8 | must become
8/4P3/8/8/8/k7/8/4K3 w | e7e8k | promotion-needed | e8 | must become
R3k3/8/4K3/8/8/8/8/8 b | Kf8 | game-over |  | over
4k3/8/8/8/8/8/8/4K3 w | Kf1 | game-over |  | over";

#[test]
fn a_refused_move_names_its_rule_and_cells_and_changes_nothing() {
    for line in REFUSALS.lines() {
        let row: Vec<&str> = line.split(" | ").collect();
        let error = refusal(&row[0].replace("start", START), row[1]);
        let cells: Vec<String> = error.cells().iter().map(Cell::to_string).collect();
        assert_eq!([error.rule(), &cells.join(" ")], row[2..4], "{line}");
        assert!(error.to_string().contains(row[4]), "{line}: {error}");
    }
}

#[test]
fn a_move_of_another_position_is_refused() {
    let castling = game(ROOKS).parse_move("O-O").unwrap();
    let mut other = game("4k3/8/8/8/8/8/8/K3R3 b");
    assert_eq!(other.san(castling).unwrap_err().rule(), "wrong-side");
    other.play(other.parse_move("Kd8").unwrap()).unwrap();
    assert_eq!(other.play(castling).unwrap_err().rule(), "castling-right");
}

#[test]
fn a_position_is_written_in_one_form() {
    for (given, written) in [
        (" 4k3/8/8/8/8/8/8/R3K3  b ", "4k3/8/8/8/8/8/8/R3K3 b - - 0 1"),
        ("r3k2r/8/8/8/8/8/8/R3K2R w qkQK - 0 0", ROOKS),
        ("r3k2r/8/8/8/8/8/8/R3K2R w HAha", ROOKS),
        (PASSING, PASSING),
        ("4k3/8/8/3p4/8/8/8/4K3 w - d6 0 2", "4k3/8/8/3p4/8/8/8/4K3 w - - 0 2"),
        ("rr2k3/8/8/8/8/8/8/4K1RR w Ga", "rr2k3/8/8/8/8/8/8/4K1RR w Gq - 0 1"),
    ] {
        assert_eq!(game(given).position(), written);
    }
}

#[test]
fn an_impossible_position_is_refused_with_its_cause() {
    for (fen, cause) in [
        ("", "is not a position"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 more", "is not a position"),
        ("4k3/8/4K3 w", "has 3 ranks"),
        ("4k3/8/8/8/8/8/8P/4K3 w", "Rank 2 of the position has 9 squares"),
        ("4k3/8/8/8/8/8/8/4KX2 w", "“X” in the position is not a piece"),
        ("4k3/8/8/8/8/8/8/4K3 x", "not a side to move"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", "not a move count"),
        ("8/8/8/8/8/8/8/4K3 w", "Black has no king"),
        ("4k3/8/8/8/8/8/8/K3K3 w", "White has more than one king"),
        ("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w", "more than 8 pawns"),
        ("4k3/8/8/8/8/NNNNNNNN/NNNNNNNN/4K3 w", "more than 16 pieces"),
        ("P3k3/8/8/8/8/8/8/4K3 w", "pawn on a8"),
        ("R3k3/8/8/8/8/8/8/4K3 w", "Black is in check, but it is White’s turn"),
        ("R3k2R/8/8/8/8/8/4R3/4K3 b", "more than two pieces"),
        ("4k3/8/8/4P3/8/8/8/4K3 w - d6", "en passant"),
        ("4k3/8/8/3pP3/8/8/8/4K3 b - d6", "en passant"),
        ("4k3/8/8/8/8/8/8/4K2R w Z", "not a castling right"),
        ("4k3/8/8/8/8/8/8/4K2R w KQ", "“Q” is impossible, because White has no rook"),
        ("4k3/8/8/8/8/8/4K3/7R w K", "White’s king has moved"),
        ("4k3/8/8/8/8/8/8/4K2R w H", "rule chess960"),
        ("4k3/8/8/8/8/8/8/3K3R w K", "rule chess960"),
        ("4k3/8/8/8/8/8/8/4K1R1 w K", "rule chess960"),
    ] {
        let error = Chess::from_position(fen).unwrap_err().to_string();
        assert!(error.contains(cause), "{fen}: {error}");
    }
    let twice = Chess::from_chess960_position("4k3/8/8/8/8/8/8/4K1RR w GH").unwrap_err();
    assert!(twice.to_string().contains("second rook"));
}

const MOVE_LIKE: &str = "[KQRBNPb♔-♟]?[a-h]?[1-8]?[x-]?[a-h][1-8](=?[QNKp])?|O-O(-O)?|\\PC{0,14}";
const FEN_LIKE: &str = "[rq1]{2}(k[r1]{5}|[r1]{2}k[rn1]{3})/(8/|[PpNbRq1]{3}5/){6}[RB1]{4}K[R1]{3} \
                        [wb] (-|[KQkqA-Ha-h]{1,2}) (-|-|[a-c][36]) (0|99|65535) (1|65535)";

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_is_used_or_refused_with_a_sentence(
        fen in prop_oneof![6 => FEN_LIKE, 1 => "([1-9PkK]{0,9}/){7}8 w", 1 => "\\PC{0,60}"],
        texts in prop::collection::vec(MOVE_LIKE, 20),
    ) {
        let mut game = Chess::from_chess960_position(&fen).unwrap_or_else(|_| game(ROOKS));
        for text in texts {
            let legal = game.legal_moves();
            match game.parse_move(&text).and_then(|chosen| game.play(chosen).map(|()| chosen)) {
                Ok(chosen) => prop_assert!(legal.contains(&chosen)),
                Err(error) => prop_assert!(error.to_string().ends_with('.')),
            }
        }
        let fen = game.position();
        prop_assert_eq!(Chess::from_chess960_position(&fen).unwrap().position(), fen);
    }
}
