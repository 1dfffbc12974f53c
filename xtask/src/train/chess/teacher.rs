//! The UCI engine that labels positions.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::Context;
use banmen::{Chess, Game};

pub(super) struct Teacher {
    process: Child,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
}

impl Teacher {
    pub(super) fn start(command: &str) -> anyhow::Result<Self> {
        let mut words = command.split_whitespace();
        let mut process = Command::new(words.next().context("the teacher's command is empty")?)
            .args(words)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {command}"))?;
        let (input, output) =
            process.stdin.take().zip(process.stdout.take()).context("no pipes")?;
        let mut teacher = Self { process, input, output: BufReader::new(output).lines() };
        teacher.ask("uci\n", "uciok")?;
        teacher.ask("setoption name UCI_Chess960 value true\nisready\n", "readyok")?;
        Ok(teacher)
    }

    /// In centipawns. `None` for a mate, or if the best move is one that only a search can judge.
    pub(super) fn quiet_value(&mut self, game: &Chess, depth: u32) -> anyhow::Result<Option<i32>> {
        let question = format!("position fen {}\ngo depth {depth}\n", game.position());
        let answer = self.ask(&question, "bestmove")?;
        let words: Vec<&str> = answer.split_whitespace().collect();
        let after = |key: &str| words.rsplit(|word| *word == key).next().unwrap_or_default();
        let best = after("bestmove").first().context("the teacher named no move")?;
        let is_quiet = !game.san(game.parse_move(best)?)?.contains(['x', '=', '+']);
        match after("score") {
            ["cp", value, ..] => Ok(Some(value.parse()?).filter(|_| is_quiet)),
            ["mate", ..] => Ok(None),
            _ => anyhow::bail!("the teacher gave no score for {}", game.position()),
        }
    }

    /// Everything up to the end of the line that starts with `last`.
    fn ask(&mut self, question: &str, last: &str) -> anyhow::Result<String> {
        self.input.write_all(question.as_bytes()).context("the teacher has stopped")?;
        let mut answer = String::new();
        loop {
            let line = self.output.next().context("the teacher has stopped")??;
            answer.extend([&line, "\n"]);
            if line.starts_with(last) {
                return Ok(answer);
            }
        }
    }
}

impl Drop for Teacher {
    fn drop(&mut self) {
        // Failing means that it has ended already.
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
