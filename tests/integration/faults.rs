//! Bad input is named, limits hold, and nothing is lost.

use std::io::Write;
use std::process::Stdio;

use flate2::{Compression, write::GzEncoder};
use keyforest::MAX_DOCUMENT_BYTES;
use keyforest::input::{ReadOptions, read_all};

use crate::formats::zipped;
use crate::harness::Sandbox;

const MIXED: &[u8] = b"{\"text\": \"a\"}\n\n{\"text\": \"b\n{\"text\": true}\n{\"text\": \"c\"}\n";

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_bad_record_is_reported_and_the_rest_are_read() {
    let sandbox = Sandbox::new();
    sandbox.write("a.jsonl", MIXED);
    let run = sandbox.run(&["convert", "missing.csv", "a.jsonl"]).fails_with("missing.csv: ");
    let run = run.fails_with("a.jsonl:3: invalid JSON").fails_with("a.jsonl:4: `text` must be a string");
    assert_eq!(run.records().iter().map(|record| &record["id"]).collect::<Vec<_>>(), ["a.jsonl:1", "a.jsonl:4"]);
    assert!(sandbox.run(&["convert", "a.jsonl", "--skip-bad"]).succeeds().stderr.contains("skipped a.jsonl:3"));
}

#[test]
fn reading_everything_stops_at_a_bad_record_unless_told_to_skip() {
    let sandbox = Sandbox::new();
    sandbox.write("a.jsonl", MIXED);
    let mut options = ReadOptions::default();
    assert!(read_all(&[sandbox.path("a.jsonl")], &options).is_err());
    options.skip_bad = true;
    let collection = read_all(&[sandbox.path("a.jsonl")], &options).unwrap();
    assert_eq!((collection.documents.len(), collection.skipped.len()), (2, 2));
    assert!(read_all(&[sandbox.path("missing.jsonl")], &options).is_err());
}

#[test]
fn a_cut_character_costs_one_record_in_any_encoding() {
    for encoding in [encoding_rs::UTF_8, encoding_rs::GBK] {
        let line = encoding.encode("{\"text\": \"工程师说边缘计算使故障预警提前了两小时\"}\n").0;
        let cut = [&line[..line.len() - 4], b"\"}\n"].concat();
        let sandbox = Sandbox::new();
        sandbox.write("a.jsonl", [&*line, &cut, &line].concat());
        let mut arguments = vec!["convert", "a.jsonl"];
        if encoding == encoding_rs::GBK {
            // The detector gives GBK up at its first fault, and nothing garbled may come out instead.
            assert_eq!(sandbox.run(&arguments).fails_with("--encoding gbk").stdout, "");
            arguments.push("--encoding=gbk");
        }
        let records = sandbox.run(&arguments).fails_with("a.jsonl:2: some bytes are not text").records();
        assert_eq!(records.len(), 2);
        assert_eq!(records[1]["text"], "工程师说边缘计算使故障预警提前了两小时");
    }
}

#[test]
fn files_that_cannot_be_read_say_what_to_do() {
    let cut_gzip = gzipped(MIXED);
    let deep = "<a>".repeat(300);
    let cases: [(&str, &[u8], &str); 8] = [
        ("a.pdf", b"%PDF-1.7\n", "pdftotext"),
        ("a.doc", b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", "save it as .docx"),
        ("a.bin", &[0, 1, 2, 3, 0, 0], "not text"),
        ("a.gz", &cut_gzip[..cut_gzip.len() - 6], "cut short"),
        ("a.json", b"[{\"text\": \"a\"},", "cut short"),
        ("a.xml", b"<article><title>a</title>", "cut short"),
        ("a.xml", deep.as_bytes(), "deeper than the limit"),
        ("a.zip", &zipped(&[("a.txt", "a")]), "unpack it"),
    ];
    for (name, content, message) in cases {
        let sandbox = Sandbox::new();
        sandbox.write(name, content);
        sandbox.run(&["convert", name]).fails_with(name).fails_with(message);
    }
}

#[test]
fn deep_json_that_is_not_read_does_no_harm() {
    let line = format!("{{\"other\": {}{}, \"text\": \"a\"}}", "[".repeat(100_000), "]".repeat(100_000));
    assert_eq!(Sandbox::new().pipe(&["convert"], line.as_bytes()).succeeds().records()[0]["text"], "a");
}

#[test]
fn sizes_past_the_limits_are_refused() {
    let sandbox = Sandbox::new();
    // Members of a gzip file join up, so one megabyte need only be packed once.
    let megabyte = gzipped(&[b'a'; 1 << 20]);
    sandbox.write("large.txt.gz", megabyte.repeat((MAX_DOCUMENT_BYTES >> 20) + 1));
    sandbox.run(&["convert", "large.txt.gz"]).fails_with("the document is larger than the limit of 64 MB");
    sandbox.write("endless.jsonl.gz", megabyte.repeat(2000));
    sandbox.run(&["convert", "endless.jsonl.gz"]).fails_with("unpacks past the limit");

    let mut word = zipped(&[("word/document.xml", "<a/>")]);
    let directory = word.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    word[directory + 24..directory + 28].copy_from_slice(&(1u32 << 30).to_le_bytes());
    sandbox.write("large.docx", word);
    sandbox.run(&["convert", "large.docx"]).fails_with("limit of 512 MB");
}

#[test]
fn a_failed_run_leaves_the_earlier_output_and_keeps_its_own_beside_it() {
    let sandbox = Sandbox::new();
    sandbox.write("a.jsonl", MIXED);
    sandbox.write("out.jsonl", "good");
    sandbox.run(&["convert", "missing.jsonl", "-o", "out.jsonl"]).fails_with("out.jsonl was not written");
    sandbox.run(&["convert", "a.jsonl", "-o", "out.jsonl"]).fails_with("out.jsonl.partial");
    assert_eq!(sandbox.read("out.jsonl"), "good");
    assert_eq!(sandbox.read("out.jsonl.partial").lines().count(), 2);
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 3);
}

#[test]
fn a_killed_run_leaves_the_earlier_output() {
    let sandbox = Sandbox::new();
    sandbox.write("out.jsonl", "good");
    let mut child = sandbox.command(&["convert", "-o", "out.jsonl"]).stdin(Stdio::piped()).spawn().unwrap();
    // More than a pipe holds, so the run has written results by the time that this returns.
    child.stdin.as_mut().unwrap().write_all(&b"{\"text\": \"a\"}\n".repeat(50_000)).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(sandbox.read("out.jsonl"), "good");
}

#[test]
fn an_output_that_is_an_input_is_refused_under_any_name() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.txt", "甲");
    std::fs::hard_link(sandbox.path("in/a.txt"), sandbox.path("link")).unwrap();
    for (input, output) in [("in/a.txt", "./in/../in/a.txt"), ("in", "in/a.txt"), ("in/a.txt", "link")] {
        sandbox.run(&["convert", input, "-o", output]).fails_with("also an input");
    }
    let file = || std::fs::OpenOptions::new().read(true).append(true).open(sandbox.path("link")).unwrap();
    assert!(!sandbox.command(&["convert", "in"]).stdout(file()).output().unwrap().status.success());
    assert!(!sandbox.command(&["convert", "-o", "link"]).stdin(file()).output().unwrap().status.success());
    assert_eq!(sandbox.read("link"), "甲");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new();
    sandbox.write("a.jsonl", "{\"text\": \"a\"}\n".repeat(50_000));
    let mut child =
        sandbox.command(&["convert", "a.jsonl"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn outputs_keep_their_mode_and_links_and_may_be_devices() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = Sandbox::new();
    let mode = |name| std::fs::metadata(sandbox.path(name)).unwrap().permissions().mode();
    sandbox.write("a.txt", "甲");
    symlink("real", sandbox.path("link")).unwrap();
    sandbox.run(&["convert", "a.txt", "-o", "link"]).succeeds();
    assert_eq!(mode("real"), mode("a.txt"));
    std::fs::set_permissions(sandbox.path("real"), PermissionsExt::from_mode(0o640)).unwrap();
    sandbox.run(&["convert", "a.txt", "-o", "link"]).succeeds();
    assert!(sandbox.path("link").is_symlink() && mode("real") & 0o777 == 0o640);

    assert_eq!(sandbox.run(&["convert", "a.txt", "-o", "/dev/stdout"]).succeeds().stdout, sandbox.read("real"));
    sandbox.run(&["convert", "a.txt", "-o", "/dev/full"]).fails_with("No space left");
}
