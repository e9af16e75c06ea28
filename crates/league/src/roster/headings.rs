//! What a roster's columns hold, by their headings.

use maze_arena::bot::clip;

use super::table::Table;
use crate::public_names::fold;

/// The headings of the columns that make up a name, in lower-case letters alone, best first.
pub(super) const NAMES: [&[&str]; 13] = [
    &["fullname"],
    &["firstname", "lastname"],
    &["firstname", "surname"],
    &["forename", "surname"],
    &["givenname", "familyname"],
    &["name"],
    &["names"],
    &["studentname"],
    &["teamname"],
    &["entrant"],
    &["student"],
    &["team"],
    &["member"],
];

const ID_WORDS: [&str; 7] =
    ["id", "identifier", "email", "mail", "username", "login", "matriculation"];
/// Further headings of ID columns, in lower-case letters alone.
const IDS: [&str; 7] =
    ["sid", "netid", "userid", "studentid", "username", "studentnumber", "studentno"];
const TEAM_WORDS: [&str; 4] = ["team", "teams", "group", "groups"];
/// A heading with one of these words is a mark, or the ID of something other than a person.
const OTHER_WORDS: [&str; 7] =
    ["course", "section", "assignment", "submission", "pts", "real", "percentage"];

/// The indices of the columns that identify a row's person.
pub(super) struct Columns {
    /// The parts of a person's name.
    pub(super) names: Vec<usize>,
    pub(super) team: Option<usize>,
    /// The columns of IDs and e-mail addresses that are not empty.
    pub(super) ids: Vec<usize>,
    /// The column that tells students from staff.
    pub(super) role: Option<usize>,
    /// The columns that a grade book needs to import marks, in its order.
    pub(super) kept: Vec<usize>,
}

impl Columns {
    /// Classifies the columns of `table`. `is_chosen` is whether the organiser gave `--column`.
    pub(super) fn of(table: &Table, is_chosen: bool) -> Self {
        let Table { heading, rows, named } = table;
        let all = || (0..heading.len()).filter(|&it| is_first_of_its_heading(heading, it));
        let values = |it: usize| rows.iter().map(move |row| &row.1[it]).filter(|it| !it.is_empty());
        let is_team = |it: usize| has_word(&heading[it], &TEAM_WORDS);
        let is_id = |it: usize| {
            let has_addresses = values(it).next().is_some() && values(it).all(|it| is_email(it));
            has_addresses || is_id_heading(&heading[it])
        };
        let mut usual = NAMES.iter().filter_map(|names| find(heading, names));
        let usual = usual.find(|it| !is_team(it[0])).unwrap_or_default();
        // A chosen column that is neither a person's name nor an ID names teams.
        let is_other =
            |it: usize| is_chosen && !usual.is_empty() && !usual.contains(&it) && !is_id(it);
        let team = named.first().copied().filter(|&it| is_team(it) || is_other(it));
        let names = if team.is_some() { usual.clone() } else { named.clone() };
        let is_role = |it: usize| {
            letters(&heading[it]) == "role" && values(it).any(|role| fold(role) == "student")
        };
        // `Section` is kept because Canvas needs it to import marks.
        let is_kept = |it: usize| {
            named.contains(&it) || usual.contains(&it) || is_id(it) || heading[it] == "Section"
        };
        Self {
            names,
            team,
            ids: all().filter(|&it| is_id(it) && values(it).next().is_some()).collect(),
            role: all().find(|&it| is_role(it)),
            kept: all().filter(|&it| is_kept(it) && !heading[it].is_empty()).collect(),
        }
    }

    /// Says which columns were taken for what, unless the roster has no headings.
    pub(super) fn describe(&self, table: &Table) -> Option<String> {
        let uses =
            [("Names", &self.names[..]), ("Teams", self.team.as_slice()), ("IDs", &self.ids)];
        let sentences = uses.into_iter().filter(|it| !it.1.is_empty()).map(|(what, columns)| {
            let headings = columns.iter().map(|&it| clip(table.heading[it].as_bytes()));
            format!("{what} are under {}.", headings.collect::<Vec<_>>().join(", "))
        });
        (!self.kept.is_empty()).then(|| sentences.collect::<Vec<_>>().join(" "))
    }
}

/// The columns of `heading` that have each of `names`, if it has all.
pub(super) fn find(heading: &[String], names: &[&str]) -> Option<Vec<usize>> {
    names.iter().map(|name| heading.iter().position(|cell| letters(cell) == *name)).collect()
}

/// Whether `cell` is certainly the heading of an ID column, and not a name or an address.
pub(super) fn is_surely_id_heading(cell: &str) -> bool {
    has_word(cell, &ID_WORDS) && !is_email(cell) && is_id_heading(cell)
}

/// The kind of an ID, for matching across rosters: `email`, or else its column's heading.
pub(super) fn kind_of_id(heading: &str, value: &str) -> String {
    if is_email(value) { "email".to_owned() } else { letters(heading) }
}

pub(super) fn is_email(text: &str) -> bool {
    let has_domain = |(user, domain): (&str, &str)| !user.is_empty() && domain.contains('.');
    text.split_once('@').is_some_and(has_domain) && !text.contains(' ')
}

pub(super) fn letters(heading: &str) -> String {
    heading.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect()
}

/// The words of `text`, folded and sorted.
pub(super) fn words(text: &str) -> Vec<String> {
    let text = fold(text);
    let words = text.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut words: Vec<String> = words.map(String::from).collect();
    words.sort();
    words
}

fn is_id_heading(heading: &str) -> bool {
    let is_id = has_word(heading, &ID_WORDS)
        || IDS.contains(&&*letters(heading))
        || ["ID", "Id"].iter().any(|end| heading.ends_with(end));
    // A heading with a digit is excluded, since grade books number their assignments.
    is_id
        && !heading.contains(char::is_numeric)
        && !has_word(heading, &OTHER_WORDS)
        && !has_word(heading, &TEAM_WORDS)
}

fn is_first_of_its_heading(heading: &[String], column: usize) -> bool {
    !heading[..column].contains(&heading[column])
}

fn has_word(heading: &str, any: &[&str]) -> bool {
    words(heading).iter().any(|word| any.contains(&&**word))
}
