//! The `--bot` options, and stopping bots on Ctrl-C.
