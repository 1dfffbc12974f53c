//! Variations, reviews and the practice that comes of them.

use super::harness::{HOUR, Tab, assert_has, opened};

/// Enough to solve tic-tac-toe.
const ALL_NODES: u64 = 10_000_000;

/// With O's blunder reviewed.
fn reviewed() -> Tab {
    let mut tab = opened("tictactoe");
    tab.nodes = ALL_NODES;
    tab.play("b2 b1 a1 c3 a2 c2 a3");
    tab.click("review.begin");
    tab.work();
    tab
}

/// The same, with that blunder asked again.
fn asked() -> Tab {
    let mut tab = reviewed();
    tab.click("review.try-again");
    tab
}

#[test]
fn variations_are_added_promoted_and_deleted_undoably() {
    let mut tab = opened("");
    tab.paste("1. e4 e5 2. Nf3 *");
    tab.click("study.back");
    tab.play("Nc3");
    tab.click("study.promote");
    assert_eq!(tab.disk.lines(), ["e2e4 e7e5 b1c3"]);
    tab.click("study.delete");
    assert_eq!(tab.disk.lines(), ["e2e4 e7e5 g1f3"]);
    tab.click("undo");
    assert_eq!(tab.disk.lines(), ["e2e4 e7e5 b1c3"]);
}

#[test]
fn the_comment_before_a_variation_can_be_edited() {
    let mut tab = opened("");
    tab.paste("1. e4 e5 ({Or} 1... c5) *");
    tab.key("ArrowDown");
    tab.click("moves.open-comment");
    tab.press("moves.preface Sharper is");
    tab.reload();
    assert_has(&tab.page().text("moves"), "Sharper is");
}

#[test]
fn a_review_is_saved_with_its_game() {
    let mut tab = reviewed();
    tab.reload();
    tab.click("review.next-mistake");
    assert_eq!(tab.moves(), "b2 b1");
    assert_has(&tab.page().text("finding title"), "Blunder");
}

#[test]
fn what_a_mistake_allows_begins_with_the_reply() {
    let mut tab = opened("gomoku?moves=h8,g8,i8,h9,j8,i9,k8,a1,l8");
    tab.click("navigation.tab review");
    tab.click("review.begin");
    tab.work();
    tab.click("study.back");
    assert_eq!(tab.page().text("finding proof"), "It allows: l8");
}

#[test]
fn a_review_that_goes_on_counts_the_moves_already_judged() {
    let mut tab = opened("tictactoe?moves=b2,b1,a1");
    tab.click("navigation.tab review");
    assert_eq!(tab.page().text("review name"), "Review this game");
    tab.click("review.begin");
    tab.work();
    tab.play("c3");
    assert_eq!(tab.page().text("review name"), "Review the rest");
    tab.click("review.begin");
    assert_eq!(tab.page().get("review-running progress", "value"), Some("3"));
    assert_eq!(tab.page().get("review-running progress", "max"), Some("4"));
}

#[test]
fn a_double_tap_on_next_mistake_is_one_step() {
    let mut tab = opened("tictactoe");
    tab.nodes = ALL_NODES;
    tab.play("b2 b1 b3 a2 c2 c1 a3");
    tab.click("navigation.tab review");
    tab.click("review.begin");
    tab.work();
    tab.click("review.next-mistake");
    tab.press("review.next-mistake");
    assert_eq!(tab.moves(), "b2 b1");
}

#[test]
fn reset_in_an_exercise_starts_it_again_and_leaves_the_game_alone() {
    let mut tab = asked();
    tab.play("c1");
    tab.work();
    assert!(tab.page().get("board", "data-solved").is_some());
    tab.click("reset");
    assert_eq!((tab.mode().as_str(), tab.moves().as_str()), ("exercise", "b2"));
    tab.click("exercise.leave");
    assert_eq!(tab.moves(), "b2 b1 a1 c3 a2 c2 a3");
    assert!(tab.app.cx.learning.deck.is_empty());
}

#[test]
fn a_missed_position_comes_back_at_growing_intervals() {
    let mut tab = asked();
    tab.play("b1");
    tab.reload();
    for days in [1, 3, 7] {
        tab.click("navigation.go learn");
        tab.click("exercise.practise");
        tab.play("a1");
        tab.work();
        tab.click("exercise.next");
        tab.sleep(days * 24 * HOUR - HOUR);
        assert!(!tab.offers("exercise.practise"));
        tab.sleep(2 * HOUR);
    }
    tab.click("exercise.practise");
    tab.click("exercise.forget");
    assert!(tab.disk.family("card:").is_empty());
}

#[test]
fn a_card_missed_in_two_tabs_is_one_card() {
    let mut tab = asked();
    let mut other = Tab::open(&tab.disk, "");
    other.click("navigation.tab review");
    other.click("review.try-again");
    other.play("b1");
    tab.play("b1");
    assert_eq!(tab.disk.family("card:").len(), 1);
}
