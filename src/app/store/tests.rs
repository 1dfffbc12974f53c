use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::app::Action;
use crate::app::tests::{Tab, position, status};
use crate::record::NodeId;

const FIXTURE: &str = include_str!("../../../tests/data/backup-v1.json");

fn games_in(disk: &BTreeMap<String, String>) -> Vec<String> {
    let texts = disk.iter().filter(|(key, _)| key.starts_with("game:"));
    let open = |text| Save::parse(text).unwrap().open().unwrap();
    let mut positions: Vec<String> = texts
        .map(|(_, text)| open(text))
        .map(|(record, at, _)| Sitting::new(record, at).unwrap().game().position())
        .collect();
    positions.sort();
    positions
}

#[test]
fn a_version_1_backup_opens_whole() {
    let mut tab = Tab::open(&Default::default(), 1, "");
    let keys = tab.app.shelf.restore(FIXTURE).unwrap();
    assert_eq!(keys.len(), 5);
    for key in keys.iter().filter(|key| key.starts_with(GAME)) {
        let mut expected = Save::parse(tab.app.shelf.get(key).unwrap()).unwrap();
        expected.saved = 0;
        assert_eq!(tab.app.read_game(key).unwrap().save(), expected);
    }
    assert!(tab.app.due_cards().unwrap()[0].game.seat().unwrap().finding().is_some());
    let chess = tab.app.read_game(&tab.app.latest("chess").unwrap()).unwrap();
    let tree = &chess.record.tree;
    assert!(
        chess.game().position().starts_with("rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w")
    );
    assert_eq!(tree[tree[NodeId::ROOT].children[0]].notes.comment, "Best by test");
    assert_eq!(tab.app.shelf.restore(FIXTURE), Ok(Vec::new()));
}

#[test]
fn a_reopened_page_resumes_and_reset_keeps_the_old_game() {
    let disk = Default::default();
    let mut first = Tab::open(&disk, 1, "tictactoe?moves=b2");
    first.tap("a1");
    let mut second = Tab::open(&disk, 2, "");
    assert_eq!(position(&second.app), "b2/a1/x");
    second.act(Action::Reset);
    second.act(Action::Reset);
    assert_eq!(position(&Tab::open(&disk, 3, "").app), "//x");
    assert_eq!(games_in(&disk.borrow()), ["//x", "b2/a1/x"]);
}

#[test]
fn two_tabs_on_one_game_both_keep_their_moves() {
    let disk = Default::default();
    let mut first = Tab::open(&disk, 1, "tictactoe?moves=b2");
    let mut second = Tab::open(&disk, 2, "");
    first.tap("a1");
    second.tap("c3");
    first.tap("a2");
    assert_eq!(games_in(&disk.borrow()), ["a2,b2/a1/o", "b2/c3/x"]);
}

#[test]
fn an_unreadable_entry_is_reported_and_left_untouched() {
    for (spoil, cause) in [("\"version\":2", "newer"), ("\"version\":", "damaged")] {
        let disk = Default::default();
        Tab::open(&disk, 1, "othello?moves=f5").act(Action::Follow("tictactoe?moves=b2".into()));
        let mut entries = disk.borrow_mut();
        let (key, text) = entries.iter_mut().find(|(_, text)| text.contains("b2\"")).unwrap();
        *text = text.replace("\"version\":1", spoil);
        let (key, text) = (key.clone(), text.clone());
        drop(entries);
        let mut tab = Tab::open(&disk, 2, "");
        assert!(tab.app.warning.as_ref().unwrap().to_string().contains(cause));
        tab.tap("a1");
        tab.act(Action::Choose("othello".into()));
        assert_eq!(status(&tab.app), "Black played f5. White to move.");
        assert_eq!(disk.borrow()[&key], text);
    }
}

#[test]
fn a_write_that_failed_goes_into_the_next_batch() {
    let mut shelf = Shelf::new(1);
    shelf.keep(GAME, None, "first".into());
    shelf.take_batch();
    shelf.refresh(Vec::new());
    shelf.keep(GAME, None, "second".into());
    let batch = shelf.take_batch().unwrap();
    assert_eq!(batch.puts.len(), 2);
    shelf.confirm(&batch);
    shelf.put("other".into(), String::new());
    assert_eq!(shelf.take_batch().unwrap().puts.len(), 1);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_damage_to_a_backup_panics(at in 0..FIXTURE.len(), byte in b' '..b'~') {
        let mut bytes = FIXTURE.as_bytes().to_vec();
        bytes[at] = byte;
        let mut tab = Tab::open(&Default::default(), 1, "");
        for key in tab.app.shelf.restore(&String::from_utf8_lossy(&bytes)).unwrap_or_default() {
            if let Ok(sitting) = tab.app.read_game(&key) {
                prop_assert!(sitting.save().open().is_ok());
            }
        }
    }
}
