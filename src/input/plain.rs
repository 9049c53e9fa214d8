//! How is a plain text read, with the keywords that may lie beside it?

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;

use super::decode::decode;
use super::limits::read_whole;
use super::record::{Origin, Record, fault};
use crate::document::Document;
use crate::error::{Error, Result};

pub(super) fn read(text: &str, origin: &Arc<Origin>) -> Vec<Result<Record>> {
    vec![labelled(Document::new("", text).into(), origin)]
}

/// Finishes a file's only record, with the keywords of `x.key` if that lies beside `x.txt`.
pub(super) fn labelled(mut record: Record, origin: &Origin) -> Result<Record> {
    if let Some(path) = key_file(origin) {
        let place = || path.display().to_string();
        let bytes = File::open(&path).and_then(read_whole).map_err(Error::io(&path))?;
        let keywords = decode(&bytes, origin.options.encoding).map_err(|cause| fault(place(), cause))?;
        let lines: Vec<String> = keywords.trim().split(['\n', '\r']).map(str::to_owned).collect();
        // With a keyword on each line, a comma is part of it.
        if lines.len() > 1 && origin.options.keyword_separator.is_none() {
            let listed = lines.iter().flat_map(|line| line.split([';', '；']));
            record.document.keywords.extend(listed.map(str::to_owned));
        } else {
            record.unsplit.push(keywords.into_owned());
        }
    }
    origin.only(Ok(record))
}

fn key_file(origin: &Origin) -> Option<PathBuf> {
    let wanted = !origin.options.ignore_keywords && origin.path.extension().is_some();
    let paths = ["key", "KEY"].into_iter().filter(|_| wanted).map(|extension| origin.path.with_extension(extension));
    paths.filter(|path| *path != origin.path).find(|path| path.is_file())
}
