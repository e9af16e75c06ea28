//! The bytes of a `.maz` file as an array in source code.

use super::candidate::Candidate;
use super::error::ParseError;
use super::line::Line;
use super::maz;
use crate::map::Map;

/// A list with fewer numbers than this is ignored, not reported as a damaged maze.
const FEWEST_NUMBERS: usize = 64;

/// Every long list of numbers that follows a brace or a bracket.
pub(super) fn read(lines: &[Line]) -> Vec<Candidate> {
    let mut scanner = Scanner::default();
    for line in lines {
        scanner.scan(line);
    }
    scanner.end_list();
    scanner.candidates
}

/// Collects numbers with commas between them, whatever the nesting.
#[derive(Default)]
struct Scanner {
    candidates: Vec<Candidate>,
    /// The list so far, as (line number, value) pairs.
    numbers: Vec<(usize, u32)>,
    expects_number: bool,
    in_comment: bool,
}

impl Scanner {
    fn scan(&mut self, line: &Line) {
        let mut rest = line.text;
        while let Some(first) = rest.chars().next() {
            if self.in_comment || rest.starts_with("/*") {
                let after = rest.split_once("*/").map(|(_, after)| after);
                (self.in_comment, rest) = (after.is_none(), after.unwrap_or(""));
                continue;
            }
            let word = rest.bytes().take_while(u8::is_ascii_alphanumeric).count();
            let (token, after) = rest.split_at(word.max(first.len_utf8()));
            match first {
                '/' if after.starts_with('/') => return,
                '#' => return,
                '{' | '[' if self.numbers.is_empty() => self.expects_number = true,
                ',' => self.expects_number = !self.numbers.is_empty(),
                '{' | '[' if !self.expects_number => {
                    self.end_list();
                    self.expects_number = true;
                }
                '{' | '[' | '}' | ']' => {}
                _ if first.is_whitespace() => {}
                _ => match self.expects_number.then(|| number(token)).flatten() {
                    Some(number) => {
                        self.numbers.push((line.number, number));
                        self.expects_number = false;
                    }
                    None => self.end_list(),
                },
            }
            rest = after;
        }
    }

    fn end_list(&mut self) {
        if self.numbers.len() >= FEWEST_NUMBERS {
            self.candidates.push(candidate(&self.numbers));
        }
        self.numbers.clear();
        self.expects_number = false;
    }
}

fn number(token: &str) -> Option<u32> {
    let digits = token.trim_end_matches(['u', 'U']);
    match digits.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => u32::from_str_radix(digits, 16).ok(),
        Some(("0b" | "0B", digits)) => u32::from_str_radix(digits, 2).ok(),
        _ => digits.parse().ok(),
    }
}

fn candidate(numbers: &[(usize, u32)]) -> Candidate {
    let (line, count) = (numbers[0].0, numbers.len());
    let bytes: Vec<_> = numbers.iter().map(|&(_, it)| it.try_into().unwrap_or(u8::MAX)).collect();
    if let Some(maze) = maz::read(&bytes) {
        let maze = maze.map_err(|error| {
            let order = "an array goes column by column from the south-west, as `maze[x][y]`";
            ParseError::at(line, 1, format!("{} ({order})", error.cause))
        });
        return Candidate { line, size: count, columns: None, maze };
    }
    let error = match numbers.iter().find(|&&(_, it)| it > maz::ALL_WALLS.into()) {
        Some(&(line, number)) => {
            let cause =
                format!("{number} is no sum of walls; use north 1, east 2, south 4, west 8");
            ParseError::at(line, 1, cause)
        }
        None => {
            ParseError::at(line, 1, format!("the array has {count} numbers; give 256 or 1,024"))
        }
    };
    // Size 0 stops firmware's other tables, such as distances, from outranking a real maze.
    Candidate { line, size: 0, columns: None, maze: Err(error) }
}

pub(super) fn write(map: &Map) -> String {
    let (bytes, side) = (maz::write(map), map.width());
    let column = |bytes: &[u8]| {
        let numbers: String = bytes.iter().map(|byte| format!(" 0x{byte:02X},")).collect();
        format!("   {numbers}\n")
    };
    format!(
        "// Byte {side} * x + y sums the walls of cell (x, y): north 1, east 2, south 4, west 8.\n\
         const unsigned char maze[{}] = {{\n{}}};\n",
        bytes.len(),
        bytes.chunks(side.into()).map(column).collect::<String>()
    )
}
