//! The Gomocup protocol. Points are `x,y`, from 0 at the top left.

use std::io;

use anyhow::{Context, Result, bail, ensure};

use super::game::LETTERS;
use super::{GomokuRule, KIND};
use crate::engine::protocol::{
    Console, DEFAULT_MEGABYTES, NAME, Player, Protocol, Root, VERSION, first_word, number, time,
};
use crate::engine::{Clock, Limits};
use crate::rules::stones::Stones;
use crate::rules::{Cell, Placement, Setup, Side};
use crate::words::excerpt;

pub(crate) static PROTOCOL: Protocol = Protocol {
    name: "Gomocup",
    file_prefix: Some("pbrain-"),
    rule: Some(GomokuRule::Freestyle.id()),
    speak,
};

/// The bits of `INFO rule`.
const EXACT_FIVE: u32 = 1;
const RENJU: u32 = 4;
/// Kept back from a turn: these milliseconds and one part in so many, but at most half of it.
const MARGIN: (u64, u64) = (25, 20);
/// What the program needs beside its hash table.
const OTHER_MEGABYTES: usize = 24;
const PASS: &str = "-1,-1";

#[derive(Clone, Copy, PartialEq, Eq)]
struct Stone {
    at: Placement,
    is_own: bool,
}

struct Brain {
    player: Player,
    setup: Setup,
    is_started: bool,
    /// In the order of play. The protocol names owners, never colours.
    stones: Vec<Stone>,
    turn_time: Option<u64>,
    /// 0 is no limit.
    match_time: Option<u64>,
    time_left: Option<u64>,
}

fn speak(player: Player, root: Root, console: &mut Console) -> io::Result<()> {
    let mut brain = Brain {
        player,
        setup: root.setup,
        is_started: false,
        stones: Vec::new(),
        turn_time: None,
        match_time: None,
        time_left: None,
    };
    while let Some(line) = console.read() {
        let (command, rest) = first_word(&line);
        let answer = match command.to_uppercase().as_str() {
            "END" => break,
            "INFO" => match brain.inform(rest) {
                Ok(()) => continue,
                // A manager would take `ERROR` for the answer to its next command.
                Err(error) => Ok(format!("MESSAGE error: {error:#}")),
            },
            "ABOUT" => Ok(format!("name=\"{NAME}\", version=\"{VERSION}\"")),
            "START" => brain.start(rest),
            "RECTSTART" => match rest.split_once(',') {
                Some((width, height)) if width.trim() == height.trim() => brain.start(width.trim()),
                _ => Ok("ERROR The board must be square.".to_owned()),
            },
            "RESTART" => brain.restart(),
            "BEGIN" => brain.answer(brain.stones.clone()),
            "TURN" => brain.turn(rest),
            "TAKEBACK" => brain.take_back(rest),
            "BOARD" => match rows(console) {
                Some(rows) => brain.board(&rows),
                None => break,
            },
            _ => Ok(format!("UNKNOWN There is no command “{}”.", excerpt(command))),
        };
        console.say(answer.unwrap_or_else(|error| format!("ERROR {error:#}")))?;
    }
    Ok(())
}

/// The lines up to `DONE`, or `None` if the conversation ends first.
fn rows(console: &mut Console) -> Option<Vec<String>> {
    let mut rows = Vec::new();
    loop {
        match console.read()?.to_uppercase() {
            line if line == "DONE" => return Some(rows),
            line if line == "END" => return None,
            line => rows.push(line),
        }
    }
}

fn add(stones: &mut Vec<Stone>, stone: Stone, text: &str) -> Result<()> {
    let is_free = stone.at == Placement::Pass || stones.iter().all(|known| known.at != stone.at);
    ensure!(is_free, "{} is occupied.", excerpt(text));
    stones.push(stone);
    Ok(())
}

impl Brain {
    fn start(&mut self, size: &str) -> Result<String> {
        self.setup.size = KIND.parse_size(size)?;
        self.is_started = true;
        self.restart()
    }

    fn check_started(&self) -> Result<()> {
        ensure!(self.is_started, "START must come first.");
        Ok(())
    }

    fn restart(&mut self) -> Result<String> {
        self.check_started()?;
        self.stones.clear();
        self.time_left = None;
        self.player.forget();
        Ok("OK".to_owned())
    }

    /// The protocol lets a manager send keys that a brain does not know.
    fn inform(&mut self, text: &str) -> Result<()> {
        let (key, value) = first_word(text);
        match key.to_lowercase().as_str() {
            "timeout_turn" => self.turn_time = Some(time(key, value)?),
            "timeout_match" => self.match_time = Some(time(key, value)?),
            "time_left" => self.time_left = Some(time(key, value)?),
            "max_memory" => self.player.resize(match number::<usize>(key, value)? {
                0 => DEFAULT_MEGABYTES,
                bytes => (bytes >> 20).saturating_sub(OTHER_MEGABYTES).clamp(1, DEFAULT_MEGABYTES),
            }),
            "rule" => {
                let rule = match number::<u32>(key, value)? {
                    0 => GomokuRule::Freestyle,
                    // Omok has no bit of its own: it is asked for on the command line.
                    EXACT_FIVE if self.setup.rule.id == GomokuRule::Omok.id() => GomokuRule::Omok,
                    EXACT_FIVE => GomokuRule::Standard,
                    bits if bits & !EXACT_FIVE == RENJU => GomokuRule::Renju,
                    bits => bail!("Rule {bits} is not played here; 0, 1 and 4 are."),
                };
                self.setup.rule = KIND.find_rule(rule.id())?;
            }
            _ => {}
        }
        Ok(())
    }

    fn point(&self, text: &str) -> Result<Placement> {
        self.check_started()?;
        let size = self.setup.size;
        let line = |text: &str| text.trim().parse::<u8>().ok().filter(|&line| line < size);
        let cell = text.split_once(',').and_then(|(x, y)| Cell::new(line(x)?, size - 1 - line(y)?));
        let point = cell.map(Placement::At).or((text == PASS).then_some(Placement::Pass));
        point.with_context(|| format!("“{}” is not x,y from 0 to {}.", excerpt(text), size - 1))
    }

    fn turn(&mut self, text: &str) -> Result<String> {
        let mut stones = self.stones.clone();
        add(&mut stones, Stone { at: self.point(text)?, is_own: false }, text)?;
        self.answer(stones)
    }

    fn take_back(&mut self, text: &str) -> Result<String> {
        let at = self.point(text)?;
        let index = self.stones.iter().rposition(|stone| stone.at == at);
        self.stones.remove(index.with_context(|| format!("{} is empty.", excerpt(text)))?);
        Ok("OK".to_owned())
    }

    fn board(&mut self, rows: &[String]) -> Result<String> {
        let mut stones = Vec::new();
        for row in rows {
            let parts = row.rsplit_once(',').map(|(point, owner)| (point, owner.trim()));
            let Some((point, owner @ ("1" | "2"))) = parts else {
                bail!("“{}” is not x,y,1 or x,y,2.", excerpt(row));
            };
            add(&mut stones, Stone { at: self.point(point)?, is_own: owner == "1" }, point)?;
        }
        self.answer(stones)
    }

    /// The game that the stones replay, or else their bare position: they may have come in any
    /// order, and a manager may let a forbidden move stand.
    fn root(&self, stones: &[Stone]) -> Result<Root> {
        let own = stones.iter().filter(|stone| stone.is_own).count();
        let turn = if 2 * own < stones.len() { Side::Second } else { Side::First };
        let side = |stone: &Stone| if stone.is_own { turn } else { !turn };
        let mut root = Root::new(self.setup.clone(), "")?;
        let mut replay =
            |stone: &Stone| root.game.turn() == side(stone) && root.play(stone.at.pack()).is_ok();
        if stones.iter().all(&mut replay) && root.game.turn() == turn {
            return Ok(root);
        }
        let owner = |cell| stones.iter().find(|stone| stone.at == Placement::At(cell)).map(side);
        let position = Stones::gather(self.setup.size, turn, owner).text(LETTERS);
        Root::new(Setup { position: Some(position), ..self.setup.clone() }, "")
    }

    fn limits(&self) -> Limits {
        let left = self.time_left.or(self.match_time).filter(|_| self.match_time != Some(0));
        let mut limits = self.player.limits(left.map(|left| Clock { left, ..Clock::default() }));
        if let Some(turn) = self.turn_time {
            let safe = turn - (MARGIN.0 + turn / MARGIN.1).min(turn / 2);
            let fixed = self.player.movetime.and(limits.movetime);
            limits.movetime = Some(fixed.map_or(safe, |fixed| fixed.min(safe)));
        }
        limits
    }

    /// Moves in the position of these stones, which then replace the board.
    fn answer(&mut self, mut stones: Vec<Stone>) -> Result<String> {
        self.check_started()?;
        let root = self.root(&stones)?;
        ensure!(root.game.outcome().is_none(), "The game is over.");
        let mut chosen = self.player.choose(&root, self.limits())?;
        // Few managers know a pass, so it is the last resort. Points come first among legal moves.
        if Placement::unpack(chosen) == Placement::Pass {
            chosen = root.game.legal_moves()[0];
        }
        let at = Placement::unpack(chosen);
        stones.push(Stone { at, is_own: true });
        self.stones = stones;
        Ok(match at {
            Placement::At(cell) => {
                format!("{},{}", cell.column(), self.setup.size - 1 - cell.row())
            }
            Placement::Pass => PASS.to_owned(),
        })
    }
}
