//! Playing the hidden maze, and watching runs.

use std::sync::{Arc, Mutex};

use axum::Json;
use axum::extract::{Path, Query, State};
use maze_mouse::{House, Maze, Pose, Style};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::request::{Shared, Source, blocking};
use crate::app::App;
use crate::error::{ApiError, Result};
use crate::mouse::{BotRun, HumanRun, Key, PlayerView, RunReplay, Snapshot};

/// Where the maze of a new game or a workbench comes from.
#[derive(Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub(crate) enum MazeChoice {
    Generate { style: String, side: u8 },
    File(usize),
    Run(Source),
}

impl MazeChoice {
    /// The maze's name, the maze, and the start if that is chosen too.
    pub(super) fn find(self, app: &App) -> Result<(String, Maze, Option<Pose>)> {
        match self {
            Self::Generate { style, side } => {
                let style: Style = style.parse().map_err(ApiError::invalid)?;
                let maze = style.generate(side, rand::random(), 0).map_err(ApiError::invalid)?;
                Ok((style.to_string(), maze, None))
            }
            Self::File(id) => {
                let document = app.document(id)?;
                Ok((document.name.clone(), document.maze()?.clone(), None))
            }
            Self::Run(source) => {
                let Snapshot { maze_name, maze, report, .. } = snapshot(app, source)?;
                Ok((maze_name, maze, Some(report.trace.start)))
            }
        }
    }
}

pub(super) async fn start(
    State(app): Shared,
    Json(choice): Json<MazeChoice>,
) -> Result<Json<Source>> {
    blocking(move || {
        let (name, maze, start) = choice.find(&app)?;
        let maze = maze.with_sensor_errors(Default::default());
        let start = start.unwrap_or(maze.starts()[rand::random_range(0..maze.starts().len())]);
        Ok(Source::Run(app.runs.add(Mutex::new(HumanRun::new(name, &maze, start)))))
    })
    .await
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
        let run = snapshot(&app, source)?;
        match house {
            Some(name) => RunReplay::new(&run.rival(name.parse().map_err(ApiError::invalid)?)),
            None => RunReplay::new(&run),
        }
    })
    .await
}

/// The runs that can be shown beside a run.
#[derive(Serialize, TS)]
pub(crate) struct Rivals {
    /// The other runs of its file or league from the same start, by bot.
    recorded: Vec<(String, Source)>,
    house: Vec<String>,
}

impl Rivals {
    pub(crate) fn new(recorded: Vec<(String, Source)>) -> Self {
        Self { recorded, house: House::ALL.iter().rev().map(House::to_string).collect() }
    }
}

pub(super) async fn rivals(State(app): Shared, Path(source): Path<Source>) -> Result<Json<Rivals>> {
    blocking(move || {
        let mut recorded = Vec::new();
        if let Source::File(id, entry) = source {
            let rivals = app.document(id)?.runs()?.rivals(entry)?.into_iter();
            recorded.extend(rivals.map(|(bot, entry)| (bot, Source::File(id, entry))));
        }
        Ok(Rivals::new(recorded))
    })
    .await
}

fn snapshot(app: &App, source: Source) -> Result<Snapshot> {
    match source {
        Source::File(id, entry) => app.document(id)?.runs()?.run(entry),
        Source::Bot(_) => Ok(bot_run(app, source)?.snapshot()),
        _ => with_run(app, source, |run| run.reveal())?,
    }
}

pub(super) fn bot_run(app: &App, source: Source) -> Result<Arc<BotRun>> {
    let Source::Bot(id) = source else { return Err(ApiError::not_found("run")) };
    app.bot_runs.get(id).ok_or_else(|| ApiError::not_found("run"))
}

fn with_run<T>(app: &App, source: Source, action: impl FnOnce(&mut HumanRun) -> T) -> Result<T> {
    let Source::Run(id) = source else { return Err(ApiError::not_found("game")) };
    let run = app.runs.get(id).ok_or_else(|| ApiError::not_found("game"))?;
    let mut run = run.lock().map_err(ApiError::internal)?;
    Ok(action(&mut run))
}
