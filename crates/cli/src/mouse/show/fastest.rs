//! The fastest route as the straights and turns that firmware would drive.

use std::io::{self, Write};

use maze_mouse::contest::{Piece, Route};
use serde_json::{Value, json};

use crate::text::counted;

/// Each piece and its seconds, in order. `None` is a stop, at which the robot turns round.
fn pieces(route: &Route) -> impl Iterator<Item = (Option<Piece>, f64)> {
    let robot = route.robot();
    let stop = (None, robot.stop_seconds());
    let legs = route.legs().map(|leg| leg.iter().map(|&piece| (Some(piece), robot.seconds(piece))));
    legs.flat_map(move |leg| std::iter::once(stop).chain(leg)).skip(1)
}

pub(super) fn caption(route: &Route) -> String {
    let (robot, cells) = (route.robot(), counted(route.cells.len() as u64 - 1, "cell"));
    format!("Fastest route for {robot}: {:.3} s over {cells}.", route.seconds)
}

pub(super) fn write_pieces(out: &mut impl Write, route: &Route) -> io::Result<()> {
    writeln!(out, "\nSet off {}. Lengths are in cells.", route.heading())?;
    let mut total = 0.0;
    pieces(route).try_for_each(|(piece, seconds)| {
        total += seconds;
        let name = piece.map_or("stop and turn round".to_owned(), |piece| piece.to_string());
        writeln!(out, "  {name:<24} {seconds:6.3} s {total:8.3} s")
    })
}

pub(super) fn to_json(route: &Route) -> Value {
    let rounded = |seconds: f64| (seconds * 1e4).round() / 1e4;
    let pieces = pieces(route).map(|(piece, seconds)| {
        let mut object = piece.map_or(json!({"kind": "stop"}), |piece| json!(piece));
        object["seconds"] = rounded(seconds).into();
        object
    });
    json!({
        "seconds": rounded(route.seconds),
        "cells": route.cells.iter().map(|cell| [cell.x, cell.y]).collect::<Vec<_>>(),
        "heading": route.heading(),
        "pieces": pieces.collect::<Vec<_>>(),
    })
}
