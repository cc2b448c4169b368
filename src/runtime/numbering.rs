//! Numbers for values, in the order that they are met.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// Gives each different value the next number.
pub(crate) struct Numbering<T> {
    numbers: FxHashMap<T, u32>,
    pub values: Vec<T>,
}

impl<T: Clone + Eq + Hash> Numbering<T> {
    pub fn new() -> Self {
        Self {
            numbers: FxHashMap::default(),
            values: Vec::new(),
        }
    }

    pub fn find(&self, value: &T) -> Option<u32> {
        self.numbers.get(value).copied()
    }

    #[inline(always)]
    pub fn number(&mut self, value: T) -> u32 {
        match self.numbers.get(&value) {
            Some(&number) => number,
            None => self.add(value),
        }
    }

    fn add(&mut self, value: T) -> u32 {
        self.numbers.insert(value.clone(), self.values.len() as u32);
        self.values.push(value);
        self.values.len() as u32 - 1
    }
}
