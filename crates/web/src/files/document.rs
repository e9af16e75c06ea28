//! An open file, whose kind is detected from its content.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;

use maze_arena::bot::escape;
use maze_arena::record::{self, GameKind, Problem, Reader};
use maze_labyrinth::{Answer, Call, Game, json};
use maze_mouse::Maze;

use super::games::Games;
use super::runs::Runs;
use crate::error::{ApiError, Result};
use crate::labyrinth::{Feed, History};

/// The size limit for an upload or a pipe, each of which is copied to a temporary file.
pub(crate) const MAX_COPY_BYTES: u64 = 2 << 30;

/// The size limit for a saved state or a maze.
const MAX_SMALL_BYTES: u64 = 16 << 20;

/// An open record file, saved Labyrinth state or maze.
pub struct Document {
    pub(crate) name: String,
    pub(crate) content: Content,
}

pub(crate) enum Content {
    Games(Box<Games>),
    Runs(Box<Runs>),
    State(Feed),
    Maze(Maze),
}

/// Why a file cannot be shown. The message begins with the file's name.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct OpenError(String);

impl From<record::Error> for OpenError {
    fn from(error: record::Error) -> Self {
        Self(maze_arena::as_flags(&error.to_string()))
    }
}

impl OpenError {
    fn unreadable(name: &str, cause: &io::Error) -> Self {
        Self(format!("{name}: {cause}; check the file's name and permissions"))
    }

    pub(crate) fn too_long(name: &str) -> Self {
        let limit = MAX_COPY_BYTES >> 30;
        Self(format!("{name}: over {limit} GB; give its path to maze web instead"))
    }
}

impl Document {
    /// Reads the file at `path`. A record is replayed and indexed, and its lines stay on the disk.
    pub fn open(path: &Path) -> Result<Self, OpenError> {
        let name = escape(path.as_os_str().as_encoded_bytes());
        let unreadable = |cause| OpenError::unreadable(&name, &cause);
        let mut file = File::open(path).map_err(unreadable)?;
        if !file.metadata().map_err(unreadable)?.is_file() {
            let mut copy = tempfile::tempfile().map_err(unreadable)?;
            let length = io::copy(&mut file.take(MAX_COPY_BYTES + 1), &mut copy);
            if length.map_err(unreadable)? > MAX_COPY_BYTES {
                return Err(OpenError::too_long(&name));
            }
            file = copy;
        }
        Self::read(name, file)
    }

    pub(crate) fn read(name: String, mut file: File) -> Result<Self, OpenError> {
        let unreadable = |cause| OpenError::unreadable(&name, &cause);
        file.rewind().map_err(unreadable)?;
        let input = BufReader::new(file.try_clone().map_err(unreadable)?);
        let content = match Reader::new(Path::new(&name), input) {
            Ok(reader) => match reader.header().game {
                GameKind::Labyrinth => Content::Games(Box::new(Games::read(reader)?)),
                GameKind::Mouse => Content::Runs(Box::new(Runs::read(reader)?)),
            },
            Err(as_record @ record::Error { problem: Problem::NotARecord, .. }) => {
                let mut bytes = Vec::new();
                file.rewind().map_err(unreadable)?;
                file.take(MAX_SMALL_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
                state_or_maze(&name, &bytes, as_record)?
            }
            Err(error) => return Err(error.into()),
        };
        Ok(Self { name, content })
    }

    /// Warnings about the file, such as entries missing from a record.
    pub fn warnings(&self) -> Vec<String> {
        match &self.content {
            Content::Games(games) => games.listing.warnings.clone(),
            Content::Runs(runs) => runs.listing.warnings.clone(),
            Content::State(_) => Vec::new(),
            Content::Maze(maze) => {
                maze.warning().map(|text| format!("{}: {text}", self.name)).into_iter().collect()
            }
        }
    }

    pub(crate) fn game(&self, entry: usize) -> Result<Feed> {
        match &self.content {
            Content::Games(games) => games.game(entry),
            Content::State(feed) if entry == 0 => Ok(feed.clone()),
            _ => Err(ApiError::not_found("game")),
        }
    }

    pub(crate) fn runs(&self) -> Result<&Runs> {
        match &self.content {
            Content::Runs(runs) => Ok(runs),
            _ => Err(ApiError::not_found("run")),
        }
    }

    pub(crate) fn maze(&self) -> Result<&Maze> {
        match &self.content {
            Content::Maze(maze) => Ok(maze),
            _ => Err(ApiError::not_found("maze")),
        }
    }
}

/// Parses a saved state or a maze. On failure, reports the error for the likeliest kind of file.
fn state_or_maze(name: &str, bytes: &[u8], as_record: record::Error) -> Result<Content, OpenError> {
    let as_state = match json::read(bytes, |values| values.take::<Game>("the saved state")) {
        Ok(game) => {
            let names = (1..=game.seats()).map(|number| format!("Player {number}")).collect();
            let mut history = History::new(names, None, game);
            // Acknowledge the pending calls, so that a game saved at its end shows as over.
            while let Some((_, Call::Setup { .. } | Call::Win(_))) = history.now().due() {
                history.push(&Answer::Done);
            }
            return Ok(Content::State(Feed::finished(history)));
        }
        Err(error) => error,
    };
    Maze::parse(bytes).map(Content::Maze).map_err(|as_maze| {
        let visible = bytes.iter().copied().filter(u8::is_ascii_graphic);
        let opening: String = visible.take(200).map(char::from).collect();
        if opening.contains("\"format\":") {
            return as_record.into();
        }
        let cause =
            if opening.contains("{\"") { as_state.to_string() } else { as_maze.to_string() };
        OpenError(format!("{name}: {cause}; choose a record file, a saved state or a maze"))
    })
}
