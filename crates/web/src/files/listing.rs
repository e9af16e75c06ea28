//! The index of a record file: a short line for each entry, to sort and to page through.

use std::cmp::Ordering;
use std::sync::Mutex;

use maze_arena::batch::Tally;
use maze_arena::record::{self, Entry, Place, Problem, Reader};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::{ApiError, Result};

const PAGE_LENGTH: usize = 25;

pub(crate) struct Listing<L> {
    pub(crate) lines: Vec<L>,
    /// Why the end of the file is left out.
    pub(crate) warning: Option<String>,
    places: Vec<Place>,
    reader: Mutex<Reader>,
}

/// Which lines are wanted.
#[derive(Deserialize, TS)]
pub(crate) struct Paging {
    /// A column's name; any other means the file's order.
    pub(super) sort: String,
    descending: bool,
    /// From 0.
    page: usize,
    /// Keeps only the runs of this bot, or the games that it did not win; empty keeps all.
    pub(super) bot: String,
}

/// One page of a listing.
#[derive(Serialize, TS)]
pub(crate) struct Rows<L> {
    /// Each line, after the number of its entry.
    rows: Vec<(usize, L)>,
    page: usize,
    pages: usize,
}

impl<L: Clone + Send> Listing<L> {
    /// Replays and counts every entry up to the first that is damaged. `to_line` makes an entry's
    /// line, on any core, and `keep` may then shrink it.
    pub(super) fn read<T: Tally>(
        name: &str,
        mut reader: Reader,
        to_line: impl Fn(&T::Entry) -> L + Sync,
        mut keep: impl FnMut(L) -> L,
    ) -> Result<(Self, T), record::Error> {
        let plan: Option<T::Plan> = reader.settings()?;
        let (mut tally, mut lines, mut places) = (T::new(plan.as_ref()), Vec::new(), Vec::new());
        let mut previous = None;
        let scanned = reader.scan(
            |entry| {
                Ok((to_line(&entry), T::replay(plan.as_ref(), entry).map_err(Problem::Replay)?))
            },
            |place, (line, row)| {
                let index = T::index(&row);
                if plan.is_some() && previous.replace(index) >= Some(index) {
                    let (path, line) = (name.into(), Some(place.line));
                    return Err(record::Error { path, line, problem: Problem::Misplaced(index) });
                }
                tally.add(&row);
                lines.push(keep(line));
                places.push(place);
                Ok(())
            },
        );
        let warning = match scanned {
            Err(error) if lines.is_empty() => return Err(error),
            Err(error) => Some(format!("{error}; only what comes before it is shown")),
            Ok(()) => reader.torn_line().map(|Place { line, .. }| {
                format!("{name}, line {line}: the last line is torn, and left out")
            }),
        };
        Ok((Self { lines, warning, places, reader: Mutex::new(reader) }, tally))
    }

    /// Reads an entry from the file again.
    pub(super) fn entry<E: Entry>(&self, entry: usize) -> Result<E> {
        let place = *self.places.get(entry).ok_or_else(|| ApiError::not_found("game"))?;
        let read = self.reader.lock().map_err(ApiError::internal)?.entry_at(place);
        read.map_err(|_| ApiError::changed_file())
    }

    /// A page of the lines that are `wanted`, in `order` and then in the file's.
    pub(super) fn page(
        &self,
        paging: &Paging,
        wanted: impl Fn(&L) -> bool,
        order: Option<impl Fn(&L, &L) -> Ordering>,
    ) -> Rows<L> {
        let mut entries: Vec<_> =
            (0..self.lines.len()).filter(|&entry| wanted(&self.lines[entry])).collect();
        let compare = |&a: &usize, &b: &usize| {
            let ascending =
                order.as_ref().map_or(a.cmp(&b), |by| by(&self.lines[a], &self.lines[b]));
            if paging.descending { ascending.reverse() } else { ascending }.then(a.cmp(&b))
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
        let row = |&entry: &usize| (entry, self.lines[entry].clone());
        Rows { rows: entries[start..end].iter().map(row).collect(), page, pages }
    }
}
