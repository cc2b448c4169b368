//! Does the job of `wasm-bindgen --target nodejs`, at the version that Cargo.lock names.

use std::env::args_os;
use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let (Some(module), Some(folder)) = (args_os().nth(1), args_os().nth(2)) else {
        return Err("usage: bindgen-for-node MODULE.wasm FOLDER".into());
    };
    Bindgen::new()
        .input_path(module)
        .nodejs(true)?
        .generate(folder)?;
    Ok(())
}
