//! JSON objects that keep their fields in order, and numbers of any size.

use std::fmt::{self, Display};

use serde::ser::{Error, Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

/// One JSON object, with its fields in the order given.
#[derive(Clone, Default)]
pub(crate) struct Object(Vec<(&'static str, Box<RawValue>)>);

/// A number that keeps all the digits that it prints, even if no integer type holds it.
pub(crate) struct Digits<T>(pub T);

impl Object {
    pub fn of_error(position: &str, reason: String) -> Self {
        Self::default()
            .with("position", position)
            .with("status", "error")
            .with("cost", ())
            .with("reason", reason)
    }

    /// As [`Self::with`], unless there is no value.
    pub fn with_any(self, name: &'static str, value: Option<impl Serialize>) -> Self {
        value.iter().fold(self, |all, it| all.with(name, it))
    }

    /// What JSON cannot hold is null.
    pub fn with(mut self, name: &'static str, value: impl Serialize) -> Self {
        self.0
            .push((name, to_raw_value(&value).unwrap_or_default()));
        self
    }
}

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).or(Err(fmt::Error))?)
    }
}

impl<T: Display> Serialize for Digits<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let digits = RawValue::from_string(self.0.to_string());
        digits.map_err(Error::custom)?.serialize(serializer)
    }
}
