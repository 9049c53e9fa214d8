//! Which article is labelled next, and what is suggested for it?

use std::cmp::Reverse;
use std::path::Path;
use std::sync::{Arc, Mutex};

use axum::http::StatusCode;
use foldhash::{HashMap, HashSet};
use serde::Deserialize;
use serde_json::{Value, json};

use super::fault::{Answer, Fault, json_reply};
use super::label_file::{Label, LabelFile, key_of};
use super::live::Current;
use super::query::Call;
use super::{Report, Service, lock};
use crate::document::{Document, Keyword};
use crate::error::Result;
use crate::options::Options;

/// One for each digit key.
const SUGGESTIONS: usize = 9;
/// How many of the best keywords say how certain the model is.
const JUDGED: usize = 5;
const LISTED: usize = 20;
const MOST_KEYWORDS: usize = 200;
const MOST_KEYWORD_CHARS: usize = 200;

pub(crate) struct Labelling {
    articles: Arc<[Document]>,
    /// The first article with each key.
    places: HashMap<u64, usize>,
    file: Mutex<LabelFile>,
    queue: Mutex<Queue>,
}

/// The articles' keys, least certain first, by the model after so many reloads.
struct Queue {
    keys: Arc<[u64]>,
    model_reloads: u64,
}

impl Labelling {
    pub(crate) fn new(articles: Arc<[Document]>, labels: &Path, current: &Current, report: Report) -> Result<Self> {
        let file = LabelFile::open(labels, report)?.into();
        let places = articles.iter().enumerate().rev().map(|(place, article)| (key_of(article), place)).collect();
        let queue = Queue::rank(&articles, &places, current)?.into();
        Ok(Self { articles, places, file, queue })
    }

    fn of(service: &Service) -> Result<&Self, Fault> {
        service.labelling.as_ref().ok_or_else(|| Fault::not_enabled("--articles PATH --labels FILE"))
    }

    fn find(&self, key: &str) -> Result<(u64, &Document), Fault> {
        let found = u64::from_str_radix(key, 16).ok().and_then(|key| self.places.get_key_value(&key));
        let unknown = || Fault::new(StatusCode::NOT_FOUND, "no_article", "no article has this key; see GET /v1/labels");
        found.map(|(&key, &place)| (key, &self.articles[place])).ok_or_else(unknown)
    }

    /// A retrained model is unsure of other articles, so it gets to order them anew.
    fn keys(&self, service: &Service) -> Result<Arc<[u64]>> {
        let (mut queue, current) = (lock(&self.queue), service.live.current());
        if queue.model_reloads != current.model_reloads {
            *queue = service.pool.install(|| Queue::rank(&self.articles, &self.places, &current))?;
        }
        Ok(Arc::clone(&queue.keys))
    }

    fn heading(&self, key: u64) -> Value {
        let Document { title, text, .. } = &self.articles[self.places[&key]];
        let opening: String = if title.trim().is_empty() { text } else { title }.trim().chars().take(80).collect();
        json!({"key": format!("{key:016x}"), "heading": opening})
    }
}

impl Queue {
    fn rank(articles: &[Document], places: &HashMap<u64, usize>, current: &Current) -> Result<Self> {
        let keywords = current.extractor.with_options(options(current, false))?.extract_many(articles)?;
        // An article with nothing to suggest has nothing to teach, so it goes last.
        let rank = |(&key, &place): (&u64, &usize)| (certainty(&keywords[place]).unwrap_or(f32::INFINITY), place, key);
        let mut ranked: Vec<_> = places.iter().map(rank).collect();
        ranked.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        Ok(Self { keys: ranked.iter().map(|&(.., key)| key).collect(), model_reloads: current.model_reloads })
    }
}

fn options(current: &Current, spans: bool) -> Options {
    Options { k: Some(SUGGESTIONS), threshold: None, spans, ..current.extractor.options().clone() }
}

/// With the forest, the share of its best keywords that it expects to be right.
fn certainty(keywords: &[Keyword]) -> Option<f32> {
    let best = &keywords[..keywords.len().min(JUDGED)];
    (!best.is_empty()).then(|| best.iter().map(|keyword| keyword.score).sum::<f32>() / best.len() as f32)
}

pub(super) fn progress(service: &Service, call: &Call) -> Answer {
    let labelling = Labelling::of(service)?;
    let limit = call.parameter("limit").map_or(Ok(LISTED), |limit| limit.parse());
    let limit = limit.map_err(|_| Fault::request("`limit` must be a whole number"))?;
    let keys = labelling.keys(service)?;
    let mut file = lock(&labelling.file);
    let file = file.lock().map_err(Fault::storage)?;
    let mut done: Vec<_> = keys.iter().filter_map(|&key| Some((Reverse(file.get(key)?.1), key))).collect();
    done.sort_unstable();
    let next = keys.iter().filter(|&&key| file.get(key).is_none());
    Ok(json_reply(&json!({
        "total": keys.len(),
        "labelled": done.len(),
        "next": next.take(limit).map(|&key| labelling.heading(key)).collect::<Value>(),
        "recent": done.iter().take(limit).map(|&(_, key)| labelling.heading(key)).collect::<Value>(),
    })))
}

pub(super) fn article(service: &Service, call: &Call) -> Answer {
    let (labelling, current) = (Labelling::of(service)?, service.live.current());
    let (key, article) = labelling.find(&call.required("key")?)?;
    let suggestions = current.extractor.with_options(options(&current, true))?.extract(article)?;
    let label = lock(&labelling.file).lock().map_err(Fault::storage)?.get(key).map(|(label, _)| label.clone());
    Ok(json_reply(&json!({
        "key": format!("{key:016x}"), "id": article.id, "title": article.title, "text": article.text,
        "certainty": certainty(&suggestions), "suggestions": suggestions, "label": label,
    })))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Submission {
    key: String,
    keywords: Vec<String>,
    #[serde(default)]
    rejected: Vec<String>,
    /// Without it, a label that somebody else saved meanwhile stays.
    #[serde(default)]
    replace: bool,
}

pub(super) fn save(service: &Service, call: &Call) -> Answer {
    let labelling = Labelling::of(service)?;
    let submission: Submission = serde_json::from_str(call.text()?)?;
    let (key, article) = labelling.find(&submission.key)?;
    let label = Label { keywords: tidy(&submission.keywords)?, rejected: tidy(&submission.rejected)? };
    let mut file = lock(&labelling.file);
    let mut file = file.lock().map_err(Fault::storage)?;
    if !submission.replace && file.get(key).is_some_and(|(old, _)| *old != label) {
        let message = r#"the article has another label already; send "replace": true to replace it"#;
        return Err(Fault::new(StatusCode::CONFLICT, "labelled_already", message));
    }
    file.save(article, label.clone()).map_err(Fault::storage)?;
    Ok(json_reply(&json!({"key": submission.key, "label": label})))
}

/// A selection in the text brings its line breaks along.
fn tidy(keywords: &[String]) -> Result<Vec<String>, Fault> {
    if keywords.len() > MOST_KEYWORDS || keywords.iter().any(|keyword| keyword.chars().count() > MOST_KEYWORD_CHARS) {
        let limits = format!("{MOST_KEYWORDS} keywords, of at most {MOST_KEYWORD_CHARS} characters each");
        return Err(Fault::request(format_args!("a label has at most {limits}")));
    }
    let mut seen = HashSet::default();
    let spaced = keywords.iter().map(|keyword| keyword.split_whitespace().collect::<Vec<_>>().join(" "));
    Ok(spaced.filter(|keyword| !keyword.is_empty() && seen.insert(keyword.clone())).collect())
}
