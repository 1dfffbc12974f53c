//! One refereed game.

use std::time::Instant;

use anyhow::Result;
use banmen::Side;
use serde::{Deserialize, Serialize};

use super::opening::Opening;
use super::referee::{self, Options, PASS, Referee};

/// A way to lose a game that no sound engine takes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Fault {
    IllegalMove(String),
    Crash(String),
    Hang(String),
}

pub(super) struct Reply {
    pub(super) text: String,
    /// How the mover thinks that it stands.
    pub(super) score: Option<i32>,
}

pub(super) const RESIGN: &str = "resign";

pub(super) trait Contestant {
    fn new_game(&mut self, opening: &Opening) -> Result<(), Fault>;

    /// Waits, off the clock, until the player can be asked.
    fn settle(&self) {}

    /// `moves` are all since the start, the opening's included.
    fn reply(&mut self, moves: &[String], referee: &mut dyn Referee) -> Result<Reply, Fault>;
}

/// When a game is ended early, on scores that both players agree on.
pub(super) struct Adjudication {
    /// A win, once every score for so many plies is at least this much in one side's favour.
    pub(super) win: (usize, i32),
    /// A draw, once every score for so many plies is at most this far from 0.
    pub(super) draw: (usize, i32),
    pub(super) earliest_draw: usize,
    /// A game of this many plies is a draw.
    pub(super) longest: usize,
}

impl Adjudication {
    /// `scores` has one entry a ply, each for the side that moves first.
    fn verdict(&self, scores: &[Option<i32>]) -> Option<(Option<Side>, &'static str)> {
        let lately = |plies: usize, holds: &dyn Fn(i32) -> bool| {
            scores.iter().rev().take_while(|score| score.is_some_and(holds)).count() >= plies
        };
        let winner = if lately(self.win.0, &|score| score >= self.win.1) {
            Some(Side::First)
        } else if lately(self.win.0, &|score| score <= -self.win.1) {
            Some(Side::Second)
        } else if scores.len() >= self.earliest_draw
            && lately(self.draw.0, &|score| score.abs() <= self.draw.1)
        {
            None
        } else {
            return (scores.len() >= self.longest).then_some((None, "length"));
        };
        Some((winner, "adjudication"))
    }
}

/// One player's thinking, in milliseconds.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Times {
    pub(super) moves: u32,
    pub(super) total: f64,
    pub(super) longest: f64,
}

impl Times {
    pub(super) fn add(&mut self, other: Self) {
        self.moves += other.moves;
        self.total += other.total;
        self.longest = self.longest.max(other.longest);
    }
}

/// A finished game. The players are 0 and 1, whichever side they take.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Played {
    /// From 0. Player 0 has the side that moves first in the even games.
    pub(super) index: usize,
    pub(super) winner: Option<usize>,
    pub(super) ending: String,
    /// The loser's.
    pub(super) fault: Option<Fault>,
    pub(super) opening: Opening,
    /// All since the start, as `banmen show --moves` reads them.
    pub(super) moves: String,
    pub(super) times: [Times; 2],
}

pub(super) fn play(
    options: Options,
    index: usize,
    opening: &Opening,
    mut players: [&mut dyn Contestant; 2],
    adjudication: Option<&Adjudication>,
) -> Result<Played> {
    let seat = |side| (index + usize::from(side == Side::Second)) % 2;
    let mut referee = referee::start(options, opening.position.as_deref())?;
    let mut moves: Vec<String> =
        opening.moves.iter().map(|text| referee.accept(text)).collect::<Result<_, _>>()?;
    let mut scores = vec![None; moves.len()];
    let mut times = [Times::default(); 2];
    let mut contest = || {
        for side in [Side::First, Side::Second] {
            players[seat(side)].new_game(opening).map_err(|fault| (side, fault))?;
        }
        loop {
            if let Some(verdict) = referee.verdict().or_else(|| adjudication?.verdict(&scores)) {
                return Ok(verdict);
            }
            let side = referee.mover();
            let mut reply = Reply { text: PASS.to_owned(), score: None };
            if referee.choices() != [PASS] {
                players[seat(side)].settle();
                let started = Instant::now();
                reply = (players[seat(side)].reply(&moves, &mut *referee))
                    .map_err(|fault| (side, fault))?;
                let total = started.elapsed().as_secs_f64() * 1_000.0;
                times[seat(side)].add(Times { moves: 1, total, longest: total });
            }
            if reply.text.eq_ignore_ascii_case(RESIGN) {
                return Ok((Some(!side), "resignation"));
            }
            let refusal = |error| (side, Fault::IllegalMove(format!("{}: {error}", reply.text)));
            moves.push(referee.accept(&reply.text).map_err(refusal)?);
            scores.push(reply.score.map(|score| if side == Side::First { score } else { -score }));
        }
    };
    let ((winner, ending), fault) = match contest() {
        Ok(verdict) => (verdict, None),
        Err((side, fault)) => ((Some(!side), "fault"), Some(fault)),
    };
    let (winner, ending, moves) = (winner.map(seat), ending.to_owned(), moves.join(" "));
    Ok(Played { index, winner, ending, fault, opening: opening.clone(), moves, times })
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Script(std::str::Split<'static, char>);

    impl Contestant for Script {
        fn new_game(&mut self, _: &Opening) -> Result<(), Fault> {
            Ok(())
        }

        fn reply(&mut self, _: &[String], _: &mut dyn Referee) -> Result<Reply, Fault> {
            let text = self.0.next().ok_or(Fault::Crash("no more".into()))?;
            Ok(Reply { text: text.into(), score: None })
        }
    }

    fn game(index: usize, scripts: [&'static str; 2]) -> Played {
        let [mut zero, mut one] = scripts.map(|script| Script(script.split(' ')));
        let options = ("tictactoe", "standard", 3);
        play(options, index, &Opening::default(), [&mut zero, &mut one], None).unwrap()
    }

    #[test]
    fn the_players_change_sides() {
        for index in 0..2 {
            let played = game(index, ["a1 a2 a3", "b1 b2 b3"]);
            assert_eq!((played.winner, &*played.ending), (Some(index), "line"));
        }
    }

    #[test]
    fn a_fault_loses_and_is_kept() {
        let played = game(1, ["b1", "b1"]);
        let fault = Fault::IllegalMove("b1: b1 is occupied.".into());
        assert_eq!((played.winner, played.fault), (Some(1), Some(fault)));
        assert!(matches!(game(0, ["a1 a2", "b1"]).fault, Some(Fault::Crash(_))));
    }

    #[test]
    fn adjudication_needs_both_players_to_agree() {
        let rule = Adjudication { win: (2, 500), draw: (2, 10), earliest_draw: 3, longest: 4 };
        let winner = |scores: &[Option<i32>]| rule.verdict(scores).map(|verdict| verdict.0);
        assert_eq!(winner(&[Some(-600), Some(-500)]), Some(Some(Side::Second)));
        assert_eq!(winner(&[Some(600), Some(-600)]), None);
        assert_eq!(winner(&[Some(600), None, Some(600)]), None);
        assert_eq!(winner(&[Some(0), Some(0)]), None);
        assert_eq!(winner(&[None, Some(0), Some(-10)]), Some(None));
        assert_eq!(rule.verdict(&[None; 4]), Some((None, "length")));
    }
}
