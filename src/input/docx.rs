//! What is the text of a Word file?

use super::markdown::end_paragraph;
use super::packed::{Archive, damaged};
use super::record::Record;
use super::tree::Tree;
use crate::document::Document;

pub(super) const BODY: &str = "word/document.xml";

/// The first paragraph is the title if its style says so.
pub(super) fn read(archive: &mut Archive) -> Result<Record, String> {
    let body = part(archive, BODY)?;
    let text = text(&body);
    let first = body.named(0, "p").find(|&paragraph| !body.text(paragraph).trim().is_empty());
    let style = first.and_then(|first| value(&body, first, "pStyle"));
    let is_title = style.is_some_and(|style| is_title_style(archive, style));
    let (title, text) = if is_title { text.split_once("\n\n").unwrap_or((&text, "")) } else { ("", text.as_str()) };
    Ok(Document::new(title.trim(), text.trim()).into())
}

fn part(archive: &mut Archive, name: &str) -> Result<Tree, String> {
    let xml = archive.part(name).map_err(|error| damaged("Word", error))?;
    Tree::from_xml(xml.trim_start_matches('\u{FEFF}')).map_err(|(_, cause)| damaged("Word", cause))
}

fn text(body: &Tree) -> String {
    let (mut text, mut index) = (String::new(), 0);
    while let Some(element) = body.elements.get(index) {
        match element.name.as_str() {
            "t" => text.push_str(body.text(index)),
            "p" => end_paragraph(&mut text),
            "tab" => text.push('\t'),
            "br" | "cr" => text.push('\n'),
            "noBreakHyphen" => text.push('-'),
            // Tab stops, tracked removals, pronunciation notes, and the second copy of a text box.
            "pPr" | "del" | "moveFrom" | "rt" | "Fallback" => index = element.end - 1,
            _ => {}
        }
        index += 1;
    }
    text
}

fn value<'a>(tree: &'a Tree, parent: usize, name: &str) -> Option<&'a str> {
    tree.elements[tree.named(parent, name).next()?].attribute("val")
}

/// Chinese Word gives its styles ids such as `a3`, but keeps their English names.
fn is_title_style(archive: &mut Archive, id: &str) -> bool {
    let name = part(archive, "word/styles.xml").ok().and_then(|styles| {
        let style = styles.named(0, "style").find(|&style| styles.elements[style].attribute("styleId") == Some(id))?;
        value(&styles, style, "name").map(str::to_owned)
    });
    matches!(name.as_deref().unwrap_or(id).to_lowercase().as_str(), "title" | "heading 1" | "heading1")
}
