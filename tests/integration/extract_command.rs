//! `keyforest extract` streams, keeps order, and writes what people and spreadsheets can read.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

use crate::harness::{Sandbox, project_file};

const TEXT: &str = "一家注塑厂部署了边缘计算网关。工程师说，边缘计算使故障预警提前了两小时。";

fn rows(csv: &str) -> Vec<Vec<String>> {
    let csv = csv.strip_prefix('\u{FEFF}').expect("Excel needs a byte-order mark");
    let reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(csv.as_bytes());
    reader.into_records().map(|row| row.unwrap().iter().map(str::to_owned).collect()).collect()
}

#[test]
fn results_keep_their_order_and_bytes_at_any_thread_count() {
    let sandbox = Sandbox::new();
    let line = |n: usize| {
        format!("{{\"id\": {n}, \"text\": \"{}\"}}\n", TEXT.repeat(if n.is_multiple_of(500) { 900 } else { n % 3 }))
    };
    sandbox.write("a.jsonl", (0..2000).map(line).collect::<String>());
    let [one, many] = ["1", "5"].map(|threads| sandbox.run(&["extract", "a.jsonl", "--threads", threads]).succeeds());
    assert!(one.stdout == many.stdout);
    assert!(many.records().iter().map(|record| record["id"].as_str().unwrap().parse::<usize>().unwrap()).eq(0..2000));
}

#[test]
fn each_line_of_a_slow_input_is_answered_before_the_next_is_sent() {
    let json = format!("{{\"text\": \"{TEXT}\"}}\n");
    let inputs: [(&[&str], &str, &str); 3] = [
        (&[], "", &json),
        (&["--input-format", "lines"], "", "edge computing\n"),
        (&[], "标题,正文\n", "网关,边缘计算\n"),
    ];
    for (options, header, line) in inputs {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command(&[&["extract"], options].concat());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut stdin, stdout) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        let (sender, answers) = mpsc::channel();
        std::thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
        stdin.write_all(header.as_bytes()).unwrap();
        for number in 1..4 {
            stdin.write_all(line.as_bytes()).unwrap();
            // The time only keeps a failure from hanging.
            assert!(answers.recv_timeout(Duration::from_secs(60)).unwrap().contains(&format!("stdin:{number}")));
        }
        drop(stdin);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_document_is_the_same_typed_piped_or_in_json() {
    let sandbox = Sandbox::new();
    let json = format!("{{\"title\": \"故障预警\", \"text\": \"{TEXT}\"}}");
    let [typed, piped, given] = [
        sandbox.run(&["extract", "--title", "故障预警", "--text", TEXT]),
        sandbox.pipe(&["extract", "--title", "故障预警"], TEXT.as_bytes()),
        sandbox.pipe(&["extract"], json.as_bytes()),
    ]
    .map(|run| run.succeeds().records()[0]["keywords"].clone());
    assert!(typed[0].is_object() && typed == piped && typed == given);
}

#[test]
fn a_bad_record_fails_the_run_but_not_the_other_records() {
    let input = format!("{{\"text\": \"{TEXT}\"}}\n{{oops\n{{\"text\": \"{TEXT}\"}}\n");
    assert_eq!(
        Sandbox::new().pipe(&["extract"], input.as_bytes()).fails_with("stdin:2: invalid JSON").records().len(),
        2
    );
}

#[test]
fn doubtful_labels_do_not_stop_extraction() {
    let input = "正文,旧关键词,新关键词\n边缘计算,甲;乙,丙 丁\n";
    Sandbox::new().pipe(&["convert"], input.as_bytes()).fails_with("--keywords-column");
    assert_eq!(Sandbox::new().pipe(&["extract"], input.as_bytes()).succeeds().records().len(), 1);
}

#[test]
fn a_spreadsheet_gets_its_rows_back_with_keywords_and_without_formulas() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", format!("ID,正文,Keywords,=备注\n-5,{TEXT},旧,\"=1+1\"\n007,,\"a\n\"\"b\"\"\", @x\n"));
    sandbox.run(&["extract", "a.csv", "--keep-columns", "-k", "2", "-o", "out.csv"]).succeeds();
    let found = &sandbox.run(&["extract", "a.csv", "-k", "2"]).succeeds().records()[0]["keywords"];
    let found = [0, 1].map(|rank| found[rank]["text"].as_str().unwrap()).join("; ");
    let expected = [
        ["ID", "正文", "Keywords", "'=备注", "extracted_keywords"],
        ["-5", TEXT, "旧", "'=1+1", &found],
        ["007", "", "a\n\"b\"", "' @x", ""],
    ];
    assert_eq!(rows(&sandbox.read("out.csv")), expected);
}

#[test]
fn tables_with_other_columns_each_get_their_header() {
    let files = ["excel-97.xls", "excel-gbk.csv"].map(|name| project_file(&format!("tests/files/{name}")));
    let written = rows(&Sandbox::new().run(&["extract", &files[0], &files[1], "--keep-columns"]).succeeds().stdout);
    assert_eq!(written[0], ["", "序号", "题名", "摘要", "关键字", "keywords"]);
    assert_eq!((written.len(), &*written[3][1]), (8, "3"));
    assert_eq!(written[4], ["标题", "正文", "关键词", "keywords"]);
}

#[test]
fn the_outputs_name_chooses_its_format() {
    let sandbox = Sandbox::new();
    sandbox.run(&["extract", "-o", "empty.csv", "--input-format", "lines"]).succeeds();
    assert_eq!(rows(&sandbox.read("empty.csv")), [["id", "title", "keywords", "scores"]]);
    sandbox.run(&["extract", "--text", TEXT, "-o", "out.xlsx"]).fails_with(".csv for Excel");
}

#[test]
fn a_title_cannot_steer_the_terminal() {
    let run =
        Sandbox::new().run(&["extract", "--title", "网关\x1B[2J", "--text", TEXT, "--format", "table"]).succeeds();
    assert!(run.stdout.starts_with("text:1  网关 [2J\n  "), "{}", run.stdout);
}

#[test]
fn a_dictionary_is_not_written_over() {
    let sandbox = Sandbox::new();
    sandbox.write("terms.txt", "边缘计算\n");
    sandbox.run(&["extract", "--text", TEXT, "--dict", "terms.txt", "-o", "terms.txt"]).fails_with("also an input");
}
