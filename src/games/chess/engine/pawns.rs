//! The evaluation of pawns: their structure, passed pawns, and the cover that they give a king.

use super::evaluate::Control;
use super::terms::{self, Tally};
use crate::games::chess::board::Board;
use crate::games::chess::role::Role;
use crate::games::chess::squares::{
    Square, Squares, bit, distance, each, east, file, file_set, first, forward, last, own_rank,
    rank, rank_set, square, west,
};
use crate::rules::Side;

/// A set, and everything in front of it as a side's pawns go.
pub(super) fn ahead(side: Side, set: Squares) -> Squares {
    [8, 16, 32].into_iter().fold(set, |set, step| match side {
        Side::First => set | set << step,
        Side::Second => set | set >> step,
    })
}

fn beside(set: Squares) -> Squares {
    west(set) | east(set)
}

fn height(side: Side, square: Square) -> u8 {
    own_rank(side, rank(square))
}

pub(super) fn structure(
    board: &Board,
    us: Side,
    ours: &Control,
    theirs: &Control,
    tally: &mut impl Tally,
) {
    let (pawns, their_pawns) = (board.pieces(us, Role::Pawn), board.pieces(!us, Role::Pawn));
    let (fronts, rears) = (ahead(us, pawns), ahead(!us, forward(!us, pawns)));
    let opposed = ahead(!us, forward(!us, their_pawns));
    let isolated = pawns & !beside(fronts | rears);
    let backward = pawns & !isolated & !beside(fronts) & forward(!us, theirs.by(Role::Pawn));
    for (kind, weak) in [isolated, backward].into_iter().enumerate() {
        tally.each(terms::WEAK_PAWN + 2 * kind, weak & opposed);
        tally.each(terms::WEAK_PAWN + 2 * kind + 1, weak & !opposed);
    }
    tally.each(terms::DOUBLED, pawns & rears);
    for pawn in each(pawns & west(pawns)) {
        tally.one(terms::PHALANX, height(us, pawn));
    }
    for pawn in each(pawns & ours.by(Role::Pawn)) {
        tally.one(terms::DEFENDED_PAWN, height(us, pawn));
    }
    for pawn in each(pawns & !(opposed | beside(opposed) | rears)) {
        passer(board, us, pawn, theirs, tally);
    }
}

fn passer(board: &Board, us: Side, pawn: Square, theirs: &Control, tally: &mut impl Tally) {
    let (height, step) = (height(us, pawn), forward(us, bit(pawn)));
    let (path, run) = (ahead(us, step), usize::from(height));
    tally.one(terms::PASSER, height);
    if step & board.occupied() != 0 {
        tally.one(terms::PASSER_BLOCKED, height);
    } else if path & (theirs.all | board.side(!us)) == 0 {
        tally.one(terms::PASSER_FREE_PATH, height);
    } else if step & theirs.all == 0 {
        tally.one(terms::PASSER_SAFE_STEP, height);
    }
    let away = |side| i32::from(distance(board.king(side), first(step)).min(5)) - 3;
    tally.add(terms::PASSER_OWN_KING + run, away(us));
    tally.add(terms::PASSER_OTHER_KING + run, away(!us));
    // The rule of the square.
    if board.side(!us) & !board.role(Role::Pawn) == bit(board.king(!us)) {
        let chase = distance(board.king(!us), square(file(pawn), own_rank(us, 7)));
        let is_too_far = chase > (7 - height).min(5) + u8::from(board.turn != us);
        tally.add(terms::PASSER_UNSTOPPABLE, (is_too_far && path & board.occupied() == 0).into());
    }
}

pub(super) fn shelter(board: &Board, us: Side, tally: &mut impl Tally) {
    let king = board.king(us);
    let front = ahead(us, rank_set(rank(king))) & board.role(Role::Pawn);
    let middle = file(king).clamp(1, 6);
    for column in middle - 1..=middle + 1 {
        let nearest = |side| match front & file_set(column) & board.side(side) {
            0 => 0,
            pawns => height(us, if us == Side::First { first(pawns) } else { last(pawns) }),
        };
        let (own, other) = (nearest(us), nearest(!us));
        tally.one(terms::SHELTER + 8 * usize::from(column != file(king)), own);
        tally.one(terms::STORM + 8 * usize::from(own != 0 && other == own + 1), other);
    }
}
