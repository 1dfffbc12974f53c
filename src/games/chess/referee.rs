//! Finds the move that a player means, and says which rule an illegal one breaks.
//!
//! The generator alone decides what is legal; the reasons are looked for only after it refuses.

use super::SIDES;
use super::attacks;
use super::board::{Board, passed_pawn};
use super::fen::wing;
use super::moves::ChessMove;
use super::role::Role;
use super::squares::{
    END_RANKS, Square, Squares, bit, cell, each, file, first, forward, last, own_rank, rank,
    rank_set,
};
use crate::rules::MoveError;
use crate::words::{Message, Word};

pub(super) const WRONG_WAY: &str = "wrong-way";
pub(super) const BLOCKED: &str = "blocked";

/// The square of a set that a piece leaving `from` along a line meets first.
fn nearest(from: Square, set: Squares) -> Square {
    if first(set) > from { first(set) } else { last(set) }
}

impl Board {
    /// The legal move that takes a piece from one square to another. A king castles by going to
    /// its rook, or by going two squares or more to where castling puts it.
    pub(super) fn slide(
        &self,
        from: Square,
        to: Square,
        becomes: Option<Role>,
        chess960: bool,
    ) -> Result<ChessMove, MoveError> {
        let home = rank_set(own_rank(self.turn, 0));
        if from == self.king(self.turn) && home & bit(from) != 0 && home & bit(to) != 0 {
            let has_right = self.rights & wing(self, self.turn, to > from) != 0;
            let usual = file(from) == 4;
            let onto_rook = self.pieces(self.turn, Role::Rook) & bit(to) != 0
                && (self.rights & bit(to) != 0 || usual && !has_right && matches!(file(to), 0 | 7));
            let onto_landing = from.abs_diff(to) >= 2
                && to == ChessMove::new(from, to).landings().0
                && (usual || chess960 && has_right);
            if (onto_rook || onto_landing) && becomes.is_none() {
                return self.castle(to > from);
            }
        }
        self.judge(ChessMove::new(from, to).promoting(becomes))
    }

    pub(super) fn castle(&self, kingside: bool) -> Result<ChessMove, MoveError> {
        let rooks = self.rights & wing(self, self.turn, kingside);
        if rooks == 0 {
            return Err(self.no_right());
        }
        self.judge(ChessMove::castling(self.king(self.turn), first(rooks)))
    }

    /// The move itself, if it is legal.
    pub(super) fn judge(&self, chosen: ChessMove) -> Result<ChessMove, MoveError> {
        if self.is_legal(chosen) { Ok(chosen) } else { Err(self.refusal(chosen)) }
    }

    /// Why a move is illegal.
    pub(super) fn refusal(&self, chosen: ChessMove) -> MoveError {
        let (from, to) = (chosen.origin(), chosen.target());
        let Some((side, role)) = self.piece_at(from) else {
            let message = Word::ChessEmptySquare.with("cell", cell(from));
            return MoveError::new("empty-square", vec![cell(from)], message);
        };
        if side != self.turn {
            return self.blame("wrong-side", Word::ChessWrongSide, from, 0);
        }
        if chosen.is_castling() {
            return self.castling_refusal(chosen);
        }
        if from != to && self.side(side) & bit(to) != 0 {
            return self.blame("own-piece", Word::ChessOwnPiece, to, 0);
        }
        let (reach, how) = self.reach(role, from);
        if reach & bit(to) == 0 {
            let message = self.naming(Word::ChessWrongWay, from).with("target", cell(to));
            let cells = vec![cell(from), cell(to)];
            return MoveError::new(WRONG_WAY, cells, message.with_words("how", how));
        }
        let pushed = role == Role::Pawn && file(from) == file(to);
        let path = attacks::between(from, to) | if pushed { bit(to) } else { 0 };
        if path & self.occupied() != 0 {
            return self.blame(
                BLOCKED,
                Word::ChessBlocked,
                nearest(from, path & self.occupied()),
                0,
            );
        }
        let taken = self.victim(chosen).map(|(square, _)| square);
        if role == Role::Pawn && !pushed && taken.is_none() {
            return self.empty_capture_refusal(from, to);
        }
        let exposers = self.exposers(from, to, taken.unwrap_or(to));
        if exposers != 0 {
            return self.check_refusal(role, exposers);
        }
        let (rule, word) = if role == Role::Pawn && bit(to) & END_RANKS != 0 {
            ("promotion-needed", Word::ChessPromotionNeeded)
        } else {
            ("no-promotion", Word::ChessNoPromotion)
        };
        MoveError::new(rule, vec![cell(to)], word)
    }

    /// Where a piece could go if nothing were in its way, and the sentence that says so.
    fn reach(&self, role: Role, from: Square) -> (Squares, Word) {
        let us = self.turn;
        match role {
            Role::Pawn => {
                let once = forward(us, bit(from));
                let twice = if rank(from) == own_rank(us, 1) { forward(us, once) } else { 0 };
                (once | twice | attacks::pawns(us, bit(from)), Word::ChessHowPawn)
            }
            Role::Knight => (attacks::knight(from), Word::ChessHowKnight),
            Role::Bishop => (attacks::diagonals(from), Word::ChessHowBishop),
            Role::Rook => (attacks::straights(from), Word::ChessHowRook),
            Role::Queen => {
                (attacks::diagonals(from) | attacks::straights(from), Word::ChessHowQueen)
            }
            Role::King => (attacks::king(from), Word::ChessHowKing),
        }
    }

    /// A pawn goes diagonally to an empty square. The board forgets a double step that cannot be
    /// answered, so the king's safety is the reason wherever it would bar the capture anyway.
    fn empty_capture_refusal(&self, from: Square, to: Square) -> MoveError {
        let passed = passed_pawn(to);
        let beside = rank(to) == own_rank(self.turn, 5)
            && self.pieces(!self.turn, Role::Pawn) & bit(passed) != 0;
        if !beside {
            let message = Word::ChessNothingToCapture.with("cell", cell(to));
            return MoveError::new(WRONG_WAY, vec![cell(from), cell(to)], message);
        }
        match self.exposers(from, to, passed) {
            0 => self.blame("en-passant", Word::ChessEnPassantLate, passed, 0),
            exposers => {
                self.blame("exposes-king", Word::ChessExposesKing, first(exposers), exposers)
            }
        }
    }

    fn check_refusal(&self, role: Role, exposers: Squares) -> MoveError {
        let unanswered = exposers & self.checkers;
        let (rule, word, culprits) = match role {
            Role::King => ("into-check", Word::ChessIntoCheck, exposers),
            _ if unanswered != 0 => ("in-check", Word::ChessInCheck, unanswered),
            _ => ("exposes-king", Word::ChessPinned, exposers),
        };
        self.blame(rule, word, first(culprits), exposers)
    }

    fn castling_refusal(&self, chosen: ChessMove) -> MoveError {
        let king = self.king(self.turn);
        let rooks = self.rights & self.side(self.turn);
        if chosen.origin() != king || rooks & bit(chosen.target()) == 0 {
            return self.no_right();
        }
        let (walked, crossed) = chosen.castling_paths();
        let blockers = crossed & self.occupied();
        if blockers != 0 {
            let word = Word::ChessCastlingBlocked;
            return self.blame("castling-blocked", word, nearest(king, blockers), blockers);
        }
        if self.checkers != 0 {
            let word = Word::ChessCastlingInCheck;
            return self.blame("castling-in-check", word, first(self.checkers), self.checkers);
        }
        let occupied = self.occupied() ^ chosen.ends();
        let attackers = |square| self.attackers_to(square, occupied) & self.side(!self.turn);
        let landing = chosen.landings().0;
        let (rule, word, square) = match each(walked).find(|&square| attackers(square) != 0) {
            Some(square) if attackers(landing) == 0 => {
                ("castling-through-check", Word::ChessCastlingThroughCheck, square)
            }
            _ => ("castling-into-check", Word::ChessCastlingIntoCheck, landing),
        };
        let message = self.naming(word, first(attackers(square))).with("target", cell(square));
        MoveError::new(rule, each(attackers(square)).chain([square]).map(cell).collect(), message)
    }

    fn no_right(&self) -> MoveError {
        let message = Word::ChessCastlingRight.with_words("side", SIDES[self.turn.index()].name);
        MoveError::new("castling-right", vec![cell(self.king(self.turn))], message)
    }

    /// A refusal whose sentence names the piece on `culprit`, and which also points at `others`.
    pub(super) fn blame(
        &self,
        rule: &'static str,
        word: Word,
        culprit: Square,
        others: Squares,
    ) -> MoveError {
        let cells = each(bit(culprit) | others).map(cell).collect();
        MoveError::new(rule, cells, self.naming(word, culprit))
    }

    /// Fills a sentence's `piece` and `cell` from an occupied square, and `side` with the mover.
    fn naming(&self, word: Word, square: Square) -> Message {
        let (side, role) = self.piece_at(square).unwrap_or((self.turn, Role::King));
        let message = word.with_words("piece", role.piece(side).name).with("cell", cell(square));
        message.with_words("side", SIDES[self.turn.index()].name)
    }
}
