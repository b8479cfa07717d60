//! The `key=value` list of a SPEC.

use crate::prices::Weights;
use crate::{Refusal, quoted, refuse};
use alloc::{format, vec::Vec};
use core::ops::RangeInclusive;

/// Options that have not been taken yet, and the keys that have been asked for.
pub struct Options<'a> {
    given: Vec<(&'a str, &'a str)>,
    known: Vec<&'static str>,
}

impl<'a> Options<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Refusal> {
        let mut given = Vec::new();
        for item in text.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            let Some((key, value)) = item.split_once('=') else {
                refuse!("{} is not key=value; join a list with '+', as in bases=2+3", quoted(item))
            };
            given.push((key.trim(), value.trim()));
        }
        Ok(Self { given, known: Vec::new() })
    }

    fn take(&mut self, key: &'static str) -> Option<&'a str> {
        self.known.push(key);
        let index = self.given.iter().position(|(given, _)| *given == key)?;
        Some(self.given.remove(index).1)
    }

    pub fn number(&mut self, key: &'static str, range: RangeInclusive<u32>) -> Result<Option<u32>, Refusal> {
        self.take(key).map(|text| number(key, text, &range)).transpose()
    }

    pub fn numbers(&mut self, key: &'static str, range: RangeInclusive<u32>) -> Result<Option<Vec<u32>>, Refusal> {
        let Some(text) = self.take(key) else { return Ok(None) };
        let list = text.split('+').map(|item| number(key, item.trim(), &range)).collect::<Result<Vec<_>, _>>()?;
        let mut sorted = list.clone();
        sorted.sort_unstable();
        if let Some(pair) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
            refuse!("{key} lists {} twice", pair[0]);
        }
        Ok(Some(list))
    }

    pub fn weight(&mut self, key: &'static str, default: f64) -> Result<f64, Refusal> {
        let Some(text) = self.take(key) else { return Ok(default) };
        match Weights::parse_one(text) {
            Some(weight) => Ok(weight),
            _ => refuse!("{key} must be a number from 0 to {}, not {}", Weights::LIMIT, quoted(text)),
        }
    }

    pub fn choice<T: Copy>(&mut self, key: &'static str, choices: &[(T, &str)]) -> Result<Option<T>, Refusal> {
        let Some(text) = self.take(key) else { return Ok(None) };
        if let Some((choice, _)) = choices.iter().find(|(_, name)| *name == text) {
            return Ok(Some(*choice));
        }
        let names: Vec<_> = choices.iter().map(|(_, name)| *name).collect();
        refuse!("{key} must be one of {}, not {}", names.join(", "), quoted(text))
    }

    /// Refuses whatever is left.
    pub fn finish(self, method: &str) -> Result<(), Refusal> {
        match self.given.first() {
            None => Ok(()),
            Some((key, _)) if self.known.contains(key) => refuse!("{key} is given twice"),
            Some((key, _)) => refuse!("{method} has no option {}; it takes {}", quoted(key), self.known.join(", ")),
        }
    }
}

fn number(key: &str, text: &str, range: &RangeInclusive<u32>) -> Result<u32, Refusal> {
    text.parse().ok().filter(|n| range.contains(n)).ok_or_else(|| {
        let (low, high) = (range.start(), range.end());
        Refusal::Method(format!("{key} must be a whole number from {low} to {high}, not {}", quoted(text)))
    })
}

/// The name of `choice` among `choices`.
pub fn name_of<T: PartialEq>(choice: T, choices: &[(T, &'static str)]) -> &'static str {
    choices.iter().find(|(other, _)| *other == choice).expect("every choice has a name").1
}
