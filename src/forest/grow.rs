//! How is one tree grown by linfa on a sample of rows and columns, and flattened?

use linfa::prelude::{Dataset, Fit};
use linfa_trees::{DecisionTree, TreeNode};
use ndarray::{Array1, Array2};

use super::{Node, Rows, Tree};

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

/// Breadth first, so that siblings are neighbours and children follow their parents.
fn flatten(root: Option<&TreeNode<f32, bool>>, columns: &[usize]) -> Tree {
    let mut queue = vec![root];
    let (mut nodes, mut depth) = (Vec::new(), 0);
    while let Some(&node) = queue.get(nodes.len()) {
        nodes.push(match node.filter(|node| !node.is_leaf()) {
            None => Node::leaf(nodes.len()),
            Some(branch) => {
                let ((column, threshold, _), left) = (branch.split(), queue.len() as u16);
                queue.extend(branch.children().into_iter().map(Option::as_deref));
                depth = branch.depth() as u8 + 1;
                Node { threshold, column: columns[column] as u16, left }
            }
        });
    }
    Tree { depth, values: vec![0.0; nodes.len()], nodes }
}

impl Tree {
    /// The leaf of each row.
    pub(super) fn leaves(&self, rows: Rows<'_>) -> Vec<u16> {
        let mut leaves = Vec::with_capacity(rows.len());
        self.walk(rows, |_, leaf| leaves.push(leaf as u16));
        leaves
    }

    /// Gives each branch the mean value of the rows that reach it.
    pub(super) fn average_branches(&mut self, leaves: &[u16]) {
        // A part of a row in every leaf keeps the mean defined where no row comes.
        let mut weights = vec![1e-3f32; self.nodes.len()];
        leaves.iter().for_each(|&leaf| weights[usize::from(leaf)] += 1.0);
        for (index, node) in self.nodes.iter().enumerate().rev().filter(|(_, node)| !node.is_leaf()) {
            let (left, right) = (usize::from(node.left), usize::from(node.left) + 1);
            weights[index] = weights[left] + weights[right];
            self.values[index] =
                (self.values[left] * weights[left] + self.values[right] * weights[right]) / weights[index];
        }
    }
}
