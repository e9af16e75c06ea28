//! What the league's commands print as CSV: links, standings, marks and the log of uploads.

use std::io::{self, Write};

use maze_league::{Entrant, Leaderboard, LoggedUpload, Member, Standing, show_time};

use crate::report::spreadsheet_text;

const RESULTS: [&str; 9] =
    ["name", "rank", "games", "ejected", "version", "score", "rating", "rating_low", "rating_high"];

/// Cells of a roster: the heading and the text of each.
type Cells = Vec<(String, String)>;

/// Prints each entrant's name and link, and then the IDs of its members.
pub(super) fn print_links(entrants: &[(Cells, [String; 2])]) -> io::Result<()> {
    const OWN: [&str; 2] = ["name", "link"];
    let headings = headings(entrants.iter().map(|(cells, _)| cells), &OWN);
    let heading = OWN.iter().chain(&headings).map(|it| spreadsheet_text(it)).collect();
    let rows = entrants.iter().map(|(cells, own)| [own.to_vec(), under(&headings, cells)].concat());
    print(&to_bytes(heading, rows)?)
}

pub(super) fn print_table(leaderboard: &Leaderboard) -> io::Result<()> {
    let bots = leaderboard.bots.iter().map(|bot| results(&bot.name, Some(bot)));
    let waiting = leaderboard.waiting.iter().map(|name| results(name, None));
    print(&to_bytes(RESULTS.map(String::from).to_vec(), bots.chain(waiting))?)
}

/// Prints a row for each of `members`, best first: its roster cells, and its entrant's results.
pub(super) fn print_marks(marks: &Leaderboard, mut members: Vec<Member>) -> io::Result<()> {
    let place = |member: &Member| marks.bots.iter().position(|bot| bot.id == member.entrant.id);
    // A roster of names alone gets no columns of its own, since they would repeat `name`.
    let is_grade_book =
        members.iter().any(|it| it.person.cells.len() > 1 || it.person.id_cells().count() > 0);
    // House bots are left out, since a grade book refuses a row that is not a student's.
    members.retain(|member| !(is_grade_book && member.is_house));
    let listed = members.clone();
    let headings =
        headings(listed.iter().map(|it| &it.person.cells).filter(|_| is_grade_book), &RESULTS);
    members.sort_by_key(|member| place(member).unwrap_or(usize::MAX));
    let rows = members.iter().map(|member| {
        let results = results(&member.entrant.name, place(member).map(|it| &marks.bots[it]));
        [under(&headings, &member.person.cells), results].concat()
    });
    let bytes =
        to_bytes(headings.iter().chain(&RESULTS).map(|it| spreadsheet_text(it)).collect(), rows)?;
    // Excel reads UTF-8 only after a byte order mark, which plain ASCII does not need.
    let mark = if bytes.is_ascii() { "" } else { "\u{feff}" };
    print(&[mark.as_bytes(), &bytes].concat())
}

pub(super) fn print_log(uploads: &[(&Entrant, LoggedUpload)]) -> io::Result<()> {
    let heading = ["arrived", "name", "file", "restores", "version", "refusal"].map(String::from);
    let rows = uploads.iter().map(|(entrant, upload)| {
        let number = |number: Option<u32>| number.map(|it| it.to_string()).unwrap_or_default();
        let [name, file, refusal] =
            [&entrant.name, &upload.file_name, upload.refusal.as_deref().unwrap_or_default()]
                .map(spreadsheet_text);
        vec![
            show_time(upload.arrived),
            name,
            file,
            number(upload.restores),
            number(upload.version),
            refusal,
        ]
    });
    print(&to_bytes(heading.to_vec(), rows)?)
}

/// The cells under [`RESULTS`] of an entrant, which may have no bot.
fn results(name: &str, standing: Option<&Standing>) -> Vec<String> {
    let name = spreadsheet_text(name);
    let Some(Standing { rank, figures, .. }) = standing else {
        return [&name, "", "0", "0", "", "", "", "", ""].map(String::from).to_vec();
    };
    let [low, high] = figures.rating_interval.map_or([None; 2], |ends| ends.map(Some));
    let rank = rank.map(|rank| rank.to_string()).unwrap_or_default();
    let counts = [figures.games, figures.ejected, figures.version].map(|it| it.to_string());
    let numbers = [(figures.score, 4), (figures.rating, 1), (low, 1), (high, 1)];
    let rounded = |number: f64, digits: usize| {
        let text = format!("{number:.digits$}");
        if text.parse() == Ok(0.0) { text.replace('-', "") } else { text }
    };
    let numbers = numbers.map(|(it, digits)| it.map_or(String::new(), |it| rounded(it, digits)));
    [name, rank].into_iter().chain(counts).chain(numbers).collect()
}

/// The headings of `rows` in their order, each once, without any that are among `taken`.
fn headings<'a>(rows: impl Iterator<Item = &'a Cells>, taken: &[&str]) -> Vec<&'a str> {
    let mut headings = Vec::new();
    for (heading, _) in rows.flatten() {
        if !headings.contains(&&**heading) && !taken.contains(&&**heading) {
            headings.push(&**heading);
        }
    }
    headings
}

/// The text of `cells` under each of `headings`. A team's values form a list for a mail program.
fn under(headings: &[&str], cells: &Cells) -> Vec<String> {
    let texts = |heading: &&str| {
        let texts = cells.iter().filter(|cell| cell.0 == *heading).map(|cell| &*cell.1);
        spreadsheet_text(&texts.collect::<Vec<_>>().join("; "))
    };
    headings.iter().map(texts).collect()
}

fn to_bytes(heading: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> io::Result<Vec<u8>> {
    let mut csv = ::csv::Writer::from_writer(Vec::new());
    [heading].into_iter().chain(rows).try_for_each(|row| csv.write_record(row))?;
    csv.into_inner().map_err(|error| error.into_error())
}

fn print(bytes: &[u8]) -> io::Result<()> {
    io::stdout().write_all(bytes).and_then(|()| io::stdout().flush())
}
