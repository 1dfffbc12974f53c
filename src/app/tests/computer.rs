//! The computer in its seat, hints, and a player's progress against it.

use std::collections::BTreeSet;

use super::harness::{SECOND, Tab, assert_has, opened};
use crate::app::{Input, News};
use crate::engine::Score;
use crate::play::Player;

/// Beats the computer at tic-tac-toe, which is made to play badly.
fn win(tab: &mut Tab) {
    for (own, reply) in [("a1", "b1"), ("a2", "b2")] {
        tab.play(own);
        tab.reply(reply);
    }
    tab.play("a3");
}

#[test]
fn a_stale_reply_is_never_played() {
    let mut tab = opened("chess?level=1&computer=black");
    tab.play("e4");
    let reply = tab.search().unwrap();
    tab.click("undo");
    tab.play("e4");
    tab.send(Input::Searched(reply));
    tab.wait(SECOND);
    assert_eq!(tab.moves(), "e2e4");
}

#[test]
fn a_lost_search_is_ordered_again_but_not_for_ever() {
    let mut tab = opened("chess?level=1&computer=black");
    tab.play("e4");
    for _ in 0..3 {
        assert!(tab.orders.remove(&0).is_some());
        tab.send(Input::WorkerLost(0));
    }
    assert!(tab.orders.is_empty());
    assert!(tab.page().get("status", "data-fault").is_some());
    tab.play("e5");
    assert_eq!(tab.moves(), "e2e4 e7e5");
}

#[test]
fn the_computer_is_told_its_clock() {
    let mut tab = opened("chess?level=10&computer=black&clock=3+2");
    tab.play("e4");
    let clock = tab.orders[&0].1.request.limits.clock.unwrap();
    assert_eq!((clock.left, clock.increment), (180_000, 2_000));
}

#[test]
fn the_computer_claims_a_draw_that_suits_it() {
    let mut tab = opened("chess?level=5&computer=black&position=7k/8/8/8/8/8/Q7/K7 w - - 99 80");
    tab.play("Qb2+");
    tab.work();
    assert_eq!(tab.result().as_deref(), Some("draw"));
}

#[test]
fn a_hint_says_where_and_then_what() {
    let mut tab = opened("chess?moves=e2e4,e7e5,d1h5,b8c6,f1c4,g8f6");
    tab.click("hint.ask");
    tab.work();
    assert_has(&tab.status(), "h5");
    tab.click("hint.ask");
    assert_has(&tab.status(), "Qxf7#");
}

#[test]
fn a_premove_is_made_after_the_reply_and_dropped_if_illegal() {
    let mut tab = opened("chess?level=1&computer=black");
    tab.play("e4");
    tab.tap("e4 e5");
    tab.reply("e7e5");
    assert_eq!(tab.moves(), "e2e4 e7e5");
    tab.play("Nf3");
    tab.tap("f1 c4");
    tab.reply("b8c6");
    assert_eq!(tab.moves(), "e2e4 e7e5 g1f3 b8c6 f1c4");
}

#[test]
fn analysis_pauses_while_the_tab_is_hidden() {
    let mut tab = opened("chess");
    tab.press("engine.toggle");
    tab.announce(News::Visible(false));
    assert!(tab.orders.is_empty());
    tab.announce(News::Visible(true));
    assert_eq!(tab.orders.len(), 1);
}

/// Lets the one search report as if it had taken a second and were going on.
fn deal_analysis(tab: &mut Tab) -> usize {
    tab.press("engine.toggle");
    let reply = tab.progress(0, 1_000).unwrap();
    let lines = reply.report.lines.len();
    tab.send(Input::Searched(reply));
    lines
}

#[test]
fn analysis_deals_the_best_moves_to_the_workers_and_none_twice() {
    for link in ["chess?moves=e4", "gomoku?moves=h8,i9", "othello?moves=f5,d6,c3,d3"] {
        let mut tab = opened(link);
        let ranked = deal_analysis(&mut tab);
        let replies = [tab.search().unwrap(), tab.search().unwrap()];
        let lines = replies.iter().flat_map(|reply| &reply.report.lines);
        let moves: BTreeSet<u16> = lines.clone().map(|line| line.moves[0].0).collect();
        assert_eq!((moves.len(), lines.count()), (ranked, ranked), "{link}");
        replies.into_iter().for_each(|reply| tab.send(Input::Searched(reply)));
        let rows = tab.page().controls().into_iter().filter(|it| it.0 == "engine.add");
        assert_eq!(rows.filter(|it| moves.contains(&it.1.parse().unwrap())).count(), 3);
        assert!(tab.orders.is_empty());
    }
}

#[test]
fn a_move_that_overtakes_the_dealt_ones_leads_and_they_are_dealt_again() {
    let mut tab = opened("chess?moves=e4");
    deal_analysis(&mut tab);
    let (_, mut reply) = (tab.search(), tab.search().unwrap());
    (reply.is_last, reply.report.milliseconds, reply.report.depth) = (false, 2_000, 50);
    reply.report.lines[0].score = Score::Estimate(900);
    let best = reply.report.lines[0].moves[0];
    tab.send(Input::Searched(reply));
    let first = tab.page().controls().into_iter().find(|it| it.0 == "engine.add").unwrap();
    assert_eq!(first.1, best.0.to_string());
    let requests: Vec<_> = tab.orders.values().map(|(_, job)| &job.request).collect();
    assert!(requests[0].only[0] == best && requests[1].except == requests[0].only);
}

#[test]
fn a_win_is_rated_and_leads_to_the_next_level() {
    let mut tab = opened("tictactoe?level=1");
    win(&mut tab);
    assert!(tab.page().get("end-card", "data-first-win").is_some());
    assert_has(&tab.page().text("end-card details"), "Rating");
    tab.click("end.next-level");
    tab.reload();
    assert_eq!(tab.app.cx.game().computer().unwrap().1, Player::level(2));
    assert_eq!(tab.app.cx.progress(tab.app.cx.kind()).ratings().len(), 1);
}

#[test]
fn a_win_with_a_take_back_is_marked_and_not_rated() {
    let mut tab = opened("tictactoe?level=1");
    tab.play("c3");
    tab.click("undo");
    win(&mut tab);
    let progress = tab.app.cx.progress(tab.app.cx.kind());
    assert_eq!((progress.count(2), progress.ratings().len()), (1, 0));
}

#[test]
fn a_take_back_that_is_redone_is_no_help() {
    let mut tab = opened("tictactoe?level=1");
    win(&mut tab);
    tab.click("undo");
    tab.click("redo");
    assert_has(&tab.page().text("end-card details"), "Rating");
}

#[test]
fn each_person_has_their_own_progress_and_it_is_in_backups() {
    let mut tab = opened("tictactoe?level=1");
    win(&mut tab);
    let mut other = opened("tictactoe");
    other.restore(tab.back_up());
    let wins = |tab: &Tab| tab.app.cx.progress(tab.app.cx.kind()).count(2);
    assert_eq!(wins(&other), 1);
    ["navigation.go learn", "navigation.go you", "you.add"]
        .into_iter()
        .for_each(|it| other.click(it));
    assert_eq!(wins(&other), 0);
    other.click("you.switch ");
    assert_eq!(wins(&other), 1);
}
