//! Playing the hidden maze, and watching runs.

use std::sync::Mutex;

use axum::Json;
use axum::extract::{Path, Query, State};
use maze_mouse::{House, Style};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::request::{Shared, Source, blocking};
use crate::app::App;
use crate::error::{ApiError, Result};
use crate::mouse::{FinishedRun, HumanRun, Key, PlayerView, RunReplay};

#[derive(Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub(super) enum NewRun {
    Generate { style: String, side: u8 },
    File(usize),
}

pub(super) async fn start(State(app): Shared, Json(new): Json<NewRun>) -> Result<Json<Source>> {
    let (name, maze) = match new {
        NewRun::Generate { style, side } => {
            let style: Style = style.parse().map_err(ApiError::invalid)?;
            (style.to_string(), style.generate(side, rand::random(), 0).map_err(ApiError::invalid)?)
        }
        NewRun::File(id) => {
            let document = app.document(id)?;
            (document.name.clone(), document.maze()?.clone())
        }
    };
    let start = maze.starts()[rand::random_range(0..maze.starts().len())];
    Ok(Json(Source::Run(app.runs.add(Mutex::new(HumanRun::new(name, &maze, start))))))
}

pub(super) async fn view(
    State(app): Shared,
    Path(source): Path<Source>,
) -> Result<Json<PlayerView>> {
    with_run(&app, source, |run| Json(run.view()))
}

pub(super) async fn press(
    State(app): Shared,
    Path((source, actions)): Path<(Source, u32)>,
    Json(key): Json<Key>,
) -> Result<Json<PlayerView>> {
    with_run(&app, source, |run| run.press(actions, key).map(|()| Json(run.view())))?
}

#[derive(Deserialize)]
pub(super) struct ReplayQuery {
    house: Option<String>,
}

/// The run itself, or that of a `house` explorer from the same start.
pub(super) async fn replay(
    State(app): Shared,
    Path(source): Path<Source>,
    Query(ReplayQuery { house }): Query<ReplayQuery>,
) -> Result<Json<RunReplay>> {
    blocking(move || {
        let run = finished_run(&app, source)?;
        RunReplay::new(match house {
            Some(name) => run.by(name.parse().map_err(ApiError::invalid)?),
            None => run,
        })
    })
    .await
}

/// The runs that can be shown beside a run.
#[derive(Serialize, TS)]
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

fn finished_run(app: &App, source: Source) -> Result<FinishedRun> {
    match source {
        Source::File(id, entry) => app.document(id)?.runs()?.run(entry),
        _ => with_run(app, source, |run| run.reveal())?,
    }
}

fn with_run<T>(app: &App, source: Source, action: impl FnOnce(&mut HumanRun) -> T) -> Result<T> {
    let Source::Run(id) = source else { return Err(ApiError::not_found("game")) };
    let run = app.runs.get(id).ok_or_else(|| ApiError::not_found("game"))?;
    let mut run = run.lock().map_err(ApiError::internal)?;
    Ok(action(&mut run))
}
