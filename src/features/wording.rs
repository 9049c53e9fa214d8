//! What is a candidate made of, and what has the corpus seen of that?

use super::Column::*;
use super::{Estimate, Row, Scene};
use crate::analysis::{Kind, chinese};
use crate::candidates::Candidate;
use crate::document::Language;
use crate::statistics::{Role, Shape, character_key};
use crate::text::KeyMap;

const MOST_REMEMBERED_WORDS: usize = 50_000;

#[derive(Default)]
pub(super) struct Buffers {
    /// For each word of the document, once a candidate has needed it.
    words: Vec<Option<WordExtras>>,
    /// Sorted.
    title_characters: Vec<char>,
    highest_count: f32,
    /// Kept from one document to the next, since the segmenter must cut a word to tell its frequency.
    general_frequencies: KeyMap<f32>,
}

#[derive(Clone, Copy, Default)]
struct WordExtras {
    general_frequency: f32,
    characters_in_title: f32,
    /// The sum, the least and the most over its characters.
    character_lifts: [f32; 3],
}

impl Buffers {
    pub(super) fn prepare(&mut self, scene: Scene<'_>) {
        let text = &scene.analysis.text;
        if self.general_frequencies.len() > MOST_REMEMBERED_WORDS {
            self.general_frequencies.clear();
        }
        self.words.clear();
        self.words.resize(scene.analysis.words.len(), None);
        self.title_characters.clear();
        self.title_characters.extend(text.folded[..text.body].chars().filter(|character| !character.is_ascii()));
        self.title_characters.sort_unstable();
        self.highest_count = scene.candidates.list.iter().map(|candidate| candidate.count).max().unwrap_or(1) as f32;
    }

    fn extras(&mut self, scene: Scene<'_>, index: usize) -> WordExtras {
        *self.words[index].get_or_insert_with(|| {
            let Scene { analysis, lexicon, .. } = scene;
            let (word, mut extras) = (&analysis.words[index], WordExtras::default());
            let text = analysis.key_text(word);
            if analysis.language == Language::Chinese && !text.is_ascii() {
                extras.general_frequency = *self
                    .general_frequencies
                    .entry(word.key.key)
                    .or_insert_with(|| chinese::general_frequency(text) as f32);
                extras.character_lifts = [0.0, f32::MAX, f32::MIN];
                for character in text.chars() {
                    let (lift, [sum, least, most]) =
                        (lexicon.shape_lift(character_key(character)), extras.character_lifts);
                    extras.character_lifts = [sum + lift, least.min(lift), most.max(lift)];
                    extras.characters_in_title += f32::from(self.title_characters.binary_search(&character).is_ok());
                }
            } else if (word.first as usize) < analysis.title_tokens {
                extras.characters_in_title = word.characters.into();
            }
            extras
        })
    }

    pub(super) fn fill(&mut self, scene: Scene<'_>, candidate: &Candidate, estimate: &Estimate, row: &mut Row<'_>) {
        self.fill_from_all_words(scene, candidate, row);
        let Scene { analysis, lexicon, word_facts, .. } = scene;
        let (tokens, total) = (candidate.tokens(), candidate.count as f32);
        let (first, last) = (analysis.tokens[tokens.start], analysis.tokens[tokens.end - 1]);
        let ends = [
            (first, Role::First, share_of_first_word, first_word_lift),
            (last, Role::Last, share_of_last_word, last_word_lift),
        ];
        for (token, role, share, lift) in ends {
            row[share] = total / analysis.words[token.word as usize].count.max(1) as f32;
            row[lift] = word_facts[token.word as usize].lift(role);
        }
        let shapes = [(first_character_lift, Shape::FirstCharacter), (last_character_lift, Shape::LastCharacter)];
        for (column, shape) in shapes {
            row[column] = lexicon.shape_lift(shape.key(analysis, tokens.clone()));
        }
        (row[tags_lift], row[lengths_lift]) = (estimate.tags_lift, estimate.lengths_lift);
        let prefix = tokens.start..tokens.end - 1;
        row[prefix_labels] = if prefix.is_empty() { -1.0 } else { lexicon.phrase(analysis.phrase_key(prefix)).labels };
        row[first_tag] = f32::from(first.tag as u8);
        row[first_word_length] = analysis.words[first.word as usize].characters.into();
        row[first_frequency] = self.extras(scene, first.word as usize).general_frequency;
        let written = &analysis.text.folded[analysis.bytes(tokens)];
        row[general_word] = f32::from(analysis.language == Language::Chinese && chinese::is_general_word(written));
        row[relative_count] = total / self.highest_count;
        row[phrase_documents] = estimate.facts.documents;
        row[label_count] = estimate.facts.labels;
        row[label_rate] = estimate.facts.labels / (estimate.facts.documents + 1.0);
        row[phrase_lift] = estimate.facts.lift();
    }

    fn fill_from_all_words(&mut self, scene: Scene<'_>, candidate: &Candidate, row: &mut Row<'_>) {
        let analysis = scene.analysis;
        let tokens = &analysis.tokens[candidate.tokens()];
        [least_idf, least_word_lift, least_character_lift, least_frequency]
            .into_iter()
            .for_each(|column| row[column] = f32::MAX);
        [most_idf, most_character_lift].into_iter().for_each(|column| row[column] = f32::MIN);
        for token in tokens {
            let index = token.word as usize;
            let (word, facts, extras) = (&analysis.words[index], &scene.word_facts[index], self.extras(scene, index));
            let [sum, least, most] = extras.character_lifts;
            row[least_idf] = row[least_idf].min(facts.idf);
            row[least_word_lift] = row[least_word_lift].min(facts.lift(Role::Part));
            row[least_character_lift] = row[least_character_lift].min(least);
            row[least_frequency] = row[least_frequency].min(extras.general_frequency);
            row[most_idf] = row[most_idf].max(facts.idf);
            row[most_character_lift] = row[most_character_lift].max(most);
            row[share_of_rarest_word] =
                row[share_of_rarest_word].max(candidate.count as f32 / word.count.max(1) as f32);
            row[mean_character_lift] += sum;
            row[title_words] += f32::from((word.first as usize) < analysis.title_tokens);
            row[title_characters] += extras.characters_in_title;
            row[single_characters] += f32::from(word.characters == 1);
            row[odd_words] += f32::from(token.kind != Kind::Content);
        }
        row[words] = tokens.len() as f32;
        row[title_words] /= row[words];
        [mean_character_lift, title_characters].into_iter().for_each(|column| row[column] /= row[characters].max(1.0));
    }
}
