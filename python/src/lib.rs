//! `slidebase._native`: the library's calls, for the Python package around it.
//!
//! The package turns whatever users pass into [chunks](rows::Chunk) and gives the results their
//! shape. `_native.pyi` describes this module.

mod actions;
mod arrays;
mod building;
mod call;
mod failure;
mod progress;
mod puzzle;
mod routes;
mod rows;
mod survey;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::arrays::{children, distances, estimates, open_table, optimal_moves, validate};
    #[pymodule_export]
    use crate::building::{build, plan};
    #[pymodule_export]
    use crate::call::Session;
    #[pymodule_export]
    use crate::puzzle::{Rules, read_puzzle_file};
    #[pymodule_export]
    use crate::routes::{check, count_routes, solve};
    #[pymodule_export]
    use crate::survey::{positions, scramble, stats};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
