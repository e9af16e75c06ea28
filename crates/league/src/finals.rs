//! The final: frozen entries, an ordinary batch, and marks from its records.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use maze_arena::batch::{self, Options, Records, Tally, sort_by_rank};
use maze_arena::bot::Sandbox;
use maze_arena::labyrinth::batch::Standings;
use maze_arena::mouse::batch::Scoreboard;
use maze_arena::record::{Reader, Shard};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::leaderboard::{Figures, Leaderboard, Standing};
use crate::league::{League, setting};
use crate::rules::{Rules, Tournament};
use crate::versions::Version;

const FOLDER: &str = "final";
const PLAN: &str = "plan.json";
const MAX_GAMES: u64 = 100_000;

/// All that it takes to play the final. It has a file of its own, since the machines of a cluster
/// cannot share an SQLite database.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Final {
    #[serde(skip)]
    league: PathBuf,
    rules: Rules,
    entries: Vec<Version>,
    /// How many games or runs each entrant plays, at least.
    pub games: u64,
    seed: u64,
}

impl League {
    /// Closes the league to new entrants, versions and games, and draws the final, in which each
    /// entrant plays `games`. If it is frozen already, that final stands.
    pub fn freeze(&self, games: u64) -> Result<Final> {
        if !(1..=MAX_GAMES).contains(&games) {
            return Err(Error::invalid(format!("`games` must be from 1 to {MAX_GAMES}")));
        }
        let transaction = self.transaction()?;
        let plan = setting(&self.database, "final")?.map_or_else(|| self.draw_final(games), Ok)?;
        self.set("final", &plan)?;
        transaction.commit()?;
        let folder = self.subfolder(FOLDER)?;
        let mut file = tempfile::NamedTempFile::new_in(&folder).map_err(Error::at(&folder))?;
        file.write_all(&serde_json::to_vec(&plan)?).map_err(Error::at(&folder))?;
        file.persist(folder.join(PLAN)).map_err(|error| Error::at(&folder)(error.error))?;
        Ok(Final { league: self.folder.clone(), ..plan })
    }

    /// Opens the league again. The final's folder is kept under another name, which is given.
    pub fn reopen(&self) -> Result<Option<PathBuf>> {
        let folder = self.folder.join(FOLDER);
        let mut names = (1..).map(|number| self.folder.join(format!("{FOLDER}-{number}")));
        let kept = names.find(|path| !path.exists()).filter(|_| folder.exists());
        kept.iter().try_for_each(|kept| fs::rename(&folder, kept)).map_err(Error::at(&folder))?;
        self.execute("DELETE FROM settings WHERE name = 'final'", [])?;
        Ok(kept)
    }

    /// The standings of the final, which must have been played whole.
    pub fn marks(&self) -> Result<Leaderboard> {
        let unplayed = || Error::invalid("there is no final yet; play it with `maze league final`");
        let plan: Final = setting(&self.database, "final")?.ok_or_else(unplayed)?;
        let files = fs::read_dir(self.folder.join(FOLDER)).into_iter().flatten().flatten();
        let mut paths: Vec<PathBuf> = files.map(|file| file.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "jsonl"));
        let (first, others) = paths.split_first().ok_or_else(unplayed)?;
        let header = Reader::open(first)?.header().clone();
        if header.settings.is_none_or(|settings| settings["seed"] != plan.seed) {
            return Err(Error::invalid(format!("{} is not of this final", first.display())));
        }
        let records = Records::open(first, others)?;
        let (games, bots) = match self.rules {
            Rules::Labyrinth { .. } => plan.standings::<Standings>(records)?,
            Rules::Mouse { .. } => plan.standings::<Scoreboard>(records)?,
        };
        Ok(Leaderboard { games, bots, ..self.leaderboard()? })
    }

    pub(crate) fn is_frozen(&self) -> Result<bool> {
        Ok(self
            .database
            .prepare_cached("SELECT 1 FROM settings WHERE name = 'final'")?
            .exists([])?)
    }

    pub(crate) fn check_open(&self) -> Result<()> {
        if self.is_frozen()? {
            return Err(Error::invalid("the entries are frozen for the final"));
        }
        Ok(())
    }

    fn draw_final(&self, games: u64) -> Result<Final> {
        let (league, mut rules, entries) = (self.folder.clone(), self.rules.clone(), self.field()?);
        if let Rules::Labyrinth { config } = &mut rules {
            config.round_robin = true;
        }
        rules.group_size(entries.len())?;
        let plan = Final { league, rules, entries, games, seed: batch::draw_seed() };
        plan.tournament().map(|_| plan)
    }
}

impl Final {
    /// That of the league in `folder`, if it is frozen. The database is not opened.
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
        self.entries.len()
    }

    /// The batch.
    pub fn tournament(&self) -> Result<Tournament> {
        if self.entries.iter().any(|version| version.command.is_some()) {
            Sandbox::probe()?;
        }
        let bots = self.entries.iter().map(|version| version.bot(&self.league));
        self.rules.tournament(bots.collect::<Result<_>>()?, self.games, self.seed)
    }

    /// How to play the whole of it, or one shard, into the league's folder, from where it stopped.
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

    /// The number of games in `records`, and the standings that `maze report` gives for them.
    fn standings<T: Tally>(&self, records: Records) -> Result<(i64, Vec<Standing>)> {
        let mut games = 0;
        let (tally, gaps) = records.load::<T, Error>(false, |_, _| {
            games += 1;
            Ok(())
        })?;
        if let Some(gap) = gaps.first() {
            return Err(Error::invalid(format!("the final is not whole: {gap}")));
        }
        let standing = |(bot, entry): (&batch::Standing, &Version)| {
            let batch::Standing { rank, score, rating, rating_interval, .. } = *bot;
            let (version, games, ejected) = (entry.number, bot.games as u32, bot.ejected as u32);
            let figures = Figures { version, games, ejected, score, rating, rating_interval };
            Standing { id: entry.entrant, name: entry.name.clone(), rank, figures }
        };
        let summary = tally.summary();
        let mut bots: Vec<_> = T::standings(&summary).zip(&self.entries).map(standing).collect();
        sort_by_rank(&mut bots, |bot| (bot.rank, bot.figures.rating));
        Ok((games, bots))
    }
}
