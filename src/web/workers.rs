//! The page's end of the workers that search.

use std::cell::RefCell;
use std::collections::BTreeMap;

use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent, Worker};

use super::{dispatch, with_app};
use crate::app::{Action, Order};

/// With their engines and hash tables, this many workers stay under 128 MB.
pub(super) const MOST_WORKERS: usize = 3;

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
            Some(reply) if with_app(|app| app.can_ignore(&reply)) == Some(true) => {}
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
