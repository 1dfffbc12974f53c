use crate::app::tests::{Disk, Tab, opened, position, status};
use crate::app::{Action, Effect};

fn moves(tab: &Tab) -> usize {
    let sitting = &tab.app.table().sitting;
    sitting.record.tree.path(sitting.cursor.node()).len()
}

#[test]
fn undo_and_redo_go_from_one_turn_of_the_player_to_the_next() {
    let mut tab = opened("tictactoe?level=10&computer=o");
    tab.tap("b2");
    tab.tap("a1");
    assert!(status(&tab.app).contains("thinking"));
    tab.work();
    assert_eq!(moves(&tab), 2);
    tab.act(Action::Undo);
    tab.work();
    assert_eq!(moves(&tab), 0);
    tab.act(Action::Redo);
    assert_eq!(moves(&tab), 2);
}

#[test]
fn a_stale_reply_is_never_played() {
    for interruption in [Action::Reset, Action::Undo, Action::Choose("chess".into())] {
        let mut tab = opened("tictactoe?level=10&computer=o");
        tab.tap("b2");
        let stale = tab.search().unwrap();
        assert!(tab.act(interruption).contains(&Effect::Order { worker: 0, order: None }));
        let before = position(&tab.app);
        tab.act(Action::Heard(stale));
        tab.work();
        assert_eq!(position(&tab.app), before);
    }
}

#[test]
fn a_crashed_search_is_ordered_again_but_not_for_ever() {
    let mut tab = opened("tictactoe?computer=x");
    let is_order = |effect: &Effect| matches!(effect, Effect::Order { order: Some(_), .. });
    let ordered = [(); 3].map(|()| tab.act(Action::WorkerCrashed(0)).iter().any(is_order));
    assert_eq!(ordered, [true, true, false]);
    tab.tap("b2");
    assert_eq!(position(&tab.app), "b2//o");
}

#[test]
fn the_opponent_is_saved_and_a_rematch_swaps_sides() {
    let disk = Disk::default();
    Tab::open(&disk, 1, "tictactoe?level=7&computer=o&moves=b2,a1");
    let mut tab = Tab::open(&disk, 2, "");
    tab.act(Action::Resign);
    assert!(status(&tab.app).ends_with("O wins by resignation."));
    tab.act(Action::Rematch);
    tab.work();
    assert_eq!((moves(&tab), tab.app.table().sitting.opponent.unwrap().level), (1, 7));
    tab.act(Action::Undo);
    assert_eq!(position(&tab.app), "b2/a1/x");
}

#[test]
fn a_hint_says_where_and_then_what() {
    let mut tab = opened("tictactoe?moves=a1,b2,a2");
    tab.act(Action::Hint);
    tab.work();
    assert!(status(&tab.app).contains("between a2 and b3"));
    tab.act(Action::Hint);
    assert!(status(&tab.app).starts_with("Try a3."));
}

#[test]
fn a_bad_level_or_side_is_named() {
    assert!(status(&opened("chess?level=11").app).contains("from 1 to 10"));
    assert!(status(&opened("chess?computer=x").app).contains("white, black"));
}
