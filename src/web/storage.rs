//! IndexedDB, as one store of texts by key. Unlike localStorage, it keeps a write when the browser
//! is killed right after.

use js_sys::{Array, JSON};
use wasm_bindgen::prelude::*;
use web_sys::{IdbDatabase, IdbObjectStore, IdbTransaction, IdbTransactionMode};

use super::{once, redraw, window, with_app};
use crate::app::Batch;
use crate::words::Word;

/// The loader makes the store, so that the database opens while the module compiles.
const STORE: &str = "entries";
/// Chromium shares storage among all local files, hence the prefix.
const DESK: &str = "banmen-desk-1";

type Entries = Vec<(String, String)>;

thread_local! {
    static DATABASE: std::cell::OnceCell<IdbDatabase> = const { std::cell::OnceCell::new() };
}

pub(super) fn connect(database: Option<IdbDatabase>) {
    if let Some(database) = database {
        DATABASE.with(|known| drop(known.set(database)));
    }
}

fn begin(mode: IdbTransactionMode) -> Result<(IdbTransaction, IdbObjectStore), JsValue> {
    let database = DATABASE.with(|known| known.get().cloned()).ok_or(JsValue::NULL)?;
    let transaction = database.transaction_with_str_and_mode(STORE, mode)?;
    let store = transaction.object_store(STORE)?;
    Ok((transaction, store))
}

/// Calls `then` once, with whether the transaction went through.
fn finish(transaction: &IdbTransaction, then: impl FnOnce(bool) + 'static) {
    let ended =
        Closure::once_into_js(move |event: web_sys::Event| then(event.type_() == "complete"));
    transaction.set_oncomplete(Some(ended.unchecked_ref()));
    transaction.set_onabort(Some(ended.unchecked_ref()));
}

/// Whatever is not text was not written by this page, and is passed on to be reported as damaged.
fn text(value: &JsValue) -> String {
    let json = || JSON::stringify(value).ok()?.as_string();
    value.as_string().or_else(json).unwrap_or_default()
}

pub(super) fn read_all(then: impl FnOnce(Result<Entries, Word>) + 'static) {
    let requests = begin(IdbTransactionMode::Readonly).and_then(|(transaction, store)| {
        Ok((transaction, [store.get_all_keys()?, store.get_all()?]))
    });
    let Ok((transaction, requests)) = requests else { return then(Err(Word::StorageBlocked)) };
    finish(&transaction, move |done| {
        let [keys, values] = requests.map(|request| request.result().ok().filter(|_| done));
        let entries = keys.zip(values).map(|(keys, values)| {
            let pairs = Array::from(&keys).into_iter().zip(Array::from(&values));
            pairs.map(|(key, value)| (text(&key), text(&value))).collect()
        });
        then(entries.ok_or(Word::StorageBlocked));
    });
}

pub(super) fn write(batch: Batch) {
    let Ok((transaction, store)) = begin(IdbTransactionMode::Readwrite) else {
        return report(Err(Word::StorageBlocked));
    };
    if request(&store, &batch).is_err() {
        let _ = transaction.abort();
        return report(Err(Word::StorageFull));
    }
    finish(&transaction, move |done| {
        report(if done { Ok(batch) } else { Err(Word::StorageFull) });
    });
}

fn report(result: Result<Batch, Word>) {
    if with_app(|app| app.stored(result)) == Some(true) {
        redraw();
    }
}

fn request(store: &IdbObjectStore, batch: &Batch) -> Result<(), JsValue> {
    for (key, value) in &batch.puts {
        store.put_with_key(&value.into(), &key.into())?;
    }
    for (key, read) in batch.removals.clone() {
        let request = store.get(&key.as_str().into())?;
        let (store, found) = (store.clone(), request.clone());
        request.set_onsuccess(Some(&once(move || {
            if found.result().is_ok_and(|value| text(&value) == read) {
                let _ = store.delete(&key.into());
            }
        })));
    }
    Ok(())
}

pub(super) fn own_desk() -> Option<String> {
    window().session_storage().ok()??.get_item(DESK).ok()?
}

/// If this fails, a reload falls back on the desk that all tabs share.
pub(super) fn remember_desk(desk: &str) {
    if let Ok(Some(storage)) = window().session_storage() {
        let _ = storage.set_item(DESK, desk);
    }
}
