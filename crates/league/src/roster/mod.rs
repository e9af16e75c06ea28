//! The people in a class list, as a grade book exports it or a person types it.

mod headings;
mod person;
mod table;

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::Path;

use headings::{Columns, words};
use maze_arena::bot::clip;
pub(crate) use person::Likeness;
pub use person::Person;
use person::fold_id;
use table::Table;

use crate::entrants::clean_name;
use crate::error::{Error, Result};
use crate::public_names::fold;

const MAX_BYTES: u64 = 4 << 20;

/// The words with which grade books name their rows of points, dates and sums.
const LABELS: &str =
    "average class date due grand maximum mean median overall points possible range students total";

/// The words in the names of the students that Canvas and Blackboard make for a teacher's preview.
const PREVIEWS: [&str; 2] = ["Test Student", "PreviewUser"];

/// A class list.
#[derive(Clone, Debug)]
pub struct Roster {
    /// In the order of their rows.
    pub people: Vec<Person>,
    /// Which columns were taken for what, and which rows were skipped and why.
    pub notes: Vec<String>,
}

/// Reads a roster whose entrants' names are under the heading `column`, or else under a usual one
/// such as `Name`. A list of one column needs no heading.
pub fn read_roster(path: &Path, column: Option<&str>) -> Result<Roster> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    read.map_err(Error::at(path))?;
    parse(&bytes, column).map_err(|cause| Error::invalid(format!("{}: {cause}", path.display())))
}

fn parse(bytes: &[u8], column: Option<&str>) -> Result<Roster, String> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(format!("a roster is at most {} MB", MAX_BYTES >> 20));
    }
    let table = Table::parse(bytes, column)?;
    let columns = Columns::of(&table, column.is_some());
    let (mut people, mut notes) = (Vec::<Person>::new(), Vec::from_iter(columns.describe(&table)));
    for (line, cells) in &table.rows {
        let skipped = match why_skipped(&columns, cells) {
            Some(cause) => cause,
            None => {
                let person = read_person(&table, &columns, *line, cells)
                    .map_err(|cause| format!("line {line}: {cause}"))?;
                match people.iter().find(|other| other.is_repeated_by(&person)) {
                    Some(first) => format!("it repeats line {}", first.line),
                    None => {
                        people.push(person);
                        continue;
                    }
                }
            }
        };
        let text = join(cells, &columns.names).or(cells.iter().find(|it| !it.is_empty()).cloned());
        let text = clip(text.unwrap_or_default().as_bytes());
        notes.push(format!("Skipped line {line}, {text}: {skipped}."));
    }
    drop_shared_ids(&mut people);
    let mut lines = HashMap::new();
    for Person { line, name, ids, team, .. } in &people {
        if let Some(first) = lines.insert((name.to_lowercase(), ids, team), line) {
            return Err(format!("lines {first} and {line} both name {name}; tell them apart"));
        }
    }
    if people.is_empty() {
        return Err(format!("it has no names. {}", notes.join(" ")).trim_end().to_owned());
    }
    Ok(Roster { people, notes })
}

/// Why the row of `cells` is skipped, or `None` if it is an entrant.
fn why_skipped(columns: &Columns, cells: &[String]) -> Option<String> {
    let name = join(cells, &columns.names).unwrap_or_default();
    // A label may have a remark after it, as in `Total (2 students)`.
    let (label, name) = (words(name.split(['(', ':']).next().unwrap_or_default()), words(&name));
    let is_label = |word: &String| LABELS.split(' ').any(|label| label == word);
    let is_label = label.iter().any(is_label)
        && label.iter().all(|word| is_label(word) || word.chars().all(char::is_numeric))
        && !cells.iter().any(|cell| headings::is_email(cell));
    let blanks = |columns: &[usize]| columns.iter().filter(|&&it| cells[it].is_empty()).count();
    let has_id = blanks(&columns.ids) < columns.ids.len();
    let has_name = blanks(&columns.names) < columns.names.len();
    let has_team = columns.team.is_some_and(|it| !cells[it].is_empty());
    // One blank cell, such as a missing e-mail address, is no reason to skip a row.
    let is_incomplete =
        !columns.ids.is_empty() && blanks(&columns.ids) + blanks(&columns.names) > 1;
    let role =
        columns.role.map(|it| &cells[it]).filter(|it| !it.is_empty() && fold(it) != "student");
    if !has_team && (is_label || !has_id && !has_name) {
        Some("not a person".to_owned())
    } else if !has_id && !has_team && is_incomplete {
        Some("it has no ID or e-mail address".to_owned())
    } else if columns.ids.len() > 1
        && PREVIEWS.iter().any(|it| words(it).iter().all(|word| name.contains(word)))
    {
        Some("it is a grade book's test student".to_owned())
    } else if columns.team.is_some() && !has_team {
        Some("it has no team".to_owned())
    } else {
        role.map(|role| format!("its role is {}", clip(role.as_bytes())))
    }
}

fn read_person(
    table: &Table,
    columns: &Columns,
    line: u64,
    row: &[String],
) -> Result<Person, String> {
    let team = columns.team.map(|it| clean_name(&row[it])).transpose()?;
    let name = join(row, &columns.names);
    let is_name_private = name.as_ref().is_none_or(|name| headings::is_email(name));
    let filled = columns.ids.iter().filter(|&&it| !row[it].is_empty());
    let name = name.or(filled.clone().next().map(|&it| row[it].clone())).or(team.clone());
    let id = |&it: &usize| (headings::kind_of_id(&table.heading[it], &row[it]), fold_id(&row[it]));
    let cell = |&it: &usize| (table.heading[it].clone(), row[it].clone());
    let (ids, cells) = (filled.map(id).collect(), columns.kept.iter().map(cell).collect());
    Ok(Person {
        line,
        is_name_private,
        name: clean_name(&name.unwrap_or_default())?,
        team,
        ids,
        cells,
    })
}

/// Drops each ID that several people share, such as `none` or the ID of their school.
fn drop_shared_ids(people: &mut [Person]) {
    let mut owners = HashMap::new();
    let ids = people.iter().flat_map(|person| person.ids.iter().map(|id| (id, person.line)));
    let shared = ids.filter(|&(id, line)| *owners.entry(id).or_insert(line) != line);
    let shared: HashSet<_> = shared.map(|(id, _)| id.clone()).collect();
    people.iter_mut().for_each(|person| person.ids.retain(|id| !shared.contains(id)));
}

/// The `cells` in `columns` with spaces between them, unless all are empty.
fn join(cells: &[String], columns: &[usize]) -> Option<String> {
    let parts: Vec<&str> = columns.iter().map(|&it| &*cells[it]).collect();
    Some(parts.join(" ").trim().to_owned()).filter(|name| !name.is_empty())
}

#[cfg(test)]
mod tests;
