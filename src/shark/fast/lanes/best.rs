//! The best score so far in each slot of a job and, if it is wanted, the hunt that has it.
//!
//! Of two hunts with one score, the plain search keeps that which takes the nearer fish where they
//! part. So if the shark is on cell 8 there, and one goes on to cell 24 and the other to 16, the
//! second is kept, whichever was found first.

use super::buckets::Bite;

#[derive(Default)]
pub(super) struct Best {
    pub scores: Vec<u16>,
    /// The bites in each slot's path: the board's area, or 0 if no paths are wanted.
    width: usize,
    /// A bite stands at the number of fish that were gone before it. If a shark was there at the
    /// start, its cell stands just before the first.
    paths: Vec<Bite>,
    ends: Vec<u8>,
}

impl Best {
    pub fn new(path_width: usize) -> Self {
        Self { width: path_width, ..Self::default() }
    }

    pub fn keeps_paths(&self) -> bool {
        self.width > 0
    }

    pub fn clear(&mut self, slots: usize) {
        self.scores.clear();
        self.scores.resize(slots, 0);
        self.paths.resize(slots * self.width, Bite::default());
        self.ends.clear();
        self.ends.resize(slots * self.width.min(1), 0);
    }

    /// Gives these slots the path of the first bite alone. Their scores are its fish.
    pub fn begin_on(&mut self, cell: u8, slots: std::ops::Range<usize>) {
        for slot in slots {
            self.paths[slot * self.width] = Bite { cell, number: self.scores[slot] as u8 };
            self.ends[slot] = 1;
        }
    }

    /// Keeps the higher score in each of these slots, where no paths are wanted.
    #[inline(always)]
    pub fn raise(&mut self, slots: &[u16], scores: &[u16]) {
        let best = &mut self.scores[..];
        let mut raise = |slot: u16, score: u16| {
            best[usize::from(slot)] = score.max(best[usize::from(slot)]);
        };
        // Deep in a long search, most takes are of one board.
        if slots.iter().fold(0, |differences, slot| differences | slot ^ slots[0]) == 0 {
            return raise(slots[0], scores.iter().fold(0, |most, &score| most.max(score)));
        }
        let (eights, rest) = slots.as_chunks::<8>();
        for (slots, scores) in eights.iter().zip(scores.as_chunks::<8>().0) {
            slots.iter().zip(scores).for_each(|(&slot, &score)| raise(slot, score));
        }
        rest.iter().zip(&scores[8 * eights.len()..]).for_each(|(&slot, &score)| raise(slot, score));
    }

    /// Keeps a hunt if it is the best. `bite_at` gives each of its bites before `end`.
    #[inline(always)]
    pub fn offer(&mut self, slot: usize, score: u16, end: usize, bite_at: impl Fn(usize) -> Bite) {
        if score < self.scores[slot] {
            return;
        }
        let path = &mut self.paths[slot * self.width..][..end];
        let is_nearer = || {
            let first_other = (1..end).find(|&at| bite_at(at).cell != path[at].cell);
            first_other.is_some_and(|at| {
                let distance = |bite: Bite| bite.cell.abs_diff(path[at - 1].cell);
                distance(bite_at(at)) < distance(path[at])
            })
        };
        if score > self.scores[slot] || is_nearer() {
            path.iter_mut().enumerate().for_each(|(at, bite)| *bite = bite_at(at));
            (self.scores[slot], self.ends[slot]) = (score, end as u8);
        }
    }

    /// The bites of the best hunt.
    #[inline]
    pub fn path(&self, slot: usize) -> impl Iterator<Item = Bite> {
        let path = &self.paths[slot * self.width..][..self.ends[slot].into()];
        path.iter().copied().filter(|bite| bite.number != 0)
    }
}
