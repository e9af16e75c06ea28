//! What a player knows, as arrays.

use std::iter::zip;

use maze_labyrinth::{Avatar, Coordinate, Direction, Game, Size, Slide, State};
use numpy::PyArrayMethods;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::actions::ActionSpace;
use crate::allocate::empty;
use crate::threads;

// Planes 0 to 3 are the tile's open sides, and 4 to 7 the spare's.
/// Where the slide that is forbidden would insert the spare: one plane for rows, one for columns.
const FORBIDDEN: usize = 8;
const GOAL: usize = 10;
/// Each player then has two planes, for its avatar and its home.
const PLAYERS: usize = 11;

/// Below this many observations, keep the interpreter lock: taking it back may cost more.
const MIN_COUNT_TO_DETACH: usize = 16;

/// One player's part of the arrays.
pub(super) struct Observation<'a> {
    planes: &'a mut [i8],
    mask: &'a mut [bool],
    treasures: &'a mut i16,
}

/// The rows, columns and planes.
pub(super) fn shape(size: Size, players: usize) -> [usize; 3] {
    [size.rows().into(), size.columns().into(), PLAYERS + 2 * players]
}

/// Builds the dictionary of `count` stacked observations, or of a single one if `count` is `None`.
/// `write` fills each in, given its index, on up to `threads` threads.
pub(super) fn observations(
    py: Python<'_>,
    (size, players): (Size, usize),
    count: Option<usize>,
    threads: usize,
    write: impl Fn(usize, Observation<'_>) + Sync,
) -> PyResult<Bound<'_, PyDict>> {
    let (shape, actions) = (shape(size, players), ActionSpace::count(size));
    let stacked = |shape: &[usize]| [count.as_slice(), shape].concat();
    let planes = empty::<i8>(py, &stacked(&shape))?;
    let masks = empty::<bool>(py, &stacked(&[actions]))?;
    let treasures = empty::<i16>(py, &stacked(&[1]))?;
    {
        let mut arrays = (planes.readwrite(), masks.readwrite(), treasures.readwrite());
        let area = shape.iter().product();
        let share = threads::share(count.unwrap_or(1), threads);
        let planes = arrays.0.as_slice_mut()?.chunks_mut(share * area);
        let masks = arrays.1.as_slice_mut()?.chunks_mut(share * actions);
        let groups = zip(zip(planes, masks), arrays.2.as_slice_mut()?.chunks_mut(share));
        let write_all = || {
            threads::for_each(
                threads,
                groups.enumerate(),
                |(group, ((planes, masks), treasures))| {
                    let parts =
                        zip(zip(planes.chunks_mut(area), masks.chunks_mut(actions)), treasures);
                    for (index, ((planes, mask), treasures)) in (group * share..).zip(parts) {
                        write(index, Observation { planes, mask, treasures });
                    }
                },
            );
        };
        if count < Some(MIN_COUNT_TO_DETACH) { write_all() } else { py.detach(write_all) }
    }
    let dictionary = PyDict::new(py);
    let masks =
        masks.call_method1(intern!(py, "view"), (planes.getattr(intern!(py, "dtype"))?,))?;
    dictionary.set_item(intern!(py, "action_mask"), masks)?;
    dictionary.set_item(intern!(py, "observation"), planes)?;
    dictionary.set_item(intern!(py, "treasures"), treasures)?;
    Ok(dictionary)
}

impl Observation<'_> {
    /// What the player in `seat` knows. Its mask is empty unless it is to move.
    pub(super) fn write_seat(&mut self, game: &Game, seat: usize) {
        let own = game.players().find(|&(other, ..)| other == seat).map(|(.., progress)| progress);
        let order = |other: usize| if other < seat { other + game.seats() } else { other } - seat;
        let avatars = game.players().map(|(other, avatar, _)| (order(other), avatar));
        let (goal, treasures) = own.map(|own| (own.goal, own.collected)).unzip();
        self.write(game.state(), avatars, goal, treasures.unwrap_or(0));
        self.write_mask(game.due().filter(|&(due, _)| due == seat).map(|_| game.state()));
    }

    /// Writes everything but the mask. Each of `avatars` has its place in the order of play.
    pub(super) fn write<'a>(
        &mut self,
        state: &State,
        avatars: impl Iterator<Item = (usize, &'a Avatar)>,
        goal: Option<Coordinate>,
        treasures: u32,
    ) {
        *self.treasures = treasures as i16;
        let (size, spare) = (state.board().size(), state.spare().connector);
        let (columns, depth) = (usize::from(size.columns()), self.planes.len() / size.area());
        let spare = u32::from_le_bytes(Direction::ALL.map(|side| spare.is_open(side).into()));
        self.planes.fill(0);
        for row in 0..size.rows() {
            let sides = state.board().open_sides(row);
            for first in (0..columns).step_by(8) {
                // A byte for each side, and in it a bit for each of eight tiles.
                let eight = u32::from_le_bytes(sides.map(|side| (side >> first) as u8));
                for column in first..columns.min(first + 8) {
                    let tile = eight >> (column - first) & 0x0101_0101;
                    let bytes = (u64::from(spare) << 32 | u64::from(tile)).to_le_bytes();
                    let start = (usize::from(row) * columns + column) * depth;
                    self.planes[start..][..8].copy_from_slice(&bytes.map(u8::cast_signed));
                }
            }
        }
        let mut set = |tile, plane| self.planes[size.index(tile) * depth + plane] = 1;
        // A state read from JSON may have a last slide that is not on its board.
        if let Some(undo) = state.last().map(Slide::reversed).filter(|it| it.check(size).is_ok()) {
            set(undo.entry(size), FORBIDDEN + usize::from(!undo.direction.is_horizontal()));
        }
        if let Some(goal) = goal {
            set(goal, GOAL);
        }
        for (order, avatar) in avatars {
            set(avatar.current, PLAYERS + 2 * order);
            set(avatar.home, PLAYERS + 2 * order + 1);
        }
    }

    /// The legal turns in `state`; none without one.
    pub(super) fn write_mask(&mut self, state: Option<&State>) {
        let (pass, moves) = self.mask.split_last_mut().expect("there is a pass");
        *pass = state.is_some();
        match state {
            Some(state) => state.write_move_mask(moves),
            None => moves.fill(false),
        }
    }

    pub(super) fn allow_pass(&mut self) {
        self.mask[self.mask.len() - 1] = true;
    }
}
