//! Which documents and options does a request hold?

use std::collections::BTreeMap;

use axum::http::Uri;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

use super::fault::Fault;
use super::intake::Limits;
use crate::document::Document;
use crate::input::{ReadOptions, documents_from_json};
use crate::options::Options;

/// A request that has been let in.
pub(super) struct Call<'a> {
    pub(super) uri: &'a Uri,
    pub(super) body: &'a [u8],
    /// Whether it has the token, or needs none.
    pub(super) is_trusted: bool,
}

impl Call<'_> {
    pub(super) fn text(&self) -> Result<&str, Fault> {
        let text = simdutf8::basic::from_utf8(self.body).map_err(|_| Fault::request("the body must be in UTF-8"))?;
        Ok(text.trim_start_matches('\u{FEFF}'))
    }

    fn parameters(&self) -> form_urlencoded::Parse<'_> {
        form_urlencoded::parse(self.uri.query().unwrap_or_default().as_bytes())
    }

    pub(super) fn parameter(&self, name: &str) -> Option<String> {
        self.parameters().find(|(given, _)| given == name).map(|(_, value)| value.into_owned())
    }

    pub(super) fn required(&self, name: &str) -> Result<String, Fault> {
        let value = self.parameter(name).filter(|value| !value.trim().is_empty());
        value.ok_or_else(|| Fault::request(format_args!("the query string must give `{name}`")))
    }
}

/// How the documents came, and so how their results go back.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    One,
    List,
    Lines,
}

/// What is asked of the extractor.
pub(super) struct Query {
    pub(super) documents: Vec<Document>,
    pub(super) shape: Shape,
    pub(super) options: Options,
    /// The phrase to explain.
    pub(super) term: Option<String>,
}

type Members<'a> = BTreeMap<String, &'a RawValue>;

impl Query {
    /// What the request leaves unsaid is as in `defaults`.
    pub(super) fn read(call: &Call, defaults: &Options, limits: Limits) -> Result<Self, Fault> {
        let values = serde_json::Deserializer::from_str(call.text()?).into_iter::<&RawValue>();
        let values: Vec<&RawValue> = values.take(limits.max_batch as usize + 1).collect::<Result<_, _>>()?;
        limits.check_batch(values.len())?;
        let members: Members = match values[..] {
            [] => return Err(Fault::request(r#"the body is empty; send a document such as {"text": "…"}"#)),
            [one] if one.get().starts_with('{') => serde_json::from_str(one.get())?,
            _ => Members::new(),
        };
        let (shape, documents) = match (members.get("documents"), &values[..]) {
            (Some(list), _) => (Shape::List, batch(list.get(), limits)?),
            (None, [list]) if list.get().starts_with('[') => (Shape::List, batch(list.get(), limits)?),
            (None, [one]) => (Shape::One, documents(one.get(), 1)?),
            (None, lines) => (Shape::Lines, documents(&serde_json::to_string(lines)?, lines.len())?),
        };
        let term = members.get("term").map(|term| serde_json::from_str::<Option<String>>(term.get()));
        let term = term.transpose().map_err(|_| Fault::request("`term` must be a string"))?.flatten();
        let options = options(call, &members, defaults)?;
        Ok(Self { documents, shape, options, term: term.or_else(|| call.parameter("term")) })
    }
}

fn batch(list: &str, limits: Limits) -> Result<Vec<Document>, Fault> {
    let items = serde_json::from_str::<Vec<IgnoredAny>>(list);
    let count = items.map_err(|_| Fault::request("`documents` must be a list"))?.len();
    limits.check_batch(count)?;
    documents(list, count)
}

/// Files may wrap their records in other ways, but here each result must answer to one item of the request.
fn documents(json: &str, count: usize) -> Result<Vec<Document>, Fault> {
    let documents = documents_from_json(json, "request", &ReadOptions { ignore_keywords: true, ..Default::default() })?;
    if documents.len() == count {
        return Ok(documents);
    }
    Err(Fault::request("a batch must be a list of documents, alone or under `documents`"))
}

fn options(call: &Call, members: &Members, defaults: &Options) -> Result<Options, Fault> {
    let mut all = json!(defaults);
    let mut given: Vec<(String, Value)> = Vec::new();
    given.extend(call.parameters().filter(|(name, _)| name != "term").map(|(name, text)| (name.into(), typed(&text))));
    for (name, value) in members {
        // A document may have members of its own, such as its author; the wrapping of a batch has no reason to.
        let is_option = all.get(name.replace('-', "_")).is_some() || members.contains_key("documents");
        match name.as_str() {
            "documents" | "term" => {}
            "options" => given.extend(
                serde_json::from_str::<Option<Map<String, Value>>>(value.get())
                    .map_err(|_| Fault::options("`options` must be an object"))?
                    .unwrap_or_default(),
            ),
            _ if is_option => given.push((name.clone(), serde_json::from_str(value.get())?)),
            _ => {}
        }
    }
    let mut own = json!({});
    for (name, value) in given {
        let member = name.replace('-', "_");
        (own[&member], all[&member]) = (value.clone(), value);
        // One at a time, so that a fault has a name.
        Options::deserialize(&own).map_err(|error| Fault::options(format_args!("option `{name}`: {error}")))?;
    }
    let options = Options::deserialize(&all)?;
    Options::deserialize(&own)?.check_parameters_are_used(&[options.method])?;
    Ok(options)
}

/// A query string has only text: `k=3`, `spans`, `weights=0.1,0.9,0` and `method=tfidf` are read as they are meant.
fn typed(text: &str) -> Value {
    let value = serde_json::from_str(if text.is_empty() { "true" } else { text });
    value.or_else(|_| serde_json::from_str(&format!("[{text}]"))).unwrap_or_else(|_| text.into())
}
