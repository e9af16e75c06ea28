//! Starting, playing and watching Labyrinth games.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, Query, State};
use maze_arena::labyrinth::batch::DealConfig;
use maze_labyrinth::{Direction, Game, Rotation, Size, Slide};
use serde::Deserialize;
use ts_rs::TS;

use super::request::{Shared, Source, blocking};
use crate::app::App;
use crate::error::{ApiError, Result};
use crate::labyrinth::{
    self, Choice, Decision, Feed, Frame, History, LocalGame, Log, Preview, StepAnalysis,
};

#[derive(Deserialize, TS)]
pub(crate) struct NewGame {
    start: Start,
    /// By seat: an index into the lobby's bots, or none for the human.
    seats: Vec<Option<usize>>,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "lowercase")]
enum Start {
    Deal { rows: usize, columns: usize, goals: usize },
    Resume { source: Source, frame: usize },
}

pub(super) async fn start(State(app): Shared, Json(new): Json<NewGame>) -> Result<Json<Source>> {
    blocking(move || {
        let seed = rand::random();
        let game = match new.start {
            Start::Deal { rows, columns, goals } => {
                let size = Size::new(rows, columns).map_err(ApiError::invalid)?;
                let deal = DealConfig { size, goals }.for_players(new.seats.len());
                deal.map_err(|error| ApiError::invalid(error.to_string().replace('`', "")))?
                    .game(seed)
            }
            Start::Resume { source, frame } => {
                Game::new(history(&app, source)?.reveal(frame)?.to_setup())
                    .map_err(ApiError::internal)?
            }
        };
        let bot =
            |index: usize| app.bots.get(index).cloned().ok_or_else(|| ApiError::not_found("bot"));
        let bots = new.seats.into_iter().map(|seat| seat.map(bot).transpose());
        app.start_game(game, bots.collect::<Result<_>>()?, seed).map(Source::Game)
    })
    .await
}

/// How much of the log the page already has.
#[derive(Deserialize)]
pub(super) struct Since {
    steps: Option<usize>,
    version: Option<usize>,
}

/// Returns the whole log at once or, given a `version`, long-polls for what follows it.
pub(super) async fn log(
    State(app): Shared,
    Path(source): Path<Source>,
    Query(Since { steps, version }): Query<Since>,
) -> Result<Json<Log>> {
    let Json(mut feed) = blocking(move || feed(&app, source)).await?;
    if let Some(version) = version {
        feed.wait_beyond(version).await;
    }
    let live = feed.is_live();
    blocking(move || Ok(Log::new(&feed.snapshot(), steps.unwrap_or(0), live))).await
}

pub(super) async fn frame(
    State(app): Shared,
    Path((source, frame)): Path<(Source, usize)>,
) -> Result<Json<Frame>> {
    blocking(move || Frame::new(&*history(&app, source)?, frame)).await
}

/// The referee's state at `frame`, for saving to a file.
pub(super) async fn state(
    State(app): Shared,
    Path((source, frame)): Path<(Source, usize)>,
) -> Result<Json<Game>> {
    blocking(move || history(&app, source)?.reveal(frame)).await
}

#[derive(Deserialize)]
pub(super) struct Insertion {
    index: u8,
    direction: Direction,
    /// In degrees. `Rotation` deserializes only from a JSON number, not from query text.
    rotation: u16,
}

pub(super) async fn preview(
    State(app): Shared,
    Path((source, frame)): Path<(Source, usize)>,
    Query(Insertion { index, direction, rotation }): Query<Insertion>,
) -> Result<Json<Preview>> {
    let rotation = Rotation::from_degrees(rotation);
    let rotation = rotation.ok_or_else(|| ApiError::invalid("a tile turns by quarters"))?;
    let history = local_game(&app, source)?.human_to_move(frame)?;
    Preview::new(&history, Slide { index, direction }, rotation).map(Json)
}

/// The turn that the analysis will call best, from what the human has seen.
pub(super) async fn hint(
    State(app): Shared,
    Path((source, frame)): Path<(Source, usize)>,
) -> Result<Json<Option<Choice>>> {
    let history = local_game(&app, source)?.human_to_move(frame)?;
    blocking(move || labyrinth::hint(&history)).await
}

/// The analysis of each step of a game.
pub(super) async fn analysis(
    State(app): Shared,
    Path(source): Path<Source>,
) -> Result<Json<Vec<StepAnalysis>>> {
    // `waiting` is dropped with the request, so a long analysis stops when the page is left.
    let waiting = Arc::new(());
    let weak = Arc::downgrade(&waiting);
    blocking(move || labyrinth::analyse(&*history(&app, source)?, || weak.strong_count() > 0)).await
}

/// The frame that another turn would have led to. The game stays as it is.
pub(super) async fn alternative(
    State(app): Shared,
    Path((source, frame)): Path<(Source, usize)>,
    Json(decision): Json<Decision>,
) -> Result<Json<Frame>> {
    blocking(move || labyrinth::alternative(&*history(&app, source)?, frame, decision)).await
}

pub(super) async fn turn(
    State(app): Shared,
    Path((source, frame)): Path<(Source, usize)>,
    Json(decision): Json<Decision>,
) -> Result<Json<()>> {
    local_game(&app, source)?.submit(frame, decision).map(Json)
}

fn local_game(app: &App, source: Source) -> Result<Arc<LocalGame>> {
    let Source::Game(id) = source else { return Err(ApiError::not_found("game")) };
    app.games.get(id).ok_or_else(|| ApiError::not_found("game"))
}

fn feed(app: &App, source: Source) -> Result<Feed> {
    match source {
        Source::Live(id) => {
            app.broadcasts.get(id).as_deref().cloned().ok_or_else(|| ApiError::not_found("game"))
        }
        Source::File(id, entry) => app.document(id)?.game(entry),
        _ => Ok(local_game(app, source)?.feed.clone()),
    }
}

fn history(app: &App, source: Source) -> Result<Arc<History>> {
    Ok(feed(app, source)?.snapshot())
}
