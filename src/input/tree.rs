//! How is XML or HTML held, so that no depth of nesting needs recursion?

use std::ops::Range;

use quick_xml::events::{BytesStart, Event};

use super::limits::MAX_DEPTH;

/// Elements in document order, over all the text. Element 0 stands for the document.
pub(super) struct Tree {
    pub(super) elements: Vec<Element>,
    pub(super) text: String,
    open: Vec<usize>,
}

pub(super) struct Element {
    pub(super) name: String,
    attributes: Vec<(String, String)>,
    pub(super) parent: usize,
    /// The first element after this one that is not inside it.
    pub(super) end: usize,
    /// In the tree's text.
    pub(super) text: Range<usize>,
    /// Where its tag ends in the XML.
    pub(super) offset: usize,
}

impl Element {
    pub(super) fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(other, _)| other == name).map(|(_, value)| value.as_str())
    }
}

impl Tree {
    pub(super) fn new() -> Self {
        let mut tree = Self { elements: Vec::new(), text: String::new(), open: Vec::new() };
        tree.start(String::new(), Vec::new(), 0);
        tree
    }

    /// The error has the byte offset and the cause.
    pub(super) fn from_xml(xml: &str) -> Result<Self, (usize, String)> {
        let mut reader = quick_xml::Reader::from_str(xml);
        // Hand-made files have bare ampersands.
        reader.config_mut().allow_dangling_amp = true;
        reader.config_mut().expand_empty_elements = true;
        let mut tree = Self::new();
        loop {
            let event = reader.read_event();
            let offset = reader.buffer_position() as usize;
            match event.map_err(|error| (reader.error_position() as usize, format!("invalid XML: {error}")))? {
                Event::Start(_) if tree.is_full() => {
                    return Err((offset, format!("elements are nested deeper than the limit of {MAX_DEPTH}")));
                }
                Event::Start(tag) => tree.start(tag.local_name().as_ref().to_owned(), attributes(&tag), offset),
                Event::End(_) => tree.close_to(tree.open.len() - 1),
                Event::Text(text) => tree.text.push_str(&text.xml10_content()),
                Event::CData(text) => tree.text.push_str(&text.xml10_content()),
                Event::GeneralRef(name) => {
                    tree.text.push_str(&html_escape::decode_html_entities(&format!("&{};", &*name)))
                }
                Event::Eof if tree.open.len() > 1 => return Err((offset, "the XML is cut short".to_owned())),
                Event::Eof => return Ok(tree.finish()),
                _ => {}
            }
        }
    }

    pub(super) fn start(&mut self, name: String, attributes: Vec<(String, String)>, offset: usize) {
        let (parent, at) = (self.open.last().copied().unwrap_or(0), self.text.len());
        self.open.push(self.elements.len());
        self.elements.push(Element { name, attributes, parent, end: 0, text: at..at, offset });
    }

    pub(super) fn is_full(&self) -> bool {
        self.open.len() > MAX_DEPTH
    }

    /// The depths and names of the open elements, innermost first.
    pub(super) fn open(&self) -> impl Iterator<Item = (usize, &str)> {
        self.open.iter().map(|&index| self.elements[index].name.as_str()).enumerate().rev()
    }

    /// Closes the element at `depth`, and those inside it.
    pub(super) fn close_to(&mut self, depth: usize) {
        let end = self.elements.len();
        for index in self.open.drain(depth..) {
            self.elements[index].end = end;
            self.elements[index].text.end = self.text.len();
        }
    }

    pub(super) fn finish(mut self) -> Self {
        self.close_to(0);
        self
    }

    pub(super) fn children(&self, parent: usize) -> impl Iterator<Item = usize> {
        let inside = move |index: usize| (index < self.elements[parent].end).then_some(index);
        std::iter::successors(inside(parent + 1), move |&child| inside(self.elements[child].end))
    }

    /// The elements with this name, at any depth inside `parent`.
    pub(super) fn named(&self, parent: usize, name: &str) -> impl Iterator<Item = usize> {
        (parent + 1..self.elements[parent].end).filter(move |&index| self.elements[index].name == name)
    }

    pub(super) fn text(&self, index: usize) -> &str {
        &self.text[self.elements[index].text.clone()]
    }
}

fn attributes(tag: &BytesStart) -> Vec<(String, String)> {
    let mut attributes = tag.attributes();
    let attributes = attributes.with_checks(false).map_while(Result::ok);
    let decoded = |value: &str| html_escape::decode_html_entities(value).into_owned();
    attributes.map(|attribute| (attribute.key.local_name().as_ref().to_owned(), decoded(&attribute.value))).collect()
}
