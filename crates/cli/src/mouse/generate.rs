//! `maze mouse generate`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use maze_mouse::Style;

use super::files;
use crate::arguments::usage_error;
use crate::log::log;
use crate::text::counted;

const MAX_COUNT: u64 = 1_000_000;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  maze mouse generate --kind rooms --size 12
  maze mouse generate --kind contest --size 16 --count 100 --seed 1 --out practice")]
pub(crate) struct Args {
    /// The kind of maze
    #[arg(long, value_name = "K", default_value = "corridors", ignore_case = true, value_parser = kinds())]
    kind: Style,
    /// Cells on a side: even and up to 22 for blocks, up to 64 for walls [default: 22 or 16]
    #[arg(long, value_name = "SIDE")]
    size: Option<u32>,
    /// How many mazes to write to the folder
    #[arg(long, value_name = "C", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=MAX_COUNT))]
    count: u64,
    /// The same seed always gives the same mazes [default: drawn and printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The folder to write to; no file is ever overwritten [default: print one maze]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

fn kinds() -> impl TypedValueParser<Value = Style> {
    let values = Style::ALL.map(|style| PossibleValue::new(style.name()).help(style.description()));
    PossibleValuesParser::new(values).try_map(|name| name.parse::<Style>())
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let side = args.size.map_or(args.kind.usual_side(), |size| size.try_into().unwrap_or(u8::MAX));
    // A drawn seed has only 32 bits, since it goes into the names of the files.
    let seed = args.seed.unwrap_or_else(|| rand::random::<u32>().into());
    let generate = |index| args.kind.generate(side, seed, index).map_err(usage_error);
    let first = generate(0)?;
    if args.count > 1 && args.out.is_none() {
        return Err(usage_error("several mazes need a folder; add --out DIR"));
    }
    if args.seed.is_none() {
        log(format_args!("seed {seed}"));
    }
    let Some(folder) = &args.out else { return Ok(write!(io::stdout(), "{first}")?) };

    files::create_folder(folder)?;
    for index in 0..args.count {
        let name = format!("{}-{side}-seed{seed}-{index:03}.txt", args.kind);
        files::save(generate(index)?.to_string().as_bytes(), &folder.join(name))?;
    }
    Ok(writeln!(io::stdout(), "{} in {}", counted(args.count, "maze"), folder.display())?)
}
