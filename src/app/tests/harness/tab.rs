//! One tab: the app, and the part of a browser that carries out its effects.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};

use serde_json::Value;

use super::{Disk, Page, SECOND, worker};
use crate::app::{App, Area, Effect, Input, LARGE_FILES, News, Now, Pointing, Reply, Start};
use crate::catalog;
use crate::catalog::import::File;
use crate::catalog::job::Job;
use crate::library::collection::Collector;
use crate::record::stream::Stream;
use crate::remote::Entropy;
use crate::rules::Cell;

/// Passes before each press, so that two of them are not a double tap.
const BETWEEN_PRESSES: u64 = 500;

pub(crate) struct Tab {
    pub(crate) app: App,
    pub(crate) disk: Disk,
    /// Every effect so far, but for redraws and those of the storage and the timer.
    pub(crate) effects: Vec<Effect>,
    /// What each worker has been told and has not answered.
    pub(crate) orders: BTreeMap<usize, (u32, Job)>,
    /// The most nodes of a search.
    pub(crate) nodes: u64,
    /// The storage's answers wait for `deliver`.
    pub(crate) is_slow: bool,
    /// How many bytes of a backup are read at a time.
    pub(crate) piece: usize,
    answers: VecDeque<Input>,
    /// `sessionStorage`.
    session: BTreeMap<String, String>,
    pub(crate) address: String,
    pub(crate) number: u64,
    /// On `Shared::elapsed`: when the monotonic time was nothing, and when the timer goes off.
    opened_at: u64,
    alarm: Option<u64>,
    /// How much of `Shared::announced` and `Shared::closings` it knows of.
    heard: usize,
    closings: u32,
    /// What is still to be read of the backup being restored.
    backup: Vec<u8>,
    /// The files that came last, and what is reading them into a collection.
    files: Vec<File>,
    collector: Option<Collector>,
    /// Whether that has been asked for a block and has not sent it.
    is_collecting: bool,
}

/// Each differs from those before it.
fn entropy() -> Entropy {
    thread_local!(static RANDOM: RefCell<fastrand::Rng> = fastrand::Rng::with_seed(0).into());
    Entropy(RANDOM.with_borrow_mut(|random| std::array::from_fn(|_| random.u8(..))))
}

impl Tab {
    pub(crate) fn open(disk: &Disk, link: &str) -> Self {
        Self::start(disk, link, BTreeMap::new())
    }

    fn start(disk: &Disk, link: &str, session: BTreeMap<String, String>) -> Self {
        let mut shared = disk.get();
        shared.tabs += 1;
        let start = Start {
            seed: shared.tabs,
            address: "https://example.org/banmen.html".to_owned(),
            remembered: session.clone().into_iter().collect(),
            workers: 2,
            server_entropy: shared.server.as_ref().and(Some(entropy)),
            ..Start::default()
        };
        let mut tab = Self {
            app: App::new(start),
            disk: disk.clone(),
            effects: Vec::new(),
            orders: BTreeMap::new(),
            nodes: 2_000,
            is_slow: false,
            piece: 4_096,
            answers: VecDeque::new(),
            session,
            address: String::new(),
            number: shared.tabs,
            opened_at: shared.elapsed,
            alarm: None,
            heard: shared.announced.len(),
            closings: shared.closings,
            backup: Vec::new(),
            files: Vec::new(),
            collector: None,
            is_collecting: false,
        };
        drop(shared);
        // The address comes before the storage's first answer.
        tab.update(Input::News(News::Started));
        tab.follow(link);
        tab
    }

    /// The session memory and the address last, and answers that were on their way do not.
    pub(crate) fn reload(&mut self) {
        self.update(Input::News(News::Visible(false)));
        self.carry_out(Effect::Disconnect);
        let fresh = Self::start(&self.disk, &self.address, self.session.clone());
        *self = Self { nodes: self.nodes, ..fresh };
    }

    fn update(&mut self, input: Input) {
        let monotonic = self.disk.get().elapsed - self.opened_at;
        let now = Now { monotonic, wall: self.disk.wall(), date: "2026-03-09".to_owned() };
        for effect in self.app.update(input, &now) {
            self.carry_out(effect);
        }
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::Connect | Effect::Send(_) | Effect::Disconnect => {
                let (now, server) = (self.disk.wall(), self.disk.get().server.clone());
                server.into_iter().for_each(|server| match &effect {
                    Effect::Connect => server.get().connect(self.number),
                    Effect::Send(text) => server.get().receive(self.number, text, now),
                    _ => server.get().disconnect(self.number, now),
                });
            }
            Effect::Redraw => return,
            Effect::Remember(name, text) => return drop(self.session.insert(name, text)),
            Effect::Wake(wait) => return self.alarm = Some(self.disk.get().elapsed + wait),
            Effect::Query(ticket, query) => {
                let closings = self.disk.get().closings;
                if query.area() == Area::Current && self.closings != closings {
                    self.closings = closings;
                    self.answers.push_back(Input::News(News::Reconnected));
                }
                let answer = self.disk.answer(self.number, query);
                return self.answers.push_back(Input::Stored(ticket, answer));
            }
            Effect::Order { worker, order: Some(ref order) } => {
                self.orders.insert(worker, order.clone());
            }
            Effect::Order { worker, order: None } => drop(self.orders.remove(&worker)),
            Effect::Address(ref address) => self.address.clone_from(address),
            Effect::ReadBackup(true) => {
                let piece = self.backup.drain(..self.piece.min(self.backup.len())).collect();
                self.answers.push_back(Input::News(News::BackupPiece(piece)));
            }
            Effect::Collect(ref reading) => {
                let open = |file: &File| (file.name.clone(), Stream::new(file.bytes.clone()));
                self.collector =
                    Some(Collector::new(self.files.iter().map(open).collect(), reading.clone()));
                self.is_collecting = true;
            }
            Effect::CollectOn(goes_on) => self.is_collecting = goes_on,
            Effect::ReadStock(game) => {
                let text = catalog::listing(catalog::find(game).unwrap()).puzzler.stock;
                let packed = miniz_oxide::deflate::compress_to_vec(text.as_bytes(), 0);
                self.answers.push_back(Input::News(News::Stock(game, packed)));
            }
            _ => {}
        }
        self.effects.push(effect);
    }

    /// Gives the app an input at this very moment.
    pub(crate) fn send(&mut self, input: Input) {
        self.update(input);
        if !self.is_slow {
            self.deliver();
        }
    }

    pub(crate) fn announce(&mut self, news: News) {
        self.send(Input::News(news));
    }

    /// Hands over the storage's answers, and the answers to whatever those lead to.
    pub(crate) fn deliver(&mut self) {
        while let Some(answer) = self.answers.pop_front() {
            self.update(answer);
        }
    }

    /// Hears what other tabs have written, and of the time that they have let pass.
    pub(crate) fn catch_up(&mut self) {
        let announced = self.disk.get().announced[self.heard..].to_vec();
        self.heard += announced.len();
        for (tab, key) in announced {
            if tab != self.number {
                self.announce(News::Changed(key));
            }
        }
        self.wait(0);
    }

    /// Hears the next thing from the server, and says whether there was one.
    pub(crate) fn receive(&mut self) -> bool {
        let input = self.disk.get().server.as_ref().and_then(|it| it.get().next_for(self.number));
        input.map(|input| self.announce(News::Socket(input))).is_some()
    }

    /// Lets time pass, with the timer going off when it is due.
    pub(crate) fn wait(&mut self, milliseconds: u64) {
        let until = self.disk.get().elapsed + milliseconds;
        while let Some(alarm) = self.alarm.take_if(|alarm| *alarm <= until) {
            let elapsed = self.disk.get().elapsed;
            self.disk.get().elapsed = elapsed.max(alarm);
            self.send(Input::Wake);
        }
        self.disk.get().elapsed = until;
    }

    /// Lets time pass with the device asleep, which stops the monotonic time and the timer.
    pub(crate) fn sleep(&mut self, milliseconds: u64) {
        self.disk.get().skew += milliseconds as i64;
        self.send(Input::Wake);
    }

    /// Does one worker's search, without passing on its reply.
    pub(crate) fn search(&mut self) -> Option<Reply> {
        let (_, (id, job)) = self.orders.pop_first()?;
        Some(worker::search(id, job, self.nodes))
    }

    /// What a worker would report after so long, with its search still going on.
    pub(crate) fn progress(&self, worker: usize, milliseconds: u64) -> Option<Reply> {
        let (id, job) = self.orders.get(&worker)?.clone();
        let mut reply = worker::search(id, job, self.nodes);
        (reply.is_last, reply.report.milliseconds) = (false, milliseconds);
        Some(reply)
    }

    /// Lets the workers answer until nothing is ordered, with a second after each round.
    pub(crate) fn work(&mut self) {
        while !self.orders.is_empty() {
            while let Some(reply) = self.search() {
                self.send(Input::Searched(reply));
            }
            self.wait(SECOND);
        }
    }

    /// Has the computer's search find this move, and waits until it is played.
    #[track_caller]
    pub(crate) fn reply(&mut self, text: &str) {
        let mut reply = self.search().expect("a search has been ordered");
        let position = self.app.cx.game().live().unwrap().position();
        reply.report.lines[0].moves = vec![position.parse_move(text).unwrap()];
        self.send(Input::Searched(reply));
        self.wait(BETWEEN_PRESSES);
    }

    /// Opens a game from the Library, by its place in the list.
    #[track_caller]
    pub(crate) fn open_saved(&mut self, index: usize) {
        self.click("navigation.go library");
        self.click(&format!("library.open {}", self.disk.games()[index].id));
    }

    pub(crate) fn follow(&mut self, link: &str) {
        link.clone_into(&mut self.address);
        self.announce(News::Address(link.to_owned()));
    }

    /// Presses a control, whether or not it is on screen: `undo`, or `navigation.go library`. No time
    /// passes, so the same press twice is a double tap.
    pub(crate) fn press(&mut self, control: &str) {
        let (action, value) = control.split_once(' ').unwrap_or((control, ""));
        self.send(Input::press(action, value));
    }

    /// The same, half a second later, for a control that must be on screen or in the menu.
    #[track_caller]
    pub(crate) fn click(&mut self, control: &str) {
        self.wait(BETWEEN_PRESSES);
        if !self.offers(control) && self.page().sheet().is_none() {
            self.press("navigation.open menu");
        }
        assert!(self.offers(control), "{control} is not among {:?}", self.page().controls());
        self.press(control);
    }

    pub(crate) fn offers(&self, control: &str) -> bool {
        let (action, value) = control.split_once(' ').unwrap_or((control, ""));
        self.page().controls().iter().any(|it| it.0 == action && it.1 == value)
    }

    /// Taps cells, which are separated by spaces.
    pub(crate) fn tap(&mut self, cells: &str) {
        for name in cells.split(' ') {
            let cell = Cell::parse(name).expect(name);
            self.send(Input::Point(Pointing::Tap { cell, is_imprecise: false }));
        }
    }

    /// Makes moves in writing, which are separated by spaces.
    pub(crate) fn play(&mut self, moves: &str) {
        moves.split(' ').for_each(|text| self.send(Input::press("typed", text)));
    }

    /// A key by its browser name, with the focus off the board.
    pub(crate) fn key(&mut self, key: &str) {
        self.send(Input::Key { key: key.to_owned(), on: None });
    }

    pub(crate) fn paste(&mut self, text: &str) {
        self.announce(News::Text(text.to_owned()));
    }

    /// Drops files, each a name and its bytes.
    pub(crate) fn drop_files(&mut self, files: &[(&str, &[u8])]) {
        let file = |&(name, bytes): &(&str, &[u8])| File { name: name.into(), bytes: bytes.into() };
        self.files = files.iter().map(file).collect();
        self.announce(match files.iter().map(|it| it.1.len() as u64).sum::<u64>() > LARGE_FILES {
            true => News::LargeFiles(files[0].0.to_owned()),
            false => News::Files(self.files.iter().cloned().map(Ok).collect()),
        });
    }

    /// Lets the worker send a block of a collection, and says whether one was asked for.
    pub(crate) fn collect_block(&mut self) -> bool {
        let is_asked = std::mem::take(&mut self.is_collecting);
        let batch = self.collector.as_mut().filter(|_| is_asked).map(Collector::next_batch);
        batch.map(|batch| self.announce(News::Collected(Some(Box::new(batch))))).is_some()
    }

    /// Makes a file of several games a collection.
    pub(crate) fn collect(&mut self, name: &str, bytes: &[u8]) {
        self.drop_files(&[(name, bytes)]);
        self.press("import.collect");
        while self.collect_block() {}
    }

    /// The text of the last file that was written a piece at a time.
    pub(crate) fn last_file(&self) -> String {
        let first = self.effects.iter().rposition(|it| matches!(it, Effect::NewFile(_))).unwrap();
        assert!(self.effects[first..].iter().any(|it| matches!(it, Effect::SaveFile(_))));
        let text = |effect: &Effect| match effect {
            Effect::NewFile(text) | Effect::Append(text) => text.clone(),
            _ => String::new(),
        };
        self.effects[first..].iter().map(text).collect()
    }

    /// The file that Back up saves.
    pub(crate) fn back_up(&mut self) -> String {
        self.press("navigation.go library");
        self.wait(BETWEEN_PRESSES);
        self.press("backup.save");
        self.deliver();
        self.last_file()
    }

    /// Restores a file, and returns what the page says of that.
    pub(crate) fn restore(&mut self, file: impl Into<Vec<u8>>) -> String {
        self.backup = file.into();
        self.carry_out(Effect::ReadBackup(true));
        self.deliver();
        self.page().text("backup-report")
    }

    pub(crate) fn page(&self) -> Page {
        Page(self.app.view())
    }

    /// The part after `#` of the link for the friend.
    pub(crate) fn invitation(&self) -> String {
        self.page().get("invite", "data-link").unwrap().split_once('#').unwrap().1.to_owned()
    }

    pub(crate) fn status(&self) -> String {
        self.page().text("status")
    }

    /// `play`, `study`, `edit` or `exercise`.
    pub(crate) fn mode(&self) -> String {
        self.page().get("board", "data-mode").unwrap().to_owned()
    }

    /// As the page's hook `state` gives it.
    pub(crate) fn state(&self) -> Value {
        serde_json::from_str(&self.app.state()).unwrap()
    }

    /// The moves that lead to the position on the board, separated by spaces.
    pub(crate) fn moves(&self) -> String {
        let moves: Vec<String> = serde_json::from_value(self.state()["moves"].take()).unwrap();
        moves.join(" ")
    }

    pub(crate) fn position(&self) -> String {
        self.state()["position"].as_str().unwrap().to_owned()
    }

    /// The winning side's id or `draw`, if the game is over in the position on the board.
    pub(crate) fn result(&self) -> Option<String> {
        self.state()["result"].as_str().map(str::to_owned)
    }

    /// The first side's clock and the second's, with a star on one that runs: `4:59* 5:00`.
    pub(crate) fn clocks(&self) -> String {
        self.by_side("clock", " ")
    }

    /// The first side's points and the second's: `1-0`.
    pub(crate) fn score(&self) -> String {
        self.by_side("points", "-")
    }

    fn by_side(&self, name: &str, between: &str) -> String {
        let page = self.page();
        let kind = catalog::find(page.get("board", "data-game").unwrap()).unwrap();
        let parts = kind.sides.map(|side| page.of_side(side.id, name));
        parts.map(|it| it.all_text() + it.get("data-running").map_or("", |_| "*")).join(between)
    }
}
