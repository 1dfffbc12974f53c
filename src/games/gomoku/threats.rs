//! The fours and open threes on the board.

use super::board::Direction;
use super::{Gomoku, KIND};
use crate::rules::{Cell, Side, Threat};
use crate::words::Word;

impl Gomoku {
    pub(super) fn list_threats(&self, side: Side) -> Vec<Threat> {
        let (mut board, rule) = (self.board().clone(), self.rule());
        let empty: Vec<Cell> =
            Cell::all(self.size()).filter(|&cell| board.is_empty(cell)).collect();
        let (mut fours, mut threes) = (Vec::new(), Vec::new());
        for &point in &empty {
            let stones = |mut row: Vec<Cell>| {
                row.retain(|&cell| cell != point);
                row
            };
            if let Some(way) = board.win(point, side, rule) {
                fours.push(stones(board.row(point, side, way)));
                continue;
            }
            for way in Direction::ALL {
                if board.line(point, side, way).run() != 4
                    || board.forbidden(point, side, rule).is_some()
                {
                    continue;
                }
                let row = board.row(point, side, way);
                board.place(point, side);
                let wins =
                    |end: Cell| empty.contains(&end) && board.win(end, side, rule) == Some(way);
                if wins(way.step(row[0], -1)) && wins(way.step(row[3], 1)) {
                    threes.push(stones(row));
                }
                board.remove(point, side);
            }
        }
        let mut threats = Vec::new();
        for (word, rows) in [(Word::ThreatFour, fours), (Word::ThreatThree, threes)] {
            for row in rows {
                let names: Vec<String> = row.iter().map(Cell::to_string).collect();
                let message =
                    word.with_words("side", KIND.side(side).name).with("cells", names.join(", "));
                // A row that is open at both ends is found from each.
                if !threats.contains(&(message.clone(), row.clone())) {
                    threats.push((message, row));
                }
            }
        }
        threats
    }
}
