//! The read-only folders that the organiser shares with every build and bot.
//!
//! The list has a file of its own, since the machines that play a final do not open the database.

use std::io::{ErrorKind, Write};
use std::path::{self, Path, PathBuf};
use std::{env, fs};

use maze_arena::bot::{Limits, Sandbox};
use tempfile::NamedTempFile;

use crate::error::{Error, Result};
use crate::league::League;

pub(crate) const SHARED_LIST: &str = "shared.json";

/// The canonical path of `folder`, if the league at `league` may share it. The league need not exist.
pub fn shareable(league: &Path, folder: &Path) -> Result<PathBuf> {
    let path = folder.read_dir().and(dunce::canonicalize(folder)).map_err(Error::at(folder))?;
    let league = path::absolute(league).map_err(Error::at(league))?;
    let nearest = league.ancestors().find_map(|it| dunce::canonicalize(it).ok());
    if nearest.is_some_and(|league| league.starts_with(&path)) {
        let advice = "entrants can read all of a shared folder, so share only what they need";
        return Err(Error::invalid(format!("{} holds the league; {advice}", folder.display())));
    }
    Ok(path)
}

impl League {
    /// The shared folders with `added` and without `removed`, for [`Self::share`].
    pub fn shared_after(&self, added: &[PathBuf], removed: &[PathBuf]) -> Result<Vec<PathBuf>> {
        let mut folders = read_list(&self.folder)?;
        folders.retain(|folder| !added.contains(folder));
        for folder in removed {
            let path = dunce::canonicalize(folder).or(path::absolute(folder)).ok();
            let unknown = || Error::invalid(format!("{} is not shared", folder.display()));
            let index = folders.iter().position(|it| Some(it) == path.as_ref());
            folders.remove(index.ok_or_else(unknown)?);
        }
        Ok([&folders, added].concat())
    }

    /// Replaces the shared folders with `folders`, which are [`shareable`].
    pub fn share(&self, folders: &[PathBuf]) -> Result<()> {
        let json = serde_json::to_vec(folders)?;
        let written = NamedTempFile::new_in(&self.folder).and_then(|mut file| {
            file.write_all(&json)?;
            file.as_file().sync_all()?;
            Ok(file.persist(self.folder.join(SHARED_LIST))?)
        });
        written.map(drop).map_err(Error::at(&self.folder))
    }
}

/// The league's sandbox. Fails if a shared folder is missing, so that no bot is blamed for that.
pub(crate) fn sandbox(league: &Path, limits: Limits) -> Result<Sandbox> {
    let shown = read_list(league)?;
    if let Some(missing) = shown.iter().find(|folder| !folder.is_dir()) {
        let advice =
            "this shared folder is missing; restore it, or use `maze league set --unshare`";
        return Err(Error::at(missing)(std::io::Error::other(advice)));
    }
    Ok(Sandbox { shown, hidden: vec![league.to_owned()], ..Sandbox::new(limits) })
}

/// Prefixes `line` with a `PATH` and `PYTHONPATH` for the `shared` folders. The prefix is not
/// stored with a version, so the folders can be replaced.
pub(crate) fn with_search_paths(shared: &[PathBuf], line: &str) -> String {
    if shared.is_empty() {
        return line.to_owned();
    }
    let system = env::split_paths("/usr/local/bin:/usr/bin:/bin");
    let programs = shared.iter().map(|folder| folder.join("bin")).chain(system).collect();
    let packages = shared.iter().map(|folder| {
        let versions = fs::read_dir(folder.join("lib")).into_iter().flatten().flatten();
        let mut packages = versions.map(|version| version.path().join("site-packages"));
        packages.find(|path| path.is_dir()).unwrap_or(folder.clone())
    });
    let join = |paths: Vec<PathBuf>| {
        let paths: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
        shell_words::quote(&paths.join(":")).into_owned()
    };
    format!("env PATH={} PYTHONPATH={} {line}", join(programs), join(packages.collect()))
}

fn read_list(league: &Path) -> Result<Vec<PathBuf>> {
    let path = league.join(SHARED_LIST);
    match fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        read => read.and_then(|json| Ok(serde_json::from_slice(&json)?)).map_err(Error::at(&path)),
    }
}
