//! The model player's chances as a sparse matrix, in a form that is quick to multiply by.

use prefetch_index::prefetch_index;

use super::{Analysis, Model, sweep_cost};

/// How many blocks in advance to prefetch.
const PREFETCH_DISTANCE: usize = 32;

/// Four moves from one state. A state's last block is padded with moves whose weight is zero.
#[derive(Clone, Copy, Default)]
struct Block {
    targets: [u32; 4],
    weights: [u16; 4],
}

/// The weighted moves from each of the model's states.
pub(super) struct Matrix {
    blocks: Vec<Block>,
    /// The blocks of the state at `index` are at `starts[index]..starts[index + 1]`. If the moves
    /// are tilts, each state has exactly one block and this list is empty.
    starts: Vec<u32>,
}

impl Matrix {
    /// Returns about how much memory the matrix takes for each solvable state.
    pub fn bytes_per_state(analysis: &Analysis) -> usize {
        let moves = sweep_cost(analysis) as usize / analysis.solvable_states().len();
        moves.div_ceil(4) * size_of::<Block>()
    }

    /// Builds the matrix, or returns `None` if a weight does not fit in a `u16`.
    pub fn new(model: &Model) -> Option<Self> {
        let (analysis, graph) = (model.analysis, model.analysis.graph());
        let mut starts = Vec::new();
        if !graph.has_tilts() {
            starts.push(0);
            for (index, &state) in model.states.iter().enumerate() {
                starts.push(starts[index] + graph.moves(state).count().div_ceil(4) as u32);
            }
        }
        let mut blocks =
            vec![Block::default(); starts.last().map_or(model.win(), |&end| end as usize)];
        // Reading the graph in the order of its nodes is much faster than in the order of the rows.
        for state in graph.states().filter(|&state| analysis.to_win(state).is_some()) {
            let index = model.indices[state as usize];
            let first = *starts.get(index as usize).unwrap_or(&index) as usize;
            for (slot, (target, weight)) in model.weights(state).enumerate() {
                let block = &mut blocks[first + slot / 4];
                (block.targets[slot % 4], block.weights[slot % 4]) =
                    (target, weight.try_into().ok()?);
            }
        }
        Some(Self { blocks, starts })
    }

    /// Returns the number of states.
    pub fn len(&self) -> usize {
        self.starts.len().checked_sub(1).unwrap_or(self.blocks.len())
    }

    /// Returns the number of terms that [`mean`](Self::mean) adds up for the state at `index`.
    pub fn terms(&self, index: usize) -> usize {
        4 * self.blocks_of(index).len()
    }

    /// Returns the blocks that hold the moves of the state at `index`.
    fn blocks_of(&self, index: usize) -> &[Block] {
        match self.starts.get(index..index + 2) {
            Some(ends) => &self.blocks[ends[0] as usize..ends[1] as usize],
            None => &self.blocks[index..=index],
        }
    }

    /// Returns the chance of a move from the state at index `from` to the one at index `to`.
    pub fn chance(&self, from: usize, to: usize) -> f32 {
        let (mut direct, mut total) = (0, 0);
        for Block { targets, weights } in self.blocks_of(from) {
            for (&target, &weight) in targets.iter().zip(weights) {
                direct += u64::from(weight) * u64::from(target as usize == to);
                total += u64::from(weight);
            }
        }
        direct as f32 / total as f32
    }

    /// Returns the weighted mean of `values` over the targets of the state at `index`.
    #[inline(always)]
    pub fn mean(&self, index: usize, values: &[f64]) -> f64 {
        let (sum, weight) = match self.starts.get(index..index + 2) {
            None => self.sums(index, values),
            Some(ends) => (ends[0]..ends[1])
                .map(|block| self.sums(block as usize, values))
                .fold((0.0, 0.0), |total, sums| (total.0 + sums.0, total.1 + sums.1)),
        };
        sum * weight.recip()
    }

    /// Returns the weighted sum of `values` over one block, and the sum of its weights.
    #[inline(always)]
    fn sums(&self, block: usize, values: &[f64]) -> (f64, f64) {
        if let Some(ahead) = self.blocks.get(block + PREFETCH_DISTANCE) {
            ahead.targets.iter().for_each(|&target| prefetch_index(values, target as usize));
        }
        let [a, b, c, d] = self.blocks[block].weights.map(f64::from);
        let [w, x, y, z] = self.blocks[block].targets.map(|target| values[target as usize]);
        ((a * w + b * x) + (c * y + d * z), (a + b) + (c + d))
    }
}
