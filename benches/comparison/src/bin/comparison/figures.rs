//! A table of costs, with a row for each measurement and a column for each engine.

use std::collections::HashMap;

#[derive(Default)]
pub struct Figures {
    pub rows: Vec<String>,
    pub columns: Vec<&'static str>,
    cells: HashMap<(String, &'static str), f64>,
}

impl Figures {
    /// Keeps the least cost that a cell is given, since noise only adds.
    pub fn record(&mut self, row: &str, column: &'static str, cost: f64) {
        if !self.rows.iter().any(|known| known == row) {
            self.rows.push(row.into());
        }
        if !self.columns.contains(&column) {
            self.columns.push(column);
        }
        let cell = self.cells.entry((row.into(), column)).or_insert(cost);
        *cell = cell.min(cost);
    }

    pub fn get(&self, row: &str, column: &'static str) -> Option<f64> {
        self.cells.get(&(row.into(), column)).copied()
    }

    /// How many times better `engine` does than `rival` in a row.
    pub fn ratio(&self, row: &str, engine: &'static str, rival: &'static str) -> Option<f64> {
        Some(self.get(row, rival)? / self.get(row, engine)?)
    }

    /// The ratios of the rows that both have, but for those in parentheses, which are only context.
    pub fn ratios(&self, engine: &'static str, rival: &'static str) -> Vec<(&str, f64)> {
        let rows = self.rows.iter().filter(|row| !row.starts_with('('));
        rows.filter_map(|row| Some((row.as_str(), self.ratio(row, engine, rival)?))).collect()
    }

    pub fn geometric_mean(&self, engine: &'static str, rival: &'static str) -> Option<f64> {
        geometric_mean(&self.ratios(engine, rival))
    }

    pub fn worst(&self, engine: &'static str, rival: &'static str) -> Option<(&str, f64)> {
        self.ratios(engine, rival).into_iter().min_by(|(_, left), (_, right)| left.total_cmp(right))
    }
}

pub fn geometric_mean(ratios: &[(&str, f64)]) -> Option<f64> {
    let logarithms: f64 = ratios.iter().map(|(_, ratio)| ratio.ln()).sum();
    (!ratios.is_empty()).then(|| (logarithms / ratios.len() as f64).exp())
}
