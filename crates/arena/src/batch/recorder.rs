//! The record of a batch that is being played, new or resumed.

use std::collections::BTreeMap;
use std::mem;
use std::path::Path;

use serde_json::json;

use super::load::Loader;
use super::options::Options;
use super::plan::{Plan, Tally};
use crate::parallel::on_threads;
use crate::record::{Entry, Error, Header, Part, Problem, Reader, Writer};

pub(super) struct Recorder<'a, T: Tally> {
    plan: &'a T::Plan,
    threads: Option<usize>,
    writer: Writer<T::Entry>,
    header: Header,
    /// Whether the files that the bots write have been taken out of the header's fingerprints.
    has_seen_output: bool,
    needs_sorting: bool,
}

/// What a resumed record holds already.
pub(super) struct Resumed<T: Tally> {
    /// The tally of the lines before the first missing one.
    pub(super) tally: T,
    pub(super) counted: u64,
    /// The rows after the first missing one, by index.
    pub(super) later: BTreeMap<u64, T::Row>,
    /// Whether the counted lines are in the order of their indices.
    is_in_order: bool,
}

impl<T: Tally> Resumed<T> {
    pub(super) fn nothing(plan: &T::Plan) -> Self {
        Self { tally: T::new(Some(plan)), counted: 0, later: BTreeMap::new(), is_in_order: true }
    }

    fn read(
        reader: &mut Reader,
        plan: &T::Plan,
        mut on_row: impl FnMut(&T, T::Row),
    ) -> Result<Self, Error> {
        let mut loader = Loader::of(Some(plan));
        let (mut counted, mut is_in_order, mut last_line) = (0, true, 0);
        let later = loader.read_to_hole(
            reader,
            |_| (),
            |tally, start, row, ()| {
                is_in_order &= mem::replace(&mut last_line, start.line) < start.line;
                counted += 1;
                on_row(tally, row);
                Ok::<_, Error>(())
            },
        )?;
        let later = later.into_iter().map(|(index, (_, row, ()))| (index, row)).collect();
        Ok(Self { tally: loader.finish().0, counted, later, is_in_order })
    }
}

impl<'a, T: Tally> Recorder<'a, T> {
    /// Opens the record. `on_row` sees each row that the tally counts.
    pub(super) fn open(
        path: &Path,
        plan: &'a T::Plan,
        part: Part,
        options: &Options,
        on_row: impl FnMut(&T, T::Row) + Send,
    ) -> Result<(Self, Resumed<T>), Error> {
        let mut now = Header::new(T::Entry::GAME, part, Some(json!(plan)));
        now.frozen = options.is_frozen;
        if !now.frozen {
            now.fingerprints = plan.fingerprints();
        }
        let (mut resumed, mut headers) = (Resumed::nothing(plan), None);
        let writer = Writer::open_with(path, &now, options.resume, |reader| {
            let earlier = reader.header().clone();
            let continued = continued::<T::Plan>(&earlier, &now, options.allow_changed);
            headers = Some((earlier, continued.map_err(|problem| problem.in_file(path))?));
            resumed = on_threads(options.threads, || Resumed::read(reader, plan, on_row))?;
            Ok(())
        })?;
        let (earlier, header) = headers.unwrap_or_else(|| (now.clone(), now));
        let mut recorder = Self {
            plan,
            threads: options.threads,
            writer,
            has_seen_output: options.is_frozen
                || (resumed.counted > 0 && header.changes == earlier.changes),
            needs_sorting: !resumed.is_in_order || !resumed.later.is_empty(),
            header,
        };
        if recorder.header != earlier {
            recorder.rewrite(u64::MAX)?;
        }
        Ok((recorder, resumed))
    }

    pub(super) fn write(&mut self, lines: &[u8]) -> Result<(), Error> {
        self.writer.write_lines(lines)?;
        if !mem::replace(&mut self.has_seen_output, true) {
            let (before, now) = (self.header.fingerprints.clone(), self.plan.fingerprints());
            for (bot, fingerprint) in &mut self.header.fingerprints {
                now.get(bot).inspect(|now| fingerprint.forget_output(now));
            }
            if self.header.fingerprints != before {
                self.rewrite(u64::MAX)?;
            }
        }
        Ok(())
    }

    /// Whether lines may be written out of order. A pipe cannot be sorted afterwards.
    pub(super) fn can_sort(&self) -> bool {
        self.writer.is_regular()
    }

    /// Writes a line ahead of its turn, and marks the file for sorting.
    pub(super) fn write_early(&mut self, line: &[u8]) -> Result<(), Error> {
        self.needs_sorting = true;
        self.write(line)
    }

    /// Syncs the file. If it needs sorting, first sorts it and drops the indices from `end` on.
    pub(super) fn finish(mut self, end: u64) -> Result<(), Error> {
        if self.needs_sorting {
            self.rewrite(end)?;
        }
        self.writer.finish()
    }

    pub(super) fn abandon(self) {
        self.writer.abandon();
    }

    fn rewrite(&mut self, end: u64) -> Result<(), Error> {
        on_threads(self.threads, || self.writer.rewrite(&self.header, end))
    }
}

/// The header for resuming a record that has the header `earlier`. `now` is the header that a new
/// record would get. Fails if the settings differ, or a bot has changed without `allow_changed`.
fn continued<P: Plan>(
    earlier: &Header,
    now: &Header,
    allow_changed: bool,
) -> Result<Header, Problem> {
    let is_extended = now.part == Part::Whole && now.games() > earlier.games();
    let comparable = if is_extended { &now.with_games_of(earlier) } else { now };
    if let Some(differences) = earlier.differences::<P>(comparable) {
        return Err(Problem::OtherSettings(differences));
    }
    let mut header = earlier.with_games_of(now);
    let mut rechecked = now.clone();
    for (bot, fingerprint) in &mut rechecked.fingerprints {
        earlier.fingerprints.get(bot).inspect(|earlier| fingerprint.add_parts_of(earlier));
    }
    if let Some(change) = earlier.changed_bot(&rechecked) {
        if !allow_changed {
            return Err(Problem::ChangedBot(change));
        }
        header.changes.push(change);
        header.fingerprints.clone_from(&now.fingerprints);
    }
    Ok(header)
}
