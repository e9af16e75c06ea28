//! The local server and its embedded page.
