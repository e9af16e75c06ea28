//! Copying a whole league while it is served.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use maze_arena::os::{Access, set_access, sync_folder};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::error::{Error, Result};
use crate::league::{DATABASE, League};
use crate::submission::shared::SHARED_LIST;

impl League {
    /// Copies the league to the new folder `out`, which appears only once the copy is complete.
    pub fn backup(&self, out: &Path) -> Result<()> {
        let refuse = |cause: &str| Err(Error::invalid(format!("{} {cause}", out.display())));
        if out.exists() {
            return refuse("exists; name a new folder");
        }
        let absolute = std::path::absolute(out).map_err(Error::at(out))?;
        let parent = absolute.parent().unwrap_or(&absolute);
        fs::create_dir_all(parent).map_err(Error::at(parent))?;
        if dunce::canonicalize(parent).map_err(Error::at(parent))?.starts_with(&self.folder) {
            return refuse("is inside the league; name a folder outside it");
        }
        let copy = TempDir::new_in(parent).map_err(Error::at(parent))?;
        set_access(copy.path(), Access::Owner).map_err(Error::at(out))?;

        // While this lock is held, every bot that the database's snapshot names keeps its folder.
        let lock = self.bots_lock()?;
        lock.lock().map_err(Error::at(&self.folder))?;
        let database = copy.path().join(DATABASE);
        self.database.execute("VACUUM INTO ?", [database.to_string_lossy()])?;
        let file = File::options().write(true).open(&database);
        file.and_then(|file| file.sync_all()).map_err(Error::at(out))?;
        copy_folders(&self.folder, copy.path()).map_err(Error::at(out))?;
        fs::rename(&copy, out).and_then(|()| sync_folder(parent)).map_err(Error::at(out))
    }

    /// The file that is locked while bots' folders are copied or deleted.
    pub(crate) fn bots_lock(&self) -> Result<File> {
        let path = self.folder.join("bots.lock");
        File::create(&path).map_err(Error::at(&path))
    }
}

/// Copies the bots, the finals and the list of shared folders of the league `from`. Files keep their times, by which Python and
/// Java tell whether what they cached is current.
fn copy_folders(from: &Path, to: &Path) -> io::Result<()> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() > 1 || name == "bots" || name == SHARED_LIST || name.starts_with("final")
    };
    for entry in WalkDir::new(from).min_depth(1).into_iter().filter_entry(is_wanted) {
        let entry = entry?;
        let target = to.join(entry.path().strip_prefix(from).map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir(&target)?;
        } else if !entry.file_type().is_file() {
            return Err(io::Error::other(format!(
                "{} is not a plain file",
                entry.path().display()
            )));
        } else {
            let mut file = File::create_new(&target)?;
            io::copy(&mut File::open(entry.path())?, &mut file)?;
            file.set_modified(entry.metadata()?.modified()?)?;
            file.sync_all()?;
        }
        fs::set_permissions(&target, entry.metadata()?.permissions())?;
    }
    Ok(())
}
