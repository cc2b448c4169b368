//! The moves that lead to the nodes of a beam. Only its last few levels keep their full width.

use crate::puzzle::Slide;

/// A node's parent in the level before, and the move from there.
#[derive(Clone, Copy, Default, derive_more::Constructor)]
pub(crate) struct Link {
    pub parent: u32,
    pub slide: Slide,
}

/// How many levels are added between two prunings.
pub(crate) const LEVELS_A_PRUNING: usize = 8;

/// A list of links for each level below the root.
#[derive(Default)]
pub(crate) struct Lineage(Vec<Vec<Link>>);

impl Lineage {
    pub fn push(&mut self, level: Vec<Link>) {
        self.0.push(level);
        if self.0.len().is_multiple_of(LEVELS_A_PRUNING) {
            self.prune();
        }
    }

    /// The slides from the root to `link`, whose parent is in the last level.
    pub fn slides_to(&self, mut link: Link) -> Vec<Slide> {
        let mut slides = vec![link.slide];
        for level in self.0.iter().rev() {
            link = level[link.parent as usize];
            slides.push(link.slide);
        }
        slides.reverse();
        slides
    }

    /// Drops the links with no heir in the last level, which after a few levels is nearly all.
    fn prune(&mut self) {
        const DEAD: u32 = u32::MAX;
        for depth in (1..self.0.len()).rev() {
            let [parents, children] = &mut self.0[depth - 1..=depth] else {
                return;
            };
            let (mut numbers, mut kept) = (vec![DEAD; parents.len()], Vec::new());
            for child in children {
                let number = &mut numbers[child.parent as usize];
                if *number == DEAD {
                    *number = kept.len() as u32;
                    kept.push(parents[child.parent as usize]);
                }
                child.parent = *number;
            }
            *parents = kept;
        }
    }
}
