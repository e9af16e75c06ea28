//! An mms bot in a child process.
