//! Board strings: one a line, or wrapped, or as eight rows and the side to move.

use super::super::board::SQUARES;
use super::KIND;
use crate::record::decode::fold;
use crate::record::format::{Fit, Format, Hints, Reading, Source, Writing, Written};
use crate::record::losses::Holds;
use crate::record::replay::{Replay, lines};
use crate::record::{Cursor, NodeId, Record, cell_list, pgn};
use crate::words::Word;

pub(super) const FORMAT: Format = Format {
    id: "board",
    name: Word::OthelloBoardString,
    extension: "obf",
    fit: |source, _| match find(pgn::head(source.text()), &mut 0) {
        Some(_) => Fit::Certain,
        None => Fit::No,
    },
    read,
    write: Some(write),
};

const LENGTH: usize = SQUARES as usize + 1;
/// Fewer symbols than this are no attempt at a board.
const SHORTEST: usize = 48;

/// A line's symbols if it is made of them, bar a few slips, and the remark that follows them.
fn symbols(line: &str) -> Option<(String, &str)> {
    let (board, remark) = line.split_once([';', '%', '；']).unwrap_or((line, ""));
    let mut board = fold(board).to_lowercase().replace(' ', "");
    for (word, letter) in [("tomove", ""), ("black", "x"), ("white", "o")] {
        board = board.replace(word, letter);
    }
    let slips = board.chars().filter(|symbol| !"xo*-.".contains(*symbol)).count();
    (slips <= board.len() / 16 && !board.contains('[')).then_some((board, remark.trim()))
}

/// A line of dashes or stars under a title is not a board.
fn has_discs(board: &str) -> bool {
    board.contains(['x', 'o']) || board.contains('*') && board.contains(['-', '.'])
}

/// The offset, the symbols and the remark of the next board.
fn find<'a>(text: &'a str, offset: &mut usize) -> Option<(usize, String, &'a str)> {
    let (mut start, mut board, mut remark) = (0, String::new(), "");
    let is_attempt = |board: &str| board.len() >= SHORTEST && has_discs(board);
    for (at, line) in lines(text, std::mem::replace(offset, text.len())) {
        let found = symbols(line);
        let overflows = |(more, _): &(String, _)| board.len() + more.len() > LENGTH;
        if is_attempt(&board) && (board.len() >= LENGTH || found.as_ref().is_none_or(overflows)) {
            *offset = at;
            break;
        }
        // Only rows of the same width belong together.
        let afresh = |(more, _): &(String, _)| {
            !has_discs(&board) && !more.is_empty() && !board.len().is_multiple_of(more.len())
        };
        if found.as_ref().is_none_or(|found| overflows(found) || afresh(found)) {
            board.clear();
        }
        if let Some((more, said)) = found.filter(|(more, _)| !more.is_empty()) {
            start = if board.is_empty() { at } else { start };
            (board, remark) = (board + &more, said);
        }
    }
    is_attempt(&board).then_some((start, board, remark))
}

fn read(source: &Source, offset: &mut usize, hints: &Hints) -> Option<Reading> {
    let (at, board, remark) = find(source.text(), offset)?;
    Some(Replay::run(cell_list::setup(&KIND, Some(&board), hints), at, |replay| {
        replay.notes().comment = remark.to_owned();
        Ok(())
    }))
}

fn write(record: &Record, node: NodeId) -> Writing {
    let cursor = Cursor::at(record, node).map_err(|error| error.message)?;
    let lost = Holds { moves: false, ..Holds::MOVES }.lost(record);
    Ok(Written { text: cursor.game().position() + "\n", lost })
}
