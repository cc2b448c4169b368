//! Every position within some distance of a goal, found by searching outwards from it.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::meter::Meter;
use super::space::Space;
use super::state::{State, with_state};
use crate::error::{Error, Result};
use crate::puzzle::{Cost, Goal, Move, Position, fillings};

/// Positions by their distances, the nearest first. Each distance has all of its own.
#[derive(Clone)]
pub(crate) struct Nearby {
    /// Each distance that occurs, with the numbers of its positions.
    pub layers: Vec<(Cost, std::ops::Range<usize>)>,
    /// No nearer position is left out.
    pub reach: Cost,
    /// A position, and whether it has just one cheapest route.
    pub get: Arc<dyn Fn(usize) -> (Position, bool) + Send + Sync>,
}

impl Nearby {
    /// Stops after the distance `farthest`, or before one that would take it past `most` positions.
    /// The goal must not be of blocks.
    pub fn of(goal: &Goal, farthest: Cost, most: usize, meter: &mut Meter<'_>) -> Result<Self> {
        let space = Space::new(goal);
        with_state!(space, &goal.example(), S => explore::<S>(space, farthest, most, meter))
    }
}

fn explore<S: State + Send + Sync + 'static>(
    space: Space,
    farthest: Cost,
    most: usize,
    meter: &mut Meter<'_>,
) -> Result<Nearby> {
    // For each position its distance, and whether only one route is that cheap.
    let (mut known, mut waiting) = (
        FxHashMap::<S, (Cost, bool)>::default(),
        BTreeMap::<Cost, Vec<S>>::new(),
    );
    let (goal, bytes) = (
        space.goal(),
        3 * size_of::<(S, Cost, bool)>() + 2 * size_of::<(S, bool)>(),
    );
    for position in goal
        .templates()
        .iter()
        .flat_map(|it| fillings(it, goal.inventory().pieces()))
        .take(most.saturating_add(1))
    {
        meter.expand()?;
        meter.afford(known.len() * bytes)?;
        if known
            .insert(S::pack(&position), (Cost::ZERO, true))
            .is_none()
        {
            waiting
                .entry(Cost::ZERO)
                .or_default()
                .push(S::pack(&position));
        }
    }
    let (mut layers, mut all, mut reach) = (Vec::new(), Vec::new(), Cost::INFINITE);
    while let Some((distance, states)) = waiting.pop_first() {
        if distance > farthest || known.len() > most {
            reach = distance;
            break;
        }
        let first = all.len();
        for state in states {
            let Some(&(_, has_one_route)) = known.get(&state).filter(|it| it.0 == distance) else {
                continue;
            };
            all.push((state, has_one_route));
            meter.expand()?;
            meter.afford(known.len() * bytes)?;
            space.each_move::<Error>(&state, Move::default(), |step| {
                let (next, total) = (state.after(step), distance + step.cost());
                meter.generated += 1;
                if total > farthest {
                    reach = reach.min(total);
                    return Ok(());
                }
                let way = known.entry(next).or_insert((Cost::INFINITE, false));
                way.1 &= way.0 != total;
                if total < way.0 {
                    *way = (total, has_one_route);
                    waiting.entry(total).or_default().push(next);
                }
                Ok(())
            })?;
        }
        layers.extend((all.len() > first).then_some((distance, first..all.len())));
    }
    Ok(Nearby {
        layers,
        reach,
        get: Arc::new(move |number| (space.unpack(&all[number].0), all[number].1)),
    })
}
