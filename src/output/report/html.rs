//! How is text put into the page, and what are its recurring parts?

use crate::evaluate::report::Estimate;

/// Every string that came from a user goes through this. It is safe in an element and in a quoted attribute, and
/// cannot turn the direction of the text around it.
pub(super) fn text(raw: &str) -> String {
    let is_hidden = |c: char| c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    html_escape::encode_quoted_attribute(&raw.replace(is_hidden, " ")).into_owned()
}

/// A part of the page, and its entry in the contents. All three strings are HTML.
pub(super) struct Section {
    pub(super) id: &'static str,
    pub(super) name: &'static str,
    pub(super) question: &'static str,
    pub(super) body: String,
}

/// The cells are HTML. A heading that starts with `#` is over numbers.
pub(super) fn table(headings: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let class = |heading: &str| if heading.starts_with('#') { " class=\"number\"" } else { "" };
    let mut html = String::from("<div class=\"scroll\"><table><thead><tr>");
    for heading in headings.iter().map(AsRef::as_ref) {
        html += &format!("<th{}>{}</th>", class(heading), heading.trim_start_matches('#'));
    }
    html += "</tr></thead><tbody>\n";
    for row in rows {
        let cells =
            headings.iter().zip(row).map(|(heading, cell)| format!("<td{}>{cell}</td>", class(heading.as_ref())));
        html += &format!("<tr>{}</tr>\n", cells.collect::<String>());
    }
    html + "</tbody></table></div>"
}

pub(super) fn folded(summary: &str, body: &str) -> String {
    format!("<details><summary>{summary}</summary>{body}</details>")
}

/// Draws the first `open` items, and folds the rest away.
pub(super) fn open_and_folded<T>(items: &[T], open: usize, draw: impl Fn(&[T]) -> String) -> String {
    match items.split_at(items.len().min(open)) {
        ([], _) => String::new(),
        (first, []) => draw(first),
        (first, rest) => draw(first) + &folded(&format!("{} more", rest.len()), &draw(rest)),
    }
}

pub(super) fn with_interval(estimate: Estimate) -> String {
    format!("{:.1} <small>({:.1} to {:.1})</small>", estimate.mean, estimate.low, estimate.high)
}

pub(super) fn gain(estimate: Estimate) -> String {
    format!("{:+.1} <small>({:+.1} to {:+.1})</small>", estimate.mean, estimate.low, estimate.high)
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
