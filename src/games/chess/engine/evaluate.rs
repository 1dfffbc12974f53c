//! A position's value without search, tapered from middlegame to ending by the pieces left.

use super::network::{Network, Parameters};
use super::terms::{self, Tally, Weights};
use super::{endings, pawns};
use crate::games::chess::attacks;
use crate::games::chess::board::Board;
use crate::games::chess::role::Role;
use crate::games::chess::squares::{
    DARK, Square, Squares, bit, distance, each, file, file_set, forward, own_rank, rank_set,
    several,
};
use crate::rules::Side;

/// The phase with every piece on the board. It is 0 with only pawns.
pub(super) const FULL_PHASE: i32 = 24;
const CACHED: usize = 1 << 15;
/// Values fade towards a draw, and would reach it after so many reversible plies.
const FADING_PLIES: i32 = 250;
const MOST_VALUE: i32 = 12_000;
const PIECES: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

#[derive(Debug)]
pub(super) struct Evaluator {
    /// The ending's weight in the upper half and the middlegame's in the lower, to add both at once.
    packed: Box<[i32; terms::COUNT]>,
    network: Network,
    cache: Vec<(u64, i32)>,
}

struct Sum<'a>(&'a [i32; terms::COUNT], i32);

impl Tally for Sum<'_> {
    #[inline]
    fn add(&mut self, term: usize, times: i32) {
        self.1 += self.0[term] * times;
    }

    fn negate(&mut self) {
        self.1 = -self.1;
    }
}

impl Evaluator {
    pub(super) fn new(weights: &Weights, network: &Parameters) -> Self {
        let packed = weights.map(|[middle, end]| i32::from(middle) + (i32::from(end) << 16));
        Self {
            packed: Box::new(packed),
            network: Network::new(network),
            cache: vec![(0, 0); CACHED],
        }
    }

    /// In centipawns, for the side to move.
    pub(super) fn value(&mut self, board: &Board) -> i32 {
        let slot = board.hash as usize % CACHED;
        if self.cache[slot].0 != board.hash {
            self.cache[slot] = (board.hash, self.compute(board));
        }
        self.cache[slot].1 * (FADING_PLIES - i32::from(board.clock.min(100))) / FADING_PLIES
    }

    fn compute(&mut self, board: &Board) -> i32 {
        let mut sum = Sum(&self.packed, 0);
        tally(board, &mut sum);
        let (middle, end, phase) = (i32::from(sum.1 as i16), (sum.1 + 0x8000) >> 16, phase(board));
        let rest = if has_bare_king(board) { 0 } else { self.network.value(board) };
        let value = (middle * phase + end * (FULL_PHASE - phase)) / FULL_PHASE + rest;
        let leader = if value > 0 { board.turn } else { !board.turn };
        let chase = endings::mop_up(board, board.turn) - endings::mop_up(board, !board.turn);
        (value * endings::scale(board, leader) / endings::FULL_SCALE + chase)
            .clamp(-MOST_VALUE, MOST_VALUE)
    }
}

/// Fixed rules play such endings, so nothing is trained on them.
pub(super) fn has_bare_king(board: &Board) -> bool {
    Side::BOTH.iter().any(|&side| !several(board.side(side)))
}

/// What to flip in a square's number, to see it from a side's end with its king on files e to h.
pub(super) fn view(board: &Board, us: Side) -> Square {
    own_rank(us, 0) * 8 + if file(board.king(us)) < 4 { 7 } else { 0 }
}

pub(super) fn phase(board: &Board) -> i32 {
    let minors = board.role(Role::Knight) | board.role(Role::Bishop);
    let majors = board.role(Role::Rook).count_ones() + 2 * board.role(Role::Queen).count_ones();
    FULL_PHASE.min((minors.count_ones() + 2 * majors) as i32)
}

/// The squares that one side attacks.
#[derive(Debug, Default)]
pub(super) struct Control {
    by_role: [Squares; 6],
    pub(super) all: Squares,
    twice: Squares,
    /// How many of its pieces bear on the squares around the other king.
    king_attackers: u32,
}

impl Control {
    pub(super) fn by(&self, role: Role) -> Squares {
        self.by_role[role.index()]
    }

    fn add(&mut self, role: Role, squares: Squares) {
        self.by_role[role.index()] |= squares;
        self.twice |= self.all & squares;
        self.all |= squares;
    }
}

/// Gives every term of a position, for the side to move.
#[inline]
pub(super) fn tally(board: &Board, tally: &mut impl Tally) {
    // Each pass ends by negating, so the two sides' terms get opposite signs.
    let sides = [board.turn, !board.turn];
    let controls = sides.map(|side| {
        let control = pieces(board, side, tally);
        tally.negate();
        control
    });
    tally.add(terms::TEMPO, 1);
    for (index, side) in sides.into_iter().enumerate() {
        let (ours, theirs) = (&controls[index], &controls[1 - index]);
        pawns::structure(board, side, ours, theirs, tally);
        pawns::shelter(board, side, tally);
        king_attack(board, side, ours, theirs, tally);
        threats(board, side, ours, theirs, tally);
        tally.negate();
    }
}

fn king_zone(king: Square) -> Squares {
    attacks::king(king) | bit(king)
}

/// Material, placement and mobility.
fn pieces(board: &Board, us: Side, tally: &mut impl Tally) -> Control {
    let (king, their_king) = (board.king(us), board.king(!us));
    let (pawns, their_pawns) = (board.pieces(us, Role::Pawn), board.pieces(!us, Role::Pawn));
    let view = view(board, us);
    for role in Role::ALL {
        for square in each(board.pieces(us, role)) {
            tally.one(terms::MATERIAL, role.index());
            tally.one(terms::PLACEMENT + role.index() * 64, square ^ view);
        }
    }
    let mut control = Control::default();
    control.add(Role::Pawn, attacks::pawns(us, pawns));
    control.add(Role::King, attacks::king(king));
    let blocked = pawns & forward(!us, board.occupied());
    let safe = !(attacks::pawns(!us, their_pawns) | blocked | bit(king));
    // Sliders see through the pieces that they back up.
    let solid = board.occupied() & !board.pieces(us, Role::Queen);
    let pawn_count = pawns.count_ones() as i32;
    for (kind, role) in PIECES.into_iter().enumerate() {
        for from in each(board.pieces(us, role)) {
            let reach = match role {
                Role::Knight => attacks::knight(from),
                Role::Bishop => attacks::bishop(from, solid),
                Role::Rook => attacks::rook(from, solid & !board.pieces(us, Role::Rook)),
                _ => attacks::bishop(from, solid) | attacks::rook(from, solid),
            };
            control.add(role, reach);
            tally.one(terms::MOBILITY + kind * 28, (reach & safe).count_ones() as usize);
            tally.add(terms::PAWN_SUPPORT + kind, pawn_count - 5);
            tally.add(terms::KING_DISTANCE + kind * 2, i32::from(distance(from, king)) - 3);
            let far = i32::from(distance(from, their_king)) - 5;
            tally.add(terms::KING_DISTANCE + kind * 2 + 1, far);
            tally.each(terms::KING_ZONE_ATTACK + kind, reach & king_zone(their_king));
            control.king_attackers += u32::from(reach & king_zone(their_king) != 0);
            if role == Role::Bishop {
                let colour = if bit(from) & DARK == 0 { !DARK } else { DARK };
                tally.each(terms::BISHOP_PAWNS, pawns & colour);
                tally.each(terms::BISHOP_PAWNS + 1, blocked & colour);
            } else if role == Role::Rook && file_set(file(from)) & pawns == 0 {
                tally.one(terms::ROOK_FILE, file_set(file(from)) & their_pawns != 0);
            }
        }
    }
    let (knights, bishops) = (board.pieces(us, Role::Knight), board.pieces(us, Role::Bishop));
    let outposts = control.by(Role::Pawn) & !pawns::ahead(!us, attacks::pawns(!us, their_pawns));
    tally.each(terms::OUTPOST, knights & outposts);
    tally.each(terms::OUTPOST + 1, bishops & outposts);
    tally.each(terms::BEHIND_PAWN, (knights | bishops) & forward(!us, board.role(Role::Pawn)));
    tally.add(terms::BISHOP_PAIR, several(bishops).into());
    tally.each(terms::CASTLING_RIGHT, board.rights & board.side(us));
    control
}

/// Danger grows faster than its parts, so their sum also picks a weight of its own.
fn king_attack(board: &Board, us: Side, ours: &Control, theirs: &Control, tally: &mut impl Tally) {
    let (king, occupied) = (board.king(!us), board.occupied());
    let weak = !theirs.twice & (!theirs.all | theirs.by(Role::King) | theirs.by(Role::Queen));
    let safe = !theirs.all | weak & ours.twice;
    let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
    let lines = [attacks::knight(king), diagonal, straight, diagonal | straight];
    let mut pressure = ours.king_attackers + (king_zone(king) & weak & ours.all).count_ones();
    for (kind, role) in PIECES.into_iter().enumerate() {
        let checks = lines[kind] & ours.by(role) & !board.side(us);
        if checks & safe != 0 {
            tally.one(terms::SAFE_CHECK, kind);
            pressure += 2;
        } else if checks != 0 {
            tally.add(terms::UNSAFE_CHECK, 1);
        }
    }
    let has_queen = board.pieces(us, Role::Queen) != 0;
    tally.one(terms::KING_PRESSURE + usize::from(has_queen) * 16, pressure.min(15) as usize);
}

fn threats(board: &Board, us: Side, ours: &Control, theirs: &Control, tally: &mut impl Tally) {
    let waits = usize::from(us != board.turn);
    let targets = board.side(!us) & !board.role(Role::King);
    let exposed = !(theirs.by(Role::Pawn) & board.role(Role::Pawn));
    let attacked = [
        ours.by(Role::Pawn),
        (ours.by(Role::Knight) | ours.by(Role::Bishop)) & exposed,
        ours.by(Role::Rook) & exposed,
        ours.by(Role::King) & !theirs.all,
    ];
    for (kind, squares) in attacked.into_iter().enumerate() {
        for victim in each(squares & targets).filter_map(|square| board.role_at(square)) {
            tally.one(terms::THREAT + (waits * 4 + kind) * 5, victim.index());
        }
    }
    tally.each(terms::HANGING + waits, targets & ours.all & !theirs.all);
    let steps = forward(us, board.pieces(us, Role::Pawn)) & !board.occupied();
    let safe_steps = steps & !theirs.by(Role::Pawn) & (ours.all | !theirs.all);
    let pieces = targets & !board.role(Role::Pawn);
    tally.each(terms::PUSH_THREAT, attacks::pawns(us, safe_steps) & pieces);
    let their_half = pawns::ahead(us, rank_set(own_rank(us, 4)));
    tally.each(terms::SPACE, their_half & ours.all & !theirs.all);
}
