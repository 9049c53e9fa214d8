use fastrand::Rng;

use super::arithmetic::{Job, Portable, run_fastest};
use super::*;

fn trained(settings: &VectorSettings) -> Vectors {
    Vectors::train(&Corpus::two_subjects(), settings, &Progress::default()).unwrap().unwrap()
}

fn vector<'a>(vectors: &'a Vectors, word: &str) -> &'a [f32] {
    vectors.vector(vectors.row(Key::of(word)).unwrap())
}

fn cosine(a: &[f32], b: &[f32]) -> f32 {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt()
}

fn inferred(vectors: &Vectors, words: &[&str]) -> Vec<f32> {
    let rows: Vec<u32> = words.iter().map(|word| vectors.row(Key::of(word)).unwrap()).collect();
    let mut document = vec![0.0; vectors.dimensions()];
    assert!(vectors.infer(&rows, &mut document));
    document
}

fn read(bytes: impl AsRef<[u8]>) -> Result<Vectors> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    Vectors::read(file.path(), str::to_lowercase)
}

fn exported(vectors: &Vectors, name: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    vectors.export(&folder.path().join(name)).unwrap();
    std::fs::read(folder.path().join(name)).unwrap()
}

/// A fastText model of two dimensions whose words are shorter than its subwords.
fn fasttext(words: &[(&str, [f32; 2])]) -> Vec<u8> {
    let count = words.len() as u32;
    let header = [793_712_314, 12, 2, 5, 5, 1, 5, 1, 2, 2, 1, 5, 6, 100, 0, 0, count, count, 0, 9, 0, !0, !0];
    let mut bytes: Vec<u8> = header.into_iter().flat_map(u32::to_le_bytes).collect();
    for (word, _) in words {
        bytes.extend([word.as_bytes(), &[0], &1u64.to_le_bytes(), &[0]].concat());
    }
    bytes.push(0);
    bytes.extend([u64::from(count) + 1, 2].into_iter().flat_map(u64::to_le_bytes));
    bytes.extend(words.iter().flat_map(|entry| entry.1).chain([0.0; 2]).flat_map(f32::to_le_bytes));
    bytes
}

#[test]
fn words_of_one_subject_lie_together() {
    let vectors = trained(&VectorSettings::light(1));
    let similarity = |other: String| cosine(vector(&vectors, "a1"), vector(&vectors, &other));
    for word in 0..40 {
        assert!(similarity(format!("a{word}")) > 0.0 && similarity(format!("b{word}")) < 0.0, "{word}");
    }
    assert!(!vectors.infer(&[0], &mut [0.0; 32]));
}

#[test]
fn a_new_document_lies_near_its_subjects_words() {
    let vectors = trained(&VectorSettings::classic(1));
    for (words, near, far) in [(["a1", "a2", "a3", "a4"], "a9", "b9"), (["b1", "b2", "b3", "b4"], "b9", "a9")] {
        let document = inferred(&vectors, &words.repeat(5));
        assert!(cosine(&document, vector(&vectors, near)) > cosine(&document, vector(&vectors, far)));
    }
    assert_eq!(inferred(&vectors, &[]), [0.0; 96]);
}

#[test]
fn saving_and_loading_changes_no_bit() {
    let vectors = trained(&VectorSettings::classic(1));
    let bytes = postcard::to_stdvec(&vectors).unwrap();
    let loaded: Vectors = postcard::from_bytes(&bytes).unwrap();
    assert_eq!(loaded.values(), vectors.values());
    assert_eq!(inferred(&loaded, &["a1", "b2"]), inferred(&vectors, &["a1", "b2"]));
    assert_eq!(postcard::to_stdvec(&trained(&VectorSettings::classic(1))).unwrap(), bytes);
    assert_ne!(postcard::to_stdvec(&trained(&VectorSettings::classic(2))).unwrap(), bytes);
}

#[test]
fn every_processor_learns_the_same_bits() {
    let sample = Corpus::two_subjects().sample(1, 100, 1000, 0);
    let objective = objective::Objective::new(&sample.counts);
    let words = sample.corpus.documents.concat();
    let [portable, fastest] = [true, false].map(|portable| {
        let mut random = Rng::with_seed(3);
        let mut weights = train::Weights::new(&sample, 96, &mut random);
        let (objective, random, words) = (&objective, &mut random, &words);
        let reading =
            train::Reading { weights: &mut weights, objective, random, document_row: 80, words, window: 5, rate: 0.05 };
        if portable {
            reading.run::<3>(Portable)
        } else {
            run_fastest(96, reading)
        }
        weights
    });
    assert!(portable == fastest);
}

#[test]
fn a_corpus_without_repeated_words_gives_no_vectors() {
    let corpus = Corpus { words: vec!["a".into(), "b".into()], documents: vec![vec![0, 1], vec![]] };
    assert!(Vectors::train(&corpus, &VectorSettings::classic(0), &Progress::default()).unwrap().is_none());
}

#[test]
fn exported_vectors_read_back_the_same() {
    let vectors = trained(&VectorSettings::light(1));
    for name in ["v.bin", "v.vec", "v.TXT", "v.fifu"] {
        let again = read(exported(&vectors, name)).unwrap();
        assert_eq!((again.words(), again.values()), (vectors.words(), vectors.values()), "{name}");
    }
    assert!(vectors.export("v.csv".as_ref()).unwrap_err().to_string().contains(".vec"));
}

#[test]
fn text_files_read_the_same_however_they_were_saved() {
    for file in [
        "网络 3 4\nnewyork 0 -1\n",
        "2 2\n网络 3 4 \nnewyork 0 -1 ",
        "\u{feff}2 2\r\n\r\n网络\t3.0\t4e0\r\nNew York\t0\t-1\r\n\r\n",
        "\u{feff}网络 3 4\nNewYork 0 -1\n网络 9 9\nnewyork 9 9\n",
    ] {
        let vectors = read(file).unwrap();
        assert_eq!((vectors.len(), vector(&vectors, "网络")), (2, &[3.0, 4.0][..]), "{file}");
        assert_eq!(vector(&vectors, "new york"), [0.0, -1.0]);
    }
}

#[test]
fn fasttext_models_are_read() {
    let vectors = read(fasttext(&[("a", [3.0, 4.0]), ("b", [0.0, -1.0])])).unwrap();
    assert_eq!(vectors.values(), [3.0, 4.0, 0.0, -1.0]);
}

#[test]
fn bad_files_say_what_is_wrong() {
    let repeated = fasttext(&[("a", [1.0; 2]), ("a", [1.0; 2])]);
    for (file, cause) in [
        (&b""[..], "no words"),
        (b"a 1 2\nb 1\n", "line 2: \"b\" has 1 numbers, not 2"),
        (b"a 1 2\nb 1 2 3\n", "line 2: \"b\" has 3 numbers, not 2"),
        (b"a 1 2\n\nb 1 x\n", "line 3"),
        (b"a 1 NaN\n", "not finite"),
        (b"word\n", "0 numbers"),
        (b"99999999999 2\na 1 2\n", "cut short"),
        (b"1 99999999999\na 1 2\n", "dimensions"),
        (&repeated, "twice"),
    ] {
        let message = read(file).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn damaged_files_are_refused_or_read_without_a_panic() {
    let vectors = read("a 1 2\nb 3 4\nc 5 6\n").unwrap();
    let mut files = ["v.bin", "v.vec", "v.fifu"].map(|name| exported(&vectors, name)).to_vec();
    files.push(fasttext(&[("a", [3.0, 4.0]), ("bcdef", [0.0, -1.0])]));
    let mut random = Rng::with_seed(5);
    for file in files.iter().cycle().take(2000) {
        let mut file = file.clone();
        let place = random.usize(..file.len());
        match random.u8(..4) {
            0 => file.truncate(place),
            1 => file[place] = random.u8(..10),
            _ => file[place] = random.u8(..),
        }
        match read(&file) {
            Ok(vectors) => assert!(vectors.values().iter().all(|value| value.is_finite())),
            Err(error) => assert!(!error.to_string().ends_with("it is damaged"), "a panic was caught: {file:?}"),
        }
    }
}
