//! A wrong bite or swim in words.

use super::blame::Blame;
use super::tree::Tree;
use super::walk::{Point, Walk};
use crate::Cell;
use crate::check::{Answer, Difference, Moment, Place};
use crate::follow::{Ending, first_wrong_line};
use crate::shark::check::words;

/// With the line of the first wrong change.
pub(super) fn of(blame: &Blame, walk: &Walk, ending: Ending) -> (Difference, Option<u32>) {
    let tree = walk.tree;
    let stops =
        if ending == Some(Answer::Hang) { "it never gets past this" } else { "it crashes here" };
    match *blame {
        Blame::Holds { point, sight, ref views } => {
            let (bite, time) = (&tree[point.bite], walk.sights[sight].time);
            let before = sight.checked_sub(1).filter(|&it| {
                walk.points[it]
                    .iter()
                    .any(|it| it.stage + 1 == point.stage || it.bite == bite.parent)
            });
            let is_one_swim = point.stage < bite.last()
                || before.is_some_and(|it| walk.points[it][0].bite == point.bite);
            let mover = point
                .stage
                .checked_sub(1)
                .filter(|_| is_one_swim)
                .map(|it| 1 << (bite.swims[it].fish - 1));
            let spots = &bite.stages[point.stage];
            let [facts, held] = views[0].in_words(time, spots, mover.unwrap_or(0), walk.terms);
            let since = before.zip(mover).map(|(before, mover)| (walk.sights[before].time, mover));
            // If this fish has not stirred, it was skipped, and the change is a later fish's right move.
            let since = since.filter(|&(since, mover)| {
                walk.sights[sight].views.iter().any(|it| it.stirs(mover, since, time))
            });
            let line = since.and_then(|(since, _)| first_wrong_line(views, since, time, spots));
            (in_a_bite(tree, point, is_one_swim, Some(facts), held), line)
        }
        Blame::Stops { bite, stage: Some(stage) } => {
            (in_a_bite(tree, Point { bite, stage }, true, None, stops.into()), None)
        }
        Blame::Stops { bite, stage: None } => (at_a_choice(tree, bite, None, stops.into()), None),
        Blame::Illegal { after, cell } => {
            (at_a_choice(tree, after, None, format!("the shark goes to {cell}")), None)
        }
        Blame::Missed { bite } => {
            let wrong = format!("it never tries {}", tree[bite].cell);
            (at_a_choice(tree, tree[bite].parent, Some(tree[bite].cell), wrong), None)
        }
    }
}

fn in_a_bite(
    tree: &Tree,
    Point { bite, stage }: Point,
    is_one_swim: bool,
    facts: Option<String>,
    wrong: String,
) -> Difference {
    let (path, bite) = (tree.path(bite), &tree[bite]);
    let (moment, step) = match stage.checked_sub(1).map(|it| bite.swims[it]) {
        None => ("before the fish swim".into(), format!("the shark eats fish {}", bite.fish)),
        Some(swim) if is_one_swim => (format!("when fish {} swims", swim.fish), swim.to_string()),
        Some(_) => ("while the fish swim".into(), "each fish swims once".into()),
    };
    let right = facts.map_or(step.clone(), |facts| format!("{step}; then {facts}"));
    let when = format!("{}, {moment}", words::after(&path));
    let moment = match stage {
        0 => Moment::Bite,
        _ if is_one_swim => Moment::Swim(stage as u32),
        _ => Moment::Swim(1),
    };
    let place = Place::Hunt { before: tree.path(bite.parent), bite: Some(bite.cell), moment };
    Difference { place, when, by_rules: right, by_program: wrong }
}

fn at_a_choice(tree: &Tree, after: usize, missed: Option<Cell>, wrong: String) -> Difference {
    // A program's own shark is not followed, and may have taken a wrong direction from its prey.
    let way = tree[after].rest.shark().map_or("", |shark| shark.direction.word());
    let right = match Vec::from_iter(tree[after].rest.prey())[..] {
        [] => format!("the shark faces {way}, and has nowhere to go"),
        ref cells => format!("the shark faces {way}, and tries {}", words::listed(cells)),
    };
    let path = tree.path(after);
    let when = format!("{}, when the shark chooses", words::after(&path));
    let place = Place::Hunt { before: path, bite: missed, moment: Moment::Choice };
    Difference { place, when, by_rules: right, by_program: wrong }
}
