//! How are labels kept, so that none that was confirmed is ever lost?
//!
//! A new label is appended, and a correction replaces the file in one step, so `train` sees each article once. The
//! file is read again whenever something else has written to it, such as an editor or a second server.

use std::fs::{self, File, OpenOptions};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::Report;
use super::stamp::Stamp;
use crate::atomic;
use crate::document::Document;
use crate::error::{Error, Result};
use crate::input::files::extension;
use crate::input::{ReadOptions, documents_from_json};

/// Names an article by its words, since ids may repeat, or shift when the file of articles is edited. Never stored.
pub(super) fn key_of(document: &Document) -> u64 {
    let mut hasher = DefaultHasher::new();
    (document.title.trim(), document.text.trim()).hash(&mut hasher);
    hasher.finish()
}

/// What somebody decided about an article.
#[derive(Clone, Default, PartialEq, Serialize)]
pub(super) struct Label {
    pub(super) keywords: Vec<String>,
    /// Kept so that the page can show them again. Training takes all but the keywords to be wrong anyway.
    pub(super) rejected: Vec<String>,
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    document: &'a Document,
    rejected: &'a [String],
}

pub(super) struct LabelFile {
    path: PathBuf,
    stamp: Option<Stamp>,
    /// Each article's label, and where its line lies.
    labels: HashMap<u64, (Label, Range<usize>)>,
    report: Report,
}

/// The file while no other keyforest can write to it.
pub(super) struct Locked<'a> {
    file: &'a mut LabelFile,
    folder: Option<File>,
}

impl LabelFile {
    /// Makes the file if there is none, so that a path that cannot be written is found before any work is done.
    pub(super) fn open(path: &Path, report: Report) -> Result<Self> {
        let is_compressed = path.extension().is_some_and(|last| last.eq_ignore_ascii_case("gz"));
        if is_compressed || !matches!(extension(path).as_str(), "jsonl" | "ndjson" | "json") {
            return Err(Error::Options(format!("{}: labels are JSON Lines; end the name in .jsonl", path.display())));
        }
        let mut file = Self { path: path.into(), stamp: None, labels: HashMap::default(), report };
        file.lock()?;
        Ok(file)
    }

    pub(super) fn lock(&mut self) -> Result<Locked<'_>> {
        let folder = atomic::lock_folder(&self.path);
        if self.stamp != Some(Stamp::of(&self.path)) {
            self.read()?;
        }
        Ok(Locked { file: self, folder })
    }

    fn appender(&self) -> io::Result<File> {
        OpenOptions::new().create(true).append(true).open(&self.path)
    }

    fn read(&mut self) -> Result<()> {
        self.stamp = None;
        let mut file = self.appender().map_err(Error::io(&self.path))?;
        let bytes = fs::read(&self.path).map_err(Error::io(&self.path))?;
        let (mut labels, mut start) = (HashMap::default(), 0);
        for (number, line) in (1..).zip(bytes.split_inclusive(|&byte| byte == b'\n')) {
            let place = format!("{}:{number}", self.path.display());
            if is_cut_short(line) {
                file.set_len(start as u64).map_err(Error::io(&self.path))?;
                (self.report)(&format!("warning: {place}: removed a label whose saving was cut short"));
                break;
            }
            let parsed = parse(line).map_err(|cause| Error::Input { place, cause })?;
            let ending: &[u8] = if line.ends_with(b"\n") { b"" } else { b"\n" };
            file.write_all(ending).map_err(Error::io(&self.path))?;
            let range = start..start + line.len() + ending.len();
            start = range.end;
            labels.extend(parsed.map(|(key, label)| (key, (label, range))));
        }
        (self.labels, self.stamp) = (labels, Some(Stamp::of(&self.path)));
        Ok(())
    }

    fn append(&self, line: &[u8]) -> io::Result<Range<usize>> {
        let mut file = self.appender()?;
        let start = file.metadata()?.len();
        // A full disk must not leave half a line.
        file.write_all(line).and_then(|()| file.sync_data()).inspect_err(|_| drop(file.set_len(start)))?;
        Ok(start as usize..start as usize + line.len())
    }
}

impl Locked<'_> {
    /// An article's label, with a number that grows down the file.
    pub(super) fn get(&self, key: u64) -> Option<(&Label, usize)> {
        self.file.labels.get(&key).map(|(label, line)| (label, line.start))
    }

    /// Returns once the label is on disk.
    pub(super) fn save(&mut self, article: &Document, label: Label) -> Result<()> {
        let (file, key) = (&mut *self.file, key_of(article));
        let document = &article.clone().with_keywords(&label.keywords);
        let mut line = serde_json::to_vec(&Line { document, rejected: &label.rejected }).expect("strings serialise");
        line.push(b'\n');
        if let Some((_, old)) = file.labels.get(&key) {
            let bytes = fs::read(&file.path).map_err(Error::io(&file.path))?;
            atomic::write(&file.path, &[&bytes[..old.start], &line, &bytes[old.end..]].concat())?;
            file.read()?;
        } else {
            let range = file.append(&line).map_err(Error::io(&file.path))?;
            file.labels.insert(key, (label, range));
            file.stamp = Some(Stamp::of(&file.path));
        }
        // A new or replaced file outlasts a power cut only once its folder is written too. Not all disks can be asked.
        let _ = self.folder.as_ref().map(File::sync_all);
        Ok(())
    }
}

/// Whether this is the start of one of our own lines, as a crash in mid-write leaves it. It was never confirmed.
fn is_cut_short(line: &[u8]) -> bool {
    let is_ours = line.iter().zip(br#"{"id":""#).all(|(found, opening)| found == opening);
    is_ours && !line.ends_with(b"\n") && serde_json::from_slice::<IgnoredAny>(line).is_err_and(|error| error.is_eof())
}

fn parse(line: &[u8]) -> Result<Option<(u64, Label)>, String> {
    #[derive(Deserialize)]
    struct Rejections {
        #[serde(default)]
        rejected: Vec<String>,
    }
    let fault = |cause: &str| format!("{cause}; mend the line, or give --labels a new file");
    let line =
        str::from_utf8(line).map_err(|_| fault("the file is not in UTF-8"))?.trim_start_matches('\u{FEFF}').trim();
    if line.is_empty() {
        return Ok(None);
    }
    let rejections = serde_json::from_str::<Rejections>(line).ok().filter(|_| line.starts_with('{'));
    match (rejections, documents_from_json(line, "", &ReadOptions::default()).as_deref()) {
        (Some(Rejections { rejected }), Ok([document])) => {
            Ok(Some((key_of(document), Label { keywords: document.keywords.clone(), rejected })))
        }
        _ => Err(fault("the line is not one labelled article in JSON")),
    }
}
