//! Each kind of file gives the documents that it holds.

use std::io::{Cursor, Write};

use keyforest::Document;
use keyforest::input::{ReadOptions, documents, documents_from_json};

use crate::harness::{Sandbox, project_file};

pub fn converted(name: &str, content: impl AsRef<[u8]>, options: &[&str]) -> Vec<Document> {
    let sandbox = Sandbox::new();
    sandbox.write(name, content);
    parsed(&sandbox.run(&[&["convert", name], options].concat()).succeeds().stdout)
}

pub fn parsed(lines: &str) -> Vec<Document> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn without_ids(documents: Vec<Document>) -> Vec<Document> {
    documents.into_iter().map(|document| Document { id: String::new(), ..document }).collect()
}

pub fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn one(name: &str, content: impl AsRef<[u8]>) -> Document {
    let [document] = without_ids(converted(name, content, &[])).try_into().unwrap();
    document
}

#[test]
fn every_sample_gives_the_same_documents_by_name_and_through_a_pipe() {
    let expected = parsed(&std::fs::read_to_string(project_file("tests/files/expected.jsonl")).unwrap());
    let samples: Vec<_> = std::fs::read_dir(project_file("tests/files")).unwrap().map(|e| e.unwrap().path()).collect();
    assert!(samples.len() > 10);
    for path in samples {
        let read = documents(std::slice::from_ref(&path), &ReadOptions::default()).collect::<Result<_, _>>().unwrap();
        assert_eq!(without_ids(read), expected, "{path:?}");
        if let Ok(bytes) = std::fs::read(&path) {
            let piped = Sandbox::new().pipe(&["convert"], &bytes).succeeds();
            assert_eq!(without_ids(parsed(&piped.stdout)), expected, "{path:?} through a pipe");
        }
    }
}

#[test]
fn encodings_are_detected_however_late_the_first_chinese_comes() {
    let filler = "plain words,more of them\n".repeat(6000);
    let simplified = "边缘计算,工程师说边缘计算使故障预警提前了两小时\n";
    let traditional = "邊緣計算,工程師說邊緣計算使故障預警提前了兩小時\n";
    let encoded =
        [(encoding_rs::GBK, simplified), (encoding_rs::GB18030, simplified), (encoding_rs::BIG5, traditional)];
    for (encoding, row) in encoded {
        let last = converted("a.csv", encoding.encode(&format!("title,text\n{filler}{row}")).0, &[]).pop().unwrap();
        assert_eq!(format!("{},{}\n", last.title, last.text), row, "{encoding:?}");
    }
}

#[test]
fn excels_unicode_text_is_a_table() {
    let utf16: Vec<u8> = "\u{FEFF}标题\t正文\r\n甲\t乙,丙\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(one("a.txt", &utf16), Document::new("甲", "乙,丙"));
    assert_eq!(converted("a.txt", &utf16[2..], &["--encoding", "utf-16le"])[0].title, "甲");
}

#[test]
fn json_as_programs_write_it_is_read() {
    let lines = [
        r#"{"id": 12345678901234567890123, "Title": "甲", "content": null, "tags": null}"#,
        r#"{"_id": {"$oid": "5f"}, "newsTitle": "乙", "正文": ["一", "二"], "keywords": [" a b ", 5, "a b", ""]},"#,
        r#"{"title": NaN, "text": "NaN \ud83d", "keywords": "['x, y', 'z']"}"#,
    ];
    let read = converted("a.jsonl", lines.join("\r\n\r\n"), &[]);
    assert_eq!(read.iter().map(|d| &*d.id).collect::<Vec<_>>(), ["12345678901234567890123", "5f", "a.jsonl:3"]);
    assert_eq!(without_ids(read.clone())[1], Document::new("乙", "一\n\n二").with_keywords(["a b", "5"]));
    assert!(read[2].title.is_empty() && read[2].text.starts_with("NaN \u{FFFD}"));
    assert_eq!(read[2].keywords, ["x, y", "z"]);
}

#[test]
fn a_list_of_records_is_found_inside_an_export() {
    let expected = [Document::new("", "甲"), Document::new("", "乙")];
    for json in [
        "{\n\"RECORDS\": [\n{\"text\": \"甲\"},\n{\"text\": \"乙\"}\n]\n}",
        r#"{"title": "An export", "data": [{"text": "甲"}, {"text": "乙"}]}"#,
        "{\n  \"text\": \"甲\"\n}\n{\n  \"text\": \"乙\"\n}\n",
        r#"["甲", "乙"]"#,
        "```json\n[\n// first\n{\"text\": \"甲\"},\n{\"text\": \"乙\"}\n]\n```\n",
        "# exported today\n{\"text\": \"甲\"}\n{\"text\": \"乙\"}\n",
    ] {
        assert_eq!(without_ids(converted("a.json", json, &[])), expected, "{json}");
    }
}

#[test]
fn json_from_a_caller_is_read_like_a_file() {
    let read = |json| documents_from_json(json, "body", &ReadOptions::default());
    let document = Document { id: "body:1".into(), ..Document::new("甲", "").with_keywords(["OPC UA", "乙"]) };
    assert_eq!(read(r#" {"题名": "甲", "Tags": "OPC UA、乙"} "#).unwrap(), [document]);
    assert!(read(r#"[{"text": "a"}, {"txet": "b"}]"#).unwrap_err().to_string().starts_with("body:2: no title or text"));
}

#[test]
fn a_folder_is_read_in_order_with_the_keywords_beside_each_text() {
    let sandbox = Sandbox::new();
    sandbox.write("in/b/2.txt", "乙");
    sandbox.write("in/a.txt", "甲");
    sandbox.write("in/a.key", "neoplasms, second\r\nOPC UA\r\n");
    for clutter in ["in/.DS_Store", "in/~$a.docx", "in/logo.PNG"] {
        sandbox.write(clutter, [0; 100]);
    }
    let expected = [Document::new("", "甲").with_keywords(["neoplasms, second", "OPC UA"]), Document::new("", "乙")];
    assert_eq!(without_ids(parsed(&sandbox.run(&["convert", "in"]).succeeds().stdout)), expected);
}

#[test]
fn plain_text_is_one_document_unless_lines_are_asked_for() {
    assert_eq!(one("a.txt", "[1] 甲\n\n乙\n").text, "[1] 甲\n\n乙\n");
    let lines = without_ids(converted("a.txt", "甲\r\n\r\n乙", &["--input-format", "lines"]));
    assert_eq!(lines, [Document::new("", "甲"), Document::new("", "乙")]);
}

#[test]
fn markdown_gives_its_prose() {
    let body = "# 边缘计算\n\n部署**网关**，见[说明](http://a.cn/b)。\n\n```rust\nfn main() {}\n```\n\n- 甲\n- 乙\n";
    let expected = Document::new("边缘计算", "部署网关，见说明。\n\n甲\n\n乙");
    assert_eq!(one("a.md", body), expected);
    let with_front_matter = format!("---\ntitle: \"边缘计算\"\ntags:\n  - OPC UA\n  - 网关\n---\n{body}");
    assert_eq!(one("a.md", with_front_matter.replace('\n', "\r")), expected.with_keywords(["OPC UA", "网关"]));
}

#[test]
fn a_web_page_gives_its_article_without_menus_and_scripts() {
    let first = "一家注塑厂在每台设备旁部署了边缘计算网关，把温度数据就地分析。";
    let second = "工程师说，故障预警提前了两小时，非计划停机减少了三成。";
    let page = format!(
        "<!DOCTYPE html><title>车间少停机_工业网</title><meta name=Keywords content='网关,预警'><style>p {{}}</style>\
         <body class=has-sidebar><h1>工业网</h1><ul><li><a href=/>首页</a><li><a href=/n>新闻</a></ul><div>今天是星期五</div>\
         <div><h2>车间少停机</h2><div><p>{first}<script>let a = '<p>x</p>';</script><h3>R&amp;D</h3><p>{second}\
         <p><a href=/o>另一篇文章的标题，也有标点，而且长得像一个完整的句子。</a></div></div>\
         <div class=comment-list><p>这条评论写得很长很长，长得就像正文里的一个段落一样。</div><footer>版权所有</footer>"
    );
    let expected = Document::new("车间少停机", format!("{first}\n\nR&D\n\n{second}")).with_keywords(["网关", "预警"]);
    assert_eq!(one("a.html", page), expected);
    assert_eq!(one("a.html", "<div>".repeat(5000) + "甲").text, "甲");
}

#[test]
fn a_word_file_gives_its_title_and_current_text() {
    let body = r#"<w:document><w:body><w:p><w:pPr><w:pStyle w:val="a3"/></w:pPr><w:r><w:t>标题</w:t></w:r></w:p>
        <w:p><w:r><w:t>边缘</w:t></w:r><w:del><w:r><w:delText>云</w:delText></w:r></w:del><w:r><w:t>计算</w:t></w:r></w:p>
        <w:tbl><w:tr><w:tc><w:p><w:r><w:t>R&amp;D</w:t></w:r></w:p></w:tc></w:tr></w:tbl></w:body></w:document>"#;
    let styles = r#"<w:styles><w:style w:styleId="a3"><w:name w:val="Title"/></w:style></w:styles>"#;
    let file = zipped(&[("word/document.xml", body), ("word/styles.xml", styles)]);
    assert_eq!(one("a.docx", file), Document::new("标题", "边缘计算\n\nR&D"));
}

#[test]
fn xml_may_hold_many_articles_with_lists_in_them() {
    let xml = "<articles><article id='7'><Title>R&D &#30002;</Title><content><p>一</p> <p>二</p></content>\
               <tags><tag>a, b</tag><tag>c</tag></tags></article><article><title>乙</title></article></articles>";
    let first = Document { id: "7".into(), ..Document::new("R&D 甲", "一\n\n二").with_keywords(["a, b", "c"]) };
    assert_eq!(converted("a.xml", xml, &[]), [first, Document { id: "a.xml:2".into(), ..Document::new("乙", "") }]);
}

#[test]
fn citation_exports_may_repeat_tags_and_wrap_lines() {
    for export in [
        "TY  - JOUR\r\nTI  - 甲\r\nKW  - OPC UA\r\nKW  - 乙\r\nAB  - 一\r\nAI 二\r\nER  -\r\n",
        "RT\u{A0}Journal Article\nT1 甲\nK1 OPC UA;乙;\nAB 一\nAI 二\nDS CNKI\n",
        "%0 Thesis\n%T 甲\n%K OPC UA\n乙\n%X 一\nAI 二\n%W CNKI\n",
        "{Reference Type}: Journal Article\n{Title}: 甲\n{Keywords}: OPC UA\n{Keywords}: 乙\n{Abstract}: 一\nAI 二\n",
        "DataType: 1\nTitle-题名: 甲\nKeyword-关键词: OPC UA;;乙\nSummary-摘要: 一\nAI 二\nPage-页码: 1\n",
    ] {
        assert_eq!(one("a.txt", export), Document::new("甲", "一\nAI 二").with_keywords(["OPC UA", "乙"]), "{export}");
    }
}
