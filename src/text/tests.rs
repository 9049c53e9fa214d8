use super::*;

fn loaded(document: &Document) -> Text {
    let mut text = Text::default();
    text.load(&document.title, &document.text);
    text
}

fn clean(body: &str) -> String {
    loaded(&Document::new("", body)).folded[1..].to_owned()
}

/// The spelling and the raw slice of the first place where the clean text holds `piece`.
fn found(body: &str, piece: &str) -> (String, String) {
    let document = Document::new("标题", body);
    let text = loaded(&document);
    let start = text.folded.find(piece).unwrap();
    let mut spelling = String::new();
    text.spell(&document, start..start + piece.len(), &mut spelling);
    (spelling, body[text.origin(start..start + piece.len()).1].to_owned())
}

#[test]
fn width_case_and_script_are_folded() {
    assert_eq!(fold(" ＮＢ－ＩoT\u{200B}　半導體  Ⅱ Ω "), "nb-iot半导体 ii ω");
    assert_eq!(fold("Café"), fold("cafe\u{301}"));
    assert_eq!(fold("⼯业"), "工业");
}

#[test]
fn markup_goes_and_text_that_resembles_it_stays() {
    assert_eq!(clean("<p class=\"a\">边<b>缘</b></p><script>var x = '<p>';</script><!-- 注 -->计算"), "边缘\n计算");
    assert_eq!(clean("&lt;p&gt;&#30899;&amp;nbsp;交易&amp;&lt;/p&gt;"), "碳 交易&");
    assert_eq!(clean("[url=http://a.b/c]网关[/url]"), "网关");
    for text in ["a<b and c>d", "list<t1, t2>", "x[i] & r&d", "p<0.05", "asp.net 3.5"] {
        assert_eq!(clean(text), text);
    }
}

#[test]
fn addresses_become_walls() {
    assert_eq!(clean("见https://example.com/a?b=1&c=2。或www.example.cn，a.b@example.org联系"), "见|。或|,|联系");
    assert_eq!(clean("See example.com. Mail me@example.com."), "see |. mail |.");
}

#[test]
fn a_line_break_joins_only_where_the_line_was_full() {
    assert_eq!(clean("这一行已经写满了所以在边缘计\r\n算的中间换行"), "这一行已经写满了所以在边缘计算的中间换行");
    assert_eq!(loaded(&Document::new("", "机器人\n传感器")).seams, [10]);
    assert_eq!(clean("引言\n　　本文\n\n结论"), "引言\n本文\n结论");
}

#[test]
fn a_keyword_keeps_its_spelling_and_loses_its_dirt() {
    let pair = |spelling: &str, raw: &str| (spelling.to_owned(), raw.to_owned());
    assert_eq!(
        found("用<i>ＡＩ</i> 晶\u{200B}片&#39636;。", "ai晶片体"),
        pair("ＡＩ 晶片體", "ＡＩ</i> 晶\u{200B}片&#39636;")
    );
    assert_eq!(found("，OPC \t UA\u{FEFF}，", "opc ua"), pair("OPC UA", "OPC \t UA"));
}

#[test]
fn a_fifth_of_the_words_make_a_document_chinese() {
    let language = |body| loaded(&Document::new("", body)).language();
    assert_eq!(language("使用 Spark and Parquet 文件"), Language::Chinese);
    assert_eq!(language("The word 道 is hard to put into plain English"), Language::English);
}

#[test]
fn any_visible_piece_leads_back_to_raw_text_that_folds_to_it() {
    let pieces = [
        "边",
        "體",
        "a",
        "Z",
        "９",
        "Ⅳ",
        "é",
        "ﬁ",
        "İ",
        "𠮷",
        "🔥",
        " ",
        "　",
        "\n",
        "\r\n",
        "\u{200D}",
        "\0",
        "，",
        "<b>",
        "</p>",
        "<",
        ">",
        "&",
        "&amp;",
        "&#x78B3;",
        "&nbsp;",
        ".",
        "@",
        "://",
        "www.",
        ".com",
        "[",
        "]",
        "<!--",
        "-->",
        "<script>",
        "-",
        "-\n",
        "\u{2010}\n",
        "\u{AD}",
        "ab",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let mut some = || (0..random.usize(0..30)).map(|_| pieces[random.usize(..pieces.len())]).collect::<String>();
    for _ in 0..3000 {
        let document = Document::new(some(), some());
        let text = loaded(&document);
        let mut previous = (Field::Title, 0);
        for (start, character) in text.folded.char_indices().filter(|(_, character)| character.is_alphanumeric()) {
            let clean = start..start + character.len_utf8();
            let (field, raw) = text.origin(clean.clone());
            assert!(field != previous.0 || raw.start >= previous.1, "{document:?}");
            previous = (field, raw.start);
            let mut spelling = String::new();
            text.spell(&document, clean, &mut spelling);
            assert!(fold(&spelling).contains(character), "{character} is not {spelling:?} in {document:?}");
            let source = &document.field(field)[raw];
            assert!(source == spelling || source.starts_with('&'), "{source:?} is not {spelling:?}");
        }
    }
}
