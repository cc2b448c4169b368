//! The greatest, over some partitions, of the sum of their patterns' costs.

use super::manhattan::Manhattan;
use super::state::State;
use crate::error::Result;
use crate::puzzle::{Goal, Move, Piece, Position};
use crate::store::{MAX_VIEWS, Member, Patterns};

pub(super) type Sums = [u32; MAX_VIEWS];

pub(super) struct View {
    pub members: Vec<Member>,
    /// For the pieces that are in no pattern.
    pub rest: Manhattan,
}

impl View {
    pub fn owner(&self, piece: Piece) -> Option<usize> {
        self.members
            .iter()
            .position(|member| member.frame.follows(piece))
    }
}

pub(super) struct PatternSums {
    pub views: Vec<View>,
    /// The command that builds stronger patterns, if these are the small stand-ins.
    pub upgrade: Option<String>,
}

impl PatternSums {
    pub fn new(goal: &Goal, Patterns { views, upgrade }: Patterns) -> Self {
        let view = |members: Vec<Member>| {
            let is_left =
                |&piece: &Piece| !members.iter().any(|member| member.frame.follows(piece));
            let rest = Manhattan::new(
                goal,
                goal.inventory().kinds().iter().filter(is_left).collect(),
            );
            View { members, rest }
        };
        Self {
            views: views.into_iter().map(view).collect(),
            upgrade,
        }
    }

    /// Each view's sum, unless one shows that there is no route. `visit` is shown each member's depth.
    pub fn start(
        &self,
        position: &Position,
        mut visit: impl FnMut(&Member, u32),
    ) -> Result<Option<Sums>> {
        let mut sums = Sums::default();
        for (sum, view) in sums.iter_mut().zip(&self.views) {
            let Some(rest) = view.rest.total(position) else {
                return Ok(None);
            };
            *sum = rest;
            for member in &view.members {
                let Some(depth) = member
                    .section
                    .depth(&member.frame.place(|cell| position.at(cell)))?
                else {
                    return Ok(None);
                };
                *sum = member.exchange(*sum, 0, depth);
                visit(member, depth);
            }
        }
        Ok(Some(sums))
    }

    /// The sums once `step` is made from `state`. Only one pattern of each view can change.
    pub fn after<S: State>(&self, mut sums: Sums, state: &S, step: Move) -> Result<Sums> {
        for (sum, view) in sums.iter_mut().zip(&self.views) {
            let Some(owner) = view.owner(step.piece()) else {
                *sum = view.rest.moved(*sum, step.piece(), step.from(), step.to());
                continue;
            };
            let member @ Member { section, frame } = &view.members[owner];
            let placement = frame.place(|cell| state.at(cell));
            let before = section
                .relative_depth(&placement)?
                .ok_or_else(|| section.inconsistent())?;
            let after = section.beside(
                before,
                &placement.after(frame.table_cell(step.from()), frame.table_cell(step.to())),
            )?;
            *sum = member.exchange(*sum, before, after);
        }
        Ok(sums)
    }
}
