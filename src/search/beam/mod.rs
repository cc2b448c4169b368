//! Beam search over pattern databases: a good route, with no promise.

mod levels;
mod lineage;
mod ranking;
mod shard;

pub(crate) use levels::Beam;
pub(crate) use ranking::Ranking;
