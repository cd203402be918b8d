//! Measures this crate beside the reference implementation, Lua 5.4, Luau and Rhai, and prints
//! the results as Markdown. `docs/performance.md` has the method.
//!
//! | Variable | Meaning |
//! |---|---|
//! | `QUIRREL_SQ` | The reference's `sq`. Without it, that column is left out. |
//! | `QUIRREL_SQ_PRELOAD` | An allocator to preload into `sq`, such as `libmimalloc.so.2` |
//! | `ROUNDS` | How often to take each measurement; the best one counts |
//! | `CHART` | Where to draw the SVG chart |

mod chart;
mod engines;
mod figures;
mod measure;
mod report;

use anyhow::{Context, Result};

fn main() -> Result<()> {
    let rounds = std::env::var("ROUNDS").unwrap_or("6".into()).parse::<std::num::NonZero<usize>>();
    let rounds = rounds.context("ROUNDS must be a positive number")?.get();
    let folder = tempfile::tempdir()?;
    let engines = engines::prepare(folder.path())?;
    let results = measure::all(&engines, folder.path(), rounds)?;
    report::print(&results);
    match std::env::var_os("CHART") {
        Some(path) => chart::draw(&results, path.as_ref()),
        None => Ok(()),
    }
}
