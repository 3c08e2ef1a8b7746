//! Every board of a batch played on: to its position after some turns, or for a tally of its moves.

use super::Batch;
use super::batch::Positions;
use super::clock::{Clock, MAX_TURN};
use super::fast::lanes;
use super::rules::Play;
use super::stretch::{Output, Stretch, Tally};
use crate::parallel::{Queue, boards_per_job};
use crate::simd::LANES;
use crate::{Error, Result, Runner, SimdLevel, memory};

/// Fewer boards are played sooner one at a time, by the plain rules.
const MIN_BOARDS_ON_LANES: usize = 16;

impl Batch {
    /// The batch after every unfinished board has played this many more turns. The rest of a turn
    /// in progress counts as one.
    pub fn stepped(&self, turns: u64, runner: &Runner) -> Result<Self> {
        let (count, each, before) = (self.len(), self.pieces_each(), self.present());
        let (mut pieces, mut clocks) = (memory::zeroed(count, each)?, memory::zeroed(count, 1)?);
        if let Some(level) = self.lockstep_level(runner).filter(|_| turns == 1) {
            let size = boards_per_job(each).next_multiple_of(LANES);
            let jobs = pieces.chunks_mut(size * each).zip(clocks.chunks_mut(size));
            runner.each(jobs.enumerate(), |(job, (pieces, clocks)), _| {
                lanes::step(level, self, job * size, pieces, clocks);
                Ok(())
            })?;
        } else {
            let outputs = pieces.chunks_exact_mut(each).zip(&mut clocks).enumerate();
            let stretches = outputs.map(|(board, (pieces, clock))| Stretch {
                board,
                last_turn: before.clock(board).turns_ended().saturating_add(turns),
                output: Output::Position(pieces, clock),
            });
            self.play(stretches, turns, runner)?;
        }
        if let Some(board) = clocks.iter().position(|clock: &Clock| clock.turn > MAX_TURN) {
            return Err(Error::Move(format!("board {board}: a batch ends at turn {MAX_TURN}")));
        }
        Ok(Self { played: Some(Positions::new(each, pieces, clocks)), ..self.clone() })
    }

    /// For each board, what happens from here to its finish or the end of turn `last_turn`.
    pub fn tally(&self, last_turn: u64, runner: &Runner) -> Result<Vec<Tally>> {
        let mut tallies = memory::zeroed(self.len(), 1)?;
        let outputs = tallies.iter_mut().map(Output::Tally).enumerate();
        let stretches = outputs.map(|(board, output)| Stretch { board, last_turn, output });
        self.play(stretches, last_turn, runner)?;
        Ok(tallies)
    }

    fn lockstep_level(&self, runner: &Runner) -> Option<SimdLevel> {
        self.lanes_level(runner).filter(|_| self.len() >= MIN_BOARDS_ON_LANES)
    }

    /// Plays a stretch on every board, of at most this many `turns`.
    fn play<'a>(
        &'a self,
        mut stretches: impl Iterator<Item = Stretch<'a>> + Send,
        turns: u64,
        runner: &Runner,
    ) -> Result<()> {
        let level = self.lockstep_level(runner);
        let moves_each = (turns.clamp(1, 1 << 15) as usize) * self.pieces_each();
        let (per_take, per_thread) = match level {
            Some(_) => (LANES, boards_per_job(moves_each).max(lanes::BOARDS_PER_THREAD)),
            None => (boards_per_job(moves_each).min(LANES), boards_per_job(moves_each)),
        };
        let take = || Some(Vec::from_iter(stretches.by_ref().take(per_take)));
        let waiting = Queue::new(std::iter::from_fn(take).take_while(|some| !some.is_empty()));
        runner.spread(self.len().div_ceil(per_thread), |watch| {
            let own = &mut std::iter::from_fn(|| waiting.take()).fuse().flatten();
            if let Some(level) = level {
                return lanes::play_stretches(level, self, own, watch);
            }
            let mut play = None;
            own.try_for_each(|stretch| {
                let (pieces, clock) = self.present().borrowed(stretch.board);
                let play = play.get_or_insert_with(|| Play::new(self.shape, pieces, clock));
                play.set_up(pieces, clock);
                let field = self.field(stretch.board);
                stretch.end_plainly(play, &field, Tally::of(pieces), watch)
            })
        })
    }
}
