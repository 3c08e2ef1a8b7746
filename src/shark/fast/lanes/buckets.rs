//! Nodes waiting to be expanded, stored as columns so that a line is ready to load into lanes.
//!
//! With three nodes in a bucket, the line of the first fish's cells may begin `0x01 0x23 0x10`:
//! that fish is on (0, 1) in the first node, on (2, 3) in the second, and on (1, 0) in the third.

use crate::Shape;
use crate::simd::LANES;

/// Room for the most that can wait in one bucket: just short of a full take, then the children of
/// one, up to 15 a node, and a vector's overhang. An odd number of cache lines, so that the lines
/// spread over the cache.
const COLUMNS: usize = 17 * LANES;

/// One byte of every node in a bucket.
pub(super) type Line = [u8; COLUMNS];

/// A number that needs two bytes.
#[derive(Clone, Copy)]
pub(super) struct Wide<T> {
    pub low: T,
    pub high: T,
}

/// What a child takes over from its parent, besides the fish.
#[derive(Clone, Copy)]
pub(super) struct Head<T> {
    pub score: Wide<T>,
    /// Which of the job's answers the node counts for.
    pub slot: Wide<T>,
}

impl<T: Copy> Head<T> {
    pub fn all(value: T) -> Self {
        let wide = Wide { low: value, high: value };
        Self { score: wide, slot: wide }
    }

    #[inline(always)]
    pub fn parts(&self) -> [&T; 4] {
        [&self.score.low, &self.score.high, &self.slot.low, &self.slot.high]
    }

    #[inline(always)]
    pub fn parts_mut(&mut self) -> [&mut T; 4] {
        [&mut self.score.low, &mut self.score.high, &mut self.slot.low, &mut self.slot.high]
    }
}

#[derive(Clone, Copy)]
pub(super) struct Fish<T = u8> {
    pub cell: T,
    pub direction: T,
    pub number: T,
}

impl<T: Copy> Fish<T> {
    pub fn all(value: T) -> Self {
        Self { cell: value, direction: value, number: value }
    }

    #[inline(always)]
    pub fn parts(&self) -> [&T; 3] {
        [&self.cell, &self.direction, &self.number]
    }

    #[inline(always)]
    pub fn parts_mut(&mut self) -> [&mut T; 3] {
        [&mut self.cell, &mut self.direction, &mut self.number]
    }
}

/// Nodes with equally many living fish.
pub(super) struct Bucket {
    pub len: usize,
    /// Which of the living fish is about to be bitten.
    pub prey: Line,
    /// Its score is that before the bite.
    pub head: Head<Line>,
    /// In number order.
    pub fish: Vec<Fish<Line>>,
}

impl Bucket {
    #[cold]
    fn new(living: usize) -> Box<Self> {
        let zero = [0; COLUMNS];
        let fish = vec![Fish::all(zero); living];
        Box::new(Self { len: 0, prey: zero, head: Head::all(zero), fish })
    }

    fn lines(&mut self) -> impl Iterator<Item = &mut Line> {
        let fish = self.fish.iter_mut().flat_map(Fish::parts_mut);
        [&mut self.prey].into_iter().chain(self.head.parts_mut()).chain(fish)
    }
}

/// A bucket for each number of living fish, made when it is first needed.
pub(super) struct Buckets(Vec<Option<Box<Bucket>>>);

impl Buckets {
    pub fn new(shape: Shape) -> Self {
        Self((0..=shape.area()).map(|_| None).collect())
    }

    /// Takes in nodes that another thread split off. The buckets are empty.
    pub fn receive(&mut self, nodes: Box<Bucket>) {
        let living = nodes.fish.len();
        self.0[living] = Some(nodes);
    }

    /// Splits off half of the nodes nearest the root, which have the most work under them.
    pub fn split(&mut self) -> Option<Box<Bucket>> {
        let living = self.most_fish()?;
        let (bucket, mut half) = (self.0[living].as_mut()?, Bucket::new(living));
        let (kept, given) = (bucket.len / 2, bucket.len.div_ceil(2));
        (bucket.len, half.len) = (kept, given);
        for (to, from) in half.lines().zip(bucket.lines()) {
            to[..given].copy_from_slice(&from[kept..][..given]);
        }
        Some(half)
    }

    #[inline]
    pub fn fewest_fish_with(&self, nodes: usize) -> Option<usize> {
        self.sizes().position(|size| size >= nodes)
    }

    pub fn most_fish(&self) -> Option<usize> {
        self.sizes().rposition(|size| size > 0)
    }

    #[inline]
    fn sizes(&self) -> impl ExactSizeIterator<Item = usize> + DoubleEndedIterator {
        self.0.iter().map(|bucket| bucket.as_ref().map_or(0, |bucket| bucket.len))
    }

    /// The bucket of `living` fish, and that of its children.
    #[inline]
    pub fn pair(&mut self, living: usize) -> (&mut Bucket, &mut Bucket) {
        let (fewer, rest) = self.0.split_at_mut(living);
        (opened(&mut rest[0], living), opened(&mut fewer[living - 1], living - 1))
    }

    /// Adds one node. Each fish comes with its rank among the living.
    #[inline(always)]
    pub fn put(
        &mut self,
        living: usize,
        fish: impl Iterator<Item = (usize, Fish)>,
        prey: u8,
        score: u16,
        slot: usize,
    ) {
        let bucket = opened(&mut self.0[living], living);
        let column = bucket.len;
        bucket.len += 1;
        bucket.prey[column] = prey;
        let Head { score: scores, slot: slots } = &mut bucket.head;
        [scores.low[column], scores.high[column]] = score.to_le_bytes();
        [slots.low[column], slots.high[column]] = (slot as u16).to_le_bytes();
        let all_lines = &mut bucket.fish[..living];
        for (rank, fish) in fish {
            let lines = &mut all_lines[rank];
            (lines.cell[column], lines.direction[column]) = (fish.cell, fish.direction);
            lines.number[column] = fish.number;
        }
    }
}

#[inline(always)]
fn opened(bucket: &mut Option<Box<Bucket>>, living: usize) -> &mut Bucket {
    bucket.get_or_insert_with(|| Bucket::new(living))
}
