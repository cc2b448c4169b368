//! The keys of a puzzle file, and the form of each one's value.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use toml::Spanned;

use crate::error::Result;

pub(crate) const KEYS: [&str; 16] = [
    "size",
    "cells",
    "links",
    "wrap",
    "home",
    "build",
    "costs",
    "goals",
    "walls",
    "name",
    "description",
    "metric",
    "goal",
    "blocks",
    "rails",
    "spelling",
];
/// The keys that no title resembles. One may well start with "Name" or "Balls".
pub(crate) const UNLIKE_TITLES: &[&str] = KEYS.split_at(8).0;
pub(crate) const SUM_KEYS: [&str; 3] = ["sum", "blank", "cells"];

pub(crate) type Numbers = Spanned<Vec<Spanned<i64>>>;

#[derive(Deserialize)]
pub(crate) struct PuzzleKeys {
    pub size: Option<Numbers>,
    pub cells: Option<Spanned<i64>>,
    pub links: Option<Spanned<Vec<Numbers>>>,
    pub walls: Option<Spanned<Vec<Numbers>>>,
    pub name: Option<Spanned<String>>,
    pub description: Option<Spanned<String>>,
    pub metric: Option<Spanned<String>>,
    pub goal: Option<Spanned<String>>,
    pub blocks: Option<Spanned<bool>>,
    pub rails: Option<Spanned<bool>>,
    pub spelling: Option<Spanned<String>>,
    pub wrap: Option<Spanned<bool>>,
    pub home: Option<Spanned<String>>,
    pub build: Option<Spanned<OneOrMany<String>>>,
    #[serde(default)]
    pub costs: BTreeMap<String, Spanned<i64>>,
    #[serde(default)]
    pub goals: BTreeMap<String, Spanned<GoalValue>>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "expected goals' names in quotes for build, or cells' numbers for a sum"
)]
pub(crate) enum OneOrMany<T> {
    Many(Vec<T>),
    One(T),
}

impl<T> OneOrMany<T> {
    pub fn items(&self) -> &[T] {
        match self {
            Self::Many(items) => items,
            Self::One(item) => std::slice::from_ref(item),
        }
    }
}

pub(crate) enum GoalValue {
    One(String),
    AnyOf(Vec<Spanned<String>>),
    Sum(SumKeys),
}

#[derive(Deserialize)]
pub(crate) struct SumKeys {
    pub sum: Spanned<i64>,
    pub blank: Option<Spanned<i64>>,
    pub cells: Spanned<OneOrMany<OneOrMany<i64>>>,
}

// By hand, since an untagged enum would forget the lines of a list's positions.
impl<'de> Deserialize<'de> for GoalValue {
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        value.deserialize_any(GoalVisitor)
    }
}

struct GoalVisitor;

impl<'de> Visitor<'de> for GoalVisitor {
    type Value = GoalValue;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            "a position in quotes, a list of them, or { sum = 5, cells = [[1, 4], [2, 3]] }",
        )
    }

    fn visit_str<E>(self, text: &str) -> Result<GoalValue, E> {
        Ok(GoalValue::One(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<GoalValue, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list)).map(GoalValue::AnyOf)
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<GoalValue, A::Error> {
        SumKeys::deserialize(MapAccessDeserializer::new(table)).map(GoalValue::Sum)
    }
}
