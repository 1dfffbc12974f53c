//! What a side could take with profit, and whether it could still mate at all.

use super::Chess;
use super::role::Role;
use super::squares::{SIZE, from_cell};
use crate::rules::{Cell, Side, Threat};
use crate::words::Word;

/// In pawns, by `Role::index`. Any attack on the king counts, and the king attacks last.
const WORTH: [u8; 6] = [1, 3, 3, 5, 9, 99];

impl Chess {
    fn men(&self) -> impl Iterator<Item = (Cell, Side, Role)> + Clone {
        let cells: Vec<Cell> = Cell::all(SIZE).collect();
        cells
            .into_iter()
            .filter_map(|cell| self.piece_at(cell).map(|(side, role)| (cell, side, role)))
    }

    /// Pieces that are attacked and undefended, or attacked by a lesser piece.
    pub(super) fn list_threats(&self, side: Side) -> Vec<Threat> {
        let threat = |(cell, _, role): (Cell, Side, Role)| {
            let reach = self.board.attackers_to(from_cell(cell)?, self.board.occupied());
            let bears =
                |man: &(Cell, Side, Role)| from_cell(man.0).is_some_and(|at| reach >> at & 1 == 1);
            let (from, _, attacker) = self
                .men()
                .filter(bears)
                .filter(|man| man.1 == side)
                .min_by_key(|man| man.2.index())?;
            let is_defended = reach & self.board.side(!side) != 0;
            let message = Word::ThreatPiece.with_words("piece", role.piece(!side).name);
            (!is_defended || WORTH[attacker.index()] < WORTH[role.index()])
                .then(|| (message.with("cell", cell).with("from", from), vec![cell, from]))
        };
        self.men().filter(|man| man.1 != side).filter_map(threat).collect()
    }

    /// Whether some series of legal moves could mate with this material.
    pub(super) fn has_mating_material(&self, side: Side) -> bool {
        let men = self.men().filter(|man| man.2 != Role::King);
        let (own, other): (Vec<_>, Vec<_>) = men.clone().partition(|man| man.1 == side);
        let shade = |cell: Cell| (cell.column() + cell.row()) % 2;
        match own[..] {
            [] => false,
            // A queen that hems its king in can always take the knight.
            [(_, _, Role::Knight)] => other.iter().any(|man| man.2 != Role::Queen),
            [(first, ..), ..] if own.iter().all(|man| man.2 == Role::Bishop) => {
                men.into_iter().any(|man| match man.2 {
                    Role::Bishop => shade(man.0) != shade(first),
                    role => matches!(role, Role::Pawn | Role::Knight),
                })
            }
            _ => true,
        }
    }
}
