//! Finds the lines of one game among titles, results and other games.

use std::iter::from_fn;

use super::line::{Line, MOST_TOKENS, Token};
use super::{Dialect, List};
use crate::record::decode::{fold, fold_char};
use crate::record::format::Hints;
use crate::record::replay;
use crate::words::{Word, excerpt};

/// The lines that hold anything. Wrapping at a fixed width may cut a cell in two, which is mended.
fn lines(text: &str, from: usize) -> impl Iterator<Item = Line<'_>> {
    let mut raw = replay::lines(text, from).filter(|(_, line)| !line.trim().is_empty()).peekable();
    let joined = from_fn(move || {
        let (start, mut last) = raw.next()?;
        let mut end = start + last.len();
        while let Some((at, next)) = raw.next_if(|(_, next)| splits_a_cell(last, next)) {
            (last, end) = (next, at + next.len());
        }
        Some(Line::new(start, &text[start..end]))
    });
    joined.filter(|line| !line.tokens.is_empty() || line.position.is_some())
}

fn splits_a_cell(line: &str, next: &str) -> bool {
    let mut head = next.chars().map(fold_char);
    let goes_on = head.next().is_some_and(|digit| digit.is_ascii_digit())
        && !head.take(3).any(|letter| !letter.is_ascii_alphanumeric());
    goes_on && {
        let line = fold(line);
        let word = line.rsplit(' ').next().unwrap_or_default();
        let open = word.trim_end_matches(['1', '2']);
        let is_letter = |letter: char| letter.is_ascii_alphabetic();
        let before = open.strip_suffix(is_letter).filter(|_| word.len() - open.len() <= 1);
        let before = before.and_then(|before| before.strip_suffix(char::is_numeric));
        before.is_some_and(|before| before.trim_end_matches(char::is_numeric).ends_with(is_letter))
    }
}

/// The next game's list. The offset moves past it.
pub(super) fn next(
    dialect: &Dialect,
    text: &str,
    offset: &mut usize,
    hints: &Hints,
) -> Option<List> {
    let mut lines = lines(text, std::mem::replace(offset, text.len())).peekable();
    let mut title = String::new();
    let mut list = loop {
        let line = lines.next()?;
        let next = lines.peek();
        let slip = next.is_some_and(|next| line.is_slip_above(next));
        if slip || line.opens() && !next.is_some_and(|next| is_title(text, &line, next)) {
            break List::new(line, title);
        }
        title = line.text.trim().to_owned();
    };
    // The first of the lines since the last moves.
    let mut gap: Option<Line<'_>> = None;
    // Where the next game's title starts.
    let mut after = None;
    for line in lines {
        if !line.goes_on() {
            if after.is_none() && line.is_result() {
                list.take_result(&line);
            } else {
                after = after.or(Some(line.at));
            }
            gap = gap.or(Some(line));
            continue;
        }
        if starts_anew(dialect, &mut list, &line, gap.is_some(), hints) {
            *offset = after.unwrap_or(line.at);
            break;
        }
        if let Some(gap) = gap.take() {
            let message = Word::ListInterrupted.with("text", excerpt(gap.text.trim()));
            list.stop(gap.at, message);
        }
        after = None;
        if list.tokens.len() <= MOST_TOKENS {
            list.tokens.extend(line.tokens.into_iter().map(|token| (line.at, token)));
        }
    }
    Some(list)
}

/// A word or two like `R3 G1`, set apart from the moves below.
fn is_title(text: &str, line: &Line<'_>, next: &Line<'_>) -> bool {
    let apart = text[line.at + line.text.len()..next.at].matches('\n').count() > 1;
    line.position.is_none()
        && line.number() != Some(1)
        && line.cells() <= 2
        && (next.number() == Some(1) || apart && next.cells() >= 4)
}

/// Line ends and blank lines mean nothing, since lists are wrapped and double-spaced.
fn starts_anew(
    dialect: &Dialect,
    list: &mut List,
    line: &Line<'_>,
    gap: bool,
    hints: &Hints,
) -> bool {
    let cells = line.cells();
    if line.position.is_some() || line.title.is_some() {
        return true;
    }
    let numbered = matches!(list.tokens.first(), Some((_, Token::Number(_))));
    if line.number() == Some(1) {
        // `1. h8` may be followed by `1... i9`.
        return gap || !numbered || list.cells().nth(1).is_some();
    }
    if !line.opens() || cells < 3 || gap && numbered && line.number().is_some() {
        return false;
    }
    let own = List::new(line.clone(), String::new());
    let ended = matches!(list.tokens.last(), Some((_, Token::Score(_))));
    if gap || ended || own.cells().next() == list.cells().next() {
        return true;
    }
    let opens = || dialect.telling && own.legal(dialect, hints) >= cells.min(4);
    if list.broken {
        return opens();
    }
    let mut joined = list.clone();
    joined.tokens.extend(own.tokens.iter().cloned());
    let before = list.cells().count();
    let (legal, sound) = (joined.legal(dialect, hints), before + cells);
    list.broken = legal < sound;
    let over = || list.read(dialect, hints).is_ok_and(|record| record.board_outcome().is_some());
    let clashes = || !dialect.telling && own.read(dialect, hints).is_ok();
    legal < sound && (opens() || legal == before && (over() || clashes()))
}
