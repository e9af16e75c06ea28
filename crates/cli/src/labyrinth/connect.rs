//! `maze labyrinth connect`

use std::io::{self, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use maze_arena::bot::{Bot, Pool, Stop};
use maze_arena::labyrinth::remote::{BotPlayer, Client, Name, SessionEnd, dial};
use maze_labyrinth::House;

use super::tcp::look_up;
use crate::arguments::{invalid, seconds};
use crate::bots::BotOptions;
use crate::log::log;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    maze labyrinth connect 127.0.0.1:15000 --bot euclid\n  \
    maze labyrinth connect 127.0.0.1:15000 --bot 'mine=python3 bot.py' --games 10")]
pub(crate) struct Args {
    /// Where the server listens
    #[arg(value_name = "HOST:PORT", value_parser = host_and_port)]
    server: (String, u16),
    #[command(flatten)]
    bot: BotOptions,
    /// The name to sign up with [default: the bot's]
    #[arg(long)]
    name: Option<Name>,
    /// How many games to play, signing up anew for each
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// How long a command may take over one call
    #[arg(long, value_name = "SECONDS", default_value = "4", value_parser = seconds)]
    timeout: Duration,
}

fn host_and_port(text: &str) -> Result<(String, u16), &'static str> {
    match text.rsplit_once(':').map(|(host, port)| (host, port.parse::<u16>())) {
        Some((host, Ok(port @ 1..))) if !host.is_empty() => Ok((host.to_owned(), port)),
        _ => Err("write a host and a port, as in 127.0.0.1:15000"),
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let bot = args.bot.resolve_one::<House>("euclid")?;
    let name = args.name.map_or_else(|| own_name(&bot), Ok)?;
    let (host, port) = args.server;
    let addresses = look_up(&host, port)?;
    let (pool, mut unfinished) = (Pool::default(), 0);
    for game in 0..args.games {
        // The bot starts before sign-up, so that a command that cannot start takes no seat.
        let mut player = BotPlayer::start(&bot, game, args.timeout, Some(&pool), &Stop::new())?;
        player.wait_for_start();
        let end = Client::sign_up_bot(dial_until_up(&addresses)?, &name, &bot)?
            .relay(&mut player, |invalid| log(format_args!("skipped a message: {invalid}")))
            .with_context(|| format!("{host}:{port} is not a Labyrinth server (check the port)"))?;
        unfinished += u64::from(!matches!(end, SessionEnd::Finished(_)));
        let outcome = match end {
            SessionEnd::Finished(true) => "won".to_owned(),
            SessionEnd::Finished(false) => "lost".to_owned(),
            SessionEnd::Dropped => {
                "was dropped in mid-game; the server's log may say why".to_owned()
            }
            SessionEnd::Failed(method, fault) => format!("failed in {method}: {fault}"),
            SessionEnd::NoGame => bail!(
                "the server hung up before a game began: it may be full, or short of players; \
                 try again"
            ),
        };
        // Ignore errors: the games and the exit code matter even if the output is closed.
        let _ = writeln!(io::stdout(), "{name} {outcome}");
    }
    ensure!(unfinished == 0, "{name} did not finish {unfinished} of its {} games", args.games);
    Ok(())
}

fn own_name(bot: &Bot<House>) -> anyhow::Result<Name> {
    let name = if let Bot::House(house) = bot { house.name() } else { &bot.to_string() };
    let refuse = |rule| invalid("--bot", name, format_args!("on a server {rule}; add --name"));
    name.parse().map_err(refuse)
}

fn dial_until_up(addresses: &[SocketAddr]) -> io::Result<TcpStream> {
    dial(addresses, Some(Instant::now())).or_else(|error| {
        log(format_args!("waiting for the server to come up ({error}); Ctrl-C gives up"));
        dial(addresses, None)
    })
}
