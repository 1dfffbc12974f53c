//! Clocks, house rules, Swap2 and playing by ear.

use super::speech::Topic;
use super::tests::{Disk, Tab, opened, position, status};
use super::*;
use crate::rules::Side;

fn readings(tab: &Tab) -> [String; 2] {
    Side::BOTH.map(|side| tab.app.table().sitting.clocks.unwrap().reading(side, tab.time))
}

fn said(link: &str, topic: Topic) -> String {
    let mut tab = opened(link);
    tab.act(Action::Speak(topic));
    status(&tab.app)
}

#[test]
fn clocks_add_the_increment_pause_and_run_on_through_a_reload() {
    let disk = Disk::default();
    let mut tab = Tab::open(&disk, 1, "chess");
    tab.act(Action::SetClocks("1+2".into()));
    tab.time = 50_000;
    tab.tap("e2 e4");
    tab.time += 10_000;
    tab.tap("e7 e5");
    tab.time += 5_000;
    tab.act(Action::Pause);
    tab.time += 500_000;
    tab.tap("d2 d4");
    assert!(status(&tab.app).contains("Paused"));
    tab.act(Action::Pause);
    assert_eq!(readings(&tab), ["0:55", "0:52"]);

    let mut again = Tab::open(&disk, 2, "");
    again.time = tab.time + 54_000;
    again.act(Action::Step(sitting::Step::Start));
    assert_eq!(readings(&again), ["0:01", "0:52"]);
    again.time += 1_000;
    again.tap("d2 d4");
    assert!(status(&again.app).ends_with("Black wins on time."));
    assert_eq!(position(&again.app), position(&tab.app));
}

#[test]
fn a_flag_is_a_draw_only_against_a_side_that_cannot_mate() {
    // White moves, and then Black's flag falls.
    for (men, is_draw) in [
        ("7k/6q1/8/8/8/8/8/1K6", true),
        ("7k/6q1/8/8/8/8/8/1K2N3", true),
        ("7k/7p/8/8/8/8/8/1K2N3", false),
        ("7k/7r/8/8/8/8/8/1K2B3", true),
        ("7k/7n/8/8/8/8/8/1K2B3", false),
        ("7k/8/8/8/8/8/4P3/1K6", false),
    ] {
        let mut tab = opened(&format!("chess?position={men}+w+-+-+0+1"));
        tab.act(Action::SetClocks("1".into()));
        tab.tap("b1 c1");
        tab.time += 60_000;
        tab.act(Action::Wake);
        let expected = if is_draw { "the other side cannot win." } else { "White wins on time." };
        assert!(status(&tab.app).ends_with(expected), "{men}: {}", status(&tab.app));
    }
}

#[test]
fn the_computer_is_told_its_clock() {
    let mut tab = opened("chess?computer=black&level=10");
    tab.act(Action::SetClocks("3+2".into()));
    tab.tap("e2 e4");
    let clock = tab.order.as_ref().unwrap().1.request.limits.clock.unwrap();
    assert_eq!((clock.left, clock.increment), (180_000, 2_000));
}

#[test]
fn the_score_follows_the_players_over_rematches() {
    let mut tab = opened("tictactoe?moves=a1,b1,a2,b2,a3");
    tab.act(Action::Rematch);
    tab.tap("b2");
    tab.act(Action::AgreeDraw);
    assert_eq!(tab.app.table().score(), [1, 3]);
    tab.act(Action::Reset);
    assert_eq!(tab.app.table().score(), [0, 0]);
}

#[test]
fn only_the_helped_side_gets_warnings_and_hints() {
    let mut tab = opened("tictactoe?moves=a1,b2");
    tab.act(Action::HelpSide("o".into()));
    tab.tap("a2");
    assert!(status(&tab.app).contains("X could win on a3."));
    tab.tap("a3");
    assert!(!status(&tab.app).contains("could win"));
    tab.act(Action::Hint);
    assert!(status(&tab.app).contains("other side only"));
}

#[test]
fn swap2_lets_the_second_player_add_two_and_the_opener_choose() {
    let mut tab = opened("gomoku");
    tab.act(Action::ToggleSwap);
    tab.act(Action::Write(action::Field::Player(0), "Opener".into()));
    tab.tap("h8 h9 h10 a1");
    assert_eq!(position(&tab.app), "h8,h10/h9/w");
    tab.act(Action::AddTwo);
    tab.tap("a1 b1");
    tab.act(Action::TakeColour("white".into()));
    assert_eq!(tab.app.table().sitting.record.details.players, ["", "Opener"]);
    assert!(status(&tab.app).ends_with("White to move."));
}

#[test]
fn in_swap2_the_computer_opens_and_takes_the_better_colour() {
    let mut tab = opened("gomoku?rule=freestyle&computer=white");
    tab.act(Action::ToggleSwap);
    tab.tap("h8 a1 h9");
    tab.work();
    assert!(status(&tab.app).contains("The computer takes Black."), "{}", status(&tab.app));
    tab.act(Action::Reset);
    tab.work();
    assert_eq!(tab.app.table().sitting.pieces().len(), 3);
    assert!(status(&tab.app).ends_with("the second player chooses."));
}

#[test]
fn keys_say_the_threats_and_the_legal_moves() {
    let gomoku = said("gomoku?position=h8,i8,k8,a3,b3,c3/e1,f1,g1,h1/b", Topic::Threats);
    assert_eq!(
        gomoku,
        "Black has an open three: h8, i8, k8. White has a four: e1, f1, g1, h1. Black to move."
    );
    assert!(
        said("chess?moves=e4,e5,Nf3", Topic::Threats)
            .starts_with("The black pawn on e5 is threatened from f3.")
    );
    assert!(said("chess?moves=e4,e5,Nf3,Nc6", Topic::Threats).starts_with("There are no threats."));
    assert!(
        said("othello?moves=d3c3b3b2f5a3", Topic::Threats)
            .starts_with("Black could take the corner a1.")
    );
    assert!(said("othello", Topic::LegalMoves).starts_with("4 legal moves: "));
    assert!(
        said("gomoku?moves=f8,a1,g8,a3,h9,a5,h10,a7", Topic::LegalMoves).contains("except h8.")
    );
}
