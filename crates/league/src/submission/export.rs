//! Everyone's source code, as a plagiarism check reads it.

use std::fs;
use std::path::Path;

use maze_arena::os::{Access, set_access};

use super::Files;
use crate::entrants::Entrant;
use crate::error::{Error, Result};
use crate::league::League;
use crate::versions::bot_folder;

impl League {
    /// Writes the files of each current version into a folder of its entrant's name within `out`,
    /// which must be new or empty. Gives each entrant that has code, and whether that was written.
    pub fn export(&self, out: &Path) -> Result<Vec<(Entrant, Result<()>)>> {
        fs::create_dir_all(out).map_err(Error::at(out))?;
        if fs::read_dir(out).map_err(Error::at(out))?.next().is_some() {
            return Err(Error::invalid(format!(
                "{} is not empty; name a new folder",
                out.display()
            )));
        }
        set_access(out, Access::Owner).map_err(Error::at(out))?;
        let mut exported = Vec::new();
        for version in self.field()?.into_iter().filter(|version| version.house.is_none()) {
            let entrant = Entrant { id: version.entrant, name: version.name };
            let mut name = folder_name(&entrant.name);
            while out.join(&name).exists() {
                name = format!("{name}-{}", entrant.id);
            }
            let folder = out.join(name);
            fs::create_dir(&folder).map_err(Error::at(&folder))?;
            let mut files = Files::new(&folder);
            let written = match self.code(&entrant, version.number)? {
                Some((file_name, content)) => files.unpack(&file_name, &content),
                None => files.copy(&bot_folder(&self.folder, version.id), false),
            };
            exported.push((entrant, written));
        }
        Ok(exported)
    }
}

/// `name` as one part of a path on any system, which is not hidden and cannot pass for an option.
fn folder_name(name: &str) -> String {
    let name = name.replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|', '$', '`'], "_");
    let name = name.trim_start_matches(['.', '-', ' ']).trim_end_matches(['.', ' ']);
    // File systems limit a name to 255 bytes.
    if name.is_empty() { "_".to_owned() } else { format!("{name:.60}") }
}
