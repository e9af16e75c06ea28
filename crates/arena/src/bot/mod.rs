//! Naming, starting, talking to and stopping a bot.
