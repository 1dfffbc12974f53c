//! A match's file: its settings on the first line, then each game as it finishes, all in JSON.

use std::fs::{File, OpenOptions};
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::play::Played;

pub(super) struct Journal(File);

impl Journal {
    /// Returns the games that an earlier run with the same settings saved.
    pub(super) fn open(path: &Path, settings: &Value) -> Result<(Self, Vec<Played>)> {
        let mut file = OpenOptions::new().read(true).append(true).create(true).open(path)?;
        let mut text = String::new();
        file.read_to_string(&mut text)?;
        let Some(first) = text.lines().next() else {
            file.write_all(format!("{settings}\n").as_bytes())?;
            return Ok((Self(file), Vec::new()));
        };
        let is_same = serde_json::from_str(first).is_ok_and(|saved: Value| saved == *settings);
        ensure!(is_same, "It is not a match with these settings. Name another file.");
        let whole = &text[..text.rfind('\n').context("Its first line is cut off.")? + 1];
        let read = |(line, number)| {
            serde_json::from_str(line).with_context(|| format!("Line {number} is not a game"))
        };
        let games = whole.lines().zip(1..).skip(1).map(read).collect::<Result<_>>()?;
        // A run that was killed may have left half a game, which is played again.
        file.set_len(whole.len() as u64)?;
        Ok((Self(file), games))
    }

    pub(super) fn save(&mut self, played: &Played) -> Result<()> {
        Ok(self.0.write_all((serde_json::to_string(played)? + "\n").as_bytes())?)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_match_resumes_only_with_its_own_settings() {
        let path = std::env::temp_dir().join(format!("banmen-journal-{}", std::process::id()));
        let open = |seed: u32| Journal::open(&path, &json!({ "seed": seed }));
        let (mut journal, _) = open(1).unwrap();
        journal.save(&Played { index: 7, ..Played::default() }).unwrap();
        journal.0.write_all(b"{\"index\":8,").unwrap();
        assert!(open(2).is_err());
        open(1).unwrap().0.save(&Played { index: 9, ..Played::default() }).unwrap();
        let indices: Vec<usize> = open(1).unwrap().1.iter().map(|played| played.index).collect();
        std::fs::remove_file(&path).unwrap();
        assert_eq!(indices, [7, 9]);
    }
}
