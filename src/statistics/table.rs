//! How are rows of sums kept under their texts, in training and on disk?

use serde::{Deserialize, Serialize};

use crate::text::{Key, KeyMap};

/// Clean text never holds it.
const SEPARATOR: char = '\0';

pub(super) trait Row: Copy + Default + AsRef<[u32]> + AsMut<[u32]> {}
impl<T: Copy + Default + AsRef<[u32]> + AsMut<[u32]>> Row for T {}

/// Sorted by text and laid out by column, which compresses well.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Table {
    texts: String,
    columns: Vec<Vec<u32>>,
}

impl Table {
    pub(super) fn len(&self) -> usize {
        self.columns.first().map_or(0, Vec::len)
    }

    pub(super) fn holds<R: Row>(&self) -> bool {
        let rows = self.texts.matches(SEPARATOR).count();
        self.columns.len() == R::default().as_ref().len() && self.columns.iter().all(|column| column.len() == rows)
    }

    fn rows<R: Row>(&self) -> impl Iterator<Item = (&str, R)> {
        let mut texts = self.texts.split(SEPARATOR);
        (0..self.len()).map(move |index| {
            let mut row = R::default();
            row.as_mut().iter_mut().zip(&self.columns).for_each(|(cell, column)| *cell = column[index]);
            (texts.next().unwrap_or_default(), row)
        })
    }

    pub(super) fn keyed_rows<R: Row>(&self) -> impl Iterator<Item = (Key, R)> {
        self.rows().map(|(text, row)| (Key::of(text), row))
    }

    pub(super) fn counter<R: Row>(&self) -> Counter<R> {
        Counter(self.rows().map(|(text, row)| (Key::of(text), (text.into(), row))).collect())
    }
}

#[derive(Default)]
pub(super) struct Counter<R>(KeyMap<(Box<str>, R)>);

impl<R: Row> Counter<R> {
    pub(super) fn row(&mut self, key: Key, text: impl FnOnce() -> String) -> &mut R {
        &mut self.0.entry(key).or_insert_with(|| (text().into(), R::default())).1
    }

    pub(super) fn contains(&self, key: Key) -> bool {
        self.0.contains_key(&key)
    }

    pub(super) fn add(&mut self, other: &Self) {
        for (&key, (text, added)) in &other.0 {
            let row = self.row(key, || text.to_string());
            row.as_mut().iter_mut().zip(added.as_ref()).for_each(|(cell, added)| *cell = cell.saturating_add(*added));
        }
    }

    pub(super) fn without(&self, part: &Self) -> impl Iterator<Item = (Key, R)> {
        self.0.iter().map(|(&key, &(_, mut row))| {
            if let Some((_, taken)) = part.0.get(&key) {
                row.as_mut().iter_mut().zip(taken.as_ref()).for_each(|(cell, taken)| *cell -= taken);
            }
            (key, row)
        })
    }

    pub(super) fn table(&self, keep: impl Fn(&R) -> bool) -> Table {
        let mut rows: Vec<_> = self.0.values().filter(|(_, row)| keep(row)).collect();
        rows.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        let column = |index: usize| rows.iter().map(|(_, row)| row.as_ref()[index]).collect();
        Table {
            texts: rows.iter().flat_map(|(text, _)| text.chars().chain([SEPARATOR])).collect(),
            columns: (0..R::default().as_ref().len()).map(column).collect(),
        }
    }
}
