//! What there is to play and to watch.

use axum::Json;
use axum::extract::State;
use maze_mouse::{Kind, Style};
use serde::Serialize;
use ts_rs::TS;

use super::files::Description;
use super::request::{Shared, Source};
use crate::labyrinth::Feed;

#[derive(Serialize, TS)]
pub(super) struct Lobby {
    bots: Vec<String>,
    styles: Vec<MazeStyle>,
    files: Vec<Description>,
    games: Vec<ListedGame>,
    broadcasts: Vec<ListedGame>,
    runs: Vec<ListedRun>,
}

#[derive(Serialize, TS)]
struct MazeStyle {
    name: &'static str,
    description: &'static str,
    #[ts(type = "MazeKind")]
    kind: Kind,
}

#[derive(Serialize, TS)]
struct ListedGame {
    source: Source,
    names: Vec<String>,
    turns: u32,
    live: bool,
}

#[derive(Serialize, TS)]
struct ListedRun {
    source: Source,
    name: String,
    live: bool,
}

impl ListedGame {
    fn new(source: Source, feed: &Feed) -> Self {
        let history = feed.snapshot();
        let (names, turns) = (history.names().to_vec(), history.now().turns());
        Self { source, names, turns, live: feed.is_live() }
    }
}

pub(super) async fn lobby(State(app): Shared) -> Json<Lobby> {
    let runs = app.runs.all().into_iter().filter_map(|(id, run)| {
        let run = run.lock().ok()?;
        let name = run.maze_name().to_owned();
        Some(ListedRun { source: Source::Run(id), name, live: !run.is_over() })
    });
    Json(Lobby {
        bots: app.bots.iter().map(ToString::to_string).collect(),
        styles: Style::ALL
            .map(|style| MazeStyle {
                name: style.name(),
                description: style.description(),
                kind: style.kind(),
            })
            .into(),
        files: app.documents.all().iter().map(|(id, file)| Description::new(*id, file)).collect(),
        games: (app.games.all().iter())
            .map(|(id, game)| ListedGame::new(Source::Game(*id), game.feed()))
            .collect(),
        broadcasts: (app.broadcasts.all().iter())
            .map(|(id, feed)| ListedGame::new(Source::Live(*id), feed))
            .collect(),
        runs: runs.collect(),
    })
}
