//! Nodes waiting to be expanded, stored as columns so that a line is ready to load into lanes.
//!
//! With three nodes in a bucket, the line of the first fish's cells may begin `1 19 8`: on a square
//! board, that fish is on (0, 1) in the first node, on (2, 3) in the second, and on (1, 0) in the third.

use crate::Shape;
use crate::simd::{LANES, Row};

/// Room for just short of a full take, the children of nearly any take, and a vector's overhang.
/// An odd number of cache lines, so that the lines spread over the cache.
const COLUMNS: usize = 7 * LANES;

/// One byte of every node in a bucket.
pub(super) type Line = [u8; COLUMNS];

/// A number that needs two bytes.
#[derive(Clone, Copy)]
pub(super) struct Wide<T> {
    pub low: T,
    pub high: T,
}

#[derive(Clone, Copy)]
pub(super) struct Fish<T = u8> {
    pub cell: T,
    /// The low five bits of `number - 1`, over three for its direction.
    pub tag: T,
}

impl<T: Copy> Fish<T> {
    pub fn all(value: T) -> Self {
        Self { cell: value, tag: value }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Bite<T = u8> {
    pub cell: T,
    pub number: T,
}

impl Bite<Row> {
    #[inline(always)]
    pub fn in_lane(&self, lane: usize) -> Bite {
        Bite { cell: self.cell.0[lane], number: self.number.0[lane] }
    }
}

/// Where a node came from: a lane of a step in the [`trail`](super::trail).
#[derive(Clone, Copy)]
pub(super) struct Parent<T = u8> {
    pub step: T,
    pub lane: T,
}

impl Parent {
    const NO_LANE: u8 = u8::MAX;

    /// A first node has no parent, so it keeps the cell that its shark comes from.
    pub fn of_root(shark: u8) -> Self {
        Self { step: shark, lane: Self::NO_LANE }
    }

    #[inline(always)]
    pub fn shark_of_root(self) -> Option<u8> {
        (self.lane == Self::NO_LANE).then_some(self.step)
    }
}

/// Nodes with equally many living fish, in the columns from `first` to just before `end`.
pub(super) struct Bucket {
    pub first: usize,
    pub end: usize,
    /// Which of the living fish is about to be bitten.
    pub prey: Line,
    /// How many of them have a number up to 32. A tag has no room to say so.
    pub small: Line,
    /// Before that bite.
    pub score: Wide<Line>,
    /// Which of the job's answers the node counts for.
    pub slot: Wide<Line>,
    /// Set only if paths are wanted.
    pub parent: Parent<Line>,
    /// In number order.
    pub fish: Vec<Fish<Line>>,
}

impl Bucket {
    #[cold]
    fn new(living: usize) -> Box<Self> {
        let zero = [0; COLUMNS];
        let (wide, fish) = (Wide { low: zero, high: zero }, vec![Fish::all(zero); living]);
        Box::new(Self {
            first: 0,
            end: 0,
            prey: zero,
            small: zero,
            score: wide,
            slot: wide,
            parent: Parent { step: zero, lane: zero },
            fish,
        })
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.end - self.first
    }

    /// Says whether this many more nodes fit.
    #[inline(always)]
    pub fn make_room(&mut self, nodes: usize) -> bool {
        if self.first > 0 && self.end + nodes + LANES > COLUMNS {
            for to in (0..self.len()).step_by(LANES) {
                let from = self.first + to;
                self.lines().for_each(|line| line.copy_within(from..from + LANES, to));
            }
            (self.first, self.end) = (0, self.len());
        }
        self.end + nodes + LANES <= COLUMNS
    }

    /// Adds a node's column, with all but its fish and its parent.
    #[inline(always)]
    pub fn push(&mut self, prey: u8, small: u8, score: u16, slot: usize) -> usize {
        let column = self.end;
        self.end += 1;
        (self.prey[column], self.small[column]) = (prey, small);
        [self.score.low[column], self.score.high[column]] = score.to_le_bytes();
        [self.slot.low[column], self.slot.high[column]] = (slot as u16).to_le_bytes();
        column
    }

    #[inline(always)]
    fn lines(&mut self) -> impl Iterator<Item = &mut Line> {
        let Self { prey, small, score, slot, parent, fish, .. } = self;
        let fish = fish.iter_mut().flat_map(|it| [&mut it.cell, &mut it.tag]);
        [prey, small, &mut score.low, &mut score.high, &mut slot.low, &mut slot.high]
            .into_iter()
            .chain([&mut parent.step, &mut parent.lane])
            .chain(fish)
    }
}

/// A bucket for each number of living fish, made when it is first needed.
pub(super) struct Buckets {
    all: Vec<Option<Box<Bucket>>>,
}

impl Buckets {
    pub fn new(shape: Shape) -> Self {
        Self { all: (0..=shape.area()).map(|_| None).collect() }
    }

    /// Takes in nodes that another thread split off. The buckets are empty.
    pub fn receive(&mut self, nodes: Box<Bucket>) {
        let living = nodes.fish.len();
        self.all[living] = Some(nodes);
    }

    /// Splits off half of the nodes nearest the root, which have the most work under them.
    /// It is for searches without paths, whose nodes begin at column 0.
    pub fn split(&mut self) -> Option<Box<Bucket>> {
        let living = self.most_fish()?;
        let (bucket, mut half) = (self.all[living].as_mut()?, Bucket::new(living));
        let (kept, given) = (bucket.end / 2, bucket.end.div_ceil(2));
        (bucket.end, half.end) = (kept, given);
        for (to, from) in half.lines().zip(bucket.lines()) {
            to[..given].copy_from_slice(&from[kept..][..given]);
        }
        Some(half)
    }

    /// The first bucket with this many nodes, from that of `living` fish on.
    #[inline]
    pub fn first_with(&self, nodes: usize, living: usize) -> Option<usize> {
        (living..self.all.len()).find(|&living| self.size(living) >= nodes)
    }

    pub fn most_fish(&self) -> Option<usize> {
        self.most_fish_below(self.all.len())
    }

    pub fn most_fish_below(&self, limit: usize) -> Option<usize> {
        (0..limit).rfind(|&living| self.size(living) > 0)
    }

    #[inline]
    fn size(&self, living: usize) -> usize {
        self.all[living].as_ref().map_or(0, |bucket| bucket.len())
    }

    /// The bucket of `living` fish, and that of its children.
    #[inline]
    pub fn pair(&mut self, living: usize) -> (&mut Bucket, &mut Bucket) {
        let (fewer, rest) = self.all.split_at_mut(living);
        (opened(&mut rest[0], living), opened(&mut fewer[living - 1], living - 1))
    }

    /// The bucket of `living` fish, with room for this many first nodes of boards.
    #[inline]
    pub fn for_roots(&mut self, living: usize, nodes: usize) -> &mut Bucket {
        let bucket = opened(&mut self.all[living], living);
        bucket.make_room(nodes);
        bucket
    }
}

#[inline(always)]
fn opened(bucket: &mut Option<Box<Bucket>>, living: usize) -> &mut Bucket {
    bucket.get_or_insert_with(|| Bucket::new(living))
}
