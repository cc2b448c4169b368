//! Defines a puzzle and lists every cheapest way to solve it.
//!
//!     cargo run --release --example custom_puzzle

use slidebase::{Puzzle, Result, Solver, Store};

/// A light car and a heavy lorry must pass each other on a lane with one lay-by.
const LANE: &str = r#"
cells = 5
links = [[1, 2], [2, 3], [3, 4], [2, 5]]
home = "lorry _ _ car _"

[costs]
lorry = 5
"#;

fn main() -> Result<()> {
    let lane = Puzzle::from_toml(LANE)?;
    let solver = Solver::new(&Store::in_memory(), &lane.goal("car _ _ lorry _")?)?;
    for route in solver.optimal_routes(&lane.home())? {
        let route = route?;
        println!("{}: {}", route.cost(), lane.format_route(&route));
    }
    Ok(())
}
