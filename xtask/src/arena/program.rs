//! Another program, talked to in lines.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::play::Fault;

pub(super) struct Program {
    child: Child,
    input: ChildStdin,
    lines: Receiver<String>,
    patience: Duration,
    /// The last command, and when it was sent.
    asked: (String, Instant),
}

impl Program {
    /// `patience` is how long an answer may take before it counts as a hang.
    pub(super) fn start(command: &str, patience: Duration) -> Result<Self, Fault> {
        let failure = |cause: &str| Fault::Crash(format!("cannot start “{command}”: {cause}"));
        let words = shlex::split(command).ok_or_else(|| failure("a quote is left open"))?;
        let (name, arguments) = words.split_first().ok_or_else(|| failure("it is empty"))?;
        let mut child = (Command::new(name).args(arguments))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(|error| failure(&error.to_string()))?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            let mut lines = BufReader::new(output).split(b'\n').map_while(Result::ok);
            lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).trim().to_owned()))
        });
        Ok(Self { child, input, lines, patience, asked: (String::new(), Instant::now()) })
    }

    pub(super) fn send(&mut self, command: &str) -> Result<(), Fault> {
        self.asked = (command.lines().last().unwrap_or_default().to_owned(), Instant::now());
        self.input.write_all(format!("{command}\n").as_bytes()).map_err(|_| self.crash())
    }

    /// Reads lines until `pick` takes one.
    pub(super) fn until<T>(&mut self, mut pick: impl FnMut(&str) -> Option<T>) -> Result<T, Fault> {
        while let Some(left) = self.patience.checked_sub(self.asked.1.elapsed()) {
            match self.lines.recv_timeout(left).map(|line| pick(&line)) {
                Ok(Some(answer)) => return Ok(answer),
                Ok(None) | Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(self.crash()),
            }
        }
        Err(Fault::Hang(format!("no answer to “{}” in {:?}", self.asked.0, self.patience)))
    }

    fn crash(&self) -> Fault {
        Fault::Crash(format!("it ended at “{}”", self.asked.0))
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // Both fail only if it has already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn ask(command: &str, patience: Duration) -> Result<String, Fault> {
        let mut program = Program::start(command, patience)?;
        program.send("hello")?;
        program.until(|line| Some(line.to_owned()))
    }

    #[test]
    fn an_answer_a_crash_and_a_hang_are_told_apart() {
        let long = Duration::from_secs(60);
        assert_eq!(ask("cat", long), Ok("hello".into()));
        assert!(matches!(ask("true", long), Err(Fault::Crash(_))));
        assert!(matches!(ask("./no-such-engine", long), Err(Fault::Crash(_))));
        assert!(matches!(ask("sleep 60", Duration::from_millis(20)), Err(Fault::Hang(_))));
    }
}
