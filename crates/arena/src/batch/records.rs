//! Record files that belong together: the shards of a batch, or games played one by one.

use std::path::{Path, PathBuf};

use super::error::Error;
use super::load::{Gap, Loader};
use super::plan::Tally;
use crate::os::file_id;
use crate::record::{self, GameKind, Header, Part, Reader};

/// Record files, of which only the headers have been read.
pub struct Records {
    sources: Vec<Source>,
}

struct Source {
    path: PathBuf,
    header: Header,
    identity: Option<(u64, u64)>,
    /// A pipe stays open. A file is opened again, since there may be thousands of shards.
    pipe: Option<Reader>,
}

impl Records {
    /// Reads the header of each file.
    pub fn open(first: &Path, others: &[PathBuf]) -> Result<Self, record::Error> {
        let paths = [first].into_iter().chain(others.iter().map(PathBuf::as_path));
        Ok(Self { sources: paths.map(Source::open).collect::<Result<_, _>>()? })
    }

    /// Which game the files hold, and so which tally reads them.
    pub fn game(&self) -> GameKind {
        self.sources[0].header.game
    }

    /// Replays and counts every file. Fails if the files are of different batches or bots, or one
    /// is given twice. `on_row` gets each row just after the tally has counted it.
    pub fn load<T: Tally, Failure: From<Error> + From<record::Error>>(
        mut self,
        allow_changed: bool,
        mut on_row: impl FnMut(&T, T::Row) -> Result<(), Failure>,
    ) -> Result<(T, Vec<Gap>), Failure> {
        for (number, source) in self.sources.iter().enumerate().skip(1) {
            source.check_same_batch::<T>(&self.sources[0], allow_changed)?;
            self.sources[..number].iter().try_for_each(|earlier| source.check_new(earlier))?;
        }
        self.sources.sort_by_key(|source| source.header.part);
        let mut loader = None;
        for Source { path, pipe, .. } in self.sources {
            let mut reader = pipe.map_or_else(|| Reader::open(&path), Ok)?;
            let loader = match &mut loader {
                None => loader.insert(Loader::new(&reader)?),
                Some(loader) => loader,
            };
            loader.read(&mut reader, |_| (), |tally, _, row, ()| on_row(tally, row))?;
        }
        Ok(loader.expect("there is a first file").finish())
    }
}

impl Source {
    fn open(path: &Path) -> Result<Self, record::Error> {
        let (reader, identity) = (Reader::open(path)?, file_id(path));
        let header = reader.header().clone();
        let pipe = identity.is_none().then_some(reader);
        Ok(Self { path: path.to_owned(), header, identity, pipe })
    }

    fn check_same_batch<T: Tally>(&self, first: &Self, allow_changed: bool) -> Result<(), Error> {
        let mut here = first.header.clone();
        match (self.header.part, here.part) {
            (Part::Shard(there), Part::Shard(first)) if there.of() == first.of() => {
                here.part = self.header.part;
            }
            (Part::Only(_), Part::Only(_)) => {
                here = here.with_games_of(&self.header);
                here.part = self.header.part;
            }
            _ => {}
        }
        let [there, first] = [self, first].map(|source| source.path.clone());
        if let Some(differences) = self.header.differences::<T::Plan>(&here) {
            return Err(Error::OtherBatch { there, here: first, differences });
        }
        let change = here.changed_bot(&self.header).filter(|_| !allow_changed);
        change.map_or(Ok(()), |change| Err(Error::ChangedBot { there, here: first, change }))
    }

    fn check_new(&self, earlier: &Self) -> Result<(), Error> {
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
