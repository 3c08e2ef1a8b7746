//! One aspect of the items, as one layout reads it in one variable or one kind of print.

use super::layout::Layout;
use super::reading::{Aspect, Reading};
use super::terms::{Items, Spots, Terms};

/// The number of lines that a program has run, or of positions that it has printed.
pub(crate) type Time = u32;

pub(crate) struct View {
    source: usize,
    /// The variable's, or `None` for prints.
    pub name: Option<String>,
    pub layout: Layout,
    changes: Vec<Change>,
}

struct Change {
    time: Time,
    line: u32,
    reading: Option<Reading>,
}

impl View {
    pub(super) fn new(source: usize, name: Option<String>, layout: Layout) -> Self {
        Self { source, name, layout, changes: Vec::new() }
    }

    pub(super) fn add(&mut self, time: Time, line: u32, reading: Option<Reading>) {
        if self.changes.last().is_none_or(|last| last.reading != reading) {
            self.changes.push(Change { time, line, reading });
        }
    }

    pub fn aspect(&self) -> Aspect {
        self.layout.aspect()
    }

    /// Whether both read the same aspect in the same source.
    pub fn is_rival_of(&self, other: &Self) -> bool {
        (self.source, self.aspect()) == (other.source, other.aspect())
    }

    /// Whether this reads the cells in the other's source.
    pub fn has_cells_of(&self, other: &Self) -> bool {
        self.source == other.source && self.aspect() == Aspect::Cell
    }

    pub fn at(&self, time: Time) -> Option<&Reading> {
        self.changes[..self.known_at(time)].last()?.reading.as_ref()
    }

    pub fn agrees(&self, time: Time, spots: &Spots) -> bool {
        self.at(time).is_some_and(|reading| reading.agrees(spots))
    }

    pub fn wrong(&self, time: Time, spots: &Spots) -> Items {
        self.at(time).map_or(0, |reading| reading.wrong(spots))
    }

    /// Each new reading after `from`, with its time.
    pub fn after(&self, from: Time) -> impl Iterator<Item = (Time, &Reading)> {
        let later = self.changes[self.known_at(from)..].iter();
        later.filter_map(|change| Some((change.time, change.reading.as_ref()?)))
    }

    pub fn changes_between(&self, from: Time, to: Time) -> bool {
        let mut between = self.after(from).take_while(|&(time, _)| time <= to);
        between.any(|(_, reading)| Some(reading) != self.at(from))
    }

    /// Whether anything happens to these items in this stretch.
    pub fn stirs(&self, items: Items, from: Time, to: Time) -> bool {
        let mut between = self.after(from).take_while(|&(time, _)| time <= to);
        self.at(from).is_some_and(|first| between.any(|(_, it)| it.differs_on(items, first)))
    }

    /// The first change in this stretch that makes it wrong at `to`: its time and its line. There
    /// is none if the fault is a change that is missing.
    fn spoiled(&self, from: Time, to: Time, spots: &Spots) -> Option<(Time, u32)> {
        let stretch = self.changes.get(self.known_at(from).checked_sub(1)?..self.known_at(to))?;
        let last = self.at(to)?;
        let spoils = |pair: &&[Change]| match (&pair[0].reading, &pair[1].reading) {
            (Some(before), Some(after)) => after.spoils(before, last, spots),
            _ => false,
        };
        let change = &stretch.windows(2).find(spoils)?[1];
        (change.line > 0).then_some((change.time, change.line))
    }

    /// What is wrong at this time, by the rules and in the program. The `first` items come first.
    pub fn in_words(&self, time: Time, spots: &Spots, first: Items, terms: &Terms) -> [String; 2] {
        let [right, held] =
            self.at(time).map(|it| it.in_words(spots, first, terms)).unwrap_or_default();
        let place = self.name.as_deref().unwrap_or("its print");
        [right, format!("in {place}, {held}")]
    }

    fn known_at(&self, time: Time) -> usize {
        self.changes.partition_point(|change| change.time <= time)
    }
}

/// The views that hold the position as the game goes on from `start`.
///
/// A program also keeps what it has read, and that never changes. But directions can stay as they
/// are for a whole game.
pub(crate) fn in_use(views: &[View], start: Time) -> Vec<&View> {
    let known = || views.iter().filter(|view| view.at(start).is_some());
    let changing: Vec<&View> = known().filter(|it| it.changes_between(start, Time::MAX)).collect();
    let is_used = |view: &&View| {
        if view.name.is_none() || view.changes_between(start, Time::MAX) {
            return true;
        }
        let has_moving_cells = changing.iter().any(|it| it.has_cells_of(view));
        let is_outdated =
            changing.iter().any(|it| it.aspect() == view.aspect() && !it.layout.is_weak);
        view.aspect() != Aspect::Cell
            && (has_moving_cells || !is_outdated && !known().any(|it| it.has_cells_of(view)))
    };
    known().filter(is_used).collect()
}

/// The line of the first change in this stretch that makes one of the views wrong.
pub(crate) fn first_wrong_line(
    views: &[&View],
    from: Time,
    to: Time,
    spots: &Spots,
) -> Option<u32> {
    views.iter().filter_map(|view| view.spoiled(from, to, spots)).min().map(|(_, line)| line)
}
