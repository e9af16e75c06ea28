//! A roster's text as a heading and rows, whether it is CSV, Markdown or a list.

use unicode_normalization::UnicodeNormalization;

use super::headings::{NAMES, find, is_email, is_surely_id_heading, letters};

/// A line's number, and its cells.
type Row = (u64, Vec<String>);

/// A heading, the columns of the names, and the rows below it.
type Headed<'a> = (&'a [String], Vec<usize>, &'a [Row]);

const MAX_ROWS: usize = 2000;
const MAX_COLUMNS: usize = 2000;

pub(super) struct Table {
    /// The heading row. A list without headings has one empty cell here.
    pub(super) heading: Vec<String>,
    /// The rows, each with as many cells as the heading.
    pub(super) rows: Vec<Row>,
    /// The columns that make up an entrant's name. A roster of IDs has none.
    pub(super) named: Vec<usize>,
}

impl Table {
    /// Finds the row that has the heading `column`, or else a usual heading of names or of IDs.
    pub(super) fn parse(bytes: &[u8], column: Option<&str>) -> Result<Self, String> {
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        if is_malformed || text.contains('\0') {
            return Err("this is not UTF-8 text; save it as \"CSV UTF-8\"".to_owned());
        }
        // Pasting and joining files leave zero-width spaces and byte order marks.
        let text = text.replace(['\u{200b}', '\u{feff}'], "");
        let text: String = text.replace("\r\n", "\n").replace('\r', "\n").nfc().collect();
        let tables = b",;\t|".map(|delimiter| rows(&text, delimiter));
        let chosen = column.map(letters);
        let chosen = chosen.as_deref().map(|heading| [heading]);
        let names = chosen.as_ref().map_or(NAMES.to_vec(), |chosen| vec![chosen]);
        let named =
            names.iter().find_map(|names| best(tables.iter().filter_map(|it| below(it, names))));
        let headed = named.or_else(|| {
            let split =
                tables.iter().filter_map(|table| table.split_first()).filter(|_| column.is_none());
            let of_ids =
                split.filter(|((_, cells), _)| cells.iter().any(|it| is_surely_id_heading(it)));
            best(of_ids.map(|((_, cells), rows)| (&cells[..], Vec::new(), rows)))
        });
        let is_list =
            tables.iter().flatten().all(|(_, cells)| cells[1..].iter().all(String::is_empty));
        let (heading, named, rows) = match (headed, column) {
            (Some(headed), _) => headed,
            (None, Some(column)) => return Err(format!("no column is headed {column}")),
            (None, None) if is_list => (&[String::new()][..], vec![0], &tables[0][..]),
            (None, None) => {
                return Err("no column is headed Name; choose one with --column".to_owned());
            }
        };
        // An unclosed quote swallows all the later lines into one cell.
        if let Some((line, cells)) = rows.last()
            && cells.last().is_some_and(|cell| cell.contains('\n'))
            && text.matches('"').count() % 2 == 1
        {
            return Err(format!("line {line} opens a quote that is not closed"));
        }
        if rows.len() > MAX_ROWS || heading.len() > MAX_COLUMNS {
            return Err(format!("a roster has at most {MAX_ROWS} rows and {MAX_COLUMNS} columns"));
        }
        let is_bulleted =
            rows.len() > 1 && rows.iter().all(|(_, it)| after_bullet(&it[0]).is_some());
        let mut table = Self { heading: heading.to_vec(), rows: Vec::new(), named };
        for (line, mut cells) in rows.iter().filter(|(_, cells)| cells != heading).cloned() {
            if cells.iter().skip(heading.len()).any(|cell| !cell.is_empty()) {
                return Err(format!("line {line} has more cells than headings; quote its commas"));
            }
            cells.resize(heading.len(), String::new());
            if let Some(item) = after_bullet(&cells[0]).filter(|_| is_bulleted) {
                cells[0] = item.to_owned();
            }
            cells
                .iter_mut()
                .filter(|it| ["-", "N/A", "n/a"].contains(&it.as_str()))
                .for_each(String::clear);
            table.rows.push((line, cells));
        }
        Ok(table)
    }
}

/// Picks the likeliest of `found`, which are parses of one text with different delimiters.
fn best<'a>(found: impl DoubleEndedIterator<Item = Headed<'a>>) -> Option<Headed<'a>> {
    // A wrong delimiter leaves quotes in the cells, as it splits what they enclose.
    let is_unquoted = |heading: &[String]| !heading.iter().any(|cell| cell.contains('"'));
    // A single heading parses with any delimiter, so a tie goes to the first.
    found.rev().max_by_key(|(heading, ..)| (is_unquoted(heading), heading.len()))
}

/// Parses `text` into rows, without blank lines and Markdown rules, fences and titles.
fn rows(text: &str, delimiter: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    let row = |record: csv::StringRecord| {
        // The reader's position for a record is before any empty lines that precede it.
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

/// Splits `table` at the first row that has all the headings `names`, and no e-mail address.
fn below<'a>(table: &'a [Row], names: &[&str]) -> Option<Headed<'a>> {
    let mut rows = table.iter().enumerate().filter(|(_, row)| !row.1.iter().any(|it| is_email(it)));
    rows.find_map(|(index, (_, cells))| {
        Some((&cells[..], find(cells, names)?, &table[index + 1..]))
    })
}
