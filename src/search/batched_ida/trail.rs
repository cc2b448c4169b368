//! The moves that lead to the nodes of a search that has many branches open at once.

use crate::puzzle::{Move, Route};

/// How many links may be added for each that a tidying has to visit.
const GROWTH: usize = 8;

/// A tree of moves. Link 0 is the start, and each other names the link before it.
pub(crate) struct Trail {
    links: Vec<(u32, Move)>,
    tidy_at: usize,
    waiting: usize,
}

impl Trail {
    /// For a search in which about so many nodes are `waiting`.
    pub fn new(waiting: usize) -> Self {
        Self {
            links: vec![(0, Move::default())],
            tidy_at: GROWTH * waiting,
            waiting,
        }
    }

    #[inline(always)]
    pub fn extend(&mut self, before: u32, step: Move) -> u32 {
        self.links.push((before, step));
        self.links.len() as u32 - 1
    }

    /// Adds the moves to one of another trail's links, and gives the last.
    pub fn copy(&mut self, other: &Self, link: u32) -> u32 {
        let moves = other.route_to(link).0.into_iter();
        moves.fold(0, |link, step| self.extend(link, step))
    }

    pub fn route_to(&self, link: u32) -> Route {
        Route::traced(link as usize, |link| {
            (self.links[link].0 as usize, self.links[link].1)
        })
    }

    /// Now and then drops the links that lead to none of `nodes`, and renumbers the rest.
    #[inline(always)]
    pub fn tidy<'a>(&mut self, nodes: impl Iterator<Item = &'a mut u32>) {
        if self.links.len() >= self.tidy_at {
            self.keep_only(&mut Vec::from_iter(nodes));
        }
    }

    fn keep_only(&mut self, ends: &mut [&mut u32]) {
        const DEAD: u32 = u32::MAX;
        let mut numbers = vec![DEAD; self.links.len()];
        numbers[0] = 0;
        for end in &*ends {
            let mut link = **end as usize;
            while numbers[link] == DEAD {
                numbers[link] = 0;
                link = self.links[link].0 as usize;
            }
        }
        let mut len = 1;
        for link in 1..self.links.len() {
            if numbers[link] != DEAD {
                let (before, step) = self.links[link];
                self.links[len] = (numbers[before as usize], step);
                numbers[link] = len as u32;
                len += 1;
            }
        }
        self.links.truncate(len);
        self.tidy_at = GROWTH * (len + self.waiting);
        ends.iter_mut()
            .for_each(|end| **end = numbers[**end as usize]);
    }
}
