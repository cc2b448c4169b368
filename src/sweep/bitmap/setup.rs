//! Setting up one rank's share of a bitmap sweep: its shapes, their moves and empty bitmaps.

use super::blocks::Blocks;
use super::frontiers::{Frontier, Sweep};
use super::level::Inlet;
use super::order_maps::{OrderMaps, Reinsertion};
use super::planes::{Planes, Side};
use super::shares::{Shares, Slot};
use super::swept::Swept;
use crate::error::Result;
use crate::index::{Encoding, Layout, Spec};
use crate::puzzle::CellSet;
use crate::runtime::{Cpu, Numbering, Zeroed};
use crate::sweep::environment::Environment;
use crate::sweep::shape_graph::{Edge, Jagged, edges_of};
use crate::sweep::summary::Summary;

/// A move into a shape, which is the reverse of an [`Edge`].
pub(super) struct Step {
    /// The shape that it leaves.
    pub source: usize,
    /// What it does to the order.
    pub reinsertion: Option<Reinsertion>,
    pub goes_on: bool,
}

pub(crate) fn sweep_bitmaps(
    spec: &Spec,
    layout: &Layout,
    compact: Option<Encoding>,
    environment: Environment<'_>,
) -> Result<(Planes, Summary)> {
    let shapes = layout.shapes();
    let inlet = |edge: Edge| Step {
        source: edge.next.index(),
        reinsertion: Some(Reinsertion::new(edge.to, edge.from, edge.odd)),
        goes_on: edge.goes_on,
    };
    let inlets = |number: usize| edges_of(layout, shapes[number]).map(inlet);
    let swept = Swept {
        spec,
        ordered: spec,
        layout,
        filler_cost: 0,
        markings: None,
        compact,
    };
    let sweep = Sweep::new(
        &swept,
        shapes.iter().map(|it| it.occupied),
        inlets,
        environment,
    )?;
    drop(shapes);
    sweep.run(spec, layout, |entry| entry, |entry| entry, environment)
}

impl Sweep {
    /// `occupied` has an item for each shape. `inlets` gives the moves into a shape.
    pub(super) fn new<I: Iterator<Item = Step>>(
        swept: &Swept<'_>,
        occupied: impl Iterator<Item = CellSet>,
        inlets: impl Fn(usize) -> I,
        environment: Environment<'_>,
    ) -> Result<Self> {
        let (spec, layout, direct) = (swept.spec, swept.layout, swept.compact.is_none());
        let (context, cluster) = (environment.context, environment.cluster);
        // Where each move changes the depth by 1, a level reads one side and writes the other,
        // so each frontier needs room for only half the shapes.
        let layering = spec.layering();
        let mut sizes = vec![0; 1 + usize::from(layering.is_some())];
        let slot = |occupied| {
            let side = layering.map_or(0, |layering| layering.side(occupied));
            sizes[side] += 1;
            Slot::new(side as u8, (sizes[side] - 1) as u32)
        };
        let slots: Vec<Slot> = occupied.map(slot).collect();

        let all_blocks = Blocks::new(layout);

        let shares = Shares::new(&slots, sizes.len(), swept, &all_blocks, cluster);
        let own = shares.own();

        let mut moves = Numbering::new();
        let mut by_side = Vec::from_iter(sizes.iter().map(|_| Jagged::default()));
        for number in own.shapes.clone() {
            if number % 4096 == 0 {
                context.check()?;
            }
            by_side[usize::from(slots[number].side)].push(inlets(number).map(|step| Inlet {
                slot: slots[step.source].number,
                reinsertion: moves.number(step.reinsertion) as u16,
                goes_on: step.goes_on,
            }));
        }
        let maps = OrderMaps::new(
            swept,
            &all_blocks,
            own.blocks.clone(),
            &moves.values,
            context,
        )?;
        let blocks = all_blocks.window(own.blocks.clone());
        drop(all_blocks);

        let bitmap = |side: usize| Zeroed::new(own.len(side));
        let side = |side: usize| {
            Ok(Side {
                seen: bitmap(side)?,
                planes: Vec::new(),
                common: u32::from(direct && side == 1),
            })
        };
        let frontier = |age: usize| {
            let side = age % sizes.len();
            Ok(Frontier {
                words: bitmap(side)?,
                counts: vec![0; own.slots[side].len() * blocks.list.len()],
            })
        };
        let sides = (0..sizes.len()).map(side).collect::<Result<_>>()?;
        let ages = 0..=spec.max_cost() as usize;
        let ring = ages.map(frontier).collect::<Result<_>>()?;
        let lengths: Vec<u16> = blocks.list.iter().map(|block| block.len).collect();
        let unseen = own
            .slots
            .iter()
            .map(|it| lengths.repeat(it.len()))
            .collect();
        let table = Planes {
            shares,
            blocks,
            orders: layout.orders_per_shape(),
            slots,
            sides,
            cpu: Cpu::detect(),
        };
        Ok(Self {
            compact: swept.compact,
            has_pushes: !spec.graph.lines().is_empty(),
            table,
            inlets: by_side,
            maps,
            unseen,
            ring,
        })
    }
}
