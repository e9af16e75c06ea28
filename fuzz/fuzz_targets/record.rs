//! Whatever follows a record's header is counted or refused, and never brings a report down.

#![no_main]

use std::path::Path;

use maze_arena::batch::{Loader, Tally};
use maze_arena::labyrinth::batch::Standings;
use maze_arena::mouse::batch::Scoreboard;
use maze_arena::record::{Error, GameKind, Reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(reader) = Reader::new(Path::new("fuzz.jsonl"), bytes) else { return };
    let summary = match reader.header().game {
        GameKind::Labyrinth => tally(reader).map(|it: Standings| serde_json::to_vec(&it.summary())),
        GameKind::Mouse => tally(reader).map(|it: Scoreboard| serde_json::to_vec(&it.summary())),
    };
    match summary {
        Ok(json) => assert!(json.is_ok()),
        Err(error) => assert!(error.to_string().contains("fuzz.jsonl")),
    }
});

fn tally<T: Tally>(mut reader: Reader<&[u8]>) -> Result<T, Error> {
    let mut loader = Loader::new(&reader)?;
    loader.read(&mut reader, |_| (), |_: &T, _, _, ()| Ok::<_, Error>(()))?;
    Ok(loader.finish().0)
}
