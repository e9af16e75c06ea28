//! Reading a stream of JSON values, with errors that name the location.

use std::io::{self, Read};

use serde::de::DeserializeOwned;
use serde_json::de::StrRead;

/// The most bytes that [`read`] accepts: many times the largest state, however it is indented.
const MAX_BYTES: usize = 16 << 20;

/// Why JSON input was refused.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The source failed.
    #[error("cannot read the input: {0}")]
    Unreadable(io::Error),
    /// The source is over the limit.
    #[error("the input is over the limit of {} MB", MAX_BYTES >> 20)]
    TooLong,
    /// A value is missing, malformed or invalid.
    #[error("{location}: {cause}")]
    Invalid {
        /// Which value, and the path within it.
        location: String,
        /// What is wrong, with the line and column.
        cause: serde_json::Error,
    },
    /// Something follows the last value.
    #[error("more input follows the last value, at line {} column {}: remove it", .0.line(), .0.column())]
    Trailing(serde_json::Error),
}

/// Reads all of `source`, up to 16 MB, and has `take` pick out its values.
///
/// ```
/// use maze_labyrinth::{Direction, Rotation, json};
///
/// let both = |values: &mut json::Values| {
///     Ok((values.take::<Direction>("the direction")?, values.take::<Rotation>("the degree")?))
/// };
/// assert_eq!(json::read(&br#""UP" 90"#[..], both)?, (Direction::Up, Rotation::Quarter));
///
/// let error = json::read(&br#""UP" 45"#[..], both).unwrap_err();
/// assert!(error.to_string().starts_with("the degree: invalid value: integer `45`"));
/// # Ok::<(), json::Error>(())
/// ```
pub fn read<T>(
    source: impl Read,
    take: impl FnOnce(&mut Values<'_>) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut bytes = Vec::with_capacity(16 << 10);
    source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(Error::Unreadable)?;
    if bytes.len() > MAX_BYTES {
        return Err(Error::TooLong);
    }
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    // Files joined by `cat` may each start with a byte-order mark.
    let text = text.replace('\u{feff}', "");
    let mut values = Values(serde_json::Deserializer::from_str(&text));
    let taken = take(&mut values)?;
    values.0.end().map_err(Error::Trailing)?;
    Ok(taken)
}

/// JSON values with any white space, or none, between them.
pub struct Values<'a>(serde_json::Deserializer<StrRead<'a>>);

impl Values<'_> {
    /// The next value. `name` is what an error calls it.
    pub fn take<T: DeserializeOwned>(&mut self, name: &str) -> Result<T, Error> {
        if self.0.end().is_ok() {
            let cause = serde::de::Error::custom("it is missing; the input ends before it");
            return Err(Error::Invalid { location: name.to_owned(), cause });
        }
        serde_path_to_error::deserialize(&mut self.0).map_err(|error| {
            let location = match error.path().iter().len() {
                0 => name.to_owned(),
                _ => format!("{name}, at {}", error.path().to_string().escape_debug()),
            };
            Error::Invalid { location, cause: error.into_inner() }
        })
    }
}
