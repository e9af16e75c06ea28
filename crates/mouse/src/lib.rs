//! The hidden maze.
