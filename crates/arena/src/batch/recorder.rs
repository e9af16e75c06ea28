//! The record of a batch that is being played, new or resumed.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::json;

use super::load::Loader;
use super::options::Options;
use super::plan::{Plan, Tally};
use crate::record::{Entry, Error, Header, Part, Problem, Writer};

pub(super) struct Recorder<'a, T: Tally> {
    plan: &'a T::Plan,
    writer: Writer<T::Entry>,
    header: Header,
    /// Whether the files that the bots write have been taken out of the header's fingerprints.
    has_seen_output: bool,
    has_holes: bool,
}

/// What a resumed record holds already.
pub(super) struct Resumed<T: Tally> {
    /// Of the lines up to the first that is missing.
    pub(super) tally: T,
    pub(super) counted: u64,
    /// The rows beyond that, by index.
    pub(super) later: BTreeMap<u64, T::Row>,
}

impl<T: Tally> Resumed<T> {
    pub(super) fn nothing(plan: &T::Plan) -> Self {
        Self { tally: T::new(Some(plan)), counted: 0, later: BTreeMap::new() }
    }
}

impl<'a, T: Tally> Recorder<'a, T> {
    /// Opens the record. `on_row` sees each row that the tally counts.
    pub(super) fn open(
        path: &Path,
        plan: &'a T::Plan,
        part: Part,
        options: &Options,
        mut on_row: impl FnMut(&T, T::Row),
    ) -> Result<(Self, Resumed<T>), Error> {
        let mut header = Header::new(T::Entry::GAME, part, Some(json!(plan)));
        header.fingerprints = plan.fingerprints();
        let (mut resumed, mut earlier) = (Resumed::nothing(plan), None);
        let mut is_in_order = true;
        let mut writer = Writer::open_with(path, &header, options.resume, |reader| {
            let there = earlier.insert(reader.header().clone());
            let is_extended = part == Part::Whole && header.games() > there.games();
            let here = if is_extended { header.with_games_of(there) } else { header.clone() };
            if let Some(differences) = there.differences::<T::Plan>(&here) {
                return Err(Problem::OtherSettings(differences).in_file(path));
            }
            if let Some(change) = there.changed_bot(&header).filter(|_| !options.allow_changed) {
                return Err(Problem::ChangedBot(change).in_file(path));
            }
            let (mut loader, mut last_line) = (Loader::of(Some(plan)), 0);
            let later = loader.read_to_hole(
                reader,
                |_| (),
                |tally, start, row, ()| {
                    is_in_order &= std::mem::replace(&mut last_line, start.line) < start.line;
                    resumed.counted += 1;
                    on_row(tally, row);
                    Ok::<_, Error>(())
                },
            )?;
            resumed.later = later.into_iter().map(|(index, (_, row, ()))| (index, row)).collect();
            resumed.tally = loader.finish().0;
            Ok(())
        })?;
        let mut has_seen_output = resumed.counted > 0;
        if let Some(earlier) = earlier {
            let (change, now) = (earlier.changed_bot(&header), header);
            header = earlier.with_games_of(&now);
            if let Some(change) = change {
                has_seen_output = false;
                header.changes.push(change);
                header.fingerprints = now.fingerprints;
            }
            if header != earlier {
                writer.rewrite(&header)?;
            }
        }
        let has_holes = !is_in_order || !resumed.later.is_empty();
        Ok((Self { plan, writer, header, has_seen_output, has_holes }, resumed))
    }

    pub(super) fn write(&mut self, lines: &[u8]) -> Result<(), Error> {
        self.writer.write_lines(lines)?;
        if !std::mem::replace(&mut self.has_seen_output, true) {
            let (before, now) = (self.header.clone(), self.plan.fingerprints());
            for (bot, fingerprint) in &mut self.header.fingerprints {
                now.get(bot).inspect(|now| fingerprint.forget_output(now));
            }
            if self.header != before {
                self.writer.rewrite(&self.header)?;
            }
        }
        Ok(())
    }

    /// Puts the lines that filled holes in their places, and waits until all is on the disk.
    pub(super) fn finish(mut self) -> Result<(), Error> {
        if self.has_holes {
            self.writer.rewrite(&self.header)?;
        }
        self.writer.finish()
    }

    pub(super) fn abandon(self) {
        self.writer.abandon();
    }
}
