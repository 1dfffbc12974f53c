//! A game as the part of a link that starts at `#`.

use super::format::Written;
use super::{Cursor, NodeId, Notes, Record};
use crate::words::Word;

/// The link opens the line that leads to this node.
pub(crate) fn write(record: &Record, node: NodeId) -> Written {
    let (setup, tree) = (&record.setup, &record.tree);
    let path = tree.path(node);
    let mut moves = Vec::new();
    if let Ok(mut cursor) = Cursor::new(record) {
        for &step in &path {
            moves.extend(tree.move_to(step).map(|chosen| cursor.game().move_text(chosen)));
            cursor.enter(tree, step);
        }
    }
    // The rule is always named, so that no link depends on a default.
    let mut text = format!("#{}?rule={}", setup.kind.id, setup.rule.id);
    if setup.kind.sizes.len() > 1 {
        text += &format!("&size={}", setup.size);
    }
    if let Some(position) = &setup.position {
        text += "&position=";
        text.extend(form_urlencoded::byte_serialize(position.as_bytes()));
    }
    text += &format!("&moves={}\n", moves.join(","));

    let named = record.details.players.iter().any(|name| !name.is_empty());
    let noted = tree.walk().any(|node| tree[node].notes != Notes::default());
    let mut lost = Vec::new();
    if tree.walk().count() > path.len() + 1 {
        lost.push(Word::LinkLosesMoves.into());
    }
    if named || noted || tree[node].declared.is_some() || record.details.result.is_some() {
        lost.push(Word::LinkLosesNotes.into());
    }
    Written { text, lost }
}
