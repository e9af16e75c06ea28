//! Submitting a version: it is unpacked, built and tried, and only then stored.

mod alone;
mod build;
mod diagnosis;
mod export;
mod files;
pub(crate) mod shared;

use std::fs;
use std::path::Path;
use std::time::Instant;

use alone::trial_alone;
pub use build::{Commands, languages};
pub use files::{Files, MAX_UPLOAD_BYTES};
use maze_arena::bot::{Limits, Sandbox};
use maze_arena::os::sync_folder;
use shared::sandbox;
pub use shared::shareable;
use tempfile::TempDir;

use crate::entrants::{Entrant, clean_name};
use crate::error::{Error, Result};
use crate::league::League;
use crate::round::trial;
use crate::rules::Entry;
use crate::upload_log::Arrival;
use crate::versions::bot_folder;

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

/// A version that has been accepted.
#[derive(Clone, Debug)]
pub struct Entered {
    /// Its number among the entrant's versions, from 1.
    pub number: u32,
    /// The entrant's token, if the entrant is new too.
    pub token: Option<String>,
    /// How it failed its trial. Only the organiser can enter such a bot, and only as a first version.
    pub failure: Option<String>,
    /// What built it and runs it.
    pub commands: Commands,
}

/// A bot that is ready for its trial. Dropping it deletes its folder.
struct Built {
    entry: Entry,
    folder: Option<TempDir>,
    commands: Commands,
}

/// A bot that is ready to be stored.
struct Candidate {
    built: Built,
    failure: Option<String>,
    /// How long its trial game took.
    seconds: f64,
}

impl League {
    /// Makes `content`, a source file or a zip, the current version of the entrant who sent it, if
    /// it builds and passes its trial, and logs the outcome. Returns once it is safe on the disk.
    /// `on_built` is called between the build and the trial.
    pub fn upload(
        &self,
        arrival: Arrival,
        content: &[u8],
        on_built: impl FnOnce(),
    ) -> Result<Entered> {
        let entered = self.enter(&arrival, content, on_built);
        let refusal = match &entered {
            Err(Error::Invalid(refusal)) => refusal,
            _ => "the league's machine failed; the organiser's log has the cause",
        };
        // If this cannot be written, the log will say that the upload was cut short.
        let _ = self.log_outcome(arrival.id, refusal);
        entered
    }

    fn enter(&self, arrival: &Arrival, content: &[u8], on_built: impl FnOnce()) -> Result<Entered> {
        let Arrival { entrant, file_name, .. } = arrival;
        let built = self.build(&entrant.name, None, |it| it.unpack(file_name, content))?;
        on_built();
        let candidate = self.try_out(built)?;
        if let Some(failure) = candidate.failure {
            return Err(Error::Invalid(failure));
        }
        self.durably(|| {
            let removed = || Error::invalid("you have been removed from the league");
            let entrant = self.find_entrant("id", entrant.id)?.ok_or_else(removed)?;
            let (version, entered) = self.insert_version(&entrant, candidate)?;
            let log = "UPDATE upload_log SET version = ?, build_command = ? WHERE id = ?";
            self.execute(log, (version, &entered.commands.build, arrival.id))?;
            self.execute("INSERT INTO uploads VALUES (?, ?, ?)", (version, file_name, content))?;
            let drop_oldest = "DELETE FROM uploads WHERE version IN (SELECT version FROM (
                SELECT version, sum(length(content)) OVER (ORDER BY version DESC) AS bytes
                FROM uploads JOIN versions ON id = version WHERE entrant = ?) WHERE bytes > ?)";
            self.execute(drop_oldest, (entrant.id, KEPT_UPLOAD_BYTES))?;
            Ok(entered)
        })
    }

    /// Makes `source` the current version of the entrant `name`, who is added if need be.
    pub fn add(&self, name: &str, source: Source) -> Result<Entered> {
        self.check_open()?;
        let name = clean_name(name).map_err(Error::Invalid)?;
        let built = match source {
            Source::House(house) => {
                let entry = Entry::House { name: name.clone(), house: house.to_owned() };
                Built { entry, folder: None, commands: Commands::default() }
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
                self.build(&name, command, |files| files.copy(path, command.is_some()))?
            }
        };
        let candidate = self.try_out(built)?;
        self.durably(|| {
            self.check_open()?;
            let (entrant, token) = match self.find_named(&name, false)? {
                Some(entrant) => (entrant, None),
                None => {
                    self.insert_entrant(&name).map(|(entrant, token)| (entrant, Some(token)))?
                }
            };
            let has_version = self.field()?.iter().any(|version| version.entrant == entrant.id);
            if let Some(failure) = candidate.failure.as_ref().filter(|_| has_version) {
                return Err(Error::invalid(failure));
            }
            Ok(Entered { token, ..self.insert_version(&entrant, candidate)?.1 })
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
    ) -> Result<Built> {
        Sandbox::probe()?;
        let incoming = self.subfolder("incoming")?;
        let folder = TempDir::new_in(&incoming).map_err(Error::at(&incoming))?;
        let mut files = Files::new(folder.path());
        fill(&mut files)?;
        files::publish(folder.path())?;
        let commands = match command {
            Some(command) => Commands { build: None, run: Some(command.to_owned()) },
            None => {
                build::build(folder.path(), &files.paths, sandbox(&self.folder, Limits::BUILD)?)?
            }
        };
        files::publish(folder.path())?;
        let run = commands.run.as_deref().unwrap_or_default();
        let entry = Entry::command(&self.folder, name, run, folder.path().to_owned())?;
        Ok(Built { entry, folder: Some(folder), commands })
    }

    fn try_out(&self, built: Built) -> Result<Candidate> {
        let Built { entry, folder, commands } = &built;
        let (rules, began) = (self.rules()?, Instant::now());
        let (failure, seconds) = (trial(&rules, entry)?, began.elapsed().as_secs_f64());
        let failure = match failure {
            None => trial_alone(&rules, entry)?,
            Some(failure) => Some(self.explain_failure(&rules, entry, failure)?),
        };
        let failure = failure.map(|failure| format!("{failure}{commands}"));
        folder.iter().try_for_each(|folder| files::sync(folder.path()))?;
        Ok(Candidate { built, failure, seconds })
    }

    /// Runs `write` in a transaction that is synced to the disk, and so survives a power cut.
    fn durably<T>(&self, write: impl FnOnce() -> Result<T>) -> Result<T> {
        self.database.pragma_update(None, "synchronous", "FULL")?;
        let transaction = self.transaction()?;
        let written = write()?;
        transaction.commit()?;
        Ok(written)
    }

    /// Makes `candidate` the current version and installs its folder. Also returns its id.
    fn insert_version(&self, entrant: &Entrant, candidate: Candidate) -> Result<(i64, Entered)> {
        let Built { entry, folder, commands } = candidate.built;
        let house = if let Entry::House { house, .. } = entry { Some(house) } else { None };
        let insert = "INSERT INTO versions (entrant, number, house, command, seconds)
            SELECT ?1, count(*) + 1, ?2, ?3, ?4 FROM versions WHERE entrant = ?1 RETURNING id, number";
        let (id, number) = self.database.query_row(
            insert,
            (entrant.id, house, &commands.run, candidate.seconds),
            |row| row.try_into(),
        )?;
        self.execute("UPDATE entrants SET version = ? WHERE id = ?", (id, entrant.id))?;
        if let Some(folder) = folder {
            let (bots, target) = (self.subfolder("bots")?, bot_folder(&self.folder, id));
            // A transaction that was cut short may have left a folder under the same id.
            let _ = fs::remove_dir_all(&target);
            fs::rename(&folder, &target).map_err(Error::at(&target))?;
            sync_folder(&bots).map_err(Error::at(&bots))?;
        }
        Ok((id, Entered { number, token: None, failure: candidate.failure, commands }))
    }
}
