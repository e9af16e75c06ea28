//! This process's arguments, with what a Unix shell would have done to them.

use std::env;
use std::ffi::OsString;

use glob::{MatchOptions, glob_with};

/// The program and its arguments. Single quotes work in cmd too, and wildcards are expanded.
pub fn args_os() -> impl Iterator<Item = OsString> {
    join_quoted(&env::args_os().collect::<Vec<_>>()).into_iter().flat_map(expand)
}

/// Joins the arguments between single quotes, which cmd does not treat as quotes. An argument that
/// contains a space was already unquoted, and is left alone.
fn join_quoted(mut arguments: &[OsString]) -> Vec<OsString> {
    let mut joined = Vec::new();
    while let Some(first) = arguments.first() {
        let words = arguments.iter().map_while(|it| it.to_str().filter(|it| !it.contains(' ')));
        let (count, argument) = quoted(words).unwrap_or_else(|| (1, first.clone()));
        joined.push(argument);
        arguments = &arguments[count..];
    }
    joined
}

/// If `words` begin with text in single quotes, how many of them it takes, and that text.
fn quoted<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<(usize, OsString)> {
    let (mut count, mut text) = (1, words.next()?.strip_prefix('\'')?.to_owned());
    while !text.ends_with('\'') {
        text.extend([" ", words.next()?]);
        count += 1;
    }
    text.pop();
    Some((count, text.into()))
}

/// The files that match `argument`, or else itself. Quoted patterns expand too, since no file name
/// contains `*` or `?`, and a folder with spaces has to be quoted.
fn expand(argument: OsString) -> Vec<OsString> {
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    let pattern = argument.to_str().filter(|text| text.contains(['*', '?']));
    let paths = pattern.and_then(|it| glob_with(&it.replace('[', "[[]"), options).ok());
    let paths: Vec<_> = paths.into_iter().flatten().flatten().map(OsString::from).collect();
    if paths.is_empty() { vec![argument] } else { paths }
}
