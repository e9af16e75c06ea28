//! `maze league play` and `serve`

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::time::{Duration, Instant};

use anyhow::Context;
use maze_arena::batch::{Options, Progress};
use maze_arena::bot::Sandbox;
use maze_league::{Length, Runner};

use super::{Folder, PORT, table};
use crate::batch::new_bar;
use crate::log::log;
use crate::signals::stop_on_signals;
use crate::text::counted;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  maze league play club --games 1000")]
pub(crate) struct Play {
    #[command(flatten)]
    folder: Folder,
    /// How many more games, or runs of a mouse
    #[arg(long, value_name = "N")]
    games: u64,
    #[command(flatten)]
    threads: Threads,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    maze league serve club\n  \
    maze league serve club --url https://league.example.org")]
pub(crate) struct Serve {
    #[command(flatten)]
    folder: Folder,
    /// The address to listen on; 0.0.0.0 opens the page to the network, without TLS
    #[arg(long, value_name = "H", default_value = "127.0.0.1")]
    host: String,
    /// The port, or 0 for any that is free
    #[arg(long, value_name = "P", default_value_t = PORT)]
    port: u16,
    /// The address that entrants open, if a proxy offers the page; it is remembered for links
    #[arg(long, value_parser = super::url)]
    url: Option<String>,
    /// Games a minute among versions that have each played 2,000; with 0 the league then rests
    #[arg(long, value_name = "N", default_value_t = 0)]
    rate: u32,
    #[command(flatten)]
    threads: Threads,
}

#[derive(clap::Args)]
pub(super) struct Threads {
    /// How many to play at once (default: one for each core)
    #[arg(long, value_name = "T")]
    pub(super) threads: Option<usize>,
}

impl Threads {
    pub(super) fn count(&self) -> anyhow::Result<usize> {
        Ok(Options { threads: self.threads, ..Options::default() }.thread_count()?)
    }
}

pub(crate) fn play(args: Play) -> anyhow::Result<()> {
    let (runner, threads) = (Runner::new(args.folder.open()?)?, args.threads.count()?);
    let (stop, began) = (stop_on_signals()?, Instant::now());
    let bar = new_bar("games", Progress { done: 0, resumed: 0, planned: args.games });
    let length = Length::Games(args.games);
    let played = runner.play(length, threads, &stop, &|_| (), |done| bar.set_position(done))?;
    drop(bar);
    let seconds = began.elapsed().as_secs_f64();
    table::write_text(&args.folder.open()?.leaderboard()?)?;
    log(format_args!("Played {} in {seconds:.2} s.", counted(played, "game")));
    if played < args.games {
        std::process::exit(crate::signals::INTERRUPTED);
    }
    Ok(())
}

pub(crate) fn serve(args: Serve) -> anyhow::Result<()> {
    let (league, threads) = (args.folder.open()?, args.threads.count()?);
    let (runner, stop) = (Runner::new(args.folder.open()?)?, stop_on_signals()?);
    let (host, port) = (args.host, args.port);
    let listener = TcpListener::bind((&*host, port))
        .with_context(|| format!("cannot listen on {host}, port {port}"))?;
    let mut address = listener.local_addr()?;
    if address.ip().is_unspecified() {
        address = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), address.port());
    }
    args.url.iter().try_for_each(|url| league.set_url(url))?;
    // Errors are ignored: only later links need the address, so a full disk need not stop serving.
    let _ = league.set_address(&format!("http://{address}"));
    let report = |error: &maze_league::Error| log(format_args!("error: {error}"));
    maze_web::serve_league(league.folder(), listener, league.url()?.as_deref(), report)?;
    writeln!(io::stdout(), "http://{address}/")?;
    if let Err(missing) = Sandbox::probe() {
        log(format_args!(
            "warning: {missing}. Here uploads are refused, and only house bots can play."
        ));
    }
    log("serving the league; press Ctrl-C to stop");
    let pace = Duration::from_secs(60).checked_div(args.rate);
    runner.play(Length::Endless { pace }, threads, &stop, &report, |_| ())?;
    Ok(())
}
