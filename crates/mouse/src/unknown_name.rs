//! Looking up a house explorer or a style of maze by its name.

/// A name that is not among the choices.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownName(String);

/// The one of `all` that is called `wanted`, in any letter case. `noun` says what they are.
pub(crate) fn find<T: Copy>(
    all: &[T],
    name: fn(T) -> &'static str,
    noun: &str,
    wanted: &str,
) -> Result<T, UnknownName> {
    all.iter().copied().find(|&it| name(it).eq_ignore_ascii_case(wanted)).ok_or_else(|| {
        let names = all.iter().copied().map(name).collect::<Vec<_>>().join(", ");
        UnknownName(format!("no {noun} is called {wanted:?}; choose one of {names}"))
    })
}
