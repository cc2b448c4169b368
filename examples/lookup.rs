//! Asks a complete table for a distance.
//!
//!     cargo run --release --example lookup -- '5 _/1 3/4 2/7 6'

use slidebase::{Puzzle, Result, Store};

fn main() -> Result<()> {
    let text = std::env::args().nth(1).unwrap_or_else(|| "mirror".into());
    let cube = Puzzle::built_in("minus-cube")?;
    let table = Store::in_user_cache()?.table(&cube.default_goal()?)?;
    match table.distance(&cube.position(&text)?)? {
        Some(distance) => println!("{distance} moves from home"),
        None => println!("home cannot be reached"),
    }
    Ok(())
}
