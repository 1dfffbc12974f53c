//! One delegated listener an event type. Controls name their action in `data-action`.

use js_sys::Reflect;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, HtmlDialogElement, KeyboardEvent, MouseEvent};

use super::{dispatch, pointer, window};
use crate::app::Action;
use crate::rules::Cell;

pub(super) fn listen() {
    on("click", click);
    on("change", |event: Event| {
        if let Some(action) = closest(&event, "[data-action]").as_ref().and_then(action_of) {
            dispatch(action);
        }
    });
    on("keydown", key);
    on("cancel", |event: Event| {
        if event.target().is_some_and(|target| target.has_type::<HtmlDialogElement>()) {
            dispatch(Action::Close);
        }
    });
    on("hashchange", |_: Event| follow_address());
    on("pointerdown", pointer::down);
    on("pointermove", pointer::moved);
    on("pointerup", pointer::up);
    on("pointercancel", pointer::cancel);
}

/// Listens while capturing, as some events do not bubble.
fn on<E: JsCast + 'static>(name: &str, handle: fn(E)) {
    let listener =
        Closure::<dyn Fn(Event)>::new(move |event: Event| handle(event.unchecked_into()));
    let listener = listener.into_js_value();
    let _ =
        window().add_event_listener_with_callback_and_bool(name, listener.unchecked_ref(), true);
}

pub(super) fn follow_address() {
    let hash = window().location().hash().unwrap_or_default();
    dispatch(Action::Follow(hash.trim_start_matches('#').to_owned()));
}

pub(super) fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

pub(super) fn cell_of(element: &Element) -> Option<Cell> {
    Cell::parse(&element.get_attribute("data-cell")?)
}

fn action_of(control: &Element) -> Option<Action> {
    let value = Reflect::get(control, &"value".into()).ok().and_then(|value| value.as_string());
    Action::parse(&control.get_attribute("data-action")?, value.unwrap_or_default())
}

fn click(event: MouseEvent) {
    if pointer::ends_drag(&event) {
        return;
    }
    let action = if let Some(element) = closest(&event, "[data-cell]") {
        cell_of(&element)
            .map(|cell| Action::Tap { cell, imprecise: pointer::is_imprecise(&element) })
    } else if let Some(button) = closest(&event, "button[data-action]") {
        action_of(&button).filter(|_| !button.has_attribute("aria-disabled"))
    } else if event.target().is_some_and(|target| target.has_type::<HtmlDialogElement>()) {
        // A dialog's content covers it, so only its backdrop is the dialog itself.
        Some(Action::Close)
    } else {
        // A redraw now would put back the value of a field that is about to report its change.
        closest(&event, "input, select, textarea, label").is_none().then_some(Action::Elsewhere)
    };
    if let Some(action) = action {
        dispatch(action);
    }
}

fn key(event: KeyboardEvent) {
    // Some layouts need AltGr, which Windows reports as Ctrl and Alt, for `[` and `]`.
    let modified = event.ctrl_key() || event.meta_key() || event.alt_key();
    let typing = closest(&event, "select, textarea, input:not([type=checkbox])").is_some();
    if typing || (modified && !event.get_modifier_state("AltGraph")) {
        return;
    }
    let on = closest(&event, "[data-cell]").as_ref().and_then(cell_of);
    if dispatch(Action::Key { key: event.key(), on }) {
        event.prevent_default();
    }
}
