//! Drives the app with seeded random sequences of everything that a player, the time, another tab
//! and the storage can do. After each step it holds the app against a small model.
//!
//! `BANMEN_MODEL_STEPS` lengthens the run, and `BANMEN_MODEL_SEED` says where it starts.

mod actions;
mod checks;
mod friends;
mod game;
mod session;
mod steps;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::harness::markup;
use session::Session;

/// Each seed begins with an empty browser.
const STEPS_A_SEED: u64 = 500;

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|text| text.parse().expect(name))
}

#[test]
fn random_use_keeps_the_rules() {
    let first = setting("BANMEN_MODEL_SEED").unwrap_or(0);
    let steps = setting("BANMEN_MODEL_STEPS");
    let (mut used, mut failed) = (BTreeMap::new(), Vec::new());
    for seed in (first..).take(steps.unwrap_or(24_000).div_ceil(STEPS_A_SEED) as usize) {
        let mut session = AssertUnwindSafe(Session::new(seed, &mut used));
        let run = catch_unwind(move || {
            (0..STEPS_A_SEED).for_each(|_| session.step());
            session.check_all_is_saved();
        });
        failed.extend(run.is_err().then_some(seed));
        assert!(failed.len() < 8, "failed with the seeds {failed:?}");
    }
    assert!(failed.is_empty(), "failed with the seeds {failed:?}");
    Session::new(first, &mut used).do_what_is_rare();
    let local = actions::all().filter(|action| actions::class(action) != actions::Class::Remote);
    let unused: Vec<_> = local.chain([steps::DEAL]).filter(|it| !used.contains_key(*it)).collect();
    assert!(steps.is_some() || unused.is_empty(), "never reached: {unused:?}");
}

#[test]
fn every_action_of_the_markup_is_in_the_model() {
    for element in markup().descendants() {
        element.get("data-action").into_iter().for_each(|action| _ = actions::class(action));
    }
}
