//! A good route, soon: one that cannot fail, then ever wider beams, and a proof if one is in reach.

mod anytime;

mod first_route;
mod herding;
mod rings;
mod schedule;
mod stages;
mod swaps;
