//! Every hunt on a board by the rules, swim by swim.

use crate::Cell;
use crate::follow::{Coding, Items, Spot, Spots, Terms};
use crate::shark::{Direction, Game, Position, Swim};

/// The start, which stands in the place of a bite.
pub(super) const ROOT: usize = 0;

pub(super) struct Bite {
    pub parent: usize,
    pub cell: Cell,
    pub fish: u8,
    pub swims: Vec<Swim>,
    /// The position after the bite, and after each swim.
    pub stages: Vec<Spots>,
    /// The position of the last stage, from which the shark chooses.
    pub rest: Position,
    pub children: Vec<usize>,
}

impl Bite {
    pub fn new(parent: usize, from: &Position, cell: Cell) -> Self {
        let mut rest = from.clone();
        let (fish, mut swims) = (rest.bite(cell), Vec::new());
        let mut stages = vec![spots(&rest)];
        rest.clone().swim(|swim| swims.push(swim));
        for &swim in &swims {
            rest.repeat(swim);
            stages.push(spots(&rest));
        }
        Self { parent, cell, fish, swims, stages, rest, children: Vec::new() }
    }

    pub fn last(&self) -> usize {
        self.swims.len()
    }

    pub fn living(&self) -> Items {
        self.rest.school().map(|(number, _)| 1 << (number - 1)).sum()
    }
}

/// Each bite comes before those that follow it, and nearer bites come first.
pub(super) struct Tree(pub Vec<Bite>);

impl Tree {
    pub fn new(game: &Game) -> Self {
        let (rest, cell) = (game.position().clone(), game.rules().start);
        let stages = vec![spots(&rest)];
        let root = Bite {
            parent: ROOT,
            cell,
            fish: 0,
            swims: Vec::new(),
            stages,
            rest,
            children: Vec::new(),
        };
        let mut tree = Self(vec![root]);
        tree.grow(ROOT, cell);
        tree
    }

    fn grow(&mut self, parent: usize, cell: Cell) {
        let (index, bite) = (self.0.len(), Bite::new(parent, &self[parent].rest, cell));
        let choices: Vec<Cell> = bite.rest.prey().collect();
        self.0.push(bite);
        self.0[parent].children.push(index);
        choices.into_iter().for_each(|choice| self.grow(index, choice));
    }

    /// This bite, and each before it, back to the root.
    pub fn back_from(&self, bite: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(bite), |&it| (it != ROOT).then(|| self[it].parent))
    }

    /// The cells bitten, up to and with this bite.
    pub fn path(&self, bite: usize) -> Vec<Cell> {
        let mut path: Vec<Cell> =
            self.back_from(bite).filter(|&it| it != ROOT).map(|it| self[it].cell).collect();
        path.reverse();
        path
    }

    /// A program may set up its variables after the first bite, and first print after the first swims.
    pub fn terms(&self, with_swims: bool) -> Terms {
        let mut codings = Vec::new();
        for first in 0..8 {
            let mut ways = Vec::from(Direction::ALL.map(Direction::offset));
            codings.push(Coding { first, ways: ways.clone(), wraps: true, is_usual: true });
            ways.reverse();
            codings.push(Coding { first, ways, wraps: true, is_usual: false });
        }
        let first = &self[ROOT + 1];
        let stages = if with_swims { vec![0, 1, first.last()] } else { vec![0] };
        let samples = stages.into_iter().map(|stage| first.stages[stage].clone()).collect();
        Terms {
            noun: "fish",
            side: first.rest.shape().rows(),
            has_stacks: false,
            origin: 0,
            codings,
            samples,
        }
    }
}

impl std::ops::Index<usize> for Tree {
    type Output = Bite;

    fn index(&self, bite: usize) -> &Bite {
        &self.0[bite]
    }
}

fn spots(position: &Position) -> Spots {
    let mut spots = vec![None; position.shape().area()];
    for (number, fish) in position.school() {
        spots[usize::from(number) - 1] = Some(Spot::new(fish.cell, 0, fish.direction.offset()));
    }
    spots
}
