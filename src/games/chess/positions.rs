//! Files of positions, one a line, in FEN or EPD. Moves may follow a position.

use std::ops::Range;

use super::{CHESS960, formats};
use crate::record::decode::{fold, fold_char};
use crate::record::format::{Fault, Fit, Format, Hints, Reading, Source, Writing, Written};
use crate::record::{Cursor, NodeId, Record, pgn};
use crate::words::Word;

pub(super) const FORMAT: Format = Format {
    id: "fen",
    name: Word::ChessFen,
    extension: "fen",
    fit: |source, _| find(pgn::head(source.text()), 0).map_or(Fit::No, |_| Fit::Certain),
    read,
    write: Some(write),
};

/// The words of a text after an offset, as ranges of it.
fn words(text: &str, mut at: usize) -> impl Iterator<Item = Range<usize>> {
    let is_gap =
        |letter| matches!(fold_char(letter), '\0'..=' ' | '"' | '“' | '”' | '`' | ';' | ',');
    std::iter::from_fn(move || {
        let start = at + text[at..].find(|letter| !is_gap(letter))?;
        at = text[start..].find(is_gap).map_or(text.len(), |length| start + length);
        Some(start..at)
    })
}

/// The offset of the next word that looks like a board, even with a rank or two missing.
pub(super) fn find(text: &str, from: usize) -> Option<usize> {
    let is_board = |word: &Range<usize>| {
        let word = fold(&text[word.clone()]);
        word.matches('/').count() >= 4
            && word.contains(['k', 'K', '8'])
            && word.split('/').all(|rank| {
                rank.len() <= 10 && rank.bytes().all(|byte| byte.is_ascii_alphanumeric())
            })
    };
    words(text, from).find(is_board).map(|word| word.start)
}

fn read(source: &Source, offset: &mut usize, hints: &Hints) -> Option<Reading> {
    let start = find(source.text(), *offset)?;
    let board = words(source.text(), start).next()?;
    *offset = find(source.text(), board.end).unwrap_or(source.text().len());
    let text = &source.text()[..*offset];
    let line = &text[..text[start..].find('\n').map_or(text.len(), |length| start + length)];
    // EPD has operations where FEN has its two counters.
    let fields = words(line, start).take(6).enumerate().take_while(|(index, word)| {
        let word = fold(&text[word.clone()]);
        *index < 4 && word != "moves" || word.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'-'))
    });
    let end = fields.last().map_or(board.end, |(_, word)| word.end);
    let mut record = match formats::setup(Some(&fold(&text[start..end])), false, hints) {
        Ok(setup) => Record::new(setup),
        Err(message) => return Some(Err(Fault { offset: start, message, partial: None })),
    };
    let rest = line[end..].trim_start();
    let moves = match rest.strip_prefix("moves ") {
        Some(moves) => line.len() - moves.len(),
        None if rest.contains(';') => {
            record.tree[NodeId::ROOT].notes.comment = rest.trim_end().to_owned();
            line.len()
        }
        None => end,
    };
    Some(pgn::read_moves(record, text, moves))
}

fn write(record: &Record, node: NodeId) -> Writing {
    let mut cursor = Cursor::new(record).map_err(|error| error.message)?;
    cursor.go_to(&record.tree, node);
    let (position, details) = (cursor.game().position(), &record.details);
    let named =
        details.players.iter().chain([&details.date, &details.event]).any(|text| !text.is_empty());
    let noted = record.tree[NodeId::ROOT].notes != Default::default();
    let losses = [
        (record.tree.has_moves(), Word::ChessFenLostMoves),
        (
            named || noted || details.result.is_some() || !details.tags.is_empty(),
            Word::ChessFenLostDetails,
        ),
        (
            record.setup.rule.id == CHESS960 && !formats::shows_chess960(&position),
            Word::ChessFenLostRule,
        ),
    ];
    let lost = losses.into_iter().filter(|loss| loss.0).map(|loss| loss.1.into()).collect();
    Ok(Written { text: position + "\n", lost })
}
