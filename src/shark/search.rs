//! The fast path for one board of any shape: a depth-first search that also finds the path.
//!
//! A fish does not try directions one by one. Each cell has a bit for every direction that is open
//! from it, and the number of turns is the count of zeros from the fish's own bit on.
//!
//! Two shortcuts skip work, and neither can change the answer:
//!
//! - A shark that faces the edge has no move wherever the fish swim, so they need not.
//! - No hunt beats eating every fish, so the first that does ends the search.

use super::rules::perfect_score;
use super::{Direction, MAX_CELLS, Position, Rules};
use crate::parallel::Watch;
use crate::simd::lanes_of;
use crate::{Cell, Result, Shape};

/// A way to go on from a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hunt {
    /// The final score, with the points already won.
    pub score: u16,
    /// The cells still to bite, each with the number of its fish.
    pub bites: Vec<(Cell, u8)>,
    /// Whether it is the best. If not, the search ran out of nodes, and it is the best one found.
    pub is_best: bool,
}

/// The fish that stands for an empty cell. Its entries are written, and never read.
const NOBODY: u8 = MAX_CELLS as u8;

/// Fish count from 0 here, and cells are indices.
#[derive(Clone, Copy)]
struct Sea {
    fish_in: [u8; MAX_CELLS],
    cell_of: [u8; MAX_CELLS + 1],
    facing: [u8; MAX_CELLS],
    living: u64,
}

pub(super) struct Searcher {
    shape: Shape,
    /// For each cell, a bit for each direction that stays on the board.
    open: [u8; MAX_CELLS],
    step: [i8; 8],
    nodes_left: u64,
    trail: Vec<(u8, u8)>,
    best_trail: Vec<(u8, u8)>,
    best: u16,
    cut_short: bool,
}

impl Searcher {
    pub fn new(shape: Shape) -> Self {
        let mut open = [0; MAX_CELLS];
        for (open, cell) in open.iter_mut().zip(shape.cells()) {
            for direction in Direction::ALL {
                *open |=
                    u8::from(shape.step(cell, direction.offset()).is_some()) << direction as u8;
            }
        }
        let offsets = Direction::ALL.map(Direction::offset);
        let step = offsets.map(|(down, right)| down * shape.cols() as i8 + right);
        let (trail, best_trail) = (Vec::new(), Vec::new());
        Self { shape, open, step, nodes_left: 0, trail, best_trail, best: 0, cut_short: false }
    }

    pub fn best_hunt(
        &mut self,
        from: &Position,
        rules: Rules,
        max_nodes: Option<u64>,
        watch: &mut Watch,
    ) -> Result<Hunt> {
        let mut sea = Sea {
            fish_in: [NOBODY; MAX_CELLS],
            cell_of: [0; 65],
            facing: [0; MAX_CELLS],
            living: 0,
        };
        for (cell, &number) in from.fish().iter().enumerate() {
            if let Some(fish) = from.find(number) {
                sea.fish_in[cell] = number - 1;
                sea.cell_of[usize::from(number - 1)] = cell as u8;
                sea.facing[usize::from(number - 1)] = fish.direction as u8;
                sea.living |= 1 << (number - 1);
            }
        }
        (self.best, self.cut_short) = (from.score(), false);
        self.nodes_left = max_nodes.unwrap_or(u64::MAX);
        self.best_trail.clear();
        for cell in from.legal_moves(rules.start) {
            self.bite(&sea, self.shape.index(cell), from.score(), watch)?;
        }
        let named = |&(cell, fish): &(u8, u8)| (self.shape.cell_at(cell.into()), fish + 1);
        let bites = self.best_trail.iter().map(named).collect();
        Ok(Hunt { score: self.best, bites, is_best: !self.cut_short })
    }

    fn bite(&mut self, before: &Sea, shark: usize, score: u16, watch: &mut Watch) -> Result<()> {
        if self.best == perfect_score(self.shape) {
            return Ok(());
        }
        if self.nodes_left == 0 {
            self.cut_short = true;
            return Ok(());
        }
        self.nodes_left -= 1;
        let prey = before.fish_in[shark];
        let (heading, score) = (before.facing[usize::from(prey)], score + u16::from(prey) + 1);
        self.trail.push((shark as u8, prey));
        if score > self.best {
            self.best = score;
            self.best_trail.clone_from(&self.trail);
        }
        if self.ahead(shark, heading).is_some() {
            watch.spend(32)?;
            let mut sea = *before;
            sea.fish_in[shark] = NOBODY;
            sea.living &= !(1 << prey);
            self.swim(&mut sea, shark);
            let mut cell = shark;
            while let Some(next) = self.ahead(cell, heading) {
                cell = next;
                if sea.fish_in[cell] != NOBODY {
                    self.bite(&sea, cell, score, watch)?;
                }
            }
        }
        self.trail.pop();
        Ok(())
    }

    #[inline]
    fn ahead(&self, cell: usize, direction: u8) -> Option<usize> {
        (self.open[cell] >> direction & 1 == 1).then(|| self.stepped(cell, direction))
    }

    /// The remainders tell the compiler that no index needs checking.
    #[inline]
    fn stepped(&self, cell: usize, direction: u8) -> usize {
        cell.wrapping_add_signed(self.step[usize::from(direction % 8)].into()) % MAX_CELLS
    }

    #[inline]
    fn swim(&self, sea: &mut Sea, shark: usize) {
        let mut open = self.open;
        for direction in 0..8 {
            let towards_shark = (self.open[shark] >> direction & 1) << ((direction + 4) % 8);
            open[self.stepped(shark, direction)] &= !towards_shark;
        }
        for fish in lanes_of(sea.living) {
            let (from, facing) = (usize::from(sea.cell_of[fish]) % MAX_CELLS, sea.facing[fish]);
            if open[from] == 0 {
                continue;
            }
            let turns = open[from].rotate_right(facing.into()).trailing_zeros() as u8;
            let to = self.stepped(from, facing + turns);
            let other = sea.fish_in[to];
            (sea.fish_in[from], sea.cell_of[usize::from(other)]) = (other, from as u8);
            (sea.fish_in[to], sea.cell_of[fish]) = (fish as u8, to as u8);
            sea.facing[fish] = (facing + turns) % 8;
        }
    }
}
