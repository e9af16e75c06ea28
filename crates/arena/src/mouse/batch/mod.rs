//! Many runs of the same bots.
