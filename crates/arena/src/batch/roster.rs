//! The bots of a tally, and what results call them.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;

use crate::bot::{Bot, Fingerprint, HouseBot};
use crate::record::agree;

/// The bots of a tally: those of the plan, or else each name as it first appears.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roster {
    names: Vec<String>,
    labels: Vec<String>,
    numbers: HashMap<String, usize>,
}

impl Roster {
    pub(crate) fn new(bots: &[impl Display]) -> Self {
        let names: Vec<String> = bots.iter().map(ToString::to_string).collect();
        Self { labels: labels(&names), names, numbers: HashMap::new() }
    }

    /// The roster's index for each of `names`, the bots of one game or run. New bots are added.
    pub(crate) fn numbers(&mut self, names: &[String]) -> Vec<usize> {
        let number = |(name, label): (&String, String)| {
            *self.numbers.entry(label).or_insert_with_key(|label| {
                self.names.push(name.clone());
                self.labels.push(label.clone());
                self.names.len() - 1
            })
        };
        names.iter().zip(labels(names)).map(number).collect()
    }

    /// Returns the label of `bot`. Fails unless it matches `name`, the value of a record's `field`.
    pub(crate) fn check(&self, name: &str, bot: usize, field: &str) -> Result<&str, String> {
        let label = self.label(bot);
        // Release 0.1.0 could give two bots the same label, which now gets a further suffix.
        let is_shorter = label.strip_prefix(name).is_some_and(|rest| rest.starts_with('#'));
        agree(field, if is_shorter { label } else { name }, label).map(|()| label)
    }

    /// The fingerprints of `bots` by label, without the empty ones.
    pub(crate) fn fingerprints<H: HouseBot>(
        &self,
        bots: &[Bot<H>],
    ) -> BTreeMap<String, Fingerprint> {
        let all = self.labels.iter().cloned().zip(bots.iter().map(Fingerprint::of));
        all.filter(|(_, fingerprint)| *fingerprint != Fingerprint::default()).collect()
    }

    pub(crate) fn len(&self) -> usize {
        self.names.len()
    }

    pub(crate) fn name(&self, bot: usize) -> &str {
        &self.names[bot]
    }

    pub(crate) fn label(&self, bot: usize) -> &str {
        &self.labels[bot]
    }
}

/// A unique label for each of `names`. A shared name gets its position, from 1, as a suffix.
///
/// ```
/// let labels = maze_arena::batch::labels(&["a", "a", "b", "a#1"]);
/// assert_eq!(labels, ["a#1#1", "a#2", "b", "a#1#4"]);
/// ```
pub fn labels(names: &[impl Display]) -> Vec<String> {
    let mut labels: Vec<String> = names.iter().map(ToString::to_string).collect();
    loop {
        let is_shared = |label| labels.iter().filter(|&other| other == label).count() > 1;
        let shared: Vec<usize> = (0..labels.len()).filter(|&bot| is_shared(&labels[bot])).collect();
        if shared.is_empty() {
            return labels;
        }
        shared.into_iter().for_each(|bot| labels[bot] += &format!("#{}", bot + 1));
    }
}

/// Lists the first three of `items` and counts the rest: `a, b, c, and 2 more`. `None` if empty.
pub(crate) fn name_some(mut items: impl Iterator<Item = String>) -> Option<String> {
    let mut named: Vec<String> = items.by_ref().take(3).collect();
    named.extend(
        Some(items.count()).filter(|&rest| rest > 0).map(|rest| format!("and {rest} more")),
    );
    (!named.is_empty()).then(|| named.join(", "))
}
