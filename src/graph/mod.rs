//! How central is a word or phrase in its document's own graph?

/// The chance that the random reader follows an edge, in TextRank's paper and in weighted TextRank's.
pub(crate) const TEXT_RANK_DAMPING: f32 = 0.85;

/// Ranking ends when a round moves at most this share of the total score, or after `MAX_ROUNDS`.
const TOLERANCE: f32 = 0.005;
const MAX_ROUNDS: usize = 20;

/// A pair of opposite edges. `forward` is the weight from `a` to `b`.
#[derive(Debug, Clone, Copy)]
struct Link {
    a: u32,
    b: u32,
    forward: f32,
    backward: f32,
}

/// A graph and the buffers that rank it, reused from one document to the next.
#[derive(Debug, Default)]
pub(crate) struct WordGraph {
    nodes: usize,
    /// A plain list: for the few rounds needed, sorting it by node would cost more than it saves.
    links: Vec<Link>,
    restart: Vec<f32>,
    outflow: Vec<f32>,
    shares: Vec<f32>,
    scores: Vec<f32>,
    next: Vec<f32>,
}

impl WordGraph {
    /// Starts a graph of the nodes `0..nodes`, with no edges.
    pub(crate) fn clear(&mut self, nodes: usize) {
        self.nodes = nodes;
        self.links.clear();
    }

    /// Adds an undirected edge. A repeat adds to its weight; a loop is ignored.
    #[inline]
    pub(crate) fn link(&mut self, a: u32, b: u32) {
        self.link_weighted(a, b, 1.0);
    }

    #[inline]
    pub(crate) fn link_weighted(&mut self, a: u32, b: u32, weight: f32) {
        self.link_unevenly(a, b, weight, weight);
    }

    /// Adds an edge of weight `forward` from `a` to `b`, and one of weight `backward` the other way.
    #[inline]
    pub(crate) fn link_unevenly(&mut self, a: u32, b: u32, forward: f32, backward: f32) {
        if a != b {
            self.links.push(Link { a, b, forward, backward });
        }
    }

    /// Each node's PageRank: `S(i) = (1 − d) · jump(i) + d · Σ S(j) · weight(j, i) / out(j)`, where `d` is `damping`,
    /// which is less than 1, and `jump` is `preference` scaled to a mean of 1.
    pub(crate) fn page_rank(&mut self, damping: f32, preference: impl Fn(usize) -> f32) -> &[f32] {
        self.prepare(damping, preference);
        for _ in 0..MAX_ROUNDS {
            if self.advance() <= TOLERANCE * self.nodes as f32 {
                break;
            }
        }
        &self.scores
    }

    fn prepare(&mut self, damping: f32, preference: impl Fn(usize) -> f32) {
        let nodes = self.nodes as f32;
        self.restart.clear();
        self.restart.extend((0..self.nodes).map(preference));
        let scale = (1.0 - damping) * nodes / sum(&self.restart).max(1e-20);
        self.restart.iter_mut().for_each(|restart| *restart *= scale);

        self.outflow.clear();
        self.outflow.resize(self.nodes, 0.0);
        let outflow = self.outflow.as_mut_slice();
        for link in &self.links {
            outflow[link.a as usize] += link.forward;
            outflow[link.b as usize] += link.backward;
        }

        // An undamped walk settles in proportion to the degrees, so starting there saves most of the rounds.
        // Only the jumps that land on a linked node start a walk.
        self.scores.clear();
        self.scores.extend(self.restart.iter().zip(&*outflow).map(|(&jump, &out)| if out > 0.0 { jump } else { 0.0 }));
        let scale = damping / (1.0 - damping) * sum(&self.scores) / sum(outflow).max(1e-20);
        self.scores.clear();
        self.scores.extend(self.restart.iter().zip(&*outflow).map(|(restart, degree)| restart + scale * degree));
        // From here on, the share of a node's score that one unit of weight carries away.
        outflow.iter_mut().for_each(|weight| *weight = if *weight > 0.0 { damping / *weight } else { 0.0 });
    }

    /// Runs one round, and returns how much score moved.
    fn advance(&mut self) -> f32 {
        self.shares.clear();
        self.shares.extend(self.scores.iter().zip(&self.outflow).map(|(score, outflow)| score * outflow));
        self.next.clone_from(&self.restart);
        let (shares, next) = (&self.shares[..self.nodes], &mut self.next[..self.nodes]);
        for link in &self.links {
            let (a, b) = (link.a as usize, link.b as usize);
            next[b] += shares[a] * link.forward;
            next[a] += shares[b] * link.backward;
        }
        std::mem::swap(&mut self.scores, &mut self.next);
        self.next.iter_mut().zip(&self.scores).for_each(|(old, new)| *old = (*old - new).abs());
        sum(&self.next)
    }
}

/// Eight running sums, so that the additions need not wait for each other.
fn sum(values: &[f32]) -> f32 {
    let (chunks, rest) = values.as_chunks::<8>();
    let lanes = chunks.iter().fold([0.0; 8], |sums, chunk| std::array::from_fn(|lane| sums[lane] + chunk[lane]));
    lanes.iter().chain(rest).sum()
}

#[cfg(test)]
mod tests;
