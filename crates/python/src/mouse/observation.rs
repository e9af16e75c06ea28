//! What an agent is shown, as bytes, and the actions that it answers with.

use std::str::FromStr;

use maze_mouse::{Action, Map, Memory, Senses, Square};
use numpy::ndarray::ArrayView;
use numpy::{PyArrayDyn, ToPyArray};
use pyo3::prelude::*;

use crate::errors::invalid;

pub(super) type Array<'py> = Bound<'py, PyArrayDyn<u8>>;

/// The byte of a mouse that faces north. The other headings follow, clockwise.
const MOUSE: u8 = Square::Goal as u8 + 1;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Observation {
    Window,
    Sensors,
    Map,
}

impl FromStr for Observation {
    type Err = PyErr;

    fn from_str(name: &str) -> PyResult<Self> {
        match name {
            "window" => Ok(Self::Window),
            "sensors" => Ok(Self::Sensors),
            "map" => Ok(Self::Map),
            _ => Err(invalid(format!(
                "no observation is called {name:?}; choose window, sensors or map"
            ))),
        }
    }
}

impl Observation {
    /// The shape that fits all of `maps`.
    pub(super) fn shape<'a>(self, maps: impl IntoIterator<Item = &'a Map>) -> Vec<usize> {
        match self {
            Self::Window => vec![Memory::WINDOW; 2],
            Self::Sensors => vec![3],
            Self::Map => maps.into_iter().fold(vec![0, 0], |shape, map| {
                let columns = map.rows().next().map_or(0, <[_]>::len);
                vec![shape[0].max(map.rows().len()), shape[1].max(columns)]
            }),
        }
    }
}

#[inline]
pub(super) fn sensors(senses: Senses) -> [u8; 3] {
    let byte = |wall: Option<bool>| match wall {
        Some(true) => Square::Blocked as u8,
        Some(false) => Square::Open as u8,
        None => Square::Unknown as u8,
    };
    [Some(senses.wall_ahead), senses.wall_left, senses.wall_right].map(byte)
}

/// What has been seen, with the mouse on it, at the top left of rows of `columns`.
pub(super) fn map(memory: &Memory, columns: usize, out: &mut [u8]) {
    out.fill(Square::Blocked as u8);
    for (row, seen) in out.chunks_mut(columns).zip(memory.rows()) {
        row.iter_mut().zip(seen).for_each(|(byte, square)| *byte = square);
    }
    let (row, column, heading) = memory.mouse();
    out[row * columns + column] = MOUSE + heading as u8;
}

/// A new array, which shares nothing with `bytes`.
#[inline]
pub(super) fn array<'py>(py: Python<'py>, shape: &[usize], bytes: &[u8]) -> Array<'py> {
    ArrayView::from_shape(shape, bytes).expect("the bytes fill the shape").to_pyarray(py)
}

#[inline]
pub(super) fn action(number: i64) -> PyResult<Action> {
    let found = usize::try_from(number).ok().and_then(|number| Action::ALL.get(number));
    found.copied().ok_or_else(|| {
        invalid(format!("{number} is not an action; use 0 (forward), 1 (left) or 2 (right)"))
    })
}
