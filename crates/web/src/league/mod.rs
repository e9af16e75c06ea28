//! The server of `maze league serve`. It is public, so it is kept separate from the local server.

mod api;
mod briefing;
mod owner;
mod queue;
mod recent;
mod replay;
mod server;
mod site;
mod upload;

pub use server::serve_league;
#[cfg(test)]
pub(crate) use {api::Home, owner::Owner, owner::Uploads, upload::Accepted};
