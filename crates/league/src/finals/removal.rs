//! Taking an entrant out of a final, and putting it back.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

use maze_arena::os::try_lock;
use serde::Deserialize;
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use super::{FOLDER, Final};
use crate::entrants::Entrant;
use crate::error::{Error, Result};
use crate::league::League;

const REOPEN: &str = "`maze league reopen` sets it aside";

impl League {
    /// Takes `entrant` out of the final, if there is one. The caller has begun a transaction.
    pub(crate) fn disqualify(&self, entrant: &Entrant) -> Result<()> {
        let Some(mut plan) = self.drawn_final()? else { return Ok(()) };
        if plan.entries.iter().any(|entry| entry.entrant == entrant.id) {
            plan.disqualified.push(entrant.name.clone());
            plan.digests.insert(entrant.name.clone(), plan.digest(&entrant.name)?);
        }
        if plan.rules.group_size(plan.entrants()).is_err() {
            return Err(Error::invalid(format!("too few would be left in the final; {REOPEN}")));
        }
        self.set("final", &plan)?;
        if self.stored_result()?.is_some() {
            self.store_result()?;
        }
        self.write_plan(&plan)
    }

    /// Puts `entrant`, who has a bot, back in the final, if there is one. If the final went on while
    /// its code was not run, its games are dropped from the records, and the result is true. The
    /// caller has begun a transaction.
    pub(crate) fn requalify(&self, Entrant { id, name }: &Entrant) -> Result<bool> {
        let Some(mut plan) = self.drawn_final()? else { return Ok(false) };
        let Some(entry) = plan.entries.iter().find(|entry| entry.entrant == *id) else {
            return Err(Error::invalid(format!("the final was drawn without {name}; {REOPEN}")));
        };
        // A final that is under way would go on recording losses for the bot that it does not run.
        let lock = |path: &Path| {
            let file =
                File::options().read(true).append(true).open(path).map_err(Error::at(path))?;
            let busy = || Error::invalid("the final is being played; stop it, or let it end");
            try_lock(&file).then_some(()).ok_or_else(busy)
        };
        plan.records().iter().try_for_each(|path| lock(path))?;
        let lacks_games =
            plan.digests.remove(name) != Some(plan.digest(name)?) && entry.command.is_some();
        for path in plan.records().iter().filter(|_| lacks_games) {
            drop_games(path, name, &self.folder.join(FOLDER)).map_err(Error::at(path))?;
        }
        plan.disqualified.retain(|other| other != name);
        self.set("final", &plan)?;
        if self.stored_result()?.is_some() && !lacks_games {
            self.store_result()?;
        }
        self.write_plan(&plan).map(|()| lacks_games)
    }
}

impl Final {
    /// A digest of the recorded games of the bot `name`, in any order.
    fn digest(&self, name: &str) -> Result<u64> {
        let mut sum = 0u64;
        for path in self.records() {
            let add = |line: &[u8], is_own| {
                if is_own {
                    let hash = *Sha256::digest(line).first_chunk().expect("it has 32 bytes");
                    sum = sum.wrapping_add(u64::from_le_bytes(hash));
                }
                Ok(())
            };
            read_lines(&path, name, add).map_err(Error::at(&path))?;
        }
        Ok(sum)
    }
}

/// Rewrites the record at `path`, in `folder`, without the games of the bot `name`.
fn drop_games(path: &Path, name: &str, folder: &Path) -> io::Result<()> {
    let mut copy = NamedTempFile::new_in(folder)?;
    read_lines(path, name, |line, is_own| if is_own { Ok(()) } else { copy.write_all(line) })?;
    copy.as_file().sync_all()?;
    Ok(copy.persist(path).map(drop)?)
}

/// Passes on each line of the record at `path`, and whether it is a game or run of the bot `name`.
fn read_lines(
    path: &Path,
    name: &str,
    mut on_line: impl FnMut(&[u8], bool) -> io::Result<()>,
) -> io::Result<()> {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Names {
        players: Vec<String>,
        bot: String,
    }
    let (mut file, mut line) = (BufReader::new(File::open(path)?), Vec::new());
    while file.read_until(b'\n', &mut line)? > 0 {
        let Names { players, bot } = serde_json::from_slice(&line).unwrap_or_default();
        on_line(&line, bot == name || players.iter().any(|player| player == name))?;
        line.clear();
    }
    Ok(())
}
