//! The only code that touches the browser. Events become actions, the app updates, and the page
//! is redrawn from its view.

mod canvas;
mod effects;
mod events;
mod pointer;
#[cfg(test)]
mod tests;
mod wording;

use std::cell::RefCell;

use wasm_bindgen::prelude::*;
use web_sys::{Document, Window};

use crate::app::{Action, App, Effect};
use crate::words::Language;
use canvas::Canvas;

struct Page {
    app: App,
    canvas: Canvas,
    /// The language that the fixed wording is in.
    worded: Option<Language>,
}

thread_local! {
    static PAGE: RefCell<Option<Page>> = const { RefCell::new(None) };
}

fn window() -> Window {
    web_sys::window().expect("the page runs in a window")
}

fn document() -> Document {
    window().document().expect("a window has a document")
}

/// Brings the page to life. The loader calls this once.
#[wasm_bindgen]
#[allow(unreachable_pub, reason = "JavaScript reaches it")]
pub fn start() {
    console_error_panic_hook::set_once();
    let seed = js_sys::Math::random().to_bits();
    PAGE.set(Some(Page { app: App::new(seed), canvas: Canvas::default(), worded: None }));
    events::listen();
    events::follow_address();
}

/// The game on the board as JSON, for tests.
#[wasm_bindgen]
#[allow(unreachable_pub, reason = "JavaScript reaches it")]
pub fn state() -> Option<String> {
    with_app(App::state)
}

fn with_app<T>(read: impl FnOnce(&App) -> T) -> Option<T> {
    PAGE.with(|page| page.try_borrow().ok()?.as_ref().map(|page| read(&page.app)))
}

/// Updates, redraws and carries out the effects. Returns whether the app used a key.
fn dispatch(action: Action) -> bool {
    // Redrawing can itself fire an event, such as `change` on a field that goes away. That is
    // no act of the player's, and it finds the page borrowed.
    let effects = PAGE.with(|page| {
        let mut page = page.try_borrow_mut().ok()?;
        let page = page.as_mut()?;
        let effects = page.app.update(action);
        let language = page.app.language();
        if page.worded.replace(language) != Some(language) {
            wording::fill(language);
        }
        page.canvas.draw(page.app.view());
        Some(effects)
    });
    let effects = effects.unwrap_or_default();
    let used_key = effects.contains(&Effect::KeyUsed);
    effects.into_iter().for_each(effects::carry_out);
    used_key
}
