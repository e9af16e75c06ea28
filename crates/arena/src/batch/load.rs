//! Counting a record's games or runs again, for a report, the page or a resumed batch.

use std::collections::BTreeMap;
use std::io::BufRead;
use std::path::PathBuf;

use derive_more::Display;

use super::plan::{Plan, Tally};
use crate::record::{self, LineStart, Part, Problem, Reader, Shard};

/// The tally of the records read so far, and what they lack.
pub struct Loader<T> {
    tally: T,
    gaps: Vec<Gap>,
    shards: Vec<Shard>,
}

/// The rows that follow a missing one, by index.
type Waiting<Row, X> = BTreeMap<u64, (LineStart, Row, X)>;

const PARTIAL: &str = "so these are not the figures of the whole batch";

/// Something that the records lack, so that the figures are not those of the whole batch.
#[derive(Debug, Display, PartialEq, Eq)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Gap {
    #[display("{}, line {line}: the last line is torn, and left out", path.display())]
    TornLine { path: PathBuf, line: u64 },
    #[display("{} holds only {found} of {planned}, {PARTIAL}; finish it with `resume`", path.display())]
    Unfinished { path: PathBuf, found: u64, planned: u64 },
    #[display(
        "{}, line {line}: lines are missing before this one, {PARTIAL}; finish it with `resume`",
        path.display()
    )]
    MissingBefore { path: PathBuf, line: u64 },
    #[display("shard {number}/{of} is missing, {PARTIAL}; report it with the others")]
    MissingShard { number: u32, of: u32 },
    #[display(
        "shards {first}/{of} to {last}/{of} are missing, {PARTIAL}; report them with the others"
    )]
    MissingShards { first: u32, last: u32, of: u32 },
    #[display("{}: {change} part of the way through, so its figures mix two bots", path.display())]
    ChangedBot { path: PathBuf, change: String },
}

impl<T: Tally> Loader<T> {
    /// An empty loader for the batch that the header of `reader` describes.
    pub fn new(reader: &Reader<impl BufRead>) -> Result<Self, record::Error> {
        Ok(Self::of(T::Plan::of(reader)?.as_ref()))
    }

    pub(super) fn of(plan: Option<&T::Plan>) -> Self {
        Self { tally: T::new(plan), gaps: Vec::new(), shards: Vec::new() }
    }

    /// Replays and counts the entries of a record. If one is damaged, those before it stay counted.
    ///
    /// `outline` extracts what the caller needs from an entry, on any thread. `visit` gets that
    /// value and the entry's row, just after the tally has counted the row.
    pub fn read<X: Send, Failure: From<record::Error>>(
        &mut self,
        reader: &mut Reader<impl BufRead>,
        outline: impl Fn(&T::Entry) -> X + Sync,
        mut visit: impl FnMut(&T, LineStart, T::Row, X) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        for (start, row, outline) in self.read_to_hole(reader, outline, &mut visit)?.into_values() {
            self.tally.add(&row);
            visit(&self.tally, start, row, outline)?;
        }
        Ok(())
    }

    /// As [`Self::read`], but counts only up to the first missing index. Returns the later rows.
    pub(super) fn read_to_hole<X: Send, Failure: From<record::Error>>(
        &mut self,
        reader: &mut Reader<impl BufRead>,
        outline: impl Fn(&T::Entry) -> X + Sync,
        mut visit: impl FnMut(&T, LineStart, T::Row, X) -> Result<(), Failure>,
    ) -> Result<Waiting<T::Row, X>, Failure> {
        let (path, part) = (reader.path().to_owned(), reader.header().part);
        let plan = T::Plan::of(reader)?;
        let unseen = plan.as_ref().map(|plan| plan.indices(part)).transpose();
        let mut unseen =
            unseen.map_err(|cause| Problem::Header(cause.to_string()).in_file(&path))?;
        let planned = unseen.as_ref().map_or(0, |indices| indices.end - indices.start);
        let changes = reader.header().changes.iter().cloned();
        self.gaps.extend(changes.map(|change| Gap::ChangedBot { path: path.clone(), change }));
        if let Part::Shard(shard) = part {
            self.shards.push(shard);
        }
        let (mut found, mut waiting) = (0, Waiting::new());
        let replay = |entry| {
            Ok((outline(&entry), T::replay(plan.as_ref(), entry).map_err(Problem::Replay)?))
        };
        reader.scan(replay, |start, (outline, row)| {
            found += 1;
            let mut count = |(start, row, outline)| {
                self.tally.add(&row);
                visit(&self.tally, start, row, outline).map(|()| self.tally.is_settled())
            };
            let index = T::index(&row);
            let Some(unseen) = &mut unseen else { return count((start, row, outline)).map(drop) };
            if !unseen.contains(&index) || waiting.contains_key(&index) {
                return Err(Problem::Misplaced(index).at(&path, start.line).into());
            }
            if index > unseen.start {
                waiting.insert(index, (start, row, outline));
                return Ok(());
            }
            let mut next = Some((start, row, outline));
            while let Some(line) = next {
                let is_settled = count(line)?;
                unseen.start += 1;
                // Once the batch is settled, later lines that were written early do not count.
                next = if is_settled { None } else { waiting.remove(&unseen.start) };
            }
            Ok(())
        })?;
        if let Some(torn) = reader.torn_line() {
            self.gaps.push(Gap::TornLine { path: path.clone(), line: torn.line });
        }
        if let Some((start, ..)) = waiting.values().next() {
            self.gaps.push(Gap::MissingBefore { path, line: start.line });
        } else if found < planned && !self.tally.is_settled() {
            self.gaps.push(Gap::Unfinished { path, found, planned });
        }
        Ok(waiting)
    }

    /// The tally and the gaps. Shards must have been read in order.
    pub fn finish(self) -> (T, Vec<Gap>) {
        let of = self.shards.first().map_or(0, |shard| shard.of());
        let present = self.shards.iter().map(|shard| shard.number());
        let before = [0].into_iter().chain(present.clone());
        let after = present.map(|number| number - 1).chain([of]);
        let holes = before.zip(after).filter(|(before, last)| before < last);
        let missing = holes.map(|(before, last)| match before + 1 {
            number if number == last => Gap::MissingShard { number, of },
            first => Gap::MissingShards { first, last, of },
        });
        (self.tally, missing.chain(self.gaps).collect())
    }
}
