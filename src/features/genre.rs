//! What kind of keyword do documents like this one get, and is the candidate of that kind?

use super::Column::*;
use super::{Row, Scene};
use crate::candidates::Candidate;
use crate::statistics::Habit;

/// For each habit, the mean lift of the document's words.
#[derive(Clone, Copy)]
pub(super) struct Genre([f32; Habit::ALL.len()]);

impl Genre {
    pub(super) fn of(scene: Scene<'_>) -> Self {
        let sum = |habit: Habit| scene.word_facts.iter().map(|facts| facts.lift(habit.role())).sum::<f32>();
        Self(Habit::ALL.map(|habit| sum(habit) / scene.word_facts.len() as f32))
    }

    pub(super) fn fill(self, scene: Scene<'_>, candidate: &Candidate, row: &mut Row<'_>) {
        for (habit, strength, fit) in [(Habit::Short, short_habit, short_fit), (Habit::Title, title_habit, title_fit)] {
            row[strength] = self.0[habit as usize];
            row[fit] = if habit.fits(scene.analysis, candidate) { row[strength] } else { -row[strength] };
        }
    }
}
