//! How do results become tables, files and reports?

mod csv;
mod json;
mod results;

pub use json::write_json_line;
pub(crate) use results::{Headers, Layout};
