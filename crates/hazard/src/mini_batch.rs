//! What a few walkers teach in one step: where every piece takes them, and the gradients of their errors.

use linesmith_engine::{Moved, Reader};
use linesmith_features::net::Layers;
use linesmith_sim::{Board, Piece, Size};

use crate::descent::Learnt;
use crate::schedule::Pace;
use crate::upper::{Pass, Upper};

/// An error counts as at most this, so that a rare board cannot throw the net.
const MOST_ERROR: f32 = 1.0;

/// What is the same for all the mini-batches of a step.
pub(crate) struct Setting<'a> {
    pub(crate) layers: &'a Layers,
    pub(crate) upper: &'a Upper,
    pub(crate) chances: &'a [(Piece, f64)],
    pub(crate) discount: f64,
    /// The board's size, if a mirror image has the same hazard.
    pub(crate) mirror: Option<Size>,
}

/// Where one piece takes each of a mini-batch's walkers, and the hazard there.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct Deal {
    pub(crate) children: Moved,
    pub(crate) hazards: Vec<f32>,
}

#[derive(Default)]
#[repr(align(128))]
pub(crate) struct MiniBatch {
    /// The walkers' boards, and then any mirror images.
    pub(crate) boards: Vec<Board>,
    /// One for each piece that can come.
    pub(crate) deals: Vec<Deal>,
    /// Board by board: the rows that it picks, and the gradient of its loss in each unit's sum.
    rows: Vec<u32>,
    pub(crate) unit_gradients: Vec<f32>,
    /// Summed over the boards.
    pub(crate) upper_gradients: Vec<f32>,
}

impl MiniBatch {
    /// Finds the gradients, once every deal has been played on the walkers that are in `boards`.
    #[inline(always)]
    pub(crate) fn find_gradients(&mut self, setting: &Setting, reader: &mut dyn Reader) {
        let walkers = self.boards.len();
        let targets: Vec<f32> = (0..walkers).map(|walker| self.target(walker, setting)).collect();

        if let Some(size) = setting.mirror {
            for walker in 0..walkers {
                let mut columns = *self.boards[walker].columns();
                columns[..size.width()].reverse();
                self.boards.push(Board::from_columns(columns));
            }
        }
        self.rows.clear();
        reader.rows(&self.boards, &mut self.rows);
        let units = setting.layers.units();
        self.unit_gradients.clear();
        self.unit_gradients.resize(self.boards.len() * units, 0.0);
        self.upper_gradients.clear();
        self.upper_gradients.resize(setting.upper.len(), 0.0);
        let mut pass = Pass::ZERO;
        let tables = self.tables();
        for (index, unit_gradients) in self.unit_gradients.chunks_exact_mut(units).enumerate() {
            let hazard = setting.upper.forward(setting.layers, &self.rows[index * tables..][..tables], &mut pass);
            let error = (hazard - targets[index % walkers]).clamp(-MOST_ERROR, MOST_ERROR);
            // Boards that the net cannot tell apart then get the mean of their chances, not of the logarithms.
            let slope_of_loss = 1.0 - libm::expf(-error);
            setting.upper.backward(&pass, slope_of_loss, &mut self.upper_gradients, unit_gradients);
        }
    }

    /// The logarithm of the discount times the mean chance of losing after the next piece.
    #[inline(always)]
    fn target(&self, walker: usize, setting: &Setting) -> f32 {
        let hazards = self.deals.iter().map(|deal| deal.hazards[walker]);
        let terms =
            hazards.zip(setting.chances).map(|(hazard, (_, chance))| chance * libm::exp(hazard.min(0.0).into()));
        libm::log((setting.discount * terms.sum::<f64>()).max(f64::MIN_POSITIVE)) as f32
    }

    #[inline(always)]
    fn tables(&self) -> usize {
        self.rows.len() / self.boards.len()
    }

    /// The board at `index` among those of all the deals, in order.
    pub(crate) fn child(&self, index: usize) -> &Board {
        let walkers = self.deals[0].hazards.len();
        &self.deals[index / walkers].children.boards[index % walkers]
    }

    /// The row that each board picks in one table.
    #[inline(always)]
    pub(crate) fn rows_of(&self, table: usize) -> impl Iterator<Item = usize> {
        self.rows.chunks_exact(self.tables()).map(move |rows| rows[table] as usize)
    }
}

/// Takes a step in the numbers of the upper layers, by the gradients of `mini_batches` in order.
pub(crate) fn learn_upper(upper: &mut Learnt, mini_batches: &[MiniBatch], pace: Pace) {
    let mut gradients = vec![0.0; upper.values.len()];
    for mini_batch in mini_batches {
        gradients.iter_mut().zip(&mini_batch.upper_gradients).for_each(|(sum, gradient)| *sum += gradient);
    }
    upper.descend(0..gradients.len(), &gradients, pace.rate);
    if let Some(share) = pace.averaging {
        upper.update_average(share);
    }
}
