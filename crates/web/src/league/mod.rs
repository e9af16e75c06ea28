//! The server of `maze league serve`: open to strangers, and so apart from the local one.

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
