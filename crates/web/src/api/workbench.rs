//! Editing a maze, and running bots in it.

use std::sync::Mutex;

use axum::Json;
use axum::extract::{Path, State};
use maze_arena::bot::Bot;
use maze_arena::mouse::batch::Config;
use maze_mouse::{Kind, Until};
use serde::Deserialize;
use ts_rs::TS;

use super::mouse::{MazeChoice, bot_run};
use super::request::{Shared, Source, blocking};
use crate::app::App;
use crate::error::{ApiError, Result};
use crate::mouse::{BotRun, Edit, RunReplay, Snapshot, Workbench, WorkbenchView};

pub(super) async fn open(
    State(app): Shared,
    Json(choice): Json<MazeChoice>,
) -> Result<Json<usize>> {
    blocking(move || {
        let (name, maze, start) = choice.find(&app)?;
        let start = start.unwrap_or(maze.starts()[0]);
        // Servers share drafts, so the id is random. It has 53 bits, to be exact in JavaScript.
        let id = (rand::random::<u64>() >> 11) as usize;
        app.workbenches.insert(id, Mutex::new(Workbench::new(id, name, maze, start)));
        Ok(id)
    })
    .await
}

pub(super) async fn view(State(app): Shared, Path(id): Path<usize>) -> Result<Json<WorkbenchView>> {
    with_workbench(&app, id, |workbench| Ok(Json(workbench.view())))
}

pub(super) async fn edit(
    State(app): Shared,
    Path(id): Path<usize>,
    Json(edit): Json<Edit>,
) -> Result<Json<WorkbenchView>> {
    with_workbench(&app, id, |workbench| {
        workbench.edit(edit, &app.drafts).map(|()| Json(workbench.view()))
    })
}

/// The maze as a file.
pub(super) async fn file(
    State(app): Shared,
    Path((id, format)): Path<(usize, String)>,
) -> Result<Vec<u8>> {
    let format = format.parse().map_err(ApiError::invalid)?;
    with_workbench(&app, id, |workbench| {
        workbench.draft.now.maze.to_bytes(format).map_err(ApiError::invalid)
    })
}

#[derive(Deserialize, TS)]
pub(crate) struct NewBotRun {
    /// An index into the lobby's explorers.
    bot: usize,
    /// An index into the lobby's contests.
    contest: Option<usize>,
    /// The chance that a reading is wrong.
    #[serde(default)]
    misread: f64,
}

pub(super) async fn start(
    State(app): Shared,
    Path(id): Path<usize>,
    Json(new): Json<NewBotRun>,
) -> Result<Json<Source>> {
    blocking(move || {
        let (name, maze, start) = with_workbench(&app, id, |it| {
            Ok((it.draft.name.clone(), it.maze(new.misread), it.draft.now.start))
        })?;
        let contest =
            |index| app.contests.get(index).copied().ok_or_else(|| ApiError::not_found("contest"));
        let contest =
            new.contest.filter(|_| maze.kind() == Kind::Walls).map(contest).transpose()?;
        let config = Config { contest, ..app.run_limits.clone() };
        let run = match app.explorers.get(new.bot) {
            Some(&Bot::House(house)) => {
                BotRun::finished(Snapshot::of_house(house, name, maze, start, config.rules()))?
            }
            Some(Bot::Command(command)) => {
                if let Some(port) = command.port() {
                    app.bot_runs.all().iter().for_each(|(_, run)| run.give_up(port));
                }
                // As in mms, a bot in a wall maze may go on to make speed runs.
                let until = if maze.kind() == Kind::Walls { Until::Exit } else { Until::Goal };
                BotRun::start(command.clone(), Config { until, ..config }, name, maze, start)?
            }
            _ => return Err(ApiError::not_found("bot")),
        };
        Ok(Source::Bot(app.bot_runs.add(run)))
    })
    .await
}

#[derive(Deserialize, TS)]
pub(crate) struct Advance {
    /// How many motions the page wants to show.
    motions: u32,
    /// The last frame that it has.
    frame: usize,
}

pub(super) async fn advance(
    State(app): Shared,
    Path(source): Path<Source>,
    Json(Advance { motions, frame }): Json<Advance>,
) -> Result<Json<RunReplay>> {
    blocking(move || {
        let run = bot_run(&app, source)?;
        run.advance(motions);
        run.replay(frame)
    })
    .await
}

pub(super) async fn reset(State(app): Shared, Path(source): Path<Source>) -> Result<Json<()>> {
    blocking(move || bot_run(&app, source).map(|run| run.press_reset())).await
}

/// Stops a bot's run and frees it, drawings included, since the page cannot return to it.
pub(super) async fn stop(State(app): Shared, Path(source): Path<Source>) -> Result<Json<()>> {
    let Source::Bot(id) = source else { return Err(ApiError::not_found("run")) };
    blocking(move || {
        app.bot_runs.remove(id).map(|run| run.stop()).ok_or_else(|| ApiError::not_found("run"))
    })
    .await
}

fn with_workbench<T>(
    app: &App,
    id: usize,
    action: impl FnOnce(&mut Workbench) -> Result<T>,
) -> Result<T> {
    let reopen = || {
        let workbench = Workbench::of_draft(id, app.drafts.read(id)?);
        Some(app.workbenches.insert(id, Mutex::new(workbench)))
    };
    let workbench = app.workbenches.get(id).or_else(reopen);
    let workbench = workbench.ok_or_else(|| ApiError::not_found("maze"))?;
    let mut workbench = workbench.lock().map_err(ApiError::internal)?;
    workbench.refresh(&app.drafts);
    action(&mut workbench)
}
