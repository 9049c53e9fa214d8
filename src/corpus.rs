//! Which words does each document of a corpus hold? Vectors and topics are learned from this.

/// Documents as numbered content words, in reading order.
#[derive(Debug, Default)]
pub(crate) struct Corpus {
    /// Each distinct word, folded and, for English, stemmed.
    pub(crate) words: Vec<String>,
    /// Indexes into `words`.
    pub(crate) documents: Vec<Vec<u32>>,
}

/// The part of a corpus that is worth learning from.
#[derive(Debug)]
pub(crate) struct Sample {
    /// Its words are in falling order of count, and no document is empty.
    pub(crate) corpus: Corpus,
    /// How often each word occurs in it.
    pub(crate) counts: Vec<u32>,
    pub(crate) tokens: usize,
}

impl Corpus {
    /// Keeps about `max_tokens` words of running text, in randomly chosen documents, and of those the commonest
    /// `max_words` that occur `min_count` times.
    pub(crate) fn sample(&self, min_count: u32, max_words: usize, max_tokens: usize, seed: u64) -> Sample {
        let mut chosen: Vec<&[u32]> = self.documents.iter().map(Vec::as_slice).collect();
        fastrand::Rng::with_seed(seed).shuffle(&mut chosen);
        let mut counts = vec![0u32; self.words.len()];
        let mut room = max_tokens;
        for document in &mut chosen {
            *document = &document[..document.len().min(room)];
            room -= document.len();
            document.iter().for_each(|&word| counts[word as usize] += 1);
        }

        let mut kept: Vec<usize> = (0..counts.len()).filter(|&word| counts[word] >= min_count).collect();
        kept.sort_unstable_by_key(|&word| (std::cmp::Reverse(counts[word]), &self.words[word]));
        kept.truncate(max_words);
        let mut numbers = vec![None; counts.len()];
        kept.iter().zip(0u32..).for_each(|(&word, number)| numbers[word] = Some(number));

        let documents: Vec<Vec<u32>> = chosen
            .iter()
            .map(|document| document.iter().filter_map(|&word| numbers[word as usize]).collect::<Vec<_>>())
            .filter(|document| !document.is_empty())
            .collect();
        Sample {
            counts: kept.iter().map(|&word| counts[word]).collect(),
            tokens: documents.iter().map(Vec::len).sum(),
            corpus: Self { words: kept.iter().map(|&word| self.words[word].clone()).collect(), documents },
        }
    }

    /// Documents on two subjects that share no word. Document `i` is on subject `i % 2`, whose words start with `a`
    /// or `b`.
    #[cfg(test)]
    pub(crate) fn two_subjects() -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        Self {
            words: ["a", "b"].iter().flat_map(|subject| (0..40).map(move |word| format!("{subject}{word}"))).collect(),
            documents: (0..30).map(|index| (0..30).map(|_| index % 2 * 40 + random.u32(..40)).collect()).collect(),
        }
    }
}
