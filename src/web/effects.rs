//! Does what the app asks of the browser.

use wasm_bindgen::{JsCast, JsValue};
use web_sys::HtmlElement;

use super::{dispatch, document, files, later, once, sound, storage, window, workers};
use crate::app::{Action, Effect};

pub(super) fn carry_out(effect: Effect) {
    match effect {
        Effect::Focus(selector) => focus(&selector),
        Effect::RevealMove => {
            if find("#moves :focus").is_some() {
                focus("#moves [tabindex='0']");
            }
            // Measuring now would lay the page out a second time for this click.
            let _ = window().request_animation_frame(&once(scroll_to_move));
        }
        Effect::Address(fragment) => set_address(&format!("#{fragment}")),
        Effect::Order { worker, order } => workers::order(worker, &order),
        Effect::Wake(milliseconds) => later(milliseconds as i32, || dispatch(Action::Wake)),
        // Starting the audio takes longer than a frame, so the move is drawn first.
        Effect::Sound(chosen) => later(0, move || sound::play(chosen)),
        Effect::KeyUsed => {}
        Effect::Store(batch) => storage::write(batch),
        Effect::Reload => storage::read_all(|entries| {
            if let Ok(entries) = entries {
                dispatch(Action::Reloaded(entries));
            }
        }),
        Effect::RememberDesk(desk) => storage::remember_desk(&desk),
        Effect::PickFile => files::pick(),
        Effect::ReadOn => later(0, || dispatch(Action::ReadOn)),
        Effect::Copy(text) => files::copy(&text),
        Effect::Download { name, text } => files::download_text(&name, &text),
        Effect::DownloadPicture { name, svg } => files::download_picture(name, &svg),
        Effect::Print => drop(window().print()),
    }
}

fn find(selector: &str) -> Option<HtmlElement> {
    Some(document().query_selector(selector).ok()??.unchecked_into())
}

fn focus(selector: &str) {
    if let Some(element) = find(selector) {
        let _ = element.focus();
    }
}

/// `scrollIntoView` would scroll the panel and the page as well.
fn scroll_to_move() {
    if let (Some(list), Some(current)) = (find("#moves"), find("#moves [tabindex='0']")) {
        let [frame, area] = [&list, &current].map(|element| element.get_bounding_client_rect());
        let (top, height) =
            (list.scroll_top() + (area.top() - frame.top()) as i32, area.height() as i32);
        let lowest = top + 2 * height - list.client_height();
        list.set_scroll_top(list.scroll_top().min(top - height).max(lowest));
    }
}

/// WebKit throws after many rapid changes, which costs only a stale address.
fn set_address(hash: &str) {
    if window().location().hash().is_ok_and(|now| now != hash)
        && let Ok(history) = window().history()
    {
        let _ = history.replace_state_with_url(&JsValue::NULL, "", Some(hash));
    }
}
