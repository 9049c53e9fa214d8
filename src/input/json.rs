//! How does one JSON value become documents?

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::columns::{Cell, Columns};
use super::options::ReadOptions;
use super::record::{Record, excerpt};
use crate::document::Document;

/// Members under which an export or an API puts its list of records.
const WRAPPERS: [&str; 9] = ["data", "records", "items", "documents", "docs", "articles", "results", "rows", "list"];

/// Parses values, and remembers the meaning of the last one's member names, since the next will have the same.
pub(super) struct Parser<'a> {
    options: &'a ReadOptions,
    names: Vec<String>,
    columns: Result<Columns, String>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(options: &'a ReadOptions) -> Self {
        Self { options, names: Vec::new(), columns: Err("the record is empty; give it a title or text".to_owned()) }
    }

    /// The records of a value that may be one record, a list of them, or an object around such a list.
    pub(super) fn records(&mut self, json: &str) -> Vec<Result<Record, String>> {
        self.unwrap(json, 3).or_else(|error| self.unwrap(&without_nan(json), 3).or(Err(error))).unwrap_or_else(
            |error| vec![Err(format!("invalid JSON: {}", error.to_string().replace("line 1 column", "column")))],
        )
    }

    fn unwrap(&mut self, json: &str, levels: usize) -> serde_json::Result<Vec<Result<Record, String>>> {
        let inner = match json.as_bytes().first() {
            Some(b'"') => return Ok(vec![Ok(Document::new("", string(json)?).into())]),
            Some(b'[') if levels > 1 => serde_json::from_str::<Vec<&RawValue>>(json)?,
            Some(b'{') => {
                let members = members(json)?;
                self.learn(&members);
                match self.wrapped(&members).filter(|_| levels > 1) {
                    Some(list) => vec![list],
                    None => return Ok(vec![self.record(&members)]),
                }
            }
            _ => {
                serde_json::from_str::<&RawValue>(json)?;
                return Ok(vec![Err(format!("{} is not an object with a title or text", excerpt(json)))]);
            }
        };
        // A list in a list is a row without names, not more records.
        let levels = |value: &str| if json.starts_with('[') && value.starts_with('[') { 0 } else { levels - 1 };
        let records = inner.iter().map(|value| self.unwrap(value.get(), levels(value.get())));
        Ok(records.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    }

    fn learn(&mut self, members: &Members) {
        if !members.iter().map(|(name, _)| name).eq(&self.names) {
            self.names = members.iter().map(|(name, _)| name.clone()).collect();
            self.columns = Columns::find(&self.names, self.options);
        }
    }

    fn wrapped<'j>(&self, members: &Members<'j>) -> Option<&'j RawValue> {
        if self.columns.as_ref().is_ok_and(Columns::has_text) {
            return None;
        }
        let is_list = |value: &RawValue| value.get().strip_prefix('[').is_some_and(|v| v.trim_start().starts_with('{'));
        let lists: Vec<_> = members.iter().filter(|(_, value)| is_list(value)).collect();
        let usual = lists.iter().find(|(name, _)| WRAPPERS.iter().any(|usual| name.eq_ignore_ascii_case(usual)));
        usual.or(lists.first().filter(|_| lists.len() == 1 && self.columns.is_err())).map(|(_, value)| *value)
    }

    fn record(&self, members: &Members) -> Result<Record, String> {
        self.columns.as_ref()?.record(|column| {
            let (name, value) = &members[column];
            cell(value.get()).ok_or_else(|| format!("{} must be a string, a number or a list of them", excerpt(name)))
        })
    }
}

fn cell(json: &str) -> Option<Cell<'_>> {
    if !json.starts_with('[') {
        return scalar(json).map(Cell::Text);
    }
    let items: Vec<&RawValue> = serde_json::from_str(json).ok()?;
    items.iter().map(|item| scalar(item.get()).map(Cow::into_owned)).collect::<Option<_>>().map(Cell::List)
}

/// A number stays as it is written, so that a long id loses no digit.
fn scalar(json: &str) -> Option<Cow<'_, str>> {
    match json.as_bytes().first()? {
        b'"' => string(json).ok(),
        b'n' => Some("".into()),
        b'-' | b'0'..=b'9' => Some(json.into()),
        // MongoDB's `{"$oid": "…"}`, and `{"name": "…"}` or `{"text": "…"}` for a keyword.
        b'{' => {
            let is_value = |name: &str| matches!(name, "$oid" | "$numberLong" | "text" | "name");
            let (_, value) = members(json).ok()?.into_iter().find(|(name, _)| is_value(name))?;
            string(value.get()).ok()
        }
        _ => None,
    }
}

/// Read as bytes, because a crawler that cuts an emoji in two leaves half a surrogate pair, which `String` refuses.
fn string(json: &str) -> serde_json::Result<Cow<'_, str>> {
    struct Lossy;
    impl Visitor<'_> for Lossy {
        type Value = String;
        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("a string")
        }
        fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
            Ok(simdutf8::basic::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes).into(), str::to_owned))
        }
    }
    let mut deserializer = serde_json::Deserializer::from_str(json);
    let text = deserializer.deserialize_bytes(Lossy)?;
    deserializer.end().map(|()| text.into())
}

type Members<'j> = Vec<(String, &'j RawValue)>;

/// An object's members in order, with their values unparsed.
fn members(json: &str) -> serde_json::Result<Members<'_>> {
    struct InOrder;
    impl<'j> Visitor<'j> for InOrder {
        type Value = Members<'j>;
        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("an object")
        }
        fn visit_map<M: MapAccess<'j>>(self, mut map: M) -> Result<Members<'j>, M::Error> {
            std::iter::from_fn(|| map.next_entry().transpose()).collect()
        }
    }
    let mut deserializer = serde_json::Deserializer::from_str(json);
    let members = deserializer.deserialize_map(InOrder)?;
    deserializer.end().map(|()| members)
}

/// Whether a line between records is a comment, or the fence around JSON that was copied from a chat or page.
pub(super) fn is_remark(line: &[u8]) -> bool {
    matches!(line, [b'#', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..])
}

/// Python writes a missing value as `NaN`, which JSON lacks.
fn without_nan(json: &str) -> String {
    let mut in_string = false;
    let parts = json.split_inclusive('"').map(|part| {
        let repaired = if in_string { part.to_owned() } else { part.replace("NaN", "null") };
        let backslashes = part.bytes().rev().skip(1).take_while(|&byte| byte == b'\\').count();
        in_string ^= backslashes % 2 == 0;
        repaired
    });
    parts.collect()
}
