//! The stack game as a student writes it, with a switch for each mistake of the catalogue.

mod words;

use smallvec::SmallVec;

use super::catalogue::Wrong::{self, *};
use crate::check::{Answer, Engine, Log, MistakeSet, Prediction, Theory};
use crate::parallel::Watch;
use crate::stack::rules::bottom_up;
use crate::stack::{Board, Color, Direction, Piece, Rules};
use crate::{Cell, Result};

/// Indices of pieces, from the bottom up.
type Stack = SmallVec<[u16; 8]>;

pub(crate) struct WrongGame {
    pub board: Board,
    pub rules: Rules,
    /// After this many turns, a solution without a limit is taken to run for ever.
    pub patience: u32,
}

impl Engine for WrongGame {
    fn predict(&self, theory: Theory, log: &mut Log, watch: &mut Watch) -> Result<Prediction> {
        let Some(mut play) = Play::new(self, theory.set) else {
            return Ok(Prediction::certain(Answer::Crash));
        };
        let (unfinished, endless) = if theory.prints_limit {
            (Answer::Number(theory.limit.into()), false)
        } else {
            (play.unfinished(), play.makes(NeverGivesUp))
        };
        let limit = if endless { theory.limit.max(self.patience) } else { theory.limit };
        let mut earlier = None;
        while play.turn < limit {
            log.note(|| play.between_turns(format!("turn {} is played", play.turn + 1)));
            watch.spend(4 * play.pieces.len())?;
            if let Some(answer) = play.play_turn(log) {
                let turn = if endless { 0 } else { play.turn };
                return Ok(Prediction { end: Some((turn, answer)), unfinished });
            }
            // A position that comes back will never finish. Steps are compared to the very end.
            let repeats = |(pieces, stacks): &(Vec<_>, Vec<_>)| {
                play.pieces == *pieces && play.stacks == *stacks
            };
            if earlier.as_ref().is_some_and(repeats) && !log.is_kept() {
                break;
            }
            if play.turn.is_power_of_two() && play.turn >= 16 {
                earlier = Some((play.pieces.clone(), play.stacks.clone()));
            }
        }
        log.note(|| {
            play.between_turns(if theory.prints_limit {
                // A program that stops one turn sooner, and prints one more, gives the same answers.
                format!("it has stopped by now, with the answer {limit}")
            } else {
                unfinished.in_words()
            })
        });
        Ok(Prediction::certain(unfinished))
    }
}

impl WrongGame {
    /// The position after `turns` turns as a starting board, if each piece has a cell of its own.
    pub(super) fn later_start(&self, set: MistakeSet, turns: u32) -> Option<Board> {
        let mut play = Play::new(self, set)?;
        while play.turn < turns {
            play.play_turn(&mut Log::default());
        }
        let mut numbered = play.pieces.iter().zip(0..);
        numbered.all(|(piece, index)| play.stack(piece.cell)[..] == [index]).then(|| {
            let pieces = play.pieces.iter().map(|&piece| play.misread(piece)).collect();
            Board { pieces, ..self.board.clone() }
        })
    }
}

struct Play<'a> {
    game: &'a WrongGame,
    set: MistakeSet,
    /// Where the solution believes each piece to be.
    pieces: Vec<Piece>,
    stacks: Vec<Stack>,
    /// The last turn in which each piece was carried.
    carried_in: Vec<u32>,
    /// The cells that pieces have moved to in this turn.
    entered: Vec<Cell>,
    turn: u32,
    moves: u32,
}

impl<'a> Play<'a> {
    /// `None` if the pieces, as the solution reads them, are not all on the board.
    fn new(game: &'a WrongGame, set: MistakeSet) -> Option<Self> {
        let Board { shape, pieces, .. } = &game.board;
        let mut play = Self {
            game,
            set,
            pieces: pieces.clone(),
            stacks: vec![Stack::new(); shape.area()],
            carried_in: vec![0; pieces.len()],
            entered: Vec::new(),
            turn: 0,
            moves: 0,
        };
        let mut order = Vec::new();
        bottom_up(pieces, &mut order);
        for index in order {
            let piece = play.misread(pieces[usize::from(index)]);
            shape.cell(piece.cell.row.into(), piece.cell.col.into())?;
            play.pieces[usize::from(index)] = piece;
            play.stacks[shape.index(piece.cell)].push(index);
        }
        Some(play)
    }

    /// Returns the answer, if the game ends in this turn.
    fn play_turn(&mut self, log: &mut Log) -> Option<Answer> {
        let first = if self.turn == 0 { self.game.board.clock.next } else { 0 };
        let count = self.pieces.len() as u16;
        self.turn += 1;
        self.entered.clear();
        for place in first..count {
            let mover = if self.makes(ReverseOrder) { count - 1 - place } else { place };
            let before = log.is_kept().then(|| self.mover(mover));
            let end = self.play_piece(mover);
            if let Some(before) = before {
                log.note(|| self.after_move(&before, end));
            }
            self.moves += 1;
            if end.is_some() {
                return end;
            }
        }
        let loops =
            self.makes(LoopsWhenFrozen) || (self.makes(LoopsWhenFrozenAtStart) && self.turn == 1);
        let finishes = |&cell| self.finishes(self.stack(cell).len());
        let end = if self.makes(FinishAtEndOfTurn) && self.entered.iter().any(finishes) {
            self.finish()
        } else if loops && self.entered.is_empty() {
            Answer::Hang
        } else {
            return None;
        };
        log.note(|| self.between_turns(end.in_words()));
        Some(end)
    }

    fn play_piece(&mut self, mover: u16) -> Option<Answer> {
        let Piece { cell: source, direction: facing, .. } = self.pieces[usize::from(mover)];
        let Some(level) = self.stack(source).iter().position(|&index| index == mover) else {
            return self.makes(CarriedNotUpdatedCrash).then_some(Answer::Crash);
        };
        if self.makes(FinishBeforeMove) && self.finishes(self.stack(source).len()) {
            return Some(self.finish());
        }
        let bottom_only = self.game.rules.bottom_only() && !self.makes(EveryPieceMoves);
        let covered = level > 0 && (bottom_only || self.makes(OnlyBottomMoves));
        if (covered && !self.makes(UpperPieceReverses))
            || (self.makes(CarriedLoseMove) && self.carried_in[usize::from(mover)] == self.turn)
            || (self.makes(LastPieceStays) && usize::from(mover) + 1 == self.pieces.len())
            || (self.makes(StuckOnBlue) && self.color(source) == Color::Blue)
        {
            return None;
        }

        let ahead = self.ahead(source, facing);
        let (target, direction) = match ahead.filter(|&cell| self.is_open(cell)) {
            Some(target) => (Some(target), facing),
            None => match self.bounce(mover, level, ahead.is_none()) {
                Ok(way) => way,
                Err(end) => return Some(end),
            },
        };
        self.pieces[usize::from(mover)].direction = direction;
        let target = target.filter(|_| !covered)?;
        self.carry(mover, level, target, Some(target) != ahead).then(|| self.finish())
    }

    /// Where a blocked piece goes and then faces, unless the solution gets no further.
    fn bounce(
        &mut self,
        mover: u16,
        level: usize,
        at_edge: bool,
    ) -> std::result::Result<(Option<Cell>, Direction), Answer> {
        let Piece { cell: source, direction: facing, .. } = self.pieces[usize::from(mover)];
        if at_edge && self.makes(EdgeOnlyStops) {
            return Ok((None, facing));
        }
        let reversed = self.reversed(facing);
        for above in level + 1..self.stack(source).len() {
            let other = usize::from(self.stack(source)[above]);
            if self.makes(CarriedReverse) {
                self.pieces[other].direction = self.reversed(self.pieces[other].direction);
            } else if self.makes(CarriedTakeDirectionOnBounce) {
                self.pieces[other].direction = reversed;
            }
        }
        let behind = self.ahead(source, reversed);
        let waits = self.makes(NoMoveAfterBounce)
            || self.makes(if at_edge { NoMoveAfterEdge } else { NoMoveAfterBlue });
        let target = behind.filter(|&cell| self.is_open(cell) || self.makes(EntersBlueAfterBounce));
        let forgets = match (target, at_edge, behind.is_none()) {
            _ if waits => false,
            (Some(_), ..) => self.makes(BounceForgottenAfterMove),
            _ if self.makes(LoopsWhenBlocked) => return Err(Answer::Hang),
            _ if self.makes(RecursesWhenBlocked) => return Err(Answer::Crash),
            _ if self.makes(OldDirectionWhenBlocked) => true,
            (None, false, true) => self.makes(ReversesTwiceAtBlue),
            (None, true, false) => self.makes(ReversesTwiceAtEdge),
            _ => false,
        };
        if target.is_none() && self.makes(FlipsWhenBlockedOnRed) && self.color(source) == Color::Red
        {
            self.stack_mut(source)[level..].reverse();
        }
        let direction = if forgets || self.makes(BounceForgotten) { facing } else { reversed };
        Ok((target.filter(|_| !waits), direction))
    }

    /// Moves a piece and what it carries. Returns whether the solution sees a finish.
    fn carry(&mut self, mover: u16, mut level: usize, target: Cell, bounced: bool) -> bool {
        let Piece { cell: source, direction, .. } = self.pieces[usize::from(mover)];
        let red = self.color(target) == Color::Red;
        let mut flips =
            match self.color(if self.makes(FlipsWhenLeavingRed) { source } else { target }) {
                Color::Red => {
                    !(self.makes(RedDoesNotFlip) || (bounced && self.makes(NoFlipAfterBounce)))
                }
                _ => self.makes(WhiteFlips),
            };
        if flips && self.makes(SourceTurnedOverFirst) {
            self.stack_mut(source).reverse();
            (level, flips) = (self.stack(source).len() - 1 - level, false);
        }
        let from = if self.makes(WholeStackMoves) { 0 } else { level };
        let to = if self.makes(MovesAlone) { level + 1 } else { self.stack(source).len() };
        let mut group = Stack::from_slice(&self.stack(source)[from..to]);
        if self.makes(MovesAlone) {
            self.stack_mut(source).retain(|index| !group.contains(index))
        } else {
            self.stack_mut(source).truncate(from)
        }
        let loses_track = self.makes(CarriedNotUpdated) || self.makes(CarriedNotUpdatedCrash);
        for other in group.iter().filter(|&&other| other != mover).map(|&other| usize::from(other))
        {
            self.carried_in[other] = self.turn;
            if !loses_track {
                self.pieces[other].cell = target;
            }
            if self.makes(CarriedTakeDirection) {
                self.pieces[other].direction = direction;
            }
        }
        self.pieces[usize::from(mover)].cell = target;

        let mut under = self.makes(LandsUnderneath);
        if flips {
            group.reverse();
            if self.makes(SourceTurnedOver) {
                self.stack_mut(source).reverse();
            }
            if self.makes(TargetTurnedOver) {
                self.stack_mut(target).reverse();
                under = !under;
            }
        }
        let stack = self.stack_mut(target);
        group.iter().for_each(|&index| stack.push(index));
        if under {
            stack.rotate_right(group.len());
        }
        self.entered.push(target);

        let checks = !(self.makes(FinishAtEndOfTurn)
            || self.makes(FinishBeforeMove)
            || self.makes(if red { NoFinishOnRed } else { NoFinishOnWhite })
            || (bounced && self.makes(NoFinishAfterBounce)));
        let counted = if self.makes(CountsMovingPieces) { &group } else { self.stack(target) };
        let left_behind =
            self.makes(ExactlyFourAnywhere) && self.finishes(self.stack(source).len());
        checks && (self.finishes(counted.len()) || left_behind)
    }

    fn finishes(&self, height: usize) -> bool {
        let (height, goal) = (height as u64, self.game.rules.goal());
        if self.makes(NeedsAllPieces) {
            height == self.pieces.len() as u64
        } else if self.makes(ExactlyFour) || self.makes(ExactlyFourAnywhere) {
            height == goal
        } else {
            height + u64::from(self.makes(ThreeIsEnough)) >= goal + u64::from(self.makes(NeedsFive))
        }
    }

    fn finish(&self) -> Answer {
        let (more, less) = (self.makes(OneTurnMore), self.makes(OneTurnLess));
        Answer::Number(i64::from(self.turn) + i64::from(more) - i64::from(less))
    }

    fn unfinished(&self) -> Answer {
        let answers = [
            (NeverGivesUp, Answer::Hang),
            (UnfinishedIsZero, Answer::Number(0)),
            (UnfinishedIsLastTurn, Answer::Number(1000)),
            (UnfinishedIsNextTurn, Answer::Number(1001)),
        ];
        answers
            .into_iter()
            .find(|&(wrong, _)| self.makes(wrong))
            .map_or(Answer::Number(-1), |it| it.1)
    }

    /// A piece as the solution reads it. Reading it so once more gives it back.
    fn misread(&self, Piece { cell, direction, height }: Piece) -> Piece {
        let upright = matches!(direction, Direction::Up | Direction::Down);
        let swapped = self.makes(if upright { UpDownSwapped } else { LeftRightSwapped });
        Piece {
            cell: if self.makes(RowColumnSwapped) {
                Cell { row: cell.col, col: cell.row }
            } else {
                cell
            },
            direction: if swapped { direction.reversed() } else { direction },
            height,
        }
    }

    fn reversed(&self, direction: Direction) -> Direction {
        if self.makes(QuarterTurn) {
            Direction::ALL[(direction as usize + 2) % 4]
        } else {
            direction.reversed()
        }
    }

    fn ahead(&self, from: Cell, direction: Direction) -> Option<Cell> {
        let shape = self.game.board.shape;
        let cell = shape.step(from, direction.offset())?;
        let off = (self.makes(FirstLineOff) && shape.step(cell, (-1, -1)).is_none())
            || (self.makes(LastLineOff) && shape.step(cell, (1, 1)).is_none());
        (!off).then_some(cell)
    }

    fn is_open(&self, cell: Cell) -> bool {
        self.color(cell) != Color::Blue || self.makes(EntersBlue)
    }

    fn color(&self, cell: Cell) -> Color {
        match self.game.board.colors[self.game.board.shape.index(cell)] {
            Color::Red if self.makes(RedBlueSwapped) => Color::Blue,
            Color::Blue if self.makes(RedBlueSwapped) => Color::Red,
            color => color,
        }
    }

    fn stack(&self, cell: Cell) -> &Stack {
        &self.stacks[self.game.board.shape.index(cell)]
    }

    fn stack_mut(&mut self, cell: Cell) -> &mut Stack {
        &mut self.stacks[self.game.board.shape.index(cell)]
    }

    fn makes(&self, wrong: Wrong) -> bool {
        self.set >> wrong as u32 & 1 == 1
    }
}
