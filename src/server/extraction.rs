//! What does the API say about documents, the model and itself?

use clap::ValueEnum;
use serde_json::json;

use super::Service;
use super::fault::{Answer, Fault, JSON, json_reply, reply};
use super::query::{Call, Query, Shape};
use crate::document::Language;
use crate::extract::Extractor;
use crate::options::{Method, Options};
use crate::output::write_json_line;

fn read(service: &Service, call: &Call) -> Result<(Extractor, Query), Fault> {
    let extractor = service.live.current().extractor;
    let query = Query::read(call, extractor.options(), service.intake.limits)?;
    Ok((extractor.with_options(query.options.clone())?, query))
}

/// Each result is the command line's own line, byte for byte.
pub(super) fn extract(service: &Service, call: &Call) -> Answer {
    let (extractor, Query { documents, shape, .. }) = read(service, call)?;
    let is_list = shape == Shape::List;
    let mut body = Vec::with_capacity(512);
    body.extend(is_list.then_some(b'['));
    for (index, (document, keywords)) in documents.iter().zip(extractor.extract_many(&documents)?).enumerate() {
        body.extend((is_list && index > 0).then_some(b','));
        write_json_line(&mut body, &document.id, &keywords).map_err(Fault::internal)?;
    }
    body.extend(is_list.then_some(b']'));
    Ok(reply(if shape == Shape::Lines { "application/x-ndjson" } else { JSON }, body))
}

pub(super) fn explain(service: &Service, call: &Call) -> Answer {
    let (extractor, query) = read(service, call)?;
    let [document] = &query.documents[..] else { return Err(Fault::request("explain takes one document")) };
    Ok(reply(JSON, serde_json::to_vec(&extractor.explain(document, query.term.as_deref())?)?))
}

pub(super) fn model(service: &Service, _: &Call) -> Answer {
    let current = service.live.current();
    let extractor = &current.extractor;
    let info = |language| extractor.model(language).ok().map(|model| model.info());
    let is_usable = |&&method: &&Method| extractor.with_options(Options { method, ..Options::default() }).is_ok();
    Ok(json_reply(&json!({
        "models": {"zh": info(Language::Chinese), "en": info(Language::English)},
        "dictionary_entries": current.dictionary.len(),
        "methods": Method::value_variants().iter().filter(is_usable).collect::<Vec<_>>(),
        "options": extractor.options(),
        "notice": extractor.notice(),
    })))
}

/// A broken file is no reason for a load balancer to drop the server, so the status code stays 200.
pub(super) fn health(service: &Service, call: &Call) -> Answer {
    let current = service.live.current();
    // A fault names a path, and may quote a dictionary.
    let shown = |fault| if call.is_trusted { fault } else { "a file did not load; send the token to see which" };
    Ok(json_reply(&json!({
        "status": if current.faults.is_empty() { "ok" } else { "stale" },
        "faults": current.faults.iter().map(|fault| shown(fault.as_str())).collect::<Vec<_>>(),
        "reloads": current.reloads,
        "requests": service.intake.places_in_use(),
        "limits": service.intake.limits,
        "tasks": {"label": service.labelling.is_some(), "dictionary": service.review.is_some()},
        "version": env!("CARGO_PKG_VERSION"),
    })))
}
