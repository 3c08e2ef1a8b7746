//! Finds each position of a program in the tree of hunts, until one is not there.

use std::collections::{BTreeSet, HashSet};

use super::tree::{ROOT, Tree};
use crate::follow::{Aspect, Items, Series, Site, Spots, Terms, Time, View, Watched, in_use};

/// The program at one moment.
pub(super) struct Sight<'a> {
    pub time: Time,
    /// Which run of the loop it is in. Prints have none.
    pub run: Option<usize>,
    pub views: Vec<&'a View>,
}

impl<'a> Sight<'a> {
    /// One at each round of the loop, and one at its end.
    pub fn of_site(site: &Site, views: &'a [View]) -> Vec<Self> {
        let mut sights = Vec::new();
        let views = site.runs.first().map_or(Vec::new(), |run| in_use(views, run[0]));
        for (run, times) in site.runs.iter().enumerate() {
            // A search also keeps copies of earlier positions. Those stay as they are in a swim.
            let (from, to) = (times[0], times[times.len() - 1]);
            let mut own: Vec<&View> =
                views.iter().copied().filter(|it| it.at(from).is_some()).collect();
            let changing: Vec<&View> =
                own.iter().copied().filter(|it| it.changes_between(from, to)).collect();
            own.retain(|view| {
                view.changes_between(from, to)
                    || changing.iter().all(|it| it.aspect() != view.aspect())
            });
            sights.extend(times.iter().map(|&time| Self {
                time,
                run: Some(run),
                views: own.clone(),
            }));
        }
        sights
    }

    pub fn of_series(series: &'a Series) -> Vec<Self> {
        (0..series.count)
            .map(|time| Self { time, run: None, views: series.views.iter().collect() })
            .collect()
    }

    pub fn shows(&self, aspect: Aspect) -> bool {
        self.of(aspect).next().is_some()
    }

    /// Whether some view of each aspect that it shows is right.
    pub fn agrees(&self, spots: &Spots) -> bool {
        self.agrees_on(Aspect::Cell, spots)
            && (!self.shows(Aspect::Way) || self.agrees_on(Aspect::Way, spots))
    }

    pub fn agrees_on(&self, aspect: Aspect, spots: &Spots) -> bool {
        self.of(aspect).any(|view| view.agrees(self.time, spots))
    }

    /// The view of this aspect that is nearest to a position.
    pub fn nearest(&self, aspect: Aspect, spots: &Spots) -> Option<&'a View> {
        self.of(aspect).min_by_key(|view| view.wrong(self.time, spots).count_ones())
    }

    pub fn distance(&self, spots: &Spots) -> u32 {
        let nearest =
            [Aspect::Cell, Aspect::Way].into_iter().filter_map(|it| self.nearest(it, spots));
        nearest.map(|view| view.wrong(self.time, spots).count_ones()).sum()
    }

    /// The fish that it has not removed from any view. It may keep eaten ones, with a flag.
    pub fn present(&self, terms: &Terms) -> Items {
        let each = self.of(Aspect::Cell).filter_map(|view| view.at(self.time));
        each.map(|cells| cells.present(terms)).min_by_key(|it| it.count_ones()).unwrap_or(0)
    }

    fn of(&self, aspect: Aspect) -> impl Iterator<Item = &'a View> {
        self.views.iter().copied().filter(move |view| view.aspect() == aspect)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Point {
    pub bite: usize,
    pub stage: usize,
}

pub(super) struct Walk<'a> {
    pub tree: &'a Tree,
    pub terms: &'a Terms,
    /// Unless the sights are prints.
    pub watched: Option<&'a Watched>,
    pub sights: Vec<Sight<'a>>,
    /// For each sight up to the first wrong one, where it is. Several points can look the same.
    pub points: Vec<Vec<Point>>,
    /// For each bite, the farthest stage that was seen for certain.
    pub reached: Vec<Option<usize>>,
}

impl<'a> Walk<'a> {
    pub fn new(
        tree: &'a Tree,
        terms: &'a Terms,
        watched: Option<&'a Watched>,
        sights: Vec<Sight<'a>>,
    ) -> Self {
        let mut walk = Self {
            tree,
            terms,
            watched,
            sights,
            points: Vec::new(),
            reached: vec![None; tree.0.len()],
        };
        while let Some(points) = walk.next_points() {
            if points.iter().all(|it| it.bite == points[0].bite) {
                let Point { bite, stage } = points[points.len() - 1];
                walk.reached[bite] = walk.reached[bite].max(Some(stage));
            }
            walk.points.push(points);
        }
        walk
    }

    /// More for a walk that follows the program better: the positions that it has seen for certain.
    pub fn rank(&self) -> usize {
        let certain =
            self.points.iter().filter(|it| it.iter().all(|other| other.bite == it[0].bite));
        let each = certain.map(|points| points[0]).filter(|point| point.bite != ROOT);
        each.collect::<HashSet<Point>>().len()
    }

    pub fn is_entered(&self, bite: usize) -> bool {
        bite == ROOT || self.reached[bite].is_some()
    }

    /// The bite before the one that a sight is in, if the program goes deeper by the same number
    /// of calls with each bite.
    pub fn parent_by_calls(&self, sight: &Sight) -> Option<usize> {
        let depth = |bite: usize| self.tree.back_from(bite).count();
        let starts = (0..self.points.len())
            .filter(|&at| at == 0 || self.sights[at].run != self.sights[at - 1].run);
        let seen = starts.map(|at| {
            Some((depth(self.points[at][0].bite), self.watched?.calls_at(self.sights[at].time)))
        });
        let seen: BTreeSet<(usize, usize)> = seen.collect::<Option<_>>()?;
        let mut in_order = seen.iter();
        let (&(first, calls), &(_, more)) = (in_order.next()?, in_order.next()?);
        let calls_for = |depth: usize| calls + (depth - first) * (more - calls);
        if more <= calls || seen.iter().any(|&(depth, it)| it != calls_for(depth)) {
            return None;
        }
        let now = self.watched?.calls_at(sight.time);
        self.tree
            .back_from(self.last().bite)
            .find(|&it| depth(it) >= first && calls_for(depth(it) + 1) == now)
    }

    /// Whether all the swims after this bite were seen to be right.
    pub fn has_swum(&self, bite: usize) -> bool {
        let Some(stage) = self.reached[bite] else { return bite == ROOT };
        stage == self.tree[bite].last()
            || self.tree[bite].children.iter().any(|&it| self.reached[it].is_some())
    }

    /// The point of the last right sight.
    pub fn last(&self) -> Point {
        self.points.last().map_or(Point { bite: ROOT, stage: 0 }, |points| points[0])
    }

    pub fn is_mid_swim(&self) -> bool {
        let is_mid = |it: &Point| 0 < it.stage && it.stage < self.tree[it.bite].last();
        self.points.last().is_some_and(|points| points.iter().all(is_mid))
    }

    fn next_points(&self) -> Option<Vec<Point>> {
        let (tree, sight) = (self.tree, self.sights.get(self.points.len())?);
        let from = |Point { bite, stage }| {
            (stage..=tree[bite].last()).map(move |stage| Point { bite, stage })
        };
        let whole = |bite| from(Point { bite, stage: 0 });
        let agrees = |it: &Point| sight.agrees(&tree[it.bite].stages[it.stage]);
        let mut found = Vec::new();
        for &point in self.points.last().into_iter().flatten() {
            found.extend(
                from(point).filter(|it| agrees(it) && !found.contains(it)).collect::<Vec<_>>(),
            );
        }
        // Once a swim has begun, the next position must be in it.
        if !self.is_mid_swim() {
            let next = tree[self.last().bite].children.iter().flat_map(|&it| whole(it));
            found.extend(next.filter(|it| agrees(it) && !found.contains(it)).collect::<Vec<_>>());
            if found.is_empty() {
                // A wrong fish can hide in a later bite, if it is the one that is eaten there.
                let is_sure = |it: &Point| {
                    self.is_entered(tree[it.bite].parent) || it.stage == tree[it.bite].last()
                };
                found.extend((0..tree.0.len()).flat_map(whole).filter(is_sure).filter(agrees));
            }
        }
        // A position also agrees with each bite from it, since nothing is asked of an eaten fish.
        let present = sight.present(self.terms);
        let unseen_bites = |it: &Point| (present & !tree[it.bite].living()).count_ones();
        let fewest = found.iter().map(unseen_bites).min()?;
        found.retain(|it| unseen_bites(it) == fewest);
        Some(found)
    }
}
