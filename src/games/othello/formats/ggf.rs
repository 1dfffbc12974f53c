//! The Generic Game Format of the othello servers: SGF's brackets around one line of play.

use std::cmp::Ordering;

use super::super::board::{SIZE, SQUARES};
use super::KIND;
use crate::record::format::{Fault, Fit, Format, Hints, Reading, Source, Writing, Written};
use crate::record::losses::Holds;
use crate::record::replay::{Blame, Replay};
use crate::record::sgf::{self, MOVES, TagNames, Token, Tokens};
use crate::record::{Cursor, NodeId, Notes, Record, cell_list, pgn};
use crate::rules::{Ending, Gesture, Setup, Side};
use crate::words::{Message, Word, excerpt};

pub(super) const FORMAT: Format =
    Format { id: "ggf", name: Word::OthelloGgf, extension: "ggf", fit, read, write: Some(write) };

const TAGS: &TagNames = &[("PC", "Site"), ("RB", "BlackElo"), ("RW", "WhiteElo"), ("TI", "Clock")];
/// The letters after a result that the board does not show.
const ENDINGS: [(&str, Ending); 3] =
    [("r", Ending::Resignation), ("t", Ending::Time), ("s", Ending::Agreement)];

fn is_ours(game: &str) -> bool {
    ["othello", "reversi"].contains(&&*game.to_lowercase())
}

fn fit(source: &Source, _: &Hints) -> Fit {
    let text = pgn::head(source.text());
    let tokens = Tokens::find(text, 0).filter(|tokens| !text[..tokens.at].contains("\"]"));
    match tokens.map(|tokens| (tokens.root("GM"), tokens.root("BO"))) {
        Some((Some(game), _)) if is_ours(game) => Fit::Certain,
        Some((_, Some(board))) if board.starts_with(char::is_numeric) => Fit::Likely,
        _ => Fit::No,
    }
}

fn read(source: &Source, offset: &mut usize, hints: &Hints) -> Option<Reading> {
    let (tokens, excess) = Tokens::take_game(source.text(), offset)?;
    if let Some((offset, message)) = excess {
        return Some(Err(Fault { offset, message, partial: None }));
    }
    let reading = Replay::run(setup(&tokens, hints), tokens.at, |replay| play(replay, &tokens));
    Some(reading.map(|mut record| {
        read_result(&mut record, tokens.root("RE").unwrap_or_default());
        record
    }))
}

/// `TY` is the size among letters, of which `a` turns the aim round: fewer discs win.
fn setup(tokens: &Tokens<'_>, hints: &Hints) -> Result<Setup, Message> {
    if let Some(game) = tokens.root("GM").filter(|game| !is_ours(game)) {
        return Err(Word::SgfOtherGame.with("text", excerpt(game)));
    }
    let variant = tokens.root("TY").unwrap_or_default();
    let board = tokens.root("BO").unwrap_or_default();
    let position = board.trim_start_matches(char::is_numeric);
    let stated = variant.split(|letter: char| !letter.is_numeric()).find(|size| !size.is_empty());
    for size in [&board[..board.len() - position.len()]].into_iter().chain(stated) {
        if !size.is_empty() {
            KIND.parse_size(size).map_err(|error| error.message)?;
        }
    }
    if variant.contains(['a', 'A']) {
        return Err(Word::OthelloVariant.with("text", "anti-othello"));
    }
    cell_list::setup(&KIND, Some(position), hints)
}

fn play(replay: &mut Replay, tokens: &Tokens<'_>) -> Result<(), Blame> {
    for token in tokens.clone().skip(1) {
        let (at, name, value) = match token? {
            (at, Token::Value(name, value)) => (at, name, value),
            (at, Token::Open) => return Err((at, Word::SgfStray.with("text", "("))),
            _ => continue,
        };
        let Some(side) = Side::BOTH.into_iter().find(|side| MOVES[side.index()] == &name) else {
            // The time of day follows the date.
            let value = value.split_once('_').filter(|_| &name == "DT").map_or(value, |day| day.0);
            sgf::read_detail(&mut replay.record.details, TAGS, &name, value);
            continue;
        };
        let mut parts = value.split('/').map(str::trim);
        let written = parts.next().unwrap_or_default();
        if replay.game().outcome().is_some() && written.to_lowercase().starts_with("pa") {
            continue;
        }
        replay.play(written, Some(side)).map_err(|message| (at, message))?;
        replay.notes().set_number(parts.next().unwrap_or_default());
        replay.notes().spent =
            parts.next().and_then(|time| sgf::read_time(time.split(',').next()?));
    }
    Ok(())
}

/// The result is Black's lead in discs.
fn read_result(record: &mut Record, text: &str) {
    let (lead, how) = text.split_once(':').unwrap_or((text, ""));
    let winner = match lead.parse::<f32>().ok().and_then(|lead| lead.partial_cmp(&0.0)) {
        Some(Ordering::Greater) => Some(Side::First),
        Some(Ordering::Less) => Some(Side::Second),
        Some(Ordering::Equal) => None,
        None => return,
    };
    let ending = ENDINGS.iter().find(|(letter, _)| how.eq_ignore_ascii_case(letter));
    record.state_result(winner, ending.map(|&(_, ending)| ending));
}

/// `None` if there is neither a score nor an ending that stands for one.
fn write_result(record: &Record) -> Option<String> {
    let end = record.tree.line_end(NodeId::ROOT);
    if let Some([black, white]) = Cursor::at(record, end).ok()?.game().marks().score {
        return Some(format!("{:+}.000", i64::from(black) - i64::from(white)));
    }
    let outcome = record.tree[end].declared?;
    let (letter, _) = ENDINGS.iter().find(|(_, ending)| *ending == outcome.ending)?;
    let lead = outcome.winner.map_or(0, |winner| [1, -1][winner.index()]) * i64::from(SQUARES);
    Some(format!("{lead:+}.000:{letter}"))
}

fn write(record: &Record, _: NodeId) -> Writing {
    let position =
        record.setup.start().map_err(|error| error.message)?.position().replace('X', "*");
    let rows =
        (0..SQUARES as usize).step_by(SIZE.into()).map(|at| &position[at..at + SIZE as usize]);
    let board = rows.collect::<Vec<_>>().join(" ") + &position[SQUARES as usize..];
    let (details, result) = (sgf::write_details(&record.details, TAGS), write_result(record));
    let stated = result.as_deref().unwrap_or("?");
    let mut text = format!("(;GM[Othello]{details}TY[{SIZE}]RE[{stated}]BO[{SIZE} {board}]");
    for (node, side, gesture) in record.main_line()? {
        let notes = &record.tree[node].notes;
        let cell = if let Gesture::Place(cell) = gesture { &cell.to_string() } else { "PA" };
        let score = notes.number().unwrap_or_default();
        let value =
            format!("{cell}/{score}/{}", notes.spent.map(sgf::write_time).unwrap_or_default());
        text += &sgf::written(MOVES[side.index()], value.trim_end_matches('/'));
    }
    let holds = Holds {
        commands: Notes::is_at_most_a_number,
        times: true,
        names: true,
        tag: |tag| TAGS.iter().any(|(_, known)| *known == tag),
        result: result.is_some(),
        ..Holds::MOVES
    };
    Ok(Written { text: text + ";)\n", lost: holds.lost(record) })
}
