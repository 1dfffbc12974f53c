//! The random steps.

use super::actions::{self, Class, RECORDS, STARTS};
use super::checks::{NOTHING, Wanted, appearance, commanded};
use super::session::Session;
use crate::app::screen::{ModeId, PLAY};
use crate::app::tests::harness::{HOUR, MINUTE, SECOND, TEXT, Tab};
use crate::app::tests::markup::check_view;
use crate::app::{Input, News, Pointing};
use crate::catalog;
use crate::library::Id;
use crate::play::{Command, OpeningRule};
use crate::record::drawing::Colour;
use crate::rules::{Cell, Gesture, Setup};

/// Counted among the actions used, once an analysis has been dealt out.
pub(super) const DEAL: &str = "deal";
const A_MOVE: Wanted =
    Wanted::AtMost(|command| matches!(command, Command::Move(_) | Command::Propose(_)));

impl Session<'_> {
    pub(super) fn step(&mut self) {
        // A flag that has fallen unseen is taken first, so that the next step is what it seems.
        let cx = &self.tab.app.cx;
        if cx.game().live().is_some_and(|live| live.flagged(cx.time.now()).is_some()) {
            return self.pass_time(1);
        }
        let sees_board = cx.screen.place == PLAY && cx.screen.sheet.is_none();
        match self.random.u32(if sees_board { 0..100 } else { 38..100 }) {
            ..26 => self.make_move(),
            26..30 => self.point(),
            30..35 => self.press("undo", ""),
            35..38 => self.press("redo", ""),
            38..76 => self.press_any(),
            76..86 if self.one_in(3) => self.report_progress(),
            76..86 => self.work(),
            86..92 => {
                let wait = self.pick(&[1, 300, 600, 2 * SECOND, 7 * SECOND]);
                self.pass_time(wait);
            }
            92..95 if self.one_in(4) => self.run_errand(),
            92..95 => self.bring_game(),
            _ => self.interrupt(),
        }
    }

    fn pass_time(&mut self, wait: u64) {
        self.checked(&format!("wait {wait}"), Class::Looks, NOTHING, |tab| tab.wait(wait));
    }

    /// The searches go on, so that an analysis is dealt out among the workers.
    fn report_progress(&mut self) {
        let milliseconds = self.pick(&[100, SECOND, 5 * SECOND]);
        for worker in 0..2 {
            if let Some(reply) = self.tab.progress(worker, milliseconds) {
                let send = |tab: &mut Tab| tab.send(Input::Searched(reply));
                self.checked("progress", Class::Looks, NOTHING, send);
            }
        }
        if self.tab.orders.values().any(|(_, job)| !job.request.except.is_empty()) {
            *self.used.entry(DEAL.to_owned()).or_default() += 1;
        }
    }

    fn work(&mut self) {
        if self.one_in(25) {
            let lose = |tab: &mut Tab| {
                tab.orders.remove(&0);
                tab.send(Input::WorkerLost(0));
            };
            return self.checked("lose a worker", Class::Looks, NOTHING, lose);
        }
        self.checked("collect", Class::Looks, NOTHING, |tab| _ = tab.collect_block());
        // A reply may come after the board has changed.
        for _ in 0..self.random.u32(1..12) {
            let Some(reply) = self.tab.search() else { break };
            if self.tab.page().sheet().is_none() && self.one_in(12) {
                self.press("undo", "");
            }
            self.checked("reply", Class::Looks, NOTHING, |tab| tab.send(Input::Searched(reply)));
        }
        self.pass_time(500);
    }

    /// A legal move in the position on the board, typed or tapped.
    fn make_move(&mut self) {
        let cx = &self.tab.app.cx;
        let Some(position) = cx.scene.position.clone() else { return self.point() };
        let prompt = cx.game().live().and_then(|live| live.prompt());
        let (cells, buttons) =
            prompt.map(|it| ([it.zone, it.offers].concat(), it.buttons)).unwrap_or_default();
        let control = self.random.choice(buttons).map(|it| it.id);
        if let Some(id) = control.filter(|id| self.tab.offers(&format!("play.choose {id}"))) {
            return self.press("play.choose", &id);
        }
        // Under an opening rule, few cells are right.
        let mut gestures = position.gestures();
        if !cells.is_empty() && self.random.u32(..3) > 0 {
            gestures.retain(|(it, _)| matches!(it, Gesture::Place(cell) if cells.contains(cell)));
        }
        let Some((gesture, chosen)) = self.random.choice(gestures) else {
            return self.press_any();
        };
        let (text, mode, engines_failed) =
            (position.move_text(chosen), cx.screen.mode, cx.have_engines_failed);
        let wanted = match self.model(&cx.game().clone()).filter(|_| mode == ModeId::Play) {
            Some(game) if game.state.result.is_some() || game.is_paused() => NOTHING,
            Some(game) if game.is_computer(game.state.actor) && !engines_failed => NOTHING,
            Some(game) if game.state.is_opening => A_MOVE,
            Some(_) => Wanted::Exactly(vec![Command::Move(text.clone())]),
            None => NOTHING,
        };
        let taps = match gesture {
            Gesture::Place(cell) if self.random.bool() => cell.to_string(),
            Gesture::Slide { from, to, becomes: None } if self.random.bool() => {
                format!("{from} {to}")
            }
            Gesture::Slide { from, to, .. } if self.random.bool() => {
                return self.checked(&format!("tap {from} {to}"), Class::Moves, A_MOVE, |tab| {
                    tab.key("Escape");
                    tab.tap(&format!("{from} {to}"));
                });
            }
            _ => {
                return self
                    .checked(&format!("type {text}"), Class::Moves, wanted, |tab| tab.play(&text));
            }
        };
        self.checked(&format!("tap {taps}"), Class::Moves, wanted, |tab| {
            tab.key("Escape");
            tab.tap(&taps);
        });
    }

    /// Any touch of the board, which may select, aim, premove, draw or move.
    fn point(&mut self) {
        let board = &self.tab.app.cx.scene.board;
        let mut cells: Vec<Cell> = Cell::all(board.size).collect();
        if self.random.bool() && !board.pieces.is_empty() {
            cells = board.pieces.iter().map(|(cell, _)| *cell).collect();
        }
        let (cell, to) = (self.pick(&cells), self.pick(&cells));
        let pointing = self.pick(&[
            Pointing::Tap { cell, is_imprecise: false },
            Pointing::Tap { cell, is_imprecise: true },
            Pointing::Lift(cell),
            Pointing::Drop(Some(to)),
            Pointing::Draw { from: cell, to, colour: Colour::default(), is_letter: false },
        ]);
        self.checked(&format!("{pointing:?}"), Class::Moves, self.move_if_playing(), |tab| {
            tab.send(Input::Point(pointing));
        });
    }

    fn move_if_playing(&self) -> Wanted {
        if self.tab.app.cx.screen.mode == ModeId::Play { A_MOVE } else { NOTHING }
    }

    /// A control that is on screen. One that has seldom been used is the more likely.
    fn press_any(&mut self) {
        let page = self.tab.page();
        if self.one_in(8) {
            check_view(&page.0);
        }
        let mut controls = page.controls();
        controls.retain(|it| it.0 != "new-game.opponent" || it.1 != "link");
        self.random.shuffle(&mut controls);
        let times = |action: &String| self.used.get(action).copied().unwrap_or(0);
        let among = if self.random.bool() { controls.len() } else { 2 };
        let (action, mut value) =
            controls.into_iter().take(among).min_by_key(|it| times(&it.0)).unwrap();
        if value == TEXT {
            self.pick(actions::texts(&action)).clone_into(&mut value);
        }
        self.press(&action, &value);
        if self.one_in(10) && self.tab.offers(&format!("{action} {value}")) {
            self.press(&action, &value);
        }
    }

    fn press(&mut self, action: &str, value: &str) {
        *self.used.entry(action.to_owned()).or_default() += 1;
        let cx = &self.tab.app.cx;
        if cx.game().live().is_some_and(|live| live.flagged(cx.time.now()).is_some()) {
            return self.pass_time(1);
        }
        let (kept, mode, class) = (cx.game().clone(), cx.screen.mode, actions::class(action));
        let (can_undo, is_on_board) = (cx.scene.can_undo, cx.screen.place == PLAY);
        let game = self.model(&kept);
        let wanted = match class {
            Class::Commands if action == "undo" && kept.is_blank() => NOTHING,
            Class::Commands if is_on_board => commanded(action, mode, game.as_ref()),
            Class::Moves => self.move_if_playing(),
            _ => NOTHING,
        };
        let is_tried_back = (action == "undo" || class == Class::Begins) && self.one_in(3);
        let before = is_tried_back.then(|| appearance(&self.tab));
        let control = format!("{action} {value}");
        let selected = &self.tab.app.cx.collected.selected;
        let is_deleted = |id: &Id| {
            control == format!("library.delete {id}")
                || action == "selection.delete" && selected.contains(id)
        };
        self.owed.retain(|(_, id, _)| !is_deleted(id));
        self.checked(&control, class, wanted, |tab| tab.press(&control));

        let new = self.tab.app.cx.game().clone();
        let is_alone = self.idle.is_none();
        assert!(class != Class::Looks || new.id == kept.id || !is_alone, "the game was replaced");
        if action == "end.rematch" {
            let game = game.unwrap();
            let winner = game.state.result.unwrap().map(|side| game.seat_of(side));
            assert_eq!(new.series.0, [&kept.series.0[..], &[winner]].concat());
        }
        let is_replaced =
            matches!(action, "reset" | "end.rematch") && new.id != kept.id && !kept.is_blank();
        if before.is_some()
            && is_alone
            && (is_replaced || action == "undo" && can_undo && is_on_board)
        {
            let reverse = if is_replaced { "undo" } else { "redo" };
            let wanted = Wanted::AtMost(|command| *command == Command::Redo);
            self.checked(&format!("{reverse} "), Class::Commands, wanted, |tab| tab.press(reverse));
            assert_eq!(Some(appearance(&self.tab)), before, "{reverse} does not reverse {action}");
        }
    }

    /// By a link, a pasted record or a dropped file.
    fn bring_game(&mut self) {
        if self.one_in(4) {
            let text = self.pick(&RECORDS);
            let bytes = [b"[White \"Jos\xe9\"]\n\n", text.as_bytes()].concat();
            let is_file = self.one_in(3);
            return self.checked(&format!("bring {text}"), Class::Begins, NOTHING, |tab| {
                if is_file { tab.drop_files(&[("a.pgn", &bytes)]) } else { tab.paste(text) }
            });
        }
        let kind = self.random.choice(catalog::kinds().collect::<Vec<_>>()).unwrap();
        let opening = self.random.choice(OpeningRule::all(&Setup::usual(kind)).collect::<Vec<_>>());
        let mut link = match opening.filter(|_| self.random.bool()) {
            Some(rule) => format!("{}?moves=&opening={}", kind.id, rule.id),
            None if self.one_in(8) => format!("{}?moves=&opening=balanced", kind.id),
            None if self.one_in(3) => self.pick(&STARTS).to_owned(),
            None => format!("{}?size={}", kind.id, kind.sizes.start()),
        };
        link += self.pick(&["", "", "", "", "", "", "", "", "&lesson=3", "&puzzle=c0007"]);
        link += self.pick(&["", "", "&clock=0.2+0", "&clock=0.3+2", "&clock=5+3"]);
        link += self.pick(&["", "", "&level=1", "&level=auto", "&level=10&computer=black"]);
        self.checked(&format!("follow {link}"), Class::Begins, NOTHING, |tab| tab.follow(&link));
    }

    /// Goes to a screen that chance would seldom reach.
    fn run_errand(&mut self) {
        self.errands += 1;
        let all = actions::errands();
        let (bytes, controls) = &all[self.errands % all.len()];
        self.checked("errand", Class::Begins, NOTHING, |tab| tab.drop_files(&[("a", bytes)]));
        for control in controls.split(", ") {
            let (action, value) = control.split_once(' ').unwrap_or((control, ""));
            let is_meant =
                |it: &(String, String)| it.0 == action && (value.is_empty() || it.1 == value);
            match self.tab.page().controls().into_iter().find(is_meant) {
                Some((action, value)) => self.press(&action, &value),
                None => self.work(),
            }
        }
        (0..4).for_each(|_| self.press_any());
    }

    /// Wins against the computer, and opens a game that is gone. Chance seldom does either.
    pub(super) fn do_what_is_rare(&mut self) {
        let link = "tictactoe?moves=a1,b1,a2,b2&level=1";
        self.checked("follow", Class::Begins, NOTHING, |tab| tab.follow(link));
        self.checked("win", Class::Moves, A_MOVE, |tab| tab.play("a3"));
        self.press("open.game", "gone");
        for action in ["status.dismiss", "end.next-level"] {
            assert!(self.tab.offers(action), "{action}");
            self.press(action, "");
        }
    }

    /// What happens around the page.
    fn interrupt(&mut self) {
        match self.random.u32(..14) {
            ..=2 => self.reload(),
            3 if self.idle.is_none() && !self.is_set_back => {
                self.trail.push("open a second tab".to_owned());
                let mut tab = Tab::open(&self.disk, "");
                tab.nodes = self.tab.nodes;
                (self.idle, self.had_two_tabs) = (Some(tab), true);
            }
            3..=5 if self.idle.is_some() => {
                self.checked("hide", Class::Looks, NOTHING, |tab| {
                    tab.announce(News::Visible(false))
                });
                std::mem::swap(&mut self.tab, self.idle.as_mut().unwrap());
                self.checked("show", Class::Leaves, NOTHING, |tab| {
                    tab.announce(News::Visible(true))
                });
            }
            6 => {
                let closed = self.idle.take().map(|tab| tab.number);
                self.owed.retain(|(tab, ..)| Some(*tab) != closed);
                self.disk.get().is_silent = self.one_in(3);
                self.trail.push(format!("close {closed:?}, silent {}", self.disk.get().is_silent));
            }
            7 => {
                self.trail.push("fill the storage".to_owned());
                self.disk.get().is_full = true;
            }
            8 | 9 => self.check_all_is_saved(),
            10 => self.checked("sleep", Class::Looks, NOTHING, |tab| tab.sleep(MINUTE)),
            11 if self.idle.is_none() && self.one_in(3) => {
                let clocks = self.tab.clocks();
                self.disk.get().skew -= HOUR as i64;
                self.is_set_back = true;
                self.checked("set the clock back", Class::Looks, NOTHING, |tab| {
                    tab.send(Input::Wake)
                });
                assert!(
                    self.tab.clocks() == clocks || self.tab.app.cx.game().under_way().is_none()
                );
            }
            12 => self.disk.close_connections(),
            _ => match self.backup.take() {
                Some((file, class)) => {
                    self.checked("restore", class, NOTHING, |tab| drop(tab.restore(file)))
                }
                None => {
                    let mut file = None;
                    self.checked("back up", Class::Leaves, NOTHING, |tab| {
                        file = Some(tab.back_up())
                    });
                    let class = if self.is_behind { Class::Removes } else { Class::Leaves };
                    self.backup = file.map(|file| (file, class));
                }
            },
        }
    }

    /// The board comes back as it was, unless it could not be saved or another tab has changed it.
    fn reload(&mut self) {
        let cx = &self.tab.app.cx;
        let is_kept = self.tab.app.is_saving() && self.idle.is_none() && !self.disk.get().is_silent;
        let is_kept = is_kept && cx.screen.place == PLAY && cx.screen.mode != ModeId::Exercise;
        // Tabs do not tell each other of a game in which no person has done anything.
        let is_kept = is_kept && !(self.had_two_tabs && cx.game().is_blank());
        let (before, number) = (is_kept.then(|| appearance(&self.tab)), self.tab.number);
        self.owed.retain(|(tab, ..)| *tab != number);
        self.checked("reload", Class::Leaves, NOTHING, Tab::reload);
        before.into_iter().for_each(|before| assert_eq!(appearance(&self.tab), before));
    }
}
