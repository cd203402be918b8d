//! Draws how many times faster this crate is, a bar for each workload and each host operation.

use std::path::Path;

use anyhow::Result;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::engines::{LUA, QUIRREL, REFERENCE};
use crate::measure::Results;
use crate::report::times;

const WIDTH: i32 = 760;
const ROW: i32 = 20;
/// Where the bars start, and the length of one that stands for equal speed.
const LEFT: i32 = 240;
const UNIT: f64 = 56.0;
/// A longer bar is cut short. Its label has the figure.
const LONGEST: f64 = 8.0;
const WIN: RGBColor = RGBColor(42, 111, 176);
const LOSS: RGBColor = RGBColor(204, 85, 51);

type Panel<'a> = (String, Vec<(&'a str, f64)>);

pub fn draw(results: &Results, path: &Path) -> Result<()> {
    let has_reference = results.workloads.columns.contains(&REFERENCE);
    let (rival, name) = if has_reference { (REFERENCE, "the reference") } else { (LUA, LUA) };
    let panels: [Panel<'_>; 2] = [
        (format!("Scripts: speed against {name}"), results.workloads.ratios(QUIRREL, rival)),
        (
            "Host operations: speed against mlua with Lua 5.4".into(),
            results.operations.ratios(QUIRREL, LUA),
        ),
    ];
    let heights = panels.each_ref().map(|(_, bars)| (bars.len() as i32 + 3) * ROW);
    let canvas = SVGBackend::new(path, (WIDTH as u32, heights.iter().sum::<i32>() as u32));
    let canvas = canvas.into_drawing_area();
    canvas.fill(&WHITE)?;
    let (upper, lower) = canvas.split_vertically(heights[0]);
    [upper, lower].iter().zip(panels).try_for_each(|(area, panel)| draw_panel(area, panel))?;
    Ok(canvas.present()?)
}

fn draw_panel(
    area: &DrawingArea<SVGBackend<'_>, Shift>,
    (title, mut bars): Panel<'_>,
) -> Result<()> {
    let font =
        |size: i32, side| TextStyle::from(("sans-serif", size)).pos(Pos::new(side, VPos::Center));
    let end = |ratio: f64| LEFT + (ratio.min(LONGEST) * UNIT) as i32;
    area.draw_text(&title, &font(19, HPos::Left), (12, ROW))?;
    bars.sort_by(|(_, left), (_, right)| right.total_cmp(left));
    for (&(name, ratio), row) in bars.iter().zip(2..) {
        let (y, colour) = (row * ROW + 4, if ratio < 1.0 { LOSS } else { WIN });
        area.draw_text(&name.replace('`', ""), &font(15, HPos::Right), (LEFT - 8, y))?;
        area.draw(&Rectangle::new([(LEFT, y - 7), (end(ratio), y + 7)], colour.filled()))?;
        area.draw_text(&times(ratio), &font(15, HPos::Left), (end(ratio.max(1.0)) + 6, y))?;
    }
    let bottom = (bars.len() as i32 + 2) * ROW - 4;
    area.draw(&PathElement::new([(end(1.0), 2 * ROW - 8), (end(1.0), bottom)], BLACK))?;
    Ok(area.draw_text("equal", &font(13, HPos::Center), (end(1.0), bottom + 8))?)
}
