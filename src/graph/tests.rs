use super::*;

#[track_caller]
fn assert_close(found: &[f32], expected: &[f32]) {
    assert_eq!(found.len(), expected.len());
    let close = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 0.02);
    assert!(close, "{found:?} is not {expected:?}");
}

fn graph(nodes: usize, links: &[(u32, u32)]) -> WordGraph {
    let mut graph = WordGraph::default();
    graph.clear(nodes);
    links.iter().for_each(|&(a, b)| graph.link(a, b));
    graph
}

#[test]
fn text_rank_solves_the_papers_equation() {
    // A triangle 0-1-2 with a tail 0-3, and 4 alone. With x = S(1) = S(2):
    // S(0) = .15 + .85 (x + S(3)), x = .15 + .85 (S(0) / 3 + x / 2), S(3) = .15 + .85 S(0) / 3.
    let mut graph = graph(5, &[(0, 1), (1, 2), (2, 0), (0, 3), (4, 4)]);
    assert_close(graph.page_rank(0.85, |_| 1.0), &[1.467, 0.984, 0.984, 0.566, 0.15]);
}

#[test]
fn a_repeated_link_weighs_more() {
    let mut graph = graph(3, &[(0, 1), (1, 0), (0, 1), (0, 2)]);
    let scores = graph.page_rank(0.85, |_| 1.0);
    // Whatever the centre passes on is split three to one.
    assert_close(&[(scores[1] - 0.15) / (scores[2] - 0.15)], &[3.0]);
}

#[test]
fn jumps_follow_the_preference() {
    // S(0) = .5 · 2 + .5 S(1), S(1) = .5 S(0).
    assert_close(graph(2, &[(0, 1)]).page_rank(0.5, |node| [7.0, 0.0][node]), &[1.333, 0.667]);
}

#[test]
fn a_reused_graph_forgets_the_last_document() {
    let mut reused = graph(9, &[(0, 8), (3, 4)]);
    reused.page_rank(0.85, |_| 1.0);
    reused.clear(0);
    assert!(reused.page_rank(0.85, |_| 1.0).is_empty());
    reused.clear(3);
    reused.link(0, 1);
    assert_eq!(reused.page_rank(0.85, |_| 1.0), graph(3, &[(0, 1)]).page_rank(0.85, |_| 1.0));
}
