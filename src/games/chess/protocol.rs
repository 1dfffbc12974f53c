//! The Universal Chess Interface.

use std::collections::VecDeque;
use std::io;
use std::ops::RangeInclusive;

use anyhow::{Result, bail, ensure};

use super::{CHESS960, KIND};
use crate::engine::protocol::{
    Console, DEFAULT_MEGABYTES, MOST_MEGABYTES, NAME, Player, Protocol, Root, Thinking, VERSION,
    first_word, number, time,
};
use crate::engine::{Clock, Limits, Report, Request, Score, TOP_LEVEL};
use crate::rules::{Setup, Side};
use crate::words::excerpt;

pub(crate) static PROTOCOL: Protocol =
    Protocol { name: "UCI", file_prefix: None, rule: None, speak };

const MOST_LINES: usize = 256;

struct Uci {
    player: Player,
    root: Root,
    lines: usize,
    chess960: bool,
    /// Commands that came during a search, and wait for its end.
    postponed: VecDeque<String>,
}

/// The arguments of `go`.
#[derive(Default)]
struct Go {
    limits: Limits,
    left: [Option<u64>; 2],
    increment: [u64; 2],
    moves_to_go: Option<u32>,
    /// The move is held back until the search is stopped.
    is_infinite: bool,
}

fn speak(player: Player, root: Root, console: &mut Console) -> io::Result<()> {
    let chess960 = root.setup.rule.id == CHESS960;
    let mut uci = Uci { player, root, lines: 1, chess960, postponed: VecDeque::new() };
    while let Some(line) = uci.postponed.pop_front().or_else(|| console.read()) {
        match first_word(&line) {
            ("quit", _) => break,
            ("uci", _) => console.say(uci.introduction())?,
            ("isready", _) => {
                uci.player.prepare();
                console.say("readyok")?;
            }
            ("ucinewgame", _) => uci.player.forget(),
            ("setoption", rest) => complain(uci.set_option(rest), console)?,
            ("position", rest) => complain(uci.set_position(rest), console)?,
            ("go", rest) => uci.go(rest, console)?,
            ("stop" | "ponderhit" | "debug" | "register", _) => {}
            (unknown, _) => {
                console
                    .say(format!("info string error: Unknown command “{}”.", excerpt(unknown)))?;
            }
        }
    }
    Ok(())
}

fn complain(result: Result<()>, console: &mut Console) -> io::Result<()> {
    result.or_else(|error| console.say(format!("info string error: {error:#}")))
}

fn spin(name: &str, text: &str, range: RangeInclusive<usize>) -> Result<usize> {
    let value = number(name, text)?;
    ensure!(range.contains(&value), "{name} goes from {} to {}.", range.start(), range.end());
    Ok(value)
}

impl Uci {
    fn introduction(&self) -> String {
        let (level, chess960) = (self.player.level, self.chess960);
        format!(
            "id name {NAME} {VERSION}\n\
             id author the {NAME} project\n\
             option name Hash type spin default {DEFAULT_MEGABYTES} min 1 max {MOST_MEGABYTES}\n\
             option name MultiPV type spin default 1 min 1 max {MOST_LINES}\n\
             option name Level type spin default {level} min 1 max {TOP_LEVEL}\n\
             option name UCI_Chess960 type check default {chess960}\n\
             uciok"
        )
    }

    fn set_option(&mut self, text: &str) -> Result<()> {
        let ("name", rest) = first_word(text) else {
            bail!("The form is: setoption name NAME value VALUE.")
        };
        let (name, value) = rest.split_once(" value").unwrap_or((rest, ""));
        match (name.trim().to_lowercase().as_str(), value.trim()) {
            ("hash", value) => self.player.resize(spin("Hash", value, 1..=MOST_MEGABYTES)?),
            ("multipv", value) => self.lines = spin("MultiPV", value, 1..=MOST_LINES)?,
            ("level", value) => {
                self.player.level = spin("Level", value, 1..=TOP_LEVEL.into())? as u8;
            }
            ("uci_chess960", value) => match value.to_lowercase().parse() {
                Ok(chess960) => self.chess960 = chess960,
                Err(_) => bail!("UCI_Chess960 is true or false."),
            },
            _ => bail!("There is no option “{}”.", excerpt(name)),
        }
        Ok(())
    }

    /// A refused position leaves the one before it.
    fn set_position(&mut self, text: &str) -> Result<()> {
        let (start, moves) = text.split_once("moves").unwrap_or((text, ""));
        let position = match first_word(start) {
            ("startpos", "") => None,
            ("fen", fen) if !fen.is_empty() => Some(fen),
            _ => bail!("The form is: position startpos|fen FEN [moves MOVE…]."),
        };
        let setup = Setup::parse(&KIND, self.chess960.then_some(CHESS960), None, position)?;
        self.root = Root::new(setup, moves)?;
        Ok(())
    }

    fn request(&mut self, go: &Go) -> Request {
        let side = self.root.game.turn().index();
        let (increment, moves_to_go) = (go.increment[side], go.moves_to_go);
        let clock = go.left[side].map(|left| Clock { left, increment, moves_to_go });
        let limits = if go.is_infinite || go.limits != Limits::default() {
            Limits { clock: clock.filter(|_| !go.is_infinite), ..go.limits }
        } else {
            self.player.limits(clock)
        };
        let request = Request { lines: self.lines, ..self.player.request(&self.root, limits) };
        if go.is_infinite { Request { level: None, opening_ply: None, ..request } } else { request }
    }

    /// Always ends with `bestmove`, for which the other program waits even after an error.
    fn go(&mut self, text: &str, console: &mut Console) -> io::Result<()> {
        let (mut go, mut words) = (Go::default(), text.split_whitespace());
        while let Some(name) = words.next() {
            complain(go.read(name, &mut words), console)?;
        }
        let request = self.request(&go);
        let report = match self.player.begin(&self.root, request) {
            Ok(thinking) => think(thinking, &go, &self.root, &mut self.postponed, console)?,
            Err(error) => complain(Err(error), console).map(|()| Report::default())?,
        };
        let best = report.lines.first().map(|line| self.root.game.move_text(line.moves[0]));
        console.say(format!("bestmove {}", best.as_deref().unwrap_or("0000")))
    }
}

impl Go {
    fn read<'a>(&mut self, name: &str, words: &mut impl Iterator<Item = &'a str>) -> Result<()> {
        let mut value = || words.next().unwrap_or_default();
        let side = if name.starts_with('w') { Side::First } else { Side::Second }.index();
        match name {
            "wtime" | "btime" => self.left[side] = Some(time(name, value())?),
            "winc" | "binc" => self.increment[side] = time(name, value())?,
            "movestogo" => self.moves_to_go = Some(number(name, value())?).filter(|&n| n > 0),
            "movetime" => self.limits.movetime = Some(time(name, value())?),
            "nodes" => self.limits.nodes = Some(number(name, value())?),
            "depth" => self.limits.depth = Some(number(name, value())?),
            "infinite" | "ponder" => self.is_infinite = true,
            _ => bail!("go does not take “{}”.", excerpt(name)),
        }
        Ok(())
    }
}

/// Searches, and meanwhile answers the commands that cannot wait.
fn think(
    mut thinking: Thinking,
    go: &Go,
    root: &Root,
    postponed: &mut VecDeque<String>,
    console: &mut Console,
) -> io::Result<Report> {
    // The first depth is never cut off, so that the move is a considered one.
    let mut is_deeper = thinking.step(&|| false);
    let mut is_listening = true;
    while go.is_infinite || !thinking.search.is_over() {
        if is_deeper {
            inform(&thinking.search.report(), root, console)?;
        }
        if is_listening && (thinking.search.is_over() || console.has_news()) {
            let line = console.read();
            match line.as_deref().map(|line| first_word(line).0) {
                Some("isready") => console.say("readyok")?,
                Some("stop" | "ponderhit") => break,
                // What follows belongs to a later search, so nothing could stop an endless one.
                None | Some("go" | "quit") => {
                    let is_quit = line.as_deref().is_some_and(|line| line.starts_with("quit"));
                    postponed.extend(line);
                    if go.is_infinite || is_quit {
                        break;
                    }
                    is_listening = false;
                }
                Some(_) => postponed.extend(line),
            }
        }
        is_deeper = thinking.step(&|| is_listening && console.has_news());
    }
    let report = thinking.search.report();
    inform(&report, root, console).map(|()| report)
}

fn inform(report: &Report, root: &Root, console: &mut Console) -> io::Result<()> {
    let Report { depth, nodes, milliseconds, .. } = *report;
    let speed = nodes * 1_000 / milliseconds.max(1);
    for (rank, line) in (1..).zip(&report.lines) {
        let score = match line.score {
            Score::Estimate(value) | Score::Exact(value) => format!("cp {value}"),
            Score::WinIn(plies) => format!("mate {}", plies.div_ceil(2)),
            Score::LossIn(plies) => format!("mate -{}", plies.div_ceil(2)),
        };
        console.say(format!(
            "info depth {depth} multipv {rank} score {score} nodes {nodes} nps {speed} \
             time {milliseconds} pv {}",
            root.texts(&line.moves).join(" ")
        ))?;
    }
    Ok(())
}
