//! `maze labyrinth serve`

use std::io;
use std::time::Duration;

use anyhow::bail;
use clap::builder::RangedU64ValueParser;
use maze_arena::as_flags;
use maze_arena::bot::Stop;
use maze_arena::labyrinth::batch::{DealConfig, GameRecord};
use maze_arena::labyrinth::remote::{Event, FinishedGame, History, Host};
use maze_arena::record::Writer;
use maze_labyrinth::Verdict;
use serde_json::json;

use super::printer::Printer;
use super::tcp::{CONNECTION_LIMIT, MAX_SEATS, MIN_SEATS, open_lobby};
use crate::arguments::{RecordOptions, seconds, seconds_or_zero};
use crate::bots::BotOptions;
use crate::signals::stop_on_signals;
use crate::text;
use crate::watch::Watch;

#[derive(clap::Args)]
#[command(
    mut_arg("bots", |bot| bot.help("A house player or NAME=COMMAND, to take a seat that is still empty after the wait")),
    after_help = "Examples:\n  \
        maze labyrinth serve --seats 2 --goals 7 --out games.jsonl\n  \
        maze labyrinth serve --bot euclid --wait 0    # each client plays Euclid at once"
)]
pub(crate) struct Args {
    /// The port to listen on; 0 picks a free one
    #[arg(long, default_value_t = 15000)]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// The most players in a game, from 2 to 6
    #[arg(long, default_value_t = MAX_SEATS, value_parser = count(MIN_SEATS, MAX_SEATS))]
    seats: usize,
    /// How long a game waits to fill up, from its first sign-up
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = seconds_or_zero)]
    wait: Duration,
    #[command(flatten)]
    fillers: BotOptions,
    /// How long a player may take over one call
    #[arg(long, value_name = "SECONDS", default_value = "4", value_parser = seconds)]
    timeout: Duration,
    #[command(flatten)]
    deal: DealConfig,
    /// The seed of the deals [default: drawn and printed]
    #[arg(long)]
    seed: Option<u64>,
    /// Exit after this many games [default: at Ctrl-C]
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// Close new connections while this many are open
    #[arg(long, value_name = "N", default_value_t = CONNECTION_LIMIT, value_parser = count(MAX_SEATS, 100_000))]
    max_connections: usize,
    #[command(flatten)]
    record: RecordOptions,
    /// Print each result as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    watch: Watch,
}

fn count(least: usize, most: usize) -> RangedU64ValueParser<usize> {
    (least as u64..=most as u64).into()
}

pub(crate) fn run(mut args: Args) -> anyhow::Result<()> {
    args.deal.for_players(args.seats)?;
    let host = Host {
        seats: args.seats,
        deal: args.deal,
        // The seed has all 64 bits, since a client could search a smaller range offline.
        seed: args.seed.unwrap_or_else(rand::random),
        wait: args.wait,
        fillers: args.fillers.resolve(&[])?,
        timeout: args.timeout,
        games: args.games.unwrap_or(u64::MAX),
    };
    let stop = stop_on_signals()?;
    host.check_fillers(&stop)?;
    let mut lobby = open_lobby((&args.host, args.port), args.max_connections, args.timeout, &stop)?;
    host.reserve_files(&mut lobby);
    args.watch.open()?;
    let mut history = History::default();
    let remember = |game: GameRecord| history.push(&game.players, game.hosted.as_ref());
    let mut record = args.record.open_and_visit(remember)?;

    // Without a record, results are lost once standard output fails, so the server then stops.
    let needs_output = record.is_none().then(|| stop.clone());
    let mut results =
        Printer::spawn(io::stdout(), move || needs_output.iter().for_each(Stop::request))?;
    let mut log = Printer::spawn(io::stderr(), || ())?;
    let (address, limit, seed) = (lobby.address(), lobby.limit(), host.seed);
    log.print(format_args!("listening on {address} for up to {limit} connections, seed {seed}"));
    let describe = if args.json { as_json } else { as_text };
    let mut recorded = Ok(());
    let report = |event| match event {
        Event::Arrived(arrival) => log.print(arrival),
        Event::Cancelled(cause) => log.print(as_flags(&format!("a game was cancelled: {cause}"))),
        Event::Finished(hosted, game) => {
            let result = describe(hosted.number, &game);
            // A result is recorded first, so that it is in the file by the time it is printed.
            if let (Some(record), Ok(())) = (&mut record, &recorded) {
                let mut entry = GameRecord::from(*game);
                entry.hosted = Some(hosted);
                recorded = record.append(&entry).inspect_err(|_| stop.request());
            }
            results.print(result);
        }
    };
    host.run(lobby, history, &stop, |game| args.watch.on_answer(game), report);

    let is_recorded = record.is_some();
    let recorded = recorded.and(record.map_or(Ok(()), Writer::close));
    let printed = results.finish(|| stop.is_requested());
    if let (Err(cause), true) = (&printed, is_recorded) {
        log.print(format_args!("not every result was printed: {cause}"));
    }
    let _ = log.finish(|| true);
    recorded?;
    if let (Err(cause), false) = (printed, is_recorded) {
        bail!("results were lost: {cause}; keep them with --out");
    }
    if stop.is_requested() { Ok(()) } else { args.watch.keep_open() }
}

fn as_text(number: u64, played: &FinishedGame) -> String {
    let Verdict { winners, ejected } = played.verdict();
    let winners = text::winners(&winners);
    let (players, turns) = (played.names.join(", "), played.end.turns());
    let mut lines = vec![format!("game {number} ({players}): {winners} won after {turns} turns")];
    lines.extend(ejected.iter().map(|(name, ejection)| format!("  {name} was {ejection}")));
    lines.join("\n")
}

fn as_json(number: u64, played: &FinishedGame) -> String {
    let Verdict { winners, ejected } = played.verdict();
    let ejected = ejected.iter().map(|(name, ejection)| {
        let (call, fault) = (ejection.method, &ejection.fault);
        json!({"name": name, "call": call, "reason": fault.kind, "detail": fault.detail})
    });
    let result = json!({
        "game": number,
        "players": played.names,
        "winners": winners,
        "ejected": ejected.collect::<Vec<_>>(),
        "turns": played.end.turns(),
    });
    result.to_string()
}
