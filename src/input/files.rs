//! Which files do the user's paths stand for?

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::record::fault;
use crate::error::{Error, Result};

/// What a folder of documents also holds: a saved page's assets, pictures, and what programs leave behind.
const NOT_DOCUMENTS: &str = "png jpg jpeg gif bmp webp svg ico tif tiff mp3 mp4 wav avi mov css js woff woff2 ttf \
                             db ini lnk bak tmp partial model";

/// The path that stands for standard input.
pub(crate) const STDIN: &str = "-";

/// The files under `paths`, each folder's in the order of their names.
pub(crate) fn files(paths: &[PathBuf]) -> impl Iterator<Item = Result<PathBuf>> + Send + use<> {
    let paths = if paths.is_empty() { vec![STDIN.into()] } else { paths.to_vec() };
    paths.into_iter().flat_map(|path| {
        if path == Path::new(STDIN) || !path.is_dir() {
            return vec![Ok(path)];
        }
        let mut found = Vec::new();
        walk(&path, &mut Vec::new(), &mut found);
        if found.is_empty() {
            found.push(Err(fault(path.display().to_string(), "the folder holds no documents")));
        }
        found
    })
}

fn walk(folder: &Path, ancestors: &mut Vec<PathBuf>, found: &mut Vec<Result<PathBuf>>) {
    let (real, entries) = match list(folder) {
        Ok(listing) => listing,
        Err(error) => return found.push(Err(Error::io(folder)(error))),
    };
    // A link back to a folder above would never end.
    if ancestors.contains(&real) {
        return;
    }
    ancestors.push(real);
    for path in entries.into_iter().filter(|path| !is_hidden(path)) {
        match fs::metadata(&path) {
            Ok(entry) if entry.is_dir() => walk(&path, ancestors, found),
            Ok(entry) if !entry.is_file() || !is_document(&path) => {}
            _ => found.push(Ok(path)),
        }
    }
    ancestors.pop();
}

fn list(folder: &Path) -> io::Result<(PathBuf, Vec<PathBuf>)> {
    let mut entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    entries.sort_unstable();
    Ok((folder.canonicalize()?, entries))
}

/// Also Office's lock files, and what macOS adds to an archive.
fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    name.starts_with(b".") || name.starts_with(b"~$") || name == b"__MACOSX"
}

fn is_document(path: &Path) -> bool {
    match extension(path).as_str() {
        "key" => !["txt", "TXT", "md"].iter().any(|text| path.with_extension(text).exists()),
        extension => !NOT_DOCUMENTS.split_ascii_whitespace().any(|other| other == extension),
    }
}

/// In lower case, and from before any `.gz`.
pub(crate) fn extension(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    name.trim_end_matches(".gz").rsplit_once('.').map(|(_, extension)| extension.to_owned()).unwrap_or_default()
}
