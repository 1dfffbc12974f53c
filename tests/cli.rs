//! The command line, through the built binary.
#![cfg(not(target_arch = "wasm32"))]

use std::process::{Command, Output};

use serde_json::{Value, json};

fn command(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_banmen"));
    command.args(line.split_whitespace());
    command
}

fn run(line: &str) -> Output {
    command(line).output().unwrap()
}

fn text(line: &str) -> String {
    let output = run(line);
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn show(options: &str) -> Value {
    let line = text(&format!("show --json {options}"));
    assert_eq!(line.lines().count(), 1);
    serde_json::from_str(&line).unwrap()
}

#[test]
fn show_prints_every_field() {
    let expected = json!({
        "game": "tictactoe", "rule": "standard", "size": 3, "moves": ["b2", "a1", "c3", "a3"],
        "position": "b2,c3/a1,a3/x", "turn": "x", "legal": ["a2", "b1", "b3", "c1", "c2"],
        "forbidden": {}, "result": null, "ending": null, "claim": null,
    });
    assert_eq!(show("--game tictactoe --moves B2,a1c3a3"), expected);
}

#[test]
fn show_names_forbidden_points_and_a_recorded_one_loses() {
    let options = "--game gomoku --size 17 --position f8,g8,h9,h10//b";
    let state = show(options);
    assert_eq!(state["forbidden"], json!({ "h8": "double-three" }));
    assert_eq!((&state["rule"], &state["size"]), (&json!("renju"), &json!(17)));
    let lost = show(&format!("{options} --moves h8"));
    assert_eq!([&lost["result"], &lost["ending"]], ["white", "forbidden-move"]);
    assert_eq!(show(&format!("{options} --rule freestyle"))["forbidden"], json!({}));
}

#[test]
fn values_may_start_with_a_hyphen() {
    let state = show(&format!("--game reversi --position {}XOX --moves --,f8", "-".repeat(62)));
    assert_eq!(state["moves"], json!(["pass", "f8"]));
    assert_eq!(state["score"], json!({ "black": 0, "white": 64 }));
}

#[test]
fn show_draws_the_board_for_people() {
    let expected = "\
Tic-tac-toe · Standard · 3×3

   ┌───────┐
 3 │ · ·[X]│
 2 │ O X · │
 1 │ X O · │
   └───────┘
     a b c

X wins (line).
Line         a1 b2 c3
Moves        a1 b1 b2 a2 c3
Position     a1,b2,c3/a2,b1/o
";
    assert_eq!(text("show --game tictactoe --moves a1b1b2a2c3"), expected);
    assert!(text("show --game othello").contains(" 3 │ · · · * · · · · │\n 4 │ · · * O X"));
}

#[test]
fn perft_counts_from_the_last_move() {
    assert_eq!(text("perft --game othello --depth 6"), "8200\n");
    assert_eq!(text("perft --game gomoku --rule omok --size 9 --moves e5 --depth 2"), "6320\n");
    assert_eq!(text("perft --game tictactoe --depth 0 --json"), "{\"depth\":0,\"leaves\":1}\n");
}

#[test]
fn bad_input_exits_with_1_and_names_the_cause() {
    for (options, cause) in [
        ("--game go", "no game called “go”"),
        ("--game gomoku --rule caro", "no rule called “caro”"),
        ("--game gomoku --size -1", "from 9 to 20"),
        ("--game gomoku --position h8/h8/b", "names h8 twice"),
        ("--game othello --moves f5f5", "Move 2, f5: f5 is occupied."),
    ] {
        for flag in ["", "--json"] {
            let output = run(&format!("show {options} {flag}"));
            assert_eq!(output.status.code(), Some(1), "{options}");
            assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
            if flag.is_empty() {
                assert!(output.stdout.is_empty());
            } else {
                let report: Value = serde_json::from_slice(&output.stdout).unwrap();
                assert!(report["error"].as_str().unwrap().contains(cause), "{report}");
            }
        }
    }
}

#[test]
fn a_wrong_call_exits_with_2() {
    for line in ["dance", "show", "perft --game othello", "perft --game othello --depth 99"] {
        let output = run(line);
        assert_eq!(output.status.code(), Some(2), "{line}");
        assert!(output.stdout.is_empty() && !output.stderr.is_empty(), "{line}");
    }
}

#[test]
fn the_help_is_printed() {
    assert!(text("--help").contains("Usage: banmen"));
}

#[test]
fn a_closed_pipe_is_no_fault() {
    for line in ["--help", "show --game gomoku", "show --game gomoku --json"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = command(line).stdout(writer).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}
