//! The public rules of any game, in move texts, and the player that knows nothing but them.

use anyhow::{Context, Result, bail};
use banmen::{Cell, Chess, ChessRole, Game, Gomoku, GomokuRule, MoveError};
use banmen::{Othello, Side, TicTacToe};

/// The game's id, its rule's id, and the board's size.
pub(super) type Options = (&'static str, &'static str, u8);

pub(super) const PASS: &str = "pass";

pub(super) trait Referee {
    fn mover(&self) -> Side;

    fn choices(&self) -> Vec<String>;

    /// Returns the move as the rules write it.
    fn accept(&mut self, text: &str) -> Result<String, MoveError>;

    /// The winner and the ending, once the game is over. Every draw is claimed.
    fn verdict(&self) -> Option<(Option<Side>, &'static str)>;

    /// A win in one; or else the greediest of the moves that do not lose in one; or else any.
    fn simple_move(&mut self, random: &mut fastrand::Rng) -> Option<String>;
}

pub(super) fn start((game, rule, size): Options, from: Option<&str>) -> Result<Box<dyn Referee>> {
    Ok(match (game, from) {
        ("chess", Some(fen)) => Box::new(Chess::from_chess960_position(fen)?),
        ("chess", None) => Box::new(Chess::new()),
        ("othello", None) => Box::new(Othello::new()),
        ("tictactoe", None) => Box::new(TicTacToe::new()),
        ("gomoku", None) => {
            use GomokuRule::{Freestyle, Omok, Renju, Standard};
            let found = [Renju, Freestyle, Standard, Omok].into_iter().find(|it| it.id() == rule);
            Box::new(Gomoku::new(found.context("There is no referee for this rule.")?, size)?)
        }
        _ => bail!("There is no referee for {game} from this position."),
    })
}

trait Material: Game {
    /// What a greedy player counts.
    fn material(&self, _side: Side) -> i32 {
        0
    }
}

impl Material for Gomoku {}

impl Material for TicTacToe {}

impl Material for Othello {
    fn material(&self, side: Side) -> i32 {
        self.count(side) as i32
    }
}

impl Material for Chess {
    fn material(&self, side: Side) -> i32 {
        let worth = |role| match role {
            ChessRole::Pawn => 1,
            ChessRole::Knight | ChessRole::Bishop => 3,
            ChessRole::Rook => 5,
            ChessRole::Queen => 9,
            ChessRole::King => 0,
        };
        let pieces = (0..64).filter_map(|square| self.piece_at(Cell::new(square % 8, square / 8)?));
        pieces.filter(|&(owner, _)| owner == side).map(|(_, role)| worth(role)).sum()
    }
}

/// What `look` sees after a legal move.
fn after<G: Game, T>(game: &mut G, chosen: G::Move, look: impl FnOnce(&mut G) -> T) -> T {
    game.play(chosen).expect("the move is legal");
    let seen = look(game);
    game.undo();
    seen
}

fn has_won(game: &impl Game, side: Side) -> bool {
    game.outcome().is_some_and(|outcome| outcome.winner == Some(side))
}

fn winning_move<G: Game>(game: &mut G) -> Option<G::Move> {
    let side = game.turn();
    game.legal_moves().into_iter().find(|&chosen| after(game, chosen, |game| has_won(game, side)))
}

impl<G: Material> Referee for G {
    fn mover(&self) -> Side {
        self.turn()
    }

    fn choices(&self) -> Vec<String> {
        self.legal_moves().into_iter().map(|chosen| self.move_text(chosen)).collect()
    }

    fn accept(&mut self, text: &str) -> Result<String, MoveError> {
        let chosen = self.parse_move(text)?;
        self.play(chosen).map(|()| self.move_text(chosen))
    }

    fn verdict(&self) -> Option<(Option<Side>, &'static str)> {
        let ended = self.outcome().map(|outcome| (outcome.winner, outcome.ending.id()));
        ended.or_else(|| self.claim().map(|claim| (None, claim.id())))
    }

    fn simple_move(&mut self, random: &mut fastrand::Rng) -> Option<String> {
        let (side, mut moves) = (self.turn(), self.legal_moves());
        random.shuffle(&mut moves);
        moves.sort_by_cached_key(|&chosen| {
            let lag = after(self, chosen, |game| game.material(!side) - game.material(side));
            (self.move_text(chosen) == PASS, lag)
        });
        let is_safe = |game: &mut G| !has_won(game, !side) && winning_move(game).is_none();
        let chosen = winning_move(self)
            .or_else(|| moves.iter().copied().find(|&chosen| after(self, chosen, is_safe)))
            .or(moves.first().copied());
        chosen.map(|chosen| self.move_text(chosen))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn played(options: Options, moves: &str) -> Box<dyn Referee> {
        let mut referee = start(options, None).unwrap();
        moves.split(' ').for_each(|text| drop(referee.accept(text).unwrap()));
        referee
    }

    #[test]
    fn the_simple_player_wins_then_blocks_then_captures() {
        let (chess, gomoku) = (("chess", "standard", 8), ("gomoku", "renju", 9));
        for (options, moves, expected) in [
            (("tictactoe", "standard", 3), "a1 b1 a2 b2", "a3"),
            (gomoku, "a1 c3 a2 c5 a3 e7 a4", "a5"),
            (chess, "f3 e5 g4", "d8h4"),
            (chess, "e4 d5 Qg4", "c8g4"),
        ] {
            for seed in 0..4 {
                let chosen =
                    played(options, moves).simple_move(&mut fastrand::Rng::with_seed(seed));
                assert_eq!(chosen.as_deref(), Some(expected));
            }
        }
    }

    #[test]
    fn a_repetition_is_claimed() {
        let referee = played(("chess", "standard", 8), "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8");
        assert_eq!(referee.verdict(), Some((None, "threefold")));
    }
}
