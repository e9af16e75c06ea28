//! The names in a class list, as a spreadsheet saves it or a person types it.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use crate::entrants::clean_name;
use crate::error::{Error, Result};

const MAX_BYTES: u64 = 4 << 20;

/// The headings of the columns that make up a name, in lower-case letters alone, best first.
const HEADINGS: [&[&str]; 12] = [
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
];

/// A line's number, and its cells.
type Row = (u64, Vec<String>);

/// Reads the names under the heading `column`, or else under a usual one such as `Name`. A list of
/// one column needs no heading.
pub fn read_roster(path: &Path, column: Option<&str>) -> Result<Vec<String>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    read.map_err(Error::at(path))?;
    parse(&bytes, column).map_err(|cause| Error::invalid(format!("{}: {cause}", path.display())))
}

fn parse(bytes: &[u8], column: Option<&str>) -> Result<Vec<String>, String> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(format!("a roster is at most {} MB", MAX_BYTES >> 20));
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed || text.contains('\0') {
        return Err("this is not UTF-8 text; save it as \"CSV UTF-8\"".to_owned());
    }
    // Pasting and joining files leave spaces of no width.
    let text = text.replace(['\u{200b}', '\u{feff}'], "");
    let text: String = text.replace("\r\n", "\n").replace('\r', "\n").nfc().collect();
    let tables = b",;\t|".map(|delimiter| rows(&text, delimiter));
    let chosen = column.map(letters);
    let chosen = chosen.as_deref().map(|heading| [heading]);
    let headings = chosen.as_ref().map_or(HEADINGS.to_vec(), |chosen| vec![chosen]);
    let headed = headings.iter().find_map(|headings| {
        let found = tables.iter().filter_map(|table| below(table, headings));
        // A wrong delimiter leaves quotes in the cells, as it splits what they enclose.
        let is_unquoted = |heading: &[String]| !heading.iter().any(|cell| cell.contains('"'));
        // A lone heading is found with any delimiter, and then the first is taken.
        found.rev().max_by_key(|(heading, ..)| (is_unquoted(heading), heading.len()))
    });
    let is_list = tables.iter().flatten().all(|(_, cells)| cells[1..].iter().all(String::is_empty));
    let (heading, columns, rows) = match (headed, column) {
        (Some(headed), _) => headed,
        (None, Some(column)) => return Err(format!("no column is headed {column}")),
        (None, None) if is_list => (&[][..], vec![0], &tables[0][..]),
        (None, None) => return Err("no column is headed Name; choose one with --column".to_owned()),
    };
    // An open quote takes all the later lines into one cell.
    if let Some((line, cells)) = rows.last()
        && cells.last().is_some_and(|cell| cell.contains('\n'))
        && text.matches('"').count() % 2 == 1
    {
        return Err(format!("line {line} opens a quote that is not closed"));
    }
    let is_bulleted = rows.len() > 1 && rows.iter().all(|(_, it)| after_bullet(&it[0]).is_some());
    let (mut names, mut lines) = (Vec::new(), HashMap::new());
    for (line, cells) in rows.iter().filter(|(_, cells)| cells != heading) {
        if cells.iter().skip(heading.len().max(1)).any(|cell| !cell.is_empty()) {
            return Err(format!("line {line} has more cells than headings; quote its commas"));
        }
        let parts: Vec<_> = columns.iter().filter_map(|&it| cells.get(it).cloned()).collect();
        let name = parts.join(" ");
        let name = after_bullet(&name).filter(|_| is_bulleted).unwrap_or(&name);
        let name = clean_name(name).map_err(|cause| format!("line {line}: {cause}"))?;
        let is_last = rows.last().is_some_and(|(last, _)| last == line);
        if is_last
            && ["total", "grandtotal"].contains(&letters(&name).trim_matches(char::is_numeric))
        {
            break;
        }
        if let Some(first) = lines.insert(name.to_lowercase(), line) {
            return Err(format!("lines {first} and {line} both name {name}; tell them apart"));
        }
        names.push(name);
    }
    if names.is_empty() { Err("it has no names".to_owned()) } else { Ok(names) }
}

/// The rows that are not blank, and are no rule, fence or title of Markdown.
fn rows(text: &str, delimiter: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    let row = |record: csv::StringRecord| {
        // A record's position is that of the empty lines before it.
        let (line, byte) = record.position().map_or((0, 0), |it| (it.line(), it.byte() as usize));
        let empty = text.as_bytes()[byte..].iter().take_while(|&&it| it == b'\n').count();
        (line + empty as u64, record.iter().map(String::from).collect())
    };
    let is_rule = |cell: &String| cell.chars().all(|it| "-=:+| ".contains(it));
    let is_markup = |cells: &[String]| {
        let is_title =
            cells[0].starts_with('#') && cells[0].trim_start_matches('#').starts_with(' ');
        is_title && cells.len() == 1 || cells[0].starts_with("```") || cells.iter().all(is_rule)
    };
    let rows = reader.from_reader(text.as_bytes()).into_records().flatten().map(row);
    rows.filter(|(_, cells): &Row| !is_markup(cells)).collect()
}

/// What follows the bullet or the number of a list's item, as in `- Ada` or `1. Ada`.
fn after_bullet(item: &str) -> Option<&str> {
    let (bullet, rest) = item.split_once(' ')?;
    let is_number = bullet.strip_suffix(['.', ')']).is_some_and(|it| it.parse::<u32>().is_ok());
    (is_number || ["-", "*", "•"].contains(&bullet)).then_some(rest)
}

/// The first row with all of `headings`, their columns, and the rows below.
fn below<'a>(table: &'a [Row], headings: &[&str]) -> Option<(&'a [String], Vec<usize>, &'a [Row])> {
    table.iter().enumerate().find_map(|(index, (_, cells))| {
        let find = |heading: &&str| cells.iter().position(|cell| letters(cell) == *heading);
        Some((&cells[..], headings.iter().map(find).collect::<Option<_>>()?, &table[index + 1..]))
    })
}

fn letters(heading: &str) -> String {
    heading.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_list_gives_the_same_names() {
        let utf_16 = "\u{feff}Id\tName\r\n1\tAda King\r\n2\tZoë Li\r\n".encode_utf16();
        let utf_16: Vec<u8> = utf_16.flat_map(u16::to_le_bytes).collect();
        for roster in [
            "Ada King\nZoë Li".as_bytes(),
            "\u{feff}name,email\r\nAda King,a@example.org\r\n\"Zoë  Li \",\r\n,\r\n".as_bytes(),
            "Class 4b;;\n;;\nMark;Last name;First name\n1,5;King;Ada\n2;Li;Zoë\n".as_bytes(),
            "Name,Mark\nAda King,1\nZoë Li,2\nTotal,3\n".as_bytes(),
            "First name;Last name\nAda;King\nZoë;Li\nTotal;2\n".as_bytes(),
            "```csv\nAda King\nZoe\u{308} Li\n```\n".as_bytes(),
            "| Id | Name |\n|--:|:---|\n| 1 | Ada King |\n| 2 | Zoë Li |\n".as_bytes(),
            "Name\r====\r- Ada King\r- Zoë Li\r".as_bytes(),
            "## Class 4b\n\n1. Ada King\n2. Zoë\u{200b} Li\n".as_bytes(),
            "Name,Note\nAda King,\"new; name; see form\"\nZoë Li,\n".as_bytes(),
            &utf_16,
        ] {
            assert_eq!(parse(roster, None).unwrap(), ["Ada King", "Zoë Li"]);
        }
        assert_eq!(parse(b"Name,User ID\nAda,ak1\n", Some("user id")).unwrap(), ["ak1"]);
        assert_eq!(parse(b"1. FC Maze\nAda\n", None).unwrap(), ["1. FC Maze", "Ada"]);
    }

    #[test]
    fn a_list_in_doubt_is_refused_with_the_place() {
        for (roster, message) in [
            (&b"Name\nAda\nBob\nada\n"[..], "lines 2 and 4 both name ada"),
            (b"Name\r\nAda\r\n\r\nada\r\n", "lines 2 and 4 both name ada"),
            ("Zoë\nZoe\u{308}\n".as_bytes(), "lines 1 and 2 both name Zoë"),
            (b"Name,Note\nAda,\"late\nBob,\n", "line 2 opens a quote"),
            (b"Name\nKing, Ada\n", "line 2 has more cells"),
            (b"Id,Name\n1,\n", "line 2: the name is empty"),
            (b"1,Ada\n2,Bob\n", "--column"),
            (b"Zo\xeb\n", "CSV UTF-8"),
            (b"Name\n", "no names"),
        ] {
            let error = parse(roster, None).unwrap_err();
            assert!(error.contains(message), "{error}");
        }
    }
}
