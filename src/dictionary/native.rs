//! How is an entry written in our own format?

use super::{Entry, Status};

/// Reads a line that is neither blank nor a comment.
pub(super) fn parse(line: &str) -> Result<Entry, String> {
    let mut fields = line.split('\t').map(str::trim).filter(|field| !field.is_empty());
    let mut entry = Entry::new(fields.next().unwrap_or_default());
    for field in fields {
        match field.split_once('=') {
            Some(("alias", alias)) => entry.aliases.push(alias.into()),
            Some(("tag", tag)) => entry.tag = Some(tag.into()),
            Some(("count", count)) => entry.count = Some(count.parse().map_err(|_| "the count is not a number")?),
            Some(("example", example)) => entry.example = Some(example.into()),
            Some(("status", "rejected")) => entry.status = Status::Rejected,
            Some(("status", "stop")) => entry.status = Status::Stop,
            _ => return Err(format!("unknown field `{field}`")),
        }
    }
    Ok(entry)
}
