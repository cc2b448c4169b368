//! The WebAssembly module of the page, on the public API of the library.
//!
//! [`Rules`] and [`Game`] answer at once, and run on the page's own thread. [`Engine`] builds and
//! searches, and runs in a worker. The page's TypeScript types are generated from the ones here.

mod course;
mod dealing;
mod engine;
mod game;
mod layout;
mod notices;
mod rules;
mod values;
mod ways;

pub use engine::Engine;
pub use game::Game;
pub use rules::Rules;

/// An error reaches the page as an exception with the library's message.
type Result<T> = std::result::Result<T, wasm_bindgen::JsError>;
