//! The rules that hold after every step.

use super::actions::Class;
use super::game::Game;
use super::session::Session;
use crate::app::screen::ModeId;
use crate::app::storage::keys::{self, CARD, GAME, SUMMARY};
use crate::app::tests::harness::{SECOND, Tab};
use crate::library::{Id, KeptGame, Summary};
use crate::play::{Command, Entry, Seat, Series};
use crate::rules::Side;

/// What a step is to add to the log of the game on the board.
#[derive(Clone, Debug)]
pub(super) enum Wanted {
    Exactly(Vec<Command>),
    /// One command that passes this test, or none.
    AtMost(fn(&Command) -> bool),
}

pub(super) const NOTHING: Wanted = Wanted::Exactly(Vec::new());

/// What must last of a stored game.
#[derive(Debug)]
pub(super) struct Stored {
    log: Vec<Entry>,
    /// For a record that came with a result.
    fixed: Option<Outline>,
    series: Series,
    nodes: usize,
}

/// The main line and the result.
type Outline = (Vec<String>, Option<Option<Side>>);

fn outline(kept: &KeptGame) -> Outline {
    let study = &kept.study;
    let moves = study.main_line().into_iter().map(|node| study.name(node).text.clone());
    (moves.collect(), study.verdict().map(|verdict| verdict.winner))
}

fn log_of(kept: &KeptGame) -> &[Entry] {
    kept.live().map_or(&[], |live| live.log())
}

/// What an action of `Class::Commands` does, pressed in a mode.
pub(super) fn commanded(action: &str, mode: ModeId, game: Option<&Game>) -> Wanted {
    let Some(game) = game else { return NOTHING };
    Wanted::Exactly(match action {
        "undo" if mode == ModeId::Play && game.can_take_back() => vec![Command::TakeBack],
        // It may bring back a game instead.
        "redo" if mode == ModeId::Play && game.can_redo() => {
            return Wanted::AtMost(|command| *command == Command::Redo);
        }
        "undo" | "redo" => Vec::new(),
        "play.resign" => vec![Command::Resign],
        "play.agree-draw" => vec![Command::OfferDraw, Command::AcceptDraw],
        "play.pause" if game.running().is_some() => vec![Command::Pause],
        "play.pause" => vec![Command::Resume],
        "play.claim" => return Wanted::AtMost(|command| matches!(command, Command::Claim(_))),
        "play.choose" => {
            return Wanted::AtMost(|command| {
                matches!(command, Command::Choose(_) | Command::Declare(_))
            });
        }
        _ => panic!("the model does not know {action}"),
    })
}

/// All that a player sees of where things stand.
pub(super) fn appearance(tab: &Tab) -> String {
    let (cx, board) = (&tab.app.cx, &tab.app.cx.scene.board);
    let shown = (&board.pieces, board.turn, board.outcome, board.is_turned, &board.drawings);
    let nodes = cx.game().study.tree().walk().count();
    format!("{:?}", (shown, outline(cx.game()), nodes, tab.mode(), tab.clocks(), tab.score()))
}

impl Session<'_> {
    /// Takes one step, and checks it.
    pub(super) fn checked(
        &mut self,
        name: &str,
        class: Class,
        wanted: Wanted,
        act: impl FnOnce(&mut Tab),
    ) {
        let cx = &self.tab.app.cx;
        self.trail.push(format!("[{} {}] {name}", self.tab.number, cx.screen.mode.id()));
        let (kept, opening) = (cx.game().clone(), cx.open().position().game);
        let (start, has_premove) = (cx.time.now(), cx.scene.board.premove.is_some());
        let (engines_failed, cards) = (cx.have_engines_failed, self.cards());
        let mut game = self.model(&kept);
        act(&mut self.tab);

        let cx = &mut self.tab.app.cx;
        let (now, is_in_sight) = (cx.time.now(), cx.screen.shows_game());
        // Where the storage has given the tab a later copy, the log is another tab's work.
        let after = cx.boards.games().find(|open| open.position().game == opening);
        if let Some((after, game)) = after.map(|open| &open.game).zip(game.as_mut()) {
            assert!(log_of(after).starts_with(game.log()), "the log was rewritten");
            assert_eq!(after.series, kept.series);
            let mut asked = Vec::new();
            for entry in &log_of(after)[game.log().len()..] {
                assert!(
                    (start..=now.max(game.log().last().map_or(0, |it| it.at))).contains(&entry.at)
                );
                let is_by_itself = match entry.command {
                    Command::Help | Command::Flag => true,
                    Command::Pause if !is_in_sight && name != "play.pause " => true,
                    Command::Pause | Command::Resume => {
                        name != "play.pause " && !matches!(class, Class::Looks | Class::Moves)
                    }
                    Command::Replace(_) => class == Class::Begins,
                    Command::Move(_) if has_premove && !game.is_computer(entry.seat) => {
                        !asked.is_empty()
                            || Seat::BOTH.into_iter().any(|it| game.is_computer(it))
                                && !engines_failed
                    }
                    _ => game.is_computer(entry.seat) && !engines_failed,
                };
                asked.extend((!is_by_itself).then(|| entry.command.clone()));
                game.take(entry);
            }
            match wanted {
                Wanted::Exactly(commands) => assert_eq!(asked, commands),
                Wanted::AtMost(test) => {
                    assert!(asked.len() < 2 && asked.iter().all(test), "{asked:?}")
                }
            }
            let last = log_of(after).iter().rposition(|it| Some(&it.command) == asked.last());
            if let Some(last) = last.filter(|_| !after.is_blank()) {
                self.owed.push((
                    self.tab.number,
                    after.id.clone(),
                    log_of(after)[..=last].to_vec(),
                ));
            }
        }
        self.idle.iter_mut().for_each(Tab::catch_up);
        self.tab.catch_up();
        self.check_page();
        self.check_analysis();
        let may_remove = class == Class::Removes || self.disk.get().is_full;
        assert!(may_remove || self.is_behind || self.cards() >= cards, "a card is gone");
        self.check_writes(may_remove || matches!(name, "undo " | "redo "));
    }

    /// Those of a repertoire come and go with its moves.
    fn cards(&self) -> usize {
        self.disk.family(CARD).values().filter(|text| !text.contains("\"repertoire\"")).count()
    }

    /// The game is the one that was played, and only the mover's clock runs.
    fn check_page(&mut self) {
        let kept = self.tab.app.cx.game().clone();
        let Some(game) = self.check_game(&kept) else { return };
        let (cx, tab) = (&self.tab.app.cx, &self.tab);
        if cx.screen.mode == ModeId::Play {
            assert_eq!(tab.moves(), game.state.moves.join(" "));
        } else if cx.screen.mode != ModeId::Study {
            return;
        }
        let page = tab.page();
        for side in Side::BOTH {
            let (seat, id) = (game.seat_of(side), kept.kind().side(side).id);
            let seconds = game.time_left(seat, cx.time.now()).div_ceil(SECOND);
            let (clock, points) = (page.of_side(id, "clock"), page.of_side(id, "points"));
            let reading =
                game.has_clocks().then(|| format!("{}:{:02}", seconds / 60, seconds % 60));
            assert_eq!(clock.all_text(), reading.unwrap_or_default());
            assert_eq!(clock.get("data-running").is_some(), game.running() == Some(seat));
            let last = game.state.result.map(|winner| winner.map(|side| game.seat_of(side)));
            let winners = kept.series.0.iter().copied().chain(last);
            let score = |winner: Option<Seat>| winner.map_or(0.5, |it| f32::from(it == seat));
            if points.get("hidden").is_none() || kept.series.has_begun() {
                let shown: f32 = points.all_text().replace('½', ".5").parse().unwrap();
                assert_eq!(shown, winners.map(score).sum::<f32>());
            }
        }
    }

    /// Each line of an analysis begins with another move, which is legal on the board.
    fn check_analysis(&self) {
        if !self.tab.app.cx.scene.has_analysis {
            return;
        }
        let mut legal = self.tab.app.cx.game().study.position().legal_moves();
        for (_, first) in self.tab.page().controls().iter().filter(|it| it.0 == "engine.add") {
            let place = legal.iter().position(|known| known.0.to_string() == *first);
            legal.swap_remove(place.expect("a line is repeated, or is another position's"));
        }
    }

    fn check_game(&mut self, kept: &KeptGame) -> Option<Game> {
        let (game, live, now) = (self.model(kept)?, kept.live()?, self.tab.app.cx.time.now());
        assert_eq!(outline(kept), (game.state.moves.clone(), game.state.result));
        assert_eq!(live.running(), game.running());
        for seat in Seat::BOTH.into_iter().filter(|_| game.has_clocks()) {
            assert_eq!(live.time_left(seat, now), Some(game.time_left(seat, now)));
        }
        Some(game)
    }

    /// What has been written is the game that was played, and holds all that it held before.
    fn check_writes(&mut self, may_remove: bool) {
        let may_remove = may_remove || self.is_behind;
        self.is_behind = self.disk.get().is_full || self.is_behind && !self.tab.app.is_saving();
        let written = std::mem::take(&mut self.disk.get().written);
        let mut ids: Vec<Id> = written.iter().filter_map(|key| keys::id(GAME, key)).collect();
        ids.dedup();
        for id in ids {
            let Some(kept) = self.disk.game(&id) else {
                assert!(may_remove, "{id} is gone");
                self.stored.remove(&id);
                continue;
            };
            self.check_game(&kept);
            let (line, result) = outline(&kept);
            // A game of a collection has none until it is changed.
            let summary = self.disk.get().current.get(&keys::key(SUMMARY, &id)).cloned();
            assert!(summary.is_some() || id.is_collected());
            if let Some(summary) = summary.map(|it| serde_json::from_str::<Summary>(&it).unwrap()) {
                let winner = result.map(|winner| kept.kind().winner_id(winner));
                assert_eq!((summary.plies, summary.result.as_deref()), (line.len(), winner));
                let has_row = !summary.unlisted || kept.is_collected;
                assert!(has_row || line.is_empty() || kept.is_blank(), "{id} has no row");
            }
            let new = Stored {
                log: log_of(&kept).to_vec(),
                fixed: kept.study.record().details.result.map(|_| (line, result)),
                series: kept.series.clone(),
                nodes: kept.study.tree().walk().count(),
            };
            if let Some(old) = self.stored.get(&id) {
                assert!(new.log.starts_with(&old.log), "the stored log was rewritten");
                assert_eq!((&new.fixed, &new.series), (&old.fixed, &old.series));
                assert!(may_remove || new.nodes >= old.nodes, "a variation is gone");
            }
            self.owed.retain(|(_, _, log)| !new.log.starts_with(log));
            self.stored.insert(id, new);
        }
        let is_saving = self.tab.app.is_saving() && self.idle.iter().all(|tab| tab.app.is_saving());
        assert!(
            self.owed.is_empty() || !is_saving,
            "not saved, and no warning: {:?}",
            self.owed[0].1
        );
    }

    /// Lets the storage work again, and waits for the writes that are tried again.
    pub(super) fn check_all_is_saved(&mut self) {
        self.disk.get().is_full = false;
        self.checked("recover", Class::Leaves, NOTHING, |tab| tab.wait(11 * SECOND));
        assert!(self.owed.is_empty(), "never saved: {:?}", self.owed);
        assert!(
            self.stored.keys().all(|id| self.disk.get().current.contains_key(&keys::key(GAME, id)))
        );
    }
}
