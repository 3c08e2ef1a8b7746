//! What a solution must get right to find a shark board's answer.

use crate::check::{Event, event};
use crate::shark::{Game, Position, Swim};
use crate::{Cell, Result, Runner};

/// The side of the judge's boards.
pub(super) const SIDE: u16 = 4;

pub(super) fn of(mut game: Game, runner: &Runner) -> Result<Vec<Event>> {
    let best = game.solve(None, runner)?;
    let first_direction = game.board().directions()[0];
    let mut events =
        vec![event!("hunt", bites = best.bites.len(), first_direction = first_direction)];
    let mut before = game.step(game.rules().start)?;
    for (at, &(cell, prey)) in best.bites.iter().enumerate().skip(1) {
        let moves_prey = |swim: &Swim| swim.fish == prey || swim.swapped == Some(prey);
        let swims = before.swims().into_iter().filter(moves_prey);
        events.extend(swims.map(|made| swim(made, prey, before.cell)));
        let values = game.values(runner)?;
        if values.iter().all(|&(other, score)| other == cell || score < best.score) {
            events.push(bite(game.position(), cell, at + 1 == best.bites.len()));
            events.push(event!("jump", source = before.cell, target = cell));
        }
        before = game.step(cell)?;
    }
    Ok(events)
}

/// A bite that beats every other that the shark could take in its place.
fn bite(position: &Position, cell: Cell, last: bool) -> Event {
    let line: Vec<(Cell, u8)> = position.line_ahead().collect();
    let at = line.iter().take_while(|&&(other, _)| other != cell).count();
    let fish_passed = line[..at].iter().filter(|&&(_, fish)| fish != 0).count();
    event!(
        "bite",
        direction = position.shark().map_or(0, |shark| shark.direction.code()),
        fish_passed = fish_passed,
        gaps_passed = at - fish_passed,
        larger_choices = line.iter().filter(|&&(_, fish)| fish > line[at].1).count(),
        farthest = position.prey().last() == Some(cell),
        last = last,
    )
}

/// A swim that moves the fish which the shark bites next.
fn swim(made: Swim, prey: u8, shark: Cell) -> Event {
    let Cell { row, col } = made.source;
    let into = match made.swapped {
        None => "gap",
        Some(other) if other < made.fish => "smaller",
        Some(_) => "larger",
    };
    let fish = match u16::from(made.fish) {
        1 => "smallest",
        number if number == SIDE * SIDE => "largest",
        _ => "between",
    };
    event!(
        if made.fish == prey { "swim" } else { "push" },
        turns = made.turns,
        direction = made.direction.code(),
        edges_touched = [row, col].iter().filter(|&&at| at == 0 || at == SIDE - 1).count(),
        beside_shark = row.abs_diff(shark.row).max(col.abs_diff(shark.col)) == 1,
        into = into,
        fish = fish,
    )
}
