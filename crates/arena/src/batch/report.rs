//! The figures of a batch again, from its record or the records of its shards.

use std::fmt;
use std::path::{Path, PathBuf};

use super::identity::identity;
use super::plan::{Error, Plan, Tally};
use crate::record::{GameKind, Header, Part, Problem, Reader};

/// Record files that belong together, in the order of their games or runs.
pub struct Report {
    sources: Vec<Source>,
}

struct Source {
    path: PathBuf,
    header: Header,
    identity: Option<(u64, u64)>,
    /// A pipe stays open. A file is opened again, since there may be thousands of shards.
    pipe: Option<Reader>,
}

/// Something that the records lack, so that the figures are not those of the whole batch.
#[derive(Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Gap {
    TornLine { path: PathBuf, line: u64 },
    Unfinished { path: PathBuf, found: u64, planned: u64 },
    MissingBefore { path: PathBuf, line: u64 },
    MissingShards { first: u32, last: u32, of: u32 },
}

impl Report {
    /// Reads the headers, and refuses files of different batches and anything given twice.
    pub fn open(first: &Path, others: &[PathBuf]) -> Result<Self, Error> {
        let mut sources = vec![Source::open(first)?];
        for path in others {
            let source = Source::open(path)?;
            source.check_same_batch(&sources[0])?;
            sources.iter().try_for_each(|earlier| source.check_not_repeated(earlier))?;
            sources.push(source);
        }
        sources.sort_by_key(|source| match source.header.part {
            Part::Whole => 0,
            Part::Shard(shard) => shard.number().into(),
            Part::Only(index) => index,
        });
        Ok(Self { sources })
    }

    /// Which game the files hold, and so which tally reads them.
    pub fn game(&self) -> GameKind {
        self.sources[0].header.game
    }

    /// Replays and counts everything. `on_row` sees each row just after the tally has.
    pub fn tally<T: Tally, Failure: From<Error> + From<crate::record::Error>>(
        self,
        mut on_row: impl FnMut(&T, T::Row) -> Result<(), Failure>,
    ) -> Result<(T, Vec<Gap>), Failure> {
        let mut gaps = self.missing_shards();
        let mut tally = None;
        for Source { path, header, pipe, .. } in self.sources {
            let mut reader = pipe.map_or_else(|| Reader::open(&path), Ok)?;
            let plan: Option<T::Plan> = reader.settings()?;
            let tally = tally.get_or_insert_with(|| T::new(plan.as_ref()));
            let mut unseen = plan.as_ref().map(|plan| plan.indices(header.part)).transpose()?;
            let planned = unseen.as_ref().map_or(0, |indices| indices.end - indices.start);
            let (mut found, mut after_hole) = (0, None);
            let replay = |entry| T::replay(plan.as_ref(), entry).map_err(Problem::Replay);
            reader.scan(replay, |place, row| {
                let index = T::index(&row);
                if let Some(unseen) = &mut unseen {
                    if !unseen.contains(&index) {
                        return Err(Problem::Misplaced(index).at(&path, place.line).into());
                    }
                    if index > unseen.start {
                        after_hole.get_or_insert(place.line);
                    }
                    unseen.start = index + 1;
                }
                found += 1;
                tally.add(&row);
                on_row(tally, row)
            })?;
            if let Some(torn) = reader.torn_line() {
                gaps.push(Gap::TornLine { path: path.clone(), line: torn.line });
            }
            if let Some(line) = after_hole {
                gaps.push(Gap::MissingBefore { path, line });
            } else if found < planned && !tally.is_settled() {
                gaps.push(Gap::Unfinished { path, found, planned });
            }
        }
        Ok((tally.expect("a report has a first file"), gaps))
    }

    fn missing_shards(&self) -> Vec<Gap> {
        let shard = |source: &Source| match source.header.part {
            Part::Shard(shard) => Some(shard),
            Part::Whole | Part::Only(_) => None,
        };
        let Some(of) = shard(&self.sources[0]).map(|shard| shard.of()) else { return Vec::new() };
        let present = self.sources.iter().filter_map(shard).map(|shard| shard.number());
        let before = [0].into_iter().chain(present.clone());
        let after = present.map(|number| number - 1).chain([of]);
        let holes = before.zip(after).filter(|(before, last)| before < last);
        holes.map(|(before, last)| Gap::MissingShards { first: before + 1, last, of }).collect()
    }
}

impl Source {
    fn open(path: &Path) -> Result<Self, Error> {
        let reader = Reader::open(path)?;
        let identity = identity(path);
        let header = reader.header().clone();
        Ok(Self {
            path: path.to_owned(),
            header,
            identity,
            pipe: identity.is_none().then_some(reader),
        })
    }

    fn check_same_batch(&self, first: &Self) -> Result<(), Error> {
        let (there, here) = (self.header.part, first.header.part);
        let is_same_split = match (there, here) {
            (Part::Shard(there), Part::Shard(here)) => there.of() == here.of(),
            (Part::Whole, Part::Whole) | (Part::Only(_), Part::Only(_)) => true,
            _ => false,
        };
        let differences = if is_same_split {
            self.header.settings_differences(&first.header)
        } else {
            self.header.differences(&first.header)
        };
        differences.map_or(Ok(()), |differences| {
            let (there, here) = (self.path.clone(), first.path.clone());
            Err(Error::OtherBatch { there, here, differences })
        })
    }

    fn check_not_repeated(&self, earlier: &Self) -> Result<(), Error> {
        let is_batch = self.header.settings.is_some();
        let what = match self.header.part {
            part if is_batch && part != earlier.header.part => return Ok(()),
            Part::Shard(shard) => format!("shard {shard}"),
            Part::Only(index) => format!("number {index}"),
            Part::Whole if is_batch => "the batch".to_owned(),
            Part::Whole if self.identity.is_some() && self.identity == earlier.identity => {
                "one file".to_owned()
            }
            Part::Whole => return Ok(()),
        };
        Err(Error::Repeated { what, first: earlier.path.clone(), second: self.path.clone() })
    }
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SO: &str = "so these are not the figures of the whole batch";
        match self {
            Self::TornLine { path, line } => {
                write!(f, "{}, line {line}: the last line is torn, and left out", path.display())
            }
            Self::Unfinished { path, found, planned } => write!(
                f,
                "{} holds only {found} of {planned}, {SO}; finish it with --resume",
                path.display()
            ),
            Self::MissingBefore { path, line } => write!(
                f,
                "{}, line {line}: lines are missing before this one, {SO}; cut it there to --resume",
                path.display()
            ),
            Self::MissingShards { first, last, of } if first == last => {
                write!(f, "shard {first}/{of} is missing, {SO}; name its file too")
            }
            Self::MissingShards { first, last, of } => {
                write!(
                    f,
                    "shards {first}/{of} to {last}/{of} are missing, {SO}; name their files too"
                )
            }
        }
    }
}
