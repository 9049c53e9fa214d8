//! Reading dictionaries in every format.

use keyforest::Dictionary;
use keyforest::dictionary::{Entry, Status};

use crate::harness::Sandbox;

/// The file as `dict import` writes it, with ` | ` for tabs and ` / ` between lines.
fn imported(name: &str, content: impl AsRef<[u8]>) -> String {
    let sandbox = Sandbox::new();
    sandbox.write(name, content);
    let text = Dictionary::read(sandbox.path(name)).unwrap().to_text().unwrap();
    text.lines().filter(|line| !line.starts_with("# ")).collect::<Vec<_>>().join(" / ").replace('\t', " | ")
}

#[test]
fn other_tools_columns_are_not_part_of_the_term() {
    for (content, expected) in [
        (
            "云计算 5 nz\nOPC UA 800 nz\n台中\nmachine learning\n",
            "云计算 | tag=nz | count=5 / OPC UA | tag=nz | count=800 / 台中 / machine learning",
        ),
        ("云计算 5\n凯特琳 nz\n", "云计算 | count=5 / 凯特琳 | tag=nz"),
        ("数字孪生 500 MyTag\n", "数字孪生 | tag=MyTag | count=500"),
        ("数字孪生 tech\n", "数字孪生 | tag=tech"),
        ("数字孪生\u{3000}500\u{3000}术语\n", "数字孪生 | tag=术语 | count=500"),
        ("deep learning 30\nedge computing 20\n", "deep learning | count=30 / edge computing | count=20"),
        (
            "攻城狮 nz 1024\n希望 v 38 n 12\nISO 9001 nz 3\n",
            "攻城狮 | tag=nz | count=1024 / 希望 | tag=v | count=50 / ISO 9001 | tag=nz | count=3",
        ),
        ("\u{feff}边缘网关 \t 395\r工业 4.0\t12?\r", "边缘网关 | count=395 / 工业 4.0 | count=12"),
    ] {
        assert_eq!(imported("terms.txt", content), expected);
    }
}

#[test]
fn a_word_list_keeps_its_numbers_and_marks() {
    for content in [
        "ISO 9001",
        "1,3-丁二烯",
        "ISO 9001\nIEC 61850",
        "关键词\n1,3-丁二烯\n#话题#\nC#",
        "小米 14\n华为\nWindows 10 Pro\nvitamin c\n工业 4.0",
    ] {
        assert_eq!(imported("terms.txt", content), content.replace('\n', " / "));
    }
}

#[test]
fn fields_are_read_as_people_type_them() {
    for line in [
        "工业物联网\talias=IIoT\talias=工业IoT\tstatus=stop",
        "工业物联网 alias=IIoT|工业IoT status=stop",
        "  工业物联网\t\tAlias = IIoT、工业IoT\tSTATUS＝Stop\t",
        "\"工业物联网\"\t\"alias=IIoT,工业IoT\"\t\"status=stop\"",
    ] {
        assert_eq!(imported("terms.txt", line), "工业物联网 | alias=IIoT | alias=工业IoT | status=stop");
    }
}

#[test]
fn a_table_is_read_however_it_was_saved() {
    let expected = "工业物联网 | alias=IIoT | alias=工业IoT | count=1200 / 1,3-丁二烯 | status=rejected";
    for content in [
        "term,alias,count,status\n工业物联网,IIoT|工业IoT,1200,\n\"1,3-丁二烯\",,,rejected\n",
        "术语表;;;;\r\n\r\n序号;术语;别名;词频;状态\r\n1;工业物联网;IIoT、工业IoT;１,２００;\r\n;;;;\r\n2;1,3-丁二烯;;;拒绝\r\n",
        "Status\tTerm\tNotes\tAlias\tAlias\tCount\r\t工业物联网\tnew\tIIoT\t工业IoT\t1200\rREJECTED\t1,3-丁二烯\r",
    ] {
        assert_eq!(imported("terms.csv", content), expected);
        assert_eq!(imported("terms.txt", encoding_rs::GBK.encode(content).0), expected);
    }
    assert_eq!(imported("terms.csv", "词语\n边缘网关\n关键词\n"), "边缘网关 / 关键词");
    assert_eq!(
        imported("terms.txt", "边缘网关,30,n\n关键词,20,n\n"),
        "边缘网关 | tag=n | count=30 / 关键词 | tag=n | count=20"
    );
}

#[test]
fn a_bad_dictionary_is_named_with_its_place_and_cause_and_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("good.txt", "数字孪生\n");
    sandbox.write("kept.txt", "边缘网关\n");
    for (name, content, message) in [
        ("a.txt", "好词\n\n坏词\tstatus=maybe\n", "a.txt:3: `maybe` is not a status"),
        ("b.txt", "坏词\talais=x\n", "b.txt:1: `alais` is not a field"),
        ("c.txt", "工业物联网\tIIoT\n", "c.txt:1: what is `IIoT`?"),
        ("d.csv", "\n工业物联网,IIoT\n", "d.csv:2: what is `IIoT` in column 2?"),
        ("e.csv", "term,alias\n\n# note\n,IIoT\n", "e.csv:4: the row has no term"),
        ("f.scel", "<html>404</html>", "f.scel: offset 0x0: not a cell dictionary"),
        ("g.txt", "<!DOCTYPE html>\n", "g.txt: this is a web page"),
        ("i.txt", "边缘计算、数字孪生、工业互联网", "i.txt:1: what is `数字孪生` in column 2? Give each term a line"),
        ("h.txt", &"长".repeat(201), "has over 200 characters"),
    ] {
        sandbox.write(name, content);
        sandbox.run(&["dict", "import", "good.txt", name, "-o", "kept.txt"]).fails_with(message);
        assert_eq!(sandbox.read("kept.txt"), "边缘网关\n");
    }
}

#[test]
fn a_list_too_short_to_show_its_encoding_is_refused_and_not_garbled() {
    let sandbox = Sandbox::new();
    for words in ["网关\n", "PLC\n云\n"] {
        sandbox.write("a.txt", encoding_rs::GBK.encode(words).0);
        sandbox.run(&["dict", "import", "a.txt"]).fails_with("--dict-encoding gbk");
        assert_eq!(sandbox.run(&["dict", "import", "a.txt", "--dict-encoding", "gbk"]).stdout, words);
    }
    assert_eq!(imported("a.txt", encoding_rs::GBK.encode("的\n了\n和\n是\n在\n").0), "的 / 了 / 和 / 是 / 在");
    assert_eq!(
        imported("a.txt", encoding_rs::WINDOWS_1252.encode("café au lait\nnaïve Bayes").0),
        "café au lait / naïve Bayes"
    );
}

#[test]
fn the_format_can_be_named() {
    let sandbox = Sandbox::new();
    sandbox.write("terms.txt", "AI 100\n");
    assert_eq!(sandbox.run(&["dict", "import", "terms.txt"]).stdout, "AI 100\n");
    assert_eq!(sandbox.run(&["dict", "import", "terms.txt", "--dict-format", "jieba"]).stdout, "AI\tcount=100\n");
}

#[test]
fn the_starter_dictionary_needs_no_path_and_has_no_faults() {
    let sandbox = Sandbox::new();
    let terms = sandbox.run(&["dict", "import", "industrial-internet"]).succeeds().stdout;
    assert!(terms.lines().count() > 300 && terms.contains("工业物联网\talias=IIoT"));
    assert_eq!(sandbox.run(&["dict", "check", "industrial-internet"]).succeeds().stdout, "");
}

#[test]
fn a_later_entry_wins_but_a_bare_word_does_not_undo_an_alias() {
    let mut dictionary: Dictionary = [Entry::new("工业物联网").with_aliases(["IIoT", "工业IoT"])].into_iter().collect();
    dictionary.merge(&Dictionary::from_terms(["ｉｉｏｔ", "工业物联网"]));
    assert_eq!(dictionary.to_text().unwrap(), "工业物联网\talias=IIoT\talias=工业IoT\n");
    dictionary.extend([Entry::new("iiot").with_status(Status::Rejected)]);
    assert_eq!(dictionary.to_text().unwrap(), "工业物联网\talias=工业IoT\niiot\tstatus=rejected\n");
}

#[test]
fn a_stored_dictionary_holds_no_example_sentences() {
    let mut entry = Entry::new("数字孪生");
    entry.example = Some("a private sentence".into());
    let stored = postcard::to_stdvec(&[entry].into_iter().collect::<Dictionary>()).unwrap();
    assert_eq!(postcard::from_bytes::<Dictionary>(&stored).unwrap(), Dictionary::from_terms(["数字孪生"]));
}

#[test]
fn whatever_is_read_can_be_written_and_read_again() {
    let pieces = [
        "词",
        "term",
        "A",
        "n",
        "7",
        " ",
        " ",
        "\t",
        "\n",
        "\n",
        "\r",
        ",",
        ";",
        "\"",
        "#",
        "=",
        "alias=",
        "example=",
        "|",
        "\tstatus=rejected",
        "\u{200b}",
        "，",
    ];
    let (sandbox, mut random, mut readable) = (Sandbox::new(), fastrand::Rng::with_seed(3), 0);
    for _ in 0..3000 {
        let content: String = (0..random.usize(..14)).map(|_| random.choice(pieces).unwrap()).collect();
        let name = random.choice(["random.txt", "random.csv"]).unwrap();
        sandbox.write(name, &content);
        let Ok(first) = Dictionary::read(sandbox.path(name)) else { continue };
        sandbox.write("again.txt", first.to_text().unwrap_or_else(|error| panic!("{content:?}: {error}")));
        assert_eq!(Dictionary::read(sandbox.path("again.txt")).ok(), Some(first), "{content:?}");
        readable += 1;
    }
    assert!(readable > 1000, "{readable}");
}
