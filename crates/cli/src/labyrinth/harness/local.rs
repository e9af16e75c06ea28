//! The harnesses that need no network.

use std::io;
use std::time::Duration;

use anyhow::Context;
use maze_labyrinth::json::{self, Index};
use maze_labyrinth::{
    Board, Coordinate, Game, PlayerSpec, Referee, ReferenceStrategy, Slide, State, Strategy, Turn,
    Verdict,
};

use crate::log::log;
use crate::watch::Watch;

const NO_PLAYER: &str = "the state, at plmt: there is no player to move; list at least one";

pub(super) fn xboard() -> anyhow::Result<Vec<Coordinate>> {
    let (board, from): (Board, _) = json::read(io::stdin(), |values| {
        Ok((values.take("the board")?, values.take("the coordinate")?))
    })?;
    board.size().check(from).context("the coordinate")?;
    Ok(board.reachable(from))
}

pub(super) fn xstate() -> anyhow::Result<Vec<Coordinate>> {
    let (state, Index(index), direction, rotation): (State, _, _, _) =
        json::read(io::stdin(), |values| {
            Ok((
                values.take("the state")?,
                values.take("the index")?,
                values.take("the direction")?,
                values.take("the degree")?,
            ))
        })?;
    let after = state.after_slide(Slide { index, direction }, rotation).context("the index")?;
    Ok(after.board().reachable(after.active().context(NO_PLAYER)?.current))
}

pub(super) fn xchoice() -> anyhow::Result<Turn> {
    let (name, state, goal): (ReferenceStrategy, State, _) = json::read(io::stdin(), |values| {
        Ok((values.take("the strategy")?, values.take("the state")?, values.take("the goal")?))
    })?;
    state.board().size().check(goal).context("the goal")?;
    state.active().context(NO_PLAYER)?;
    Ok(name.strategy().choose(&state, goal))
}

pub(super) fn xbad(
    timeout: Duration,
    watch: &mut Watch,
) -> anyhow::Result<(Vec<String>, Vec<String>)> {
    let (specs, game): (Vec<PlayerSpec>, Game) = json::read(io::stdin(), |values| {
        Ok((values.take("the player specs")?, values.take("the state")?))
    })?;
    let players = specs.iter().map(PlayerSpec::player).collect();
    let mut referee = Referee::with_timeout(timeout);
    // If the specs do not fit the seats, no page is opened, and the referee reports the error.
    if specs.len() == game.seats() {
        watch.open()?;
        let names: Vec<_> = specs.iter().map(|spec| spec.name.clone()).collect();
        if let Some(broadcast) = watch.broadcast(&names, &game) {
            referee = referee.watched_by(broadcast);
        }
    }
    let verdict = referee.run(players, game).context("the player specs")?;
    Ok(announce(verdict))
}

/// Explains each ejection on standard error, and returns the sorted names of the winners and of
/// the ejected.
pub(super) fn announce(verdict: Verdict) -> (Vec<String>, Vec<String>) {
    let (mut winners, mut ejected) = (verdict.winners, Vec::new());
    for (name, ejection) in verdict.ejected {
        log(format_args!("{} was {ejection}", name.escape_debug()));
        ejected.push(name);
    }
    winners.sort();
    ejected.sort();
    (winners, ejected)
}
