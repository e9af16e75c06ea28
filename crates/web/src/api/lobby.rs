//! What there is to play and to watch.

use axum::Json;
use axum::extract::State;
use maze_mouse::{Kind, Style};
use serde::Serialize;

use super::files::Description;
use super::request::{Shared, Source};
use crate::labyrinth::Feed;

#[derive(Serialize)]
pub(super) struct Lobby {
    bots: Vec<String>,
    styles: Vec<MazeStyle>,
    files: Vec<Description>,
    tables: Vec<ListedGame>,
    broadcasts: Vec<ListedGame>,
    walks: Vec<ListedWalk>,
}

#[derive(Serialize)]
struct MazeStyle {
    name: &'static str,
    description: &'static str,
    kind: Kind,
}

#[derive(Serialize)]
struct ListedGame {
    source: Source,
    names: Vec<String>,
    turns: u32,
    live: bool,
}

#[derive(Serialize)]
struct ListedWalk {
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
    let walks = app.walks.all().into_iter().filter_map(|(id, walk)| {
        let walk = walk.lock().ok()?;
        let name = walk.maze_name().to_owned();
        Some(ListedWalk { source: Source::Walk(id), name, live: !walk.is_over() })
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
        tables: (app.tables.all().iter())
            .map(|(id, table)| ListedGame::new(Source::Table(*id), table.feed()))
            .collect(),
        broadcasts: (app.broadcasts.all().iter())
            .map(|(id, feed)| ListedGame::new(Source::Live(*id), feed))
            .collect(),
        walks: walks.collect(),
    })
}
