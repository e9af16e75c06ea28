//! A league's folder and its database.

mod backup;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use maze_arena::os::{Access, set_access};
use rusqlite::{Connection, OpenFlags, OptionalExtension, Transaction, TransactionBehavior};
use rusqlite_migration::{M, MigrationDefinitionError, Migrations};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};
use crate::rules::Rules;

const DATABASE: &str = "league.db";

/// The schema's migrations, in order. One that has been released is never edited.
const MIGRATIONS: &[M] =
    &[M::up(include_str!("migrations/1.sql")), M::up(include_str!("migrations/2.sql"))];

/// How long a write waits for another.
const BUSY_TIMEOUT: Duration = Duration::from_secs(60);

/// One connection to a league. Any number of threads and processes may each have their own.
#[derive(Debug)]
pub struct League {
    pub(crate) folder: PathBuf,
    pub(crate) database: Connection,
}

impl League {
    /// Makes a league in `folder`, which must be new or empty, and closes that to other users.
    pub fn create(folder: &Path, rules: &Rules) -> Result<Self> {
        rules.validate()?;
        fs::create_dir_all(folder).map_err(Error::at(folder))?;
        let names = fs::read_dir(folder).map_err(Error::at(folder))?.flatten();
        // Database files are ignored, since an interrupted attempt leaves one without rules.
        let mut others = names.filter(|it| !it.file_name().to_string_lossy().starts_with(DATABASE));
        let not_empty =
            || Error::invalid(format!("{} is not empty; name a new folder", folder.display()));
        if others.next().is_some() {
            return Err(not_empty());
        }
        set_access(folder, Access::Owner).map_err(Error::at(folder))?;
        let database = connect(folder, OpenFlags::default())?;
        let insert = "INSERT OR IGNORE INTO settings VALUES ('rules', ?)";
        if database.execute(insert, [serde_json::to_string(rules)?])? == 0 {
            return Err(not_empty());
        }
        Self::open(folder)
    }

    /// Opens the league in `folder`, and brings its database up to date.
    pub fn open(folder: &Path) -> Result<Self> {
        let no_league = || {
            let folder = folder.display();
            Error::invalid(format!("{folder} is not a league; make one with `maze league new`"))
        };
        if !folder.join(DATABASE).try_exists().map_err(Error::at(folder))? {
            return Err(no_league());
        }
        let folder = dunce::canonicalize(folder).map_err(Error::at(folder))?;
        let database = connect(&folder, OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE)?;
        setting::<Rules>(&database, "rules")?.ok_or_else(no_league)?;
        Ok(Self { folder, database })
    }

    /// Its folder, by its canonical path.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The current rules. Another connection may change them at any time.
    pub fn rules(&self) -> Result<Rules> {
        setting(&self.database, "rules")?.ok_or_else(|| Error::Database("it has no rules".into()))
    }

    /// Replaces the rules. If they differ, the ratings start afresh, and the result is true. Earlier
    /// games can still be replayed.
    pub fn set_rules(&self, rules: &Rules) -> Result<bool> {
        rules.validate()?;
        let transaction = self.transaction()?;
        let earlier = self.rules()?;
        if *rules == earlier {
            return Ok(false);
        }
        self.check_open()?;
        if rules.game() != earlier.game()
            && !self.select("SELECT 1 FROM versions", [], |_| Ok(()))?.is_empty()
        {
            return Err(Error::invalid("its bots play the other game; make a new league"));
        }
        self.set("rules", rules)?;
        self.database.execute_batch(
            "DELETE FROM points;
            DELETE FROM rating_history;
            UPDATE versions SET games = 0, ejected = 0, total_score = 0
                WHERE id IN (SELECT max(id) FROM versions GROUP BY entrant)",
        )?;
        transaction.commit()?;
        self.rate().map(|()| true)
    }

    /// The page's URL for entrants: the proxy's, or else the address where it was last served.
    pub fn url(&self) -> Result<Option<String>> {
        Ok(setting(&self.database, "url")?.or(setting(&self.database, "address")?))
    }

    /// Stores the URL of the proxy in front of the page.
    pub fn set_url(&self, url: &str) -> Result<()> {
        self.set("url", &url)
    }

    /// Notes where the page is served.
    pub fn set_address(&self, url: &str) -> Result<()> {
        self.set("address", &url)
    }

    pub(crate) fn set(&self, name: &str, value: &impl Serialize) -> Result<()> {
        let value = serde_json::to_string(value)?;
        self.database.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))?;
        Ok(())
    }

    /// Begins a write transaction, which rolls back if it is dropped.
    pub(crate) fn transaction(&self) -> Result<Transaction<'_>> {
        Ok(Transaction::new_unchecked(&self.database, TransactionBehavior::Immediate)?)
    }

    pub(crate) fn select<T>(
        &self,
        query: &str,
        parameters: impl rusqlite::Params,
        read: impl FnMut(&rusqlite::Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let mut statement = self.database.prepare_cached(query)?;
        Ok(statement.query_map(parameters, read)?.collect::<Result<_, _>>()?)
    }

    pub(crate) fn execute(&self, query: &str, parameters: impl rusqlite::Params) -> Result<usize> {
        Ok(self.database.prepare_cached(query)?.execute(parameters)?)
    }

    /// The league's subfolder `name`, created if missing, and readable by the sandbox's user.
    pub(crate) fn subfolder(&self, name: &str) -> Result<PathBuf> {
        let path = self.folder.join(name);
        let made = fs::create_dir_all(&path).and_then(|()| set_access(&path, Access::ReadByAll));
        made.map_err(Error::at(&path))?;
        Ok(path)
    }
}

pub(crate) fn setting<T: DeserializeOwned>(database: &Connection, name: &str) -> Result<Option<T>> {
    let query = "SELECT value FROM settings WHERE name = ?";
    let value: Option<String> = database.query_row(query, [name], |row| row.get(0)).optional()?;
    Ok(value.map(|value| serde_json::from_str(&value)).transpose()?)
}

fn connect(folder: &Path, flags: OpenFlags) -> Result<Connection> {
    let mut database = Connection::open_with_flags(folder.join(DATABASE), flags)?;
    database.busy_timeout(BUSY_TIMEOUT)?;
    database.pragma_update(None, "journal_mode", "WAL")?;
    database.pragma_update(None, "journal_size_limit", 16 << 20)?;
    Migrations::from_slice(MIGRATIONS).to_latest(&mut database).map_err(|error| match error {
        rusqlite_migration::Error::MigrationDefinition(
            MigrationDefinitionError::DatabaseTooFarAhead,
        ) => Error::Database("a later release of maze wrote it; upgrade".to_owned()),
        error => Error::Database(error.to_string()),
    })?;
    Ok(database)
}

#[cfg(test)]
mod tests {
    use maze_arena::labyrinth::batch::GameRecord;

    use super::*;

    #[test]
    fn the_migrations_apply_in_turn() {
        Migrations::from_slice(MIGRATIONS).validate().unwrap();
    }

    #[test]
    fn a_stored_league_opens_whole_unless_a_later_release_wrote_it() {
        let folder = tempfile::tempdir().unwrap();
        let database = Connection::open(folder.path().join(DATABASE)).unwrap();
        database.execute_batch(include_str!("samples/1.sql")).unwrap();
        let upload = "INSERT INTO uploads VALUES (2, 'bot.py', x'')";
        database.execute(upload, []).unwrap();
        let league = League::open(folder.path()).unwrap();
        league.rate().unwrap();
        let leaderboard = league.leaderboard().unwrap();
        assert_eq!((leaderboard.games, &*leaderboard.bots[0].name), (4, "par"));
        let Rules::Labyrinth { config } = league.rules().unwrap() else {
            panic!("it is Labyrinth")
        };
        assert_eq!((config.time, config.rounds), (None, 1000));
        assert!(league.field().unwrap().iter().all(|version| version.seconds.is_none()));
        let entrant = league.authenticate("0b63b052b1892670e4ee9d48ef2d7845").unwrap();
        let entrant = entrant.unwrap();
        assert_eq!((&*entrant.name, &*league.public_name(&entrant).unwrap()), ("ada", "ada"));
        let log = league.upload_log(&league.entrant("bob").unwrap()).unwrap();
        assert_eq!(log.iter().map(|upload| upload.version).collect::<Vec<_>>(), [Some(1)]);
        assert_eq!(league.admission(Some(&entrant)).unwrap().closed, None);
        let roster = folder.path().join("class.csv");
        fs::write(&roster, "Name,ID\nAda,7\n").unwrap();
        let roster = crate::read_roster(&roster, None).unwrap();
        assert_eq!(league.add_roster(&roster, |_, _| Ok(())).unwrap().known, 1);
        assert_eq!(league.entrant("7").unwrap(), entrant);
        let games = league.games(1, Default::default()).unwrap();
        assert!(games.iter().all(|game| game.seats.iter().any(|seat| seat.entrant == 1)));
        let record = league.record(games[3].id, None).unwrap().unwrap();
        let game: GameRecord = serde_json::from_str(record.lines().nth(1).unwrap()).unwrap();
        game.verify().unwrap();

        database.pragma_update(None, "user_version", 1000).unwrap();
        assert!(League::open(folder.path()).unwrap_err().to_string().contains("a later release"));
    }
}
