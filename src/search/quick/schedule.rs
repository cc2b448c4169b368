//! How a quick search shares out its budget. It reads no clock: `spent` is the share that is gone.

/// The narrowest beam.
const FIRST_WIDTH: usize = 64;
/// Each beam has this many times the share of the one before, until one is given all that is left.
const GROWTH: f64 = 12.0;
/// A beam takes all that is left if that is less than this many times its share.
const LAST_BEAM_STRETCH: f64 = 4.0;
/// The share after which beams only try to improve the later parts of the best route.
const WHOLE_ROUTE_SHARE: f64 = 0.85;
/// Those beams keep one part of the route, then two, and so on to the most, and start again.
const ROUTE_PARTS: usize = 6;
const MOST_PARTS_KEPT: usize = 4;

/// The share of the first try at a proof, and how much each try has of the one before.
pub(super) const PROOF_SHARE: f64 = 0.02;
const PROOF_GROWTH: f64 = 5.0;
/// A proof is in reach once its bound is within this many moves of the best route.
const PROVABLE_GAP: u64 = 6;
/// After this many beams, one that is in reach waits until just before the last.
const EARLY_BEAMS: u64 = 2;

/// How many nodes the whole budget is taken to expand, until a beam has shown its pace.
const FIRST_PACE: f64 = 1e6;
/// That shows after this many levels of its full width.
const PACE_LEVELS: u64 = 8;
/// A beam keeps between this fraction and this multiple of its planned width.
const MOST_NARROWING: usize = 8;
const MOST_WIDENING: usize = 2;
/// A beam's route is taken to have at most twice the moves of the lower bound, and this many more.
const SPARE_LEVELS: u64 = 8;
/// A beam that runs past that is taken to need its estimate, up to the first, and the second more.
const OVERRUN_LEVELS: [u64; 2] = [8, 4];

pub(super) struct Schedule {
    /// How many beams have begun.
    pub beams: u64,
    /// That of the next beam.
    share: f64,
    /// How many nodes the whole budget would expand at the last beam's pace.
    pace: f64,
    has_tried_last_proof: bool,
}

/// What one beam may spend.
pub(super) struct Allotment {
    began: f64,
    until: f64,
    levels: u64,
    widest: usize,
    pub width: usize,
}

impl Schedule {
    pub fn new() -> Self {
        Self {
            beams: 0,
            share: 0.0,
            pace: FIRST_PACE,
            has_tried_last_proof: false,
        }
    }

    /// How many of the best route's moves the next beam keeps, and whether that is the fewest
    /// that a beam ever keeps.
    pub fn kept_moves(&self, moves: usize, spent: f64) -> (usize, bool) {
        let parts = 1 + self.beams as usize % MOST_PARTS_KEPT;
        match spent > WHOLE_ROUTE_SHARE {
            true => (moves * parts / ROUTE_PARTS, parts == 1),
            false => (0, true),
        }
    }

    /// Begins a beam for a route of at least `fewest` moves, and at most `most`.
    pub fn allot(&mut self, spent: f64, [fewest, most]: [u64; 2], widest: usize) -> Allotment {
        let until = match spent > WHOLE_ROUTE_SHARE {
            true => spent + (1.0 - spent) / 2.0,
            false if LAST_BEAM_STRETCH * self.share > 1.0 - spent => 1.0,
            false => spent + self.share,
        };
        let levels = (2 * fewest + SPARE_LEVELS).min(most);
        self.beams += 1;
        Allotment {
            began: spent,
            until,
            levels,
            widest,
            width: self
                .affordable(until - spent, levels)
                .max(FIRST_WIDTH)
                .min(widest),
        }
    }

    /// The width of a beam's next level, once it has expanded `nodes` in `depth` levels and is
    /// `estimate` moves from the goal.
    pub fn width(
        &mut self,
        beam: &Allotment,
        spent: f64,
        nodes: u64,
        depth: u64,
        estimate: u64,
    ) -> usize {
        if nodes > PACE_LEVELS * beam.width as u64 {
            self.pace = nodes as f64 / (spent - beam.began).max(f64::EPSILON);
        }
        let overrun = estimate.min(OVERRUN_LEVELS[0]) + OVERRUN_LEVELS[1];
        let levels = beam.levels.saturating_sub(depth).max(overrun);
        let width = self.affordable(beam.until - spent, levels);
        let width = width.clamp(beam.width / MOST_NARROWING, beam.width * MOST_WIDENING);
        width.max(FIRST_WIDTH).min(beam.widest)
    }

    /// Records what the last beam took.
    pub fn end_beam(&mut self, share: f64) {
        self.share = GROWTH * share;
    }

    /// Whether to try for a proof, with the bounds `gap` moves apart.
    pub fn wants_proof(&mut self, spent: f64, gap: u64) -> bool {
        let is_before_last = GROWTH * self.share > 1.0 - spent
            && !std::mem::replace(&mut self.has_tried_last_proof, true);
        is_before_last || self.beams <= EARLY_BEAMS && gap <= PROVABLE_GAP
    }

    fn affordable(&self, share: f64, levels: u64) -> usize {
        (share * self.pace / levels.max(1) as f64) as usize
    }
}

/// The share of another try at a proof, if one is worth it, after one that had `share`.
pub(super) fn next_proof_share(share: f64, spent: f64, gap: u64) -> Option<f64> {
    Some(PROOF_GROWTH * share)
        .filter(|next| gap <= PROVABLE_GAP && spent + next <= WHOLE_ROUTE_SHARE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn beams_grow_and_end_within_the_budget_at_any_pace() {
        const LEVELS: u64 = 100;
        for nodes_in_all in [1e5, 1e6, 3e7, 1e9] {
            let (mut schedule, mut spent, mut sizes) = (Schedule::new(), 0.0, Vec::new());
            while spent < WHOLE_ROUTE_SHARE {
                let (beam, mut nodes) = (schedule.allot(spent, [60, LEVELS], usize::MAX / 4), 0);
                for depth in 0..LEVELS {
                    let width = schedule.width(&beam, spent, nodes, depth, LEVELS - depth);
                    nodes += width as u64;
                    spent += width as f64 / nodes_in_all;
                }
                schedule.end_beam(spent - beam.began);
                sizes.push(nodes as f64 / nodes_in_all);
            }
            let largest = sizes.iter().copied().fold(0.0, f64::max);
            assert!(
                spent <= 1.0 && largest > 0.5 && sizes.len() < 9,
                "{sizes:?}"
            );
        }
    }

    #[test]
    fn a_proof_is_tried_early_only_if_it_is_near_and_always_before_the_last_beam() {
        let mut schedule = Schedule::new();
        assert!(schedule.wants_proof(0.0, PROVABLE_GAP) && !schedule.wants_proof(0.0, 30));
        schedule.end_beam(0.05);
        assert!(schedule.wants_proof(0.05, 30) && !schedule.wants_proof(0.07, 30));
        assert_eq!(next_proof_share(0.125, 0.2, 2), Some(0.625));
        assert_eq!(next_proof_share(0.125, 0.3, 2), None);
    }
}
