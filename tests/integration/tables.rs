//! Headers, columns and keyword separators are found, or the doubt is named.

use keyforest::Document;

use crate::formats::{converted, without_ids, zipped};
use crate::harness::{Run, Sandbox};

fn convert(csv: &str) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", csv);
    sandbox.run(&["convert", "a.csv"])
}

fn labelled(cells: &[&str]) -> String {
    cells.iter().fold("text,keywords\n".to_owned(), |csv, cell| format!("{csv}文,\"{cell}\"\n"))
}

fn keywords(cells: &[&str], options: &[&str]) -> Vec<String> {
    converted("a.csv", labelled(cells), options).iter().map(|document| document.keywords.join("+")).collect()
}

fn workbook(sheets: &[(&str, &[&[&str]])]) -> Vec<u8> {
    let cell = |text: &&str| format!("<c t=\"inlineStr\"><is><t>{text}</t></is></c>");
    let row = |cells: &&[&str]| format!("<row>{}</row>", cells.iter().map(cell).collect::<String>());
    let (mut listed, mut linked, mut parts) = (String::new(), String::new(), Vec::new());
    for (n, (name, rows)) in sheets.iter().enumerate() {
        listed += &format!("<sheet name=\"{name}\" sheetId=\"{n}\" r:id=\"r{n}\"/>");
        linked += &format!("<Relationship Id=\"r{n}\" Type=\"/worksheet\" Target=\"worksheets/{n}.xml\"/>");
        let rows: String = rows.iter().map(row).collect();
        parts.push((format!("xl/worksheets/{n}.xml"), format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")));
    }
    let root = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let office = format!("<Relationship Id=\"r\" Type=\"{root}/officeDocument\" Target=\"xl/workbook.xml\"/>");
    parts.push(("_rels/.rels".into(), format!("<Relationships>{office}</Relationships>")));
    parts
        .push(("xl/workbook.xml".into(), format!("<workbook xmlns:r=\"{root}\"><sheets>{listed}</sheets></workbook>")));
    parts.push(("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{linked}</Relationships>")));
    zipped(&parts.iter().map(|(name, xml)| (name.as_str(), xml.as_str())).collect::<Vec<_>>())
}

#[test]
fn a_table_means_the_same_however_it_is_laid_out() {
    let expected = [Document::new("甲", "乙，丙").with_keywords(["丁"])];
    for csv in [
        "标题,正文,关键词\n甲,乙，丙,丁",
        "sep=;\r\n新闻内容;;\r\n\r\n TITLE ;Abstract;Tags\r\n;;\r\n甲; \"乙，丙\" ;丁;;\r\n",
        "序号,标题,正文,关键词\n1,甲,乙，丙,丁\n2,,,\n合计,,,\n",
        "Title:,An export\ntitle,text,keywords\n甲,乙，丙,丁\n",
        "Source Title|Article Title|Author Keywords|Abstract\r刊|甲|丁|乙，丙\r",
        "content_type\tnews_title\t摘要\t正文（全文）\t关键词1\t关键词2\nx\t甲\t略\t乙，丙\t\t丁\n",
        "标题,正文,摘要,关键词\n标题,正文,摘要,关键词\n甲,,乙，丙,丁\n",
        "库,Title-题名,Summary-摘要,Keyword-关键词\n库,导师,Title-题名,Keyword-关键词,Summary-摘要\n硕士,某,甲,丁,乙，丙\n",
    ] {
        assert_eq!(without_ids(converted("a.csv", csv, &[])), expected, "{csv}");
    }
}

#[test]
fn the_fence_around_a_copied_table_is_no_row() {
    assert_eq!(convert("```csv\ntitle,text\n甲,乙\n```\n").succeeds().records().len(), 1);
}

#[test]
fn a_table_of_one_column_is_not_cut_at_commas() {
    assert_eq!(converted("a.csv", "新闻内容\n正文\none, two\n", &[])[0].text, "one, two");
}

#[test]
fn other_columns_are_named_or_numbered() {
    let named =
        converted("a.csv", "A,B,C\n甲,乙,丙\n", &["--text-column", "c", "--text-column", "b", "--id-column", "a"]);
    assert_eq!(named, [Document { id: "甲".into(), ..Document::new("", "丙\n\n乙") }]);
    assert_eq!(converted("a.csv", "1,甲\n2,乙\n", &["--text-column", "2"])[0].text, "甲");
}

#[test]
fn doubt_about_a_column_names_the_option() {
    convert("A,B\n甲,乙\n").fails_with("--text-column");
    convert("正文,旧标题,新标题\n甲,乙,丙\n").fails_with("--title-column");
    convert(&format!("标题,详情\n甲,{}\n", "长".repeat(50))).fails_with("if it is `详情`, name it with --text-column");
}

#[test]
fn slipped_cells_and_open_quotes_cost_only_their_row() {
    let run = convert("title,text\na,\"one\ntwo\"\nb,three, four\nc,\"five\nd,\"six\"\ne\n");
    let run =
        run.fails_with("a.csv:4: the row has 3 cells").fails_with("a.csv:5: a quoted cell").fails_with("a.csv:7:");
    assert_eq!(run.records().iter().map(|record| &record["text"]).collect::<Vec<_>>(), ["one\ntwo", "six"]);
}

#[test]
fn a_quote_in_an_unquoted_export_is_text() {
    let read = converted("a.tsv", "title\ttext\na\t\"one\nb\t\"two\" and\n", &[]);
    assert_eq!(read.iter().map(|document| &*document.text).collect::<Vec<_>>(), ["\"one", "\"two\" and"]);
}

#[test]
fn the_separator_is_chosen_for_the_whole_file() {
    assert_eq!(keywords(&["OPC UA", "甲；乙;产、学、研;"], &[]), ["OPC UA", "甲+乙+产、学、研"]);
    assert_eq!(keywords(&["1,3-丁二烯", "工业4.0,5G，OPC UA。"], &[]), ["1,3-丁二烯", "工业4.0+5G+OPC UA"]);
    assert_eq!(keywords(&["边缘计算 网关 PLC", "甲\u{3000}乙"], &[]), ["边缘计算+网关+PLC", "甲+乙"]);
    assert_eq!(keywords(&["OPC UA  网关  预警"], &[]), ["OPC UA+网关+预警"]);
    assert_eq!(keywords(&["OPC UA", "网关"], &[]), ["OPC UA", "网关"]);
    assert_eq!(keywords(&["edge computing\nOPC UA"], &[]), ["edge computing+OPC UA"]);
}

#[test]
fn doubt_about_the_separator_names_the_option_that_settles_it() {
    let cases: [(&[&str], &str, &[&str]); 4] = [
        (&["甲;乙", "丙，丁"], ";；,，", &["甲+乙", "丙+丁"]),
        (&["甲;OPC UA", "丙 丁"], ";； ", &["甲+OPC UA", "丙+丁"]),
        (&["OPC UA 网关 预警"], "chinese-space", &["OPC UA+网关+预警"]),
        (&["rust python", "edge computing"], "none", &["rust python", "edge computing"]),
    ];
    for (cells, separator, expected) in cases {
        let run = convert(&labelled(cells)).fails_with("--keyword-separator").fails_with(separator);
        assert_eq!(run.stdout, "");
        assert_eq!(keywords(cells, &["--keyword-separator", separator]), expected);
    }
}

#[test]
fn every_sheet_with_a_header_is_read_and_notes_are_not() {
    let sheets: [(&str, &[&[&str]]); 3] = [
        ("说明", &[&["请勿修改"]]),
        ("一月", &[&["标题", "正文"], &["甲", "乙"]]),
        ("二月", &[&["正文", "标题"], &["丁", "丙"]]),
    ];
    let titles = |options| converted("a.xlsx", workbook(&sheets), options).into_iter().map(|d| d.id + &d.title);
    assert_eq!(titles(&[]).collect::<Vec<_>>(), ["a.xlsx:1甲", "a.xlsx:2丙"]);
    assert_eq!(titles(&["--sheet", "二月"]).collect::<Vec<_>>(), ["a.xlsx:1丙"]);
}

#[test]
fn a_sheet_that_goes_on_without_a_header_is_not_dropped_in_silence() {
    let sandbox = Sandbox::new();
    sandbox.write("a.xlsx", workbook(&[("一", &[&["标题", "正文"], &["甲", "乙"]]), ("二", &[&["丙", "丁"]])]));
    sandbox.run(&["convert", "a.xlsx"]).fails_with("a.xlsx, sheet 二, row 1: no header");
}
