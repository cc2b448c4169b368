//! Reading a route straight from a complete table.

use super::meter::Meter;
use crate::error::Result;
use crate::puzzle::{Cost, Position, Route};
use crate::tables::{Entries, Table};

/// From each position takes the first move that lowers the distance by its own cost.
pub(crate) fn walk_downhill(
    table: &Table,
    start: &Position,
    meter: &mut Meter<'_>,
) -> Result<Option<Route>> {
    if let Entries::Blocks(blocks) = table.content() {
        return blocks.route(table.goal(), start);
    }
    let Some(mut left) = table.distance(start)? else {
        return Ok(None);
    };
    let (mut position, mut route) = (*start, Route::default());
    'walk: while left > Cost::ZERO {
        meter.expanded += 1;
        for step in table.goal().puzzle().moves(&position) {
            meter.generated += 1;
            let next = position.after(step);
            let distance = table.distance_beside(left, |cell| next.at(cell))?;
            if distance + step.cost() == left {
                route.0.push(step);
                (position, left) = (next, distance);
                continue 'walk;
            }
        }
        break;
    }
    if left > Cost::ZERO || !table.goal().contains(&position) {
        return Err(table.inconsistent());
    }
    Ok(Some(route))
}
