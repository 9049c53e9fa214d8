//! How do users' files become documents?
//!
//! ```
//! use keyforest::input::{ReadOptions, documents_from_json};
//!
//! let rows = r#"[{"标题": "产线数据采集", "关键词": "OPC UA；数据采集"}]"#;
//! let documents = documents_from_json(rows, "rows", &ReadOptions::default())?;
//! assert_eq!(documents[0].keywords, ["OPC UA", "数据采集"]);
//! # Ok::<(), keyforest::Error>(())
//! ```

mod article;
mod citations;
mod columns;
mod decode;
mod delimited;
mod docx;
pub(crate) mod files;
mod html;
mod json;
mod keywords;
mod limits;
mod lines;
mod markdown;
mod open;
mod options;
mod packed;
mod plain;
mod recognise;
mod record;
mod stream;
mod table;
mod tree;
mod values;
mod workbook;
mod xml;

use std::path::PathBuf;
use std::sync::Arc;

pub(crate) use decode::decode;
pub use options::{Format, ReadOptions, Separator, encoding};
#[cfg(feature = "cli")]
pub(crate) use record::Row;
pub(crate) use record::{Batch, Record};

use crate::document::Document;
use crate::error::{Error, Result};

/// The documents of files and folders, in order, read as they are asked for. No path, or `-`, is standard input.
///
/// A bad record is an `Err`, after which the others follow. A document without an id is called `path:record`.
pub fn documents(paths: &[PathBuf], options: &ReadOptions) -> impl Iterator<Item = Result<Document>> + Send + use<> {
    let separator = options.keyword_separator.clone();
    each_file(paths, options).flat_map(move |file| {
        let records = file.flat_map(Batch::records).filter(|record| !record.as_ref().is_ok_and(Record::is_filler_row));
        keywords::split(records, separator.clone())
    })
}

/// What [`read_all`] found.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Collection {
    /// The good records.
    pub documents: Vec<Document>,
    /// The bad ones, if [`ReadOptions::skip_bad`] is set.
    pub skipped: Vec<Error>,
}

/// All the [`documents`]. Stops at a bad record, unless [`ReadOptions::skip_bad`] is set.
pub fn read_all(paths: &[PathBuf], options: &ReadOptions) -> Result<Collection> {
    let mut collection = Collection::default();
    for document in documents(paths, options) {
        match document {
            Err(error @ Error::Input { .. }) if options.skip_bad => collection.skipped.push(error),
            document => collection.documents.push(document?),
        }
    }
    Ok(collection)
}

/// The documents of a JSON object or a list of objects or strings, with the column names and keyword separators that
/// files may have. `name` stands for the path in ids and errors. Stops at a bad record.
pub fn documents_from_json(json: &str, name: &str, options: &ReadOptions) -> Result<Vec<Document>> {
    let origin = record::Origin { path: name.into(), options: Arc::new(options.clone()) };
    let records = json::Parser::new(options).records(json.trim_start_matches('\u{FEFF}').trim()).into_iter().zip(1..);
    let records = records.map(|(record, number)| origin.finish(number, || origin.line(number), record));
    keywords::split(records, options.keyword_separator.clone()).collect()
}

/// The records of files and folders without their keywords, for work that is shared among threads.
#[cfg(feature = "cli")]
pub(crate) fn batches(paths: &[PathBuf], options: &ReadOptions) -> impl Iterator<Item = Batch> + Send + use<> {
    each_file(paths, &ReadOptions { ignore_keywords: true, ..options.clone() }).flatten().flat_map(Batch::spread)
}

fn each_file(paths: &[PathBuf], options: &ReadOptions) -> impl Iterator<Item = record::Batches> + Send + use<> {
    let options = Arc::new(options.clone());
    files::files(paths).map(move |file| match file {
        Ok(path) => open::open(path, options.clone()),
        Err(error) => open::one(Err(error).into()),
    })
}
