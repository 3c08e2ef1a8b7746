//! Games and batches as bytes, checked in full when read.
//!
//! After the version: rows, columns, pieces, goal, `bottom_only` and the number of boards. Then
//! each board's colours and starting pieces. Then whether the games have moved and, if so, each
//! one's turn, next piece and present pieces. A game is a batch of one, followed by its undo
//! history.

use std::sync::Arc;

use super::batch::Played;
use super::history::{RUNS_KEPT, Run};
use super::rules::Clock;
use super::{Batch, Direction, Game, Piece, Rules};
use crate::codec::{Decoder, Encoder, ensure_valid};
use crate::parallel::{Watch, boards_per_job, runs};
use crate::{Error, Result, Runner, Shape, memory};

/// More than anyone can play, and small enough that moves can be counted without overflow.
const MAX_TURNS: u64 = 1 << 46;

impl Batch {
    /// The batch as bytes that [`from_bytes`](Self::from_bytes) of any later release can read.
    pub fn to_bytes(&self, runner: &Runner) -> Result<Vec<u8>> {
        let mut out = Encoder::new();
        runner.alone(|watch| self.encode(&mut out, watch))?;
        Ok(out.finish())
    }

    /// Reads and checks what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8], runner: &Runner) -> Result<Self> {
        Decoder::read(bytes, |input| runner.alone(|watch| Self::decode(input, watch)))
    }

    fn encode(&self, out: &mut Encoder, watch: &mut Watch) -> Result<()> {
        let Self { shape, pieces_each, rules, .. } = *self;
        out.numbers(&[shape.rows(), shape.cols(), pieces_each].map(|number| number as u64))?;
        out.numbers(&[rules.goal(), rules.bottom_only().into(), self.len() as u64])?;
        for index in 0..self.len() {
            out.bytes(bytemuck::cast_slice(self.field(index).colors))?;
            encode_pieces(out, &self.starting_pieces()[self.span(index)])?;
            watch.spend(shape.area())?;
        }
        out.numbers(&[self.played.is_some().into()])?;
        for (index, clock) in self.played.iter().flat_map(|played| &played.clocks).enumerate() {
            out.numbers(&[clock.turn, clock.next.into()])?;
            encode_pieces(out, &self.pieces()[self.span(index)])?;
            watch.spend(pieces_each)?;
        }
        Ok(())
    }

    fn decode(input: &mut Decoder, watch: &mut Watch) -> Result<Self> {
        let (size, each) = ((input.number()?, input.number()?), input.number::<u16>()?.into());
        let rules = Rules::new(input.number()?, input.flag()?)?;
        let count = input.number()?;
        let area = Self::with_capacity(size, each, rules, 0)?.shape.area();
        let record = area + PIECE_BYTES * each;
        let records = input.bytes(count, record)?;
        let mut batch = Self::with_capacity(size, each, rules, count)?;
        for run in runs(count, boards_per_job(area)) {
            let (mut colors, mut pieces) = (Vec::new(), Vec::new());
            for board in records[run.start * record..run.end * record].chunks_exact(record) {
                colors.extend(board[..area].iter().map(|&color| u16::from(color)));
                for [row, col, direction, height] in fields_of(&board[area..]) {
                    ensure_valid(height == 0)?;
                    pieces.push([row, col, direction]);
                }
            }
            batch.extend(&colors, &pieces)?;
            watch.check()?;
        }
        if input.flag()? {
            batch.played = Some(Arc::new(batch.decode_positions(input, watch)?));
        }
        Ok(batch)
    }

    fn decode_positions(&self, input: &mut Decoder, watch: &mut Watch) -> Result<Played> {
        let (count, each) = (self.len(), self.pieces_each);
        let mut played =
            Played { pieces: memory::reserved(count, each)?, clocks: memory::reserved(count, 1)? };
        for index in 0..count {
            let (turn, next): (u64, u16) = (input.number()?, input.number()?);
            for fields in fields_of(input.bytes(each, PIECE_BYTES)?) {
                played.pieces.push(piece_of(fields, self.shape).ok_or(Error::Damaged)?);
            }
            let pieces = &played.pieces[self.span(index)];
            let done = is_finished(pieces, self.rules)?;
            ensure_valid(turn <= MAX_TURNS && usize::from(next) < each)?;
            ensure_valid(
                turn > 0 || (next == 0 && pieces == &self.starting_pieces()[self.span(index)]),
            )?;
            played.clocks.push(Clock { turn, next, done });
            watch.spend(each)?;
        }
        Ok(played)
    }
}

impl Game {
    /// The game as bytes that [`from_bytes`](Self::from_bytes) of any later release can read.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let position = self.position();
        let mut batch = Batch::from_boards([Ok(self.board())], self.rules())?;
        let played = Played { pieces: position.pieces.clone(), clocks: vec![position.clock] };
        batch.played = Some(Arc::new(played));
        let mut out = Encoder::new();
        Runner::default().alone(|watch| batch.encode(&mut out, watch))?;
        out.numbers(&[self.history.runs.len() as u64])?;
        for run in &self.history.runs {
            out.numbers(&[run.moves_each.into(), run.steps])?;
        }
        Ok(out.finish())
    }

    /// Reads and checks what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Decoder::read(bytes, |input| {
            let batch = Runner::default().alone(|watch| Batch::decode(input, watch))?;
            let mut game = batch.game(0).filter(|_| batch.len() == 1).ok_or(Error::Damaged)?;
            let (runs, mut moves): (usize, u64) = (input.number()?, game.position().moves());
            ensure_valid(runs <= RUNS_KEPT)?;
            for _ in 0..runs {
                let run = Run { moves_each: input.number()?, steps: input.number()? };
                let length = run.steps.checked_mul(run.moves_each.into()).filter(|&all| all > 0);
                moves =
                    length.and_then(|length| moves.checked_sub(length)).ok_or(Error::Damaged)?;
                game.history.runs.push_back(run);
            }
            Ok(game)
        })
    }
}

/// Row, column, direction code and height, two bytes each.
const PIECE_BYTES: usize = 8;

fn encode_pieces(out: &mut Encoder, pieces: &[Piece]) -> Result<()> {
    pieces.iter().try_for_each(|Piece { cell, direction, height }| {
        let fields = [cell.row, cell.col, direction.code().into(), *height];
        out.bytes(fields.map(u16::to_le_bytes).as_flattened())
    })
}

fn fields_of(bytes: &[u8]) -> impl Iterator<Item = [u16; 4]> {
    bytes.as_chunks::<2>().0.as_chunks::<4>().0.iter().map(|pairs| pairs.map(u16::from_le_bytes))
}

fn piece_of([row, col, code, height]: [u16; 4], shape: Shape) -> Option<Piece> {
    let cell = shape.cell(row.into(), col.into())?;
    Some(Piece { cell, direction: Direction::from_code(code.into())?, height })
}

/// Fails unless the pieces form stacks without gaps, at most one of which has reached the goal.
fn is_finished(pieces: &[Piece], rules: Rules) -> Result<bool> {
    let mut places: Vec<_> = pieces.iter().map(|piece| (piece.cell, piece.height)).collect();
    places.sort_unstable();
    let mut at_goal = 0;
    for stack in places.chunk_by(|a, b| a.0 == b.0) {
        ensure_valid(stack.iter().enumerate().all(|(level, place)| level == usize::from(place.1)))?;
        at_goal += usize::from(rules.is_reached_by(stack.len()));
    }
    ensure_valid(at_goal <= 1).map(|()| at_goal == 1)
}
