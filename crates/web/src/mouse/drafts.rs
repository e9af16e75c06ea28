//! Saves each workbench's unsaved edits to a per-user file, so that they survive a restart.

use std::collections::HashSet;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::{env, fs};

use maze_arena::os::{Access, set_access};
use maze_mouse::{Maze, Pose, Reading};
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

/// All that the editor can change.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Version {
    pub(crate) maze: Maze,
    pub(crate) start: Pose,
    pub(crate) planted: HashSet<Reading>,
}

/// A maze as it is now, and as it was when it was opened or last saved whole.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Draft {
    pub(crate) name: String,
    pub(crate) now: Version,
    pub(super) saved: Version,
    /// The last version saved to a file that could not hold all of it, and the options that
    /// restore the rest.
    pub(super) partly_saved: Option<(Version, String)>,
}

impl Draft {
    pub(super) fn is_edited(&self) -> bool {
        self.now != self.saved
    }

    /// If the maze as it is now was saved only in part, the options that restore the rest.
    pub(super) fn saved_without(&self) -> Option<&String> {
        self.partly_saved.as_ref().filter(|(it, _)| *it == self.now).map(|(_, options)| options)
    }

    pub(crate) fn is_unsaved(&self) -> bool {
        self.is_edited() && self.saved_without().is_none()
    }
}

/// A folder with a file for each edited [`Draft`], named by its workbench's number. The default
/// has no folder.
#[derive(Default)]
pub(crate) struct Drafts(Option<PathBuf>);

impl Drafts {
    pub(crate) fn of_user() -> Self {
        let named = |name| env::var_os(name).map(PathBuf::from).filter(|it| it.is_absolute());
        let state = ["XDG_STATE_HOME", "LOCALAPPDATA"].into_iter().find_map(named);
        let state = state.or_else(|| Some(env::home_dir()?.join(".local/state")));
        Self(state.map(|state| state.join("maze-arena/drafts")))
    }

    /// None if there is no such file, or it is damaged. A damaged file is left as it is.
    pub(crate) fn read(&self, id: usize) -> Option<Draft> {
        let bytes = fs::read(self.0.as_ref()?.join(format!("{id}.json"))).ok()?;
        let is_valid = |it: &Version| it.maze.starts().contains(&it.start);
        let draft: Draft = serde_json::from_slice(&bytes).ok()?;
        (is_valid(&draft.now) && is_valid(&draft.saved)).then_some(draft)
    }

    /// Every draft with its number, the most recently edited last.
    pub(crate) fn all(&self) -> Vec<(usize, Draft)> {
        let mut files: Vec<_> = self.0.iter().flat_map(fs::read_dir).flatten().flatten().collect();
        files.sort_by_cached_key(|file| file.metadata().and_then(|it| it.modified()).ok());
        let read = |file: fs::DirEntry| {
            let id = file.file_name().to_str()?.strip_suffix(".json")?.parse().ok()?;
            Some((id, self.read(id)?))
        };
        files.into_iter().filter_map(read).collect()
    }

    /// Replaces the file of `draft` in one step, or removes it if it has no edits.
    pub(super) fn write(&self, id: usize, draft: &Draft) -> Result<(), String> {
        let folder = self.0.as_ref().ok_or("there is no home folder; set XDG_STATE_HOME")?;
        let path = folder.join(format!("{id}.json"));
        let write = || -> io::Result<()> {
            if !draft.is_edited() {
                let is_absent = |error: &io::Error| error.kind() == ErrorKind::NotFound;
                return fs::remove_file(&path).or_else(|it| is_absent(&it).then_some(()).ok_or(it));
            }
            fs::create_dir_all(folder)?;
            set_access(folder, Access::Owner)?;
            let mut file = NamedTempFile::new_in(folder)?;
            file.write_all(&serde_json::to_vec(draft)?)?;
            Ok(file.persist(&path).map(drop)?)
        };
        write().map_err(|cause| format!("{}: {cause}", folder.display()))
    }
}
