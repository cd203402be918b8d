//! The engines under comparison, behind the operations that `cargo bench` runs.

#[path = "../../handles/config.rs"]
mod config;
#[path = "../../handles/engine.rs"]
pub mod engine;
pub mod lua_engine;
#[path = "../../handles/operations.rs"]
pub mod operations;
#[path = "../../handles/quirrel_engine.rs"]
pub mod quirrel_engine;
pub mod rhai_engine;

/// The CPU time of this thread, which leaves out what other processes take.
pub fn clock() -> std::time::Duration {
    cpu_time::ThreadTime::now().as_duration()
}
