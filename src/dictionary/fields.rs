//! How are an entry's `key=value` fields read and written?

use std::borrow::Cow;
use std::fmt;

use super::{Entry, Status};

/// Something that can be said of a term: the key of a field, or the heading of a column.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Attribute {
    Alias,
    Tag,
    Count,
    Example,
    Status,
}

impl Attribute {
    pub(super) fn named(name: &str) -> Option<Self> {
        Some(match name.trim().to_lowercase().as_str() {
            "alias" | "aliases" | "synonym" | "synonyms" | "abbreviation" | "别名" | "同义词" | "简称" | "缩写" => {
                Self::Alias
            }
            "tag" | "pos" | "category" | "词性" | "类别" | "分类" => Self::Tag,
            "count" | "freq" | "frequency" | "词频" | "频次" | "频率" | "次数" => Self::Count,
            "example" | "例句" | "示例" => Self::Example,
            "status" | "状态" => Self::Status,
            _ => return None,
        })
    }

    pub(super) fn set(self, entry: &mut Entry, value: &str) -> Result<(), String> {
        let value = value.trim();
        match self {
            _ if value.is_empty() => {}
            Self::Alias => entry.aliases.extend(split_aliases(value).map(String::from)),
            Self::Tag => entry.tag = Some(value.into()),
            Self::Count => entry.count = Some(count(value).ok_or(format!("the count `{value}` is not a number"))?),
            Self::Example => entry.example = Some(value.into()),
            Self::Status => entry.status = status(value)?,
        }
        Ok(())
    }
}

fn status(value: &str) -> Result<Status, String> {
    match crate::text::fold(value).as_str() {
        "accepted" | "accept" | "接受" => Ok(Status::Accepted),
        "rejected" | "reject" | "拒绝" => Ok(Status::Rejected),
        "stop" | "停用" | "停用词" => Ok(Status::Stop),
        _ => Err(format!("`{value}` is not a status; write accepted, rejected or stop")),
    }
}

/// A count as programs and spreadsheets write it. Nothing depends on counts, so a fraction is dropped.
pub(super) fn count(value: &str) -> Option<u64> {
    if let Ok(count) = value.parse() {
        return Some(count);
    }
    let value = &*crate::text::fold(value);
    let is_grouped = value.split('.').skip(1).all(|group| group.len() == 3) && !value.starts_with('0');
    let value = if is_grouped { value.replace('.', "") } else { value.into() };
    let plain = value.replace([',', '\'', ' '], "");
    let number = plain.parse::<f64>().ok().filter(|_| plain.starts_with(|first: char| first.is_ascii_digit()))?;
    Some(number as u64)
}

/// The aliases of a list. A comma between digits, as in 1,3-丁二烯, does not part them.
pub(super) fn split_aliases(list: &str) -> impl Iterator<Item = &str> {
    let is_digit = |at: usize| list.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let separators = list
        .match_indices(['|', ',', ';', '，', '；', '、', '\n'])
        .filter(move |&(at, mark)| !(mark == "," && is_digit(at.wrapping_sub(1)) && is_digit(at + 1)));
    let mut start = 0;
    let parts = separators.chain([(list.len(), "")]).map(move |(at, mark)| {
        let part = &list[start..at];
        start = at + mark.len();
        part.trim()
    });
    parts.filter(|part| !part.is_empty())
}

/// Few lines have one, and its first byte is much quicker to look for than a character.
pub(super) fn has_equals_sign(text: &str) -> bool {
    text.bytes().any(|byte| byte == b'=' || byte == "＝".as_bytes()[0]) && text.contains(['=', '＝'])
}

/// The attribute and value of `key=value`.
pub(super) fn field(text: &str) -> Option<(Attribute, &str)> {
    let (key, value) = Some(text).filter(|text| has_equals_sign(text))?.split_once(['=', '＝'])?;
    Some((Attribute::named(key)?, value))
}

/// Splits off a field that was typed after a space, where a tab belongs.
pub(super) fn split_at_field(text: &str) -> Option<(&str, &str)> {
    let is_example = || field(text).is_some_and(|(attribute, _)| attribute == Attribute::Example);
    if !has_equals_sign(text) || is_example() {
        return None;
    }
    text.match_indices(['=', '＝']).find_map(|(at, _)| {
        let (before, key) = text[..at].trim_end().rsplit_once(char::is_whitespace)?;
        Attribute::named(key).map(|_| text.split_at(before.len()))
    })
}

/// A cell without the quotes that a spreadsheet puts around it.
pub(super) fn unquote(cell: &str) -> Cow<'_, str> {
    match cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inner) if !inner.is_empty() && !inner.replace("\"\"", "").contains('"') => {
            inner.replace("\"\"", "\"").into()
        }
        _ => cell.into(),
    }
}

/// The entry as a line of our own format, without a line end.
impl fmt::Display for Entry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Quotes keep a term from being read as a comment, or from losing quotes of its own.
        if super::lines::is_comment(&self.term) || self.term.starts_with('"') {
            write!(formatter, "\"{}\"", self.term.replace('"', "\"\""))?;
        } else {
            formatter.write_str(&self.term)?;
        }
        self.aliases.iter().try_for_each(|alias| write!(formatter, "\talias={alias}"))?;
        match self.status {
            Status::Accepted => {}
            Status::Rejected => formatter.write_str("\tstatus=rejected")?,
            Status::Stop => formatter.write_str("\tstatus=stop")?,
        }
        self.tag.iter().try_for_each(|tag| write!(formatter, "\ttag={tag}"))?;
        self.count.iter().try_for_each(|count| write!(formatter, "\tcount={count}"))?;
        self.example.iter().try_for_each(|example| write!(formatter, "\texample={example}"))
    }
}
