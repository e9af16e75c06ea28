//! Labyrinth bots over TCP and pipes.
