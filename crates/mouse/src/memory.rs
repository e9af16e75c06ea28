//! A mouse and what it has seen, laid out for an agent that looks around after every action.

use multiversion::multiversion;
use multiversion::target::match_target;

use crate::geometry::{Heading, Pose};
use crate::map::{Kind, MARGIN, Map, Square};

/// A mouse on the map of what it has seen, with each [`Square`] as a byte.
///
/// It comes from an [`Episode`](crate::Episode) or a [`View`](crate::View).
#[derive(Debug)]
pub struct Memory {
    /// The map twice, with north up and then with east up. Whichever way the mouse faces, a row of
    /// its window is then adjacent bytes of one copy, read forwards or backwards.
    ///
    /// A byte's low two bits are what has been seen, and the next two are the truth.
    bytes: Vec<u8>,
    /// Where the mouse is.
    indices: Indices,
    /// The index offsets of the adjacent square, by heading.
    offsets: [Indices; 4],
    /// Quarter turns from north, modulo four.
    heading: u8,
    kind: Kind,
    /// The size of the first copy, margins included.
    rows: u8,
    columns: u8,
}

/// An index into each copy, in the low and the high half, so that one addition moves both.
/// The largest maze has 35,380 bytes.
type Indices = u32;

const SIDE: usize = Memory::WINDOW;
const SEEN: u8 = 0b11;
const TRUTH_SHIFT: u8 = 2;
/// Rows are read eight bytes at a time, so there is a byte of padding at either end.
const PADDING: usize = 1;

impl Memory {
    /// The side of a [`window`](Self::window).
    pub const WINDOW: usize = 2 * MARGIN + 1;

    pub(crate) fn new(truth: &Map, seen: &Map, pose: Pose) -> Self {
        let (rows, columns) = (seen.squares().len() / seen.stride(), seen.stride());
        let stride = rows.max(columns) as i32;
        let north_up = [-stride, 1, stride, -1];
        let offset = |way: Heading| north_up[way as usize] + (north_up[way.left() as usize] << 16);
        let mut memory = Self {
            bytes: Vec::new(),
            indices: 0,
            offsets: Heading::ALL.map(|way| offset(way).cast_unsigned()),
            heading: 0,
            kind: seen.kind(),
            rows: rows as u8,
            columns: columns as u8,
        };
        let mut bytes = vec![0; (rows + columns) * memory.stride() + 2 * PADDING];
        let lines = truth.squares().chunks(columns).zip(seen.squares().chunks(columns));
        for (row, (truths, seens)) in lines.enumerate() {
            for (column, (&truth, &seen)) in truths.iter().zip(seens).enumerate() {
                for index in memory.indices_of(row, column) {
                    bytes[index] = (truth as u8) << TRUTH_SHIFT | seen as u8;
                }
            }
        }
        memory.bytes = bytes;
        memory.set_pose(seen, pose);
        memory
    }

    /// Writes the squares around the mouse by row, turned so that it faces the first row.
    #[inline(always)]
    pub fn window(&self, window: &mut [u8; SIDE * SIDE]) {
        // A branch on the heading would be mispredicted, so masks choose between the rows
        // forwards and the rows backwards.
        const ALL: u64 = u64::from_le_bytes([SEEN; 8]);
        static MASKS: [[u64; 2]; 4] = [[ALL, 0], [ALL, 0], [0, ALL], [0, ALL]];
        let ([forwards, backwards], words) = (MASKS[usize::from(self.heading % 4)], self.words());
        for row in 0..SIDE {
            let word = words[row] & forwards | words[SIDE - 1 - row].swap_bytes() & backwards;
            let word = word.to_le_bytes();
            // One 8-byte store is quicker than seven, and the next row overwrites the extra byte.
            let length = word.len().min(window.len() - row * SIDE);
            window[row * SIDE..][..length].copy_from_slice(&word[..length]);
        }
    }

    /// The [`window`](Self::window) of each of `memories`. With AVX-512 this is much quicker.
    #[inline]
    pub fn windows<'a>(
        memories: impl Iterator<Item = &'a Self>,
        windows: &mut [[u8; SIDE * SIDE]],
    ) {
        write_windows(memories, windows);
    }

    /// The window's rows as stored in the copy for this heading. Each word has one extra byte: the
    /// last or, if the rows are to be read backwards, the first.
    #[inline(always)]
    fn words(&self) -> [u64; SIDE] {
        let (heading, stride) = (usize::from(self.heading % 4), self.stride());
        let middle = usize::from((self.indices >> (heading % 2 * 16)) as u16);
        let first = middle - MARGIN * (stride + 1) - heading / 2;
        let block = &self.bytes[first..][..(SIDE - 1) * stride + 8];
        std::array::from_fn(|row| {
            u64::from_le_bytes(*block[row * stride..].first_chunk().expect("it has seven rows"))
        })
    }

    /// What has been seen, in the layout of [`Map::rows`].
    pub fn rows(&self) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = u8>> {
        let framed = |squares: u8| MARGIN - 1..usize::from(squares) - MARGIN + 1;
        framed(self.rows).map(move |row| {
            let [first, _] = self.indices_of(row, 0);
            self.bytes[first..][framed(self.columns)].iter().map(|byte| byte & SEEN)
        })
    }

    /// The mouse's row and column in [`rows`](Self::rows), and its heading.
    pub fn mouse(&self) -> (usize, usize, Heading) {
        let index = halves(self.indices)[0] - PADDING;
        let heading = Heading::North.turned(self.heading);
        (index / self.stride() + 1 - MARGIN, index % self.stride() + 1 - MARGIN, heading)
    }

    /// Puts the mouse on `pose` of `map`, which has the shape of this one.
    pub(crate) fn set_pose(&mut self, map: &Map, pose: Pose) {
        let index = map.index(pose.cell);
        let [first, second] = self.indices_of(index / map.stride(), index % map.stride());
        (self.indices, self.heading) = ((first | second << 16) as Indices, pose.heading as u8);
    }

    #[inline]
    pub(crate) fn kind(&self) -> Kind {
        self.kind
    }

    /// Moves the mouse `squares` ahead, and then turns it `quarters` to the right.
    #[inline]
    pub(crate) fn shift(&mut self, squares: u8, quarters: u8) {
        self.indices = self.indices_towards(0, squares);
        self.heading = self.heading.wrapping_add(quarters);
    }

    /// Whether the square `squares` away, `quarters` to the right of ahead, is really `square`.
    #[inline]
    pub(crate) fn is(&self, quarters: u8, squares: u8, square: Square) -> bool {
        let [first, _] = halves(self.indices_towards(quarters, squares));
        self.bytes[first] >> TRUTH_SHIFT == square as u8
    }

    /// Marks as seen the square `squares` away, `quarters` to the right of ahead.
    #[inline]
    pub(crate) fn reveal(&mut self, quarters: u8, squares: u8) {
        let [first, second] = halves(self.indices_towards(quarters, squares));
        let bytes = &mut self.bytes[..];
        let byte = bytes[first] | bytes[first] >> TRUTH_SHIFT;
        (bytes[first], bytes[second]) = (byte, byte);
    }

    #[inline]
    fn indices_towards(&self, quarters: u8, squares: u8) -> Indices {
        let offset = self.offsets[usize::from(self.heading.wrapping_add(quarters) % 4)];
        self.indices.wrapping_add(offset.wrapping_mul(squares.into()))
    }

    fn indices_of(&self, row: usize, column: usize) -> [usize; 2] {
        let turned_row = usize::from(self.rows) + usize::from(self.columns) - 1 - column;
        [PADDING + row * self.stride() + column, PADDING + turned_row * self.stride() + row]
    }

    #[inline]
    fn stride(&self) -> usize {
        halves(self.offsets[Heading::South as usize])[0]
    }
}

/// Shuffle tables, forwards and backwards: each window square's byte offset in [`Memory::words`].
#[cfg(target_arch = "x86_64")]
static ORDERS: [[u64; SIDE]; 2] = {
    let (mut orders, mut square) = ([[0; SIDE]; 2], 0);
    while square < SIDE * SIDE {
        let place = (square / SIDE * 8 + square % SIDE) as u64;
        orders[0][square / 8] |= place << (square % 8 * 8);
        orders[1][square / 8] |= (8 * SIDE as u64 - 1 - place) << (square % 8 * 8);
        square += 1;
    }
    orders
};

#[multiversion(targets("x86_64+avx512vl+avx512bw+avx512dq+avx512vbmi+bmi2"))]
fn write_windows<'a, I: Iterator<Item = &'a Memory>>(
    memories: I,
    windows: &mut [[u8; SIDE * SIDE]],
) {
    for (memory, window) in memories.zip(windows) {
        match_target! {
            "x86_64+avx512vbmi" => {
                use std::arch::x86_64::*;

                let vector = |words: [u64; SIDE]| {
                    let [a, b, c, d, e, f, g] = words.map(u64::cast_signed);
                    _mm512_set_epi64(0, g, f, e, d, c, b, a)
                };
                let order = vector(ORDERS[usize::from(memory.heading % 4 / 2)]);
                let squares = _mm512_permutexvar_epi8(order, vector(memory.words()));
                let seen = _mm512_and_si512(squares, _mm512_set1_epi8(SEEN.cast_signed()));
                // The compiler turns these extractions into three stores.
                let low = _mm512_castsi512_si256(seen);
                let high = _mm512_extracti64x4_epi64::<1>(seen);
                let words = [
                    _mm256_extract_epi64::<0>(low),
                    _mm256_extract_epi64::<1>(low),
                    _mm256_extract_epi64::<2>(low),
                    _mm256_extract_epi64::<3>(low),
                    _mm256_extract_epi64::<0>(high),
                    _mm256_extract_epi64::<1>(high),
                    _mm256_extract_epi64::<2>(high),
                ];
                window.copy_from_slice(&words.map(i64::to_le_bytes).as_flattened()[..SIDE * SIDE]);
            },
            _ => memory.window(window),
        }
    }
}

#[inline]
fn halves(indices: Indices) -> [usize; 2] {
    [usize::from(indices as u16), (indices >> 16) as usize]
}

// A derived `clone_from` would allocate.
impl Clone for Memory {
    fn clone(&self) -> Self {
        Self { bytes: self.bytes.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        self.bytes.clone_from(&source.bytes);
        *self = Self { bytes: std::mem::take(&mut self.bytes), ..*source };
    }
}
