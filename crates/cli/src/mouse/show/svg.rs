//! A maze and a route as a picture. One unit is half a cell.

use std::io::{self, Write};

use maze_mouse::{Cell, Heading, Kind, Map, Pose, Square};

const PIXELS_PER_UNIT: u32 = 14;
const PAPER: &str = "#fbfaf6";
const WALL: &str = "#2c3a4d";
const GOAL: &str = "#9bd8a8";
const ROUTE: &str = "#d9480f";

/// `route` is in half-cells east and north of the bottom left.
pub(super) fn write(
    out: &mut impl Write,
    map: &Map,
    start: Pose,
    route: &[[f32; 2]],
    title: &str,
) -> io::Result<()> {
    let [across, down] = [map.width(), map.height()].map(|cells| 2 * u32::from(cells));
    let [outer_across, outer_down] = [across + 2, down + 2];
    let middle = |cell: Cell| format!("{} {}", 2 * cell.x + 1, 2 * (map.height() - cell.y) - 1);
    let squares = |wanted: Square| -> String {
        let cells = map.cells().filter(|&cell| map.at(cell) == wanted);
        cells.map(|cell| format!("M{}m-1-1h2v2h-2z", middle(cell))).collect()
    };
    let walls = |side: Heading, stroke: &str| -> String {
        let has_wall =
            |&cell: &Cell| map.kind() == Kind::Walls && map.neighbour(cell, side).is_none();
        map.cells().filter(has_wall).map(|cell| format!("M{}{stroke}", middle(cell))).collect()
    };
    let point = |&[x, y]: &[f32; 2]| format!("{x} {}", ((down as f32 - y) * 1e3).round() / 1e3);
    let points: Vec<_> = route.iter().map(point).collect();
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 {outer_across} {outer_down}" width="{width}" height="{height}" role="img">
<title>{title}</title>
<rect x="-1" y="-1" width="{outer_across}" height="{outer_down}" fill="{PAPER}"/>
<path d="{goals}" fill="{GOAL}"/>
<path d="{blocks}" fill="{WALL}"/>
<path d="M0 0h{across}v{down}H0z{north}{east}" fill="none" stroke="{WALL}" stroke-width=".25" stroke-linecap="square"/>
<polyline points="{points}" fill="none" stroke="{ROUTE}" stroke-width=".35" stroke-linecap="round" stroke-linejoin="round"/>
<path d="M0-.8 .65 .65 0 .3-.65 .65z" transform="translate({mouse}) rotate({degrees})" fill="{ROUTE}" stroke="{PAPER}" stroke-width=".1"/>
</svg>"#,
        width = outer_across * PIXELS_PER_UNIT,
        height = outer_down * PIXELS_PER_UNIT,
        goals = squares(Square::Goal),
        blocks = squares(Square::Blocked),
        north = walls(Heading::North, "m-1-1h2"),
        east = walls(Heading::East, "m1-1v2"),
        points = points.join(" "),
        mouse = middle(start.cell),
        degrees = 90 * start.heading as u32,
    )
}
