//! Looking up a house explorer, a style of maze or a format by its name.

use std::fmt::Display;

/// A name that is not among the choices.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownName(String);

/// Finds the item of `all` named `wanted`, in any letter case. The error calls the items `noun`.
pub(crate) fn find<T: Copy + Display>(
    all: &[T],
    noun: &str,
    wanted: &str,
) -> Result<T, UnknownName> {
    all.iter().copied().find(|it| it.to_string().eq_ignore_ascii_case(wanted)).ok_or_else(|| {
        let names = all.iter().map(T::to_string).collect::<Vec<_>>().join(", ");
        UnknownName(format!("no {noun} is called {wanted:?}; choose one of {names}"))
    })
}
