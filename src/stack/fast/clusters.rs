//! The proof that a game never finishes.
//!
//! A game that returns to an earlier position is endless, but that can take very long: two pieces
//! pacing corridors of 7 and 11 cells return together only after 60 turns, and thirty corridors can
//! take longer than any computer runs. So each *cluster* of pieces may return by itself.
//!
//! From a *mark*, a position at the end of some turn, pieces whose paths share a cell are joined
//! into clusters. A cluster *settles* at the end of a turn if all its pieces stand as at the mark.
//!
//! Take A in a corridor of 2 cells and B in one of 3, with blue between. A is back after 2 turns,
//! and B after 4. Each has settled alone, so after 4 turns the game is proved endless.
//!
//! **Claim.** Once every piece has been in a settled cluster, the game never finishes.
//!
//! **Proof.** A move depends only on the colours and on the pieces on two cells, so a cluster that
//! has shared no cell has played as if alone on the board. If it settles, then alone it would
//! repeat for ever, on the cells it has already visited, without finishing. Clusters only grow, so
//! the largest settled ones divide the pieces between them. Of any two, take the one that settled
//! last: by then both had visited all the cells they ever would alone, and these were apart, or the
//! two would be one cluster. So no two ever meet, and all do repeat for ever.
//!
//! The mark moves on at doubling intervals (Brent's method), so it comes to lie inside every
//! cluster's cycle, for long enough, within a small multiple of the turns that takes.

use super::scalar::{Engine, PackedPiece};
use crate::stack::rules::NO_PIECE;

pub(super) struct Clusters {
    mark: Vec<PackedPiece>,
    /// A forest with one tree for each cluster. Flat after every turn.
    parent: Vec<u16>,
    joined_this_turn: bool,
    /// For each square, some piece of the cluster that has been there since the mark.
    visitor: Vec<u16>,
    visited: Vec<u32>,
    /// For each root, the last turn at whose end one of its pieces stood elsewhere.
    away_in: Vec<u64>,
    unsettled: Vec<u16>,
    /// For each root, the turns its cluster took to settle.
    period: Vec<u64>,
    turns: u64,
}

impl Clusters {
    pub fn new(engine: &Engine) -> Self {
        let pieces = engine.packed().len();
        let mut clusters = Self {
            mark: engine.packed().to_vec(),
            parent: vec![0; pieces],
            joined_this_turn: false,
            visitor: vec![NO_PIECE; engine.squares()],
            visited: Vec::new(),
            away_in: vec![0; pieces],
            unsettled: Vec::new(),
            period: vec![0; pieces],
            turns: 0,
        };
        clusters.set_mark(engine);
        clusters
    }

    pub fn set_mark(&mut self, engine: &Engine) {
        self.visited.drain(..).for_each(|square| self.visitor[square as usize] = NO_PIECE);
        self.mark.copy_from_slice(engine.packed());
        self.unsettled.clear();
        self.unsettled.extend(0..self.mark.len() as u16);
        self.parent.copy_from_slice(&self.unsettled);
        self.away_in.fill(0);
        self.turns = 0;
        for (piece, packed) in engine.packed().iter().enumerate() {
            self.enter(piece, packed.square);
        }
    }

    /// Turns ended since the mark.
    pub fn turns(&self) -> u64 {
        self.turns
    }

    /// Notes that a piece moved to a square. What it carries is in its cluster already.
    #[inline(always)]
    pub fn enter(&mut self, piece: usize, square: u32) {
        if self.visitor[square as usize] != self.parent[piece] {
            self.enter_anew(piece, square);
        }
    }

    #[inline(never)]
    fn enter_anew(&mut self, piece: usize, square: u32) {
        let mut root = self.root(piece as u16);
        match self.visitor[square as usize] {
            NO_PIECE => self.visited.push(square),
            visitor => {
                let other = self.root(visitor);
                self.joined_this_turn |= other != root;
                self.parent[usize::from(root.max(other))] = root.min(other);
                root = root.min(other);
            }
        }
        self.visitor[square as usize] = root;
    }

    fn root(&mut self, mut piece: u16) -> u16 {
        loop {
            let parent = self.parent[usize::from(piece)];
            if parent == piece {
                return piece;
            }
            self.parent[usize::from(piece)] = self.parent[usize::from(parent)];
            piece = self.parent[usize::from(piece)];
        }
    }

    /// Ends a turn, and says whether the game is now proved endless.
    #[inline]
    pub fn end_turn(&mut self, engine: &Engine) -> bool {
        self.turns += 1;
        if std::mem::take(&mut self.joined_this_turn) {
            // A parent is never later than its child, so one pass flattens the forest.
            for piece in 0..self.parent.len() {
                self.parent[piece] = self.parent[usize::from(self.parent[piece])];
            }
        }
        let (packed, turns) = (engine.packed(), self.turns);
        // Most turns end here: a cluster is back only if its root is.
        let root_is_back = |&piece: &u16| {
            let root = usize::from(self.parent[usize::from(piece)]);
            packed[root] == self.mark[root]
        };
        if !self.unsettled.iter().any(root_is_back) {
            return false;
        }
        for ((packed, marked), &root) in packed.iter().zip(&self.mark).zip(&self.parent) {
            if packed != marked {
                self.away_in[usize::from(root)] = turns;
            }
        }
        self.unsettled.retain(|&piece| {
            let root = usize::from(self.parent[usize::from(piece)]);
            let away = self.away_in[root] == turns;
            if !away {
                self.period[root] = turns;
            }
            away
        });
        self.unsettled.is_empty()
    }

    /// Once the game is proved endless: for each piece, the least period of its cluster.
    pub fn periods(&self) -> Vec<u64> {
        self.parent.iter().map(|&root| self.period[usize::from(root)]).collect()
    }
}
