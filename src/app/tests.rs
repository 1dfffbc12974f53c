use super::*;

fn cell(name: &str) -> Cell {
    Cell::parse(name).unwrap()
}

fn opened(link: &str) -> App {
    let mut app = App::new(1);
    app.update(Action::Follow(link.to_owned()));
    app
}

fn tap(app: &mut App, cells: &str) {
    for name in cells.split(' ') {
        app.update(Action::Tap { cell: cell(name), imprecise: false });
    }
}

fn status(app: &App) -> String {
    let part = app.view().into_iter().find(|part| part.name == "status").unwrap();
    let texts: Vec<String> = part.parts.into_iter().filter_map(|part| part.text).collect();
    texts.join(" ").trim().to_owned()
}

fn position(app: &App) -> String {
    app.table().sitting.game().position()
}

#[test]
fn reset_is_undone_and_each_game_keeps_its_position() {
    let mut app = opened("gomoku?size=9&moves=e5f6");
    app.update(Action::Choose("tictactoe".into()));
    tap(&mut app, "b2");
    app.update(Action::Choose("gomoku".into()));
    app.update(Action::SetSize("19".into()));
    assert_eq!((position(&app).as_str(), app.table().size()), ("//b", 19));
    app.update(Action::Undo);
    assert_eq!((position(&app).as_str(), app.table().size()), ("e5/f6/b", 9));
    app.update(Action::Choose("tictactoe".into()));
    assert_eq!(position(&app), "b2//o");
}

#[test]
fn redo_retraces_the_line_last_played() {
    let mut app = opened("tictactoe?moves=a1");
    app.update(Action::Undo);
    tap(&mut app, "b2 c3");
    for action in [Action::Undo, Action::Undo, Action::Redo, Action::Redo] {
        app.update(action);
    }
    assert_eq!(position(&app), "b2/c3/x");
}

#[test]
fn a_forced_pass_is_announced_and_undone_with_its_move() {
    let mut app = opened("othello?moves=d3c3b3b2f5a3a1");
    let before = position(&app);
    tap(&mut app, "c1");
    assert_eq!(status(&app), "White played c1. Black has no move and passes. White to move.");
    app.update(Action::Undo);
    assert_eq!(position(&app), before);
}

#[test]
fn a_bad_link_names_its_fault_and_changes_no_game() {
    let mut app = opened("gomoku?moves=h8");
    for (link, fault) in [
        ("go", "no game called “go”"),
        ("gomoku?size=99", "from 9 to 20"),
        ("gomoku?rule=x", "no rule called “x”"),
        ("gomoku?moves=a1,a1", "Move 2, a1: a1 is occupied."),
    ] {
        app.update(Action::Follow(link.into()));
        assert!(status(&app).contains(fault), "{}", status(&app));
        assert_eq!(position(&app), "h8//w");
    }
}

#[test]
fn an_imprecise_tap_needs_confirming() {
    let mut app = opened("gomoku");
    for name in ["a1", "b2"] {
        app.update(Action::Tap { cell: cell(name), imprecise: true });
    }
    assert_eq!(position(&app), "//b");
    app.update(Action::Place);
    assert_eq!(position(&app), "b2//w");
}

#[test]
fn promotion_waits_for_a_choice() {
    let mut app = opened("chess?position=7k/P7/8/8/8/8/8/K7+w+-+-+0+1");
    tap(&mut app, "a7 a8");
    app.update(Action::Elsewhere);
    app.update(Action::Become("rook".into()));
    assert!(position(&app).starts_with("7k/P7"));
    tap(&mut app, "a7 a8");
    app.update(Action::Become("rook".into()));
    assert_eq!(status(&app), "White played a8=R+. Check! Black to move.");
}

#[test]
fn a_claim_ends_the_game_until_it_is_undone() {
    let mut app = opened("chess?moves=Nf3,Nf6,Ng1,Ng8,Nf3,Nf6,Ng1,Ng8");
    app.update(Action::Claim);
    tap(&mut app, "e2");
    assert_eq!(status(&app), "The game is over. Draw by threefold repetition.");
    app.update(Action::Undo);
    assert!(status(&app).ends_with("A draw can be claimed. White to move."));
}

#[test]
fn arrows_follow_the_screen_when_the_board_is_flipped() {
    let mut app = opened("chess");
    for key in ["f", "ArrowUp", "ArrowLeft"] {
        app.update(Action::Key { key: key.into(), on: Some(app.table().focus) });
    }
    assert_eq!(app.table().focus, cell("f4"));
}

#[test]
fn the_markup_names_only_words_and_actions_that_exist() {
    let markup = include_str!("../../www/index.html");
    let values = |attribute: &'static str| {
        markup.split(attribute).skip(1).map(|rest| rest.split('"').next().unwrap())
    };
    for key in values("data-word=\"").chain(values("data-label=\"")) {
        assert!(Word::find(key).is_some(), "{key}");
    }
    for name in values("data-action=\"") {
        assert!(Action::parse(name, "help-dialog".into()).is_some(), "{name}");
    }
}
