//! Labyrinth, the sliding-tile board game.
