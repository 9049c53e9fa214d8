//! How is a result written as JSON Lines?

use std::io::{self, Write};

use serde::Serialize;

use crate::document::Keyword;

/// Writes `{"id": …, "keywords": […]}` and a line break.
pub fn write_json_line(mut writer: impl Write, id: &str, keywords: &[Keyword]) -> io::Result<()> {
    #[derive(Serialize)]
    struct Line<'a> {
        id: &'a str,
        keywords: &'a [Keyword],
    }
    serde_json::to_writer(&mut writer, &Line { id, keywords })?;
    writer.write_all(b"\n")
}
