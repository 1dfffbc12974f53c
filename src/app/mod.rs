//! The page as a state machine that knows no browser: [`App::update`] takes an action and returns
//! effects, and [`App::view`] says what to show.

mod action;
mod hand;
mod keys;
mod link;
mod motion;
mod sitting;
mod table;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use action::{Action, Effect};
pub(crate) use view::Part;

use crate::games;
use crate::rules::{Cell, Gesture, Kind, Setup, SetupError};
use crate::words::{Language, Message, Word};
use action::Dialog;
use hand::Hand;
use motion::Motions;
use table::Table;

/// Something to tell the player until the next action on the board.
#[derive(Debug)]
struct Notice {
    message: Message,
    /// The cells to light up.
    cells: Vec<Cell>,
    is_fault: bool,
}

#[derive(Debug)]
pub(crate) struct App {
    /// One a game, in the order of `GAMES`.
    tables: Vec<Table>,
    current: usize,
    hand: Hand,
    motions: Motions,
    notice: Option<Notice>,
    dialog: Option<Dialog>,
    /// Whether a narrow window shows the panel that a wide one always has.
    panel_open: bool,
    shortcuts: bool,
    language: Language,
    random: fastrand::Rng,
    effects: Vec<Effect>,
}

impl App {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            tables: games::kinds().map(Table::new).collect(),
            current: 0,
            hand: Hand::Empty,
            motions: Motions::default(),
            notice: None,
            dialog: None,
            panel_open: false,
            shortcuts: true,
            language: Language::default(),
            random: fastrand::Rng::with_seed(seed),
            effects: Vec::new(),
        }
    }

    pub(crate) fn language(&self) -> Language {
        self.language
    }

    pub(crate) fn update(&mut self, action: Action) -> Vec<Effect> {
        self.perform(action);
        std::mem::take(&mut self.effects)
    }

    fn perform(&mut self, action: Action) {
        match action {
            Action::Tap { cell, imprecise } => self.tap(cell, imprecise),
            Action::Lift(cell) => self.lift(cell),
            Action::Drop(cell) => self.drop_on(cell),
            Action::Place => self.place_aimed(),
            Action::Become(shape) => self.finish_slide(&shape),
            Action::Elsewhere => self.stop_choosing(),
            Action::Pass => self.attempt(Gesture::Pass),
            Action::Claim => self.change_position(|table| table.sitting.claim()),
            Action::Undo => self.change_position(Table::undo),
            Action::Redo => self.change_position(|table| table.sitting.redo()),
            Action::Back => self.change_position(|table| table.sitting.back()),
            Action::Forward => self.change_position(|table| table.sitting.forward()),
            Action::Reset => self.restart(Ok(self.setup().clone())),
            Action::SetRule(id) => {
                let rule = self.kind().find_rule(&id);
                self.restart(rule.map(|rule| Setup { rule, ..self.setup().clone() }));
            }
            Action::SetSize(text) => {
                let size = self.kind().parse_size(&text);
                self.restart(size.map(|size| Setup { size, ..self.setup().clone() }));
            }
            Action::Flip => {
                self.table_mut().flipped ^= true;
                self.motions = Motions::default();
            }
            Action::Choose(id) => self.follow(&id),
            Action::Follow(link) => self.follow(&link),
            Action::Open(dialog) => self.dialog = Some(dialog),
            Action::Close => self.dialog = None,
            Action::TogglePanel => self.panel_open ^= true,
            Action::ToggleShortcuts => self.shortcuts ^= true,
            Action::Key { key, on } => self.press(&key, on),
        }
    }

    fn table(&self) -> &Table {
        &self.tables[self.current]
    }

    fn table_mut(&mut self) -> &mut Table {
        &mut self.tables[self.current]
    }

    fn setup(&self) -> &Setup {
        &self.table().sitting.record.setup
    }

    fn kind(&self) -> &'static Kind {
        self.setup().kind
    }

    fn switch_to(&mut self, kind: &Kind) {
        self.current = games::index(kind);
        self.dialog = None;
        self.settle();
        self.effects.push(Effect::Address(kind.id.to_owned()));
    }

    /// Forgets whatever belonged to the position that was on the board.
    fn settle(&mut self) {
        self.hand = Hand::Empty;
        self.notice = None;
        self.motions = Motions::default();
    }

    fn change_position(&mut self, change: impl FnOnce(&mut Table)) {
        let before = self.table().sitting.pieces();
        change(self.table_mut());
        self.settle();
        self.motions = Motions::between(&before, &self.table().sitting.pieces());
    }

    /// Starts a new game from the usual position of these options.
    fn restart(&mut self, setup: Result<Setup, SetupError>) {
        let had_moves = self.table().sitting.record.tree.has_moves();
        let started = setup.map_err(|error| error.message);
        match started.and_then(|setup| self.begin(Setup { position: None, ..setup }, "")) {
            Ok(()) if had_moves => self.tell(Word::NewGameUndoable),
            Ok(()) => {}
            Err(message) => self.complain(message),
        }
    }

    /// Puts a new game on its table and shows it, or changes nothing.
    fn begin(&mut self, mut setup: Setup, moves: &str) -> Result<(), Message> {
        if setup.position.is_none() && moves.trim().is_empty() {
            setup.position = setup.rule.shuffle.map(|shuffle| shuffle(self.random.u64(..)));
        }
        let sitting = sitting::Sitting::from_moves(setup, moves)?;
        self.switch_to(sitting.record.setup.kind);
        self.table_mut().replace(sitting);
        Ok(())
    }

    fn tell(&mut self, message: impl Into<Message>) {
        self.notice = Some(Notice { message: message.into(), cells: Vec::new(), is_fault: false });
    }

    fn complain(&mut self, message: impl Into<Message>) {
        self.notice = Some(Notice { message: message.into(), cells: Vec::new(), is_fault: true });
    }

    /// The game on the board as JSON, so that tests can hold the page against it.
    pub(crate) fn state(&self) -> String {
        let (sitting, setup) = (&self.table().sitting, self.setup());
        let (tree, game) = (&sitting.record.tree, sitting.game());
        let mut cursor = sitting.cursor.clone();
        let mut moves = Vec::new();
        while let Some(chosen) = cursor.back(tree) {
            moves.push(cursor.game().move_text(chosen));
        }
        moves.reverse();
        let state = serde_json::json!({
            "game": setup.kind.id,
            "rule": setup.rule.id,
            "size": setup.size,
            "start": cursor.game().position(),
            "moves": moves,
            "position": game.position(),
            "turn": setup.kind.side(game.turn()).id,
            "result": sitting.outcome().map(|outcome| setup.kind.result_id(outcome)),
        });
        state.to_string()
    }
}
