//! Trains the English part-of-speech tagger, an averaged perceptron.
//!
//! Usage: `cargo run --release --example train-tagger -- TRAIN.tsv HELD-OUT.tsv MODEL`. Each line of the data is a
//! word, a tab and its universal part of speech; an empty line ends a sentence.

#[path = "../src/analysis/english/perceptron.rs"]
mod perceptron;

use std::error::Error;

use foldhash::HashMap;
use perceptron::{CLASSES, Class, Clue, Perceptron, REACH, history_features, word_features};

const EPOCHS: usize = 12;
/// The right class must win by this much, which spreads weight to the features that unknown words have too.
const MARGIN: f64 = 12.0;
/// How often a word's own identity is hidden. Technical text is full of words that the treebank lacks.
const WORD_DROPOUT: f32 = 0.2;
/// The share of sentences shown in title case, and again in capitals, as headlines are written.
const HEADLINE_SHARE: f32 = 0.02;
/// A feature whose stored weights are all below this is left out.
const LEAST_WEIGHT: i8 = 5;

type Sentence = Vec<(String, Class)>;

#[derive(Default)]
struct Weights {
    now: [f64; 16],
    /// Each change times the step at which it came; the mean over all steps follows from it.
    timed: [f64; 16],
}

#[derive(Default)]
struct Trainer {
    weights: HashMap<u32, Weights>,
    steps: f64,
}

impl Trainer {
    fn learn_sentence(&mut self, sentence: &Sentence, random: &mut fastrand::Rng) {
        let style = random.f32();
        let mut features = vec![Vec::new(); sentence.len()];
        let words = sentence.iter().map(|(word, _)| restyle(word, style));
        let padding = || std::iter::repeat_n(String::new(), REACH);
        for (index, word) in padding().chain(words).chain(padding()).enumerate() {
            let hidden = word.len() > 3 && random.f32() < WORD_DROPOUT;
            word_features(&word, |clue, place, feature| {
                let token = index.checked_sub(place).and_then(|token| features.get_mut(token));
                if let Some(token) = token.filter(|_| !(hidden && clue == Clue::Word)) {
                    token.push(feature);
                }
            });
        }
        let mut before = [Class::Punct; 2];
        for (mut features, &(_, right)) in features.into_iter().zip(sentence) {
            features.extend(history_features(before));
            before = [before[1], self.learn_token(&features, right as usize)];
        }
    }

    /// Returns the class that the weights gave before they learned.
    fn learn_token(&mut self, features: &[u32], right: usize) -> Class {
        let mut scores = [0.0; 16];
        for weights in features.iter().filter_map(|feature| self.weights.get(feature)) {
            scores.iter_mut().zip(weights.now).for_each(|(score, weight)| *score += weight);
        }
        let others = (0..CLASSES.len()).filter(|&class| class != right);
        let rival = others.max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or(right);
        self.steps += 1.0;
        if scores[right] < scores[rival] + MARGIN {
            for &feature in features {
                let weights = self.weights.entry(feature).or_default();
                for (class, change) in [(right, 1.0), (rival, -1.0)] {
                    weights.now[class] += change;
                    weights.timed[class] += change * self.steps;
                }
            }
        }
        CLASSES[if scores[right] > scores[rival] { right } else { rival }]
    }

    /// The mean weights, scaled to bytes, in the form that `Perceptron::read` takes.
    fn model(&self) -> Vec<u8> {
        let mean =
            |weights: &Weights| std::array::from_fn(|class| weights.now[class] - weights.timed[class] / self.steps);
        let mut rows: Vec<(u32, [f64; 16])> = self.weights.iter().map(|(&feature, row)| (feature, mean(row))).collect();
        rows.sort_by_key(|&(feature, _)| feature);
        let largest = rows.iter().flat_map(|(_, row)| row).fold(0.0, |largest, weight| weight.abs().max(largest));
        let mut model = Vec::new();
        for (feature, row) in rows {
            let row = row.map(|weight| (weight / largest * 127.0).round() as i8);
            if row.iter().any(|weight| weight.abs() >= LEAST_WEIGHT) {
                model.extend(feature.to_le_bytes());
                model.extend(row.map(i8::cast_unsigned));
            }
        }
        model
    }
}

fn restyle(word: &str, style: f32) -> String {
    let mut word = word.to_owned();
    if style < HEADLINE_SHARE {
        word.make_ascii_uppercase();
    } else if style < 2.0 * HEADLINE_SHARE && word.len() > 3 && word.is_char_boundary(1) {
        word[..1].make_ascii_uppercase();
    }
    word
}

fn read_sentences(path: &str) -> Result<Vec<Sentence>, Box<dyn Error>> {
    let text = std::fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?;
    let names = CLASSES.map(|class| format!("{class:?}").to_uppercase());
    let mut sentences = Vec::new();
    let mut sentence = Sentence::new();
    for (number, line) in (1..).zip(text.lines().chain([""])) {
        if line.is_empty() {
            sentences.push(std::mem::take(&mut sentence));
            continue;
        }
        let token = line.split_once('\t').and_then(|(word, name)| {
            let name = if name == "SYM" { "PUNCT" } else { name };
            Some((word.to_owned(), CLASSES[names.iter().position(|known| known == name)?]))
        });
        sentence.push(token.ok_or_else(|| format!("{path}:{number}: expected a word, a tab and a part of speech"))?);
    }
    Ok(sentences)
}

/// The percentage of tokens that the stored model tags rightly.
fn accuracy(model: &[u8], sentences: &[Sentence]) -> f64 {
    let model = Perceptron::read(model);
    let mut right = 0;
    for sentence in sentences {
        let profiles: Vec<_> = sentence.iter().map(|(word, _)| model.profile(word)).collect();
        right +=
            model.classes(|index| profiles.get(index)).zip(sentence).filter(|(class, token)| *class == token.1).count();
    }
    100.0 * right as f64 / sentences.iter().map(Vec::len).sum::<usize>() as f64
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, train, held_out, output] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: train-tagger TRAIN.tsv HELD-OUT.tsv MODEL".into());
    };
    let (mut sentences, held_out) = (read_sentences(train)?, read_sentences(held_out)?);
    let (mut trainer, mut random) = (Trainer::default(), fastrand::Rng::with_seed(0));
    for _ in 0..EPOCHS {
        random.shuffle(&mut sentences);
        sentences.iter().for_each(|sentence| trainer.learn_sentence(sentence, &mut random));
    }
    let model = trainer.model();
    println!("{} bytes, {:.2}% right on held-out text", model.len(), accuracy(&model, &held_out));
    Ok(std::fs::write(output, model)?)
}
