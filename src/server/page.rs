//! Which files make up the page?

use axum::response::Response;

use super::fault::reply;

pub(super) struct File {
    pub(super) path: &'static str,
    content_type: &'static str,
    text: &'static str,
}

const SCRIPT: &str = "text/javascript; charset=utf-8";

macro_rules! file {
    ($name:literal, $content_type:expr) => {
        File { path: concat!("/", $name), content_type: $content_type, text: include_str!(concat!("page/", $name)) }
    };
}

pub(super) static FILES: [File; 13] = [
    File { path: "/", ..file!("index.html", "text/html; charset=utf-8") },
    file!("icon.svg", "image/svg+xml"),
    file!("style.css", "text/css; charset=utf-8"),
    file!("api.js", SCRIPT),
    file!("article.js", SCRIPT),
    file!("dictionary.js", SCRIPT),
    file!("elements.js", SCRIPT),
    file!("features.js", SCRIPT),
    file!("label.js", SCRIPT),
    file!("main.js", SCRIPT),
    file!("try.js", SCRIPT),
    file!("why.js", SCRIPT),
    file!("words.js", SCRIPT),
];

impl File {
    pub(super) fn response(&self) -> Response {
        reply(self.content_type, self.text.into())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use crate::features::COLUMNS;

    #[test]
    fn the_page_has_a_chinese_name_for_every_column_and_for_no_other() {
        let (_, meanings) = include_str!("page/features.js").split_once("const MEANINGS").unwrap();
        let named: BTreeSet<&str> = meanings.lines().filter_map(|line| Some(line.split_once(':')?.0.trim())).collect();
        let columns: BTreeSet<&str> = COLUMNS.iter().map(|column| column.name).collect();
        let (lacking, gone): (Vec<_>, Vec<_>) =
            (columns.difference(&named).collect(), named.difference(&columns).collect());
        assert!(named == columns, "in src/server/page/features.js, add {lacking:?} and remove {gone:?}");
    }
}
