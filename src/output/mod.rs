//! How do results become tables, files and reports?

mod csv;
#[cfg(feature = "cli")]
mod explanation;
mod json;
mod report;
mod results;

#[cfg(feature = "cli")]
pub(crate) use explanation::explanation_text;
pub use json::write_json_line;
pub use report::report_page;
pub(crate) use results::{Headers, Layout, printable};
