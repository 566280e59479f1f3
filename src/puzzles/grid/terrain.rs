//! What it costs to enter each cell.

use crate::data::Weights;
use crate::space::bits::ones;
use crate::{Cells, Cost, CostError, Units};

#[derive(Clone, Debug)]
pub(super) struct Terrain {
    /// For each cell's number.
    weights: Weights,
    /// No open cell has a weight outside these two.
    range: [u64; 2],
}

impl Terrain {
    /// `weights` has those of the cells, row by row.
    pub fn new(cells: &Cells, weights: Weights) -> Self {
        let (rows, columns) = cells.size();
        let runs = (0..rows).flat_map(|row| (0..columns).step_by(8).map(move |column| (row, column)));
        let run = |(row, column): (u32, u32)| {
            let from = row as usize * columns as usize + column as usize;
            (from, cells.number(row, column) as usize, (columns - column).min(8) as usize)
        };
        let weights = weights.rearranged(cells.bound() as usize, runs.map(run));
        Self { range: range_of(cells, &weights), weights }
    }

    pub fn of_ones(cells: &Cells) -> Self {
        let ones = std::iter::repeat_n(1, cells.rows as usize * cells.columns as usize);
        Self::new(cells, Weights::collect(ones).expect("1 is small"))
    }

    #[inline(always)]
    pub fn weight(&self, cell: u32) -> u64 {
        self.weights.get(cell as usize)
    }

    #[inline(always)]
    pub fn prefetch(&self, cell: u32) {
        self.weights.prefetch(cell as usize);
    }

    #[inline]
    pub fn lists(&self) -> (&[u8], &[u64]) {
        self.weights.lists()
    }

    /// [`weight`](Self::weight), for a loop.
    #[inline(always)]
    pub fn look_up(&self) -> impl Fn(u32) -> u64 {
        let weight = self.weights.look_up();
        move |cell| weight(cell as usize)
    }

    pub fn cost(&self, cell: u32) -> Cost {
        self.weights.cost(cell as usize)
    }

    pub fn set_cost(&mut self, cells: &Cells, cell: u32, cost: Cost) -> Result<(), CostError> {
        let units = self.units();
        self.weights.set(cell as usize, cost)?;
        if self.units() != units {
            self.range = range_of(cells, &self.weights);
        }
        self.note_open(cell);
        Ok(())
    }

    /// Widens the range for a cell that has been opened or changed.
    pub fn note_open(&mut self, cell: u32) {
        let ([least, most], weight) = (self.range, self.weight(cell));
        self.range = [least.min(weight), most.max(weight)];
    }

    #[inline]
    pub fn range(&self) -> [u64; 2] {
        self.range
    }

    /// A cell's cost on a scale from 0 to 1, unless all are alike. Costs may differ by powers of ten, so it is logarithmic.
    pub fn dearness(&self, cell: u32) -> Option<f32> {
        let [least, most] = self.range.map(|weight| self.units().sum([weight]).to_f64());
        let scale = if least > 0.0 { least } else { most / 16.0 };
        let above_least = |cost: f64| ((cost - least) / scale).ln_1p();
        (least < most).then(|| (above_least(self.cost(cell).to_f64()) / above_least(most)) as f32)
    }

    pub fn bytes(&self) -> usize {
        self.weights.bytes()
    }

    #[inline]
    pub fn units(&self) -> Units {
        self.weights.units()
    }

    pub fn make_octile(&mut self, cells: &Cells) {
        self.weights.make_octile();
        self.range = range_of(cells, &self.weights);
    }
}

/// The least and the greatest weight of an open cell.
fn range_of(cells: &Cells, weights: &Weights) -> [u64; 2] {
    let open = cells.open.iter().enumerate().flat_map(|(tile, &bits)| ones(tile, bits));
    weights.range(open.map(|cell| cell as usize))
}
