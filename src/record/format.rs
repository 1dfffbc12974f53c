//! What a file format provides.

use super::{NodeId, Record};
use crate::rules::Kind;
use crate::words::{Message, Word};

/// One way to write down one of the games.
#[derive(Debug)]
pub(crate) struct Format {
    /// For `convert --to`. Games that share a syntax share its id.
    pub(crate) id: &'static str,
    pub(crate) name: Word,
    pub(crate) extension: &'static str,
    pub(crate) fit: fn(&Source, &Hints) -> Fit,
    /// Reads the game that starts at or after a byte offset, and moves the offset past it, also
    /// when the game has a fault. `None` is the end. The same offset always gives the same game.
    pub(crate) read: fn(&Source, &mut usize, &Hints) -> Option<Reading>,
    /// A format that holds one position writes the one at the node; the others ignore it.
    pub(crate) write: Option<fn(&Record, NodeId) -> Writing>,
}

pub(crate) type Reading = Result<Record, Fault>;
/// The error says why the format cannot hold the game at all.
pub(crate) type Writing = Result<Written, Message>;

/// A file or a pasted text, ready for the readers.
#[derive(Clone, Debug)]
pub(crate) enum Source {
    /// Decoded, without a byte-order mark, and with `\n` for every line end.
    Text(String),
    Binary(Vec<u8>),
}

impl Source {
    /// Empty for a binary file.
    pub(crate) fn text(&self) -> &str {
        match self {
            Self::Text(text) => text,
            Self::Binary(_) => "",
        }
    }
}

/// What the user has said about a source. A file's own word gives way to it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hints {
    pub(crate) kind: Option<&'static Kind>,
    pub(crate) rule: Option<String>,
    pub(crate) size: Option<String>,
}

/// How well a source matches a format. The best fit wins, and a tie between games is put to the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    No,
    /// It could be read this way, which is offered if a likelier reading fails.
    Possible,
    Likely,
    /// It bears the format's own marks.
    Certain,
}

/// Why one game of a source cannot be read.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    /// The byte offset in the source.
    pub(crate) offset: usize,
    /// The reason, with the move if one is to blame, and without the game's number or the line.
    pub(crate) message: Message,
    /// The game up to the fault, if it got as far as a position.
    pub(crate) partial: Option<Box<Record>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Written {
    /// Ends in a line end.
    pub(crate) text: String,
    /// A sentence for each kind of thing that this record has and the format cannot hold.
    pub(crate) lost: Vec<Message>,
}
