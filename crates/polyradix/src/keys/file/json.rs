//! The JSON of a key file, read so that one odd member spoils only its own key, and no secret is copied.

use super::bad;
use crate::Error;
use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::Value;

/// The members that hold a secret, in every registered type of key and in Azure's.
pub const PRIVATE: [&str; 10] = ["d", "p", "q", "dp", "dq", "qi", "oth", "k", "priv", "key_hsm"];

/// A `T`, or whatever else stands in its place.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum Maybe<T> {
    Is(T),
    Null(()),
    Other(IgnoredAny),
}

/// A string that stays in the file's own text, which is wiped, unless it has escapes.
#[derive(Deserialize)]
pub struct Text<'f>(#[serde(borrow)] pub Cow<'f, str>);

/// A key, or a set of them. Its members keep their order, and may repeat a name.
#[derive(Default)]
pub struct Object<'f> {
    pub keys: Option<Vec<Maybe<Object<'f>>>>,
    pub private: Vec<(String, Maybe<Text<'f>>)>,
    pub others: Vec<(String, Value)>,
}

struct Members;

impl<'f> Visitor<'f> for Members {
    type Value = Object<'f>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'f>>(self, mut map: A) -> Result<Object<'f>, A::Error> {
        let mut object = Object::default();
        while let Some(name) = map.next_key::<String>()? {
            match name.as_str() {
                "keys" if object.keys.is_some() => return Err(serde::de::Error::duplicate_field("keys")),
                "keys" => object.keys = map.next_value()?,
                _ if PRIVATE.contains(&name.to_lowercase().as_str()) => object.private.push((name, map.next_value()?)),
                _ => object.others.push((name, map.next_value()?)),
            }
        }
        Ok(object)
    }
}

impl<'f> Deserialize<'f> for Object<'f> {
    fn deserialize<D: Deserializer<'f>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members)
    }
}

fn only<'m, T>(members: &'m [(String, T)], name: &str) -> Result<Option<&'m T>, Error> {
    let mut found = members.iter().filter(|(own, _)| own == name).map(|(_, value)| value);
    match (found.next(), found.next()) {
        (first, None) => Ok(first),
        _ => bad(format!("the JSON Web Key has its {name} twice")),
    }
}

fn mistyped<T>(name: &str, wanted: &str) -> Result<T, Error> {
    bad(format!("the {name} of the JSON Web Key has the wrong type: it must be {wanted}"))
}

impl<'f> Object<'f> {
    pub fn parse(text: &'f str) -> Result<Self, Error> {
        serde_json::from_str(text).or_else(|error| {
            let cause = match error.classify() {
                serde_json::error::Category::Data => "has its keys twice, or of the wrong type,",
                serde_json::error::Category::Eof => "is cut short",
                _ => "is not valid JSON",
            };
            bad(format!("the JSON Web Key {cause} at line {}, column {}", error.line(), error.column()))
        })
    }

    /// A member that is not private. One that is `null` counts as absent.
    pub fn value(&self, name: &str) -> Result<Option<&Value>, Error> {
        Ok(only(&self.others, name)?.filter(|value| !value.is_null()))
    }

    pub fn text(&self, name: &str) -> Result<Option<&str>, Error> {
        if PRIVATE.contains(&name) {
            return match only(&self.private, name)? {
                Some(Maybe::Is(Text(text))) => Ok(Some(text)),
                Some(Maybe::Other(_)) => mistyped(name, "a string"),
                Some(Maybe::Null(())) | None => Ok(None),
            };
        }
        self.value(name)?.map(|value| value.as_str().map_or_else(|| mistyped(name, "a string"), Ok)).transpose()
    }

    pub fn texts(&self, name: &str) -> Result<Option<Vec<String>>, Error> {
        self.value(name)?
            .map(|value| Vec::deserialize(value).or_else(|_| mistyped(name, "a list of strings")))
            .transpose()
    }
}
