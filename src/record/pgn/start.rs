//! Finds where a game starts, past a title, a letter or a signature.

use super::tokens::{Token, Tokens};
use crate::rules::{AnyGame, Kind, Setup};

/// How many words decide whether a line is moves or prose.
const WORDS: usize = 8;

/// The offset of the next game's first tag or move, or of the comment just before it.
pub(super) fn find(kind: &'static Kind, text: &str, from: usize) -> Option<usize> {
    let mut game = None;
    let mut comment = None;
    // Prose may quote moves, so those in the middle of a line count only if no game follows.
    let mut quoted = None;
    let mut tokens = Tokens::new(text, from);
    let mut skipped_to = from;
    loop {
        let Some((at, token)) = tokens.next() else { return quoted };
        match token {
            // In SGF, a bracket follows its property's name.
            Token::Tag(..) | Token::BrokenTag(_)
                if !text[..at].ends_with(|letter: char| letter.is_ascii_alphabetic()) =>
            {
                return Some(comment.unwrap_or(at));
            }
            Token::Comment(_) => {
                comment = comment.or(Some(at));
                continue;
            }
            Token::Number(_) | Token::Move(_) => {
                let opens_line = at >= skipped_to;
                if opens_line {
                    skipped_to = line_end(text, at);
                }
                let labelled = matches!(token, Token::Number(1))
                    || text[..at].trim_end_matches(' ').ends_with(':');
                if opens_line || labelled && from == 0 && quoted.is_none() {
                    let game = game.get_or_insert_with(|| Setup::usual(kind).start());
                    if are_moves(game.as_deref().ok()?, Tokens::new(&text[..skipped_to], at)) {
                        if opens_line {
                            let continues = quoted.filter(|_| !matches!(token, Token::Number(1)));
                            return Some(continues.or(comment).unwrap_or(at));
                        }
                        quoted = Some(at);
                    }
                }
            }
            _ => {}
        }
        comment = None;
    }
}

/// A whole file may be on one line, which must not be searched again for each game.
fn line_end(text: &str, at: usize) -> usize {
    const FARTHEST: usize = 1000;
    let end =
        text[at..].char_indices().find(|&(length, letter)| letter == '\n' || length > FARTHEST);
    end.map_or(text.len(), |(length, _)| at + length)
}

/// Whether most words of a line have the form of a move, legal or not.
fn are_moves(game: &dyn AnyGame, line: Tokens<'_>) -> bool {
    let (mut moves, mut others, mut numbered) = (0, 0, false);
    for (_, token) in line.take(4 * WORDS) {
        match token {
            Token::Number(_) => numbered |= moves + others == 0,
            Token::Move(word) if is_move(game, &word) => moves += 1,
            Token::Move(_) if moves + others == 0 && !numbered => return false,
            Token::Move(_) => others += 1,
            _ => {}
        }
        if moves + others == WORDS {
            break;
        }
    }
    moves > others || numbered && moves > 0 && moves == others
}

/// A pass starts no game, and `--` starts a signature.
fn is_move(game: &dyn AnyGame, word: &str) -> bool {
    word.contains(char::is_alphanumeric)
        && !game.parse_move(word).is_err_and(|error| error.rule() == "unreadable")
}
