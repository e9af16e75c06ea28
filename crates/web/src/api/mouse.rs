//! Playing the hidden maze, and watching runs.

use std::sync::Mutex;

use axum::Json;
use axum::extract::{Path, Query, State};
use maze_mouse::{House, Style};
use serde::{Deserialize, Serialize};

use super::request::{Shared, Source, aside};
use crate::app::App;
use crate::mouse::{Film, Key, Performance, Sight, Walk};
use crate::refusal::{Refusal, Result};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum NewWalk {
    Generate { style: String, side: u8 },
    File(usize),
}

pub(super) async fn start(State(app): Shared, Json(new): Json<NewWalk>) -> Result<Json<Source>> {
    let (name, maze) = match new {
        NewWalk::Generate { style, side } => {
            let style: Style = style.parse().map_err(Refusal::invalid)?;
            (style.to_string(), style.generate(side, rand::random(), 0).map_err(Refusal::invalid)?)
        }
        NewWalk::File(id) => {
            let document = app.document(id)?;
            (document.name.clone(), document.maze()?.clone())
        }
    };
    let start = maze.starts()[rand::random_range(0..maze.starts().len())];
    Ok(Json(Source::Walk(app.walks.add(Mutex::new(Walk::new(name, &maze, start))))))
}

pub(super) async fn sight(State(app): Shared, Path(source): Path<Source>) -> Result<Json<Sight>> {
    with_walk(&app, source, |walk| Json(walk.sight()))
}

pub(super) async fn press(
    State(app): Shared,
    Path(source): Path<Source>,
    Json(key): Json<Key>,
) -> Result<Json<Sight>> {
    with_walk(&app, source, |walk| {
        walk.press(key);
        Json(walk.sight())
    })
}

#[derive(Deserialize)]
pub(super) struct Understudy {
    house: Option<String>,
}

/// The run itself, or what a `house` explorer makes of its start.
pub(super) async fn film(
    State(app): Shared,
    Path(source): Path<Source>,
    Query(Understudy { house }): Query<Understudy>,
) -> Result<Json<Film>> {
    aside(move || {
        let performance = performance(&app, source)?;
        Film::new(match house {
            Some(name) => performance.by(name.parse().map_err(Refusal::invalid)?),
            None => performance,
        })
    })
    .await
}

/// Who can be put beside a run.
#[derive(Serialize)]
pub(super) struct Rivals {
    /// The other runs of its file from the same start, by bot.
    recorded: Vec<(String, Source)>,
    house: Vec<String>,
}

pub(super) async fn rivals(State(app): Shared, Path(source): Path<Source>) -> Result<Json<Rivals>> {
    let mut recorded = Vec::new();
    if let Source::File(id, entry) = source {
        let rivals = app.document(id)?.runs()?.rivals(entry)?.into_iter();
        recorded.extend(rivals.map(|(bot, entry)| (bot, Source::File(id, entry))));
    }
    Ok(Json(Rivals { recorded, house: House::ALL.iter().rev().map(House::to_string).collect() }))
}

fn performance(app: &App, source: Source) -> Result<Performance> {
    match source {
        Source::File(id, entry) => app.document(id)?.runs()?.run(entry),
        _ => with_walk(app, source, |walk| walk.reveal())?,
    }
}

fn with_walk<T>(app: &App, source: Source, action: impl FnOnce(&mut Walk) -> T) -> Result<T> {
    let Source::Walk(id) = source else { return Err(Refusal::missing("game")) };
    let walk = app.walks.get(id).ok_or_else(|| Refusal::missing("game"))?;
    let mut walk = walk.lock().map_err(Refusal::failed)?;
    Ok(action(&mut walk))
}
