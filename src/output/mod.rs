//! How do results become tables, files and reports?

mod json;

pub use json::write_json_line;
