//! The shark game as a student writes it, with a switch for each mistake of the catalogue.

mod words;

use self::words::Swimmer;
use super::catalogue::Wrong::{self, *};
use crate::check::{Answer, Engine, Log, MistakeSet, Prediction, Step, Theory};
use crate::parallel::Watch;
use crate::shark::{Board, Direction, MAX_CELLS, Rules};
use crate::{Cell, Error, Result, Shape};

/// This search has no shortcuts, and on a larger board might never end.
const MOST_CELLS: usize = 36;

pub(crate) struct WrongGame {
    board: Board,
    rules: Rules,
}

impl WrongGame {
    pub fn new(board: Board, rules: Rules) -> Result<Self> {
        if board.shape.area() > MOST_CELLS {
            let limit = format!("mistakes are played on at most {MOST_CELLS} cells");
            return Err(Error::Board(format!("the board is {}; {limit}", board.shape)));
        }
        Ok(Self { board, rules })
    }
}

impl Engine for WrongGame {
    fn predict(&self, theory: Theory, log: &mut Log, watch: &mut Watch) -> Result<Prediction> {
        let Board { shape, fish, directions, shark, score } = self.board;
        let mut sea = Sea { fish, facing: directions.map(Direction::of_checked) };
        let eaten = [Direction::Up; _];
        let mut search = Search { shape, set: theory.set, eaten, path: Vec::new(), best: 0, log };
        sea.facing = sea.facing.map(|direction| search.misread(direction));
        if let Some((cell, heading)) = shark {
            let (cell, heading) = (shape.cell_at(cell.into()), search.misread(heading));
            search.choose(&mut sea, Shark { cell, heading, score, last: 0 }, watch)?;
        } else {
            let shark = search.bite(&mut sea, None, self.rules.start);
            search.choose(&mut sea, shark, watch)?;
        }
        Ok(Prediction::certain(Answer::Number(search.best.into())))
    }
}

/// The number and the direction in each cell.
#[derive(Clone, Copy)]
struct Sea {
    fish: [u8; MAX_CELLS],
    facing: [Direction; MAX_CELLS],
}

#[derive(Clone, Copy)]
struct Shark {
    cell: Cell,
    heading: Direction,
    score: u16,
    /// What the last bite added to the score.
    last: u16,
}

struct Search<'a> {
    shape: Shape,
    set: MistakeSet,
    /// Where each fish faced when it was last eaten.
    eaten: [Direction; 1 + MAX_CELLS],
    path: Vec<Cell>,
    best: u16,
    log: &'a mut Log,
}

impl Search<'_> {
    /// Tries each choice of the shark, and all that follow from it.
    fn choose(&mut self, sea: &mut Sea, mut shark: Shark, watch: &mut Watch) -> Result<()> {
        watch.spend(MAX_CELLS)?;
        let ahead = |cell: &Cell| self.shape.step(*cell, shark.heading.offset());
        let line: Vec<Cell> = std::iter::successors(ahead(&shark.cell), ahead).collect();
        let choices = self.choices(sea, &line);
        let counts = line.is_empty() || !self.makes(ScoresOnlyAtEdge);
        let score = shark.score - shark.last * u16::from(self.makes(LastFishNotCounted));
        self.best = self.best.max(score * u16::from(counts));
        self.note(|search| search.choice_step(sea, &choices, counts.then_some(score)));

        let shares = self.makes(SharedBoard) || self.makes(SharedBoardUnlisted);
        let mut cells = if self.makes(SharedBoardUnlisted) { line } else { choices }.into_iter();
        let mut next = cells.find(|&cell| self.can_stop(sea, cell));
        while let Some(cell) = next {
            let before = *sea;
            let after = self.bite(sea, Some(shark), cell);
            self.choose(sea, after, watch)?;
            self.path.pop();
            if self.makes(ScoreNotRestored) {
                shark.score = after.score;
            }
            if !shares {
                self.restore(sea, before);
            }
            next = cells.find(|&cell| self.can_stop(sea, cell));
            self.note(|search| search.return_step(sea, shark, cell, next));
        }
        Ok(())
    }

    fn can_stop(&self, sea: &Sea, cell: Cell) -> bool {
        sea.fish[self.shape.index(cell)] != 0 || self.makes(StopsOnEmpty)
    }

    fn note(&mut self, step: impl FnOnce(&Self) -> Step) {
        if self.log.is_kept() {
            let step = step(self);
            self.log.note(|| step);
        }
    }

    fn choices(&self, sea: &Sea, line: &[Cell]) -> Vec<Cell> {
        let fish = |cell: &Cell| sea.fish[self.shape.index(*cell)];
        let reaches = [(NoSecondBite, 0), (OneCell, 1), (TwoCells, 2)];
        let reach = reaches.iter().find(|it| self.makes(it.0)).map_or(MAX_CELLS, |it| it.1);
        let reached = line.iter().copied().take(reach);
        let passed = reached.take_while(|cell| fish(cell) != 0 || !self.makes(StoppedByEmpty));
        let mut open = passed.filter(|&cell| self.can_stop(sea, cell));
        if self.makes(StoppedByFish) {
            Vec::from_iter(open.next())
        } else if self.makes(FarthestOnly) {
            Vec::from_iter(open.last())
        } else if self.makes(Greedy) {
            Vec::from_iter(open.max_by_key(fish))
        } else {
            open.collect()
        }
    }

    fn restore(&self, sea: &mut Sea, mut before: Sea) {
        if self.makes(DirectionsNotRestored) {
            for at in (0..self.shape.area()).filter(|&at| before.fish[at] != 0) {
                let eaten = self.eaten[usize::from(before.fish[at])];
                before.facing[at] =
                    sea.find(before.fish[at], 0).map_or(eaten, |now| sea.facing[now]);
            }
        }
        *sea = before;
    }

    /// The bite, and the swim after it. `before` is `None` at the first bite.
    fn bite(&mut self, sea: &mut Sea, before: Option<Shark>, cell: Cell) -> Shark {
        let at = self.shape.index(cell);
        let number = std::mem::take(&mut sea.fish[at]);
        self.eaten[usize::from(number)] = sea.facing[at];
        let keeps = before.filter(|_| number == 0 || self.makes(KeepsFirstDirection));
        let heading = keeps.map_or(sea.facing[at], |shark| shark.heading);
        let worth = if self.makes(CountsFish) { number.min(1) } else { number };
        let last = match before {
            None if self.makes(FirstFishNotCounted) => 0,
            None if self.makes(FirstFishCountedTwice) => 2 * u16::from(worth),
            _ => u16::from(worth),
        };
        let shark = Shark { cell, heading, score: before.map_or(0, |it| it.score) + last, last };
        self.path.push(cell);
        self.note(|search| search.bite_step(shark, number));
        let fish_wait = before.is_none() && self.makes(NoFirstSwim);
        let swims = if fish_wait { 0 } else { self.swim_all(sea, cell) };
        self.note(|search| search.end_of_swims_step(swims));
        shark
    }

    /// Returns the number of swims.
    fn swim_all(&mut self, sea: &mut Sea, shark: Cell) -> u32 {
        let (start, area) = (*sea, self.shape.area() as u8);
        let mut order: Vec<u8> = if self.makes(CellOrder) {
            sea.fish.into_iter().filter(|&number| number != 0).collect()
        } else {
            (1..=area).collect()
        };
        if self.makes(TextOrder) {
            order.sort_by_cached_key(u8::to_string);
        }
        if self.makes(LargestFirst) {
            order.reverse();
        }
        let (mut pushed, mut swims) = (0_u64, 0);
        for number in order {
            let mut found = if self.makes(OldPositions) { &start } else { &*sea }.find(number, 0);
            if found.is_none() && self.makes(StopsAtEatenFish) {
                break;
            }
            let stays = (self.makes(FirstFishStays) && number == 1)
                || (self.makes(LastFishStays) && number == area)
                || (self.makes(SwappedLosesMove) && pushed >> number & 1 == 1);
            let mut has_swum = false;
            while let Some(from) = found {
                let swimmer = self.log.is_kept().then_some(Swimmer { sea: *sea, from, has_swum });
                let mover = sea.fish[from];
                let to = if stays || mover == 0 { from } else { self.swim(sea, from, shark) };
                pushed |= 1 << sea.fish[from];
                swims += 1;
                if let Some(swimmer) = swimmer {
                    self.note(|search| search.swim_step(&swimmer, sea, to, swims));
                }
                has_swum = true;
                found = sea.find(number, from + 1).filter(|_| self.makes(MovesAgain));
            }
        }
        swims
    }

    /// Moves the fish of one cell, and returns where it is then.
    fn swim(&self, sea: &mut Sea, from: usize, shark: Cell) -> usize {
        let facing = sea.facing[from];
        let tries = if self.makes(NeverTurns) {
            1
        } else if self.makes(TurnsOnce) {
            2
        } else {
            8
        };
        for attempt in 0..tries {
            let direction = self.turned(facing, attempt);
            let skipped = (self.makes(SkipsUp) && direction == Direction::Up)
                || (self.makes(SkipsUpRight) && direction == Direction::UpRight);
            let ahead = self.shape.step(self.shape.cell_at(from), direction.offset());
            if ahead == Some(shark) && self.makes(WaitsAtShark) {
                sea.facing[from] = direction;
                return from;
            }
            let open =
                ahead.filter(|&cell| self.is_open(sea, cell, shark) && !(skipped && attempt > 0));
            let Some(to) = open.map(|cell| self.shape.index(cell)) else { continue };
            if !self.makes(DirectionNotKept) {
                sea.facing[from] = direction;
            }
            if attempt > 0 && self.makes(TurnsWithoutMoving) {
                return from;
            }
            if !(self.makes(DirectionsStay) || self.makes(DirectionsSwapped) && sea.fish[to] != 0) {
                sea.facing.swap(from, to);
            }
            sea.fish.swap(from, to);
            return to;
        }
        if self.makes(TurnsOnce) && !self.makes(DirectionNotKept) {
            sea.facing[from] = self.turned(facing, 1);
        }
        from
    }

    /// The direction that a fish tries after this many others.
    fn turned(&self, facing: Direction, attempt: u8) -> Direction {
        let mut turns = attempt + u8::from(self.makes(TurnsFirst));
        if self.makes(TurnsAddUp) {
            turns = turns * (turns + 1) / 2;
        }
        turns <<= u8::from(self.makes(TurnsRightAngles));
        // A solution turns by counting up, so a mirrored table of directions turns it the other way.
        let mirrored = self.makes(DirectionsClockwise) ^ self.makes(AxesSwapped);
        facing.turned(if self.makes(TurnsClockwise) ^ mirrored {
            turns.wrapping_neg()
        } else {
            turns
        })
    }

    fn is_open(&self, sea: &Sea, cell: Cell, shark: Cell) -> bool {
        let at = self.shape.index(cell);
        if cell == shark {
            return self.makes(EntersShark);
        }
        !self.makes(if sea.fish[at] == 0 { RefusesEmpty } else { NoSwap })
    }

    fn misread(&self, direction: Direction) -> Direction {
        let mut turns = direction as u8 + u8::from(self.makes(DirectionsOffByOne));
        if self.makes(DirectionsClockwise) {
            turns = turns.wrapping_neg();
        }
        Direction::Up.turned(if self.makes(AxesSwapped) { 2_u8.wrapping_sub(turns) } else { turns })
    }

    fn makes(&self, wrong: Wrong) -> bool {
        self.set >> wrong as u32 & 1 == 1
    }
}

impl Sea {
    /// The cell of a fish, if that is `first` or a later one.
    fn find(&self, number: u8, first: usize) -> Option<usize> {
        (first..MOST_CELLS).find(|&at| self.fish[at] == number)
    }
}
