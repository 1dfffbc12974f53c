//! One delegated listener an event type. Controls name their action in `data-action`.

use js_sys::Reflect;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, HtmlDialogElement, KeyboardEvent, MouseEvent};

use super::{dispatch, dispatch_key, files, pointer, window};
use crate::app::Action;
use crate::rules::Cell;

const TEXT_FIELDS: &str = "textarea, input[type=text], input[type=search]";

pub(super) fn listen() {
    on("click", click);
    on("input", |event: Event| control_changed(&event, TEXT_FIELDS));
    on("change", |event: Event| match closest(&event, "#file") {
        Some(input) => files::picked(input.unchecked_ref()),
        None => control_changed(&event, "select, input[type=checkbox]"),
    });
    on("paste", files::pasted);
    on("dragover", |event: Event| event.prevent_default());
    on("drop", files::dropped);
    on("pointerover", pointer::over);
    on("pointerout", pointer::over);
    on("keydown", key);
    on("cancel", |event: Event| {
        if is_dialog(&event) {
            dispatch(Action::Close);
        }
    });
    on("visibilitychange", |_: Event| dispatch(Action::Hidden(super::document().hidden())));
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

pub(super) fn is_dialog(event: &Event) -> bool {
    event.target().is_some_and(|target| target.has_type::<HtmlDialogElement>())
}

fn action_of(control: &Element) -> Option<Action> {
    let value = Reflect::get(control, &"value".into()).ok().and_then(|value| value.as_string());
    Action::parse(&control.get_attribute("data-action")?, value.unwrap_or_default())
}

fn control_changed(event: &Event, selector: &str) {
    if let Some(action) = closest(event, selector).as_ref().and_then(action_of) {
        dispatch(action);
    }
}

pub(super) fn is_typing(event: &Event) -> bool {
    closest(event, TEXT_FIELDS).is_some()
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
    } else if pointer::began_on_backdrop() && is_dialog(&event) {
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
    // Enter also ends a word in an input method, and that is not meant for us.
    let enter = closest(&event, "[data-enter]").and_then(|field| field.get_attribute("data-enter"));
    if let Some(action) = enter.and_then(|name| Action::parse(&name, String::new()))
        && event.key() == "Enter"
        && !event.is_composing()
    {
        event.prevent_default();
        return dispatch(action);
    }
    // Some layouts need AltGr, which Windows reports as Ctrl and Alt, for `[` and `]`.
    let modified = event.ctrl_key() || event.meta_key() || event.alt_key();
    let typing = is_typing(&event) || closest(&event, "select").is_some();
    if typing || (modified && !event.get_modifier_state("AltGraph")) {
        return;
    }
    let on = closest(&event, "[data-cell]").as_ref().and_then(cell_of);
    if dispatch_key(Action::Key { key: event.key(), on }) {
        event.prevent_default();
    }
}
