//! Decides which bite is to blame for the first position that is in no hunt.

use super::tree::{Bite, ROOT};
use super::walk::{Point, Sight, Walk};
use crate::Cell;
use crate::check::Answer;
use crate::follow::{Aspect, Ending, Time, Unclear, View};

pub(super) enum Blame<'a> {
    /// At this sight it should hold the position of this point, and these views do not.
    Holds {
        point: Point,
        sight: usize,
        views: Vec<&'a View>,
    },
    /// After this bite it goes to a cell that it may not.
    Illegal {
        after: usize,
        cell: Cell,
    },
    Missed {
        bite: usize,
    },
    /// It crashes or hangs on the way to this point, or with none, as it chooses after `bite`.
    Stops {
        bite: usize,
        stage: Option<usize>,
    },
}

/// `None` if all is right.
pub(super) fn blame<'a>(walk: &Walk<'a>, ending: Ending) -> Result<Option<Blame<'a>>, Unclear> {
    let tree = walk.tree;
    if (ROOT + 1..tree.0.len())
        .any(|it| walk.reached[it].is_some() && !walk.is_entered(tree[it].parent))
    {
        return Err(Unclear);
    }
    let blame = match walk.sights.get(walk.points.len()) {
        Some(sight) => wrong_position(walk, sight, ending).ok_or(Unclear)?,
        None => match wrong_end(walk, ending) {
            Some(blame) => blame,
            None => return Ok(None),
        },
    };
    match &blame {
        Blame::Holds { point, sight, views }
            if views.is_empty()
                || is_a_log(walk, *sight)
                || is_right_later(walk, *point, *sight, views) =>
        {
            Err(Unclear)
        }
        _ => Ok(Some(stale_cause(walk, &blame).unwrap_or(blame))),
    }
}

fn wrong_position<'a>(walk: &Walk<'a>, sight: &Sight, ending: Ending) -> Option<Blame<'a>> {
    let (tree, at, last) = (walk.tree, walk.points.len(), walk.last());
    let next_stage = Point { stage: (last.stage + 1).min(tree[last.bite].last()), ..last };
    let mut in_this_run =
        (0..at).rev().take_while(|&it| sight.run.is_some() && walk.sights[it].run == sight.run);
    if in_this_run.any(|it| walk.points[it].iter().all(|it| it.stage < tree[it.bite].last())) {
        return Some(holds(walk, next_stage, at));
    }
    if walk.is_mid_swim() {
        let shows_each_swim = sight.run.is_none() && (last.stage == 1 || shows_a_swim(walk));
        return Some(if shows_each_swim {
            holds(walk, next_stage, at)
        } else {
            unfinished_swim(walk)
        });
    }
    let present = sight.present(walk.terms);
    if !walk.has_swum(last.bite) && present & !tree[last.bite].living() == 0 {
        // It shows the bite, and then the swims or only the next bite.
        let bites = tree[last.bite].children.iter().map(|&bite| &tree[bite].stages[0]);
        let stage = if sight.distance(&tree[last.bite].stages[1]) <= 4
            && bites.clone().all(|it| sight.distance(it) > 4)
        {
            1
        } else {
            tree[last.bite].last()
        };
        return exact_illegal_bite(walk, sight, last.bite).or(Some(holds(
            walk,
            Point { stage, ..last },
            at,
        )));
    }
    wrong_bite(walk, sight, ending)
}

/// It has left the last position for a bite. Its calls, or the fish that are gone, tell which.
fn wrong_bite<'a>(walk: &Walk<'a>, sight: &Sight, ending: Ending) -> Option<Blame<'a>> {
    let (tree, present) = (walk.tree, sight.present(walk.terms));
    let in_one_of =
        |bites: &[usize]| Some(holds(walk, expected(walk, sight, bites)?, walk.points.len()));
    let is_this = |&bite: &usize| {
        walk.reached[bite].is_none()
            && (present == tree[bite].living()
                || sight.agrees_on(Aspect::Cell, &tree[bite].stages[0]))
    };
    let bite_after = |after: usize| tree[after].children.iter().copied().find(is_this);
    let is_open = |&bite: &usize| walk.reached[bite].is_none() && !is_ever_seen(walk, bite);
    let open_after =
        |bite: usize| Vec::from_iter(tree[bite].children.iter().copied().filter(is_open));
    let illegal_after = |after: usize| {
        let gone = tree[after].living() ^ present;
        let by_fish = tree[after].rest.school().find(|(number, _)| gone == 1 << (number - 1));
        let by_fish = by_fish
            .map(|(_, fish)| fish.cell)
            .filter(|&cell| tree[after].rest.prey().all(|it| it != cell));
        exact_illegal_bite(walk, sight, after)
            .or(by_fish.map(|cell| Blame::Illegal { after, cell }))
    };
    if let Some(after) = walk.parent_by_calls(sight) {
        return match bite_after(after) {
            Some(bite) => in_one_of(&[bite]),
            None => exact_illegal_bite(walk, sight, after)
                .or_else(|| in_one_of(&open_after(after)))
                .or_else(|| illegal_after(after)),
        };
    }

    let mut recent_first =
        walk.points.iter().rev().flat_map(|it| tree.back_from(it[0].bite)).chain([ROOT]);
    if let Some(bite) = recent_first.find_map(bite_after) {
        return in_one_of(&[bite]);
    }
    // A search goes on from the latest bite that has a choice left.
    let last = walk.last().bite;
    let next = tree.back_from(last).find(|&it| !open_after(it).is_empty());
    let illegal = tree.back_from(last).filter(|&it| it != ROOT).find_map(illegal_after);
    if let Some(Blame::Illegal { after, cell }) = illegal {
        if next.is_some_and(|next| next > after) {
            return exact_illegal_bite(walk, sight, after);
        }
        // An earlier choice, made on a board that was not restored, looks like this too.
        let fish = tree[after].rest.fish()[tree[after].rest.shape().index(cell)];
        for earlier in tree.back_from(after).skip(1) {
            let open = open_after(earlier);
            if open.iter().any(|&it| tree[it].cell == cell || tree[it].fish == fish) {
                return in_one_of(&open).filter(|_| next == Some(earlier));
            }
            let is_a_choice = tree[earlier].children.iter().any(|&it| tree[it].cell == cell);
            if !is_a_choice && tree[earlier].rest.line_ahead().any(|(ahead, _)| ahead == cell) {
                return None;
            }
        }
        return illegal;
    }
    // In a run that was cut short, a bite may be unseen only because its time had not come.
    let next = next.filter(|&next| next == last || matches!(ending, Some(Answer::Number(_))))?;
    in_one_of(&open_after(next))
}

fn wrong_end<'a>(walk: &Walk<'a>, ending: Ending) -> Option<Blame<'a>> {
    let end = walk.watched.map(|watched| watched.end);
    let (tree, Point { bite, stage }) = (walk.tree, walk.last());
    let is_inside = walk.sights.last().map(|it| it.time) == end;
    let in_swim = Blame::Stops { bite, stage: Some((stage + 1).min(tree[bite].last())) };
    match (ending, &walk.sights[..]) {
        (Some(Answer::Number(_)), _) if walk.is_mid_swim() => Some(unfinished_swim(walk)),
        (Some(Answer::Number(answer)), _) => missed_bite(walk, answer),
        (Some(Answer::Crash), _) if is_inside && stage < tree[bite].last() => Some(in_swim),
        (Some(Answer::Crash), _)
            if end.is_some() && !is_inside && bite == ROOT + 1 && walk.has_swum(bite) =>
        {
            Some(Blame::Stops { bite, stage: None })
        }
        (Some(Answer::Hang), [.., start, end])
            if is_inside && start.time < end.time / 2 && stage < tree[bite].last() =>
        {
            Some(in_swim)
        }
        _ => None,
    }
}

/// Only if the bites that were seen explain its answer. Otherwise it may not show all that it tries.
fn missed_bite<'a>(walk: &Walk, answer: i64) -> Option<Blame<'a>> {
    let tree = walk.tree;
    let score = |bite: usize| i64::from(tree[bite].rest.score());
    let seen = (0..tree.0.len()).filter(|&it| walk.reached[it].is_some());
    if seen.map(score).max()? != answer || (0..tree.0.len()).all(|it| score(it) <= answer) {
        return None;
    }
    let bite = (ROOT + 1..tree.0.len()).find(|&it| walk.reached[it].is_none())?;
    walk.has_swum(tree[bite].parent).then_some(Blame::Missed { bite })
}

/// A second list of the fish can go wrong in silence, and send a later fish astray. The blame is
/// then on the first swim that spoiled that list.
fn stale_cause<'a>(walk: &Walk<'a>, blame: &Blame) -> Option<Blame<'a>> {
    let (bite, stage, astray) = match *blame {
        Blame::Holds { point: Point { bite, stage }, sight, ref views } => {
            let (time, spots) = (walk.sights[sight].time, &walk.tree[bite].stages[stage]);
            (bite, stage, views.iter().fold(0, |all, view| all | view.wrong(time, spots)))
        }
        Blame::Stops { bite, stage: Some(stage) } => (bite, stage, 0),
        _ => return None,
    };
    let involved = astray | 1 << (walk.tree[bite].swims.get(stage.checked_sub(1)?)?.fish - 1);
    let wrong = |view: &View, at: usize| {
        let Point { bite, stage } = walk.points[at][0];
        view.wrong(walk.sights[at].time, &walk.tree[bite].stages[stage])
    };
    let first_spoiled = |view: &'a View| {
        let is_spoiled = |&at: &usize| {
            let [before, now] = [&walk.sights[at - 1], &walk.sights[at]];
            let is_in_a_swim = now.run.is_some() && before.run == now.run;
            is_in_a_swim
                && view.changes_between(before.time, now.time)
                && wrong(view, at - 1) == 0
                && wrong(view, at) != 0
        };
        Some(((1..walk.points.len()).find(is_spoiled)?, view))
    };
    let last = walk.points.len().checked_sub(1)?;
    // If another reading of the variable is right, this one was never what it holds.
    let views = &walk.sights[last].views;
    let is_stale = |view: &&&View| {
        let mut readings = views.iter().filter(|it| it.is_rival_of(view));
        readings.all(|it| wrong(it, last) & involved != 0)
    };
    let stale = views.iter().filter(is_stale);
    let (sight, view) = stale.filter_map(|view| first_spoiled(view)).min_by_key(|it| it.0)?;
    Some(Blame::Holds { point: walk.points[sight][0], sight, views: vec![view] })
}

fn holds<'a>(walk: &Walk<'a>, point: Point, at: usize) -> Blame<'a> {
    let (sight, spots) = (&walk.sights[at], &walk.tree[point.bite].stages[point.stage]);
    let nearest = [Aspect::Cell, Aspect::Way].into_iter().filter_map(|it| sight.nearest(it, spots));
    Blame::Holds {
        point,
        sight: at,
        views: nearest.filter(|it| !it.agrees(sight.time, spots)).collect(),
    }
}

/// The last sight is right for the middle of a swim, but it was the end of one.
fn unfinished_swim<'a>(walk: &Walk<'a>) -> Blame<'a> {
    let Point { bite, stage } = walk.last();
    let at = walk.points.len() - 1;
    let stage = if walk.sights[at].run.is_some() { stage + 1 } else { walk.tree[bite].last() };
    holds(walk, Point { bite, stage }, at)
}

/// Whether two sights in a row are one swim apart.
fn shows_a_swim(walk: &Walk) -> bool {
    walk.points
        .windows(2)
        .any(|it| it[1].contains(&Point { stage: it[0][0].stage + 1, ..it[0][0] }))
}

/// Where in these bites the program most likely is, by what it has shown of earlier ones.
fn expected(walk: &Walk, sight: &Sight, bites: &[usize]) -> Option<Point> {
    let tree = walk.tree;
    let shows_bites = walk.points.iter().any(|it| it[0].stage == 0 && it[0].bite != ROOT);
    let mut points = Vec::new();
    for &bite in bites {
        let stages = match sight.run {
            Some(_) => vec![0, 1, tree[bite].last()],
            None if shows_bites => vec![0],
            None => vec![tree[bite].last(), 1],
        };
        points.extend(stages.into_iter().map(|stage| Point { bite, stage }));
    }
    points.into_iter().min_by_key(|it| sight.distance(&tree[it.bite].stages[it.stage]))
}

/// A bite of another cell, with right swims after it.
fn exact_illegal_bite<'a>(walk: &Walk, sight: &Sight, after: usize) -> Option<Blame<'a>> {
    let from = &walk.tree[after];
    let is_illegal = |cell: &Cell| from.rest.prey().all(|it| it != *cell);
    let cell = from.rest.shape().cells().filter(is_illegal).find(|&cell| {
        let bite = Bite::new(after, &from.rest, cell);
        sight.present(walk.terms) == bite.living()
            && bite.stages.iter().any(|spots| sight.agrees(spots))
    })?;
    Some(Blame::Illegal { after, cell })
}

/// In the whole run, after the wrong position too.
fn is_ever_seen(walk: &Walk, bite: usize) -> bool {
    let bite = &walk.tree[bite];
    let is_bitten =
        |it: &Sight| it.agrees(&bite.stages[0]) && it.present(walk.terms) == bite.living();
    walk.sights.iter().any(|it| is_bitten(it) || it.agrees(&bite.stages[bite.last()]))
}

/// Then the position was half updated, and not wrong.
fn is_right_later(walk: &Walk, point: Point, sight: usize, views: &[&View]) -> bool {
    let (bite, since) = (&walk.tree[point.bite], walk.sights[sight].time);
    let right = &bite.stages[bite.last()];
    let is_right = |time: Time| views.iter().all(|view| view.agrees(time, right));
    views[0].aspect() == Aspect::Cell && views[0].after(since).any(|(time, _)| is_right(time))
        || walk.sights[sight + 1..].iter().any(|it| it.agrees(right) && is_right(it.time))
}

/// A line for each swim looks like a list of the fish, with several on one cell from the start.
fn is_a_log(walk: &Walk, sight: usize) -> bool {
    let Sight { time, run, ref views } = walk.sights[sight];
    let lists = views.iter().filter(|it| it.aspect() == Aspect::Cell && it.layout.is_a_list());
    let is_first_swim = !walk.has_swum(ROOT + 1);
    run.is_none() && is_first_swim && lists.filter_map(|it| it.at(time)).any(|it| it.has_a_stack())
}
