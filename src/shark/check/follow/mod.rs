//! Finds the first wrong bite or swim in what a program holds or prints.
//!
//! A search tries its branches in any order, so each of its positions is looked up in the tree of
//! all hunts. Variables are compared only at the rounds of a loop, as they are half updated
//! between. Every loop is tried: the one over the fish is right for the longest.

mod blame;
mod tree;
mod walk;
mod words;

use std::cmp::Reverse;

use blame::{Blame, blame};
use tree::{ROOT, Tree};
use walk::{Sight, Walk};

use crate::Result;
use crate::follow::{Aspect, Ending, Evidence, Followed, Watched, printed_series, variable_views};
use crate::parallel::Watch;
use crate::shark::Game;

pub(super) fn follow(
    game: &Game,
    evidence: &Evidence,
    ending: Ending,
    watch: &mut Watch,
) -> Result<Followed> {
    let tree = Tree::new(game);
    match evidence {
        Evidence::Variables(watched) => in_variables(&tree, watched, ending, watch),
        Evidence::Prints(text) => in_prints(&tree, text, ending, watch),
    }
}

fn in_variables(
    tree: &Tree,
    watched: &Watched,
    ending: Ending,
    watch: &mut Watch,
) -> Result<Followed> {
    let terms = tree.terms(false);
    let views = variable_views(&watched.variables, &terms, watch)?;
    let mut walks = Vec::new();
    for site in watched.sites.iter().filter(|site| site.is_loop) {
        watch.check()?;
        walks.push((site, Walk::new(tree, &terms, Some(watched), Sight::of_site(site, &views))));
    }
    let best =
        walks.into_iter().filter(|(_, walk)| !walk.points.is_empty()).max_by_key(|(site, walk)| {
            let has_a_round_for_each_fish =
                site.runs[0].len().abs_diff(tree[ROOT + 1].last() + 2) <= 1;
            let moves_fish = walk.sights[0].views.iter().any(|it| {
                it.changes_between(site.runs[0][0], site.runs[0][site.runs[0].len() - 1])
            });
            let is_cut = site.runs[0].last() == Some(&watched.end);
            (walk.rank(), moves_fish, has_a_round_for_each_fish || is_cut, Reverse(site.runs[0][0]))
        });
    Ok(best.map_or(Followed::Lost, |(_, walk)| judged(&walk, ending)))
}

fn in_prints(tree: &Tree, text: &str, ending: Ending, watch: &mut Watch) -> Result<Followed> {
    let terms = tree.terms(true);
    let all = printed_series(text, ending, &terms, watch)?;
    let mut walks = Vec::new();
    for series in all.iter().filter(|it| it.count > 0) {
        watch.check()?;
        walks.push(Walk::new(tree, &terms, None, Sight::of_series(series)));
    }
    // A reading that leaves out the directions goes farther only because it sees less.
    let best = walks.into_iter().min_by_key(|walk| {
        Reverse((walk.sights[0].shows(Aspect::Way), walk.rank(), walk.points.len()))
    });
    Ok(best.map_or(Followed::Lost, |walk| judged(&walk, ending)))
}

fn judged(walk: &Walk, ending: Ending) -> Followed {
    match blame(walk, ending) {
        Ok(Some(blame)) => {
            let (difference, line) = words::of(&blame, walk, ending);
            if may_come_of_hidden_directions(&blame, walk) {
                return Followed::WrongOrEarlier(difference, "the directions of the fish");
            }
            Followed::Wrong(difference, line)
        }
        Ok(None) if walk.has_swum(ROOT + 1) => {
            let seen = walk.reached[ROOT + 1..].iter().flatten().count();
            let all = walk.reached.len() - 1;
            let words = if seen == all {
                "in every hunt".into()
            } else {
                format!("in {seen} of the {all} bites of the whole search")
            };
            Followed::Right { words, is_whole: seen == all && walk.sights[0].shows(Aspect::Way) }
        }
        _ => Followed::Lost,
    }
}

/// The first bite has the input's directions, and a right bite from the same position bears them out.
fn may_come_of_hidden_directions(blame: &Blame, walk: &Walk) -> bool {
    let tree = walk.tree;
    let (after, first_in_doubt) = match *blame {
        Blame::Holds { point, sight, ref views } => {
            let living = tree[point.bite].living();
            let cells =
                views[0].at(walk.sights[sight].time).filter(|_| views[0].aspect() == Aspect::Cell);
            // No direction makes a fish vanish, or appear twice.
            if cells.is_some_and(|it| {
                it.repeats_an_item()
                    || (living & !it.present(walk.terms)).count_ones() > u32::from(point.stage == 0)
            }) {
                return false;
            }
            (tree[point.bite].parent, ROOT + 1)
        }
        Blame::Stops { bite, stage: Some(_) } => (tree[bite].parent, ROOT + 1),
        Blame::Missed { bite } => (tree[bite].parent, ROOT + 2),
        Blame::Illegal { after, .. } | Blame::Stops { bite: after, .. } => (after, ROOT + 2),
    };
    !walk.sights[0].shows(Aspect::Way)
        && after >= first_in_doubt
        && !tree[after].children.iter().any(|&it| walk.has_swum(it))
}
