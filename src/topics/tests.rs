use super::*;

fn trained(seed: u64) -> Topics {
    Topics::train(&Corpus::two_subjects(), Some(2), seed, &Progress::default()).unwrap().unwrap()
}

#[test]
fn topics_find_the_subjects_of_a_corpus_and_of_a_new_document() {
    let topics = trained(1);
    let subject_a = usize::from(topics.top_words(1, 1)[0].starts_with('a'));
    assert!(topics.top_words(subject_a, 15).iter().all(|word| word.starts_with('a')));
    assert!(topics.top_words(1 - subject_a, 15).iter().all(|word| word.starts_with('b')));

    let rows: Vec<u32> = (0..200).filter_map(|word| topics.row(Key::of(&format!("a{}", word % 40)))).collect();
    let shares = topics.infer(&rows);
    // At most (200 + α) / (200 + 2α), with α = 25.
    assert!((0.85..=0.901).contains(&shares[subject_a]), "{shares:?}");
    assert_eq!(topics.infer(&[]), [0.5, 0.5]);
}

#[test]
fn a_mixture_weighs_each_topics_smoothed_frequency() {
    let tallies = [(0, 3), (1, 1), (1, 4)].map(|(topic, count)| Tally { topic, count }).to_vec();
    let stored = Stored { topics: 2, words: vec!["x".into(), "y".into()], lengths: vec![2, 1], tallies };
    let topics = Topics::try_from(stored.clone()).unwrap();
    let chance = topics.mixture(&[0.25, 0.75]);
    assert!((chance(Some(0)) - (0.25 * 3.01 / 3.02 + 0.75 * 1.01 / 5.02)).abs() < 1e-6);
    assert!((chance(None) - (0.25 * 0.01 / 3.02 + 0.75 * 0.01 / 5.02)).abs() < 1e-6);
    assert_eq!(topics.top_words(1, 5), ["y", "x"]);

    assert!(Topics::try_from(Stored { topics: 1, ..stored.clone() }).is_err());
    assert!(Topics::try_from(Stored { lengths: vec![2, 2], ..stored }).is_err());
}

#[test]
fn a_seed_gives_the_same_topics_before_and_after_saving() {
    let topics = trained(1);
    let bytes = postcard::to_stdvec(&topics).unwrap();
    assert_eq!(postcard::to_stdvec(&trained(1)).unwrap(), bytes);
    assert_eq!(postcard::from_bytes::<Topics>(&bytes).unwrap().infer(&[1, 5, 9]), topics.infer(&[1, 5, 9]));
}

#[test]
fn impossible_requests_are_explained() {
    let error =
        |corpus: &Corpus, count| Topics::train(corpus, Some(count), 0, &Progress::default()).unwrap_err().to_string();
    assert!(error(&Corpus::two_subjects(), 1001).contains("at most 1000"));
    assert!(error(&Corpus::default(), 5).contains("add documents"));
}
