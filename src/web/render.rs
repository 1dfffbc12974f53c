//! Draws a view by changing only what differs from the last one. Elements are reused, so the focus
//! survives, and text enters through `textContent` alone.

use js_sys::Reflect;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, HtmlDialogElement, HtmlElement, HtmlTemplateElement};

use super::document;
use crate::app::{Field, Part};

#[derive(Default)]
pub(super) struct Renderer {
    parts: Vec<Drawn>,
}

impl Renderer {
    pub(super) fn draw(&mut self, view: Vec<Part>) {
        draw_tab_order(&mut self.parts, &view);
        draw_parts(&mut self.parts, view, |id| document().get_element_by_id(id));
    }
}

/// An element, and what it was last told to show.
struct Drawn {
    element: Element,
    name: &'static str,
    key: &'static str,
    text: Option<String>,
    fields: Vec<Field>,
    parts: Vec<Drawn>,
    rows: Vec<Drawn>,
}

/// Chromium brings styles up to date when the focused element's `tabindex` is written. Before any
/// other change that costs little; in the middle of a drawing it adds a millisecond or two.
fn draw_tab_order(drawn: &mut [Drawn], parts: &[Part]) {
    for part in parts {
        if let Some(known) = drawn.iter_mut().find(|known| known.name == part.name) {
            known.draw_tab_order(part);
        }
    }
}

fn draw_parts(drawn: &mut Vec<Drawn>, parts: Vec<Part>, find: impl Fn(&str) -> Option<Element>) {
    for part in parts {
        let index = drawn.iter().position(|known| known.name == part.name).unwrap_or_else(|| {
            let element = find(part.name).unwrap_or_else(|| panic!("no element {}", part.name));
            drawn.push(Drawn::new(element, &part));
            drawn.len() - 1
        });
        drawn[index].draw(part);
    }
}

impl Drawn {
    fn new(element: Element, part: &Part) -> Self {
        let (name, key) = (part.name, part.key);
        let (fields, parts, rows) = Default::default();
        Self { element, name, key, text: None, fields, parts, rows }
    }

    fn from_template(row: Part) -> Self {
        let template = document().get_element_by_id(row.name);
        let model = template.and_then(|found| {
            found.unchecked_into::<HtmlTemplateElement>().content().first_element_child()
        });
        let copy = model.and_then(|model| document().import_node_with_deep(&model, true).ok());
        let copy = copy.unwrap_or_else(|| panic!("no template {}", row.name));
        let mut drawn = Self::new(copy.unchecked_into(), &row);
        drawn.draw(row);
        drawn
    }

    fn draw_tab_order(&mut self, part: &Part) {
        let old = self.fields.iter_mut().find(|(name, _)| *name == "tabindex");
        let new = part.fields.iter().find(|(name, _)| *name == "tabindex");
        if let Some((old, new)) = old.zip(new).filter(|(old, new)| old.1 != new.1) {
            write(&self.element, new.0, Some(&new.1));
            old.clone_from(new);
        }
        draw_tab_order(&mut self.parts, &part.parts);
        self.rows.iter_mut().zip(&part.rows).for_each(|(old, row)| old.draw_tab_order(row));
    }

    /// Children come first: a list needs its options before its value, a dialog before it opens.
    fn draw(&mut self, part: Part) {
        if part.text.is_some() && part.text != self.text {
            self.element.set_text_content(part.text.as_deref());
            self.text = part.text;
        }
        let element = &self.element;
        draw_parts(&mut self.parts, part.parts, |name| {
            element.query_selector(&format!("[data-part={name}]")).ok().flatten()
        });
        self.draw_rows(part.rows);
        self.draw_fields(part.fields);
    }

    fn draw_rows(&mut self, rows: Vec<Part>) {
        for surplus in self.rows.drain(rows.len().min(self.rows.len())..) {
            surplus.element.remove();
        }
        for (index, row) in rows.into_iter().enumerate() {
            match self.rows.get_mut(index) {
                Some(old) if (old.name, old.key) == (row.name, row.key) => old.draw(row),
                Some(old) => {
                    let new = Self::from_template(row);
                    let _ = old.element.replace_with_with_node_1(&new.element);
                    *old = new;
                }
                None => {
                    let new = Self::from_template(row);
                    let _ = self.element.append_child(&new.element);
                    self.rows.push(new);
                }
            }
        }
    }

    fn draw_fields(&mut self, fields: Vec<Field>) {
        if fields == self.fields && !fields.iter().any(|(name, _)| name.starts_with('.')) {
            return;
        }
        for (name, _) in &self.fields {
            if !fields.iter().any(|(kept, _)| kept == name) {
                write(&self.element, name, None);
            }
        }
        for field in &fields {
            // The player can change a property, so the last view says nothing about it.
            if field.0.starts_with('.') || !self.fields.contains(field) {
                write(&self.element, field.0, Some(&field.1));
            }
        }
        self.fields = fields;
    }
}

/// None of these calls can fail for the fixed names that views use.
fn write(element: &Element, name: &str, value: Option<&str>) {
    match (name, value) {
        (".open", _) => {
            let dialog: &HtmlDialogElement = element.unchecked_ref();
            match (dialog.open(), value.is_some()) {
                (false, true) => drop(dialog.show_modal()),
                (true, false) => dialog.close(),
                _ => {}
            }
        }
        (".checked", _) => set_property(element, "checked", &value.is_some().into()),
        (".value", _) => set_property(element, "value", &value.unwrap_or_default().into()),
        _ if name.starts_with("--") => set_variable(element, name, value.unwrap_or_default()),
        (_, Some(value)) => drop(element.set_attribute(name, value)),
        (_, None) => drop(element.remove_attribute(name)),
    }
}

/// Writing a field's own value back would move its caret.
fn set_property(element: &Element, name: &str, value: &JsValue) {
    let name = JsValue::from(name);
    if Reflect::get(element, &name).is_ok_and(|now| now != *value) {
        let _ = Reflect::set(element, &name, value);
    }
}

/// The content security policy bars the `style` attribute, but not this. SVG elements have `style`
/// as well, and the binding looks it up by name.
pub(super) fn set_variable(element: &Element, name: &str, value: &str) {
    let _ = element.unchecked_ref::<HtmlElement>().style().set_property(name, value);
}
