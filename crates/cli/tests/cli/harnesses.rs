//! The test harnesses.
