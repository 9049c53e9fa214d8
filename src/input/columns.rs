//! Which column, member or element holds which part of a document?

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::options::ReadOptions;
use super::record::{Record, excerpt};

// Usual names, folded. Where a file has several, the earliest wins.
const ID: &str = "id docid documentid articleid newsid uid uuid 编号 編號 文章编号 文档编号 序号 序號";
const TITLE: &str = "title 标题 標題 题名 題名 篇名 题目 題目 中文标题 中文题名 articletitle documenttitle headline";
const BODY: &str = "text 正文 content 内容 內容 內文 body 全文 fulltext 文本 contents article document 文章";
const SUMMARY: &str = "abstract 摘要 中文摘要 summary abst abstractnote 文摘 简介 簡介 description 描述";
const KEYWORDS: &str = "keywords keyword 关键词 關鍵詞 关键字 關鍵字 中文关键词 authorkeywords keyphrases \
                        tags tag 标签 標籤 manualtags 主题词 主題詞 labels";

/// A value as long as this, in a column that nothing reads, is probably the text under an unusual name.
const PROSE_BYTES: usize = 120;

/// The value of one column in one record.
pub(super) enum Cell<'a> {
    Text(Cow<'a, str>),
    List(Vec<String>),
}

impl Cell<'_> {
    fn into_text(self) -> String {
        match self {
            Self::Text(text) => text.into_owned(),
            Self::List(paragraphs) => paragraphs.join("\n\n"),
        }
    }
}

/// The indexes of the columns that are read.
#[derive(Debug, Default)]
pub(super) struct Columns {
    id: Vec<usize>,
    title: Vec<usize>,
    text: Vec<usize>,
    /// Read where the text is empty.
    summary: Vec<usize>,
    keywords: Vec<usize>,
    /// If no column holds the text, the others, with their names.
    unread: Vec<(usize, String)>,
}

impl Columns {
    pub(super) fn find(names: &[impl AsRef<str>], options: &ReadOptions) -> Result<Self, String> {
        let header = Header::new(names);
        let mut columns = Self {
            id: header.choose(options.id_column.as_slice(), |header| Ok(header.exact(ID)))?,
            title: header.choose(options.title_column.as_slice(), |header| header.one(TITLE, "--title-column"))?,
            text: header.choose(&options.text_columns, |header| header.one(BODY, "--text-column"))?,
            ..Self::default()
        };
        if !options.ignore_keywords {
            columns.keywords = header.choose(options.keywords_column.as_slice(), Header::keywords)?;
        }
        if options.text_columns.is_empty() {
            columns.settle_text(&header)?;
        }
        if columns.title.is_empty() && !columns.has_text() {
            return Err(format!("no title or text among {}; name it with --text-column", header.listing()));
        }
        Ok(columns)
    }

    fn settle_text(&mut self, header: &Header) -> Result<(), String> {
        self.text.retain(|column| !self.title.contains(column));
        self.summary = match header.one(SUMMARY, "--text-column") {
            Err(_) if !self.text.is_empty() => Vec::new(),
            summary => summary?,
        };
        // `abstract` is more surely the text than `alt_text` is.
        if header.exact(BODY).is_empty() && !header.exact(SUMMARY).is_empty() && !header.is_chinese(&self.text) {
            std::mem::swap(&mut self.text, &mut self.summary);
        }
        if !self.has_text() {
            let labels = header.best(KEYWORDS);
            let is_unread = |column: &usize| ![&self.title, &self.keywords, &labels].iter().any(|c| c.contains(column));
            self.unread = (0..header.names.len()).filter(is_unread).map(|i| (i, header.names[i].to_owned())).collect();
        }
        Ok(())
    }

    pub(super) fn has_text(&self) -> bool {
        !self.text.is_empty() || !self.summary.is_empty()
    }

    /// How many cells a row needs to reach its title and text.
    pub(super) fn least_width(&self) -> usize {
        self.title.iter().chain(&self.text).chain(&self.summary).max().map_or(0, |last| last + 1)
    }

    /// The record whose columns `cell` gives.
    pub(super) fn record<'a>(&self, cell: impl Fn(usize) -> Result<Cell<'a>, String>) -> Result<Record, String> {
        let joined = |columns: &[usize]| -> Result<String, String> {
            let parts = columns.iter().map(|&column| cell(column).map(Cell::into_text));
            let parts = parts.filter(|part| !part.as_ref().is_ok_and(|part| part.trim_start().is_empty()));
            Ok(parts.reduce(|all, part| Ok(all? + "\n\n" + &part?)).transpose()?.unwrap_or_default())
        };
        let mut record = Record::default();
        record.document.id = joined(&self.id)?;
        record.document.title = joined(&self.title)?;
        record.document.text = joined(&self.text)?;
        if record.document.text.is_empty() {
            record.document.text = joined(&self.summary)?;
        }
        for &column in &self.keywords {
            match cell(column)? {
                Cell::Text(text) if text.trim().is_empty() => {}
                Cell::Text(text) => record.unsplit.push(text.into_owned()),
                Cell::List(list) => record.document.keywords.extend(list),
            }
        }
        let is_prose = |text: String| text.len() >= PROSE_BYTES && !text.starts_with("http");
        match self.unread.iter().find(|(column, _)| cell(*column).map(Cell::into_text).is_ok_and(is_prose)) {
            None => Ok(record),
            Some((_, name)) => Err(format!(
                "no column has a usual name for the text; if it is {}, name it with --text-column, \
                 or give --text-column '' to read titles alone",
                excerpt(name)
            )),
        }
    }
}

/// How many parts of a document these cells name, if they are a header.
pub(super) fn parts_named(cells: &[impl AsRef<str>], options: &ReadOptions) -> usize {
    let header = Header::new(cells);
    let given = [&options.id_column, &options.title_column, &options.keywords_column].into_iter().flatten();
    let given = given.chain(&options.text_columns).filter_map(|name| header.named(name));
    let usual = [ID, TITLE, BODY, SUMMARY, KEYWORDS].into_iter().filter_map(|usual| header.best(usual).pop());
    let mut columns: Vec<usize> = given.chain(usual).collect();
    columns.sort_unstable();
    columns.dedup();
    columns.len()
}

/// Whether this is, just as it stands, a usual or given name for a title or text.
pub(super) fn names_prose(name: &str, options: &ReadOptions) -> bool {
    let names = [name];
    let header = Header::new(&names);
    [TITLE, BODY, SUMMARY].iter().any(|usual| !header.exact(usual).is_empty())
        || options.title_column.iter().chain(&options.text_columns).any(|given| header.named(given).is_some())
}

struct Header<'a> {
    names: Vec<&'a str>,
    /// Each name's words, in lower case and ordinary width.
    words: Vec<Vec<String>>,
}

impl<'a> Header<'a> {
    fn new(names: &'a [impl AsRef<str>]) -> Self {
        let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
        Self { words: names.iter().map(|name| words(name)).collect(), names }
    }

    fn choose(
        &self,
        given: &[String],
        usual: impl Fn(&Self) -> Result<Vec<usize>, String>,
    ) -> Result<Vec<usize>, String> {
        if given.is_empty() {
            return usual(self);
        }
        let missing = |name| format!("no column {} among {}", excerpt(name), self.listing());
        given.iter().filter(|name| !name.is_empty()).map(|name| self.named(name).ok_or_else(|| missing(name))).collect()
    }

    fn named(&self, name: &str) -> Option<usize> {
        let folded = words(name).concat();
        let exact = self.names.iter().position(|other| *other == name && !name.is_empty());
        exact.or_else(|| self.words.iter().position(|words| !folded.is_empty() && words.concat() == folded))
    }

    fn exact(&self, usual: &str) -> Vec<usize> {
        let mut columns = self.matching(usual, spells);
        columns.truncate(1);
        columns
    }

    /// The columns with the best of the usual names: as it stands, beside its translation or a note
    /// (`Title-题名`), or after a qualifier (`news_title`, `新闻标题`).
    fn best(&self, usual: &str) -> Vec<usize> {
        let beside = |words: &[String], usual: &str| {
            words.chunk_by(|a, b| a.is_ascii() == b.is_ascii()).any(|half| spells(half, usual))
                || (!usual.is_ascii() && words.first().is_some_and(|first| first == usual))
        };
        let qualified = |words: &[String], usual: &str| {
            words.last().is_some_and(|last| last == usual || (!usual.is_ascii() && last.ends_with(usual)))
        };
        type Test<'a> = &'a dyn Fn(&[String], &str) -> bool;
        let tests: [Test; 3] = [&spells, &beside, &qualified];
        tests.iter().map(|test| self.matching(usual, test)).find(|columns| !columns.is_empty()).unwrap_or_default()
    }

    fn matching(&self, usual: &str, test: impl Fn(&[String], &str) -> bool) -> Vec<usize> {
        let columns = |usual| (0..self.words.len()).filter(|&i| test(&self.words[i], usual)).collect::<Vec<_>>();
        usual.split_ascii_whitespace().map(columns).find(|columns| !columns.is_empty()).unwrap_or_default()
    }

    fn one(&self, usual: &str, option: &str) -> Result<Vec<usize>, String> {
        match self.best(usual)[..] {
            [a, b, ..] => Err(format!(
                "both {} and {} could be meant; name one with {option}, or rename the other",
                excerpt(self.names[a]),
                excerpt(self.names[b])
            )),
            ref columns => Ok(columns.to_vec()),
        }
    }

    /// One column, or a numbered run of them (`关键词1`, `关键词2`).
    fn keywords(&self) -> Result<Vec<usize>, String> {
        let numbered = self.matching(KEYWORDS, |words, usual| {
            words.concat().strip_prefix(usual).is_some_and(|rest| rest.bytes().all(|byte| byte.is_ascii_digit()))
        });
        if numbered.is_empty() { self.one(KEYWORDS, "--keywords-column") } else { Ok(numbered) }
    }

    fn is_chinese(&self, columns: &[usize]) -> bool {
        columns.iter().any(|&column| !self.names[column].is_ascii())
    }

    fn listing(&self) -> String {
        let shown: Vec<String> = self.names.iter().take(12).map(|name| excerpt(name)).collect();
        format!("[{}{}]", shown.join(", "), if self.names.len() > shown.len() { ", …" } else { "" })
    }
}

fn spells(words: &[String], name: &str) -> bool {
    words.iter().try_fold(name, |rest, word| rest.strip_prefix(word.as_str())) == Some("")
}

/// A name's words. A sentence is no name, and has none.
fn words(name: &str) -> Vec<String> {
    let name = name.trim();
    if name.len() > 48 || name.contains([',', '，', ';', '；', '\t', '。']) {
        return Vec::new();
    }
    let mut spaced = String::new();
    let mut previous = ' ';
    for c in name.nfkc() {
        if (previous.is_lowercase() && c.is_uppercase()) || previous.is_ascii() != c.is_ascii() {
            spaced.push(' ');
        }
        spaced.extend(c.to_lowercase());
        previous = c;
    }
    spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}
