//! The four rules of gomoku, case by case.
#![cfg(not(target_arch = "wasm32"))]

use std::collections::BTreeSet;

use banmen::GomokuRule::{Freestyle, Omok, Renju, Standard};
use banmen::{Cell, Ending, Game, Gomoku, GomokuRule, MoveError, Placement, Side};

fn after(rule: GomokuRule, position: &str, text: &str) -> Result<Gomoku, MoveError> {
    let mut game = Gomoku::from_position(rule, 15, position).unwrap();
    game.play(game.parse_move(text)?).map(|()| game)
}

/// What h8 comes to for the owner of `stones`: as Black, then as White.
fn verdicts(rule: GomokuRule, stones: &str) -> [&'static str; 2] {
    [format!("{stones}//b"), format!("/{stones}/w")].map(|position| {
        match after(rule, &position, "h8").map(|game| (game.outcome(), !game.turn())) {
            Ok((Some(outcome), mover)) => {
                assert_eq!((outcome.winner, outcome.ending), (Some(mover), Ending::Line));
                "wins"
            }
            Ok((None, _)) => "legal",
            Err(refusal) => refusal.rule(),
        }
    })
}

fn ending(game: &Gomoku) -> Option<(Option<Side>, Ending)> {
    game.outcome().map(|outcome| (outcome.winner, outcome.ending))
}

#[test]
fn renju_forbids_the_points_of_the_table() {
    let mut tags = BTreeSet::new();
    for row in include_str!("data/renju-forbidden.tsv").lines().skip(1) {
        let [tag, size, black, white, expected] = *row.split('\t').collect::<Vec<_>>() else {
            panic!("not five columns: {row}")
        };
        let size = size.parse().unwrap();
        let game = Gomoku::from_position(Renju, size, &format!("{black}/{white}/b")).unwrap();
        let found: BTreeSet<Cell> = (0..size)
            .flat_map(|column| (0..size).filter_map(move |row| Cell::new(column, row)))
            .filter(|&cell| game.forbidden(cell).is_some())
            .collect();
        assert_eq!(found, expected.split(' ').filter_map(Cell::parse).collect(), "{row}");
        tags.insert(tag);
    }
    assert_eq!(tags.len(), 18);
}

#[test]
fn exactly_five_win_under_every_rule_whatever_else_they_make() {
    for rule in [Renju, Freestyle, Standard, Omok] {
        for stones in ["d8,e8,f8,g8", "h6,h7,h9,h10", "i9,j10,k11,l12", "g9,i7,j6,k5"] {
            assert_eq!(verdicts(rule, stones), ["wins"; 2], "{rule:?} {stones}");
        }
        assert_eq!(verdicts(rule, "d8,e8,f8,g8,h5,h6,h7,h9,h10"), ["wins"; 2]);
        assert_eq!(verdicts(rule, "d8,e8,f8,g8,h9,h10,i9,j10"), ["wins"; 2]);
    }
}

#[test]
fn an_overline_depends_on_the_rule() {
    for stones in ["e8,f8,g8,i8,j8", "b8,c8,d8,e8,f8,g8", "d8,e8,f8,g8,i8,j8,k8,l8"] {
        assert_eq!(verdicts(Standard, stones), ["legal"; 2]);
        assert_eq!(verdicts(Omok, stones), ["legal"; 2]);
    }
    assert_eq!(verdicts(Freestyle, "e8,f8,g8,i8,j8"), ["wins"; 2]);
    assert_eq!(verdicts(Renju, "e8,f8,g8,i8,j8"), ["overline", "wins"]);
}

#[test]
fn only_renju_bars_a_double_four() {
    for stones in ["e8,f8,g8,h9,h10,h11", "e8,g8,i8,k8", "e8,f8,i8,k8,l8", "d8,e8,f8,j8,k8,l8"] {
        assert_eq!(verdicts(Renju, stones), ["double-four", "legal"], "{stones}");
        for rule in [Freestyle, Standard, Omok] {
            assert_eq!(verdicts(rule, stones), ["legal"; 2], "{rule:?} {stones}");
        }
    }
}

#[test]
fn omok_bars_a_double_three_to_both_sides() {
    for stones in ["f8,g8,h9,h10", "e8,g8,h10,h11", "f8,g8,h9,h10,i9,j10,k11"] {
        assert_eq!(verdicts(Omok, stones), ["double-three"; 2]);
        assert_eq!(verdicts(Renju, stones), ["double-three", "legal"]);
        assert_eq!(verdicts(Standard, stones), ["legal"; 2]);
        assert_eq!(verdicts(Freestyle, stones), ["legal"; 2]);
    }
    assert_eq!(verdicts(Omok, "e8,f8,g8,h9,h10"), ["legal"; 2]);
}

#[test]
fn a_three_is_real_by_its_own_rules_ban() {
    // The three on row 8 needs g8, where the stones of column g would make an overline.
    let stones = "e8,f8,h9,h10,g3,g4,g5,g6,g7,g2";
    assert_eq!(verdicts(Renju, stones)[0], "legal");
    assert_eq!(verdicts(Omok, stones), ["double-three"; 2]);
}

#[test]
fn a_refusal_names_the_point_and_the_stones_behind_it() {
    for (position, cells) in [
        ("f8,g8,h10,h11,i9,j10/k11/b", "[h8, f8, g8, h10, h11]"),
        ("e8,g8,i8,k8,h9,h10//b", "[h8, e8, g8, i8, k8]"),
        ("a8,b8,c8,d8,e8,f8,g8,j8,h9//b", "[h8, a8, b8, c8, d8, e8, f8, g8]"),
    ] {
        assert_eq!(format!("{:?}", after(Renju, position, "h8").unwrap_err().cells()), cells);
    }
    let refusal = after(Omok, "/f8,g8,h9,h10/w", "h8").unwrap_err();
    assert_eq!(refusal.to_string(), "h8 is forbidden to White: it makes two open threes at once.");
    assert_eq!(after(Renju, "h8//w", "h8").unwrap_err().rule(), "occupied");
    assert_eq!(after(Renju, "//b", "p1").unwrap_err().rule(), "off-board");
}

#[test]
fn only_renju_lets_a_player_pass_and_two_passes_draw() {
    let mut game = after(Renju, "h8//w", "pass").unwrap();
    assert_eq!((game.turn(), game.outcome()), (Side::First, None));
    game.play(Placement::Pass).unwrap();
    assert_eq!(ending(&game), Some((None, Ending::Passes)));
    for rule in [Freestyle, Standard, Omok] {
        assert_eq!(after(rule, "h8//w", "pass").unwrap_err().rule(), "no-pass");
    }
}

#[test]
fn a_side_with_no_legal_point_passes_and_a_full_board_draws() {
    // No row is longer than two, but for the overline that Black would make on c1.
    let mut lists = [Vec::new(), Vec::new()];
    for (column, row) in (0..81).map(|index| (index / 9, index % 9)).filter(|&at| at != (2, 0)) {
        let is_white = if row == 0 { column > 5 } else { (column / 2 + row) % 2 == 1 };
        lists[usize::from(is_white)].push(Cell::new(column, row).unwrap().to_string());
    }
    let position = format!("{}/{}/b", lists[0].join(","), lists[1].join(","));
    let mut game = Gomoku::from_position(Renju, 9, &position).unwrap();
    assert_eq!(game.legal_moves(), [Placement::Pass]);
    game.play(Placement::Pass).unwrap();
    game.play(game.parse_move("c1").unwrap()).unwrap();
    assert_eq!(ending(&game), Some((None, Ending::BoardFull)));
}

#[test]
fn a_position_may_be_won_already_but_not_by_both() {
    for turn in ["b", "w"] {
        let game = Gomoku::from_position(Renju, 20, &format!("/p20,q19,r18,s17,t16/{turn}"));
        assert_eq!(ending(&game.unwrap()), Some((Some(Side::Second), Ending::Line)));
    }
    let both = Gomoku::from_position(Renju, 15, "a1,a2,a3,a4,a5/c1,c2,c3,c4,c5/b");
    assert!(both.unwrap_err().to_string().starts_with("Both sides"));
}

#[test]
fn sizes_run_from_9_to_20() {
    let sizes = (0..=u8::MAX).filter(|&size| Gomoku::new(Standard, size).is_ok());
    assert!(sizes.eq(9..=20));
}
