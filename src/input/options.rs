//! What can a user say about how files are read?

use std::str::FromStr;

use encoding_rs::Encoding;

use crate::error::{Error, Result};

/// How files are read. The default works everything out from each file.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The encoding of text files that have no byte-order mark; see [`encoding`].
    pub encoding: Option<&'static Encoding>,
    /// The format of every file.
    pub format: Option<Format>,
    /// The column or JSON member that holds the id. Here and below, an empty name means that none does.
    pub id_column: Option<String>,
    /// The column that holds the title.
    pub title_column: Option<String>,
    /// The columns that hold the text, which are joined in this order.
    pub text_columns: Vec<String>,
    /// The column that holds the keywords.
    pub keywords_column: Option<String>,
    /// What stands between keywords that come as one string.
    pub keyword_separator: Option<Separator>,
    /// The one sheet to read from workbooks.
    pub sheet: Option<String>,
    /// Leaves keywords unread, so that no fault in them stops work that has no use for them.
    pub ignore_keywords: bool,
    /// Lets [`read_all`](super::read_all) set bad records aside and go on.
    pub skip_bad: bool,
}

/// The encoding with this name, such as `gbk`, `big5` or `utf-16le`.
pub fn encoding(name: &str) -> Result<&'static Encoding> {
    let label = match name.to_ascii_lowercase().replace('_', "-").as_str() {
        // What Python and Windows call them.
        "utf-8-sig" => "utf-8".to_owned(),
        "cp936" => "gbk".to_owned(),
        "cp950" => "big5".to_owned(),
        "utf16" | "utf-16-le" => "utf-16le".to_owned(),
        "latin-1" => "latin1".to_owned(),
        _ => name.to_owned(),
    };
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or_else(|| Error::Options(format!("unknown encoding `{name}`; try utf-8, gbk, gb18030, big5 or utf-16le")))
}

/// A kind of file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// JSON Lines, or a JSON array or object.
    #[cfg_attr(feature = "cli", value(alias = "jsonl"))]
    Json,
    /// A table with commas, tabs, semicolons or bars between its cells.
    #[cfg_attr(feature = "cli", value(alias = "tsv"))]
    Csv,
    /// One plain document.
    #[cfg_attr(feature = "cli", value(alias = "txt"))]
    Text,
    /// One plain document on each line.
    Lines,
    /// One Markdown document.
    #[cfg_attr(feature = "cli", value(alias = "md"))]
    Markdown,
    /// A web page, or a table saved as one.
    Html,
    /// XML, with an element for each document.
    Xml,
    /// A RefWorks, EndNote, NoteExpress or RIS export.
    Citations,
}

/// What stands between keywords that come as one string. Line breaks and tabs always do, except with `None`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Separator {
    /// Any of these characters.
    AnyOf(String),
    /// Any white space.
    Space,
    /// White space, except a single space between Latin words, so that `OPC UA` stays whole.
    ChineseSpace,
    /// Nothing: the string is one keyword.
    None,
}

impl FromStr for Separator {
    type Err = Error;

    /// Reads `space`, `chinese-space`, `none`, or the characters themselves.
    fn from_str(name: &str) -> Result<Self> {
        match name {
            "space" | " " => Ok(Self::Space),
            "chinese-space" => Ok(Self::ChineseSpace),
            "none" | "" => Ok(Self::None),
            "tab" | "\\t" | "\\n" => Ok(Self::AnyOf(String::new())),
            _ if name.contains(|c: char| c.is_ascii_alphanumeric()) => Err(Error::Options(format!(
                "`{name}` is no keyword separator; give characters such as ';,', or space, chinese-space or none"
            ))),
            _ => Ok(Self::AnyOf(name.to_owned())),
        }
    }
}
