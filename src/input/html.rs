//! How is HTML parsed, and is it a page or an exported table?

use std::sync::Arc;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::article;
use super::columns::parts_named;
use super::files::extension;
use super::record::{Origin, Record};
use super::table::{self, HEADER_ROWS, RawRow};
use super::tree::Tree;
use crate::error::Result;

const VOID: [&str; 14] =
    ["area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr"];

/// Elements whose text is no part of what a reader sees.
const UNSEEN: [&str; 8] = ["script", "style", "noscript", "template", "iframe", "textarea", "option", "rt"];

pub(super) fn read(html: &str, origin: &Arc<Origin>) -> Vec<Result<Record>> {
    let tree = parse(html);
    if is_export(&tree, origin) {
        return table::records(rows(&tree, origin).map(Ok), origin.clone()).collect();
    }
    vec![origin.only(Ok(article::read(&tree)))]
}

/// The text has single spaces, a line break for `<br>`, and a blank line around each block.
fn parse(html: &str) -> Tree {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut tree = Tree::new();
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match token {
            Token::StartTag(tag) => start(&mut tree, &tag),
            Token::EndTag(tag) => {
                let name = String::from_utf8_lossy(&tag.name);
                let depth = tree.open().find(|(_, open)| *open == name).map(|(depth, _)| depth);
                depth.into_iter().for_each(|depth| tree.close_to(depth));
                separate(&mut tree, &name);
            }
            Token::String(_) if tree.open().take(1).any(|(_, name)| UNSEEN.contains(&name)) => {}
            Token::String(text) => push_collapsed(&mut tree.text, &String::from_utf8_lossy(&text.value)),
            _ => {}
        }
    }
    tree.finish()
}

fn start(tree: &mut Tree, tag: &StartTag<()>) {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let name = text(&tag.name);
    // The open element whose end tag this start tag implies, and the elements that shield one from it.
    let (ends, within): (&[&str], &[&str]) = match name.as_str() {
        "td" | "th" => (&["td", "th"], &["tr", "table"]),
        "tr" => (&["tr"], &["table"]),
        "li" => (&["li"], &["ul", "ol"]),
        "a" => (&["a"], &[]),
        "option" => (&["option"], &[]),
        "body" => (&["head"], &[]),
        _ if is_block(&name) => (&["p", "head"], &["td", "th", "div"]),
        _ => (&[], &[]),
    };
    let mut unshielded = tree.open().take_while(|(_, open)| !ends.is_empty() && !within.contains(open));
    let implied = unshielded.find(|(_, open)| ends.contains(open)).map(|(depth, _)| depth);
    drop(unshielded);
    implied.into_iter().for_each(|depth| tree.close_to(depth));
    separate(tree, &name);
    // Like a browser, past the limit put elements side by side.
    let innermost = |tree: &Tree| tree.open().next().map_or(0, |(depth, _)| depth);
    if tree.is_full() {
        tree.close_to(innermost(tree));
    }
    let is_empty = tag.self_closing || VOID.contains(&name.as_str());
    tree.start(name, tag.attributes.iter().map(|(name, value)| (text(name), text(&value.value))).collect(), 0);
    if is_empty {
        tree.close_to(innermost(tree));
    }
}

fn separate(tree: &mut Tree, name: &str) {
    if name == "br" {
        tree.text.push('\n');
    } else if is_block(name) && !tree.text.ends_with("\n\n") {
        tree.text.push_str("\n\n");
    }
}

fn is_block(name: &str) -> bool {
    "p div h1 h2 h3 h4 h5 h6 li ul ol dl dt dd tr td th table caption section article main aside nav header footer \
     blockquote pre figure figcaption form hr address center details summary body"
        .split_ascii_whitespace()
        .any(|block| block == name)
}

fn push_collapsed(text: &mut String, piece: &str) {
    for c in piece.chars() {
        if !c.is_ascii_whitespace() && c != '\u{A0}' {
            text.push(c);
        } else if !text.ends_with([' ', '\n']) {
            text.push(' ');
        }
    }
}

/// A spreadsheet by its name, or a page that is little but a table of documents.
fn is_export(tree: &Tree, origin: &Origin) -> bool {
    let fills_page = |table: usize| tree.text(table).len() * 10 >= tree.text.len() * 8;
    matches!(extension(&origin.path).as_str(), "xls" | "xlsx")
        || (tree.named(0, "table").any(fills_page)
            && rows(tree, origin).take(HEADER_ROWS).any(|row| parts_named(&row.cells, &origin.options) > 1))
}

fn rows(tree: &Tree, origin: &Origin) -> impl Iterator<Item = RawRow> {
    // A row that holds rows only lays the page out.
    tree.named(0, "tr").filter(|&row| tree.named(row, "tr").next().is_none()).zip(1..).map(|(row, number)| {
        let mut cells = Vec::new();
        for cell in tree.children(row).filter(|&cell| matches!(tree.elements[cell].name.as_str(), "td" | "th")) {
            let span = tree.elements[cell].attribute("colspan").and_then(|span| span.parse::<u8>().ok());
            cells.push(tree.text(cell).trim().to_owned());
            cells.extend((1..span.unwrap_or(1)).map(|_| String::new()));
        }
        RawRow { place: format!("{}, row {number}", origin.name()), cells, is_delimited: false }
    })
}
