//! What there is to play and to watch.

use axum::Json;
use axum::extract::State;
use maze_arena::batch::labels;
use maze_arena::labyrinth::batch::DealConfig;
use maze_labyrinth::{Deal, Size};
use maze_mouse::{Kind, Style};
use serde::Serialize;
use ts_rs::TS;

use super::files::Description;
use super::request::{Shared, Source};
use crate::labyrinth::Feed;
use crate::mouse::{Draft, HumanRun};

const MAX_OPPONENTS: usize = 5;

#[derive(Serialize, TS)]
pub(crate) struct Lobby {
    bots: Vec<String>,
    /// The default rows, columns and extra goals.
    deal: (u8, u8, usize),
    /// By the number of opponents and then of rows: the fewest columns with which a game is dealt.
    columns: Vec<Vec<Option<usize>>>,
    explorers: Vec<String>,
    contests: Vec<String>,
    styles: Vec<MazeStyle>,
    files: Vec<Description>,
    games: Vec<ListedGame>,
    broadcasts: Vec<ListedGame>,
    runs: Vec<ListedRun>,
    workbenches: Vec<ListedWorkbench>,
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
    rows: u8,
    columns: u8,
    turns: u32,
    live: bool,
    /// Their seats, once the game is over.
    winners: Option<Vec<usize>>,
}

#[derive(Serialize, TS)]
struct ListedRun {
    source: Source,
    name: String,
    width: u8,
    height: u8,
    moves: f64,
    live: bool,
    solved: bool,
}

#[derive(Serialize, TS)]
struct ListedWorkbench {
    id: usize,
    name: String,
    width: u8,
    height: u8,
    unsaved: bool,
}

impl ListedGame {
    fn new(source: Source, feed: &Feed) -> Self {
        let history = feed.snapshot();
        let (names, turns) = (history.names.clone(), history.now().turns());
        let size = history.now().state().board().size();
        let (rows, columns) = (size.rows(), size.columns());
        let winners = history.is_over().then(|| history.now().winners().collect());
        Self { source, names, rows, columns, turns, live: feed.is_live(), winners }
    }
}

impl ListedRun {
    fn new(source: Source, human: &HumanRun) -> Self {
        let (run, map) = (human.run(), human.run().maze().map());
        Self {
            source,
            name: human.maze_name.clone(),
            width: map.width(),
            height: map.height(),
            moves: run.moves(),
            live: run.ending().is_none(),
            solved: run.moves_to_goal().is_some(),
        }
    }
}

impl ListedWorkbench {
    fn new(id: usize, draft: &Draft) -> Self {
        let (name, map) = (draft.name.clone(), draft.now.maze.map());
        Self { id, name, width: map.width(), height: map.height(), unsaved: draft.is_unsaved() }
    }
}

fn fewest_columns(players: usize) -> Vec<Option<usize>> {
    let fits =
        |rows, columns| Size::new(rows, columns).is_ok_and(|it| Deal::new(it, players, 0).is_ok());
    let sides = 0..=Size::MAX_SIDE;
    sides.clone().map(|rows| sides.clone().find(|&columns| fits(rows, columns))).collect()
}

pub(super) async fn lobby(State(app): Shared) -> Json<Lobby> {
    let runs = (app.runs.all().into_iter())
        .filter_map(|(id, run)| Some(ListedRun::new(Source::Run(id), &*run.lock().ok()?)));
    let drafts = app.drafts.all();
    let others = (app.workbenches.all().into_iter())
        .filter(|(id, _)| drafts.iter().all(|(kept, _)| kept != id))
        .filter_map(|(id, it)| Some(ListedWorkbench::new(id, &it.lock().ok()?.draft)));
    let DealConfig { size, goals } = DealConfig::default();
    Json(Lobby {
        deal: (size.rows(), size.columns(), goals),
        columns: (0..=MAX_OPPONENTS).map(|opponents| fewest_columns(opponents + 1)).collect(),
        bots: app.labels.clone(),
        explorers: labels(&app.explorers),
        contests: app.contests.iter().map(ToString::to_string).collect(),
        styles: Style::ALL
            .map(|style| MazeStyle {
                name: style.name(),
                description: style.description(),
                kind: style.kind(),
            })
            .into(),
        files: app.documents.all().iter().map(|(id, file)| Description::new(*id, file)).collect(),
        games: (app.games.all().iter())
            .map(|(id, game)| ListedGame::new(Source::Game(*id), &game.feed))
            .collect(),
        broadcasts: (app.broadcasts.all().iter())
            .map(|(id, feed)| ListedGame::new(Source::Live(*id), feed))
            .collect(),
        runs: runs.collect(),
        workbenches: others
            .chain(drafts.iter().map(|(id, draft)| ListedWorkbench::new(*id, draft)))
            .collect(),
    })
}
