//! Both ends of the workers that search: the page's, and the worker's own.
//!
//! A busy worker cannot be stopped from outside, and a page on `file://` shares no memory with it.
//! So it searches in short slices, and reads its orders between them.

use std::cell::RefCell;
use std::collections::BTreeMap;

use js_sys::{Date, Function};
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent, Worker};

use super::dispatch;
use crate::app::{Action, Order, Reply};
use crate::engine::Host;
use crate::games::job::Runner;

/// With an engine's own tables, this many workers stay under 128 MB.
pub(super) const MOST_WORKERS: usize = 3;
const TABLE_MEGABYTES: usize = 16;
const SLICE_MILLISECONDS: f64 = 35.0;

thread_local! {
    /// The loader's function that starts a worker.
    static SPAWN: RefCell<Option<Function>> = const { RefCell::new(None) };
    static WORKERS: RefCell<BTreeMap<usize, Worker>> = const { RefCell::new(BTreeMap::new()) };
}

pub(super) fn connect(spawn: Function) {
    SPAWN.set(Some(spawn));
}

/// Starts the worker first if this is its first order.
pub(super) fn order(index: usize, order: &Order) {
    let worker =
        WORKERS.with_borrow(|workers| workers.get(&index).cloned()).or_else(|| spawn(index));
    let text = serde_json::to_string(order).expect("plain data is always JSON");
    if worker.is_none_or(|worker| worker.post_message(&text.into()).is_err()) {
        crashed(index);
    }
}

fn spawn(index: usize) -> Option<Worker> {
    let worker: Worker =
        SPAWN.with_borrow(|spawn| spawn.as_ref()?.call0(&JsValue::NULL).ok())?.unchecked_into();
    let listener = Closure::<dyn Fn(Event)>::new(move |event: Event| {
        let text = event.dyn_ref::<MessageEvent>().and_then(|message| message.data().as_string());
        match text.and_then(|text| serde_json::from_str(&text).ok()) {
            Some(reply) => dispatch(Action::Heard(reply)),
            None => {
                event.prevent_default();
                crashed(index);
            }
        }
    });
    let listener = listener.into_js_value();
    worker.set_onmessage(Some(listener.unchecked_ref()));
    worker.set_onerror(Some(listener.unchecked_ref()));
    WORKERS.with_borrow_mut(|workers| workers.insert(index, worker.clone()));
    Some(worker)
}

fn crashed(index: usize) {
    if let Some(worker) = WORKERS.with_borrow_mut(|workers| workers.remove(&index)) {
        worker.set_onmessage(None);
        worker.set_onerror(None);
        worker.terminate();
    }
    dispatch(Action::WorkerCrashed(index));
}

struct Slice {
    ends: f64,
}

impl Slice {
    fn begin() -> Self {
        Self { ends: Date::now() + SLICE_MILLISECONDS }
    }
}

impl Host for Slice {
    fn milliseconds(&self) -> f64 {
        Date::now()
    }

    fn interrupted(&self) -> bool {
        Date::now() >= self.ends
    }
}

/// What `www/worker.js` drives.
#[wasm_bindgen]
#[allow(unreachable_pub, reason = "JavaScript reaches it")]
pub struct Searcher {
    runner: Runner,
    id: Option<u32>,
}

#[wasm_bindgen]
#[allow(unreachable_pub, reason = "JavaScript reaches it")]
impl Searcher {
    /// An idle searcher, which has taken no memory yet.
    pub fn create() -> Self {
        console_error_panic_hook::set_once();
        Self { runner: Runner::new(TABLE_MEGABYTES), id: None }
    }

    /// Takes an `Order` as JSON.
    pub fn order(&mut self, text: &str) -> Result<(), JsError> {
        self.id = None;
        let order: Order = serde_json::from_str(text)?;
        if let Some((id, job)) = order {
            self.runner
                .start(job, &Slice::begin())
                .map_err(|fault| JsError::new(&fault.to_string()))?;
            self.id = Some(id);
        }
        Ok(())
    }

    /// Whether `work` has anything to do.
    pub fn is_busy(&self) -> bool {
        self.id.is_some()
    }

    /// Searches for one slice, and returns a `Reply` as JSON if there is news.
    pub fn work(&mut self) -> Option<String> {
        let id = self.id?;
        let (report, is_last) = self.runner.work(&Slice::begin())?;
        self.id.take_if(|_| is_last);
        serde_json::to_string(&Reply { id, report, is_last }).ok()
    }
}
