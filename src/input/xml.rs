//! Which elements of an XML file are documents?

use std::collections::HashMap;
use std::sync::Arc;

use super::columns::{Cell, Columns, names_prose};
use super::options::ReadOptions;
use super::record::{Origin, Record, fault};
use super::tree::Tree;
use crate::error::Result;

pub(super) fn read(xml: &str, origin: &Arc<Origin>) -> Vec<Result<Record>> {
    let breaks: Vec<usize> = memchr::memchr_iter(b'\n', xml.as_bytes()).collect();
    let place = |offset: usize| origin.line(breaks.partition_point(|&at| at < offset) + 1);
    let tree = match Tree::from_xml(xml) {
        Ok(tree) => tree,
        Err((offset, cause)) => return vec![Err(fault(place(offset), cause))],
    };
    let documents = documents(&tree, &origin.options);
    if documents.is_empty() {
        return vec![Err(origin.fault(match tree.named(0, "Workbook").next() {
            Some(_) => "an XML spreadsheet; open it in Excel and save it as .xlsx",
            None => "no element holds a <title> or <content>; name the text's element with --text-column",
        }))];
    }
    let finish = |(index, number): (usize, usize)| {
        origin.finish(number, || place(tree.elements[index].offset), record(&tree, index, &origin.options))
    };
    documents.into_iter().zip(1..).map(finish).collect()
}

/// The outermost elements that have a title or text as a child.
fn documents(tree: &Tree, options: &ReadOptions) -> Vec<usize> {
    let mut known = HashMap::new();
    let is_prose = (0..tree.elements.len()).map(|index| field_name(tree, index));
    let is_prose: Vec<bool> = is_prose.map(|n| *known.entry(n).or_insert_with(|| names_prose(n, options))).collect();
    // `<article>` is a text where it holds no fields, and a document where it does.
    let is_field = |index: usize| is_prose[index] && !tree.children(index).any(|child| is_prose[child]);
    let (mut found, mut index) = (Vec::new(), 1);
    while let Some(element) = tree.elements.get(index) {
        // A feed has a title of its own.
        if !matches!(element.name.as_str(), "channel" | "feed") && tree.children(index).any(is_field) {
            found.push(index);
            index = element.end;
        } else {
            index += 1;
        }
    }
    found
}

/// Databases export `<field name="title">`.
fn field_name(tree: &Tree, index: usize) -> &str {
    let element = &tree.elements[index];
    element.attribute("name").filter(|_| matches!(element.name.as_str(), "field" | "column")).unwrap_or(&element.name)
}

fn record(tree: &Tree, index: usize, options: &ReadOptions) -> Result<Record, String> {
    let fields: Vec<usize> = tree.children(index).collect();
    let names: Vec<&str> = fields.iter().map(|&field| field_name(tree, field)).collect();
    let mut record = Columns::find(&names, options)?.record(|column| Ok(cell(tree, fields[column])))?;
    if let Some(id) = tree.elements[index].attribute("id").filter(|_| record.document.id.is_empty()) {
        id.clone_into(&mut record.document.id);
    }
    Ok(record)
}

/// A list, if all the field's text is inside its children, as with `<p>` or `<keyword>`.
fn cell(tree: &Tree, field: usize) -> Cell<'_> {
    let visible = |index: usize| tree.text(index).bytes().filter(|byte| !byte.is_ascii_whitespace()).count();
    if tree.children(field).map(visible).sum::<usize>() == visible(field) {
        Cell::List(tree.children(field).map(|child| tree.text(child).trim().to_owned()).collect())
    } else {
        Cell::Text(tree.text(field).trim().into())
    }
}
