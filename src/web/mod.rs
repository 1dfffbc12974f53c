//! The only code that touches the browser. Events become actions, the app updates, and the page
//! is redrawn from its view.
//!
//! The bundler builds the library twice, with `module` set to `page` and to `engines`. That picks
//! the exports, and the linker drops whatever they do not reach.

mod canvas;
mod effects;
mod events;
mod files;
mod pointer;
#[cfg(not(module = "page"))]
mod searcher;
mod sound;
mod storage;
#[cfg(test)]
mod tests;
mod wording;
mod workers;

use std::cell::{Cell, RefCell};

use js_sys::{Date, Function, Math, Promise};
use wasm_bindgen::prelude::*;
use web_sys::{Document, IdbDatabase, Window};

use crate::app::{Action, App, Effect, Now, Start};
use crate::words::{Language, Word};
use canvas::Canvas;

struct Page {
    app: App,
    canvas: Canvas,
}

thread_local! {
    static PAGE: RefCell<Option<Page>> = const { RefCell::new(None) };
    /// The language that the fixed wording is in.
    static WORDED: Cell<Option<Language>> = const { Cell::new(None) };
    /// Kept outside the page, which a panic leaves borrowed.
    static SAVING: Cell<bool> = const { Cell::new(false) };
}

fn window() -> Window {
    web_sys::window().expect("the page runs in a window")
}

fn document() -> Document {
    window().document().expect("a window has a document")
}

/// Brings the page to life. The loader calls this once, with the database if it opened.
#[cfg_attr(not(module = "engines"), wasm_bindgen)]
#[allow(unreachable_pub, reason = "JavaScript reaches it")]
pub fn start(database: Option<IdbDatabase>, spawn_worker: Function) {
    std::panic::set_hook(Box::new(|info| {
        console_error_panic_hook::hook(info);
        let word = if SAVING.get() { Word::Crashed } else { Word::CrashedUnsaved };
        wording::replace_page(&WORDED.get().unwrap_or_default().say(word));
    }));
    storage::connect(database);
    workers::connect(spawn_worker);
    storage::read_all(|stored| {
        let address = window().location().href().unwrap_or_default();
        let navigator = window().navigator();
        let app = App::new(Start {
            seed: Math::random().to_bits(),
            address: address.split('#').next().unwrap_or_default().to_owned(),
            stored,
            languages: navigator.languages().iter().filter_map(|tag| tag.as_string()).collect(),
            saves_by_path: address.starts_with("file:")
                && navigator.user_agent().is_ok_and(|it| it.contains("Firefox")),
            workers: workers::MOST_WORKERS.min(navigator.hardware_concurrency() as usize),
            desk: storage::own_desk(),
        });
        PAGE.set(Some(Page { app, canvas: Canvas::default() }));
        events::listen();
        events::follow_address();
        wording::show_page();
    });
}

/// The game on the board as JSON, for tests.
#[cfg_attr(not(module = "engines"), wasm_bindgen)]
#[allow(unreachable_pub, reason = "JavaScript reaches it")]
pub fn state() -> Option<String> {
    with_app(|app| app.state())
}

/// Panics in the middle of an update, so that tests can see what the player would.
#[cfg_attr(not(module = "engines"), wasm_bindgen)]
#[allow(unreachable_pub, reason = "JavaScript reaches it")]
pub fn crash() {
    with_app(|_| panic!("asked to crash"));
}

/// Redrawing can itself fire an event, such as `change` on a field that goes away. That is no act
/// of the player's, and it finds the page borrowed.
fn with_page<T>(work: impl FnOnce(&mut Page) -> T) -> Option<T> {
    PAGE.with(|page| page.try_borrow_mut().ok()?.as_mut().map(work))
}

fn with_app<T>(work: impl FnOnce(&mut App) -> T) -> Option<T> {
    with_page(|page| work(&mut page.app))
}

fn redraw() {
    with_page(|page| {
        let language = page.app.language();
        if WORDED.replace(Some(language)) != Some(language) {
            wording::fill(language);
        }
        SAVING.set(page.app.is_saving());
        page.canvas.draw(page.app.view());
    });
}

fn dispatch(action: Action) {
    dispatch_key(action);
}

/// Updates, redraws and carries out the effects. Returns whether the app used a key.
fn dispatch_key(action: Action) -> bool {
    let effects = with_app(|app| app.update(action, now())).unwrap_or_default();
    redraw();
    let used_key = effects.contains(&Effect::KeyUsed);
    effects.into_iter().for_each(effects::carry_out);
    used_key
}

fn now() -> Now {
    let time = Date::new_0();
    let date =
        format!("{}-{:02}-{:02}", time.get_full_year(), time.get_month() + 1, time.get_date());
    Now { milliseconds: time.get_time() as u64, date }
}

fn once(work: impl FnOnce() + 'static) -> Function {
    Closure::once_into_js(work).unchecked_into()
}

fn later(milliseconds: i32, work: impl FnOnce() + 'static) {
    let _ =
        window().set_timeout_with_callback_and_timeout_and_arguments_0(&once(work), milliseconds);
}

/// Calls `then` with what a promise comes to.
fn settled<T>(promise: &Promise<T>, then: impl FnOnce(Result<JsValue, JsValue>) + 'static) {
    let promise: JsValue = promise.into();
    let future = js_sys::futures::JsFuture::from(promise.unchecked_into::<Promise>());
    js_sys::futures::spawn_local(async { then(future.await) });
}
