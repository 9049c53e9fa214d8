//! What is the prose of a Markdown file?

use std::sync::Arc;

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::plain;
use super::record::{Origin, Record};
use crate::error::Result;

pub(super) fn read(markdown: &str, origin: &Arc<Origin>) -> Vec<Result<Record>> {
    let markdown = &markdown.replace("\r\n", "\n").replace('\r', "\n");
    let (front_matter, body) = split_front_matter(markdown).unwrap_or(("", markdown));
    let mut record = Record::default();
    read_front_matter(front_matter, &mut record);
    let (heading, text) = prose(body);
    let document = &mut record.document;
    document.text = text;
    if document.title.is_empty() || document.title == heading {
        document.title = heading;
    } else if !heading.is_empty() {
        document.text.insert_str(0, &(heading + "\n"));
    }
    vec![plain::labelled(record, origin)]
}

/// The top-level heading that opens the text, and the rest without code blocks, pictures and link targets.
fn prose(markdown: &str) -> (String, String) {
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    let (mut heading, mut text, mut hidden, mut opens) = (String::new(), String::new(), 0, false);
    for event in Parser::new_ext(markdown, options) {
        match event {
            // Indented blocks stay: Chinese paragraphs are often indented.
            Event::Start(Tag::CodeBlock(kind)) => hidden += usize::from(kind.is_fenced()),
            Event::Start(Tag::Image { .. }) => hidden += 1,
            Event::End(TagEnd::CodeBlock | TagEnd::Image) => hidden = hidden.saturating_sub(1),
            Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }) => opens = text.is_empty() && heading.is_empty(),
            Event::End(TagEnd::Heading(_)) if opens => (heading, opens) = (std::mem::take(&mut text), false),
            Event::Text(piece) | Event::Code(piece) | Event::Html(piece) if hidden == 0 => text.push_str(&piece),
            Event::SoftBreak | Event::HardBreak => text.push('\n'),
            Event::Start(Tag::List(_))
            | Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item | TagEnd::TableCell) => {
                end_paragraph(&mut text);
            }
            _ => {}
        }
    }
    (heading.trim().to_owned(), text.trim().to_owned())
}

/// A blank line, because a single break may be taken for one inside a word.
pub(super) fn end_paragraph(text: &mut String) {
    text.truncate(text.trim_end().len());
    if !text.is_empty() {
        text.push_str("\n\n");
    }
}

fn split_front_matter(markdown: &str) -> Option<(&str, &str)> {
    let fence = ["---", "+++"].into_iter().find(|fence| markdown.starts_with(fence))?;
    let (front, body) = markdown[3..].split_once(&format!("\n{fence}"))?;
    let first = front.trim_start().lines().next()?;
    let is_setting =
        first.split_once([':', '=']).is_some_and(|(name, _)| name.is_ascii() && !name.trim().contains(' '));
    is_setting.then_some((front, body))
}

/// The title, and `keywords` or `tags`, as blogs write them in YAML or TOML.
fn read_front_matter(front_matter: &str, record: &mut Record) {
    let unquoted = |value: &str| value.trim().trim_matches(['"', '\'']).to_owned();
    let mut in_keywords = false;
    for line in front_matter.lines() {
        if let Some(item) = line.trim_start().strip_prefix("- ") {
            record.document.keywords.extend(in_keywords.then(|| unquoted(item)));
        } else if let Some((name, value)) = line.split_once([':', '=']) {
            let name = name.trim_end().to_ascii_lowercase();
            in_keywords = name == "keywords" || name == "tags";
            match value.trim().strip_prefix('[').and_then(|list| list.strip_suffix(']')) {
                _ if name == "title" => record.document.title = unquoted(value),
                Some(list) if in_keywords => record.document.keywords.extend(list.split([',', '，']).map(unquoted)),
                None if in_keywords && !value.trim().is_empty() => record.unsplit.push(unquoted(value)),
                _ => {}
            }
        }
    }
}
