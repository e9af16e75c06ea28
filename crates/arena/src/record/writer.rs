//! Adding to a record file without ever harming what it holds.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use super::entry::{Entry, encode};
use super::error::{Error, Problem};
use super::header::Header;
use super::part::Part;
use super::reader::Reader;
use super::rewrite::rewrite;
use crate::os;
use crate::parallel::on_threads;

/// A record file that this process alone may add to, until the writer is dropped.
pub struct Writer<E> {
    path: PathBuf,
    file: File,
    /// Pipes and devices take a record too, but cannot be locked, cut or resumed.
    is_regular: bool,
    /// The length of the complete lines. After a failed write the file is truncated to it.
    length: u64,
    holds_entries: bool,
    entries: PhantomData<fn(&E)>,
}

impl<E: Entry> Writer<E> {
    /// Starts a file for games played one by one. With `resume`, adds to one that exists.
    pub fn open(path: &Path, resume: bool) -> Result<Self, Error> {
        on_threads(None, || Self::open_and_visit(path, resume, drop))
    }

    /// As [`Self::open`], and shows `visit` each entry that the file already holds.
    pub fn open_and_visit(
        path: &Path,
        resume: bool,
        mut visit: impl FnMut(E),
    ) -> Result<Self, Error> {
        let header = Header::new(E::GAME, Part::Whole, None);
        Self::open_with(path, &header, resume, |reader| {
            if let Some(differences) = reader.header().differences::<()>(&header) {
                return Err(Problem::OtherSettings(differences).in_file(path));
            }
            reader.scan(Ok, |_, entry| {
                visit(entry);
                Ok(())
            })
        })
    }

    /// Starts a file, or with `resume` continues one after `read_earlier` has checked its header
    /// and scanned it. The file is not changed unless that succeeds.
    pub(crate) fn open_with(
        path: &Path,
        header: &Header,
        resume: bool,
        read_earlier: impl FnOnce(&mut Reader) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let mut writer = Self::lock(path).map_err(|problem| problem.in_file(path))?;
        let first_line = encode(header);
        // A file with only this header is from an attempt that was killed early, and is reused.
        if writer.length == first_line.len() as u64
            && fs::read(path).is_ok_and(|it| it == first_line)
        {
            writer.holds_entries = false;
        } else if writer.length > 0 {
            if !resume {
                return Err(Problem::Exists.in_file(path));
            }
            let intact = match Reader::open(path) {
                Err(Error { problem: Problem::Empty, .. }) => 0,
                opened => {
                    let mut reader = opened?;
                    read_earlier(&mut reader)?;
                    reader.torn_line().map_or(writer.length, |torn| torn.offset)
                }
            };
            writer.continue_from(intact).map_err(|error| Problem::Write(error).in_file(path))?;
        }
        if writer.length == 0 {
            writer.write_lines(&first_line)?;
            writer.holds_entries = false;
        }
        Ok(writer)
    }

    /// Adds one entry. If that fails the file is left as it was.
    pub fn append(&mut self, entry: &E) -> Result<(), Error> {
        self.write_lines(&encode(entry))
    }

    /// Adds lines made by [`encode`].
    pub(crate) fn write_lines(&mut self, lines: &[u8]) -> Result<(), Error> {
        if let Err(error) = self.file.write_all(lines) {
            // Should this fail as well, the next to open the file will find a torn line.
            let _ = os::truncate(&self.file, self.length);
            return Err(Problem::Write(error).in_file(&self.path));
        }
        self.length += lines.len() as u64;
        self.holds_entries |= !lines.is_empty();
        Ok(())
    }

    pub(crate) fn is_regular(&self) -> bool {
        self.is_regular
    }

    /// Replaces the header, sorts the lines, and drops those with indices from `end` on.
    pub(crate) fn rewrite(&mut self, header: &Header, end: u64) -> Result<(), Error> {
        if self.is_regular {
            rewrite(&self.path, header, end)?;
            *self = Self::lock(&self.path).map_err(|problem| problem.in_file(&self.path))?;
        }
        Ok(())
    }

    /// Syncs the file to the disk, or removes it if it is new and got no entry.
    pub fn close(self) -> Result<(), Error> {
        if self.holds_entries {
            return self.finish();
        }
        self.abandon();
        Ok(())
    }

    /// Waits until everything is on the disk. Some file systems report being full only now.
    pub(crate) fn finish(self) -> Result<(), Error> {
        let synced = if self.is_regular { self.file.sync_data() } else { Ok(()) };
        synced.map_err(|error| Problem::Write(error).in_file(&self.path))
    }

    /// Removes a new file that got no entry, so that the corrected command can use its name.
    pub(crate) fn abandon(self) {
        let is_own_name = fs::symlink_metadata(&self.path).is_ok_and(|found| found.is_file());
        if is_own_name && !self.holds_entries {
            let _ = fs::remove_file(&self.path);
        }
    }

    fn lock(path: &Path) -> Result<Self, Problem> {
        let file = os::open_to_append(path).map_err(Problem::Open)?;
        let is_regular = os::is_regular(&file).map_err(Problem::Open)?;
        let mut length = 0;
        if is_regular {
            if !os::try_lock(&file) {
                return Err(Problem::Locked);
            }
            // Measured under the lock: another process may have written since the file was opened.
            let metadata = file.metadata().map_err(Problem::Open)?;
            if os::is_unlinked(&file) {
                // The process that held the lock has abandoned the file.
                return Err(Problem::Locked);
            }
            length = metadata.len();
        }
        let (path, holds_entries) = (path.to_owned(), length > 0);
        Ok(Self { path, file, is_regular, length, holds_entries, entries: PhantomData })
    }

    /// Truncates the file to `intact` bytes, and adds a final newline if that is missing.
    fn continue_from(&mut self, intact: u64) -> io::Result<()> {
        os::truncate(&self.file, intact)?;
        self.length = intact;
        let Some(last) = intact.checked_sub(1) else { return Ok(()) };
        let (mut reader, mut byte) = (File::open(&self.path)?, [0]);
        reader.seek(SeekFrom::Start(last))?;
        reader.read_exact(&mut byte)?;
        if byte != *b"\n" {
            self.file.write_all(b"\n")?;
            self.length += 1;
        }
        Ok(())
    }
}
