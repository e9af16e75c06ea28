//! The final: frozen entries, and the ordinary batch that they play.

mod marks;
mod removal;
mod result;

use std::collections::BTreeMap;
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use maze_arena::batch::{self, Batch, Options, Plan};
use maze_arena::bot::Sandbox;
use maze_arena::record::{Part, Reader, Shard};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::league::{League, setting};
use crate::rules::{Entry, Rules, Starts, Tournament};
use crate::versions::Version;

const FOLDER: &str = "final";
const PLAN: &str = "plan.json";
const MAX_GAMES: u64 = 100_000;
const POLL: Duration = Duration::from_millis(50);

pub(crate) const FROZEN: &str = "the entries are frozen for the final";

/// How a final of mice is ranked, in a sentence for entrants and organisers.
pub const MOUSE_RANKS: &str = "In the final, ranks follow the mean score, not the rating, and an \
    unsolved run counts as the limit, such as the most actions allowed.";

/// The plan of the final. It is also stored in a file, since the machines of a cluster cannot share
/// an SQLite database.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Final {
    #[serde(skip)]
    league: PathBuf,
    rules: Rules,
    entries: Vec<Version>,
    /// The names of the entries that were removed after the draw.
    #[serde(default)]
    disqualified: Vec<String>,
    /// For each of those, a digest of its games in the records when it was removed.
    #[serde(default)]
    digests: BTreeMap<String, u64>,
    /// How many games or runs each entrant plays, at least.
    pub games: u64,
    /// A final that release 0.2.0 drew runs from all starts.
    #[serde(default)]
    starts: Starts,
    seed: u64,
}

impl League {
    /// Closes the league to new entrants, versions and games, and draws the final, in which each
    /// entrant plays `games`. Uploads that have arrived are waited for. If a final is drawn
    /// already, that one stands.
    pub fn freeze(&self, games: u64) -> Result<Final> {
        if !(1..=MAX_GAMES).contains(&games) {
            return Err(Error::invalid(format!("`games` must be from 1 to {MAX_GAMES}")));
        }
        self.set("freezing", &true)?;
        let transaction = loop {
            let transaction = self.transaction()?;
            if self.uploads_under_way()? == 0 {
                break transaction;
            }
            transaction.commit()?;
            thread::sleep(POLL);
        };
        let plan = self.drawn_final()?.map_or_else(|| self.draw_final(games), Ok);
        plan.iter().try_for_each(|plan| self.set("final", plan))?;
        self.execute("DELETE FROM settings WHERE name = 'freezing'", [])?;
        transaction.commit()?;
        plan.and_then(|plan| self.write_plan(&plan).map(|()| plan))
    }

    /// Reopens a frozen league. Renames the final's folder, if any, and returns its new path.
    pub fn reopen(&self) -> Result<Option<PathBuf>> {
        let folder = self.folder.join(FOLDER);
        let mut names = (1..).map(|number| self.folder.join(format!("{FOLDER}-{number}")));
        let kept = names.find(|path| !path.exists()).filter(|_| folder.exists());
        kept.iter().try_for_each(|kept| fs::rename(&folder, kept)).map_err(Error::at(&folder))?;
        let transaction = self.transaction()?;
        self.drop_final_games()?;
        self.execute("DELETE FROM settings WHERE name IN ('freezing', 'final', 'result')", [])?;
        transaction.commit()?;
        Ok(kept)
    }

    fn drawn_final(&self) -> Result<Option<Final>> {
        let plan: Option<Final> = setting(&self.database, "final")?;
        Ok(plan.map(|plan| Final { league: self.folder.clone(), ..plan }))
    }

    fn write_plan(&self, plan: &Final) -> Result<()> {
        let folder = self.subfolder(FOLDER)?;
        let mut file = tempfile::NamedTempFile::new_in(&folder).map_err(Error::at(&folder))?;
        file.write_all(&serde_json::to_vec(plan)?).map_err(Error::at(&folder))?;
        file.persist(folder.join(PLAN)).map(drop).map_err(|error| Error::at(&folder)(error.error))
    }

    pub(crate) fn is_frozen(&self) -> Result<bool> {
        Ok(self
            .database
            .prepare_cached("SELECT 1 FROM settings WHERE name IN ('freezing', 'final')")?
            .exists([])?)
    }

    pub(crate) fn check_open(&self) -> Result<()> {
        if self.is_frozen()? {
            return Err(Error::invalid(FROZEN));
        }
        Ok(())
    }

    fn draw_final(&self, games: u64) -> Result<Final> {
        let (league, mut rules, entries) = (self.folder.clone(), self.rules()?, self.field()?);
        if let Rules::Labyrinth { config } = &mut rules {
            config.round_robin = true;
        }
        rules.group_size(entries.len())?;
        let (disqualified, digests, seed) = (Vec::new(), BTreeMap::new(), batch::draw_seed());
        let plan = Final {
            league,
            rules,
            entries,
            disqualified,
            digests,
            games,
            starts: Starts::One,
            seed,
        };
        plan.tournament().map(|_| plan)
    }
}

impl Final {
    /// Reads the final of the league in `folder` without its database. `None` if none is drawn.
    pub fn open(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(FOLDER).join(PLAN);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.map_err(Error::at(&path))?,
        };
        let plan =
            serde_json::from_slice(&bytes).map_err(|cause| Error::at(&path)(cause.into()))?;
        Ok(Some(Self { league: dunce::canonicalize(folder).map_err(Error::at(folder))?, ..plan }))
    }

    /// How many entrants are in it.
    pub fn entrants(&self) -> usize {
        self.qualified().count()
    }

    /// The batch that plays the final.
    pub fn tournament(&self) -> Result<Tournament> {
        if self.entries.iter().any(|version| version.command.is_some()) {
            Sandbox::probe()?;
        }
        let bots = self.entries.iter().map(|version| {
            let mut bot = version.bot(&self.league)?;
            // A disqualified bot keeps its place in the draw, but its code is not run.
            if let Entry::Command(command) = &mut bot
                && self.disqualified.contains(&version.name)
            {
                command.disable();
                command.directory = Some(self.league.join("bots"));
            }
            Ok(bot)
        });
        self.rules.tournament(bots.collect::<Result<_>>()?, self.games, self.starts, self.seed)
    }

    /// The batch options that play or resume the final, or one `shard`, in the league's folder.
    pub fn options(&self, shard: Option<Shard>) -> Options {
        let name = |it: Shard| format!("shard-{}-of-{}.jsonl", it.number(), it.of());
        let out = self.league.join(FOLDER).join(shard.map_or("final.jsonl".to_owned(), name));
        Options {
            seed: Some(self.seed),
            out: Some(out),
            resume: true,
            shard,
            is_frozen: true,
            ..Options::default()
        }
    }

    /// The parts to play: every shard if the final was begun in shards, or else a single `None` for
    /// the whole batch.
    pub fn parts(&self) -> Vec<Option<Shard>> {
        let first = self.records().first().and_then(|path| Reader::open(path).ok());
        match first.map(|reader| reader.header().part) {
            Some(Part::Shard(it)) => {
                (1..=it.of()).map(|number| Shard::new(number, it.of())).collect()
            }
            _ => vec![None],
        }
    }

    /// The final's record files by name, which puts `final.jsonl` before any shard.
    fn records(&self) -> Vec<PathBuf> {
        let files = fs::read_dir(self.league.join(FOLDER)).into_iter().flatten().flatten();
        let mut paths: Vec<PathBuf> = files.map(|file| file.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "jsonl"));
        paths.sort();
        paths
    }

    /// The expected time of the whole final on one thread. `None` unless every entrant was timed.
    pub fn expected_time(&self) -> Result<Option<Duration>> {
        let games = match self.tournament()? {
            Tournament::Labyrinth(games) => games.plan().items() * self.rules.seats() as u64,
            Tournament::Mouse(runs) => runs.plan().items(),
        };
        let seconds: Option<f64> = self.qualified().map(|entry| entry.seconds).sum();
        let games_each = games as f64 / self.entries.len() as f64;
        Ok(seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds * games_each).ok()))
    }

    fn qualified(&self) -> impl Iterator<Item = &Version> {
        self.entries.iter().filter(|entry| !self.disqualified.contains(&entry.name))
    }
}
