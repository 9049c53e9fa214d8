//! How is a row written so that Excel shows it as it is?

use std::borrow::Cow;

/// Without this at its start, Excel reads a file in the system's own encoding.
pub(crate) const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// Appends a row in which no cell is a formula.
pub(crate) fn push_row<'a>(out: &mut Vec<u8>, delimiter: u8, cells: impl IntoIterator<Item = &'a str>) {
    for (column, cell) in cells.into_iter().map(inert).enumerate() {
        out.extend((column > 0).then_some(delimiter));
        // Any delimiter is quoted, because Excel splits at its region's own, and might find a formula after it.
        // A file that starts with a bare `ID` is taken for SYLK.
        if cell.contains([',', ';', '\t', '"', '\n', '\r']) || cell.starts_with("ID") {
            out.extend(format!("\"{}\"", cell.replace('"', "\"\"")).bytes());
        } else {
            out.extend(cell.bytes());
        }
    }
    out.extend(b"\r\n");
}

/// A leading apostrophe keeps a cell text. A signed number needs none.
fn inert(cell: &str) -> Cow<'_, str> {
    let is_number = || cell.parse::<f64>().is_ok_and(f64::is_finite);
    let starts_formula = cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if (starts_formula && !is_number()) || cell.starts_with(['\t', '\r']) {
        format!("'{cell}").into()
    } else {
        cell.into()
    }
}
