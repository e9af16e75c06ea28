//! A row of a roster, and whether two rows are one person.

use serde::{Deserialize, Serialize};

use super::headings::words;
use crate::public_names::fold;

/// Someone on a roster. Only the organiser sees any of it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Person {
    #[serde(skip)]
    pub(crate) line: u64,
    /// Whether its name is an ID or an e-mail address.
    #[serde(skip)]
    pub(crate) is_name_private: bool,
    /// Its own name, or else its first ID.
    pub name: String,
    /// The name of its team.
    pub team: Option<String>,
    /// The kind and the folded value of each ID and e-mail address.
    pub(crate) ids: Vec<(String, String)>,
    /// The heading and the text of each identifying cell, as written in the roster.
    pub cells: Vec<(String, String)>,
}

/// The evidence that two rows of different rosters are one person, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Likeness {
    /// The names match, and there are no IDs to compare.
    Name,
    /// One ID is the same, but the name and another ID are not.
    Doubtful,
    Id,
}

impl Person {
    /// Those of its cells that are IDs or e-mail addresses.
    pub fn id_cells(&self) -> impl Iterator<Item = &(String, String)> {
        self.cells.iter().filter(|(_, text)| self.has_id(text))
    }

    pub(crate) fn has_id(&self, text: &str) -> bool {
        let text = fold_id(text);
        self.ids.iter().any(|(_, id)| *id == text)
    }

    /// Whether `other`, a later row of the same roster, duplicates this one. Two rows with only a
    /// name are not duplicates, since they may be two people.
    pub(super) fn is_repeated_by(&self, other: &Self) -> bool {
        (&self.name, &self.ids, &self.team) == (&other.name, &other.ids, &other.team)
            && (!self.ids.is_empty() || self.team.as_ref() == Some(&self.name))
    }

    pub(crate) fn likeness(&self, other: &Self) -> Option<Likeness> {
        let has_kind = |kind: &String| other.ids.iter().any(|(other, _)| other == kind);
        let agrees =
            |kind: &String| self.ids.iter().any(|id| id.0 == *kind && other.ids.contains(id));
        let one_agrees = self.ids.iter().any(|(kind, _)| agrees(kind));
        let one_differs = self.ids.iter().any(|(kind, _)| has_kind(kind) && !agrees(kind));
        // Two grade books may give one ID different headings, and put the surname first or last.
        let shares_value = self.ids.iter().any(|(_, id)| other.ids.iter().any(|it| it.1 == *id));
        let has_same_words = || words(&self.name) == words(&other.name);
        match (one_agrees, one_differs) {
            (true, true) if !has_same_words() => Some(Likeness::Doubtful),
            (true, _) => Some(Likeness::Id),
            (false, true) => None,
            (false, false) if shares_value && has_same_words() => Some(Likeness::Id),
            (false, false) => (fold(&self.name) == fold(&other.name)).then_some(Likeness::Name),
        }
    }

    /// This row, with the columns that only an `earlier` row of the same person had.
    pub(crate) fn updating(&self, earlier: &Self) -> Self {
        let mut merged = self.clone();
        for (now, then) in [(&mut merged.ids, &earlier.ids), (&mut merged.cells, &earlier.cells)] {
            let known = now.clone();
            now.extend(then.iter().filter(|it| !known.iter().any(|new| new.0 == it.0)).cloned());
        }
        Self { team: merged.team.clone().or(earlier.team.clone()), ..merged }
    }
}

/// An ID as it is compared. A spreadsheet saves `007` as `7` or `7.0`.
pub(super) fn fold_id(text: &str) -> String {
    let text = fold(text);
    text.trim_end_matches(".0").parse::<u128>().map_or(text.clone(), |number| number.to_string())
}
