//! Hidden mazes, walked or watched, and what the page is shown of them.

mod film;
mod picture;
mod walk;

pub(crate) use film::{Film, Performance};
pub(crate) use walk::{Key, Sight, Walk};
