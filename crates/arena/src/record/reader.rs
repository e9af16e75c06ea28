//! Reading a record file as a stream.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use maze_mouse::BinaryFile;
use rayon::prelude::*;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Deserializer, Value};

use super::entry::Entry;
use super::error::{Error, Problem, describe};
use super::header::{FORMAT, Header, VERSION};

const MEGABYTE: u64 = 1 << 20;
const MAX_HEADER: u64 = 16 * MEGABYTE;
const MAX_LINE: u64 = 256 * MEGABYTE;
/// About this much of a file is parsed at a time, on all cores.
const BLOCK: usize = 2 * MEGABYTE as usize;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// An open record file.
pub struct Reader<R = BufReader<File>> {
    path: PathBuf,
    input: R,
    header: Header,
    next: LineStart,
    torn: Option<LineStart>,
}

/// Where a line starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineStart {
    /// Its number, counted from 1.
    pub line: u64,
    /// The number of bytes before it.
    pub offset: u64,
}

impl LineStart {
    fn after(self, length: u64) -> Self {
        Self { line: self.line + 1, offset: self.offset + length }
    }
}

impl Reader {
    /// Opens a file and reads its header.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let file = File::open(path).map_err(|error| Problem::Open(error).in_file(path))?;
        Self::new(path, BufReader::with_capacity(1 << 16, file))
    }
}

impl<R: BufRead> Reader<R> {
    /// Reads the header of `input`, which errors will call `path`.
    pub fn new(path: &Path, mut input: R) -> Result<Self, Error> {
        let opening = input.fill_buf().map_err(|error| Problem::Open(error).in_file(path))?;
        refuse_other_kinds(opening).map_err(|problem| problem.in_file(path))?;
        let mut limited = input.by_ref().take(MAX_HEADER);
        let (mut line, mut next) = (Vec::new(), LineStart { line: 1, offset: 0 });
        while without_padding(&line).is_empty() {
            line.clear();
            match limited.read_until(b'\n', &mut line) {
                Ok(0) if limited.limit() == 0 => return Err(Problem::NotARecord.in_file(path)),
                Ok(0) => break,
                Ok(length) => next = next.after(length as u64),
                Err(error) => return Err(Problem::Open(error).in_file(path)),
            }
        }
        let header = parse_header(&line).map_err(|problem| problem.in_file(path))?;
        Ok(Self { path: path.to_owned(), input, header, next, torn: None })
    }

    /// What errors call the file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What the file holds.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The settings of the batch, or `None` for games played one by one.
    pub fn settings<S: DeserializeOwned>(&self) -> Result<Option<S>, Error> {
        let settings = self.header.settings.as_ref().map(S::deserialize).transpose();
        settings.map_err(|error| Problem::Header(describe(&error)).in_file(&self.path))
    }

    /// The half-written last line that [`Self::scan`] met and left out, if it did.
    pub(crate) fn torn_line(&self) -> Option<LineStart> {
        self.torn
    }

    /// Reads every entry in bounded memory. Entries go through `convert` on all cores, and what it
    /// makes of them reaches `visit` in the file's order.
    pub fn scan<E: Entry, T: Send, Failure: From<Error>>(
        &mut self,
        convert: impl Fn(E) -> Result<T, Problem> + Sync,
        visit: impl FnMut(LineStart, T) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let header = self.header.clone();
        self.scan_lines(|line| convert(parse_entry(line, &header)?), visit)
    }

    /// As [`Self::scan`], but `convert` gets each line's bytes.
    pub(super) fn scan_lines<T: Send, Failure: From<Error>>(
        &mut self,
        convert: impl Fn(&[u8]) -> Result<T, Problem> + Sync,
        mut visit: impl FnMut(LineStart, T) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut block = Vec::new();
        loop {
            let lines = self.read_block(&mut block)?;
            if lines.is_empty() {
                return Ok(());
            }
            let converted: Vec<Result<T, Problem>> =
                lines.par_iter().map(|(_, span)| convert(&block[span.clone()])).collect();
            for ((at, _), converted) in lines.into_iter().zip(converted) {
                visit(at, converted.map_err(|problem| problem.at(&self.path, at.line))?)?;
            }
        }
    }

    /// Fills `block` with lines, and says where the ones that hold an entry are.
    fn read_block(&mut self, block: &mut Vec<u8>) -> Result<Vec<(LineStart, Range<usize>)>, Error> {
        // Bounds the list of lines when a damaged file has very short ones.
        const MAX_LINES: usize = 8192;
        block.clear();
        let mut lines = Vec::new();
        while block.len() < BLOCK && lines.len() < MAX_LINES {
            let (at, start) = (self.next, block.len());
            self.read_line(block)?;
            let line = &block[start..];
            if line.is_empty() {
                break;
            } else if line.trim_ascii().is_empty() {
                block.truncate(start);
            } else if is_torn(line) {
                self.torn = Some(at);
                break;
            } else {
                lines.push((at, start..block.len()));
            }
        }
        Ok(lines)
    }

    fn read_line(&mut self, buffer: &mut Vec<u8>) -> Result<(), Error> {
        let read = self.input.by_ref().take(MAX_LINE).read_until(b'\n', buffer);
        let length = read.map_err(|error| Problem::Open(error).in_file(&self.path))? as u64;
        if length == MAX_LINE {
            return Err(Problem::LongLine(MAX_LINE / MEGABYTE).at(&self.path, self.next.line));
        }
        self.next = self.next.after(length);
        Ok(())
    }
}

impl<R: BufRead + Seek> Reader<R> {
    /// Reads again the entry that [`Self::scan`] found `at` a line.
    pub fn entry_at<E: Entry>(&mut self, at: LineStart) -> Result<E, Error> {
        parse_entry(&self.line_at(at)?, &self.header)
            .map_err(|problem| problem.at(&self.path, at.line))
    }

    pub(super) fn line_at(&mut self, at: LineStart) -> Result<Vec<u8>, Error> {
        // A seek empties the buffer, so it is skipped if the reader is already at the line.
        if self.next != at {
            let sought = self.input.seek(SeekFrom::Start(at.offset));
            sought.map_err(|error| Problem::Open(error).in_file(&self.path))?;
            self.next = at;
        }
        let mut line = Vec::new();
        self.read_line(&mut line).map(|()| line)
    }
}

/// Whether `line` is half-written. A missing newline is not enough, since an editor may drop that.
fn is_torn(line: &[u8]) -> bool {
    // A whole value with more after it is no torn line, and must never be dropped as one.
    let first_value = || IgnoredAny::deserialize(&mut Deserializer::from_slice(line));
    !line.ends_with(b"\n") && first_value().is_err()
}

fn without_padding(line: &[u8]) -> &[u8] {
    line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line).trim_ascii()
}

fn parse_entry<E: Entry>(line: &[u8], header: &Header) -> Result<E, Problem> {
    let mut entry: E = parse(line)?;
    if header.program.is_empty() {
        entry.migrate();
    }
    Ok(entry)
}

pub(super) fn parse<E: DeserializeOwned>(line: &[u8]) -> Result<E, Problem> {
    // Checking the whole line at once is faster than the parser's check of each string.
    let text = simdutf8::compat::from_utf8(line.trim_ascii_end());
    let text = text.map_err(|error| Problem::Damaged(error.to_string()))?;
    serde_json::from_str(text).map_err(|error| match parse_header(line) {
        Ok(_) => Problem::SecondHeader,
        Err(_) => Problem::Damaged(describe(&error)),
    })
}

/// Recognises by their first bytes the files that are most often mistaken for a record.
fn refuse_other_kinds(opening: &[u8]) -> Result<(), Problem> {
    let has_key =
        |key: &str| memchr::memmem::find(opening, format!("\"{key}\":").as_bytes()).is_some();
    match BinaryFile::of(opening) {
        Some(file) => Err(Problem::Binary(file)),
        None if has_key("bots") && has_key("label") && !has_key("format") => Err(Problem::Summary),
        None => Ok(()),
    }
}

fn parse_header(line: &[u8]) -> Result<Header, Problem> {
    let text = without_padding(line);
    let json: Value = serde_json::from_slice(text).map_err(|error| {
        let opening = format!("{{\"format\":\"{FORMAT}\"");
        let starts_well = text.iter().zip(opening.bytes()).all(|(&found, due)| found == due);
        if starts_well && is_torn(line) {
            Problem::Empty
        } else if text.starts_with(opening.as_bytes()) && !text.contains(&b'\r') {
            Problem::Header(describe(&error))
        } else {
            Problem::NotARecord
        }
    })?;
    match json["version"].as_u64() {
        _ if json["format"] != FORMAT => Err(Problem::NotARecord),
        Some(VERSION) => {
            Header::deserialize(json).map_err(|error| Problem::Header(describe(&error)))
        }
        Some(version) => Err(Problem::Version(version)),
        None => Err(Problem::Header("\"version\" is not a whole number".to_owned())),
    }
}
