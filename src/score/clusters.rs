//! Which phrases are about the same thing? Average-linkage clustering by shared words, as TopicRank does it.

/// A cluster as it grows.
#[derive(Default)]
struct Cluster {
    size: f32,
    /// Phrases that share a word with a member, each with its summed similarity to the members.
    neighbours: Vec<(u32, f32)>,
    /// No other cluster is similar enough, and merging others cannot change that.
    is_finished: bool,
}

struct Clustering {
    clusters: Vec<Cluster>,
    /// For each phrase, an earlier phrase of its cluster, or itself.
    parents: Vec<u32>,
    sums: Vec<f32>,
}

/// For each phrase, given as its distinct words, the first phrase of its cluster. Two clusters join while the mean
/// Jaccard similarity of their phrases is at least `overlap`, which is above 0.
pub(super) fn cluster(phrases: &[Vec<u32>], overlap: f32) -> Vec<u32> {
    let count = phrases.len();
    let mut clustering =
        Clustering { clusters: singles(phrases), parents: (0..count as u32).collect(), sums: vec![0.0; count] };
    // Following nearest neighbours ends at a pair that is nearest to each other, which the greedy order also merges.
    let mut chain: Vec<(u32, f32)> = Vec::new();
    for start in 0..count as u32 {
        while clustering.parents[start as usize] == start && !clustering.clusters[start as usize].is_finished {
            chain.push((start, 0.0));
            while let Some(&(last, reached_by)) = chain.last() {
                match clustering.nearest(last, &chain).filter(|&(_, similarity)| similarity >= overlap - 1e-6) {
                    Some((next, similarity)) if similarity > reached_by => chain.push((next, similarity)),
                    _ if chain.len() > 1 => {
                        clustering.merge(last, chain[chain.len() - 2].0);
                        chain.truncate(chain.len() - 2);
                    }
                    _ => {
                        clustering.clusters[last as usize] = Cluster { is_finished: true, ..Cluster::default() };
                        chain.clear();
                    }
                }
            }
        }
    }
    (0..count as u32).map(|phrase| root(&mut clustering.parents, phrase)).collect()
}

/// Each phrase as a cluster of its own. Only phrases that share a word are ever compared.
fn singles(phrases: &[Vec<u32>]) -> Vec<Cluster> {
    let mut clusters: Vec<Cluster> = phrases.iter().map(|_| Cluster { size: 1.0, ..Cluster::default() }).collect();
    let mut holders: foldhash::HashMap<u32, Vec<u32>> = foldhash::HashMap::default();
    let mut sharing = Vec::new();
    for (words, phrase) in phrases.iter().zip(0..) {
        sharing.clear();
        for &word in words {
            let holders = holders.entry(word).or_default();
            sharing.extend_from_slice(holders);
            holders.push(phrase);
        }
        sharing.sort();
        for run in sharing.chunk_by(|a, b| a == b) {
            let (other, shared) = (run[0], run.len());
            let similarity = shared as f32 / (words.len() + phrases[other as usize].len() - shared) as f32;
            clusters[phrase as usize].neighbours.push((other, similarity));
            clusters[other as usize].neighbours.push((phrase, similarity));
        }
    }
    clusters
}

fn root(parents: &mut [u32], mut phrase: u32) -> u32 {
    while parents[phrase as usize] != phrase {
        parents[phrase as usize] = parents[parents[phrase as usize] as usize];
        phrase = parents[phrase as usize];
    }
    phrase
}

impl Clustering {
    /// The most similar cluster that is neither finished nor in `chain`; of equals, the first.
    fn nearest(&mut self, cluster: u32, chain: &[(u32, f32)]) -> Option<(u32, f32)> {
        let mut neighbours = std::mem::take(&mut self.clusters[cluster as usize].neighbours);
        neighbours.retain_mut(|(other, sum)| {
            *other = root(&mut self.parents, *other);
            if *other == cluster || self.clusters[*other as usize].is_finished {
                return false;
            }
            let is_first = self.sums[*other as usize] == 0.0;
            self.sums[*other as usize] += *sum;
            is_first
        });
        let mut best: Option<(u32, f32)> = None;
        for (other, sum) in &mut neighbours {
            *sum = std::mem::take(&mut self.sums[*other as usize]);
            let similarity = *sum / (self.clusters[cluster as usize].size * self.clusters[*other as usize].size);
            let is_better = best.is_none_or(|(first, most)| similarity > most || similarity == most && *other < first);
            if is_better && chain.iter().all(|link| link.0 != *other) {
                best = Some((*other, similarity));
            }
        }
        self.clusters[cluster as usize].neighbours = neighbours;
        best
    }

    fn merge(&mut self, a: u32, b: u32) {
        let (kept, gone) = (a.min(b), a.max(b));
        self.parents[gone as usize] = kept;
        let gone = std::mem::take(&mut self.clusters[gone as usize]);
        let kept = &mut self.clusters[kept as usize];
        kept.size += gone.size;
        kept.neighbours.extend(gone.neighbours);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phrase_joins_a_cluster_by_its_mean_overlap() {
        // 0 and 1 share 2/3. Phrase 2 shares 1/4 with 1 and nothing with 0, a mean of 1/8. 3 and 4 share just 1/4.
        let phrases = [vec![1, 2], vec![1, 2, 3], vec![3, 4], vec![5, 6], vec![6, 7, 8], vec![9]];
        assert_eq!(cluster(&phrases, 0.25), [0, 0, 2, 3, 3, 5]);
        assert_eq!(cluster(&phrases, 0.125), [0, 0, 0, 3, 3, 5]);
        assert_eq!(cluster(&phrases, 0.7), [0, 1, 2, 3, 4, 5]);
    }

    #[test]
    fn clustering_ends_only_when_no_two_clusters_are_similar_enough() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..100 {
            let phrases: Vec<Vec<u32>> = (0..25)
                .map(|_| {
                    let length = random.usize(1..5);
                    random.choose_multiple(0..15, length)
                })
                .collect();
            let firsts = cluster(&phrases, 0.25);
            let mean = |a: u32, b: u32| {
                let members =
                    |first| phrases.iter().zip(&firsts).filter(move |pair| *pair.1 == first).map(|pair| pair.0);
                let similarities: Vec<f32> = members(a).flat_map(|a| members(b).map(move |b| jaccard(a, b))).collect();
                similarities.iter().sum::<f32>() / similarities.len() as f32
            };
            for (&a, &b) in firsts.iter().flat_map(|a| firsts.iter().map(move |b| (a, b))) {
                assert_eq!(mean(a, b) > 0.2499, a == b, "{phrases:?}");
            }
        }
    }

    fn jaccard(a: &[u32], b: &[u32]) -> f32 {
        let shared = a.iter().filter(|word| b.contains(word)).count();
        shared as f32 / (a.len() + b.len() - shared) as f32
    }
}
