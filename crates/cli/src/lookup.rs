//! Finding the game or run of `--only` in a record.

use anyhow::bail;
use maze_arena::batch::labels;
use maze_arena::labyrinth::batch::GameRecord;
use maze_arena::mouse::batch::RunRecord;
use maze_arena::record::{self, Entry, Reader};

use crate::text::printable;

/// Why a search did not read to the end.
enum Break<E> {
    Found(Box<E>),
    Failed(record::Error),
}

impl<E> From<record::Error> for Break<E> {
    fn from(error: record::Error) -> Self {
        Self::Failed(error)
    }
}

/// Finds the game `wanted`, and gives its players the labels that a report would.
pub(crate) fn find_game(reader: &mut Reader, wanted: u64) -> anyhow::Result<GameRecord> {
    let is_batch = reader.header().settings.is_some();
    let number = |game: &GameRecord| game.number().filter(|_| is_batch || game.hosted.is_some());
    let mut game = find(reader, wanted, number)?;
    game.players = labels(&game.players);
    Ok(game)
}

pub(crate) fn find_run(reader: &mut Reader, wanted: u64) -> anyhow::Result<RunRecord> {
    let is_batch = reader.header().settings.is_some();
    find(reader, wanted, |run: &RunRecord| is_batch.then_some(run.row.index))
}

/// The first entry whose `number` is `wanted`. One that has none goes by its position in the file.
fn find<E: Entry>(
    reader: &mut Reader,
    wanted: u64,
    number: impl Fn(&E) -> Option<u64>,
) -> anyhow::Result<E> {
    let mut count = 0;
    let searched = reader.scan(Ok, |_, entry: E| {
        if number(&entry).unwrap_or(count) == wanted {
            return Err(Break::Found(Box::new(entry)));
        }
        count += 1;
        Ok(())
    });
    let file = printable(&reader.path().to_string_lossy());
    match searched {
        Err(Break::Found(entry)) => Ok(*entry),
        Err(Break::Failed(error)) => Err(error.into()),
        Ok(()) => bail!("none of the {count} entries of {file} has the number {wanted}"),
    }
}
