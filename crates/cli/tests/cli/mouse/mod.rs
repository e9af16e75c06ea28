//! `maze mouse`, apart from batches.
