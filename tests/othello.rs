//! Othello's rules, against whole games and move counts.
#![cfg(not(target_arch = "wasm32"))]

use std::collections::BTreeSet;

use banmen::{Ending, Game, Othello, Placement, Side};

#[test]
fn the_games_of_the_table_end_as_listed() {
    let mut tags = BTreeSet::new();
    for row in include_str!("data/othello-games.tsv").lines().skip(1) {
        let [tag, moves, passes, board, black, white] = *row.split('\t').collect::<Vec<_>>() else {
            panic!("not six columns: {row}")
        };
        let (mut game, mut passed) = (Othello::new(), 0);
        for start in (0..moves.len()).step_by(2) {
            assert_eq!(game.score(Side::First), None, "{row}");
            passed += u32::from(game.play(Placement::Pass).is_ok());
            game.play(game.parse_move(&moves[start..start + 2]).unwrap()).unwrap();
        }
        let [passes, black, white] =
            [passes, black, white].map(|text| text.parse::<u32>().unwrap());
        assert_eq!((&game.position()[..64], passed), (board, passes), "{row}");
        assert_eq!([Side::First, Side::Second].map(|side| game.count(side)), [black, white]);

        let empty = 64 - black - white;
        let (winner, score) = match black.cmp(&white) {
            std::cmp::Ordering::Greater => (Some(Side::First), [black + empty, white]),
            std::cmp::Ordering::Less => (Some(Side::Second), [black, white + empty]),
            std::cmp::Ordering::Equal => (None, [32, 32]),
        };
        let outcome = game.outcome().unwrap();
        assert_eq!((outcome.winner, outcome.ending), (winner, Ending::DiscCount), "{row}");
        assert_eq!([Side::First, Side::Second].map(|side| game.score(side)), score.map(Some));
        tags.insert(tag);
    }
    assert_eq!(tags.len(), 14);
}

#[test]
fn perft_counts_passes_and_drops_finished_games() {
    let leaves = [1, 4, 12, 56, 244, 1396, 8200, 55_092, 390_216, 3_005_288, 24_571_056];
    for (depth, expected) in (0..).zip(leaves) {
        assert_eq!(Othello::new().perft(depth), expected, "depth {depth}");
    }
}

#[test]
fn refusals_name_their_rule() {
    let mut game = Othello::new();
    for (text, rule) in
        [("d4", "occupied"), ("c5", "flips-nothing"), ("pass", "no-pass"), ("i1", "off-board")]
    {
        assert_eq!(game.play(game.parse_move(text).unwrap()).unwrap_err().rule(), rule);
    }
}

#[test]
fn board_strings_are_read_as_programs_write_them() {
    let start = Othello::new().position();
    assert_eq!(start, format!("{0}OX------XO{0} X", "-".repeat(27)));
    for text in [
        start.to_lowercase(),
        start.replace('X', "*").replace('-', "."),
        start.replace(' ', ""),
        start.replace("OX", "\nOX") + "; f5:+0;",
    ] {
        assert_eq!(Othello::from_position(&text).unwrap().position(), start, "{text}");
    }
}

#[test]
fn a_bad_board_string_names_its_fault() {
    let start = Othello::new().position();
    for (text, fault) in [
        (start[..64].to_owned(), "has 64 symbols"),
        (start.replacen('O', "é", 1), "“é” on d4"),
        (start.replace(" X", " -"), "“-” is not a side"),
    ] {
        let error = Othello::from_position(&text).unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
}
