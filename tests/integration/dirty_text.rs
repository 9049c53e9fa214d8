//! Text as it really comes gives clean keywords, under every method.

use std::sync::LazyLock;

use keyforest::{
    Base, Dedup, Dictionary, Document, Extractor, Keyword, Method, Model, Options, Preset, TrainOptions, train,
};
use serde::Deserialize;

use crate::harness::{Sandbox, articles};

#[derive(Deserialize)]
struct Case {
    #[serde(flatten)]
    document: Document,
    #[serde(default)]
    dict: String,
    #[serde(default)]
    stopwords: Vec<String>,
    must_include: Vec<String>,
    must_exclude: Vec<String>,
}

/// Each method with a model that can serve it, and both kinds of forest.
static METHODS: LazyLock<Vec<(Method, Option<Model>)>> = LazyLock::new(|| {
    let options = TrainOptions { preset: Preset::Classic, base: Base::None, topics: Some(4), ..Default::default() };
    let classic = train(&articles(), &options).unwrap();
    let built_in = [Method::Forest, Method::Tfidf, Method::Textrank, Method::WeightedTextrank, Method::Topicrank];
    let own = [Method::Forest, Method::Lda, Method::PhraseTopicRank].map(|method| (method, Some(classic.clone())));
    built_in.map(|method| (method, None)).into_iter().chain(own).collect()
});

fn extractors(dictionary: &Dictionary, k: usize) -> impl Iterator<Item = Extractor> {
    METHODS.iter().map(move |(method, model)| {
        let options = Options { method: *method, k: Some(k), spans: true, ..Options::default() };
        Extractor::new(model.clone(), dictionary, options).unwrap()
    })
}

fn slices(document: &Document, keyword: &Keyword) -> Vec<String> {
    let slice = |span: &keyforest::Span| document.field(span.field).chars().take(span.end).skip(span.start).collect();
    keyword.spans.iter().map(slice).collect()
}

#[test]
fn each_case_holds_under_every_method() {
    for line in include_str!("../cases.jsonl").lines() {
        let Case { document, dict, stopwords, must_include, must_exclude } = serde_json::from_str(line).unwrap();
        let sandbox = Sandbox::new();
        sandbox.write("terms.txt", &dict);
        sandbox.write("stop.txt", stopwords.join("\n").to_lowercase());
        let mut dictionary = Dictionary::read(sandbox.path("terms.txt")).unwrap();
        dictionary.merge(&Dictionary::read_stopwords(sandbox.path("stop.txt")).unwrap());
        for extractor in extractors(&dictionary, 100) {
            let keywords = extractor.extract(&document).unwrap();
            let found: Vec<&str> = keywords.iter().map(|keyword| keyword.text.as_str()).collect();
            let context = format!("{} by {extractor:?}: {found:?}", document.id);
            // Methods that rank single words cannot return a phrase that no dictionary lists.
            for term in must_include.iter().filter(|term| dict.contains(*term) || term.chars().count() < 5) {
                assert!(found.iter().any(|keyword| keyword.contains(term)), "no {term} in {context}");
            }
            assert!(
                !found.iter().any(|keyword| must_exclude.iter().any(|bad| bad.eq_ignore_ascii_case(keyword))),
                "{context}"
            );
            assert_eq!(found.is_empty(), must_include.is_empty(), "{context}");
            for keyword in &keywords {
                assert!(keyword.text.contains(char::is_alphabetic) && !keyword.spans.is_empty(), "{context}");
                assert_eq!(
                    found.iter().filter(|other| other.eq_ignore_ascii_case(&keyword.text)).count(),
                    1,
                    "{context}"
                );
                for slice in slices(&document, keyword) {
                    assert!(slice.eq_ignore_ascii_case(&keyword.text) || slice.contains("&#"), "{slice} in {context}");
                }
            }
        }
    }
}

#[test]
fn empty_and_filler_text_gives_an_empty_list() {
    for extractor in extractors(&Dictionary::default(), 5) {
        for text in
            ["", " \n\t　", "嗯，是的……", "哈哈哈！好的。", "2025 37.5% 🔥", "<p>&nbsp;</p>", "https://example.com/a"]
        {
            assert_eq!(extractor.extract(&Document::new(text, text)).unwrap(), [], "{text} by {extractor:?}");
        }
    }
}

#[test]
fn dirt_inside_and_between_words_changes_no_keyword() {
    let clean = &articles()[1];
    let dirty = |text: &str| {
        text.replace("预测", "预\u{200B}测").replace("齿轮", "<b>齿</b>&#36718;").replace("诊断", "诊\u{AD}断")
    };
    let dirty = Document::new(
        dirty(&clean.title),
        format!("<div class=\"a\">{}</div><script>广告()</script>", dirty(&clean.text)),
    );
    for extractor in extractors(&Dictionary::default(), 8) {
        let texts =
            |document| extractor.extract(document).unwrap().into_iter().map(|keyword| keyword.text).collect::<Vec<_>>();
        assert_eq!(texts(&dirty), texts(clean), "{extractor:?}");
    }
}

#[test]
fn no_keyword_is_a_part_of_an_unknown_name_or_a_bare_quantity() {
    let text = "岑砚舸昨天开通了3趟专列。记者采访岑砚舸，岑砚舸表示3趟专列都很准时。";
    let extractor =
        Extractor::default().with_options(Options { k: Some(100), dedup: Some(Dedup::Off), ..Options::default() });
    let keywords = extractor.unwrap().extract(&Document::new("岑砚舸谈专列", text)).unwrap();
    let has = |text| keywords.iter().any(|keyword| keyword.text == text);
    assert!(has("岑砚舸") && !["岑砚", "砚舸", "3趟"].into_iter().any(has), "{keywords:?}");
}

#[test]
fn a_long_list_loses_the_nested_keywords_and_no_others() {
    let text: String = articles().iter().map(|article| article.text.as_str()).collect();
    let list = |dedup| {
        let options = Options { method: Method::Tfidf, threshold: Some(0.0), dedup: Some(dedup), ..Options::default() };
        let keywords = Extractor::default().with_options(options).unwrap().extract(&Document::new("", &text)).unwrap();
        keywords.into_iter().map(|keyword| keyword.text).collect::<Vec<_>>()
    };
    let (all, mut best) = (list(Dedup::Off), Vec::<String>::new());
    for keyword in &all {
        if !best.iter().any(|other| other.contains(keyword) || keyword.contains(other)) {
            best.push(keyword.clone());
        }
    }
    let is_outermost = |keyword: &&String| all.iter().filter(|other| other.contains(*keyword)).count() == 1;
    assert!(all.len() > 200 && best.len() < all.len());
    assert_eq!(list(Dedup::Best), best);
    assert_eq!(list(Dedup::Longer), all.iter().filter(is_outermost).cloned().collect::<Vec<_>>());
}

#[test]
fn random_text_gives_keywords_that_stand_in_it_and_lie_inside_no_other() {
    let pieces: Vec<&str> =
        "网关|設備|边缘计算|的|我们|和|三|万|5G|OPC UA|β|2025|%|-|/|·|，|。|\n| |🔥|𠮷|《|》|(|)|\u{200D}"
            .split('|')
            .collect();
    let mut random = fastrand::Rng::with_seed(5);
    let mut text = |most| (0..random.usize(..most)).map(|_| pieces[random.usize(..pieces.len())]).collect::<String>();
    let documents: Vec<_> = (0..150).map(|_| Document::new(text(6), text(60))).collect();
    let visible = |text: &str| text.replace([' ', '\n', '\u{200D}'], "");
    for extractor in extractors(&Dictionary::default(), 20) {
        for (document, keywords) in documents.iter().zip(extractor.extract_many(&documents).unwrap()) {
            for (index, keyword) in keywords.iter().enumerate() {
                let text = &keyword.text;
                let context = format!("{text:?} in {document:?} by {extractor:?}");
                assert!(slices(document, keyword).iter().any(|slice| visible(slice) == visible(text)), "{context}");
                assert!(
                    text.contains(char::is_alphabetic) && !text.contains(['🔥', '\u{200D}', '\n', '，']),
                    "{context}"
                );
                assert!(
                    !["我们", "-", "/"].iter().any(|word| text.starts_with(word) || text.ends_with(word)),
                    "{context}"
                );
                let holds = |(place, other): (usize, &Keyword)| place != index && other.text.contains(text);
                assert!(!text.contains('网') || !keywords.iter().enumerate().any(holds), "{context}");
            }
        }
    }
}
