//! Finds the variables that hold the position, and how each holds it.

use super::evidence::{Change, Variable};
use super::layout::exact_layouts;
use super::reading::Aspect;
use super::table::{Spelling, Value};
use super::terms::{Spot, Terms};
use super::view::View;
use crate::Result;
use crate::parallel::Watch;

/// Reading the input changes a variable a few times for each item.
const VALUES_LEARNED_FROM: usize = 80;
const DEEPEST_LIST: usize = 4;
const SPELLINGS: [Spelling; 6] = [
    Spelling::Plain,
    Spelling::Letters,
    Spelling::Packed(10),
    Spelling::Packed(8),
    Spelling::Packed(16),
    Spelling::Packed(100),
];

/// The views of all variables that hold a sample position at some early time.
pub(crate) fn variable_views(
    variables: &[Variable],
    terms: &Terms,
    watch: &mut Watch,
) -> Result<Vec<View>> {
    let (mut views, pairs) = (Vec::new(), rows_with_cols(variables, terms));
    // Rows and columns can fit the first directions by chance.
    let is_in_a_pair = |it: &Variable| pairs.iter().flatten().any(|&list| std::ptr::eq(list, it));
    let joined: Vec<Variable> = pairs.iter().map(|[rows, cols]| joined(rows, cols)).collect();
    let alone = variables.iter().filter(|it| !is_in_a_pair(it));
    for (source, variable) in alone.chain(&joined).enumerate() {
        for spelling in SPELLINGS {
            watch.check()?;
            let at_depth = |depth| views_of(source, variable, depth, spelling, terms);
            let own: Vec<View> = (1..=DEEPEST_LIST).flat_map(at_depth).collect();
            let has_cells = own.iter().any(|view| view.aspect() == Aspect::Cell);
            if has_cells || !matches!(spelling, Spelling::Packed(_)) {
                views.extend(own);
            }
            if has_cells {
                break;
            }
        }
    }
    Ok(views)
}

fn views_of(
    source: usize,
    variable: &Variable,
    depth: usize,
    spelling: Spelling,
    terms: &Terms,
) -> Vec<View> {
    let table = |value: &Option<Value>| value.as_ref().map(|it| it.table(depth, spelling));
    let early = variable.changes.iter().filter_map(|(.., value)| table(value));
    let new_view = |layout| View::new(source, Some(variable.name.clone()), layout);
    let mut views: Vec<View> =
        exact_layouts(early.take(VALUES_LEARNED_FROM), terms).into_iter().map(new_view).collect();
    if !views.is_empty() {
        for (time, line, value) in &variable.changes {
            let table = table(value);
            for view in &mut views {
                view.add(*time, *line, table.as_ref().map(|it| view.layout.read(it, terms)));
            }
        }
    }
    views
}

/// A program may keep the rows in one list and the columns in another.
fn rows_with_cols<'a>(variables: &'a [Variable], terms: &Terms) -> Vec<[&'a Variable; 2]> {
    let that_list = |part: fn(Spot) -> i32| -> Vec<&Variable> {
        let lists_it = |variable: &&Variable| {
            let values = variable.changes.iter().filter_map(|(.., value)| value.as_ref());
            values.take(VALUES_LEARNED_FROM).any(|value| lists(value, part, terms))
        };
        variables.iter().filter(lists_it).collect()
    };
    let (all_rows, all_cols) = (that_list(|spot| spot.cell.0), that_list(|spot| spot.cell.1));
    let pairs = all_rows.iter().flat_map(|rows| all_cols.iter().map(move |cols| (rows, cols)));
    pairs
        .filter(|(rows, cols)| rows.scope == cols.scope)
        .map(|(&rows, &cols)| [rows, cols])
        .collect()
}

/// Whether it has this number for each item, counted from 0 or from 1.
fn lists(value: &Value, part: fn(Spot) -> i32, terms: &Terms) -> bool {
    let Value::List(numbers) = value else { return false };
    [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().any(|(unused, first)| {
        terms.samples[0].iter().enumerate().all(|(item, spot)| {
            let right = spot.map(|spot| Value::Number((part(spot) + first).into()));
            right.is_none() || numbers.get(unused + item) == right.as_ref()
        })
    })
}

fn joined(rows: &Variable, cols: &Variable) -> Variable {
    let mut in_order = Vec::new();
    for (side, variable) in [rows, cols].into_iter().enumerate() {
        in_order.extend(variable.changes.iter().map(|change| (side, change)));
    }
    in_order.sort_by_key(|(_, change)| change.0);
    let (mut both, mut changes) = ([&None, &None], Vec::<Change>::new());
    for (side, (time, line, value)) in in_order {
        both[side] = value;
        let mut cells = None;
        if let [Some(Value::List(rows)), Some(Value::List(cols))] = both {
            let cell = |(row, col): (&Value, &Value)| Value::List(vec![row.clone(), col.clone()]);
            cells = Some(Value::List(rows.iter().zip(cols).map(cell).collect()));
        }
        changes.pop_if(|(earlier, ..)| earlier == time);
        changes.push((*time, *line, cells));
    }
    Variable { name: format!("{} and {}", rows.name, cols.name), scope: rows.scope, changes }
}
