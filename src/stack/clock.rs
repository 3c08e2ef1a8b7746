//! The turn, and the piece to move.

/// How far a game has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Zeroable)]
pub(super) struct Clock {
    /// Turns begun.
    pub turn: u64,
    /// The index of the piece to move.
    pub next: u16,
    pub done: bool,
}

impl Clock {
    /// Where a game starts with this piece to move. A turn in progress is turn 1.
    pub fn start(next: u16) -> Self {
        Self { turn: (next > 0).into(), next, done: false }
    }

    /// The number of the piece to move, unless the game has finished.
    pub fn next_piece(self) -> Option<u16> {
        (!self.done).then_some(self.next + 1)
    }

    /// Moves made in a game of this many pieces.
    pub fn moves(self, pieces: usize) -> u64 {
        (self.turn - u64::from(self.next > 0)) * pieces as u64 + u64::from(self.next)
    }
}
