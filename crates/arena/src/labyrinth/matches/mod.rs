//! Many games among the same bots.
