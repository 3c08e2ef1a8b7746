//! The bites that led to each waiting node, kept once for all the nodes under them.
//!
//! An expansion leaves a *step*: the bite of each lane, and where each lane's node came from. A child
//! holds only the number of that step and its parent's lane. So a node with the parent (7, 40) and 20
//! fish left came from the bite in lane 40 of step 7, among the steps that began with 21 fish.
//!
//! A step's number is one byte. When the numbers run out, the search finishes all deeper nodes.
//! Then no node needs those steps, and they are forgotten.

use super::buckets::{Bite, Parent};
use crate::simd::Row;

const MAX_STEPS: usize = 1 << u8::BITS;

pub(super) struct Step {
    pub bite: Bite<Row>,
    pub parent: Parent<Row>,
}

pub(super) struct Trail {
    /// By the number of fish that were gone before the bite.
    steps: Vec<Vec<Step>>,
}

impl Trail {
    pub fn new(area: usize) -> Self {
        Self { steps: (0..area).map(|_| Vec::new()).collect() }
    }

    /// Whether nodes of `living` fish must wait for [`forget`](Self::forget).
    #[inline]
    pub fn is_full(&self, living: usize) -> bool {
        self.steps[self.gone(living)].len() == MAX_STEPS
    }

    /// Drops the steps that began with `living` fish or fewer. No node with fewer fish may be waiting.
    pub fn forget(&mut self, living: usize) {
        let gone = self.gone(living);
        self.steps[gone..].iter_mut().for_each(Vec::clear);
    }

    /// Keeps a step that began with `living` fish, and returns its number.
    #[inline(always)]
    pub fn add(&mut self, living: usize, step: Step) -> u8 {
        let gone = self.gone(living);
        self.steps[gone].push(step);
        (self.steps[gone].len() - 1) as u8
    }

    /// Writes the bites that led to a node into `path`, which has a place for each fish that is gone.
    /// Places from before the search get the shark's cell, and no fish.
    #[inline(always)]
    pub fn follow(&self, mut from: Parent, path: &mut [Bite]) {
        for (bite, steps) in path.iter_mut().zip(&self.steps).rev() {
            if let Some(cell) = from.shark_of_root() {
                *bite = Bite { cell, number: 0 };
                continue;
            }
            let (step, lane) = (&steps[usize::from(from.step)], usize::from(from.lane));
            *bite = step.bite.in_lane(lane);
            from = Parent { step: step.parent.step.0[lane], lane: step.parent.lane.0[lane] };
        }
    }

    /// The number of fish that are gone, if `living` are left.
    #[inline(always)]
    pub fn gone(&self, living: usize) -> usize {
        self.steps.len() - living
    }
}
