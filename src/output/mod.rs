//! How do results become tables, files and reports?

mod csv;
#[cfg(feature = "cli")]
mod explanation;
mod json;
mod results;

#[cfg(feature = "cli")]
pub(crate) use explanation::explanation_text;
pub use json::write_json_line;
pub(crate) use results::{Headers, Layout};
