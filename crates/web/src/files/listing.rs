//! The index of a record file: a short line for each entry, to sort and to page through.

use std::cmp::Ordering;
use std::sync::Mutex;

use maze_arena::as_flags;
use maze_arena::batch::{Gap, Loader, Tally};
use maze_arena::record::{self, Entry, LineStart, Reader};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::{ApiError, Result};

const PAGE_LENGTH: usize = 25;

pub(crate) struct Listing<L> {
    pub(crate) lines: Vec<L>,
    /// Warnings about missing or damaged entries.
    pub(crate) warnings: Vec<String>,
    /// Each entry's position in the file, and the number that is displayed for it.
    starts: Vec<(LineStart, u64)>,
    reader: Mutex<Reader>,
}

/// Which lines are wanted.
#[derive(Deserialize, TS)]
pub(crate) struct Paging {
    /// A column's name; any other means the order of the numbers.
    pub(super) sort: String,
    descending: bool,
    /// From 0.
    page: usize,
    /// Keeps only the games or runs of this bot; empty keeps all.
    pub(super) bot: String,
    /// Keeps only those that it did not win or solve.
    pub(super) failed: bool,
}

/// One page of a listing.
#[derive(Serialize, TS)]
pub(crate) struct Rows<L> {
    /// Each line, after its entry's position in the listing and its number.
    pub(super) rows: Vec<(usize, u64, L)>,
    page: usize,
    pages: usize,
}

impl<L: Clone + Send> Listing<L> {
    /// Replays and counts every entry up to the first that is damaged. `to_line` makes an entry's
    /// line from what the tally says of it.
    pub(super) fn read<T: Tally>(
        mut reader: Reader,
        mut to_line: impl FnMut(&T, T::Row) -> L,
    ) -> Result<(Self, T), record::Error> {
        let (mut loader, mut lines, mut starts) = (Loader::new(&reader)?, Vec::new(), Vec::new());
        let damage = match loader.read(
            &mut reader,
            |_| (),
            |tally: &T, start, row, ()| {
                starts.push((start, tally.number(&row)));
                lines.push(to_line(tally, row));
                Ok::<_, record::Error>(())
            },
        ) {
            Err(error) if lines.is_empty() => return Err(error),
            read => read.err().map(|error| format!("{error}; only what comes before it is shown")),
        };
        let (tally, gaps) = loader.finish();
        let warnings =
            gaps.iter().map(Gap::to_string).chain(damage).map(|it| as_flags(&it)).collect();
        Ok((Self { lines, warnings, starts, reader: Mutex::new(reader) }, tally))
    }

    /// The displayed number of `entry`, which must exist.
    pub(super) fn number(&self, entry: usize) -> u64 {
        self.starts[entry].1
    }

    /// Reads an entry from the file again.
    pub(super) fn entry<E: Entry>(&self, entry: usize) -> Result<E> {
        let (start, _) = *self.starts.get(entry).ok_or_else(|| ApiError::not_found("game"))?;
        let read = self.reader.lock().map_err(ApiError::internal)?.entry_at(start);
        read.map_err(|_| ApiError::changed_file())
    }

    /// A page of the `wanted` lines, sorted by `order` and then by number. Lines that are `blank`
    /// in the sorted column come last in both directions. `blank` and `order` take entry indices.
    pub(super) fn page(
        &self,
        paging: &Paging,
        wanted: impl Fn(&L) -> bool,
        blank: impl Fn(usize) -> bool,
        order: Option<impl Fn(usize, usize) -> Ordering>,
    ) -> Rows<L> {
        let mut entries: Vec<_> =
            (0..self.lines.len()).filter(|&entry| wanted(&self.lines[entry])).collect();
        let compare = |&a: &usize, &b: &usize| {
            let by_number = (self.starts[a].1, a).cmp(&(self.starts[b].1, b));
            let ascending = order.as_ref().map_or(by_number, |by| by(a, b));
            let directed = if paging.descending { ascending.reverse() } else { ascending };
            blank(a).cmp(&blank(b)).then(directed).then(by_number)
        };
        let pages = entries.len().div_ceil(PAGE_LENGTH).max(1);
        let page = paging.page.min(pages - 1);
        let start = page * PAGE_LENGTH;
        let end = entries.len().min(start + PAGE_LENGTH);
        // Only the page itself needs sorting, so the time is linear in the length of the file.
        if start < end {
            entries.select_nth_unstable_by(end - 1, compare);
            entries[..end].select_nth_unstable_by(start, compare);
            entries[start..end].sort_unstable_by(compare);
        }
        let row = |&entry: &usize| (entry, self.starts[entry].1, self.lines[entry].clone());
        Rows { rows: entries[start..end].iter().map(row).collect(), page, pages }
    }
}
