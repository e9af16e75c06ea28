//! `maze mouse play`, `show`, `generate` and `convert`, and bots in child processes.

mod board;
mod convert;
mod generate;
mod hunt;
mod pipe;
mod remote;
mod show;
mod terminal;

/// Its centre is sealed off.
const SEALED: &str =
    "________\n|      |\n| XXXX |\n| X  X |\n| X  X |\n| XXXX |\n|      |\n========";
