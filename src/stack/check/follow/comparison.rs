//! How far a program's views agree with the rules, by one clock.

use std::cmp::Reverse;

use super::clocks::{Clock, Tick};
use super::record::Record;
use crate::follow::{Aspect, Items, Spots, Time, Unclear, View, in_use};
use crate::simd::bits_of;

const MOVES_SAMPLED: usize = 200;
const CHANGES_OF_A_HEIGHT: usize = 4;

/// A view, and the number of ticks from the first at which it is right.
#[derive(Clone, Copy)]
struct Lead<'a> {
    view: &'a View,
    agreed: usize,
}

pub(super) struct Comparison<'a> {
    record: &'a Record,
    pub clock: Clock,
    /// The ticks that are compared. Later ones are past the end of the game.
    compared: usize,
    all: Vec<Lead<'a>>,
    /// The best view of each aspect in each source.
    leads: Vec<Lead<'a>>,
    /// The ticks at which some view of each aspect is right.
    pub agreed: usize,
}

/// The first tick that is wrong, and the views that are wrong there.
pub(super) struct Fault<'a> {
    pub tick: usize,
    pub views: Vec<&'a View>,
}

impl<'a> Comparison<'a> {
    /// `None` if no view has the cells of the pieces. `compared` is the most ticks to compare.
    pub fn new(
        record: &'a Record,
        views: &'a [View],
        clock: Clock,
        compared: usize,
    ) -> Option<Self> {
        let compared =
            compared.min(clock.ticks.partition_point(|it| it.moves < record.positions.len()));
        let start = clock.ticks[..compared].first()?.time;
        let mut this =
            Self { record, clock, compared, all: Vec::new(), leads: Vec::new(), agreed: 0 };
        for view in in_use(views, start) {
            let agreed = (0..compared).take_while(|&tick| this.wrong(view, tick) == 0).count();
            // A first print may be wrong, but a variable must hold the start.
            if agreed > 0 || view.name.is_none() {
                this.all.push(Lead { view, agreed });
            }
        }
        let (tops, others): (Vec<Lead>, Vec<Lead>) =
            this.all.iter().partition(|it| this.shows_only_tops(it));
        let has_cells =
            |leads: &[Lead], of: &Lead| leads.iter().any(|it| it.view.has_cells_of(of.view));
        let is_kept = |it: &&Lead| has_cells(&others, it) || !has_cells(&tops, it);
        this.all = others.iter().filter(is_kept).copied().collect();
        let rank = |lead: &Lead| {
            let wrong = this.wrong(lead.view, lead.agreed).count_ones();
            Reverse((
                !this.is_upside_down(lead),
                lead.agreed,
                lead.view.layout.is_usual,
                !lead.view.layout.is_weak,
                Reverse(wrong),
            ))
        };
        let mut best_first = this.all.clone();
        best_first.retain(|lead| this.is_believed(*lead));
        best_first.sort_by_cached_key(rank);
        for lead in best_first {
            if !this.leads.iter().any(|better| better.view.is_rival_of(lead.view)) {
                this.leads.push(lead);
            }
        }
        this.agreed = this.leads.iter().filter_map(|it| this.farthest(it.view.aspect())).min()?;
        this.shows(Aspect::Cell).then_some(this)
    }

    pub fn shows(&self, aspect: Aspect) -> bool {
        self.farthest(aspect).is_some()
    }

    pub fn starts_with_right_cells(&self) -> bool {
        self.farthest(Aspect::Cell) > Some(0)
    }

    pub fn tick(&self, index: usize) -> Tick {
        self.clock.ticks[index]
    }

    pub fn is_all_right(&self) -> bool {
        self.agreed == self.compared
    }

    /// The moves up to the last tick before this one.
    pub fn moves_before(&self, tick: usize) -> usize {
        tick.checked_sub(1).map_or(0, |before| self.tick(before).moves)
    }

    /// The pieces that are wrong at a tick, in any view that was right until then.
    pub fn wrong_pieces(&self, tick: usize) -> Items {
        self.failing_at(tick).fold(0, |all, view| all | self.wrong(view, tick))
    }

    pub fn changes_between(&self, from: Time, to: Time) -> bool {
        self.leads.iter().any(|lead| lead.view.changes_between(from, to))
    }

    pub fn stirs(&self, pieces: Items, from: Time, to: Time) -> bool {
        self.leads.iter().any(|lead| lead.view.stirs(pieces, from, to))
    }

    /// The first fault. `Err` if it cannot be told. `ends_badly` is for a run that is right at
    /// every tick, but then crashes or ends at the wrong move.
    pub fn fault(&self, ends_badly: bool) -> Result<Option<Fault<'a>>, Unclear> {
        if self.is_all_right() && !ends_badly {
            return Ok(None);
        }
        let mut tick = self.agreed;
        let is_chance = |view: &View| view.aspect() == Aspect::Way && view.layout.is_weak;
        // One variable can go wrong in silence, and spoil a later move.
        for &lead in self.leads.iter().filter(|it| it.agreed < self.agreed && !is_chance(it.view)) {
            let leads_on =
                |stale: Items| self.is_all_right() || stale & self.involved(lead.view) != 0;
            if self.has_followed(lead) {
                if !leads_on(self.wrong(lead.view, self.agreed - 1)) {
                    return Err(Unclear);
                }
                tick = tick.min(lead.agreed);
            } else if self.stays_wrong(lead) && leads_on(self.wrong(lead.view, lead.agreed)) {
                tick = tick.min(lead.agreed);
            }
        }
        let mut views: Vec<&View> = self.failing_at(tick).collect();
        if let Some(earlier) =
            self.usual_that_explains(tick).or_else(|| self.height_that_explains(tick))
        {
            (tick, views) = (earlier.agreed, vec![earlier.view]);
        }
        if tick == self.compared {
            return Ok(None);
        }
        if self.is_right_later(tick) || views.iter().any(|view| self.is_a_log(view, tick)) {
            return Err(Unclear);
        }
        views.sort_by_key(|view| view.aspect() as u8);
        Ok(Some(Fault { tick, views }))
    }

    pub fn wrong(&self, view: &View, tick: usize) -> Items {
        self.right(tick).map_or(0, |spots| view.wrong(self.tick(tick).time, spots))
    }

    fn right(&self, tick: usize) -> Option<&'a Spots> {
        (tick < self.compared).then(|| &self.record.positions[self.tick(tick).moves])
    }

    fn farthest(&self, aspect: Aspect) -> Option<usize> {
        self.leads.iter().filter(|it| it.view.aspect() == aspect).map(|it| it.agreed).max()
    }

    fn failing_at(&self, tick: usize) -> impl Iterator<Item = &'a View> {
        self.leads.iter().filter(move |lead| lead.agreed == tick).map(|lead| lead.view)
    }

    /// A count, a time or a link to the piece below may look like a height for a move or two.
    fn is_believed(&self, lead: Lead) -> bool {
        let view = lead.view;
        if !view.layout.is_weak {
            return true;
        }
        if view.aspect() != Aspect::Order {
            return self.has_followed(lead);
        }
        let at = |tick: usize| view.at(self.tick(tick).time);
        let exact = self.exact_for(view);
        let changes = (1..exact).filter(|&tick| at(tick) != at(tick - 1)).count();
        let is_stacking = |spots| at(exact).is_some_and(|it| it.is_a_stacking(spots));
        match view.name {
            Some(_) => changes >= CHANGES_OF_A_HEIGHT,
            None => changes > 0 || self.right(exact).is_none_or(is_stacking),
        }
    }

    /// The ticks from the first at which a view of heights is exact. Many numbers are merely in order.
    fn exact_for(&self, heights: &View) -> usize {
        let is_exact = |&tick: &usize| {
            let both = heights.at(self.tick(tick).time).zip(self.right(tick));
            both.is_none_or(|(reading, spots)| reading.inexact(spots) == 0)
        };
        (0..self.compared).take_while(is_exact).count()
    }

    /// Whether it has made a right change.
    fn has_followed(&self, Lead { view, agreed }: Lead) -> bool {
        let at = |tick: usize| view.at(self.tick(tick).time);
        (1..agreed).any(|tick| at(tick).is_some() && at(tick) != at(0))
    }

    /// Whether it changed in its wrong move and was never right again. A copy that lags does neither.
    /// Other numbers can fit the first directions by chance, so those must have followed a move.
    fn stays_wrong(&self, Lead { view, agreed }: Lead) -> bool {
        let stale = self.wrong(view, agreed);
        agreed > 0
            && view.aspect() != Aspect::Way
            && view.changes_between(self.tick(agreed - 1).time, self.tick(agreed).time)
            && (agreed..self.agreed).all(|tick| self.wrong(view, tick) & stale != 0)
    }

    /// The pieces that take part in the move at which an aspect is wrong in all its views.
    fn involved(&self, view: &View) -> Items {
        let (before, moves) = (self.tick(self.agreed - 1), self.tick(self.agreed).moves);
        let mover = self.record.mover_of(moves);
        let spot = self.record.positions[moves - 1][mover.trailing_zeros() as usize];
        let cells = view.at(before.time).filter(|_| view.aspect() == Aspect::Cell);
        let beside = cells.zip(spot).map_or(0, |(cells, spot)| cells.items_on(spot.cell));
        self.wrong_pieces(self.agreed) | mover | beside
    }

    /// A stack that is built upside down looks like one that is listed from the top, and a wrong
    /// reverse like an order of directions of its own. It shows when those pieces next move.
    fn usual_that_explains(&self, tick: usize) -> Option<Lead<'a>> {
        let cells = self.failing_at(tick).filter(|view| view.aspect() == Aspect::Cell);
        let astray = cells.fold(0, |all, view| all | self.wrong(view, tick));
        let explains = |usual: &&Lead| {
            let was_passed_over =
                |it: &Lead| it.view.is_rival_of(usual.view) && !it.view.layout.is_usual;
            usual.view.layout.is_usual
                && usual.agreed < tick
                && self.wrong(usual.view, usual.agreed) & astray != 0
                && self.tick(tick).moves - self.tick(usual.agreed).moves <= self.record.pieces
                && self.leads.iter().any(was_passed_over)
        };
        self.all.iter().filter(explains).max_by_key(|usual| usual.agreed).copied()
    }

    /// Whether the program mostly carries the pieces that this order has below the mover. If it is the
    /// usual order and pieces always land on top by it, the fault is in the carrying instead.
    fn is_upside_down(&self, order: &Lead) -> bool {
        let cells = self
            .all
            .iter()
            .filter(|it| it.view.has_cells_of(order.view))
            .max_by_key(|it| it.agreed);
        let Some(cells) = cells.filter(|_| order.view.aspect() == Aspect::Order) else {
            return false;
        };
        let pairs = self
            .clock
            .ticks
            .windows(2)
            .take(MOVES_SAMPLED)
            .filter(|it| it[0].moves + 1 == it[1].moves);
        let (mut against, mut all, mut lands_below) = (0, 0, false);
        for pair in pairs {
            let mover = pair[0].moves % self.record.pieces;
            let at = |view: &View, tick: usize, piece| view.at(pair[tick].time)?.only(piece);
            let is_above = |tick, other| at(order.view, tick, other) > at(order.view, tick, mover);
            let (source, target) = (at(cells.view, 0, mover), at(cells.view, 1, mover));
            for other in (0..self.record.pieces).filter(|&it| it != mover && source != target) {
                if at(cells.view, 0, other) == source {
                    against +=
                        usize::from(is_above(0, other) != (at(cells.view, 1, other) == target));
                    all += 1;
                }
                lands_below |= at(cells.view, 0, other) == target && is_above(1, other);
            }
        }
        3 * against > 2 * all && (lands_below || !order.view.layout.is_usual)
    }

    /// A wrong number that is just the count of the pieces left behind is the mover's height.
    fn height_that_explains(&self, tick: usize) -> Option<Lead<'a>> {
        let cells = self.failing_at(tick).find(|view| view.aspect() == Aspect::Cell)?;
        let (before, now) = (self.tick(tick.checked_sub(1)?), *self.clock.ticks.get(tick)?);
        let mover = before.moves % self.record.pieces;
        let spot =
            self.record.positions[before.moves][mover].filter(|_| before.moves + 1 == now.moves)?;
        let left_behind = cells.at(now.time)?.items_on(spot.cell).count_ones() as i32;
        let size = self.record.stack_of(mover, before.moves).count_ones() as i32;
        let explains = |view: &&View| {
            let height =
                view.at(before.time).and_then(|it| it.only(mover)).map(|it| it.0.min(size));
            let is_a_height = view.aspect() == Aspect::Order && view.layout.is_weak;
            // Many lists hold a 0, so that counts only beside the piece's cell.
            let is_telling =
                left_behind > 0 || self.leads.iter().any(|it| it.view.has_cells_of(view));
            is_a_height
                && is_telling
                && view.changes_between(self.tick(0).time, Time::MAX)
                && left_behind != spot.height
                && height == Some(left_behind)
        };
        let heights = self.all.iter().map(|lead| lead.view).filter(explains);
        let leads = heights.map(|view| Lead { view, agreed: self.exact_for(view) });
        leads.filter(|it| it.agreed > 0).max_by_key(|it| it.agreed)
    }

    /// A line for each move looks like a list of the pieces, until one is carried.
    fn is_a_log(&self, view: &View, tick: usize) -> bool {
        let (Tick { time, moves }, count) = (self.tick(tick), self.record.pieces);
        let Some(cells) = view.at(time).filter(|_| view.aspect() == Aspect::Cell) else {
            return false;
        };
        let lists = |first: usize| {
            let logged =
                |piece: usize| Some(self.record.positions.get(first + piece)?[piece]?.cell);
            bits_of(cells.wrong(&self.record.positions[moves]).into())
                .all(|it| cells.only(it) == logged(it))
        };
        let turn_start = moves.saturating_sub(count);
        self.clock.by_turn
            && view.layout.is_a_list()
            && [moves, turn_start, turn_start + 1].into_iter().any(lists)
    }

    /// Whether most of its next positions are right ones. Then the clock is wrong, and not the program.
    fn is_right_later(&self, tick: usize) -> bool {
        let views = || self.leads.iter().filter(|it| it.agreed >= tick).map(|it| it.view);
        let holds = |at: &Tick, spots: &Spots| views().all(|view| view.wrong(at.time, spots) == 0);
        let (turn, from_here) =
            (self.record.pieces, &self.record.positions[self.moves_before(tick)..]);
        let next =
            self.clock.ticks[tick..].iter().take(2 * turn).filter(|at| !holds(at, &from_here[0]));
        let is_right = |at: &&Tick| {
            let soon = at.moves - self.moves_before(tick) + 2 * turn;
            from_here.iter().take(soon).any(|spots| holds(at, spots))
        };
        2 * next.clone().filter(is_right).count() > next.count()
    }

    /// A grid may have one piece of each stack by design, which looks as if the others were lost.
    fn shows_only_tops(&self, &Lead { view, agreed: tick }: &Lead) -> bool {
        if tick == self.compared {
            return false;
        }
        let Tick { time, moves } = self.tick(tick);
        let is_stacked = |piece: usize| self.record.stack_of(piece, moves).count_ones() > 1;
        view.aspect() == Aspect::Cell
            && bits_of(self.wrong(view, tick).into()).all(is_stacked)
            && view.at(time).is_some_and(|it| it.lacks(self.wrong(view, tick)))
            && !view.after(0).any(|(_, reading)| reading.has_a_stack())
    }
}
