//! Searches on several threads.

use banmen::{Chess, Game};
use serde_json::Value;

use super::chess::{assert_legal, go, uci};
use super::gomoku::{answer, is_point};
use super::{BANMEN, Engine, field};

fn analyse(options: &str, position: &[&str]) -> Value {
    let mut command = std::process::Command::new(BANMEN);
    command.args(["analyse", "--json", "--hash", "4"]).args(options.split(' ')).args(position);
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    serde_json::from_str(String::from_utf8_lossy(&output.stdout).lines().last().unwrap()).unwrap()
}

#[test]
fn the_threaded_solver_gives_the_known_scores() {
    for row in include_str!("../data/othello-endgames.tsv").lines().skip(1) {
        let [board, turn, score, best] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let position = format!("{board} {turn}");
        let found =
            analyse("--game othello --solve --threads 4", &[&format!("--position={position}")]);
        assert_eq!(found["score"]["exact"], score.parse::<i64>().unwrap(), "{position}");
        assert!(best.contains(found["best"].as_str().unwrap()), "{position}: {found}");
    }
}

#[test]
fn one_thread_confirms_the_gomoku_wins_that_several_find() {
    let rows = include_str!("../../src/games/gomoku/puzzles.tsv").lines();
    let rows: Vec<_> = rows.filter(|row| row.contains("win-by-threes")).take(8).collect();
    assert_eq!(rows.len(), 8);
    for row in rows {
        let fields: Vec<_> = row.split('\t').collect();
        let start = format!("--game gomoku --rule {} --position {}", fields[1], fields[5]);
        let found = analyse(&format!("{start} --threads 3 --lines 3 --nodes 150000"), &[]);
        assert!(found["score"]["win_in"].is_u64(), "{row}: {found}");
        let lines = found["lines"].as_array().unwrap();
        for line in lines.iter().filter(|line| line["score"]["win_in"].is_u64()) {
            let moves = ["--moves", line["best"].as_str().unwrap()];
            let reply = analyse(&format!("{start} --solve --nodes 5000000"), &moves);
            assert!(reply["score"]["loss_in"].is_u64(), "{row}: {line}");
        }
    }
}

#[test]
fn every_game_keeps_its_limits_on_threads() {
    for game in ["chess", "gomoku --moves h8i9", "othello"] {
        let found = |limit| analyse(&format!("--game {game} --threads 3 {limit}"), &[]);
        for most in [1, 5_000, 60_000] {
            let nodes = found(format!("--nodes {most}"))["nodes"].as_u64().unwrap();
            assert!((most / 3..=most).contains(&nodes), "{game}: {nodes}");
        }
        assert_eq!(found("--depth 6".to_owned())["depth"], 6);
        assert!(found("--movetime 30".to_owned())["best"].is_string());
    }
}

#[test]
fn a_lower_level_plays_the_same_on_any_number_of_threads() {
    let found = |threads| analyse(&format!("--game chess --level 8 --threads {threads}"), &[]);
    let [one, four] = [1, 4].map(found);
    assert_eq!((&one["nodes"], &one["line"]), (&four["nodes"], &four["line"]));
}

#[test]
fn threads_stop_when_told_and_can_be_given_back() {
    let (mut engine, start) = (uci(), Chess::new().position());
    let repeatable = "setoption name Hash value 2|ucinewgame|go depth 7";
    let alone = go(&mut engine, repeatable);
    for threads in [4, 2] {
        let commands = format!("setoption name Threads value {threads}|ucinewgame|go infinite");
        engine.ask(&format!("setoption name Hash value 8|{commands}"), "info depth 7 ");
        assert_legal(&start, [&*go(&mut engine, "stop").1]);
    }
    let again = go(&mut engine, &format!("setoption name Threads value 1|{repeatable}"));
    assert_eq!(field(&again.0, "nodes"), field(&alone.0, "nodes"));

    let mut engine = Engine::start("");
    assert_eq!(answer(&mut engine, "START 15|INFO thread_num 3|INFO timeout_turn 9000000"), "OK");
    assert!(is_point(&answer(&mut engine, "BOARD|7,7,1|8,8,2|DONE|yxstop")));
    assert!(engine.end("END").is_empty());
}
