//! Which extractor is serving now, and when is it replaced?
//!
//! A request takes the current one and keeps it to the end, so a reload never makes it wait or fail.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::stamp::Stamp;
use super::{Report, lock};
use crate::dictionary::Dictionary;
use crate::document::Document;
use crate::error::Result;
use crate::extract::Extractor;
use crate::model::Model;
use crate::options::Options;

/// Files are polled, which also works on network disks and through the links that container platforms swap.
pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(200);

/// What an extractor is made from.
pub(crate) struct Sources {
    pub(crate) model: Option<PathBuf>,
    pub(crate) dictionary_files: Vec<PathBuf>,
    pub(crate) read_dictionary: Box<dyn Fn() -> Result<Dictionary> + Send>,
    pub(crate) options: Options,
}

/// The last good state.
#[derive(Clone)]
pub(crate) struct Current {
    pub(super) extractor: Extractor,
    pub(crate) dictionary: Arc<Dictionary>,
    model: Option<Model>,
    pub(super) reloads: u64,
    pub(super) model_reloads: u64,
    /// Why files as they are now are not serving.
    pub(super) faults: Vec<String>,
}

pub(crate) struct Live {
    current: Mutex<Current>,
    /// Held for the whole of a reload, so that an older reading never replaces a newer.
    watch: Mutex<Watch>,
    report: Report,
}

/// The model and the dictionaries are reloaded apart, so that a fault in one does not hold back the other.
struct Watch {
    sources: Sources,
    model: Files,
    dictionary: Files,
}

struct Files {
    paths: Vec<PathBuf>,
    seen: Vec<Stamp>,
    read: Vec<Stamp>,
    fault: Option<String>,
}

#[derive(Clone, Copy)]
enum Part {
    Model,
    Dictionary,
}

impl Live {
    pub(crate) fn load(sources: Sources, report: Report) -> Result<Self> {
        let files = (Files::new(sources.model.as_slice()), Files::new(&sources.dictionary_files));
        let model = sources.model.as_ref().map(Model::load).transpose()?;
        let dictionary = Arc::new((sources.read_dictionary)()?);
        let extractor = Extractor::new(model.clone(), &dictionary, sources.options.clone())?;
        // The segmenter, the tagger and the built-in models unpack on first use, which no request should wait for.
        for text in ["預熱分詞", "Warming up"] {
            let _ = Extractor::default().extract(&Document::new("", text));
        }
        let current = Current { extractor, dictionary, model, reloads: 0, model_reloads: 0, faults: Vec::new() };
        Ok(Self {
            current: current.into(),
            watch: Watch { sources, model: files.0, dictionary: files.1 }.into(),
            report,
        })
    }

    pub(crate) fn current(&self) -> Current {
        lock(&self.current).clone()
    }

    /// Reloads what has changed and then stood still for one poll, since a file may be half written.
    pub(super) fn poll(&self) {
        let mut watch = lock(&self.watch);
        for part in [Part::Model, Part::Dictionary] {
            let files = watch.files(part);
            let stamps = stamps(&files.paths);
            let is_due = stamps == files.seen && stamps != files.read;
            files.seen = stamps;
            if is_due {
                self.reload(&mut watch, part);
            }
        }
    }

    /// Makes the server's own edit live now, or says why it is not.
    pub(super) fn reload_dictionary(&self) -> Option<String> {
        let mut watch = lock(&self.watch);
        while !self.reload(&mut watch, Part::Dictionary) {
            std::thread::sleep(POLL_INTERVAL);
        }
        watch.dictionary.fault.clone()
    }

    /// Does nothing, and says so, if the files change while they are read.
    fn reload(&self, watch: &mut Watch, part: Part) -> bool {
        let (before, old) = (stamps(&watch.files(part).paths), self.current());
        let outcome = rebuild(old.clone(), &watch.sources, part);
        let files = watch.files(part);
        if stamps(&files.paths) != before {
            return false;
        }
        (files.read, files.fault) = (before, outcome.as_ref().err().map(ToString::to_string));
        let line = match (&files.fault, part) {
            (Some(fault), _) => format!("warning: {fault}; the last good version is still serving"),
            (None, Part::Model) => "reloaded the model".into(),
            (None, Part::Dictionary) => "reloaded the dictionaries".into(),
        };
        let faults = watch.model.fault.iter().chain(&watch.dictionary.fault).cloned().collect();
        // `old` outlives the swap, so that nothing large is freed under the lock that requests take.
        *lock(&self.current) = Current { faults, ..outcome.unwrap_or_else(|_| old.clone()) };
        (self.report)(&line);
        true
    }
}

fn rebuild(mut next: Current, sources: &Sources, part: Part) -> Result<Current> {
    match part {
        Part::Model => {
            next.model = sources.model.as_ref().map(Model::load).transpose()?;
            next.model_reloads += 1;
        }
        Part::Dictionary => next.dictionary = Arc::new((sources.read_dictionary)()?),
    }
    next.extractor = Extractor::new(next.model.clone(), &next.dictionary, sources.options.clone())?;
    next.reloads += 1;
    Ok(next)
}

impl Watch {
    fn files(&mut self, part: Part) -> &mut Files {
        match part {
            Part::Model => &mut self.model,
            Part::Dictionary => &mut self.dictionary,
        }
    }
}

impl Files {
    fn new(paths: &[PathBuf]) -> Self {
        let read = stamps(paths);
        Self { paths: paths.to_vec(), seen: read.clone(), read, fault: None }
    }
}

fn stamps(paths: &[PathBuf]) -> Vec<Stamp> {
    paths.iter().map(|path| Stamp::of(path)).collect()
}
