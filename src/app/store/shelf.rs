//! This tab's copy of what is stored, and the writes that keep the browser's copy in step.
//!
//! A tab writes only to keys that it made itself, so two tabs never overwrite each other. To change
//! a game from elsewhere it writes a new key, and removes the old one only if that still holds what
//! this tab read.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::save::{VERSION, check_version};
use crate::words::{Message, Word};

/// Changes to make in one transaction.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Batch {
    pub(crate) puts: Vec<(String, String)>,
    /// Each key goes only if it still has this value.
    pub(crate) removals: Vec<(String, String)>,
}

#[derive(Debug)]
pub(crate) struct Shelf {
    entries: BTreeMap<String, String>,
    /// What sets this tab's keys apart.
    tab: String,
    made: u32,
    /// Keys whose value the browser has not yet confirmed. They go into every batch until it has.
    unconfirmed: BTreeSet<String>,
    removals: Vec<(String, String)>,
    changed: bool,
}

#[derive(Serialize, Deserialize)]
struct Backup {
    banmen: String,
    version: u32,
    entries: BTreeMap<String, String>,
}

impl Shelf {
    pub(crate) fn new(random: u64) -> Self {
        let (entries, unconfirmed, removals) = Default::default();
        Self {
            entries,
            tab: format!("{random:016x}"),
            made: 0,
            unconfirmed,
            removals,
            changed: false,
        }
    }

    pub(crate) fn get(&self, key: &str) -> Option<&str> {
        self.entries.get(key).map(String::as_str)
    }

    /// The entries of one family, such as `game`.
    pub(crate) fn family<'a>(
        &'a self,
        family: &'a str,
    ) -> impl Iterator<Item = (&'a str, &'a str)> {
        let entries = self.entries.iter().map(|(key, value)| (key.as_str(), value.as_str()));
        entries.filter(move |(key, _)| key.split(':').next() == Some(family))
    }

    /// Stores a value in place of `old`, and returns the key that it has now.
    pub(crate) fn keep(
        &mut self,
        family: &str,
        old: Option<(&str, &str)>,
        value: String,
    ) -> String {
        let own = format!("{family}:{}-", self.tab);
        let key = match old {
            Some((key, _)) if key.starts_with(&own) => key.to_owned(),
            _ => {
                if let Some((key, read)) = old {
                    self.remove(key, read);
                }
                self.made += 1;
                format!("{own}{}", self.made)
            }
        };
        self.put(key.clone(), value);
        key
    }

    /// For the few entries that all tabs share, where the last word stands.
    pub(crate) fn put(&mut self, key: String, value: String) {
        self.unconfirmed.insert(key.clone());
        self.entries.insert(key, value);
        self.changed = true;
    }

    /// Removes an entry, unless it has changed since it was read.
    pub(crate) fn remove(&mut self, key: &str, read: &str) {
        if self.get(key) == Some(read) {
            self.entries.remove(key);
            self.unconfirmed.remove(key);
            self.removals.push((key.to_owned(), read.to_owned()));
            self.changed = true;
        }
    }

    pub(crate) fn take_batch(&mut self) -> Option<Batch> {
        let put = |key: &String| Some((key.clone(), self.entries.get(key)?.clone()));
        let puts = self.unconfirmed.iter().filter_map(put).collect();
        std::mem::take(&mut self.changed).then(|| Batch { puts, removals: self.removals.clone() })
    }

    pub(crate) fn confirm(&mut self, batch: &Batch) {
        for (key, value) in &batch.puts {
            if self.entries.get(key) == Some(value) {
                self.unconfirmed.remove(key);
            }
        }
        self.removals.retain(|removal| !batch.removals.contains(removal));
    }

    /// Takes in what the browser holds, keeping the changes that have not reached it.
    pub(crate) fn refresh(&mut self, stored: Vec<(String, String)>) {
        self.entries.retain(|key, _| self.unconfirmed.contains(key));
        for entry in stored.into_iter().filter(|entry| !self.removals.contains(entry)) {
            self.entries.entry(entry.0).or_insert(entry.1);
        }
    }

    /// Everything that tabs do not share, exactly as stored, so that unreadable entries survive too.
    pub(crate) fn backup(&self) -> String {
        let mut entries = self.entries.clone();
        entries.retain(|key, _| key.contains(':'));
        let backup = Backup { banmen: "backup".to_owned(), version: VERSION, entries };
        serde_json::to_string_pretty(&backup).expect("plain data is always JSON") + "\n"
    }

    pub(crate) fn is_backup(text: &str) -> bool {
        text.trim_start().starts_with('{') && text.contains("\"banmen\"")
    }

    /// Adds the entries that are not here yet, and returns them. Nothing is replaced.
    pub(crate) fn restore(&mut self, text: &str) -> Result<Vec<String>, Message> {
        check_version(text).map_err(|fault| match fault.word {
            Word::SaveNewer => Word::BackupNewer,
            _ => Word::BackupDamaged,
        })?;
        let backup: Backup = serde_json::from_str(text).map_err(|_| Word::BackupDamaged)?;
        let mut known: BTreeSet<String> = self.entries.values().cloned().collect();
        let new = backup.entries.into_iter().filter(|(_, value)| known.insert(value.clone()));
        let keep = |(key, value): (String, String)| {
            self.keep(key.split(':').next().unwrap_or_default(), None, value)
        };
        Ok(new.map(keep).collect())
    }
}
