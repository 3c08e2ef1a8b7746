//! A bite, a swim and the next choices, on 64 nodes at once without a branch.
//!
//! The eaten fish is taken out of the rows at each bite, so deep nodes, which are most of a large
//! search, are cheap. With the fish `[3, 5, 8]` and the second as prey, the rows become `[3, 8]`.
//! If the shark then has both ahead, and neither faces the edge, its node gets two children.

use fearless_simd::{mask8x64, prelude::*, u8x64};

use super::best::Best;
use super::buckets::{Bite, Bucket, Buckets, Fish, Line, Parent, Wide};
use super::sea::Sea;
use super::trail::{Step, Trail};
use crate::Shape;
use crate::shark::MAX_CELLS;
use crate::simd::{LANES, Row, bits_of, bytes_of, look_up};

/// Children are copied a part of the lanes at a time: as many as one of the CPU's vectors holds,
/// which is at least 16.
const MAX_PARTS: usize = LANES / 16;
/// More than the children of all lanes. As a power of two, it spares a bounds check.
const MAX_CHILDREN: usize = 32 * LANES;
/// In place of a prey's rank, where the hunt cannot go on.
const NO_CHILD: u8 = u8::MAX;

/// By direction: its bit.
const BIT: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];

pub(super) struct Expander {
    pub sea: Sea,
    /// Empty if no paths are wanted.
    pub trail: Trail,
    /// The nodes being expanded, after their bite.
    fish: Vec<Fish<Row>>,
    shark: Bite<Row>,
    score: Wide<Row>,
    small: Row,
    /// For each distance that some shark can go, the rank of the prey there.
    choices: Vec<Row>,
    unshuffled: Vec<Row>,
    /// For each part of the lanes: each child's parent lane, and its prey.
    parents: [[u8; MAX_CHILDREN + LANES]; MAX_PARTS],
    prey: [[u8; MAX_CHILDREN + LANES]; MAX_PARTS],
}

impl Expander {
    pub fn new(shape: Shape) -> Self {
        Self {
            sea: Sea::new(shape),
            trail: Trail::new(shape.area()),
            fish: vec![Fish::all(Row::ZERO); shape.area()],
            shark: Bite { cell: Row::ZERO, number: Row::ZERO },
            score: Wide { low: Row::ZERO, high: Row::ZERO },
            small: Row::ZERO,
            choices: Vec::with_capacity(shape.longer_side()),
            parents: [[0; _]; _],
            prey: [[0; _]; _],
            unshuffled: Vec::new(),
        }
    }

    /// Expands up to 64 nodes of `living` fish, and raises `best` by what their sharks can bite
    /// next. If `perfect` is given, a slot whose best score has reached it gets no more nodes.
    #[inline(always)]
    pub fn expand<S: Simd>(
        &mut self,
        simd: S,
        buckets: &mut Buckets,
        living: usize,
        best: &mut Best,
        perfect: Option<&[u16]>,
    ) {
        let (bucket, next) = buckets.pair(living);
        let (living, in_order) = (living - 1, best.keeps_paths());
        let mut taken = bucket.len().min(LANES);
        loop {
            let column = if in_order { bucket.first } else { bucket.end - taken };
            let heading = self.bite(simd, bucket, column);
            self.sea.swim::<S, false>(&mut self.fish[..living], self.shark.cell.get(simd));

            let slots = joined(&bucket.slot.low[column..], &bucket.slot.high[column..]);
            let mut wanted = u64::MAX >> (LANES - taken);
            if let Some(perfect) = perfect {
                for (lane, slot) in slots[..taken].iter().map(|&slot| usize::from(slot)).enumerate()
                {
                    wanted ^= u64::from(best.scores[slot] == perfect[slot]) << lane;
                }
            }
            let largest = self.choose(simd, living, heading, wanted);
            let children = self.list_children(simd, in_order);
            if !next.make_room(children.iter().sum()) {
                taken = taken.div_ceil(2);
                continue;
            }
            self.count_scores(simd, &slots, taken, &largest, (bucket, column), best);
            let step = in_order.then(|| self.leave_step(bucket, column));
            self.store_children(simd, children, step, (bucket, column), next);
            return if in_order { bucket.first += taken } else { bucket.end -= taken };
        }
    }

    /// Loads the nodes from `column` on, without their prey. Returns where that faces.
    #[inline(always)]
    fn bite<S: Simd>(&mut self, simd: S, bucket: &Bucket, column: usize) -> u8x64<S> {
        let (prey, small) = (load(simd, &bucket.prey, column), load(simd, &bucket.small, column));
        let mut here = load_fish(simd, &bucket.fish[0], column);
        let (mut eaten, mut before_prey) = (here, prey.cast_signed());
        for (kept, lines) in self.fish.iter_mut().zip(&bucket.fish[1..]) {
            let after = load_fish(simd, lines, column);
            let stays = before_prey.simd_gt(0);
            let Fish { cell, tag } = pick(stays, here, after);
            kept.cell.set(cell);
            kept.tag.set(tag);
            eaten = pick(stays, after, eaten);
            (here, before_prey) = (after, before_prey - 1);
        }
        let is_small = bytes_of(small.cast_signed().simd_gt(prey.cast_signed()));
        self.small.set(small + is_small);
        let number = number_of(eaten.tag, is_small);
        let low = load(simd, &bucket.score.low, column) + number;
        let carry = bytes_of(low.simd_lt(number));
        self.score.low.set(low);
        // The mask keeps the stale bytes of unused lanes from overflowing a sum.
        self.score.high.set((load(simd, &bucket.score.high, column) - carry) & 15);
        self.shark.cell.set(eaten.cell);
        self.shark.number.set(number);
        eaten.tag & 7
    }

    /// Finds the bites after which the hunt can go on. Returns each lane's largest fish ahead,
    /// whether or not the hunt goes on after it.
    #[inline(always)]
    fn choose<S: Simd>(
        &mut self,
        simd: S,
        living: usize,
        heading: u8x64<S>,
        wanted: u64,
    ) -> Bite<Row> {
        let zero = u8x64::splat(simd, 0);
        let (heading, step) = (look_up(&BIT, heading), look_up(&self.sea.step, heading));
        let mut cell = self.shark.cell.get(simd);
        let mut on_board =
            mask8x64::from_bitmask(simd, wanted) & (self.sea.open(cell) & heading).simd_ne(0);
        let mut largest = Bite { cell: zero, number: zero };
        self.choices.clear();
        while on_board.any_true() {
            cell += step;
            let (mut prey, mut rank, mut tag) = (zero + NO_CHILD, zero, zero);
            for fish in &self.fish[..living] {
                let there = fish.cell.get(simd).simd_eq(cell);
                tag = there.select(fish.tag.get(simd), tag);
                prey = there.select(rank, prey);
                rank += 1;
            }
            let (found, facing) = (bytes_of(prey.simd_ne(NO_CHILD)), tag & 7);
            let is_small = bytes_of(self.small.get(simd).cast_signed().simd_gt(prey.cast_signed()));
            let number = number_of(tag, is_small) & found & bytes_of(on_board);
            largest.cell = number.simd_gt(largest.number).select(cell, largest.cell);
            largest.number = largest.number.max(number);
            let open = self.sea.open(cell);
            let ends = number.min(open & look_up(&BIT, facing)).simd_eq(0);
            self.choices.push(Row((prey | bytes_of(ends)).to_array()));
            on_board &= (open & heading).simd_ne(0);
        }
        Bite { cell: Row(largest.cell.to_array()), number: Row(largest.number.to_array()) }
    }

    /// Lists the children of each part of the lanes, and returns how many. They come distance by
    /// distance or, `in_order`, parent by parent as the plain search would try them.
    #[inline(always)]
    fn list_children<S: Simd>(&mut self, simd: S, in_order: bool) -> [usize; MAX_PARTS] {
        if in_order {
            let shift = self.gather_by_parent(simd);
            self.list_shuffled(simd, shift)
        } else {
            self.list_shuffled(simd, 0)
        }
    }

    /// Each lane has 2 to the power `shift` choices side by side.
    #[inline(always)]
    fn list_shuffled<S: Simd>(&mut self, simd: S, shift: u32) -> [usize; MAX_PARTS] {
        let (width, mut children) = (S::u8s::LEN, [0; MAX_PARTS]);
        let lanes = S::u8s::from_fn(simd, |lane| lane as u8) >> shift;
        for (row, choice) in self.choices.iter().enumerate() {
            for (vector, prey) in choice.0.chunks_exact(width).enumerate() {
                let first = ((row * LANES + vector * width) >> shift) % LANES;
                let (part, prey) = (first / width, S::u8s::from_slice(simd, prey));
                let (goes_on, end) = (prey.simd_ne(NO_CHILD), children[part] % MAX_CHILDREN);
                let parents = lanes + (first % width) as u8;
                parents.compress(goes_on).store_slice(&mut self.parents[part][end..][..width]);
                prey.compress(goes_on).store_slice(&mut self.prey[part][end..][..width]);
                children[part] += goes_on.to_bitmask().count_ones() as usize;
            }
        }
        children
    }

    /// Shuffles the choices so that each lane's stand together, 2ⁿ of them. Returns that n.
    #[inline(always)]
    fn gather_by_parent<S: Simd>(&mut self, simd: S) -> u32 {
        let rows = self.choices.len().next_power_of_two();
        self.choices.resize(rows, Row([NO_CHILD; LANES]));
        for _ in 0..rows.ilog2() {
            std::mem::swap(&mut self.choices, &mut self.unshuffled);
            self.choices.resize(rows, Row::ZERO);
            let pairs = self.unshuffled.iter().zip(&self.unshuffled[rows / 2..]);
            for ((one, other), [low, high]) in pairs.zip(self.choices.as_chunks_mut().0) {
                let mixed = one.get(simd).interleave(other.get(simd));
                low.set(mixed.0);
                high.set(mixed.1);
            }
        }
        rows.ilog2()
    }

    #[inline(always)]
    fn count_scores<S: Simd>(
        &self,
        simd: S,
        slots: &[u16; LANES],
        taken: usize,
        largest: &Bite<Row>,
        (bucket, column): (&Bucket, usize),
        best: &mut Best,
    ) {
        let mut scores = joined(&self.score.low.0, &self.score.high.0);
        scores.iter_mut().zip(largest.number.0).for_each(|(score, prey)| *score += u16::from(prey));
        if !best.keeps_paths() {
            return best.raise(simd, slots, &scores, taken);
        }
        let (gone, mut path) = (self.trail.gone(bucket.fish.len()), [Bite::default(); MAX_CELLS]);
        let high_enough = best.reached(simd, slots, &scores, taken);
        for lane in bits_of(high_enough).filter(|&lane| largest.number.0[lane] != 0) {
            let Parent { step, lane: lanes } = &bucket.parent;
            let parent = Parent { step: step[column + lane], lane: lanes[column + lane] };
            self.trail.follow(parent, &mut path[..gone]);
            (path[gone], path[gone + 1]) = (self.shark.in_lane(lane), largest.in_lane(lane));
            best.offer(slots[lane].into(), scores[lane], &path[..gone + 2]);
        }
    }

    /// Adds the bites of the nodes from `column` on to the trail, and returns the step's number.
    #[inline(always)]
    fn leave_step(&mut self, bucket: &Bucket, column: usize) -> u8 {
        let row = |line: &Line| Row(*line[column..].first_chunk().expect("a take fits its line"));
        let parent = Parent { step: row(&bucket.parent.step), lane: row(&bucket.parent.lane) };
        self.trail.add(bucket.fish.len(), Step { bite: self.shark, parent })
    }

    /// Copies each child's parent into the bucket, with one shuffle for every vector of children.
    #[inline(always)]
    fn store_children<S: Simd>(
        &self,
        simd: S,
        children: [usize; MAX_PARTS],
        step: Option<u8>,
        (old, from): (&Bucket, usize),
        bucket: &mut Bucket,
    ) {
        let width = S::u8s::LEN;
        for (part, &children) in children[..LANES / width].iter().enumerate() {
            for first in (0..children).step_by(width) {
                let parents = S::u8s::from_slice(simd, &self.parents[part][first..][..width]);
                let copy =
                    Shuffle { simd, parents, lane: part * width, from, to: bucket.end + first };
                bucket.prey[copy.to..][..width].copy_from_slice(&self.prey[part][first..][..width]);
                copy.row(&self.small, &mut bucket.small);
                copy.row(&self.score.low, &mut bucket.score.low);
                copy.row(&self.score.high, &mut bucket.score.high);
                copy.line(&old.slot.low, &mut bucket.slot.low);
                copy.line(&old.slot.high, &mut bucket.slot.high);
                for (lines, rows) in bucket.fish.iter_mut().zip(&self.fish) {
                    copy.row(&rows.cell, &mut lines.cell);
                    copy.row(&rows.tag, &mut lines.tag);
                }
                if let Some(step) = step {
                    bucket.parent.step[copy.to..][..width].fill(step);
                    (parents + copy.lane as u8)
                        .store_slice(&mut bucket.parent.lane[copy.to..][..width]);
                }
            }
            bucket.end += children;
        }
    }
}

/// Copies a byte from the parents of a vector of children, which are in one part of the lanes.
struct Shuffle<S: Simd> {
    simd: S,
    parents: S::u8s,
    /// The first of that part.
    lane: usize,
    /// The first column of the parents, and of the children.
    from: usize,
    to: usize,
}

impl<S: Simd> Shuffle<S> {
    #[inline(always)]
    fn row(&self, row: &Row, out: &mut Line) {
        self.bytes(&row.0[self.lane..], out);
    }

    #[inline(always)]
    fn line(&self, line: &Line, out: &mut Line) {
        self.bytes(&line[self.from + self.lane..], out);
    }

    #[inline(always)]
    fn bytes(&self, bytes: &[u8], out: &mut Line) {
        let bytes = S::u8s::from_slice(self.simd, &bytes[..S::u8s::LEN]);
        bytes.swizzle_dyn(self.parents).store_slice(&mut out[self.to..][..S::u8s::LEN]);
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, line: &Line, column: usize) -> u8x64<S> {
    u8x64::from_slice(simd, &line[column..][..LANES])
}

#[inline(always)]
fn load_fish<S: Simd>(simd: S, lines: &Fish<Line>, column: usize) -> Fish<u8x64<S>> {
    Fish { cell: load(simd, &lines.cell, column), tag: load(simd, &lines.tag, column) }
}

#[inline(always)]
fn pick<S: Simd>(first: mask8x64<S>, a: Fish<u8x64<S>>, b: Fish<u8x64<S>>) -> Fish<u8x64<S>> {
    Fish { cell: first.select(a.cell, b.cell), tag: first.select(a.tag, b.tag) }
}

/// `is_small` is 0xFF where the number is at most 32, and 0 elsewhere.
#[inline(always)]
fn number_of<S: Simd>(tag: u8x64<S>, is_small: u8x64<S>) -> u8x64<S> {
    (tag >> 3 | !is_small & 32) + 1
}

#[inline(always)]
fn joined(low: &[u8], high: &[u8]) -> [u16; LANES] {
    let (mut numbers, low, high) = ([0; LANES], &low[..LANES], &high[..LANES]);
    for (lane, number) in numbers.iter_mut().enumerate() {
        *number = u16::from(low[lane]) | u16::from(high[lane]) << 8;
    }
    numbers
}
