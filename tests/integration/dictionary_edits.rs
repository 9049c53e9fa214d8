//! Changing and checking dictionaries.

use keyforest::Dictionary;
use keyforest::dictionary::{Editor, Entry, Status};

use crate::harness::Sandbox;

#[test]
fn edits_keep_comments_order_and_line_ends() {
    let sandbox = Sandbox::new();
    sandbox.write("terms.txt", "\u{feff}# Networks\r\n工业物联网\r\n\r\n# Old\r\n相关研究\r\n  边缘网关");
    sandbox.run(&["dict", "add", "terms.txt", "工业物联网", "--alias", "IIoT"]).succeeds();
    sandbox.run(&["dict", "remove", "terms.txt", "相关研究", "网关"]).succeeds();
    sandbox.run(&["dict", "add", "terms.txt", "记者", "--stop"]).succeeds();
    let expected = "\u{feff}# Networks\n工业物联网\talias=IIoT\n\n# Old\n相关研究\tstatus=rejected\n  边缘网关\n\
                    网关\tstatus=rejected\n记者\tstatus=stop\n";
    assert_eq!(sandbox.read("terms.txt"), expected.replace('\n', "\r\n"));
}

#[test]
fn a_rejection_outlasts_an_import_but_not_an_add() {
    let sandbox = Sandbox::new();
    sandbox.write("general.txt", "数组\t10\n网关\t5\n数组\t10\n");
    sandbox.run(&["dict", "remove", "terms.txt", "网关"]).succeeds();
    sandbox.run(&["dict", "import", "general.txt", "general.txt", "-o", "terms.txt"]).succeeds();
    assert_eq!(sandbox.read("terms.txt"), "网关\tstatus=rejected\n数组\tcount=10\n");
    sandbox.run(&["dict", "add", "terms.txt", "网关"]).succeeds();
    assert_eq!(sandbox.read("terms.txt"), "网关\n数组\tcount=10\n");
}

#[test]
fn removing_an_alias_keeps_its_term() {
    let sandbox = Sandbox::new();
    sandbox.write("terms.txt", "工业物联网\talias=IIoT\n");
    sandbox.run(&["dict", "remove", "terms.txt", "iiot"]).succeeds();
    assert_eq!(sandbox.read("terms.txt"), "工业物联网\niiot\tstatus=rejected\n");
}

#[test]
fn an_added_term_is_never_read_back_as_another() {
    let sandbox = Sandbox::new();
    sandbox.run(&["dict", "add", "new.txt", "小米 14"]).succeeds();
    assert_eq!(Dictionary::read(sandbox.path("new.txt")).unwrap(), Dictionary::from_terms(["小米 14"]));
    sandbox.write("jieba.txt", "云计算 5 n\n");
    sandbox.run(&["dict", "add", "jieba.txt", "边缘网关"]).succeeds();
    sandbox.run(&["dict", "add", "jieba.txt", "ISO 9001"]).fails_with("would be misread in a jieba dictionary");
    assert_eq!(sandbox.read("jieba.txt"), "云计算 5 n\n边缘网关\n");
}

#[test]
fn what_cannot_be_edited_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("terms.csv", "term,notes\n网关,keep this\n");
    sandbox.run(&["dict", "add", "terms.csv", "数组"]).fails_with("a table cannot be edited");
    sandbox.run(&["dict", "add", "industrial-internet", "数组"]).fails_with("makes a copy");
    sandbox.run(&["dict", "add", "new.txt", "数组", "？！"]).fails_with("has no letter or digit");
    assert_eq!(sandbox.read("terms.csv"), "term,notes\n网关,keep this\n");
    assert!(!sandbox.path("new.txt").exists());
}

#[cfg(unix)]
#[test]
fn simultaneous_edits_are_all_kept() {
    let sandbox = Sandbox::new();
    let add = |number| sandbox.command(&["dict", "add", "terms.txt", &format!("术语{number}")]).output().unwrap();
    std::thread::scope(|scope| (0..8).for_each(|number| drop(scope.spawn(move || add(number)))));
    assert_eq!(sandbox.read("terms.txt").lines().count(), 8);
}

#[test]
fn check_names_each_fault_with_its_line() {
    let sandbox = Sandbox::new();
    let lines = "# terms\nOPC UA\nｏｐｃ ua\n网关\n网关\tstatus=rejected\n甲\talias=X1\n乙\talias=X1\n***\n丙\tcount=many\n丁、戊\n";
    sandbox.write("t.txt", lines);
    let run = sandbox.run(&["dict", "check", "t.txt"]).fails_with("5 to put right");
    let expected = [
        "t.txt:3: repeat: `ｏｐｃ ua` is already listed at t.txt:2",
        "t.txt:5: conflict: `网关` is rejected here, but a term at t.txt:4",
        "t.txt:7: conflict: `X1` is an alias of `乙` here, but an alias of `甲` at t.txt:6",
        "t.txt:8: never matches: `***` has no letter or digit",
        "t.txt:9: unreadable: the count `many` is not a number",
        "t.txt:10: doubtful: `丁、戊` is one term; if it is a list, give each term a line of its own",
    ];
    assert_eq!(run.stdout.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn a_saved_file_says_what_the_editor_held() {
    let (sandbox, mut random) = (Sandbox::new(), fastrand::Rng::with_seed(11));
    let mut entry = || {
        let [term, alias] = [(); 2].map(|()| random.choice(["甲", "乙", "丙", "AB", "ab"]).unwrap());
        let status = random.choice([Status::Accepted, Status::Accepted, Status::Rejected, Status::Stop]).unwrap();
        Entry::new(term).with_aliases(random.bool().then_some(alias)).with_status(status)
    };
    let meaning = |dictionary: &Dictionary| {
        let spellings = dictionary.entries().iter().flat_map(|entry| {
            let aliases = entry.aliases.iter().filter(|_| entry.status != Status::Rejected);
            aliases.chain([&entry.term]).map(|text| format!("{text} {} {:?}", entry.term, entry.status).to_lowercase())
        });
        spellings.collect::<std::collections::BTreeSet<_>>()
    };
    for _ in 0..300 {
        let before: String = (0..4).map(|_| format!("{}\n", entry())).collect();
        sandbox.write("terms.txt", &before);
        let mut editor = Editor::open(sandbox.path("terms.txt")).unwrap();
        let added = [entry(), entry()];
        editor.add(added.clone()).unwrap();
        let held = meaning(editor.dictionary());
        editor.save().unwrap();
        assert_eq!(meaning(&Dictionary::read(sandbox.path("terms.txt")).unwrap()), held, "{before}{added:?}");
    }
}
