//! What the evaluation looks at: shapes of squares, and a few counts.

use super::super::board::{Board, SQUARES};
use super::last_squares::odd_quadrants;
use crate::engine::{LANES, Lanes, Simd, opaque, unrolled};

/// Each shape once, with how many places it has on the board. A square is its row and its column.
const SHAPES: [(&[u8], usize); 14] = [
    // Four blocks in a corner, and two along an edge.
    (&[0o00, 0o11, 0o01, 0o10, 0o02, 0o12, 0o03, 0o13, 0o04, 0o14], 8),
    (&[0o00, 0o11, 0o01, 0o10, 0o22, 0o12, 0o21, 0o33, 0o23, 0o32], 4),
    (&[0o00, 0o01, 0o02, 0o10, 0o11, 0o12, 0o20, 0o21, 0o22], 4),
    (&[0o00, 0o11, 0o01, 0o10, 0o02, 0o20, 0o03, 0o30, 0o04, 0o40], 4),
    (&[0o00, 0o07, 0o11, 0o16, 0o01, 0o02, 0o03, 0o04, 0o05, 0o06], 4),
    (&[0o00, 0o07, 0o02, 0o03, 0o04, 0o05, 0o12, 0o13, 0o14, 0o15], 4),
    // The inner rows.
    (&[0o10, 0o11, 0o12, 0o13, 0o14, 0o15, 0o16, 0o17], 4),
    (&[0o20, 0o21, 0o22, 0o23, 0o24, 0o25, 0o26, 0o27], 4),
    (&[0o30, 0o31, 0o32, 0o33, 0o34, 0o35, 0o36, 0o37], 4),
    // The diagonals.
    (&[0o00, 0o11, 0o22, 0o33, 0o44, 0o55, 0o66, 0o77], 2),
    (&[0o01, 0o12, 0o23, 0o34, 0o45, 0o56, 0o67], 4),
    (&[0o02, 0o13, 0o24, 0o35, 0o46, 0o57], 4),
    (&[0o03, 0o14, 0o25, 0o36, 0o47], 4),
    (&[0o04, 0o15, 0o26, 0o37], 4),
];
const PLACES: usize = 58;
/// The places, then each side's moves, each side's discs beside an empty square, the empty squares,
/// and the quadrants with an odd number of them.
pub(super) const FEATURES: usize = PLACES + 6;
/// The values that one of those counts can have.
const COUNTS: usize = SQUARES as usize + 1;

/// Where each feature's states begin in one list of all states. A shape's places share theirs.
pub(super) const STARTS: [usize; FEATURES] = {
    let mut starts = [0; FEATURES];
    let (mut shape, mut feature, mut start) = (0, 0, 0);
    while feature < FEATURES {
        let (places, states) = match shape < SHAPES.len() {
            true => (SHAPES[shape].1, 3_usize.pow(SHAPES[shape].0.len() as u32)),
            false => (1, COUNTS),
        };
        let end = feature + places;
        while feature < end {
            starts[feature] = start;
            feature += 1;
        }
        (shape, start) = (shape + 1, start + states);
    }
    starts
};

/// A state has one weight for each of these stages, which are `STAGE_SPAN` moves apart.
pub(super) const STAGES: usize = 5;
pub(super) const STAGE_SPAN: u32 = 11;
/// The empty squares at stage 0. Nearer the end the evaluation is not trained.
pub(super) const FEWEST_EMPTIES: u32 = 8;

/// The stage at or below so many empty squares, and how far they are towards the next one.
#[inline(always)]
pub(super) fn stage(empties: u32) -> (usize, u32) {
    let above = empties.saturating_sub(FEWEST_EMPTIES);
    let stage = (above / STAGE_SPAN).min(STAGES as u32 - 2);
    (stage as usize, (above - stage * STAGE_SPAN).min(STAGE_SPAN))
}

/// The states of all places.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct States([Lanes; PARTS]);
pub(super) const PARTS: usize = FEATURES / LANES;

/// A place's state is a number in base 3, with 1 for an own disc and 2 for the other side's. It is
/// a sum over the rows of the board, so a table for each row gives all places at once.
pub(super) struct Patterns {
    rows: Box<[[States; 256]; 8]>,
}

impl Patterns {
    pub(super) fn new() -> Self {
        let mut rows = vec![[States::default(); 256]; 8];
        for (feature, place) in SHAPES.iter().flat_map(|(shape, _)| places(shape)).enumerate() {
            for (digit, square) in place.iter().enumerate() {
                let worth = power(digit, place.len()) as i16;
                for discs in (0..256).filter(|discs| discs >> (square % 8) & 1 != 0) {
                    rows[usize::from(square / 8)][discs].0.as_flattened_mut()[feature] += worth;
                }
            }
        }
        Self { rows: rows.try_into().unwrap_or_else(|_| unreachable!("there are eight")) }
    }

    /// The state of each feature. `mobility` counts the moves of the side to move, then the other's.
    #[inline(always)]
    pub(super) fn states(
        &self,
        simd: Simd,
        board: Board,
        mobility: [u32; 2],
        empties: u32,
    ) -> [u16; FEATURES] {
        let mut sum = States::default().0;
        // A native release build otherwise takes the vectors apart, and shuffles at every addition.
        #[cfg(not(target_arch = "wasm32"))]
        std::hint::black_box(&mut sum);
        // The other side's discs are summed first, so that one doubling serves them all.
        self.add_rows(simd, &mut sum, board.other);
        unrolled::<PARTS>(
            #[inline(always)]
            |part| sum[part] = simd.add(sum[part], sum[part]),
        );
        self.add_rows(simd, &mut sum, board.own);
        let mut states: [u16; FEATURES] = bytemuck::cast(sum);
        let open = beside(board.empty());
        states[PLACES..].copy_from_slice(&[
            mobility[0] as u16,
            mobility[1] as u16,
            (open & board.own).count_ones() as u16,
            (open & board.other).count_ones() as u16,
            empties.max(FEWEST_EMPTIES + empties % 2) as u16,
            odd_quadrants(board).count_ones() as u16,
        ]);
        states
    }

    #[inline(always)]
    fn add_rows(&self, simd: Simd, sum: &mut [Lanes; PARTS], mut discs: u64) {
        for row in &self.rows[..opaque(8)] {
            let states = &row[usize::from(discs as u8)].0;
            unrolled::<PARTS>(
                #[inline(always)]
                |part| sum[part] = simd.add(sum[part], states[part]),
            );
            discs >>= 8;
        }
    }
}

/// A set and the squares that touch it.
#[inline(always)]
fn beside(set: u64) -> u64 {
    let wide = set | set << 1 & 0xfefe_fefe_fefe_fefe | set >> 1 & 0x7f7f_7f7f_7f7f_7f7f;
    wide | wide << 8 | wide >> 8
}

/// For each state, the number of its weight. A state and its mirror image share one.
pub(super) fn weight_numbers() -> Vec<u32> {
    let (mut numbers, mut unused) = (Vec::new(), 0..);
    for (shape, _) in SHAPES {
        let mirror = images(shape).find(|image| image != shape && set(image) == set(shape));
        let mut mirrored = vec![0];
        for square in mirror.as_deref().unwrap_or(shape) {
            let digit = shape.iter().take_while(|&known| known != square).count();
            let worth = power(digit, shape.len());
            mirrored =
                mirrored.iter().flat_map(|&sum| [sum, sum + worth, sum + 2 * worth]).collect();
        }
        let start = numbers.len();
        for twin in mirrored {
            numbers.extend(numbers.get(start + twin).copied().or_else(|| unused.next()));
        }
    }
    numbers.extend(unused.take((FEATURES - PLACES) * COUNTS));
    numbers
}

/// A shape's first square is its highest digit.
fn power(digit: usize, length: usize) -> usize {
    3_usize.pow((length - 1 - digit) as u32)
}

/// One of the board's eight symmetries.
pub(super) fn reflect(square: u8, symmetry: u8) -> u8 {
    let turned = if symmetry & 4 == 0 { square } else { square % 8 * 8 + square / 8 };
    turned ^ [0, 0o07, 0o70, 0o77][usize::from(symmetry % 4)]
}

fn images(shape: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    (0..8).map(|symmetry| shape.iter().map(|&square| reflect(square, symmetry)).collect())
}

fn set(squares: &[u8]) -> u64 {
    squares.iter().map(|square| 1 << square).sum()
}

fn places(shape: &[u8]) -> Vec<Vec<u8>> {
    let mut places: Vec<Vec<u8>> = Vec::new();
    for image in images(shape) {
        if places.iter().all(|place| set(place) != set(&image)) {
            places.push(image);
        }
    }
    places
}
