//! JSON objects that keep their fields in order.

use std::fmt::{Display, Write};

/// One JSON object, with its fields in the order given.
#[derive(Clone, Default, derive_more::Display)]
#[display("{{{_0}}}")]
pub(crate) struct Object(String);

impl Object {
    pub fn of_error(position: &str, reason: String) -> Self {
        Self::default()
            .with("position", position)
            .with("status", "error")
            .with("cost", ())
            .with("reason", reason)
    }

    pub fn with(self, name: &str, value: impl Into<serde_json::Value>) -> Self {
        self.with_raw(name, value.into())
    }

    /// A field whose value is JSON already, such as a number too large for any integer type.
    pub fn with_raw(mut self, name: &str, json: impl Display) -> Self {
        let comma = if self.0.is_empty() { "" } else { "," };
        write!(self.0, "{comma}\"{name}\":{json}").ok();
        self
    }
}
