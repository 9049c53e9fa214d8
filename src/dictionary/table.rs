//! Which entry does each row of a spreadsheet hold?

use super::fields::{self, Attribute};
use super::{Entry, columns, lines};

/// How far down a header may stand, below titles and notes.
const HEADER_ROWS: usize = 20;
const SEPARATORS: [char; 6] = ['\t', ',', ';', '|', '，', '、'];

/// The headings of the column of terms, surest first.
const TERM_HEADINGS: &[&str] = &[
    "term",
    "terms",
    "word",
    "words",
    "keyword",
    "keywords",
    "phrase",
    "stopword",
    "stopwords",
    "术语",
    "词语",
    "词条",
    "词汇",
    "词",
    "关键词",
    "关键字",
    "术语名称",
    "中文术语",
    "停用词",
    "name",
    "名称",
    "标签",
];

struct Row {
    line: usize,
    cells: Vec<String>,
}

/// Which column holds what.
struct Layout {
    first_row: usize,
    term: usize,
    attributes: Vec<(usize, Attribute)>,
}

/// Whether a text whose file name says nothing is a table: it has a header, or its rows have counts or tags.
/// So is one whose lines are mostly lists, which as single terms would never match.
pub(super) fn is_table(text: &str) -> bool {
    let (separator, rows) = sample(text);
    let has_column = |row: &&Row| row.cells[1..].iter().any(|c| fields::count(c).is_some() || columns::is_known(c));
    let is_list = |line: String| !fields::has_equals_sign(&line) && fields::split_aliases(&line).nth(1).is_some();
    match header(&rows) {
        Some(layout) if rows[layout.first_row - 1].cells.len() > 1 => true,
        _ => {
            separator != '\t'
                && rows
                    .iter()
                    .filter(|row| has_column(row) || (row.cells.len() > 1 && is_list(row.cells.join(","))))
                    .count()
                    * 2
                    > rows.len()
        }
    }
}

/// Whether the first row names the columns.
pub(super) fn has_header(text: &str) -> bool {
    header(&sample(text).1).is_some_and(|layout| layout.first_row == 1)
}

/// Each row's line and entry, or what is wrong with it.
pub(super) fn parse(text: &str) -> Vec<(usize, Result<Entry, String>)> {
    let rows: Vec<Row> = rows(text, sample(text).0).collect();
    let layout = match header(&rows).map_or_else(|| without_header(&rows), Ok) {
        Ok(layout) => layout,
        Err((line, cause)) => return vec![(line, Err(cause))],
    };
    let heading = layout.first_row.checked_sub(1).map(|header| &rows[header].cells);
    let body = rows[layout.first_row..].iter().filter(|row| Some(&row.cells) != heading);
    body.map(|row| (row.line, layout.entry(row))).collect()
}

impl Layout {
    fn entry(&self, row: &Row) -> Result<Entry, String> {
        let cell = |column: usize| row.cells.get(column).map_or("", String::as_str);
        let mut entry = Entry::new(cell(self.term));
        if entry.term.is_empty() {
            return Err("the row has no term; fill it in or delete the row".into());
        }
        if entry.term.contains(['\n', '\r']) {
            return Err("the term runs over several lines; is a quotation mark left open?".into());
        }
        for &(column, attribute) in &self.attributes {
            // Spreadsheets write a missing number in many ways, and nothing depends on a count.
            if attribute != Attribute::Count || fields::count(cell(column)).is_some() {
                attribute.set(&mut entry, cell(column))?;
            }
        }
        Ok(entry)
    }
}

/// The separator that shows a header or else splits the most rows, and the first rows.
fn sample(text: &str) -> (char, Vec<Row>) {
    let top = &text[..lines::split(text).take(10 * HEADER_ROWS).map(str::len).sum()];
    let samples = SEPARATORS.iter().rev().map(|&separator| (separator, rows(top, separator).collect::<Vec<_>>()));
    let best = samples.max_by_key(|(_, rows)| {
        let named = header(rows).map(|layout| rows[layout.first_row - 1].cells.len());
        (named, rows.iter().filter(|row| row.cells.len() > 1).count())
    });
    best.unwrap_or((',', Vec::new()))
}

/// The rows that are neither empty nor comments, without empty cells at their ends.
fn rows(text: &str, separator: char) -> impl Iterator<Item = Row> {
    // The reader counts lines by LF, and takes one byte as its separator.
    let mut plain: String = lines::split(text).flat_map(|line| [uncommented(line), "\n"]).collect();
    if !separator.is_ascii() {
        plain = plain.replace(separator, ",");
    }
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(u8::try_from(separator).unwrap_or(b','));
    // Text in memory, with rows of any length, gives the reader no way to fail.
    builder.from_reader(std::io::Cursor::new(plain)).into_records().flatten().filter_map(|record| {
        let mut cells: Vec<String> = record.iter().map(|cell| fields::unquote(cell.trim()).into_owned()).collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
        Some(Row { line: record.position()?.line() as usize, cells })
    })
}

/// The reader would give a row the number of the empty line above it, so none is left empty.
fn uncommented(line: &str) -> &str {
    let line = line.trim_end_matches(['\r', '\n']);
    if line.is_empty() || lines::is_comment(line) { " " } else { line }
}

fn header(rows: &[Row]) -> Option<Layout> {
    let layouts = rows.iter().take(HEADER_ROWS).enumerate().filter_map(|(index, row)| {
        let names: Vec<String> = row.cells.iter().map(|cell| crate::text::fold(cell)).collect();
        let term = TERM_HEADINGS.iter().find_map(|heading| names.iter().position(|name| name == heading))?;
        let attributes = names.iter().enumerate().filter_map(|(column, name)| Some((column, Attribute::named(name)?)));
        let layout = Layout { first_row: index + 1, term, attributes: attributes.collect() };
        // A list may well hold the term 关键词. A header has no values, and is wider than any title above it.
        let is_value = |cell: &String| fields::count(cell).is_some() || cell.contains('=') || columns::is_known(cell);
        let is_first_full_row = rows[..index].iter().all(|above| above.cells.len() < row.cells.len());
        (!row.cells.iter().any(is_value) && (is_first_full_row || !layout.attributes.is_empty())).then_some(layout)
    });
    layouts.min_by_key(|layout| (layout.attributes.is_empty(), layout.first_row))
}

/// Tells the columns by their values: the first text is the term, and the others must be counts or tags.
fn without_header(rows: &[Row]) -> Result<Layout, (usize, String)> {
    let values = |column: usize| {
        rows.iter().filter_map(move |row| Some((row.line, row.cells.get(column).filter(|cell| !cell.is_empty())?)))
    };
    let is_count = |column| {
        values(column).filter(|(_, cell)| fields::count(cell).is_none()).count() * 2 < values(column).count().max(1)
    };
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let term = (0..width).find(|&column| !is_count(column)).unwrap_or(0);
    let mut attributes = Vec::new();
    for column in term + 1..width {
        match values(column).find(|(_, cell)| !columns::looks_like_tag(cell)) {
            _ if is_count(column) => attributes.push((column, Attribute::Count)),
            None if attributes.iter().all(|&(_, attribute)| attribute != Attribute::Tag) => {
                attributes.push((column, Attribute::Tag));
            }
            odd => {
                let (line, cell) = odd.or(values(column).next()).map_or((1, ""), |(line, cell)| (line, cell.as_str()));
                let remedy = "Give each term a line of its own, or name the columns in a header row: term, alias, \
                              status, tag, count or example";
                return Err((line, format!("what is `{cell}` in column {}? {remedy}", column + 1)));
            }
        }
    }
    Ok(Layout { first_row: 0, term, attributes })
}
