//! How do results become tables, files and reports?

#[cfg(feature = "cli")]
mod csv;
#[cfg(feature = "cli")]
mod explanation;
mod json;
mod report;
#[cfg(feature = "cli")]
mod results;

#[cfg(feature = "cli")]
pub(crate) use explanation::explanation_text;
pub use json::write_json_line;
pub use report::report_page;
#[cfg(feature = "cli")]
pub(crate) use results::{Headers, Layout, printable};
