//! When entries name the same spelling, which of them wins?

use hashbrown::HashMap;

use super::{Entry, Status};
use crate::text::fold;

/// Entries in the order of their first mention. Each folded spelling has one owner.
#[derive(Default)]
pub(super) struct Merger {
    /// `None` where an entry has become another's alias.
    slots: Vec<Option<Entry>>,
    owners: HashMap<String, Owner>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    Term(usize),
    Alias(usize),
}

/// The entries without repeats. A later entry wins, and keeps what only the earlier one said.
pub(super) fn merge(entries: impl IntoIterator<Item = Entry>) -> Vec<Entry> {
    let entries = entries.into_iter();
    let expected = entries.size_hint().0;
    let mut merger = Merger { slots: Vec::with_capacity(expected), owners: HashMap::with_capacity(expected) };
    entries.for_each(|entry| merger.insert(entry));
    merger.finish()
}

impl Merger {
    fn insert(&mut self, mut entry: Entry) {
        let folded = fold(&entry.term);
        if folded.is_empty() {
            return;
        }
        let mut aliases = std::mem::take(&mut entry.aliases);
        let owner = self.owners.entry(folded).or_insert(Owner::Term(self.slots.len()));
        let slot = match *owner {
            Owner::Term(slot) => slot,
            // A word list that happens to hold an alias says nothing against the alias.
            Owner::Alias(slot) if aliases.is_empty() && is_accepted(&self.slots[slot], &entry) => return,
            Owner::Alias(_) => self.slots.len(),
        };
        *owner = Owner::Term(slot);
        let status = entry.status;
        match self.slots.get_mut(slot) {
            Some(Some(earlier)) => {
                if earlier.status == Status::Rejected {
                    aliases.splice(..0, std::mem::take(&mut earlier.aliases));
                }
                earlier.status = status;
                earlier.tag = entry.tag.or(earlier.tag.take());
                earlier.count = entry.count.or(earlier.count);
                earlier.example = entry.example.or(earlier.example.take());
            }
            _ => self.slots.push(Some(entry)),
        }
        aliases.into_iter().for_each(|alias| self.add_alias(slot, alias, status));
    }

    fn add_alias(&mut self, slot: usize, alias: String, status: Status) {
        let folded = fold(&alias);
        let earlier = self.owners.get(&folded).copied();
        // Rejecting a term does not reject the other terms that were proposed as its aliases.
        if folded.is_empty() || earlier == Some(Owner::Term(slot)) || (status == Status::Rejected && earlier.is_some())
        {
            return;
        }
        self.owners.insert(folded, Owner::Alias(slot));
        let mut aliases = vec![alias];
        if let Some(Owner::Term(other)) = earlier
            && let Some(absorbed) = self.slots[other].take()
            && absorbed.status == status
        {
            for alias in absorbed.aliases {
                if let Some(owner) = self.owners.get_mut(&fold(&alias)).filter(|owner| **owner == Owner::Alias(other)) {
                    *owner = Owner::Alias(slot);
                    aliases.push(alias);
                }
            }
        }
        if let Some(entry) = &mut self.slots[slot] {
            entry.aliases.append(&mut aliases);
        }
    }

    /// Drops the aliases that are repeated, or that a later entry took.
    fn finish(self) -> Vec<Entry> {
        let Self { slots, mut owners } = self;
        let entries = slots.into_iter().enumerate().filter_map(|(slot, entry)| {
            let mut entry = entry?;
            entry.aliases.retain(|alias| {
                let folded = fold(alias);
                owners.get(&folded) == Some(&Owner::Alias(slot)) && owners.remove(&folded).is_some()
            });
            Some(entry)
        });
        entries.collect()
    }
}

fn is_accepted(earlier: &Option<Entry>, later: &Entry) -> bool {
    later.status == Status::Accepted && earlier.as_ref().is_some_and(|entry| entry.status == Status::Accepted)
}
