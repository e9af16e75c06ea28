//! `maze labyrinth harness`: the programs that JSON test cases are written for.

mod local;
mod network;

use std::io::{self, Write};
use std::time::Duration;
use std::{panic, thread};

use maze_labyrinth::referee::PLAYER_THREAD;

use crate::arguments::{seconds, seconds_or_zero};
use crate::watch::Watch;

#[derive(clap::Args)]
#[command(
    subcommand_value_name = "NAME",
    after_help = "Example:\n  maze labyrinth harness xchoice < 5/Tests/0-in.json\n\n\
                  Called through a link named after a harness, maze is that harness."
)]
pub(crate) struct Args {
    #[command(subcommand)]
    harness: Harness,
    /// How long a player may take over one call
    #[arg(long, global = true, value_name = "SECONDS", default_value = "4", value_parser = seconds)]
    timeout: Duration,
    /// How long each of xserver's two sign-up periods lasts
    #[arg(long, global = true, value_name = "SECONDS", default_value = "20", value_parser = seconds_or_zero)]
    wait: Duration,
    /// How long xclients pauses between clients
    #[arg(long, global = true, value_name = "SECONDS", default_value = "3", value_parser = seconds_or_zero)]
    stagger: Duration,
    /// Where xserver listens, and where xclients looks for it
    #[arg(long, global = true, default_value = "127.0.0.1")]
    host: String,
}

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(crate) enum Harness {
    /// Board, Coordinate: the reachable coordinates
    #[command(after_help = "Example:\n  cat board.json start.json | maze labyrinth harness xboard")]
    Xboard,
    /// State, Index, Direction, Degree: what the first player can reach after that slide
    #[command(
        after_help = "Example:\n  (cat state.json; echo '0 \"LEFT\" 90') | maze labyrinth harness xstate"
    )]
    Xstate,
    /// Strategy, State, Coordinate: the strategy's choice for that goal
    #[command(after_help = "Example:\n  maze labyrinth harness xchoice < 5/Tests/0-in.json")]
    Xchoice,
    /// Player specs, RefereeState: the winners
    #[command(
        after_help = "Example:\n  cat players.json saved.json | maze labyrinth harness xgames"
    )]
    Xgames(Watch),
    /// Player specs, RefereeState: the winners and the ejected
    #[command(after_help = "Example:\n  cat players.json saved.json | maze labyrinth harness xbad")]
    Xbad(Watch),
    /// The same as xbad, for cases with players who never return
    #[command(
        after_help = "Example:\n  cat players.json saved.json | maze labyrinth harness xbad2 --timeout 1"
    )]
    Xbad2(Watch),
    /// RefereeState: the winners and the ejected, among clients who sign up over TCP
    #[command(after_help = "Example:\n  maze labyrinth harness xserver 15000 < saved.json")]
    Xserver {
        /// The port to listen on; 0 picks a free one and names it on standard error
        port: u16,
        #[command(flatten)]
        watch: Watch,
    },
    /// Player specs: plays each as a client of a server, and prints nothing
    #[command(after_help = "Example:\n  maze labyrinth harness xclients 15000 < players.json")]
    Xclients {
        /// The server's port
        port: u16,
        /// The server's host [default: that of --host]
        #[arg(value_name = "HOST")]
        server: Option<String>,
    },
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    silence_player_panics();
    match args.harness {
        Harness::Xboard => print(&local::xboard()?),
        Harness::Xstate => print(&local::xstate()?),
        Harness::Xchoice => print(&local::xchoice()?),
        Harness::Xgames(mut watch) => {
            print(&local::xbad(args.timeout, &mut watch)?.0)?;
            watch.keep_open()
        }
        Harness::Xbad(mut watch) | Harness::Xbad2(mut watch) => {
            print(&local::xbad(args.timeout, &mut watch)?)?;
            watch.keep_open()
        }
        Harness::Xserver { port, mut watch } => {
            print(&network::xserver((&args.host, port), args.wait, args.timeout, &mut watch)?)?;
            watch.keep_open()
        }
        Harness::Xclients { port, server } => {
            network::xclients((&server.unwrap_or(args.host), port), args.stagger)
        }
    }
}

/// Keeps a test player's panic off standard error, where its ejection is explained anyway.
fn silence_player_panics() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if thread::current().name() != Some(PLAYER_THREAD) {
            report(panic);
        }
    }));
}

fn print(result: &impl serde::Serialize) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(result)?)?)
}
