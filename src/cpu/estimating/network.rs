//! Tiny neural networks: one kind orders moves for the solver, and one evaluates boards.
//!
//! They only guide search. A proof never depends on what they say. `workshop` trains them.

pub const OUTPUTS: usize = 3;
/// A stored weight is the real weight times this.
pub const SCALE: i32 = 256;
/// Evaluations are margins in units of one part in this many of a stone.
pub const STONE: i32 = 16;
/// The value network's output counts in this many stones, which keeps its weights small.
pub const VALUE_UNIT: i32 = 8;

/// The sums of so many hidden units stay in registers. More would be kept in memory.
const IN_REGISTERS: usize = 32;

/// A weight for each hidden unit. Aligned, so that no load straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row<const HIDDEN: usize>([i16; HIDDEN]);

/// One row for each input, then one for each output.
#[derive(Clone)]
pub struct Network<const INPUTS: usize = 512, const HIDDEN: usize = 32>(Box<[Row<HIDDEN>]>);

impl<const INPUTS: usize, const HIDDEN: usize> Network<INPUTS, HIDDEN> {
    /// The weights are kept negated, which changes no output. Sums that are cut off at zero from
    /// above stay signed, and only then does the compiler multiply them in pairs.
    pub fn new(mut weights: impl Iterator<Item = i16>) -> Self {
        let mut rows = vec![Row([0; HIDDEN]); INPUTS + OUTPUTS].into_boxed_slice();
        for row in &mut rows {
            for weight in &mut row.0 {
                *weight = -weights.next().unwrap_or(0);
            }
        }
        Self(rows)
    }

    #[cfg(feature = "workshop")]
    pub fn weights(&self) -> impl Iterator<Item = [i16; HIDDEN]> {
        self.0.iter().map(|row| row.0.map(|weight| -weight))
    }

    #[cfg(feature = "workshop")]
    pub fn to_bytes(&self) -> Vec<u8> {
        self.weights().flatten().flat_map(i16::to_le_bytes).collect()
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let (pairs, _) = bytes.as_chunks();
        Self::new(pairs.iter().map(|&pair| i16::from_le_bytes(pair)))
    }

    /// `active` lists the inputs that are on. The units are summed a `BLOCK` at a time, and the
    /// fixed sizes let the compiler use vectors.
    #[inline(always)]
    fn hidden<const BLOCK: usize>(&self, active: &[usize]) -> [i16; HIDDEN] {
        let rows = &self.0[..INPUTS];
        let mut hidden = [0i16; HIDDEN];
        for (index, block) in hidden.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
            let mut sums = [0i16; BLOCK];
            for &input in active {
                // Either way there is no bounds check, and a mask is the quicker.
                let row =
                    if INPUTS.is_power_of_two() { input % INPUTS } else { input.min(INPUTS - 1) };
                let weights = &rows[row].0.as_chunks::<BLOCK>().0[index];
                for (sum, &weight) in sums.iter_mut().zip(weights) {
                    *sum = sum.wrapping_add(weight);
                }
            }
            for (unit, sum) in block.iter_mut().zip(sums) {
                *unit = sum.min(0);
            }
        }
        hidden
    }

    #[inline(always)]
    pub fn run<const N: usize>(&self, active: &[usize]) -> [i32; N] {
        let rows = &self.0[..INPUTS + OUTPUTS];
        let hidden = self.hidden::<IN_REGISTERS>(active);
        let mut outputs = [0i32; N];
        for (output, weights) in outputs.iter_mut().zip(&rows[INPUTS..]) {
            for (&sum, &weight) in hidden.iter().zip(&weights.0) {
                *output = output.wrapping_add(i32::from(sum) * i32::from(weight));
            }
        }
        outputs
    }

    /// The mover's likely margin over the `stones` in play.
    #[inline(always)]
    pub fn evaluate(&self, active: &[usize], stones: i32) -> i32 {
        let [output] = self.run(active);
        let most = stones * STONE;
        (output / (SCALE * SCALE / STONE / VALUE_UNIT)).clamp(-most, most)
    }

    /// The same, for a network with no output weights: the squares of half the hidden units count
    /// for the mover, and the rest against. Squares let two inputs multiply, and cost no more.
    #[inline(always)]
    pub fn evaluate_squares(&self, active: &[usize], stones: i32) -> i32 {
        // This network is too large for the cache, so each row is best read in one go.
        let hidden = self.hidden::<HIDDEN>(active);
        let mut halves = [0i32; 2];
        for (total, half) in halves.iter_mut().zip(hidden.chunks_exact(HIDDEN / 2)) {
            for &sum in half {
                *total = total.wrapping_add(i32::from(sum) * i32::from(sum));
            }
        }
        let most = stones * STONE;
        (halves[0].wrapping_sub(halves[1]) / (SCALE * SCALE / STONE)).clamp(-most, most)
    }
}
