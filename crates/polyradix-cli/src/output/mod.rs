//! Where results go: tables, JSON, progress bars, and files.

mod file;
mod key_file;
mod overlap;
mod points;
mod precious;
mod private_key;
mod stdout;
mod streams;

pub use file::{check_output, write_file, write_files};
pub use key_file::create_private;
pub use overlap::refuse_overlap;
pub use points::{PointFormat, PointWriter, print_fields};
pub use private_key::holds_private_key;
pub use stdout::Stdout;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::Value;
use std::io::Write;

pub fn print_json(out: &mut dyn Write, value: &Value) -> Result<()> {
    Ok(out.write_all(format!("{value:#}\n").as_bytes())?)
}

pub fn print_table<const N: usize>(out: &mut dyn Write, header: [&str; N], rows: Vec<[String; N]>) -> Result<()> {
    let rows = [vec![header.map(String::from)], rows].concat();
    let widths: [usize; N] = std::array::from_fn(|i| rows.iter().map(|row| row[i].chars().count()).max().unwrap_or(0));
    for row in rows {
        let line: String = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  ")).collect();
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

/// A bar on stderr, drawn only on a terminal; a spinner if the length is unknown.
pub fn progress(length: Option<u64>) -> ProgressBar {
    let (bar, template) = match length {
        Some(length) => (ProgressBar::new(length), "{wide_bar} {percent}% {msg}, {eta} left"),
        None => (ProgressBar::no_length(), "{spinner} {msg}"),
    };
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Runs `work` with a bar that it can move.
pub fn with_progress<R>(message: &'static str, work: impl FnOnce(polyradix_lab::Progress) -> R) -> R {
    let bar = progress(Some(1)).with_message(message);
    work(&|done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    })
}
