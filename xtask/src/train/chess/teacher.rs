//! Values from the network that Stockfish 15.1 exports, whose layout is called HalfKAv2_hm.
//!
//! Reading the file labels a position in a small part of the time that asking over UCI takes.

use std::path::Path;

use anyhow::Context;
use banmen::unstable::chess::Men;

const VERSION: i32 = 0x7af3_2f20;
/// For each of 32 places of the own king, eleven planes: both kings share the last.
const KING_INPUTS: usize = 11 * 64;
const INPUTS: usize = 32 * KING_INPUTS;
const KINGS: usize = 10 * 64;
const WIDTH: usize = 1024;
/// One is chosen by the number of men.
const STACKS: usize = 8;
/// The inputs and outputs of a stack's layers.
const LAYERS: [(usize, usize); 3] = [(WIDTH, 16), (32, 32), (32, 1)];
/// The file's numbers have this many binary places, and clip at `MOST`.
const PLACES: i32 = 6;
const MOST: i32 = 127;
/// Men that differ in more than so many are likely the other side's.
const NEAR: usize = 6;
/// Brings a pawn near to 100.
const UNITS_PER_CENTIPAWN: f32 = 48.0;

/// What is left of the file.
struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn take<const SIZE: usize, T>(
        &mut self,
        count: usize,
        number: impl Fn([u8; SIZE]) -> T,
    ) -> anyhow::Result<Vec<T>> {
        let bytes = self.0.split_off(..count.saturating_mul(SIZE)).context("it is cut short")?;
        Ok(bytes.as_chunks().0.iter().copied().map(number).collect())
    }

    fn words(&mut self, count: usize) -> anyhow::Result<Vec<i32>> {
        self.take(count, i32::from_le_bytes)
    }
}

struct Layer {
    biases: Vec<i32>,
    weights: Vec<i16>,
}

impl Layer {
    fn apply(&self, inputs: &[i16]) -> Vec<i32> {
        let output = |(row, bias): (&[i16], &i32)| {
            bias + row.iter().zip(inputs).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum::<i32>()
        };
        self.weights.chunks(inputs.len()).zip(&self.biases).map(output).collect()
    }
}

/// The sums for the men that were seen last with the own king on one square.
#[derive(Clone)]
struct Sums {
    men: Men,
    row: Vec<i16>,
    direct: [i32; STACKS],
}

pub(super) struct Teacher {
    /// Two for each square of the own king, as both sides may have theirs there.
    sums: Vec<Sums>,
    rows: Vec<i16>,
    /// For each input and stack, a value that goes straight to the result.
    direct: Vec<i32>,
    layers: Vec<Layer>,
}

impl Teacher {
    pub(super) fn open(path: &Path) -> anyhow::Result<Self> {
        let name = path.display();
        let bytes = std::fs::read(path).with_context(|| format!("cannot read {name}"))?;
        Self::read(Reader(&bytes))
            .with_context(|| format!("{name} is not a network of Stockfish 15.1"))
    }

    fn read(mut file: Reader) -> anyhow::Result<Self> {
        // The version, a checksum, and the length of a description. Each part has a checksum too.
        let header = file.words(3)?;
        anyhow::ensure!(header[0] == VERSION, "its version is {:#x}", header[0]);
        file.take(header[2] as usize, u8::from_le_bytes)?;
        file.words(1)?;
        let biases = file.take(WIDTH, i16::from_le_bytes)?;
        let rows = file.take(INPUTS * WIDTH, i16::from_le_bytes)?;
        let (direct, mut layers) = (file.words(INPUTS * STACKS)?, Vec::new());
        for _ in 0..STACKS {
            file.words(1)?;
            for (inputs, outputs) in LAYERS {
                let biases = file.words(outputs)?;
                let weights = file.take(inputs * outputs, |byte| i8::from_le_bytes(byte).into())?;
                layers.push(Layer { biases, weights });
            }
        }
        anyhow::ensure!(file.0.is_empty(), "it is too long");
        let sums = vec![Sums { men: Men::default(), row: biases, direct: [0; STACKS] }; 2 * 64];
        Ok(Self { sums, rows, direct, layers })
    }

    /// In centipawns for the mover.
    pub(super) fn value(&mut self, men: Men) -> f32 {
        let stack = (men.count() - 1) / 4;
        let mut products = [0; WIDTH];
        let (ours, theirs) = products.split_at_mut(WIDTH / 2);
        let direct = self.half(men, ours)[stack] - self.half(men.opposite(), theirs)[stack];
        let layers = &self.layers[stack * LAYERS.len()..];
        let clipped = |sum: i32| (sum >> PLACES).clamp(0, MOST) as i16;
        // Fifteen sums go on, squared and plain, and the last skips the other layers.
        let (first, mut both) = (layers[0].apply(&products), [0; 32]);
        for (index, &sum) in first[..15].iter().enumerate() {
            both[index] = (i64::from(sum).pow(2) >> (2 * PLACES + 7)).min(MOST.into()) as i16;
            both[15 + index] = clipped(sum);
        }
        let second: Vec<i16> = layers[1].apply(&both).into_iter().map(clipped).collect();
        let skipping = first[15] as f32 * 9_600.0 / (MOST << PLACES) as f32;
        ((direct / 2 + layers[2].apply(&second)[0]) as f32 + skipping) / UNITS_PER_CENTIPAWN
    }

    /// Fills in one side's products, and returns its direct values.
    fn half(&mut self, men: Men, products: &mut [i16]) -> [i32; STACKS] {
        let king = men.king();
        let start = (31 - king / 8 * 4 - king % 4) * KING_INPUTS;
        let pair = &mut self.sums[2 * king..][..2];
        let distance = |sums: &Sums| men.beyond(sums.men).count();
        if distance(&pair[0]) > distance(&pair[1]).min(NEAR) {
            pair.swap(0, 1);
        }
        let sums = &mut pair[0];
        let arrived = men.beyond(sums.men).map(|input| (input, 1));
        for (input, sign) in arrived.chain(sums.men.beyond(men).map(|input| (input, -1))) {
            let index = start + input.min(KINGS + input % 64);
            let row = &self.rows[index * WIDTH..][..WIDTH];
            sums.row.iter_mut().zip(row).for_each(|(sum, weight)| *sum += sign * weight);
            let direct = sums.direct.iter_mut().zip(&self.direct[index * STACKS..]);
            direct.for_each(|(sum, weight)| *sum += i32::from(sign) * weight);
        }
        sums.men = men;
        let (left, right) = sums.row.split_at(WIDTH / 2);
        for (product, (&left, &right)) in products.iter_mut().zip(left.iter().zip(right)) {
            *product = (left.clamp(0, MOST as i16) * right.clamp(0, MOST as i16)) >> 7;
        }
        sums.direct
    }
}
