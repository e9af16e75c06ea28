//! `maze input`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, anyhow, bail, ensure};
use maze_arena::labyrinth::batch::GameRecord;
use maze_arena::labyrinth::remote::Outgoing;
use maze_arena::mouse::batch::RunRecord;
use maze_arena::mouse::remote::environment;
use maze_arena::record::{self, Entry, GameKind, Reader};
use maze_labyrinth::Call;

use crate::arguments::{invalid, usage_error};
use crate::batch::printable;
use crate::log::log;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    maze input games.jsonl --only 3 --turn 12 | python3 bot.py\n  \
    maze input runs.jsonl --only 5 > input.txt")]
pub(crate) struct Args {
    /// A record file
    file: PathBuf,
    /// The number of the game or run, from 0
    #[arg(long, value_name = "I")]
    only: u64,
    /// Labyrinth: whose input [default: the player of --turn, or the only command]
    #[arg(long, value_name = "NAME")]
    bot: Option<String>,
    /// Labyrinth: end with the call for this turn, counted from 1 over all the players
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    turn: Option<u32>,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let mut reader = Reader::open(&args.file)?;
    let mut out = BufWriter::new(io::stdout().lock());
    match reader.header().game {
        GameKind::Labyrinth => {
            let game = find(&mut reader, args.only, GameRecord::number)?;
            write_calls(&mut out, &game, &args)?;
        }
        GameKind::Mouse if args.bot.is_some() || args.turn.is_some() => {
            return Err(usage_error("--bot and --turn are for Labyrinth; --only picks a run"));
        }
        GameKind::Mouse => write_replies(&mut out, &find_run(&mut reader, args.only)?)?,
    }
    Ok(out.flush()?)
}

/// The run with the index `wanted`. Outside a batch, that is its position in the file.
pub(crate) fn find_run(reader: &mut Reader, wanted: u64) -> anyhow::Result<RunRecord> {
    let is_batch = reader.header().settings.is_some();
    find(reader, wanted, |run: &RunRecord| is_batch.then_some(run.row.index))
}

/// The entry whose `number` is `wanted`. One that has none goes by its position in the file.
pub(crate) fn find<E: Entry>(
    reader: &mut Reader,
    wanted: u64,
    number: impl Fn(&E) -> Option<u64>,
) -> anyhow::Result<E> {
    let (mut found, mut count) = (None, 0);
    reader.scan(Ok, |_, entry: E| {
        if found.is_none() && number(&entry).unwrap_or(count) == wanted {
            found = Some(entry);
        }
        count += 1;
        Ok::<_, record::Error>(())
    })?;
    let file = printable(&reader.path().to_string_lossy());
    found.with_context(|| format!("none of the {count} entries of {file} has the number {wanted}"))
}

fn write_calls(out: &mut impl Write, record: &GameRecord, args: &Args) -> anyhow::Result<()> {
    let damaged = |cause| anyhow!("game {} does not replay: {cause}", args.only);
    record.verify().map_err(damaged)?;
    let (start, transcript) = (record.start(), record.transcript());
    let (start, transcript) = (start.map_err(damaged)?, transcript.map_err(damaged)?);
    if let Some(turn) = args.turn.filter(|&turn| turn > record.turns) {
        let cause = format!("the game has {} turns", record.turns);
        return Err(invalid("--turn", &turn.to_string(), cause));
    }
    let (mut replay, mut calls) = (transcript.replay(start), Vec::new());
    while let Some((seat, call)) = replay.game().due() {
        calls.push((seat, serde_json::to_string(&Outgoing(call))?));
        if matches!(call, Call::TakeTurn(_)) && args.turn == Some(replay.game().turns() + 1) {
            break;
        }
        replay.next().context("the record ends before the game does")?;
    }
    let seat = match (&args.bot, calls.last(), &record.call_times[..]) {
        (Some(name), ..) => record.players.iter().position(|player| player == name),
        (None, Some(&(seat, _)), _) if args.turn.is_some() => Some(seat),
        (None, _, [only_command]) => Some(only_command.seat),
        _ => None,
    };
    let players = printable(&record.players.join(", "));
    let seat = seat.ok_or_else(|| usage_error(format_args!("give --bot one of {players}")))?;
    let last = calls.last().filter(|_| args.turn.is_some());
    let is_command = record.call_times.iter().any(|times| times.seat == seat);
    if let Some((&(mover, _), turn)) = last.zip(args.turn)
        && (mover != seat || !is_command)
    {
        log(format_args!("Turn {turn} is that of {}.", printable(&record.players[mover])));
    }
    let own = calls.iter().filter(|(called, _)| *called == seat);
    Ok(own.into_iter().try_for_each(|(_, call)| writeln!(out, "{call}"))?)
}

fn write_replies(out: &mut impl Write, record: &RunRecord) -> anyhow::Result<()> {
    let Some(replies) = &record.replies else {
        bail!(
            "the record has no input of {}: it is not a command, or an earlier release ran it; \
             repeat the run with --only and --out",
            printable(&record.row.bot)
        );
    };
    let variables = environment(&record.layout, record.trace.start).into_iter();
    let variables: Vec<_> =
        variables.map(|(name, value)| format!("{name}={}", shell_words::quote(&value))).collect();
    log(format_args!("The bot also had the environment {}", variables.join(" ")));
    replies.iter().try_for_each(|reply| writeln!(out, "{reply}"))?;
    ensure!(!replies.is_cut(), "the record keeps only the first million replies of a run");
    Ok(())
}
