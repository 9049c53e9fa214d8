//! How do Excel's sheets become tables?

use std::io::Cursor;
use std::sync::Arc;

use calamine::{Data, Reader, Sheet, SheetType, SheetVisible, Xls, XlsError, Xlsx};

use super::limits::{MAX_UNPACKED_BYTES, too_large};
use super::packed::damaged;
use super::record::{Origin, Record, excerpt};
use super::table::{RawRow, Table};
use crate::error::Result;

/// The cells of a sheet that hold something, in reading order, by row and column.
type Cells = Vec<((u32, u32), String)>;

pub(super) fn read_xlsx(bytes: &[u8], origin: &Arc<Origin>) -> Result<Vec<Result<Record>>, String> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(|error| damaged("Excel", error))?;
    // Cells share strings, so their text can outgrow the file.
    let mut room = MAX_UNPACKED_BYTES;
    let sheets = book.sheets_metadata().to_vec();
    read(&sheets, origin, |name| {
        // Cell by cell, since a range takes memory for every empty cell up to the farthest full one.
        let mut reader = book.worksheet_cells_reader(name).map_err(|error| damaged("Excel", error))?;
        let mut cells = Cells::new();
        while let Some(cell) = reader.next_cell().map_err(|error| damaged("Excel", error))? {
            let text = shown(cell.get_value().clone().into());
            room = room.checked_sub(text.len()).ok_or_else(|| too_large("the cells' text", MAX_UNPACKED_BYTES))?;
            cells.extend((!text.is_empty()).then(|| (cell.get_position(), text)));
        }
        Ok(cells)
    })
}

pub(super) fn read_xls(bytes: &[u8], origin: &Arc<Origin>) -> Result<Vec<Result<Record>>, String> {
    let unreadable = |error: XlsError| {
        format!("not an Excel file that can be read ({error}); save it again as .xlsx, without a password")
    };
    let mut book = Xls::new(Cursor::new(bytes)).map_err(unreadable)?;
    let sheets = book.sheets_metadata().to_vec();
    read(&sheets, origin, |name| {
        let range = book.worksheet_range(name).map_err(unreadable)?;
        let (top, left) = range.start().unwrap_or_default();
        let cells = range.used_cells().map(|(y, x, cell)| ((top + y as u32, left + x as u32), shown(cell.clone())));
        Ok(cells.collect())
    })
}

fn read(
    sheets: &[Sheet],
    origin: &Arc<Origin>,
    mut cells: impl FnMut(&str) -> Result<Cells, String>,
) -> Result<Vec<Result<Record>>, String> {
    let (mut records, mut headless, mut widths) = (Vec::new(), Vec::new(), Vec::new());
    for name in chosen(sheets, origin.options.sheet.as_deref())? {
        let mut cells = cells(name)?;
        cells.sort_by_key(|(position, _)| *position);
        let width = cells.iter().map(|((_, column), _)| *column).max();
        match Table::find(rows(&mut cells, format!("{}, sheet {name}", origin.name())), origin.clone(), records.len()) {
            Ok(None) => {}
            Ok(Some(table)) => {
                records.extend(table);
                widths.push(width);
            }
            Err(error) => headless.push((width, error)),
        }
    }
    // Beside a table, a sheet of another shape holds notes. One of the same shape may hold more documents.
    let matters = |(width, _): &(Option<u32>, _)| widths.is_empty() || (widths.contains(width) && *width > Some(0));
    records.extend(headless.into_iter().filter(matters).map(|(_, error)| Err(error)));
    Ok(records)
}

fn chosen<'a>(sheets: &'a [Sheet], wanted: Option<&str>) -> Result<Vec<&'a str>, String> {
    let sheets = sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let is_chosen = |sheet: &&Sheet| match wanted {
        Some(name) => sheet.name.to_lowercase() == name.to_lowercase(),
        None => sheet.visible == SheetVisible::Visible,
    };
    let names: Vec<&str> = sheets.clone().filter(is_chosen).map(|sheet| sheet.name.as_str()).collect();
    if names.is_empty() {
        let all: Vec<String> = sheets.map(|sheet| excerpt(&sheet.name)).collect();
        return Err(format!("no such sheet; give --sheet one of {}", all.join(", ")));
    }
    Ok(names)
}

fn rows(cells: &mut Cells, sheet: String) -> impl Iterator<Item = Result<RawRow>> {
    cells.chunk_by_mut(|a, b| a.0.0 == b.0.0).map(move |row| {
        let place = format!("{sheet}, row {}", u64::from(row[0].0.0) + 1);
        let mut cells = Vec::new();
        for ((_, column), text) in row {
            cells.resize((*column).min(u16::MAX.into()) as usize, String::new());
            cells.push(std::mem::take(text));
        }
        Ok(RawRow { place, cells, is_delimited: false })
    })
}

fn shown(cell: Data) -> String {
    match cell {
        Data::String(text) if text.contains('\r') => text.replace("\r\n", "\n"),
        Data::String(text) => text,
        Data::Error(_) => String::new(),
        Data::DateTime(time) if time.is_datetime() => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            let text = format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}");
            text.trim_end_matches(" 00:00:00").to_owned()
        }
        other => other.to_string(),
    }
}
