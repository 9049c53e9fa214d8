//! Mining terms, and previewing what they change.

use keyforest::{Dictionary, Document, MineOptions, mine};

use crate::harness::Sandbox;

/// Each proposal as `term` or `term=alias`.
fn proposed(documents: &[Document], options: &MineOptions) -> Vec<String> {
    let proposals = mine(documents.iter().cloned().map(Ok), options).unwrap();
    proposals
        .entries()
        .iter()
        .map(|entry| [std::slice::from_ref(&entry.term), &entry.aliases[..]].concat().join("="))
        .collect()
}

fn kiln_articles() -> Vec<Document> {
    [
        ("窑温软测量上线", "水泥厂引入窑温软测量。窑温软测量的误差很小，工人信任窑温软测量，也检查设备。"),
        ("水泥厂降耗", "借助窑温软测量，煤耗下降了。和窑温软测量配套的仪表已经到货，设备很新。"),
        ("例行检修", "检修期间，设备全部停机。"),
    ]
    .map(|(title, text)| Document::new(title, text).with_keywords(["节能降碳"]))
    .into()
}

#[test]
fn patterns_give_names_and_aliases_from_one_mention() {
    for (text, expected) in [
        ("部里印发了《工业互联网创新发展行动计划》。", "工业互联网创新发展行动计划"),
        ("这家企业入选了“灯塔工厂”名单。", "灯塔工厂"),
        ("他出席了第五届世界智能制造大会。", "世界智能制造大会"),
        ("报告由中国信息通信研究院（以下简称“信通院”）发布。", "中国信息通信研究院=信通院"),
        ("工厂采用制造执行系统（MES）管理订单。", "制造执行系统=MES"),
        ("本文改进支持向量机（Support Vector Machine, SVM）的训练。", "支持向量机=SVM"),
        ("The plant runs a manufacturing execution system (MES) today.", "manufacturing execution system=MES"),
        (
            "She spoke at the International Conference on Industrial Informatics in May.",
            "International Conference on Industrial Informatics",
        ),
    ] {
        assert_eq!(proposed(&[Document::new("", text)], &MineOptions::default()), [expected]);
    }
}

#[test]
fn a_repeated_phrase_comes_before_its_fragments_with_its_count_and_an_example() {
    let proposals = mine(kiln_articles().into_iter().map(Ok), &MineOptions::default()).unwrap();
    let best = &proposals.entries()[0];
    assert_eq!((best.term.as_str(), best.count), ("窑温软测量", Some(6)));
    assert_eq!(best.example.as_deref(), Some("水泥厂引入窑温软测量。"));
    assert!(proposals.entries().iter().all(|entry| entry.term != "设备"), "the segmenter knows this word");
}

#[test]
fn the_fragments_of_a_known_term_are_not_proposed() {
    let mut options = MineOptions::default();
    options.known = Dictionary::from_terms(["时间敏感网络"]);
    let text = "时间敏感网络的时延低，窑温软测量也准。".repeat(4);
    let proposals = mine([Ok(Document::new("", text))], &options).unwrap();
    let terms: Vec<_> = proposals.entries().iter().map(|entry| entry.term.as_str()).collect();
    assert!(terms.contains(&"窑温软测量") && !terms.iter().any(|term| term.contains("敏感")), "{terms:?}");
}

#[test]
fn labels_are_read_only_when_asked_for() {
    let mut options = MineOptions::default();
    let unlabelled: Vec<_> = kiln_articles().into_iter().map(|article| article.with_keywords([""; 0])).collect();
    assert_eq!(proposed(&kiln_articles(), &options), proposed(&unlabelled, &options));
    options.from_keywords = true;
    assert_eq!(proposed(&kiln_articles(), &options)[..2], ["节能降碳", "窑温软测量"]);
}

#[test]
fn what_is_accepted_or_rejected_is_not_proposed() {
    let sandbox = Sandbox::new();
    for known in ["窑溫軟測量", "窑温软测量\tstatus=rejected", "别的\talias=窑温软测量", "窑温软测量\tstatus=stop"]
    {
        sandbox.write("known.txt", known);
        let mut options = MineOptions::default();
        options.known = Dictionary::read(sandbox.path("known.txt")).unwrap();
        assert!(!proposed(&kiln_articles(), &options).contains(&"窑温软测量".into()), "{known}");
    }
}

#[test]
fn the_loop_goes_from_mining_through_preview_to_new_keywords() {
    let sandbox = Sandbox::new();
    let articles = kiln_articles().into_iter().map(|article| article.with_keywords(["窑温软测量"]));
    sandbox.write("a.jsonl", articles.map(|article| serde_json::json!(article).to_string() + "\n").collect::<String>());
    sandbox.write("terms.txt", "# ours\n");
    sandbox.run(&["dict", "mine", "a.jsonl", "--top", "1", "-o", "new.txt"]).succeeds();
    sandbox.run(&["dict", "mine", "a.jsonl", "-o", "a.jsonl"]).fails_with("also an input");

    let preview = ["dict", "preview", "a.jsonl", "--dict", "terms.txt", "--change", "new.txt", "--method", "tfidf"];
    let report = sandbox.run(&preview).succeeds().stdout;
    assert!(report.starts_with("a.jsonl:1\n  + 窑温软测量\n"), "{report}");
    // Two of three documents gain their one label among five keywords: 2/3 of 2/6.
    assert!(report.ends_with("2 of 3 documents change\nF1 0.0 -> 22.2 (+22.2)\n"), "{report}");
    assert_eq!(sandbox.read("terms.txt"), "# ours\n");

    sandbox.run(&["dict", "import", "new.txt", "-o", "terms.txt"]).succeeds();
    assert!(sandbox.run(&preview).stdout.starts_with("0 of 3 documents change"));
}

#[test]
fn any_mix_of_marks_is_mined_without_a_panic() {
    let pieces = [
        "《",
        "》",
        "“",
        "”",
        "\"",
        "（",
        "）",
        "简称",
        "大会",
        "网关",
        "边缘",
        "ABC",
        "Conference",
        " on ",
        " ",
        "\n",
        "，",
        "<b>",
        "㎏",
        ".",
    ];
    let mut random = fastrand::Rng::with_seed(5);
    let mut text = |most| (0..random.usize(..most)).map(|_| random.choice(pieces).unwrap()).collect::<String>();
    let documents: Vec<_> = (0..4000).map(|_| Document::new(text(5), text(20)).with_keywords([text(3)])).collect();
    let mut options = MineOptions::default();
    (options.top, options.from_keywords) = (5000, true);
    let proposals = mine(documents.into_iter().map(Ok), &options).unwrap();
    assert!(proposals.len() > 100 && proposals.to_text().is_ok());
}
