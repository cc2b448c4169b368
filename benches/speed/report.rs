//! Printing figures as Markdown tables.

use std::time::Instant;

/// Our value, then the other commit's if there is one.
pub struct Figure(pub Vec<f64>);

impl Figure {
    pub fn times(&self, factor: f64) -> Self {
        Self(self.0.iter().map(|value| value * factor).collect())
    }

    pub fn over(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| a / b).collect())
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let started = Instant::now();
    let result = work();
    (started.elapsed().as_secs_f64(), result)
}

pub fn heading(columns: &[&str]) {
    println!("| {} |", columns.join(" | "));
    println!("|{}", " --- |".repeat(columns.len()));
}

pub fn seconds(what: &str, figure: &Figure) {
    if figure.0[0] < 0.1 {
        row(what, &figure.times(1e3), "ms");
    } else {
        row(what, figure, "s");
    }
}

pub fn row(what: &str, figure: &Figure, unit: &str) {
    row_with_remark(what, figure, unit, "");
}

/// The remark follows the ratio.
pub fn row_with_remark(what: &str, figure: &Figure, unit: &str, remark: &str) {
    print!("| {what} |");
    for &value in &figure.0 {
        print!(" {} {unit} |", three_digits(value));
    }
    if let [ours, theirs] = figure.0[..] {
        print!(" {}{remark} |", three_digits(ours / theirs));
    }
    println!();
}

pub fn three_digits(value: f64) -> String {
    // The nudge makes 0.9996 print as 1.00.
    let decimals = (2.0 - (value * 1.0005).log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{value:.decimals$}")
}
