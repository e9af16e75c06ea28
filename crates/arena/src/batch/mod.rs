//! Many games or runs on many threads.
