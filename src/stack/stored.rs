//! Games and batches as bytes, checked in full when read.
//!
//! After the version: rows, columns, pieces, goal, `bottom_only` and the number of boards. Then
//! each board's colours, starting pieces, the index of the first piece to move in two bytes, and
//! the turn. An index of all ones is a board that starts finished. Then whether the games have moved
//! and, if so, each one's turn, next piece and present pieces. A game is a batch of one, followed by
//! its undo history.
//!
//! Version 2 has no starting turn, and version 1 no index either: its first piece moves first.

use super::batch::Positions;
use super::builder::{Builder, Setup};
use super::clock::Clock;
use super::history::Run;
use super::{Batch, Direction, Game, Piece, Rules, checked_shape_with_stacks};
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
        let (shape, each, rules) = (self.shape, self.pieces_each(), self.rules);
        out.numbers(&[shape.rows(), shape.cols(), each].map(|number| number as u64))?;
        out.numbers(&[rules.goal(), rules.bottom_only().into(), self.len() as u64])?;
        for index in 0..self.len() {
            out.bytes(bytemuck::cast_slice(self.colors.row(index)))?;
            encode_pieces(out, self.starts.pieces.row(index))?;
            let Clock { turn, next, done } = self.starts.clock(index);
            out.bytes(&if done { FINISHED } else { next }.to_le_bytes())?;
            out.numbers(&[turn])?;
            watch.spend(shape.area() + each)?;
        }
        out.numbers(&[self.played.is_some().into()])?;
        let Some(played) = &self.played else { return Ok(()) };
        for (index, clock) in played.clocks.items().iter().enumerate() {
            out.numbers(&[clock.turn, clock.next.into()])?;
            encode_pieces(out, played.pieces.row(index))?;
            watch.spend(each)?;
        }
        Ok(())
    }

    fn decode(input: &mut Decoder, watch: &mut Watch) -> Result<Self> {
        let (size, each): ((i64, i64), usize) =
            ((input.number()?, input.number()?), input.number()?);
        let (rules, count) = (Rules::new(input.number()?, input.flag()?)?, input.number()?);
        let area = checked_shape_with_stacks(size.0, size.1, each)?.area();
        let clock_bytes = match input.version {
            1 => 0,
            2 => 2,
            _ => 10,
        };
        let record = area + PIECE_BYTES * each + clock_bytes;
        let records = input.bytes(count, record)?;
        let mut builder = Builder::new(size, each, rules, Some(count))?;
        for run in runs(count, boards_per_job(area.max(each))) {
            let (mut pieces, mut heights, mut next_pieces) = (Vec::new(), Vec::new(), Vec::new());
            let (mut colors, mut turns, mut done) = (Vec::new(), Vec::new(), Vec::new());
            for board in records[run.start * record..run.end * record].chunks_exact(record) {
                let (stored_pieces, clock) = board[area..].split_at(PIECE_BYTES * each);
                colors.extend_from_slice(&board[..area]);
                for [row, col, direction, height] in fields_of(stored_pieces) {
                    pieces.push([row, col, direction]);
                    heights.push(height.into());
                }
                let next = clock.first_chunk().copied().map_or(0, u16::from_le_bytes);
                let turn = clock.last_chunk().copied().map(i64::from_le_bytes);
                ensure_valid(turn != Some(0) || next == 0)?;
                next_pieces.push(if next == FINISHED { 0 } else { i64::from(next) + 1 });
                turns.push(turn.unwrap_or(0));
                done.push(i64::from(next == FINISHED));
            }
            let [heights, next_pieces, turns, done] =
                [&heights, &next_pieces, &turns, &done].map(|all| Some(&all[..]));
            builder.add(Setup {
                colors: &colors,
                pieces: &pieces,
                heights,
                next_pieces,
                turns,
                done,
            })?;
            watch.check()?;
        }
        let mut batch = builder.finish()?;
        batch.played = input.flag()?.then(|| batch.decode_positions(input, watch)).transpose()?;
        Ok(batch)
    }

    fn decode_positions(&self, input: &mut Decoder, watch: &mut Watch) -> Result<Positions> {
        let (count, each) = (self.len(), self.pieces_each());
        let (mut all, mut clocks) = (memory::reserved(count, each)?, memory::reserved(count, 1)?);
        for index in 0..count {
            let (turn, next): (u64, u16) = (input.number()?, input.number()?);
            ensure_valid(turn <= MAX_TURNS && usize::from(next) < each && (turn > 0 || next == 0))?;
            for fields in fields_of(input.bytes(each, PIECE_BYTES)?) {
                all.push(piece_of(fields, self.shape).ok_or(Error::Damaged)?);
            }
            let pieces = &all[index * each..];
            let clock = Clock { turn, next, done: is_finished(pieces, self.rules)? };
            ensure_valid(self.may_reach(index, pieces, clock))?;
            clocks.push(clock);
            watch.spend(each)?;
        }
        Ok(Positions::new(each, all, clocks))
    }

    /// This batch's starts, at the positions where the boards of `present` start.
    pub(crate) fn moved_to(&self, present: &Self, runner: &Runner) -> Result<Self> {
        let size = |batch: &Self| (batch.len(), batch.shape, batch.pieces_each(), batch.rules);
        ensure_valid(size(self) == size(present))?;
        let mut has_moved = false;
        runner.alone(|watch| {
            (0..self.len()).try_for_each(|index| {
                let (pieces, clock) = present.starts.borrowed(index);
                let is_same_board = self.colors.row(index) == present.colors.row(index);
                if !(is_same_board && self.may_reach(index, pieces, clock)) {
                    return Err(Error::not_from_its_start(index));
                }
                has_moved |= clock != self.starts.clock(index);
                watch.spend(self.bytes_each())
            })
        })?;
        Ok(Self { played: has_moved.then(|| present.starts.clone()), ..self.clone() })
    }

    /// Whether this is the start of board `index`, or is later. To play up to it could take days.
    fn may_reach(&self, index: usize, pieces: &[Piece], clock: Clock) -> bool {
        let (start, each) = (self.starts.clock(index), pieces.len());
        let is_later = !start.done && clock.moves(each) > start.moves(each);
        is_later || (pieces, clock) == self.starts.borrowed(index)
    }
}

impl Game {
    /// The game as bytes that [`from_bytes`](Self::from_bytes) of any later release can read.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let batch = Batch::of_game(self)?;
        let mut out = Encoder::new();
        Runner::default().alone(|watch| batch.encode(&mut out, watch))?;
        out.numbers(&[self.history.runs.len() as u64])?;
        for run in self.history.runs.iter() {
            out.numbers(&[run.moves_each.into(), run.steps])?;
        }
        Ok(out.finish())
    }

    /// Reads and checks what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Decoder::read(bytes, |input| {
            let batch = Runner::default().alone(|watch| Batch::decode(input, watch))?;
            let mut game = batch.game(0).filter(|_| batch.len() == 1).ok_or(Error::Damaged)?;
            let mut moves = game.position().moves() - game.board().clock.moves(batch.pieces_each());
            let runs: usize = input.number()?;
            for _ in 0..runs {
                let run = Run { moves_each: input.number()?, steps: input.number()? };
                let length = run.steps.checked_mul(run.moves_each.into()).filter(|&all| all > 0);
                moves =
                    length.and_then(|length| moves.checked_sub(length)).ok_or(Error::Damaged)?;
                game.history.runs_to_change()?.push(run);
            }
            Ok(game)
        })
    }
}

/// In place of the index of the piece to move.
const FINISHED: u16 = u16::MAX;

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
