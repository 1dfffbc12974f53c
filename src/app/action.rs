//! What goes into the app, and what it asks of the browser.

use super::computer::{Choice, Order, Reply};
use super::editor::Edit;
use super::sitting::Step;
use super::sound::Sound;
use super::speech::Topic;
use super::store::Batch;
use crate::record::format::Source;
use crate::rules::{Cell, Packed};
use crate::words::{Message, Word};

/// The time of an action.
#[derive(Clone, Debug, Default)]
pub(crate) struct Now {
    /// Since 1970.
    pub(crate) milliseconds: u64,
    /// The local day, as `2024-03-09`.
    pub(crate) date: String,
}

/// What a page starts with.
#[derive(Debug)]
pub(crate) struct Start {
    pub(crate) seed: u64,
    /// The page's own address, up to any `#`.
    pub(crate) address: String,
    /// Every stored key and value, or why there are none.
    pub(crate) stored: Result<Vec<(String, String)>, Word>,
    /// What this tab last got in `Effect::RememberDesk`.
    pub(crate) desk: Option<String>,
    /// How many searches may run at once.
    pub(crate) workers: usize,
    /// The browser's languages, the most wanted first.
    pub(crate) languages: Vec<String>,
    /// Whether this browser ties its storage to the file's location.
    pub(crate) saves_by_path: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    /// `imprecise` is a finger on a cell too small to hit reliably.
    Tap {
        cell: Cell,
        imprecise: bool,
    },
    /// A drag begins on this cell.
    Lift(Cell),
    /// A drag ends, perhaps off the board.
    Drop(Option<Cell>),
    /// Commits the cell that a finger aimed at.
    Place,
    /// Picks, by shape, what the moved piece becomes.
    Become(String),
    /// A click on nothing in particular.
    Elsewhere,
    /// A key by its browser name, and the cell that has the focus.
    Key {
        key: String,
        on: Option<Cell>,
    },
    Pass,
    Claim,
    Undo,
    Redo,
    Reset,
    SetRule(String),
    SetSize(String),
    Flip,
    Choose(String),
    /// The part of the address after `#`.
    Follow(String),

    Opponent(Choice),
    MoveNow,
    Hint,
    Resign,
    Rematch,
    Analyse,
    /// Adds the analysed line that starts with this move.
    AddAnalysed(Packed),
    /// Whether the tab is out of sight.
    Hidden(bool),
    Review,
    CancelReview,
    NextMistake,
    ShowBetter,
    ShowProof,
    TryAgain,
    Practise,
    NextCard,
    LeaveDrill,
    SetClocks(String),
    Pause,
    AgreeDraw,
    HelpSide(String),
    ToggleFaceToFace,
    ToggleSwap,
    TakeColour(String),
    AddTwo,
    Speak(Topic),
    TypeMove(String),
    PlayTyped,
    SetLanguage(String),
    ToggleSounds,
    Heard(Reply),
    WorkerCrashed(usize),
    /// The time that `Effect::Wake` asked for has come.
    Wake,

    Step(Step),
    Promote,
    Delete,
    Write(Field, String),
    Edit(Edit),

    Open(Dialog),
    Close,
    TogglePanel(Panel),
    ToggleShortcuts,
    ToggleMoveNumbers,
    DismissWarning,

    /// The browser's answer to `Effect::Reload`.
    Reloaded(Vec<(String, String)>),
    /// In the list of the open dialog.
    Search(String),
    ShowMore,
    OpenSaved(String),
    DeleteSaved(String),
    Undelete,
    BackUp,

    PickFile,
    Import(Result<Source, Message>),
    TypeImport(String),
    ImportTyped,
    ImportAs(String),
    ReadOn,
    OpenListed(usize),
    OpenPartial,

    ShareAs(String),
    Copy,
    /// What came of `Effect::Copy` or `Effect::DownloadPicture`.
    Shared(Word),
    Download,
    DownloadPicture,
    Print,
}

/// A text of the record that the player can edit.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Field {
    Comment,
    Player(usize),
    Date,
    Event,
}

impl Action {
    /// Whether it is about the player's own game, and so ends a drill before it is carried out.
    pub(super) fn ends_drill(&self) -> bool {
        matches!(
            self,
            Self::Reset
                | Self::Choose(_)
                | Self::Follow(_)
                | Self::Import(_)
                | Self::TogglePanel(_)
                | Self::Rematch
                | Self::Open(Dialog::Opponent | Dialog::House)
        )
    }

    /// The action of a control, from its `data-action` and its value.
    pub(crate) fn parse(name: &str, value: String) -> Option<Self> {
        Some(match name {
            "place" => Self::Place,
            "become" => Self::Become(value),
            "pass" => Self::Pass,
            "claim" => Self::Claim,
            "undo" => Self::Undo,
            "redo" => Self::Redo,
            "two-players" => Self::Opponent(Choice::TwoPlayers),
            "computer" => Self::Opponent(Choice::Computer),
            "computer-side" => Self::Opponent(Choice::Side(value)),
            "level" => Self::Opponent(Choice::Level(value)),
            "move-now" => Self::MoveNow,
            "hint" => Self::Hint,
            "resign" => Self::Resign,
            "rematch" => Self::Rematch,
            "analyse" => Self::Analyse,
            "add-line" => Self::AddAnalysed(Packed(value.parse().ok()?)),
            "review" => Self::Review,
            "cancel-review" => Self::CancelReview,
            "next-mistake" => Self::NextMistake,
            "show-better" => Self::ShowBetter,
            "show-proof" => Self::ShowProof,
            "try-again" => Self::TryAgain,
            "practice" => Self::Practise,
            "next-card" => Self::NextCard,
            "leave-drill" => Self::LeaveDrill,
            "clock" => Self::SetClocks(value),
            "pause" => Self::Pause,
            "agree-draw" => Self::AgreeDraw,
            "help-side" => Self::HelpSide(value),
            "face-to-face" => Self::ToggleFaceToFace,
            "swap2" => Self::ToggleSwap,
            "take-colour" => Self::TakeColour(value),
            "add-two" => Self::AddTwo,
            "type-move" => Self::TypeMove(value),
            "play-typed" => Self::PlayTyped,
            "language" => Self::SetLanguage(value),
            "sounds" => Self::ToggleSounds,
            "reset" => Self::Reset,
            "rule" => Self::SetRule(value),
            "size" => Self::SetSize(value),
            "flip" => Self::Flip,
            "choose" => Self::Choose(value),
            "start" => Self::Step(Step::Start),
            "back" => Self::Step(Step::Back),
            "forward" => Self::Step(Step::Forward),
            "end" => Self::Step(Step::End),
            "go" => Self::Step(Step::To(value.parse().ok()?)),
            "promote" => Self::Promote,
            "delete" => Self::Delete,
            "comment" => Self::Write(Field::Comment, value),
            "first-player" => Self::Write(Field::Player(0), value),
            "second-player" => Self::Write(Field::Player(1), value),
            "date" => Self::Write(Field::Date, value),
            "event" => Self::Write(Field::Event, value),
            "edit" => Self::Edit(Edit::Begin),
            "edit-brush" => Self::Edit(Edit::Brush(value)),
            "edit-turn" => Self::Edit(Edit::Turn(value)),
            "edit-type" => Self::Edit(Edit::Type(value)),
            "edit-clear" => Self::Edit(Edit::Clear),
            "edit-usual" => Self::Edit(Edit::Usual),
            "edit-cancel" => Self::Edit(Edit::Cancel),
            "edit-done" => Self::Edit(Edit::Done),
            "open" => Self::Open(DIALOGS.into_iter().find(|(_, id)| *id == value)?.0),
            "close" => Self::Close,
            "panel" => Self::TogglePanel(Panel::Tools),
            "study" => Self::TogglePanel(Panel::Study),
            "shortcuts" => Self::ToggleShortcuts,
            "move-numbers" => Self::ToggleMoveNumbers,
            "dismiss" => Self::DismissWarning,
            "search" => Self::Search(value),
            "show-more" => Self::ShowMore,
            "open-saved" => Self::OpenSaved(value),
            "delete-saved" => Self::DeleteSaved(value),
            "undelete" => Self::Undelete,
            "back-up" => Self::BackUp,
            "pick-file" => Self::PickFile,
            "type-import" => Self::TypeImport(value),
            "import-typed" => Self::ImportTyped,
            "import-as" => Self::ImportAs(value),
            "open-listed" => Self::OpenListed(value.parse().ok()?),
            "open-partial" => Self::OpenPartial,
            "share-as" => Self::ShareAs(value),
            "copy" => Self::Copy,
            "download" => Self::Download,
            "download-picture" => Self::DownloadPicture,
            "print" => Self::Print,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialog {
    Chooser,
    House,
    TypeMove,
    ReviewTable,
    Opponent,
    Help,
    Keys,
    Settings,
    Comment,
    Details,
    Library,
    Import,
    Share,
}

/// The halves of the panel. A wide window shows both, and a narrow one either or neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Panel {
    Study,
    Tools,
}

/// With the ids of their elements.
pub(super) const DIALOGS: [(Dialog, &str); 13] = [
    (Dialog::House, "house-dialog"),
    (Dialog::TypeMove, "type-dialog"),
    (Dialog::ReviewTable, "table-dialog"),
    (Dialog::Opponent, "opponent-dialog"),
    (Dialog::Chooser, "chooser-dialog"),
    (Dialog::Help, "help-dialog"),
    (Dialog::Keys, "keys-dialog"),
    (Dialog::Settings, "settings-dialog"),
    (Dialog::Comment, "comment-dialog"),
    (Dialog::Details, "details-dialog"),
    (Dialog::Library, "library-dialog"),
    (Dialog::Import, "import-dialog"),
    (Dialog::Share, "share-dialog"),
];

/// Carried out after the redraw.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Effect {
    Order {
        worker: usize,
        order: Order,
    },
    /// Sends `Action::Wake` after so many milliseconds.
    Wake(u64),
    Sound(Sound),
    /// Moves the focus to the first match of a selector.
    Focus(String),
    /// Scrolls the move list to the current move, which takes the focus if the list has it.
    RevealMove,
    /// Rewrites the part of the address after `#`.
    Address(String),
    /// The key was the app's, so the browser must not act on it too.
    KeyUsed,
    Store(Batch),
    /// Reads the storage again, for what other tabs have saved.
    Reload,
    /// Keeps a text for this tab alone, through a reload.
    RememberDesk(String),
    PickFile,
    /// Sends `Action::ReadOn` once the browser has had its turn.
    ReadOn,
    Copy(String),
    Download {
        name: String,
        text: String,
    },
    /// Saves an SVG as a PNG.
    DownloadPicture {
        name: String,
        svg: String,
    },
    Print,
}
