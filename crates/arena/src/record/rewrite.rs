//! Replacing a record by a copy with another header and its lines in order.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use serde::Deserialize;
use tempfile::NamedTempFile;

use super::entry::encode;
use super::error::{Error, Problem};
use super::header::Header;
use super::reader::{Reader, parse};
use crate::os;

#[derive(Deserialize)]
struct Indexed {
    index: u64,
}

/// Rewrites a record with `header`, and its lines with indices below `end` in order. The file is
/// replaced in one step, so a crash or a full disk leaves it as it was.
pub(super) fn rewrite(path: &Path, header: &Header, end: u64) -> Result<(), Error> {
    let (mut reader, mut lines) = (Reader::open(path)?, Vec::new());
    reader.scan_lines(
        |line| parse(line).map(|Indexed { index }| index),
        |start, index| {
            lines.push((index, start));
            Ok::<_, Error>(())
        },
    )?;
    lines.retain(|&(index, _)| index < end);
    lines.sort_unstable_by_key(|&(index, _)| index);
    let mut copy = || -> io::Result<()> {
        let target = path.canonicalize()?;
        let mut copy = BufWriter::new(NamedTempFile::new_in(target.parent().unwrap_or(&target))?);
        copy.write_all(&encode(header))?;
        for &(_, start) in &lines {
            copy.write_all(&reader.line_at(start).map_err(io::Error::other)?)?;
        }
        let copy = copy.into_inner()?;
        copy.as_file().set_permissions(fs::metadata(&target)?.permissions())?;
        copy.as_file().sync_data()?;
        os::replace(copy, &target)
    };
    copy().map_err(|error| Problem::Write(error).in_file(path))
}
