//! Standard input and output, a line at a time.

use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

/// No command comes near this many bytes. The rest of a longer line is dropped.
const LONGEST_LINE: u64 = 1 << 20;
/// How many lines are read ahead of the engine.
const READ_AHEAD: usize = 256;

/// Input is read on a thread of its own, so that a search can see it arrive.
pub(crate) struct Console<'a> {
    lines: Receiver<String>,
    /// A line that `has_news` has taken from the thread.
    waiting: RefCell<Option<String>>,
    out: &'a mut dyn Write,
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    if input.take(LONGEST_LINE).read_until(b'\n', &mut bytes)? as u64 == LONGEST_LINE
        && !bytes.ends_with(b"\n")
    {
        input.skip_until(b'\n')?;
    }
    let text = String::from_utf8_lossy(&bytes);
    Ok((!bytes.is_empty()).then(|| text.trim_start_matches('\u{feff}').trim().to_owned()))
}

impl<'a> Console<'a> {
    pub(crate) fn new(out: &'a mut dyn Write) -> Self {
        let (sender, lines) = mpsc::sync_channel(READ_AHEAD);
        thread::spawn(move || {
            let mut input = io::stdin().lock();
            while let Ok(Some(line)) = read_line(&mut input)
                && (line.is_empty() || sender.send(line).is_ok())
            {}
        });
        Self { lines, waiting: RefCell::default(), out }
    }

    /// Waits for the next line that is not blank. `None` is the end of the input.
    pub(crate) fn read(&mut self) -> Option<String> {
        self.waiting.take().or_else(|| self.lines.recv().ok())
    }

    /// Whether `read` would return at once.
    pub(crate) fn has_news(&self) -> bool {
        let mut waiting = self.waiting.borrow_mut();
        waiting.is_some()
            || self.lines.try_recv().map(|line| *waiting = Some(line)) != Err(TryRecvError::Empty)
    }

    pub(crate) fn say(&mut self, line: impl Display) -> io::Result<()> {
        writeln!(self.out, "{line}")?;
        self.out.flush()
    }
}
