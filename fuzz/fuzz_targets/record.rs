//! Whatever follows a record's header is counted or refused, and never brings a report down.

#![no_main]

use std::path::Path;

use maze_arena::batch::Tally;
use maze_arena::labyrinth::matches::Standings;
use maze_arena::mouse::batch::Scoreboard;
use maze_arena::record::{Error, GameKind, Problem, Reader};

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
    let plan: Option<T::Plan> = reader.settings()?;
    let mut tally = T::new(plan.as_ref());
    let replay = |entry| T::replay(plan.as_ref(), entry).map_err(Problem::Replay);
    reader.scan(replay, |_, row| {
        tally.add(&row);
        Ok::<_, Error>(())
    })?;
    Ok(tally)
}
