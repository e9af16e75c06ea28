//! The legal moves of a position as a dense mask, for learning agents.

use super::any_grid::{AnyGrid, with_grid};
use super::grid::{Grid, Mover};
use super::lanes::{line, vectorised};
use super::nearest::SIXTEEN;
use super::plane::Plane;
use crate::geometry::Size;
use crate::tile::{Connector, Rotation};
use crate::turn::Slide;

/// The bits of each byte, lowest first.
static BITS: [[bool; 8]; 256] = {
    let (mut bits, mut index) = ([[false; 8]; 256], 0);
    while index < 8 * 256 {
        bits[index / 8][index % 8] = (index / 8) >> (index % 8) & 1 == 1;
        index += 1;
    }
    bits
};

/// See [`State::write_move_mask`](crate::State::write_move_mask).
pub(crate) fn write_mask(grid: &AnyGrid, mover: Mover, mask: &mut [bool]) {
    match grid {
        AnyGrid::UpTo8(grid) => all_slides_at_once(grid, mover, mask),
        _ => with_grid!(grid, |grid| slide_by_slide(grid, mover, mask)),
    }
}

fn slide_by_slide<const W: usize>(grid: &Grid<W>, mover: Mover, mut mask: &mut [bool]) {
    let Mover { size, spare, forbidden, from } = mover;
    let region = grid.region(from);
    let (surroundings, unchanged) = (region.grown(), region & !Plane::tile(from));
    for slide in Slide::all(size) {
        let is_distant = (line(slide) & surroundings).is_empty();
        let bound = if is_distant { unchanged } else { grid.walks(from, slide, Connector::CROSS) };
        // If the avatar cannot reach the inserted tile, its rotation makes no difference.
        let reached = bound.contains(slide.entry(size)) || from == slide.exit(size);
        for rotation in Rotation::ALL {
            let tiles =
                if reached { grid.walks(from, slide, spare.turned(rotation)) } else { bound };
            write_tiles(tiles.when(Some(slide) != forbidden), size, mask);
            mask = &mut mask[size.area()..];
        }
    }
}

vectorised!(
    fn all_slides_at_once(grid: &Grid<1>, mover: Mover, mut mask: &mut [bool]) {
        let (Mover { size, spare, forbidden, from }, (slides, masks)) = (mover, &*SIXTEEN);
        let mut walks = [[Plane::EMPTY; 16]; 4];
        let shapes = spare.rotations().len();
        for (index, rotation) in Rotation::ALL.into_iter().enumerate() {
            walks[index] = match index.checked_sub(shapes) {
                Some(same_shape) => walks[same_shape],
                None => grid.destinations(from, masks, [spare.turned(rotation); 16]),
            };
        }
        let columns = usize::from(size.columns()).min(8);
        for (lane, &slide) in slides.iter().enumerate().filter(|(_, it)| it.check(size).is_ok()) {
            for lanes in &walks {
                let tiles = lanes[lane].when(Some(slide) != forbidden);
                // Storing a full 8x8 block is quicker. Later writes overwrite the surplus.
                if let Some(block) = mask.first_chunk_mut::<64>() {
                    for row in 0..8 {
                        let bits = &BITS[tiles.row_bits(row) as usize];
                        block[usize::from(row) * columns..][..8].copy_from_slice(bits);
                    }
                } else {
                    write_tiles(tiles, size, mask);
                }
                mask = &mut mask[size.area()..];
            }
        }
    }
);

#[inline]
fn write_tiles<const W: usize>(tiles: Plane<W>, size: Size, mask: &mut [bool]) {
    mask[..size.area()].fill(false);
    tiles.iter().for_each(|tile| mask[size.index(tile)] = true);
}
