//! Which part of a web page is the article?

use std::ops::Range;

use super::record::Record;
use super::tree::{Element, Tree};
use crate::document::Document;

const NEVER_PROSE: [&str; 9] = ["head", "title", "nav", "aside", "footer", "button", "select", "svg", "template"];

/// Words in a class, id or role that mark what surrounds an article.
const SURROUNDINGS: &str = "nav navbar navigation menu topbar sidebar side footer foot contentinfo complementary \
    breadcrumb breadcrumbs crumb crumbs comment comments share related recommend ad ads advert advertisement \
    copyright cookie popup modal login toolbar pagination";

/// A paragraph as long as this, with a sentence's punctuation, is prose and not a label.
const SENTENCE_BYTES: usize = 60;

/// Every heading is looked for in the page's title, so a runaway one is cut.
const MOST_TITLE_BYTES: usize = 1000;

/// The article is the smallest element that holds all the prose, without menus and lists of links.
pub(super) fn read(tree: &Tree) -> Record {
    let is_dropped = dropped(tree);
    let mut paragraphs = paragraphs(tree, &is_dropped);
    let container = &tree.elements[container(tree, &paragraphs)].text;
    paragraphs.retain(|paragraph| container.contains(&paragraph.start));
    let title = title(tree, &is_dropped);
    let texts: Vec<&str> = paragraphs.iter().map(|p| p.text.as_str()).filter(|text| *text != title).collect();
    let mut record = Record::from(Document::new(title, texts.join("\n\n")));
    record.unsplit.extend(meta(tree, "keywords").map(str::to_owned));
    record
}

struct Paragraph {
    start: usize,
    text: String,
}

fn dropped(tree: &Tree) -> Vec<bool> {
    let mut dropped = vec![false; tree.elements.len()];
    let cores: Vec<usize> = (0..dropped.len()).filter(|&i| matches!(&*tree.elements[i].name, "h1" | "main")).collect();
    for (index, element) in tree.elements.iter().enumerate().skip(1) {
        // A wrapper around everything may well be called `has-sidebar`.
        let holds_core = cores.get(cores.partition_point(|&core| core < index)).is_some_and(|&core| core < element.end);
        let is_wrapper = holds_core || element.text.len() * 10 > tree.text.len() * 8;
        dropped[index] = dropped[element.parent]
            || NEVER_PROSE.contains(&element.name.as_str())
            || (!is_wrapper && (is_hidden(element) || is_surrounding(element)));
    }
    dropped
}

fn is_hidden(element: &Element) -> bool {
    element.attribute("hidden").is_some()
        || element.attribute("style").is_some_and(|style| style.replace(' ', "").contains("display:none"))
}

fn is_surrounding(element: &Element) -> bool {
    let labels = ["class", "id", "role"].into_iter().filter_map(|name| element.attribute(name));
    let mut words = labels.flat_map(|label| label.split(|c: char| !c.is_ascii_alphabetic()));
    words.any(|word| SURROUNDINGS.split_ascii_whitespace().any(|other| word.eq_ignore_ascii_case(other)))
}

/// The paragraphs that are neither dropped nor mostly links.
fn paragraphs(tree: &Tree, is_dropped: &[bool]) -> Vec<Paragraph> {
    #[derive(Clone, Copy, PartialEq)]
    enum Byte {
        Text,
        Link,
        Dropped,
    }
    let mut kinds = vec![Byte::Text; tree.text.len()];
    for (index, element) in tree.elements.iter().enumerate() {
        if is_dropped[index] && !is_dropped[element.parent] {
            kinds[element.text.clone()].fill(Byte::Dropped);
        } else if !is_dropped[index] && element.name == "a" && element.attribute("href").is_some() {
            kinds[element.text.clone()].fill(Byte::Link);
        }
    }
    let mut next = 0;
    let paragraphs = tree.text.split("\n\n").filter_map(|raw| {
        let (start, kinds) = (next, &kinds[next..next + raw.len()]);
        next += raw.len() + 2;
        let text: String = raw.char_indices().filter(|(at, _)| kinds[*at] != Byte::Dropped).map(|(_, c)| c).collect();
        let (text, linked) = (text.trim(), kinds.iter().filter(|kind| **kind == Byte::Link).count());
        let is_kept = linked * 2 < text.len() || (is_prose(text) && linked * 10 < text.len() * 8);
        is_kept.then(|| Paragraph { start: start + raw.len() - raw.trim_start().len(), text: text.to_owned() })
    });
    paragraphs.collect()
}

fn is_prose(text: &str) -> bool {
    text.len() >= SENTENCE_BYTES
        && (text.contains(['。', '，', '！', '？']) || text.contains(". ") || text.ends_with('.'))
}

fn container(tree: &Tree, paragraphs: &[Paragraph]) -> usize {
    let prose: Vec<&Paragraph> = paragraphs.iter().filter(|paragraph| is_prose(&paragraph.text)).collect();
    let within = |text: &Range<usize>| {
        &prose[prose.partition_point(|p| p.start < text.start)..prose.partition_point(|p| p.start < text.end)]
    };
    let bytes = |prose: &[&Paragraph]| prose.iter().map(|paragraph| paragraph.text.len()).sum::<usize>();
    let total = bytes(&prose);
    let is_container = |element: &Element| match element.name.as_str() {
        "article" | "main" => bytes(within(&element.text)) * 2 > total,
        // An element around a single paragraph would leave out the shorter ones beside it.
        "div" | "section" | "td" => prose.len() > 1 && within(&element.text).len() == prose.len(),
        _ => false,
    };
    tree.elements.iter().rposition(is_container).unwrap_or(0)
}

/// The page's `<title>` usually adds the site's name, which a heading lacks.
fn title<'a>(tree: &'a Tree, is_dropped: &[bool]) -> &'a str {
    let text = |index: usize| tree.text(index).trim();
    let page = tree.named(0, "title").next().map_or("", text);
    let page = &page[..page.floor_char_boundary(MOST_TITLE_BYTES)];
    let headings = |name| tree.named(0, name).filter(|&i| !is_dropped[i]).map(text).filter(|text| !text.is_empty());
    let sides = [" - ", " | ", " – ", "_", "|", "｜"].iter().filter_map(|mark| page.split_once(mark));
    let own = sides.map(|(own, _)| own.trim()).min_by_key(|own| own.len()).unwrap_or(page);
    let repeated = headings("h1").chain(headings("h2")).filter(|text| page.contains(text) && text.len() >= own.len());
    repeated
        .max_by_key(|heading| heading.len())
        .or_else(|| meta(tree, "og:title"))
        .or_else(|| headings("h1").find(|heading| !page.contains(heading)))
        .unwrap_or(own)
}

fn meta<'a>(tree: &'a Tree, name: &str) -> Option<&'a str> {
    let is_named = |meta: &&Element| {
        meta.attribute("name").or(meta.attribute("property")).is_some_and(|other| other.eq_ignore_ascii_case(name))
    };
    let meta = tree.named(0, "meta").map(|index| &tree.elements[index]).find(is_named)?;
    meta.attribute("content").map(str::trim).filter(|content| !content.is_empty())
}
