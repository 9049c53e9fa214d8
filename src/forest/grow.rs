//! How is one tree grown by linfa on a sample of rows and columns, and flattened?

use linfa::prelude::{Dataset, Fit};
use linfa_trees::{DecisionTree, TreeNode};
use ndarray::{Array1, Array2};

use super::Rows;
use super::tree::{Branch, Tree, level};

/// Breaks ties between the classes, which linfa would settle by the order of a hash map, differently on each run.
const TIE_BREAK: f32 = 1.0 + 1.0 / 4096.0;

#[derive(Debug, Clone, Copy)]
pub(super) struct Growth {
    pub(super) depth: usize,
    pub(super) least_leaf: f32,
    /// The share of the columns that a tree sees.
    pub(super) column_share: f32,
}

/// Grows a tree on the drawn rows: each an index and a label. Its values are left at zero.
pub(super) fn grow(rows: Rows<'_>, drawn: &[(usize, bool)], growth: Growth, random: &mut fastrand::Rng) -> Tree {
    let Some(&(first, _)) = drawn.first() else { return flatten(None, &[]) };
    let varies = |&column: &usize| drawn.iter().any(|&(row, _)| rows.row(row)[column] != rows.row(first)[column]);
    let mut columns: Vec<usize> = (0..rows.width).filter(varies).collect();
    random.shuffle(&mut columns);
    columns.truncate((columns.len() as f32 * growth.column_share).ceil() as usize);
    let records =
        Array2::from_shape_fn((drawn.len(), columns.len()), |(row, column)| rows.row(drawn[row].0)[columns[column]]);
    let labels: Array1<bool> = drawn.iter().map(|&(_, label)| label).collect();
    let weights = labels.mapv(|label| if label { TIE_BREAK } else { 1.0 });
    let tree = DecisionTree::params()
        .max_depth(Some(growth.depth))
        .min_weight_leaf(growth.least_leaf)
        .min_weight_split(2.0 * growth.least_leaf)
        .fit(&Dataset::new(records, labels).with_weights(weights))
        .expect("the parameters are constants within linfa's limits");
    flatten(Some(tree.root_node()), &columns)
}

fn flatten(root: Option<&TreeNode<f32, bool>>, columns: &[usize]) -> Tree {
    let (mut queue, mut branches, mut node) = (vec![root], Vec::new(), 0);
    while let Some(&next) = queue.get(node) {
        if let Some(fork) = next.filter(|fork| !fork.is_leaf()) {
            let (column, threshold, _) = fork.split();
            queue.extend(fork.children().into_iter().map(Option::as_deref));
            branches.push(Branch { node: node as i16, column: columns[column] as u16, threshold: level(threshold) });
        }
        node += 1;
    }
    Tree { branches, values: vec![0.0; queue.len()] }
}
