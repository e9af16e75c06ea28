//! The board as the page is shown it. Every secret that leaves the server passes through here.

use maze_labyrinth::{
    Board, Coordinate, Fault, FaultKind, Game, Move, Rotation, Size, Slide, State, Turn,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::board_view::{SlideView, TileView};
use super::history::History;
use super::paths::ShortestPaths;
use crate::error::{ApiError, Result};

/// A tile's number, by row and then column.
type TileIndex = usize;

/// A [`Move`] as the page writes it. Where one is optional, none is a pass.
#[derive(Clone, Copy, Serialize, Deserialize, TS)]
pub(crate) struct Choice {
    slide: SlideView,
    #[ts(type = "number")]
    rotation: Rotation,
    to: TileIndex,
}

impl Choice {
    pub(super) fn new(Move { slide, rotation, to }: Move, size: Size) -> Self {
        Self { slide: slide.into(), rotation, to: size.index(to) }
    }

    pub(crate) fn of(turn: Turn, size: Size) -> Option<Self> {
        match turn {
            Turn::Move(made) => Some(Self::new(made, size)),
            Turn::Pass => None,
        }
    }
}

/// What the human does with a turn.
#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Decision {
    Pass,
    Resign,
    #[serde(untagged)]
    Move(Choice),
}

impl Decision {
    /// Converts the decision to an answer for the referee. Fails if it is illegal in `state`.
    pub(super) fn answer(self, state: &State) -> Result<Result<Turn, Fault>> {
        let turn = match self {
            Self::Resign => return Ok(Err(Fault::new(FaultKind::Resigned, "left the game"))),
            Self::Pass => Turn::Pass,
            Self::Move(Choice { slide, rotation, to }) => {
                let to = state.board().size().coordinates().nth(to);
                let to = to.ok_or_else(|| ApiError::invalid("the destination is off the board"))?;
                Turn::Move(Move { slide: slide.into(), rotation, to })
            }
        };
        state.check(turn).map_err(ApiError::invalid)?;
        Ok(Ok(turn))
    }
}

/// The board, the spare and the players.
#[derive(Serialize, TS)]
struct Scene {
    /// By row and then column.
    tiles: Vec<TileView>,
    spare: TileView,
    last: Option<SlideView>,
    pieces: Vec<Piece>,
}

#[derive(Serialize, TS)]
struct Piece {
    seat: usize,
    at: TileIndex,
    home: TileIndex,
    treasures: u32,
    /// Absent while it is secret.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    goal: Option<Goal>,
}

#[derive(Serialize, TS)]
struct Goal {
    at: TileIndex,
    homeward: bool,
}

impl Scene {
    /// The tiles of `state` and the players of `game`, each standing where `carry` puts it.
    fn new(
        history: &History,
        game: &Game,
        state: &State,
        carry: impl Fn(Coordinate) -> Coordinate,
    ) -> Self {
        let size = state.board().size();
        let pieces = game.players().map(|(seat, avatar, progress)| Piece {
            seat,
            at: size.index(carry(avatar.current)),
            home: size.index(avatar.home),
            treasures: progress.treasures(),
            goal: (history.is_public() || history.human == Some(seat))
                .then(|| Goal { at: size.index(progress.goal), homeward: progress.homeward }),
        });
        Self {
            tiles: size.coordinates().map(|at| state.board().tile(at).into()).collect(),
            spare: state.spare().into(),
            last: state.last().map(Into::into),
            pieces: pieces.collect(),
        }
    }
}

/// A game after some number of steps.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Frame {
    scene: Scene,
    round: u32,
    /// The seat to move, unless play has stopped.
    mover: Option<usize>,
    goals_left: usize,
    /// The slide that the mover may not make.
    forbidden: Option<SlideView>,
    /// If the last step was a move: who walked after the slide, and over which tiles.
    walk: Option<Walk>,
}

#[derive(Serialize, TS)]
struct Walk {
    seat: usize,
    path: Vec<TileIndex>,
}

impl Frame {
    pub(crate) fn new(history: &History, number: usize) -> Result<Self> {
        let game = history.rewind(number)?;
        let state = game.state();
        let is_legal = |slide| state.slides().any(|legal| legal == slide);
        let forbidden = Slide::all(state.board().size()).find(|&slide| !is_legal(slide));
        Ok(Self {
            scene: Scene::new(history, &game, state, |at| at),
            round: game.round(),
            mover: game.due().filter(|_| game.ending().is_none()).map(|(seat, _)| seat),
            goals_left: game.goals().len(),
            forbidden: forbidden.map(Into::into),
            walk: Walk::before(history, number, state.board()),
        })
    }
}

impl Walk {
    /// The walk that led to `frame`, whose tiles are those of `board`.
    fn before(history: &History, frame: usize, board: &Board) -> Option<Self> {
        let step = history.steps()[frame.checked_sub(1)?];
        let (made, from) = step.made?;
        let path = ShortestPaths::new(board, made.slide.carry(from, board.size())).to(made.to);
        let path = path.into_iter().map(|tile| board.size().index(tile)).collect();
        Some(Self { seat: step.seat, path })
    }
}

/// What a slide would do, were the player to move to make it now.
#[derive(Serialize, TS)]
pub(crate) struct Preview {
    scene: Scene,
    /// Each legal destination, with the tile before it on the way there.
    destinations: Vec<(TileIndex, TileIndex)>,
}

impl Preview {
    pub(crate) fn new(history: &History, slide: Slide, rotation: Rotation) -> Result<Self> {
        let game = history.now();
        let size = game.state().board().size();
        let after = game.state().after_slide(slide, rotation).map_err(ApiError::invalid)?;
        let mover = after.active().ok_or_else(|| ApiError::conflict("nobody is left to move"))?;
        let paths = ShortestPaths::new(after.board(), mover.current);
        let destinations = (game.state().destinations(slide, rotation).into_iter())
            .filter_map(|to| Some((size.index(to), size.index(paths.before(to)?))));
        Ok(Self {
            scene: Scene::new(history, game, &after, |at| slide.carry(at, size)),
            destinations: destinations.collect(),
        })
    }
}
