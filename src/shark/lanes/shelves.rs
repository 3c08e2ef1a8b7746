//! Nodes waiting to be expanded, stored as columns so that a row is ready to load into lanes.

use crate::Shape;
use crate::simd::LANES;

/// Room for the most that can wait on one shelf: just short of a full take, then the children of
/// one, up to 15 a node, and a vector's overhang. An odd number of cache lines, so that the rows
/// spread over the cache.
const COLUMNS: usize = 17 * LANES;

pub(super) type Line = [u8; COLUMNS];

/// The rows that every node has. Three rows for each living fish follow, in number order.
pub(super) mod row {
    /// Which of the living fish is about to be bitten.
    pub const PREY: usize = 0;
    /// The score before that bite, low byte first.
    pub const SCORE: usize = 1;
    /// The board, counted within the job, low byte first.
    pub const BOARD: usize = 3;
    pub const FISH: usize = 5;
}

#[derive(Clone, Copy)]
pub(super) struct Fish<T = u8> {
    pub cell: T,
    pub direction: T,
    pub number: T,
}

/// Nodes with equally many living fish.
#[derive(Default)]
pub(super) struct Shelf {
    pub lines: Vec<Line>,
    pub len: usize,
}

impl Shelf {
    #[inline]
    fn open(&mut self, living: usize) {
        if self.lines.is_empty() {
            self.lines = vec![[0; COLUMNS]; row::FISH + 3 * living];
        }
    }

    fn living(&self) -> usize {
        (self.lines.len() - row::FISH) / 3
    }
}

/// A shelf for each number of living fish.
pub(super) struct Shelves(Vec<Shelf>);

impl Shelves {
    pub fn new(shape: Shape) -> Self {
        Self((0..=shape.area()).map(|_| Shelf::default()).collect())
    }

    /// Takes in nodes that another thread split off. The shelves are empty.
    pub fn restock(&mut self, nodes: Option<Shelf>) {
        if let Some(nodes) = nodes {
            let living = nodes.living();
            self.0[living] = nodes;
        }
    }

    /// Splits off half of the nodes nearest the root, which have the most work under them.
    pub fn split(&mut self) -> Option<Shelf> {
        let living = self.most_fish()?;
        let (shelf, mut half) = (&mut self.0[living], Shelf::default());
        half.open(living);
        half.len = shelf.len.div_ceil(2);
        shelf.len -= half.len;
        for (to, from) in half.lines.iter_mut().zip(&shelf.lines) {
            to[..half.len].copy_from_slice(&from[shelf.len..][..half.len]);
        }
        Some(half)
    }

    #[inline]
    pub fn fewest_fish_with(&self, nodes: usize) -> Option<usize> {
        self.0.iter().position(|shelf| shelf.len >= nodes)
    }

    pub fn most_fish(&self) -> Option<usize> {
        self.0.iter().rposition(|shelf| shelf.len > 0)
    }

    /// The shelf of `living` fish, and that of its children.
    #[inline]
    pub fn pair(&mut self, living: usize) -> (&mut Shelf, &mut Shelf) {
        let (fewer, rest) = self.0.split_at_mut(living);
        fewer[living - 1].open(living - 1);
        (&mut rest[0], &mut fewer[living - 1])
    }

    /// Adds one node. Each fish comes with its rank among the living.
    #[inline(always)]
    pub fn put(
        &mut self,
        living: usize,
        fish: impl Iterator<Item = (usize, Fish)>,
        prey: u8,
        score: u16,
        board: usize,
    ) {
        let shelf = &mut self.0[living];
        shelf.open(living);
        let column = shelf.len;
        shelf.len += 1;
        let (head, school) = shelf.lines.split_at_mut(row::FISH);
        let ([score_low, score_high], [board_low, board_high]) =
            (score.to_le_bytes(), (board as u16).to_le_bytes());
        for (line, byte) in
            head.iter_mut().zip([prey, score_low, score_high, board_low, board_high])
        {
            line[column] = byte;
        }
        let school = school.as_chunks_mut::<3>().0;
        for (rank, fish) in fish {
            let [cell, direction, number] = &mut school[rank];
            (cell[column], direction[column]) = (fish.cell, fish.direction);
            number[column] = fish.number;
        }
    }
}
