use super::*;
use crate::progress::Progress;

#[test]
fn levels_sort_as_their_values_do() {
    let values = [f32::MIN, -256.0, -255.0, -1.0, -1e-9, 0.0, 1e-9, 0.5, 255.0, 256.0, 1e6, f32::MAX];
    assert!(values.map(level).is_sorted_by(|a, b| a < b));
}

#[test]
fn both_forests_learn_a_noisy_rule_and_explain_each_row_by_the_path_it_takes() {
    let mut random = fastrand::Rng::with_seed(3);
    let cells: Vec<f32> = (0..4 * 3001).map(|_| 2.0 * random.f32() - 1.0).collect();
    let chance = |row: &[f32]| if row[1] > 0.2 && row[3] < 0.0 { 0.8 } else { 0.1 };
    let labels: Vec<bool> = cells.chunks(4).map(|row| random.f32() < chance(row)).collect();
    let rows = Rows { cells: &cells, width: 4 };
    let (examples, progress) = (Examples { rows, labels: &labels, weights: &[1.0; 3001] }, Progress::default());
    for forest in
        [fit_guided(examples, 2700, None, 3.0, 1, &progress).unwrap(), fit_bagged(examples, 1, &progress).unwrap()]
    {
        let mut scores = Vec::new();
        forest.predict(rows, &mut scores);
        let error = cells.chunks(4).zip(&scores).map(|(row, score)| (score - chance(row)).abs()).sum::<f32>() / 3001.0;
        assert!(scores.len() == 3001 && error < 0.15, "{error}");
        let start = forest.bias + forest.trees.iter().map(|tree| tree.values[0]).sum::<f32>();
        for (row, score) in cells.chunks(4).zip(scores) {
            let sum = start + forest.contributions(row).iter().sum::<f32>();
            assert!((score - if forest.is_logistic { sigmoid(sum) } else { sum }).abs() < 1e-4);
        }
    }
}
