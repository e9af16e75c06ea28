//! Players on the far side of a socket or a pipe.
