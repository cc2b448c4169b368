//! Database files as bytes: reading them in place, writing them and proving them right.

mod database;
mod description;
mod header;
mod proof;
mod section;
mod writer;

pub use database::Database;
pub(crate) use database::{Codes, Origin};
pub use description::{Description, Role};
pub(crate) use header::{Details, Header};
pub(crate) use proof::prove;
pub(crate) use section::Section;
pub(crate) use writer::{PAGE, Writer};
