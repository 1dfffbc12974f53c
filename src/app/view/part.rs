use std::borrow::Cow;
use std::fmt::Display;

pub(crate) type Field = (&'static str, Cow<'static, str>);

/// What one element of `index.html` shows. The markup stays there, and this is only its data.
///
/// A part that a view leaves out keeps what it showed before.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Part {
    /// The element's id; inside another part its `data-part`; for a row, the id of its template.
    pub(crate) name: &'static str,
    /// A row is made anew, not reused, when its key changes.
    pub(crate) key: &'static str,
    pub(crate) text: Option<String>,
    /// Attributes. A name that starts with `--` is a CSS variable, and one with `.` a property.
    pub(crate) fields: Vec<Field>,
    pub(crate) parts: Vec<Part>,
    /// The element's children, each made from a template.
    pub(crate) rows: Vec<Part>,
}

impl Part {
    pub(super) fn new(name: &'static str) -> Self {
        Self { name, ..Self::default() }
    }

    pub(super) fn key(self, key: &'static str) -> Self {
        Self { key, ..self }
    }

    pub(super) fn text(self, text: impl Display) -> Self {
        Self { text: Some(text.to_string()), ..self }
    }

    pub(super) fn set(self, field: &'static str, value: impl Display) -> Self {
        self.own(field, value.to_string())
    }

    /// As `set`, without formatting or copying, which counts on a board of 400 cells.
    pub(super) fn own(mut self, field: &'static str, value: impl Into<Cow<'static, str>>) -> Self {
        self.fields.push((field, value.into()));
        self
    }

    pub(super) fn fixed(self, field: &'static str, value: Option<&'static str>) -> Self {
        match value {
            Some(value) => self.own(field, value),
            None => self,
        }
    }

    pub(super) fn maybe(self, field: &'static str, value: Option<impl Display>) -> Self {
        match value {
            Some(value) => self.set(field, value),
            None => self,
        }
    }

    pub(super) fn flag(self, field: &'static str, on: bool) -> Self {
        self.fixed(field, on.then_some(""))
    }

    pub(super) fn shown(self, shown: bool) -> Self {
        self.flag("hidden", !shown)
    }

    /// `aria-disabled`, since a button that is really disabled drops the focus.
    pub(super) fn enabled(self, enabled: bool) -> Self {
        self.maybe("aria-disabled", (!enabled).then_some(true))
    }

    pub(super) fn part(mut self, part: Self) -> Self {
        self.parts.push(part);
        self
    }

    pub(super) fn rows(mut self, rows: impl IntoIterator<Item = Self>) -> Self {
        self.rows.extend(rows);
        self
    }
}
