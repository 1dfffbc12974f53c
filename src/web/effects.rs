//! Does what the app asks of the browser.

use wasm_bindgen::{JsCast, JsValue};
use web_sys::HtmlElement;

use super::{document, window};
use crate::app::Effect;

pub(super) fn carry_out(effect: Effect) {
    match effect {
        Effect::Focus(selector) => {
            if let Ok(Some(element)) = document().query_selector(&selector) {
                let _ = element.unchecked_into::<HtmlElement>().focus();
            }
        }
        Effect::Address(fragment) => set_address(&format!("#{fragment}")),
        Effect::KeyUsed => {}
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
