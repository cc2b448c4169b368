//! A set of blocks as bytes, and the hash of those that names its table.

use bincode::config::legacy;

use crate::index::Fingerprint;
use crate::puzzle::{BlockGoal, BlockKind, BlockRules, BlockSpec, CellSet, MAX_CELLS};

/// The third byte of a spec, which says what sort of table it is.
const BLOCKS: u8 = 3;

/// What follows the width, the height and that byte.
type Fields<'a> = (&'a str, bool, u64, Vec<BlockKind>, Vec<u8>, Vec<BlockGoal>);

impl BlockSpec {
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of_table(&self.to_bytes())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let Self {
            rules,
            open,
            kinds,
            blocks,
            goals,
        } = self;
        let fields = (
            rules.metric.name(),
            rules.has_rails,
            open.0,
            kinds,
            blocks,
            goals,
        );
        let bytes = bincode::serde::encode_to_vec(
            ([rules.width as u8, rules.height as u8, BLOCKS], fields),
            legacy(),
        );
        bytes.expect("plain data always encodes")
    }

    /// The reverse of [`Self::to_bytes`], for bytes that may be anything.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (&[width, height, BLOCKS], rest) = bytes.split_first_chunk()? else {
            return None;
        };
        let (width, height) = (usize::from(width), usize::from(height));
        (1..=MAX_CELLS).contains(&(width * height)).then_some(())?;
        let decoded = bincode::serde::borrow_decode_from_slice::<Fields, _>(
            rest,
            legacy().with_limit::<{ 1 << 26 }>(),
        );
        let (metric, has_rails, open, kinds, blocks, goals) = decoded.ok()?.0;
        let rules = BlockRules::new(width, height, metric.parse().ok()?, has_rails);
        Some(Self {
            rules,
            open: CellSet(open),
            kinds,
            blocks,
            goals,
        })
        .filter(Self::is_well_formed)
    }

    fn is_well_formed(&self) -> bool {
        let board = CellSet::first(self.rules.width * self.rules.height);
        let is_sound = |&BlockKind { outline, cost, .. }: &BlockKind| {
            let block = CellSet(outline.anchors)
                .lowest()
                .map_or(CellSet::EMPTY, |it| outline.at(it));
            cost > 0
                && !block.is_empty()
                && (block - board).is_empty()
                && self.rules.outline(block) == outline
        };
        let area = || {
            (0..self.blocks.len())
                .map(|it| self.kind_of(it).outline.cells.count_ones() as usize)
                .sum::<usize>()
        };
        (self.open - board).is_empty()
            && self.kinds.iter().all(is_sound)
            && itertools::equal(
                itertools::Itertools::dedup(self.blocks.iter().copied().map(usize::from)),
                0..self.kinds.len(),
            )
            && area() <= self.open.len()
    }
}
