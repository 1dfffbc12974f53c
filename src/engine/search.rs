//! The root of every search: iterative deepening that can pause and resume.

use serde::{Deserialize, Serialize};

use super::level::{self, shifted};
use super::{DECISIVE, Engine, Host, INFINITE, Level, Limits, Meter, Profile, Score, Stopped, WIN};
use crate::rules::Packed;

/// A window is used from this depth on, and dropped once it has widened this many times.
const WINDOW_DEPTH: u32 = 4;
const WIDENINGS: u32 = 4;
/// A proven result is searched for this many more depths, in case a quicker win turns up.
const DEPTHS_AFTER_PROOF: u32 = 3;
/// A level's own limit, and any limit on a search that judges a move, lets the first depth take
/// this many nodes, so that the move is a considered one.
const FIRST_DEPTH_NODES: u64 = 1_000_000;

/// What a search is for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Request {
    pub(crate) limits: Limits,
    /// From 1 to 10, to choose a move to play. `None` analyses.
    pub(crate) level: Option<u8>,
    /// Hundredths of a level above `level`, to play between it and the next.
    #[serde(default)]
    pub(crate) above: u8,
    /// How many of the best moves get a value and a line. 0 counts as 1.
    pub(crate) lines: usize,
    /// Only a proven result will do.
    pub(crate) solve: bool,
    /// A move that gets a value and a line too, however bad it is.
    pub(crate) also: Option<Packed>,
    /// If there are any, the only moves to consider. They are legal.
    #[serde(default)]
    pub(crate) only: Vec<Packed>,
    /// Moves to leave out. They are not all that the engine would consider.
    #[serde(default)]
    pub(crate) except: Vec<Packed>,
    /// The plies played since the usual start, if the game began there and its opening should vary.
    pub(crate) opening_ply: Option<usize>,
    pub(crate) seed: u64,
}

impl Request {
    fn allows(&self, chosen: &Packed) -> bool {
        (self.only.is_empty() || self.only.contains(chosen)) && !self.except.contains(chosen)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Line {
    pub(crate) score: Score,
    /// Never empty.
    pub(crate) moves: Vec<Packed>,
}

/// Where a search stands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Report {
    /// The best first. Empty only if the game is over.
    pub(crate) lines: Vec<Line>,
    /// The line of `Request::also`, from the same depth as `lines`.
    pub(crate) also: Option<Line>,
    /// The last depth finished. At 0, a move that was not reached has an estimate of 0.
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
    pub(crate) milliseconds: u64,
}

#[derive(Debug)]
struct RootMove {
    chosen: Packed,
    bonus: i32,
    /// With its bonus, from the last search that gave it a value.
    value: i32,
    line: Line,
}

#[derive(Debug)]
pub(crate) struct Search {
    request: Request,
    /// The node limit while the first depth is under way.
    first_nodes: u64,
    window: i32,
    /// The first `ranked` are in order, by the depth under way.
    moves: Vec<RootMove>,
    ranked: usize,
    /// The move being searched at this depth, and how far that has got.
    next: usize,
    stage: Stage,
    /// The depth under way, or `None` when the search is over.
    depth: Option<u32>,
    finished: u32,
    /// How many finished depths have had a proven result for every line.
    proven_depths: u32,
    /// A forced win that `Engine::prove` found.
    proof: Option<(i32, Vec<Packed>)>,
    /// The lines of the last finished depth.
    settled: Vec<Line>,
    also: Option<Line>,
    nodes: u64,
    /// The opponent is thinking, so the limits on time wait. They count from the start all the same.
    pub(crate) is_pondering: bool,
    started: f64,
    elapsed: f64,
}

/// Kept through a pause, so that only the last call to the engine is repeated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Prove,
    /// Finding out whether the move beats the last of the lines.
    Scout,
    /// Finding its value, with the window widened so many times below and above.
    Value(u32, u32),
}

impl Search {
    /// The engine's position must be set, and must not change while this search is in use.
    pub(crate) fn new(
        profile: &Profile,
        engine: &mut dyn Engine,
        mut request: Request,
        now: f64,
    ) -> Self {
        let mut random = fastrand::Rng::with_seed(request.seed);
        let level = (request.level)
            .map_or(Level::FULL, |level| profile.ladder.level(level, request.above, &mut random));
        let limits = &mut request.limits;
        let first_nodes = match limits.nodes.unwrap_or(u64::MAX) {
            _ if request.also.is_some() => FIRST_DEPTH_NODES,
            nodes => nodes.min(level.nodes.max(FIRST_DEPTH_NODES)),
        };
        limits.nodes = Some(limits.nodes.unwrap_or(u64::MAX).min(level.nodes));
        limits.depth = Some(limits.depth.unwrap_or(u32::MAX).min(level.depth));
        request.lines = request.lines.max(1);

        let (plies, variety) = profile.variety;
        let varied = request.opening_ply.is_some_and(|ply| ply < plies);
        let loss = level.draw_loss(&mut random).max(if varied { variety } else { 0 });
        let mut candidates = engine.begin(level.blindness, &mut random);
        candidates.retain(|chosen| request.allows(chosen));
        for &chosen in request.only.iter().chain(&request.also) {
            candidates.extend(Some(chosen).filter(|_| !candidates.contains(&chosen)));
        }
        let root_move = |chosen| {
            let naturalness = if loss > 0 { engine.naturalness(chosen) } else { 0.0 };
            let line = Line { score: Score::Estimate(0), moves: vec![chosen] };
            RootMove { chosen, bonus: level::bonus(loss, naturalness, &mut random), value: 0, line }
        };
        let moves: Vec<RootMove> = candidates.into_iter().map(root_move).collect();
        Self {
            depth: engine.next_depth(0, request.solve).filter(|_| !moves.is_empty()),
            request,
            first_nodes,
            window: profile.window,
            moves,
            ranked: 0,
            next: 0,
            stage: Stage::Prove,
            finished: 0,
            proven_depths: 0,
            proof: None,
            settled: Vec::new(),
            also: None,
            nodes: 0,
            is_pondering: false,
            started: now,
            elapsed: 0.0,
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.depth.is_none()
    }

    pub(crate) fn end(&mut self) {
        self.depth = None;
    }

    /// Searches until a depth is finished, a limit is reached, or the host interrupts. Returns
    /// whether a depth was finished.
    pub(crate) fn step(&mut self, engine: &mut dyn Engine, host: &dyn Host) -> bool {
        let Some(depth) = self.depth else { return false };
        let (last_start, most_time) =
            if self.is_pondering { Limits::default() } else { self.request.limits }.times();
        let (all_nodes, deadline) =
            (self.request.limits.nodes.unwrap_or(u64::MAX), self.started + most_time);
        let mut meter = match self.finished {
            0 if self.request.also.is_some() => {
                Meter::new(host, self.nodes, all_nodes.max(self.first_nodes), f64::INFINITY)
            }
            0 => Meter::new(host, self.nodes, self.first_nodes, deadline),
            _ => Meter::new(host, self.nodes, all_nodes, deadline),
        };
        let finished = self.search_depth(engine, depth, &mut meter).is_ok();
        (self.nodes, self.elapsed) = (meter.nodes(), host.milliseconds() - self.started);
        if finished {
            self.deepen(engine, depth);
        }
        if meter.is_spent() || (finished && self.elapsed >= last_start) {
            self.depth = None;
        }
        finished
    }

    /// Runs to the end, or until the host interrupts, reporting each finished depth.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn run(
        &mut self,
        engine: &mut dyn Engine,
        host: &dyn Host,
        mut each: impl FnMut(&Self),
    ) -> Report {
        while self.step(engine, host) {
            each(self);
        }
        self.report()
    }

    pub(crate) fn report(&self) -> Report {
        let wanted = self.request.lines.min(self.moves.len());
        // A depth that was cut short still counts, if it has ranked enough moves. But a loss or an
        // exact margin is the position's only once every other move has been tried.
        // Values of two depths cannot be compared, so it must also have reached `Request::also`.
        let is_also = |line: &&Line| Some(line.moves[0]) == self.request.also;
        let reached = self.moves[..self.next].iter().map(|root| &root.line).find(is_also);
        let best = &self.moves[..wanted];
        let is_lost = best.iter().any(|root| matches!(root.line.score, Score::LossIn(_)));
        let provisional = |root: &RootMove| match root.line.score {
            Score::Exact(_) => {
                Line { score: Score::Estimate(root.value - root.bonus), ..root.line.clone() }
            }
            _ => root.line.clone(),
        };
        let counts = self.ranked >= wanted
            && !is_lost
            && reached.is_some() == self.request.also.is_some()
            && !(reached.is_some()
                && best.iter().any(|root| matches!(root.line.score, Score::Exact(_))));
        let lines: Vec<Line> = if counts {
            best.iter().map(provisional).collect()
        } else if self.settled.is_empty() {
            // Within the first depth, a move that is yet to be tried beats one that loses.
            let (ranked, untried) = (&self.moves[..self.ranked], &self.moves[self.next..]);
            let sound = ranked.partition_point(|root| !matches!(root.line.score, Score::LossIn(_)));
            let order = ranked[..sound].iter().chain(untried).chain(&ranked[sound..]);
            order.take(wanted).map(provisional).collect()
        } else {
            self.settled.clone()
        };
        let (depth, nodes, milliseconds) = (self.finished, self.nodes, self.elapsed as u64);
        let also = lines.iter().find(is_also).or(reached.filter(|_| counts));
        let also = also.or(self.also.as_ref()).cloned();
        Report { lines, also, depth, nodes, milliseconds }
    }

    fn deepen(&mut self, engine: &dyn Engine, depth: u32) {
        let request = &self.request;
        let best = &self.moves[..self.ranked];
        self.settled = best.iter().map(|root| root.line.clone()).collect();
        let also = self.moves.iter().find(|root| Some(root.chosen) == request.also);
        self.also = also.map(|root| root.line.clone());
        let proven = best.iter().chain(also).all(|root| root.value.abs() >= DECISIVE);
        self.proven_depths = if proven { self.proven_depths + 1 } else { 0 };
        let is_quickest = best.iter().all(|root| root.value.abs() >= WIN - 2);
        let is_decided =
            proven && (request.solve || is_quickest || self.proven_depths > DEPTHS_AFTER_PROOF);
        let is_forced = request.level.is_some() && self.moves.len() == 1 && request.only.is_empty();
        // An engine may skip depths, and the limit is then searched in place of one beyond it.
        let most = request.limits.depth.unwrap_or(u32::MAX);
        let next = engine.next_depth(depth, request.solve).map(|next| next.min(most));
        self.depth = next.filter(|&next| next > depth && !is_decided && !is_forced);
        // It comes right after the best moves, so that a depth cut short has most likely reached it.
        let rest = &mut self.moves[self.ranked..];
        if let Some(place) = rest.iter().position(|root| Some(root.chosen) == request.also) {
            rest[..=place].rotate_right(1);
        }
        (self.finished, self.ranked, self.next, self.stage) = (depth, 0, 0, Stage::Prove);
    }

    fn search_depth(
        &mut self,
        engine: &mut dyn Engine,
        depth: u32,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        if self.stage == Stage::Prove {
            if self.proof.is_none() {
                let proof = engine.prove(depth, meter)?;
                self.proof = proof.filter(|(_, line)| self.request.allows(&line[0]));
                self.take_proof(engine, depth);
            }
            self.stage = Stage::Scout;
        }
        while self.next < self.moves.len() {
            self.search_move(engine, depth, meter)?;
            (self.next, self.stage) = (self.next + 1, Stage::Scout);
        }
        Ok(())
    }

    /// Puts the winning move first, with its line, in case the search is cut off right away.
    fn take_proof(&mut self, engine: &dyn Engine, depth: u32) {
        let Some((value, line)) = self.proof.clone() else { return };
        let chosen = line[0];
        if self.moves[0].value < value {
            self.moves.retain(|root| root.chosen != chosen);
            let line = Line { score: engine.score(value, depth), moves: line };
            self.settled.retain(|known| known.moves[0] != chosen);
            self.settled.insert(0, line.clone());
            self.settled.truncate(self.request.lines);
            self.moves.insert(0, RootMove { chosen, bonus: 0, value, line });
        }
    }

    fn search_move(
        &mut self,
        engine: &mut dyn Engine,
        depth: u32,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let RootMove { chosen, bonus, value: before, .. } = self.moves[self.next];
        let is_full = self.ranked == self.request.lines;
        let to_beat = if is_full { self.moves[self.ranked - 1].value } else { -INFINITE };
        let floor =
            if Some(chosen) == self.request.also { -INFINITE } else { shifted(to_beat, -bonus) };
        let mut search = |alpha, beta| engine.search(chosen, depth, alpha, beta, meter);
        if self.stage == Stage::Scout {
            if floor > -INFINITE && search(floor, floor + 1)? <= floor {
                return Ok(());
            }
            self.stage = Stage::Value(0, 0);
        }
        let guess = if floor > -INFINITE { floor } else { shifted(before, -bonus) };
        let is_narrow = self.finished > 0 && depth >= WINDOW_DEPTH && guess.abs() < DECISIVE;
        let reach = |widened| match widened {
            0..WIDENINGS if is_narrow => self.window << (2 * widened),
            _ => 2 * INFINITE,
        };
        let value = loop {
            let Stage::Value(below, above) = self.stage else { return Ok(()) };
            let (alpha, beta) =
                ((guess - reach(below)).max(floor), (guess + reach(above)).min(INFINITE));
            match search(alpha, beta)? {
                value if value <= floor => return Ok(()),
                value if value <= alpha => self.stage = Stage::Value(below + 1, above),
                value if value >= beta => self.stage = Stage::Value(below, above + 1),
                value => break value,
            }
        };
        self.rank(engine, depth, value);
        Ok(())
    }

    /// Gives the move just searched its value and its place.
    fn rank(&mut self, engine: &mut dyn Engine, depth: u32, value: i32) {
        let root = &mut self.moves[self.next];
        let proof =
            self.proof.as_ref().filter(|(least, line)| line[0] == root.chosen && *least >= value);
        let (value, moves) = proof.cloned().unwrap_or_else(|| (value, engine.line(root.chosen)));
        root.line = Line { score: engine.score(value, depth), moves };
        root.value = shifted(value, root.bonus);
        let value = root.value;
        let place = self.moves[..self.ranked].partition_point(|known| known.value >= value);
        if place < self.request.lines {
            self.moves[place..=self.next].rotate_right(1);
            self.ranked = self.request.lines.min(self.ranked + 1);
        }
    }
}
