//! What goes into the app, and what it asks of the browser.

use crate::rules::Cell;

#[derive(Clone, Debug, PartialEq, Eq)]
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
    Pass,
    Claim,
    Undo,
    Redo,
    Back,
    Forward,
    Reset,
    SetRule(String),
    SetSize(String),
    Flip,
    Choose(String),
    /// The part of the address after `#`.
    Follow(String),
    Open(Dialog),
    Close,
    TogglePanel,
    ToggleShortcuts,
    /// A key by its browser name, and the cell that has the focus.
    Key {
        key: String,
        on: Option<Cell>,
    },
}

impl Action {
    /// The action of a control, from its `data-action` and its value.
    pub(crate) fn parse(name: &str, value: String) -> Option<Self> {
        Some(match name {
            "place" => Self::Place,
            "become" => Self::Become(value),
            "pass" => Self::Pass,
            "claim" => Self::Claim,
            "undo" => Self::Undo,
            "redo" => Self::Redo,
            "reset" => Self::Reset,
            "rule" => Self::SetRule(value),
            "size" => Self::SetSize(value),
            "flip" => Self::Flip,
            "choose" => Self::Choose(value),
            "open" => Self::Open(Dialog::ALL.into_iter().find(|dialog| dialog.id() == value)?),
            "close" => Self::Close,
            "panel" => Self::TogglePanel,
            "shortcuts" => Self::ToggleShortcuts,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialog {
    Chooser,
    Help,
    Keys,
}

impl Dialog {
    pub(crate) const ALL: [Self; 3] = [Self::Chooser, Self::Help, Self::Keys];

    /// The element's id.
    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Chooser => "chooser-dialog",
            Self::Help => "help-dialog",
            Self::Keys => "keys-dialog",
        }
    }
}

/// Carried out after the redraw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    /// Moves the focus to the first match of a selector.
    Focus(String),
    /// Rewrites the part of the address after `#`.
    Address(String),
    /// The key was the app's, so the browser must not act on it too.
    KeyUsed,
}
