//! The versioned form in which a game is stored. It holds notation, never packed moves.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::app::computer::Opponent;
use crate::app::sitting::Sitting;
use crate::games;
use crate::record::{Cursor, Details, NodeId, Notes, Record, Verdict};
use crate::rules::{Ending, Kind, Outcome, Setup, Side};
use crate::words::{Message, Word, excerpt};

pub(super) const VERSION: u32 = 1;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// An unknown field is refused, since saving the game again would drop it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Save {
    version: u32,
    /// Milliseconds since 1970.
    pub(crate) saved: u64,
    pub(crate) game: String,
    pub(crate) rule: String,
    size: u8,
    #[serde(skip_serializing_if = "is_default")]
    rule_guessed: bool,
    #[serde(skip_serializing_if = "is_default")]
    position: Option<String>,
    players: [String; 2],
    date: String,
    #[serde(skip_serializing_if = "is_default")]
    event: String,
    #[serde(skip_serializing_if = "is_default")]
    result: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    tags: Vec<(String, String)>,
    /// The side that the computer plays, and its level.
    #[serde(skip_serializing_if = "is_default")]
    computer: Option<(String, u8)>,
    /// The node on the board.
    at: usize,
    /// The start, then every move, each after its parent and before the moves that it outranks.
    nodes: Vec<SavedNode>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SavedNode {
    /// Left out when it is the node before.
    #[serde(skip_serializing_if = "is_default")]
    parent: Option<usize>,
    #[serde(rename = "move", skip_serializing_if = "is_default")]
    played: String,
    /// A result and an ending.
    #[serde(skip_serializing_if = "is_default")]
    declared: Option<(String, String)>,
    #[serde(skip_serializing_if = "is_default")]
    comment: String,
    #[serde(skip_serializing_if = "is_default")]
    preface: String,
    #[serde(skip_serializing_if = "is_default")]
    glyphs: Vec<u8>,
    #[serde(skip_serializing_if = "is_default")]
    clock: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    spent: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    commands: String,
}

impl Save {
    pub(in crate::app) fn new(record: &Record, at: NodeId, opponent: Option<Opponent>) -> Self {
        let (setup, tree) = (&record.setup, &record.tree);
        let Details { players, date, event, result, tags, rule_guessed } = record.details.clone();
        let result_id = |winner| setup.kind.winner_id(winner).to_owned();
        let mut numbers = HashMap::new();
        let mut nodes = Vec::new();
        record.visit(|node, before| {
            let parent = tree.parent(node).map(|parent| numbers[&parent]);
            let Notes { comment, preface, glyphs, clock, spent, commands } =
                tree[node].notes.clone();
            let declared = tree[node].declared;
            numbers.insert(node, nodes.len());
            nodes.push(SavedNode {
                parent: parent.filter(|parent| parent + 1 != nodes.len()),
                played: tree
                    .move_to(node)
                    .map(|chosen| before.move_text(chosen))
                    .unwrap_or_default(),
                declared: declared.map(|end| (result_id(end.winner), end.ending.id().to_owned())),
                comment,
                preface,
                glyphs,
                clock,
                spent,
                commands,
            });
        });
        Self {
            version: VERSION,
            saved: 0,
            game: setup.kind.id.to_owned(),
            rule: setup.rule.id.to_owned(),
            size: setup.size,
            rule_guessed,
            position: setup.position.clone(),
            players,
            date,
            event,
            result: result.map(|verdict| result_id(verdict.winner)),
            tags,
            computer: opponent.map(|it| (setup.kind.side(it.side).id.to_owned(), it.level)),
            at: numbers.get(&at).copied().unwrap_or_default(),
            nodes,
        }
    }

    pub(crate) fn text(&self) -> String {
        serde_json::to_string(self).expect("plain data is always JSON")
    }

    pub(crate) fn parse(text: &str) -> Result<Self, Message> {
        check_version(text)?;
        serde_json::from_str(text).map_err(|_| Word::SaveDamaged.into())
    }

    pub(in crate::app) fn seat(&self) -> Result<Sitting, Message> {
        let (record, at) = self.open()?;
        let mut sitting = Sitting::new(record, at)?;
        if let Some((side, level)) = &self.computer {
            let kind = sitting.record.setup.kind;
            sitting.opponent = Opponent::parse(kind, Some(side), Some(&level.to_string()), None)?;
        }
        Ok(sitting)
    }

    /// Replays every move, so a save is opened whole or not at all.
    pub(crate) fn open(&self) -> Result<(Record, NodeId), Message> {
        let kind = games::find(&self.game).map_err(|error| error.message)?;
        let size = self.size.to_string();
        let setup = Setup::parse(kind, Some(&self.rule), Some(&size), self.position.as_deref());
        let mut record = Record::new(setup.map_err(|error| error.message)?);
        let result = self.result.as_ref().map(|id| winner(kind, id)).transpose()?;
        record.details = Details {
            players: self.players.clone(),
            date: self.date.clone(),
            event: self.event.clone(),
            result: result.map(|winner| Verdict { winner }),
            tags: self.tags.clone(),
            rule_guessed: self.rule_guessed,
        };
        let mut cursor = Cursor::new(&record).map_err(|error| error.message)?;
        let mut ids: Vec<NodeId> = Vec::new();
        for (number, saved) in self.nodes.iter().enumerate() {
            if number > 0 {
                let parent =
                    *ids.get(saved.parent.unwrap_or(number - 1)).ok_or(Word::SaveDamaged)?;
                while cursor.node() != parent {
                    cursor.back(&record.tree).ok_or(Word::SaveDamaged)?;
                }
                let chosen = cursor.game().parse_move(&saved.played);
                let played = chosen.and_then(|chosen| cursor.branch(&mut record.tree, chosen));
                played.map_err(|error| {
                    let message = Word::MoveRefused.with("number", number);
                    message.with("text", excerpt(&saved.played)).with_words("reason", error.message)
                })?;
            }
            let SavedNode { declared, comment, preface, glyphs, clock, spent, commands, .. } =
                saved.clone();
            let node = &mut record.tree[cursor.node()];
            node.notes = Notes { comment, preface, glyphs, clock, spent, commands };
            node.declared = declared.map(|(id, ending)| outcome(kind, &id, &ending)).transpose()?;
            ids.push(cursor.node());
        }
        Ok((record, *ids.get(self.at).ok_or(Word::SaveDamaged)?))
    }
}

/// Looks at the version alone, as a newer format may differ in every other way.
pub(super) fn check_version(text: &str) -> Result<(), Message> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    match serde_json::from_str(text) {
        Ok(Versioned { version: VERSION }) => Ok(()),
        Ok(Versioned { version }) if version > VERSION => Err(Word::SaveNewer.into()),
        _ => Err(Word::SaveDamaged.into()),
    }
}

fn winner(kind: &Kind, id: &str) -> Result<Option<Side>, Word> {
    let winners = [None, Some(Side::First), Some(Side::Second)];
    winners.into_iter().find(|&winner| kind.winner_id(winner) == id).ok_or(Word::SaveDamaged)
}

fn outcome(kind: &Kind, result: &str, ending: &str) -> Result<Outcome, Word> {
    let ending = Ending::DECLARED.into_iter().find(|known| known.id() == ending);
    Ok(Outcome { winner: winner(kind, result)?, ending: ending.ok_or(Word::SaveDamaged)? })
}
