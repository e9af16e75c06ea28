//! A new version's way in: unpacked, built, tried, and only then stored.

mod alone;
mod build;
mod files;

use std::fs;
use std::path::Path;
use std::time::Instant;

use alone::trial_alone;
pub use build::languages;
pub use files::{Files, MAX_UPLOAD_BYTES};
use maze_arena::bot::{Limits, Sandbox};
use maze_arena::os::sync_folder;
use tempfile::TempDir;

use crate::entrants::{Entrant, clean_name};
use crate::error::{Error, Result};
use crate::league::League;
use crate::round::trial;
use crate::rules::Entry;
use crate::versions::{bot_folder, sandbox};

/// An entrant's oldest uploads are dropped once the later ones come to this much.
const KEPT_UPLOAD_BYTES: i64 = 128 << 20;

/// A bot that the organiser enters.
#[derive(Clone, Copy, Debug)]
pub enum Source<'a> {
    /// A house bot, by name.
    House(&'a str),
    /// A folder or a file, which is copied, and the command that runs it. Without a command it is
    /// built as an upload is.
    Files(&'a Path, Option<&'a str>),
}

/// A version that has entered.
#[derive(Clone, Debug)]
pub struct Entered {
    /// Its number among the entrant's versions, from 1.
    pub number: u32,
    /// The entrant's token, if the entrant is new too.
    pub token: Option<String>,
    /// How it failed its trial. Only the organiser can enter such a bot, and only as a first version.
    pub failure: Option<String>,
}

/// A bot that is ready to be stored. Dropping it deletes its folder.
struct Candidate {
    entry: Entry,
    folder: Option<TempDir>,
    failure: Option<String>,
    /// How long its trial game took.
    seconds: f64,
}

impl League {
    /// Makes `content`, a source file or a zip, the current version of `entrant`, if it builds and
    /// passes its trial. Gives its number once it is safe on the disk. `on_built` is called between
    /// the build and the trial.
    pub fn upload(
        &self,
        entrant: &Entrant,
        file_name: &str,
        content: &[u8],
        on_built: impl FnOnce(),
    ) -> Result<u32> {
        let (entry, folder) =
            self.build(&entrant.name, None, |it| it.unpack(file_name, content))?;
        on_built();
        let candidate = self.try_out(entry, folder)?;
        if let Some(failure) = candidate.failure {
            return Err(Error::Invalid(failure));
        }
        self.durably(|| {
            let entrant = self.entrant(&entrant.name)?;
            let (version, number) = self.insert_version(&entrant, candidate)?;
            self.execute("INSERT INTO uploads VALUES (?, ?, ?)", (version, file_name, content))?;
            let drop_oldest = "DELETE FROM uploads WHERE version IN (SELECT version FROM (
                SELECT version, sum(length(content)) OVER (ORDER BY version DESC) AS bytes
                FROM uploads JOIN versions ON id = version WHERE entrant = ?) WHERE bytes > ?)";
            self.execute(drop_oldest, (entrant.id, KEPT_UPLOAD_BYTES))?;
            Ok(number)
        })
    }

    /// Makes `source` the current version of the entrant `name`, who is added if need be.
    pub fn add(&self, name: &str, source: Source) -> Result<Entered> {
        let name = clean_name(name).map_err(Error::Invalid)?;
        let (entry, folder) = match source {
            Source::House(house) => {
                (Entry::House { name: name.clone(), house: house.to_owned() }, None)
            }
            Source::Files(path, None) if path.is_file() => {
                let content = fs::read(path).map_err(Error::at(path))?;
                let file_name = path.file_name().unwrap_or_default().to_string_lossy();
                self.build(&name, None, |files| files.unpack(&file_name, &content))?
            }
            Source::Files(path, command) => {
                if self.folder.starts_with(dunce::canonicalize(path).map_err(Error::at(path))?) {
                    let path = path.display();
                    let advice = "give the bot a folder of its own";
                    return Err(Error::invalid(format!(
                        "{path} holds the league itself; {advice}"
                    )));
                }
                self.build(&name, command, |files| files.copy(path))?
            }
        };
        let candidate = self.try_out(entry, folder)?;
        self.durably(|| {
            let (token, failure) = (self.insert_entrant(&name)?, candidate.failure.clone());
            let entrant = self.entrant(&name)?;
            let has_version = self.field()?.iter().any(|version| version.entrant == entrant.id);
            if let Some(failure) = failure.as_ref().filter(|_| has_version) {
                return Err(Error::invalid(failure));
            }
            Ok(Entered { number: self.insert_version(&entrant, candidate)?.1, token, failure })
        })
    }

    /// The name and the content of what `entrant` uploaded as version `number`, if that is kept.
    pub fn code(&self, entrant: &Entrant, number: u32) -> Result<Option<(String, Vec<u8>)>> {
        let query = "SELECT file_name, content FROM uploads JOIN versions ON id = version
            WHERE entrant = ? AND number = ?";
        Ok(self.select(query, (entrant.id, number), |row| row.try_into())?.pop())
    }

    /// Builds what `fill` writes into a new folder, unless a `command` runs it as it is.
    fn build(
        &self,
        name: &str,
        command: Option<&str>,
        fill: impl FnOnce(&mut Files) -> Result<()>,
    ) -> Result<(Entry, Option<TempDir>)> {
        self.check_open()?;
        Sandbox::probe()?;
        let incoming = self.subfolder("incoming")?;
        let folder = TempDir::new_in(&incoming).map_err(Error::at(&incoming))?;
        let mut files = Files::new(folder.path());
        fill(&mut files)?;
        files::publish(folder.path())?;
        let command = match command {
            Some(command) => command.to_owned(),
            None => {
                build::build(folder.path(), &files.paths, sandbox(&self.folder, Limits::BUILD))?
            }
        };
        files::publish(folder.path())?;
        let entry = Entry::command(&self.folder, name, &command, folder.path().to_owned())?;
        Ok((entry, Some(folder)))
    }

    fn try_out(&self, entry: Entry, folder: Option<TempDir>) -> Result<Candidate> {
        let (rules, began) = (self.rules()?, Instant::now());
        let (failure, seconds) = (trial(&rules, &entry)?, began.elapsed().as_secs_f64());
        let failure = match failure {
            None => trial_alone(&rules, &entry)?,
            failure => failure,
        };
        folder.iter().try_for_each(|folder| files::sync(folder.path()))?;
        Ok(Candidate { entry, folder, failure, seconds })
    }

    /// Does `write` in a transaction that outlasts even a power cut.
    fn durably<T>(&self, write: impl FnOnce() -> Result<T>) -> Result<T> {
        self.database.pragma_update(None, "synchronous", "FULL")?;
        let transaction = self.transaction()?;
        self.check_open()?;
        let written = write()?;
        transaction.commit()?;
        Ok(written)
    }

    /// Gives the version's id and number. Its folder is in place before the caller commits.
    fn insert_version(&self, entrant: &Entrant, candidate: Candidate) -> Result<(i64, u32)> {
        let (house, command) = match &candidate.entry {
            Entry::House { house, .. } => (Some(house.as_str()), None),
            Entry::Command(command) => (None, Some(command.line())),
        };
        let insert = "INSERT INTO versions (entrant, number, house, command, seconds)
            SELECT ?1, count(*) + 1, ?2, ?3, ?4 FROM versions WHERE entrant = ?1 RETURNING id, number";
        let (id, number) = self.database.query_row(
            insert,
            (entrant.id, house, command, candidate.seconds),
            |row| row.try_into(),
        )?;
        self.execute("UPDATE entrants SET version = ? WHERE id = ?", (id, entrant.id))?;
        if let Some(folder) = candidate.folder {
            let (bots, target) = (self.subfolder("bots")?, bot_folder(&self.folder, id));
            // A transaction that was cut short may have left a folder under the same id.
            let _ = fs::remove_dir_all(&target);
            fs::rename(&folder, &target).map_err(Error::at(&target))?;
            sync_folder(&bots).map_err(Error::at(&bots))?;
        }
        Ok((id, number))
    }
}
