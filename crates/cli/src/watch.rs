//! The `--watch` option of the commands that referee games.

use maze_arena::labyrinth::remote::SeatedGame;
use maze_labyrinth::{Answer, Game};
use maze_web::{Broadcast, Options, Server};
use tempfile::TempPath;

use crate::log::log;
use crate::signals::stop_on_signals;
use crate::web::{browse, keep_serving};

// Shows games on the page as they are refereed, if the user asks for that.
#[derive(clap::Args)]
pub(crate) struct Watch {
    /// Show the games live in a browser, and keep showing them until Ctrl-C
    #[arg(long)]
    watch: bool,
    /// The page's port on 127.0.0.1 [default: a free one]
    #[arg(long, value_name = "PORT", requires = "watch")]
    watch_port: Option<u16>,
    /// Print the page's address, but start no browser
    #[arg(long, requires = "watch")]
    no_open: bool,
    #[arg(skip)]
    server: Option<Server>,
    #[arg(skip)]
    redirect: Option<TempPath>,
}

impl Watch {
    pub(crate) fn open(&mut self) -> anyhow::Result<()> {
        if self.watch {
            let port = self.watch_port.unwrap_or(0);
            let server = Server::start(Options { port, ..Options::default() })?;
            let url = self.server.insert(server).live_url();
            log(format_args!("watch at {url}"));
            if !self.no_open {
                self.redirect = browse(&url);
            }
        }
        Ok(())
    }

    pub(crate) fn broadcast(&self, names: &[String], start: &Game) -> Option<Broadcast> {
        Some(self.server.as_ref()?.broadcast(names.to_vec(), start))
    }

    pub(crate) fn on_answer(&self, seated: &SeatedGame) -> impl FnMut(&Game, &Answer) + use<> {
        let broadcast = self.broadcast(&seated.names, &seated.game);
        move |_, answer| broadcast.iter().for_each(|broadcast| broadcast.send(answer))
    }

    /// Keeps serving any page until Ctrl-C, since a game can end before the page has loaded.
    pub(crate) fn keep_open(&self) -> anyhow::Result<()> {
        if self.server.is_some() {
            keep_serving(&stop_on_signals()?);
        }
        Ok(())
    }
}
