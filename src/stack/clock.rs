//! The turn, and the piece to move.

/// The latest turn that a batch can be given, or step to.
pub(super) const MAX_TURN: u64 = 10_u64.pow(12);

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
    /// After this many moves of an unfinished game of this many pieces.
    #[inline]
    pub fn after(moves: u64, pieces: usize) -> Self {
        let pieces = pieces as u64;
        Self { turn: moves.div_ceil(pieces), next: (moves % pieces) as u16, done: false }
    }

    /// The number of the piece to move, unless the game has finished.
    pub fn next_piece(self) -> Option<u16> {
        (!self.done).then_some(self.next + 1)
    }

    #[inline]
    pub fn turns_ended(self) -> u64 {
        self.turn - u64::from(self.next > 0)
    }

    /// Whether the game has another move by the end of this turn.
    #[inline]
    pub fn plays_on_until(self, last_turn: u64) -> bool {
        !self.done && self.turns_ended() < last_turn
    }

    /// Moves made in a game of this many pieces.
    pub fn moves(self, pieces: usize) -> u64 {
        self.turns_ended() * pieces as u64 + u64::from(self.next)
    }
}
