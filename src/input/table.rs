//! How do the rows of a table become documents?

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

use super::columns::{Cell, Columns, names_prose, parts_named};
use super::options::ReadOptions;
use super::record::{Origin, Record, Row, excerpt, fault};
use crate::error::{Error, Result};

/// The header stands among this many rows that are not empty.
pub(super) const HEADER_ROWS: usize = 30;

pub(super) struct RawRow {
    pub(super) place: String,
    pub(super) cells: Vec<String>,
    /// Cut at delimiters, so that a wrong number of cells means that they may have slipped.
    pub(super) is_delimited: bool,
}

impl RawRow {
    /// Without the empty cells at its end. The fence around a table that was copied from a page has none.
    fn width(&self) -> usize {
        if matches!(&self.cells[..], [only] if only.starts_with("```") && only.len() < 8) {
            return 0;
        }
        self.cells.iter().rposition(|cell| !cell.trim_start().is_empty()).map_or(0, |last| last + 1)
    }
}

/// The records below the header of a file's only table.
pub(super) fn records(
    rows: impl Iterator<Item = Result<RawRow>>,
    origin: Arc<Origin>,
) -> impl Iterator<Item = Result<Record>> {
    let (records, failure) = match Table::find(rows, origin, 0) {
        Ok(table) => (table, None),
        Err(missing) => (None, Some(Err(missing))),
    };
    records.into_iter().flatten().chain(failure)
}

/// The rows below a header.
pub(super) struct Table<R> {
    ahead: std::vec::IntoIter<Result<RawRow>>,
    rows: R,
    header: Arc<[String]>,
    /// Taken when it is reported.
    columns: Result<Columns, Option<Error>>,
    origin: Arc<Origin>,
    count: usize,
}

impl<R: Iterator<Item = Result<RawRow>>> Table<R> {
    /// `None` if every row is empty, and an error if none is a header. Records are numbered on from `count`.
    pub(super) fn find(mut rows: R, origin: Arc<Origin>, count: usize) -> Result<Option<Self>> {
        let options = &origin.options;
        let mut ahead = Vec::new();
        for row in rows.by_ref().filter(|row| !row.as_ref().is_ok_and(|row| row.width() == 0)).take(HEADER_ROWS) {
            let is_header = row.as_ref().is_ok_and(|row| parts_named(&row.cells, options) > 1);
            ahead.push(row);
            if is_header {
                break;
            }
        }
        let header = match (numbered(&ahead, options), best_header(&ahead, options)) {
            _ if ahead.is_empty() => return Ok(None),
            (Some(cells), _) => RawRow { place: origin.name(), cells, is_delimited: false },
            (None, Some(at)) => ahead.drain(..=at).next_back().expect("the range is not empty")?,
            (None, None) => return Err(no_header(ahead.swap_remove(0)?)),
        };
        let mut table = Self { ahead: ahead.into_iter(), rows, header: [].into(), columns: Err(None), origin, count };
        table.start(header);
        Ok(Some(table))
    }

    fn start(&mut self, header: RawRow) {
        self.columns = Columns::find(&header.cells, &self.origin.options).map_err(|e| Some(fault(header.place, e)));
        self.header = header.cells.into();
    }

    /// Joined exports repeat their header, and CNKI's start a new one for each kind of publication.
    fn is_header(&self, row: &RawRow) -> bool {
        let first = |cells: &'_ [String]| cells.first().map(|cell| cell.trim_start_matches('\u{FEFF}').to_owned());
        let shares_a_name = || {
            let names: HashSet<&String> = self.header[1..].iter().collect();
            row.cells.iter().any(|cell| cell.len() > 3 && names.contains(cell))
        };
        first(&row.cells) == first(&self.header)
            && (row.cells[1..] == self.header[1..] || shares_a_name())
            && parts_named(&row.cells, &self.origin.options) >= parts_named(&self.header, &self.origin.options)
    }

    fn record(&self, columns: &Columns, row: &mut RawRow) -> Result<Record, String> {
        if row.is_delimited && (row.width() > self.header.len() || row.cells.len() < columns.least_width()) {
            return Err(format!(
                "the row has {} cells and the header {}; put quotes around cells that hold the delimiter or a line break",
                row.cells.len(),
                self.header.len()
            ));
        }
        let cell = |column: usize| Ok(Cell::Text(row.cells.get(column).map_or("", |cell| cell.trim()).into()));
        let record = columns.record(cell)?;
        Ok(Record { row: Some(Row { header: self.header.clone(), cells: std::mem::take(&mut row.cells) }), ..record })
    }
}

impl<R: Iterator<Item = Result<RawRow>>> Iterator for Table<R> {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Err(failure) = &mut self.columns {
                return failure.take().map(Err);
            }
            match (self.ahead.next().or_else(|| self.rows.next())?, &self.columns) {
                (Ok(row), _) if row.width() == 0 => {}
                (Ok(row), _) if self.is_header(&row) => self.start(row),
                (row, columns) => {
                    self.count += 1;
                    let columns = columns.as_ref().ok()?;
                    return Some(row.and_then(|mut row| {
                        let record = self.record(columns, &mut row);
                        self.origin.finish(self.count, || row.place.clone(), record)
                    }));
                }
            }
        }
    }
}

/// The row that names most. Among equals, a title above the header loses because it is narrower.
fn best_header(rows: &[Result<RawRow>], options: &ReadOptions) -> Option<usize> {
    let ranks = rows.iter().enumerate().filter_map(|(at, row)| {
        let row = row.as_ref().ok()?;
        let is_exact = row.cells.iter().any(|cell| names_prose(cell, options));
        let parts = parts_named(&row.cells, options);
        // Below the first wide row, a cell that merely ends like a name is data.
        let is_first = rows[..at].iter().flatten().all(|above| above.width() < row.width());
        (parts > 1 || (parts == 1 && (is_exact || is_first))).then_some((parts, is_exact, row.width(), Reverse(at)))
    });
    ranks.max().map(|(.., Reverse(at))| at)
}

/// The header `1`, `2`, … of a table that has none, which the user shows by giving columns as numbers.
fn numbered(rows: &[Result<RawRow>], options: &ReadOptions) -> Option<Vec<String>> {
    let mut given = options.title_column.iter().chain(&options.text_columns).filter(|name| !name.is_empty()).peekable();
    let is_numbered = given.peek().is_some() && given.all(|name| name.parse::<u8>().is_ok());
    let width = rows.iter().flatten().map(|row| row.cells.len()).max()?;
    is_numbered.then(|| (1..=width).map(|number| number.to_string()).collect())
}

fn no_header(first: RawRow) -> Error {
    let cause = format!(
        "no header row names a title or text (the first row is {}); give the column's name with --text-column, \
         or its number if there is no header",
        excerpt(&first.cells.join(", "))
    );
    fault(first.place, cause)
}
