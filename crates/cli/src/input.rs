//! `maze input`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, anyhow, bail, ensure};
use maze_arena::labyrinth::batch::GameRecord;
use maze_arena::labyrinth::remote::Outgoing;
use maze_arena::mouse::batch::RunRecord;
use maze_arena::mouse::remote::environment;
use maze_arena::record::{GameKind, Reader};
use maze_labyrinth::{Call, Game, Transcript};

use crate::arguments::{invalid, usage_error};
use crate::log::log;
use crate::lookup::{find_game, find_run};
use crate::text::printable;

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
        GameKind::Labyrinth => write_calls(&mut out, &find_game(&mut reader, args.only)?, &args)?,
        GameKind::Mouse if args.bot.is_some() || args.turn.is_some() => {
            return Err(usage_error("--bot and --turn are for Labyrinth; --only picks a run"));
        }
        GameKind::Mouse => write_replies(&mut out, &find_run(&mut reader, args.only)?)?,
    }
    Ok(out.flush()?)
}

fn write_calls(out: &mut impl Write, record: &GameRecord, args: &Args) -> anyhow::Result<()> {
    let damaged = |cause| anyhow!("game {} does not replay: {cause}", args.only);
    let (start, transcript) = record.verify().map_err(damaged)?;
    if let Some(turn) = args.turn.filter(|&turn| turn > record.turns) {
        let cause = format!("the game has {} turns", record.turns);
        return Err(invalid("--turn", &turn.to_string(), cause));
    }
    let mover = replay_calls(&transcript, start.clone(), args.turn, |_, _| Ok(()))?;
    let seat = match (&args.bot, &record.call_times[..]) {
        (Some(name), _) => record.players.iter().position(|player| player == name),
        (None, [only_command]) => mover.or(Some(only_command.seat)),
        (None, _) => mover,
    };
    let players = printable(&record.players.join(", "));
    let seat = seat.ok_or_else(|| usage_error(format_args!("give --bot one of {players}")))?;
    let is_command = record.call_times.iter().any(|times| times.seat == seat);
    if let Some((mover, turn)) = mover.zip(args.turn)
        && (mover != seat || !is_command)
    {
        log(format_args!("Turn {turn} is that of {}.", printable(&record.players[mover])));
    }
    replay_calls(&transcript, start, args.turn, |called, call| {
        if called == seat {
            serde_json::to_writer(&mut *out, &Outgoing(call))?;
            writeln!(out)?;
        }
        Ok(())
    })?;
    Ok(())
}

/// Passes each call and its seat to `visit`, up to turn `last_turn`. Returns that turn's seat.
fn replay_calls(
    transcript: &Transcript,
    start: Game,
    last_turn: Option<u32>,
    mut visit: impl FnMut(usize, Call) -> io::Result<()>,
) -> anyhow::Result<Option<usize>> {
    let mut replay = transcript.replay(start);
    while let Some((seat, call)) = replay.game().due() {
        visit(seat, call)?;
        if matches!(call, Call::TakeTurn(_)) && last_turn == Some(replay.game().turns() + 1) {
            return Ok(Some(seat));
        }
        replay.next().context("the record ends before the game does")?;
    }
    Ok(None)
}

fn write_replies(out: &mut impl Write, record: &RunRecord) -> anyhow::Result<()> {
    let Some(replies) = &record.replies else {
        bail!(
            "the record has no input of {}: it is not a command, or an earlier release ran it; \
             repeat the run with --only and --out",
            printable(&record.row.bot)
        );
    };
    let variables = environment(&record.layout, record.trace.start, record.trace.rules).into_iter();
    let variables: Vec<_> =
        variables.map(|(name, value)| format!("{name}={}", shell_words::quote(&value))).collect();
    log(format_args!("The bot also had the environment {}", variables.join(" ")));
    replies.iter().try_for_each(|reply| writeln!(out, "{reply}"))?;
    ensure!(!replies.is_cut(), "the record keeps only the first million replies of a run");
    Ok(())
}
