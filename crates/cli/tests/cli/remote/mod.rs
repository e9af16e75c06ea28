//! Labyrinth over real sockets and pipes.

mod check;
mod clients;
mod commands;
mod hosting;
mod offenders;
mod serve;
mod sign_up;
mod starters;
mod support;
