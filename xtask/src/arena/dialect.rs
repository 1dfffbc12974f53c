//! The manager's side of UCI, Gomocup and GTP.

use std::thread;
use std::time::{Duration, Instant};

use banmen::Cell;
use serde::Serialize;

use super::opening::Opening;
use super::play::{Contestant, Fault, Reply};
use super::program::Program;
use super::referee::{Options, PASS, Referee};

/// Stands for a mate among centipawns.
const MATE: i32 = 100_000;
/// Gomocup brains read "no limit" in different ways, so the match's time is just very long.
const MATCH_TIME: u32 = 100_000_000;
/// Some brains drop a command that comes right after their move.
const SETTLING: Duration = Duration::from_millis(30);

/// How to run one engine.
#[derive(Serialize)]
pub(super) struct Entrant {
    pub(super) command: String,
    /// Each `NAME=VALUE`.
    pub(super) options: Vec<(String, String)>,
    pub(super) movetime: u64,
}

/// An engine in a process of its own, which is started again after a fault.
pub(super) struct Remote<'a> {
    entrant: &'a Entrant,
    options: Options,
    patience: Duration,
    pub(super) program: Option<Program>,
    position: Option<String>,
    /// How many of this game's moves the engine has heard or made.
    known: usize,
    last_move: Instant,
}

impl<'a> Remote<'a> {
    pub(super) fn new(entrant: &'a Entrant, options: Options, patience: Duration) -> Self {
        Self {
            entrant,
            options,
            patience,
            program: None,
            position: None,
            known: 0,
            last_move: Instant::now(),
        }
    }
}

impl Contestant for Remote<'_> {
    fn new_game(&mut self, opening: &Opening) -> Result<(), Fault> {
        (self.position, self.known) = (opening.position.clone(), 0);
        let is_new = self.program.is_none();
        let started = || Program::start(&self.entrant.command, self.patience);
        let mut program = self.program.take().map_or_else(started, Ok)?;
        match self.options.0 {
            "chess" => uci_start(&mut program, self.entrant, self.options, is_new)?,
            "gomoku" => gomocup_start(&mut program, self.entrant, self.options)?,
            _ => gtp_start(&mut program, self.entrant, self.options)?,
        }
        self.program = Some(program);
        Ok(())
    }

    fn settle(&self) {
        if self.options.0 == "gomoku" {
            thread::sleep(SETTLING.saturating_sub(self.last_move.elapsed()));
        }
    }

    fn reply(&mut self, moves: &[String], _: &mut dyn Referee) -> Result<Reply, Fault> {
        let program = self.program.as_mut().expect("a game has begun");
        let known = std::mem::replace(&mut self.known, moves.len() + 1);
        let text = match self.options.0 {
            "chess" => return uci_move(program, self.entrant, self.position.as_deref(), moves),
            "gomoku" => gomocup_move(program, self.options.2, moves, known)?,
            _ => gtp_move(program, moves, known)?,
        };
        self.last_move = Instant::now();
        Ok(Reply { text, score: None })
    }
}

fn refused(command: &str, answer: &str) -> Fault {
    Fault::Crash(format!("it refused “{command}”: {answer}"))
}

fn uci_start(
    program: &mut Program,
    entrant: &Entrant,
    (_, rule, _): Options,
    is_new: bool,
) -> Result<(), Fault> {
    if is_new {
        let mut offered = Vec::new();
        program.send("uci")?;
        program.until(|line| {
            offered.push(line.to_lowercase());
            (line == "uciok").then_some(())
        })?;
        let shuffled = (rule == "chess960").then(|| ("UCI_Chess960".into(), "true".into()));
        for (name, value) in entrant.options.iter().chain(&shuffled) {
            // An engine ignores a misspelt option, and the match would measure something else.
            let offer = format!("option name {} type", name.to_lowercase());
            if !offered.iter().any(|line| line.starts_with(&offer)) {
                return Err(refused(name, "it has no such option"));
            }
            program.send(&format!("setoption name {name} value {value}"))?;
        }
    }
    program.send("ucinewgame\nisready")?;
    program.until(|line| (line == "readyok").then_some(()))
}

fn uci_move(
    program: &mut Program,
    entrant: &Entrant,
    position: Option<&str>,
    moves: &[String],
) -> Result<Reply, Fault> {
    let start = position.map_or("startpos".to_owned(), |fen| format!("fen {fen}"));
    let (moves, time) = (moves.join(" "), entrant.movetime);
    program.send(&format!("position {start} moves {moves}\ngo movetime {time}"))?;
    let mut score = None;
    program.until(|line| {
        score = uci_score(line).or(score);
        let text = line.strip_prefix("bestmove")?.split_whitespace().next().unwrap_or_default();
        Some(Reply { text: text.to_owned(), score })
    })
}

/// The score of the best line, if this `info` gives it.
fn uci_score(line: &str) -> Option<i32> {
    let after = |key| line.split_whitespace().skip_while(move |word| *word != key).skip(1);
    if after("multipv").next().is_some_and(|rank| rank != "1") {
        return None;
    }
    let mut words = after("score");
    let (unit, value) = (words.next()?, words.next()?.parse::<i32>().ok()?);
    Some(if unit == "mate" { value.signum() * MATE } else { value })
}

/// The next line that is not chatter.
fn gomocup_answer(program: &mut Program) -> Result<String, Fault> {
    program.until(|line| {
        let is_chatter = ["MESSAGE", "DEBUG"].iter().any(|word| line.starts_with(word));
        (!line.is_empty() && !is_chatter).then(|| line.to_owned())
    })
}

fn gomocup_start(
    program: &mut Program,
    entrant: &Entrant,
    (_, rule, size): Options,
) -> Result<(), Fault> {
    thread::sleep(SETTLING);
    program.send(&format!("START {size}"))?;
    let answer = gomocup_answer(program)?;
    if answer != "OK" {
        return Err(refused("START", &answer));
    }
    let bits = match rule {
        "freestyle" => 0,
        "renju" => 4,
        _ => 1,
    };
    program.send(&format!("INFO rule {bits}\nINFO timeout_turn {}", entrant.movetime))?;
    program.send(&format!("INFO timeout_match {MATCH_TIME}\nINFO time_left {MATCH_TIME}"))?;
    entrant.options.iter().try_for_each(|(key, value)| program.send(&format!("INFO {key} {value}")))
}

fn gomocup_move(
    program: &mut Program,
    size: u8,
    moves: &[String],
    known: usize,
) -> Result<String, Fault> {
    let point = |text: &String| match Cell::parse(text) {
        Some(cell) => format!("{},{}", cell.column(), size - 1 - cell.row()),
        None => "-1,-1".to_owned(),
    };
    program.send(&match &moves[known..] {
        [] => "BEGIN".to_owned(),
        [last] => format!("TURN {}", point(last)),
        _ => {
            let row = |(ply, text)| format!("{},{}\n", point(text), 1 + (moves.len() - ply) % 2);
            format!("BOARD\n{}DONE", moves.iter().enumerate().map(row).collect::<String>())
        }
    })?;
    let answer = gomocup_answer(program)?;
    let cell = answer.split_once(',').and_then(|(x, y)| {
        Cell::new(x.trim().parse().ok()?, (size - 1).checked_sub(y.trim().parse().ok()?)?)
    });
    Ok(match cell {
        Some(cell) => cell.to_string(),
        None if answer == "-1,-1" => PASS.to_owned(),
        None => answer,
    })
}

/// The first line of the answer, as `Err` if it is a refusal.
fn gtp_try(program: &mut Program, command: &str) -> Result<Result<String, String>, Fault> {
    program.send(command)?;
    program.until(|line| match line.split_at_checked(1)? {
        ("=", answer) => Some(Ok(answer.trim().to_owned())),
        ("?", answer) => Some(Err(answer.trim().to_owned())),
        _ => None,
    })
}

fn gtp_ask(program: &mut Program, command: &str) -> Result<String, Fault> {
    gtp_try(program, command)?.map_err(|answer| refused(command, &answer))
}

/// The protocol's times are whole seconds, so other engines take theirs on their command line.
fn gtp_start(program: &mut Program, entrant: &Entrant, (.., size): Options) -> Result<(), Fault> {
    gtp_ask(program, &format!("boardsize {size}"))?;
    gtp_ask(program, "clear_board")?;
    if gtp_try(program, "known_command banmen-movetime")?.is_ok_and(|answer| answer == "true") {
        gtp_ask(program, &format!("banmen-movetime {}", entrant.movetime))?;
    }
    let mut commands = entrant.options.iter().map(|(name, value)| format!("{name} {value}"));
    commands.try_for_each(|command| gtp_ask(program, &command).map(drop))
}

fn gtp_move(program: &mut Program, moves: &[String], known: usize) -> Result<String, Fault> {
    let colour = |ply: usize| ["black", "white"][ply % 2];
    for (ply, text) in moves.iter().enumerate().skip(known) {
        let command = format!("play {} {text}", colour(ply));
        // Some engines need a pass, and others have made it already and refuse it.
        if let Err(answer) = gtp_try(program, &command)?
            && text != PASS
        {
            return Err(refused(&command, &answer));
        }
    }
    gtp_ask(program, &format!("genmove {}", colour(moves.len())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_best_lines_score_counts() {
        assert_eq!(uci_score("info depth 9 multipv 1 score cp -35 nodes 4 pv e2e4"), Some(-35));
        assert_eq!(uci_score("info depth 9 score mate -2 pv e2e4"), Some(-MATE));
        assert_eq!(uci_score("info depth 9 multipv 2 score cp -900 pv f2f3"), None);
        assert_eq!(uci_score("info string no score"), None);
    }
}
