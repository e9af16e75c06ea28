//! `maze league log` and `export`

use std::path::Path;

use anyhow::ensure;

use super::{Folder, csv};
use crate::log::log;
use crate::text::{counted, printable};

/// Prints the uploads of the entrant `name`, or else everyone's, in the order of their arrival.
pub(crate) fn print_log(folder: &Folder, name: Option<&str>) -> anyhow::Result<()> {
    let league = folder.open()?;
    let mut entrants = match name {
        Some(name) => vec![league.entrant(name)?],
        None => league.members()?.into_iter().map(|member| member.entrant).collect(),
    };
    entrants.dedup();
    let mut uploads = Vec::new();
    for entrant in &entrants {
        uploads.extend(league.upload_log(entrant)?.into_iter().rev().map(|it| (entrant, it)));
    }
    uploads.sort_by_key(|(_, upload)| upload.arrived);
    Ok(csv::print_log(&uploads)?)
}

pub(crate) fn export(folder: &Folder, out: &Path) -> anyhow::Result<()> {
    let exported = folder.open()?.export(out)?;
    let mut written = 0;
    for (entrant, result) in &exported {
        match result {
            Ok(()) => written += 1,
            Err(cause) => log(printable(&format!("warning: {}: {cause}", entrant.name))),
        }
    }
    let out = printable(&out.to_string_lossy());
    log(format_args!("Wrote the code of {} to {out}.", counted(written, "entrant")));
    ensure!(written == exported.len() as u64, "the code of the others is incomplete");
    Ok(())
}
