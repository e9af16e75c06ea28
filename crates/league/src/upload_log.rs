//! When each upload arrived, and what became of it.

use std::fs::{self, File};
use std::path::PathBuf;

use jiff::Timestamp;
use maze_arena::bot::clip;
use maze_arena::os::try_lock;
use serde::Serialize;
use ts_rs::TS;

use crate::entrants::Entrant;
use crate::error::{Error, Result};
use crate::league::League;
use crate::submission::Commands;

/// An entrant's older refusals are dropped, so that no entrant can fill the disk with them.
const KEPT_REFUSALS: u32 = 1000;

const UNDER_WAY: &str = "version IS NULL AND refusal IS NULL";

/// An upload that arrived in time and is still to be built. Freezing waits until it is finished.
#[derive(Debug)]
pub struct Arrival {
    pub(crate) id: i64,
    pub(crate) entrant: Entrant,
    pub(crate) file_name: String,
    league: PathBuf,
    /// Other processes tell by this lock that the upload is under way. A crash releases it.
    _lock: File,
}

/// An upload in the log. It is under way if it has neither a version nor a refusal.
#[derive(Clone, Debug, Serialize, TS)]
pub struct LoggedUpload {
    /// In seconds since 1970.
    pub arrived: i64,
    /// The name under which it was sent.
    pub file_name: String,
    /// The earlier version whose code it is, if its owner went back to one.
    pub restores: Option<u32>,
    /// The version as which it entered.
    pub version: Option<u32>,
    /// What built and runs that version.
    pub commands: Option<Commands>,
    /// Why it did not enter.
    pub refusal: Option<String>,
}

impl Arrival {
    /// Logs why it will not be built. If that cannot be written, the log says it was cut short.
    pub fn refuse(self, reason: &str) {
        let _ = League::open(&self.league).and_then(|league| league.log_outcome(self.id, reason));
    }
}

impl League {
    /// Logs that an upload has fully arrived. Fails, and logs the refusal, if uploads are closed to
    /// `entrant`. Otherwise [`Self::upload`] accepts it even after the deadline.
    pub fn receive(&self, entrant: &Entrant, file_name: &str) -> Result<Arrival> {
        self.log_arrival(entrant, file_name, None)
    }

    /// As [`Self::receive`], to restore the earlier version `number`. Also returns its code.
    pub fn receive_earlier(&self, entrant: &Entrant, number: u32) -> Result<(Arrival, Vec<u8>)> {
        let missing = || Error::invalid(format!("the league has no code of version {number}"));
        let (file_name, content) = self.code(entrant, number)?.ok_or_else(missing)?;
        Ok((self.log_arrival(entrant, &file_name, Some(number))?, content))
    }

    /// Logs an upload that was refused before it had all arrived.
    pub fn log_refusal(&self, entrant: &Entrant, file_name: &str, reason: &str) -> Result<()> {
        self.log(entrant, Timestamp::now(), file_name, None, Some(reason)).map(drop)
    }

    /// The uploads of `entrant`, latest first.
    pub fn upload_log(&self, entrant: &Entrant) -> Result<Vec<LoggedUpload>> {
        // Marks uploads that a crash ended. That fails on a full disk, but the log still reads.
        let _ = self.uploads_under_way();
        let query = "SELECT arrived, file_name, restores, number, build_command, command, refusal
            FROM upload_log LEFT JOIN versions ON versions.id = version
            WHERE upload_log.entrant = ? ORDER BY upload_log.id DESC";
        self.select(query, [entrant.id], |row| {
            let (arrived, file_name, restores, version, build, run, refusal) = row.try_into()?;
            let commands = Option::map(version, |_| Commands { build, run });
            Ok(LoggedUpload { arrived, file_name, restores, version, commands, refusal })
        })
    }

    /// Counts the uploads still to be built or tried. Logs a refusal for any that a crash ended.
    pub fn uploads_under_way(&self) -> Result<usize> {
        let (query, mut count) = (format!("SELECT id FROM upload_log WHERE {UNDER_WAY}"), 0);
        for id in self.select(&query, [], |row| row.get(0))? {
            if File::open(self.arrival_lock(id)).is_ok_and(|lock| !try_lock(&lock)) {
                count += 1;
            } else {
                self.log_outcome(id, "the server stopped before it was built; send it again")?;
            }
        }
        Ok(count)
    }

    /// Removes the lock file of upload `id`, and logs `refusal` unless it already has an outcome.
    pub(crate) fn log_outcome(&self, id: i64, refusal: &str) -> Result<()> {
        let _ = fs::remove_file(self.arrival_lock(id));
        let update = format!("UPDATE upload_log SET refusal = ? WHERE id = ? AND {UNDER_WAY}");
        self.execute(&update, (refusal, id)).map(drop)
    }

    fn log_arrival(&self, entrant: &Entrant, name: &str, restores: Option<u32>) -> Result<Arrival> {
        // The time is taken first, since the transaction may have to wait for another.
        let (arrived, transaction) = (Timestamp::now(), self.transaction()?);
        let closed = self.admission_at(Some(entrant), arrived)?.closed;
        let id = self.log(entrant, arrived, name, restores, closed.as_deref())?;
        if let Some(closed) = closed {
            transaction.commit()?;
            return Err(Error::Invalid(closed));
        }
        let (folder, path) = (self.subfolder("arrivals")?, self.arrival_lock(id));
        let lock = File::create(path).map_err(Error::at(&folder))?;
        try_lock(&lock);
        transaction.commit()?;
        let (entrant, file_name, league) = (entrant.clone(), name.to_owned(), self.folder.clone());
        Ok(Arrival { id, entrant, file_name, league, _lock: lock })
    }

    fn log(
        &self,
        entrant: &Entrant,
        arrived: Timestamp,
        file_name: &str,
        restores: Option<u32>,
        refusal: Option<&str>,
    ) -> Result<i64> {
        let insert = "INSERT INTO upload_log (entrant, arrived, file_name, restores, refusal)
            VALUES (?, ?, ?, ?, ?)";
        let file_name = clip(file_name.as_bytes());
        self.execute(insert, (entrant.id, arrived.as_second(), file_name, restores, refusal))?;
        let id = self.database.last_insert_rowid();
        let drop_oldest = "DELETE FROM upload_log WHERE id IN (SELECT id FROM upload_log
            WHERE entrant = ? AND refusal IS NOT NULL ORDER BY id DESC LIMIT -1 OFFSET ?)";
        self.execute(drop_oldest, (entrant.id, KEPT_REFUSALS)).map(|_| id)
    }

    fn arrival_lock(&self, id: i64) -> PathBuf {
        self.folder.join("arrivals").join(format!("{id}.lock"))
    }
}
