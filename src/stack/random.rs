//! Seeded boards. Users store seeds, so the board of a seed, index and recipe must never change.

use super::board::checked_shape;
use super::{Board, Color, Direction, Piece};
use crate::error::Given;
use crate::random::{Stream, digit};
use crate::{Cell, Error, Result, Shape};

/// A cell's colour is drawn with 16 bits.
const CHANCES: f64 = 65_536.0;

/// What kind of random board to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub(super) shape: Shape,
    pub(super) pieces: usize,
    /// Blue takes the lowest draws, so that more blue only adds blue cells to a seed's board.
    blue_below: u32,
    red_below: u32,
}

impl Recipe {
    /// Each cell is red or blue with these chances, taken to the nearest 1/65,536. Pieces start on
    /// different cells, all equally likely, and face any way.
    pub fn new((rows, cols): (i64, i64), pieces: i64, red: f64, blue: f64) -> Result<Self> {
        Self::checked((rows.into(), cols.into()), pieces.into(), red, blue)
    }

    pub(crate) fn checked(
        size: (Given, Given),
        pieces: Given,
        red: f64,
        blue: f64,
    ) -> Result<Self> {
        let shape = checked_shape(size.0, size.1, pieces)?;
        for (name, chance) in [("red", red), ("blue", blue)] {
            if !(0.0..=1.0).contains(&chance) {
                let chance = format!("{chance:?}").to_lowercase();
                return Err(Error::Board(format!("{name} is {chance}; it must be from 0 to 1")));
            }
        }
        // Shares that add up to 1 may come to a little more as float32.
        if red + blue > 1.0 + f64::from(f32::EPSILON) {
            let shown = |chance: f64| {
                if chance == 1.0 / 3.0 { "1/3 (the default)".into() } else { format!("{chance:?}") }
            };
            let problem = format!("red is {} and blue is {}", shown(red), shown(blue));
            return Err(Error::Board(format!("{problem}; they must add up to at most 1")));
        }
        let below = |chance: f64| (chance * CHANCES).round() as u32;
        let (blue_below, red_below) = (below(blue), below(blue + red).min(CHANCES as u32));
        let red_draws = below(red).min(red_below - blue_below);
        for (name, chance, draws) in [("red", red, red_draws), ("blue", blue, blue_below)] {
            if chance > 0.0 && draws == 0 {
                let problem = format!("{name} is {chance:?}, which would be played as 0");
                return Err(Error::Board(format!("{problem}; it must be 0, or at least 1/65,536")));
            }
        }
        Ok(Self { shape, pieces: pieces as usize, blue_below, red_below })
    }

    /// Board `index` of `seed`.
    pub fn board(&self, seed: u64, index: u64) -> Board {
        let mut board = Board {
            shape: self.shape,
            colors: vec![Color::White; self.shape.area()],
            pieces: vec![bytemuck::Zeroable::zeroed(); self.pieces],
            clock: Default::default(),
        };
        Generator::new(*self).generate(seed, index, &mut board.colors, &mut board.pieces);
        board
    }
}

/// Makes one board after another, without allocating.
pub(super) struct Generator {
    recipe: Recipe,
    draws: Vec<[u8; 8]>,
    /// The cells in order, between boards.
    cells: Vec<Cell>,
    swaps: Vec<usize>,
}

impl Generator {
    pub fn new(recipe: Recipe) -> Self {
        Self {
            recipe,
            draws: vec![[0; 8]; recipe.shape.area().div_ceil(4)],
            cells: recipe.shape.cells().collect(),
            swaps: vec![0; recipe.pieces],
        }
    }

    #[inline]
    pub fn generate(&mut self, seed: u64, index: u64, colors: &mut [Color], pieces: &mut [Piece]) {
        let mut stream = Stream::new(seed, index);
        self.draws.fill_with(|| stream.word().to_le_bytes());
        let Recipe { blue_below, red_below, .. } = self.recipe;
        for (color, &draw) in colors.iter_mut().zip(self.draws.as_flattened().as_chunks().0) {
            let draw = u32::from(u16::from_le_bytes(draw));
            *color = Color::of_checked(u8::from(draw < red_below) + u8::from(draw < blue_below));
        }
        for (placed, (piece, swap)) in pieces.iter_mut().zip(&mut self.swaps).enumerate() {
            let left = self.cells.len() - placed;
            let mut word = stream.word_for(4 * left as u64);
            *swap = placed + digit(&mut word, left);
            self.cells.swap(placed, *swap);
            let direction = Direction::ALL[digit(&mut word, 4)];
            *piece = Piece { cell: self.cells[placed], direction, height: 0 };
        }
        for (placed, &swap) in self.swaps.iter().enumerate().rev() {
            self.cells.swap(placed, swap);
        }
    }
}
