//! What is a candidate made of, and what has the corpus seen of that?

use super::Column::*;
use super::{Estimate, Row, Scene};
use crate::analysis::{Analysis, Kind, Tag, chinese};
use crate::candidates::Candidate;
use crate::document::Language;
use crate::statistics::{Role, Shape};

#[derive(Default)]
pub(super) struct Buffers {
    /// For each word of the document, once a candidate has needed it.
    words: Vec<Option<WordExtras>>,
    /// Sorted.
    title_characters: Vec<char>,
    highest_count: f32,
}

#[derive(Clone, Copy)]
struct WordExtras {
    general_frequency: f32,
    title_characters: f32,
}

impl Buffers {
    pub(super) fn prepare(&mut self, scene: Scene<'_>) {
        let text = &scene.analysis.text;
        self.words.clear();
        self.words.resize(scene.analysis.words.len(), None);
        self.title_characters.clear();
        self.title_characters.extend(text.folded[..text.body].chars().filter(|character| !character.is_ascii()));
        self.title_characters.sort_unstable();
        self.highest_count = scene.candidates.list.iter().map(|candidate| candidate.count).max().unwrap_or(1) as f32;
    }

    fn extras(&mut self, analysis: &Analysis, index: usize) -> WordExtras {
        *self.words[index].get_or_insert_with(|| {
            let word = &analysis.words[index];
            let text = analysis.key_text(word);
            let shared = match (word.first as usize) < analysis.title_tokens {
                true => word.characters.into(),
                false => {
                    text.chars().filter(|character| self.title_characters.binary_search(character).is_ok()).count()
                }
            };
            let is_chinese = analysis.language == Language::Chinese && !text.is_ascii();
            let general_frequency = if is_chinese { chinese::general_frequency(text) as f32 } else { 0.0 };
            WordExtras { general_frequency, title_characters: shared as f32 }
        })
    }

    pub(super) fn fill(&mut self, scene: Scene<'_>, candidate: &Candidate, estimate: &Estimate, row: &mut Row<'_>) {
        self.fill_from_all_words(scene, candidate, row);
        let Scene { analysis, lexicon, word_facts, .. } = scene;
        let (tokens, total) = (candidate.tokens(), candidate.count as f32);
        let (first, last) = (analysis.tokens[tokens.start], analysis.tokens[tokens.end - 1]);
        let ends = [
            (
                first,
                Role::First,
                [first_word_length, generic_first, share_of_first_word, first_frequency, first_word_lift],
            ),
            (last, Role::Last, [last_word_length, generic_last, share_of_last_word, last_frequency, last_word_lift]),
        ];
        for (token, role, [length, generic, share, frequency, lift]) in ends {
            let word = &analysis.words[token.word as usize];
            row[length] = word.characters.into();
            row[generic] = word.is_generic.into();
            row[share] = total / word.count as f32;
            row[frequency] = self.extras(analysis, token.word as usize).general_frequency;
            row[lift] = word_facts[token.word as usize].lift(role);
        }
        let shapes = [
            (tags_lift, Shape::Tags),
            (lengths_lift, Shape::Lengths),
            (first_character_lift, Shape::FirstCharacter),
            (last_character_lift, Shape::LastCharacter),
        ];
        for (column, shape) in shapes {
            row[column] = lexicon.shape_lift(shape.key(analysis, tokens.clone()));
        }
        let parts = [(prefix_labels, tokens.start..tokens.end - 1), (suffix_labels, tokens.start + 1..tokens.end)];
        for (column, part) in parts {
            row[column] = if part.is_empty() { -1.0 } else { lexicon.phrase(analysis.phrase_key(part)).labels };
        }
        row[first_tag] = f32::from(first.tag as u8);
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
        [least_idf, least_word_lift, least_frequency, rarest_word_count]
            .into_iter()
            .for_each(|column| row[column] = f32::MAX);
        [most_idf, most_word_lift].into_iter().for_each(|column| row[column] = f32::MIN);
        for token in tokens {
            let index = token.word as usize;
            let (word, facts, extras) = (&analysis.words[index], scene.word_facts[index], self.extras(analysis, index));
            for (value, [mean, least, most]) in [
                (facts.idf, [mean_idf, least_idf, most_idf]),
                (facts.lift(Role::Part), [mean_word_lift, least_word_lift, most_word_lift]),
            ] {
                (row[mean], row[least], row[most]) = (row[mean] + value, row[least].min(value), row[most].max(value));
            }
            row[least_frequency] = row[least_frequency].min(extras.general_frequency);
            row[rarest_word_count] = row[rarest_word_count].min(word.count as f32);
            row[title_words] += f32::from((word.first as usize) < analysis.title_tokens);
            row[title_characters] += extras.title_characters;
            row[foreign_words] += f32::from(token.tag == Tag::Foreign);
            row[odd_words] += f32::from(token.kind != Kind::Content);
        }
        row[words] = tokens.len() as f32;
        [mean_idf, mean_word_lift, title_words, foreign_words]
            .into_iter()
            .for_each(|column| row[column] /= tokens.len() as f32);
        row[title_characters] /= row[characters].max(1.0);
        row[share_of_rarest_word] = candidate.count as f32 / row[rarest_word_count];
    }
}
