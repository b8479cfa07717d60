//! Where every table goes: to stdout as Markdown, and figure by figure to a CSV file.

mod figure;
mod file;
mod machine;

pub use figure::{Case, Figure};

use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// Some neighbouring cells of a Markdown row, and the figures behind them.
#[derive(Serialize, Deserialize)]
pub struct Cells {
    pub markdown: String,
    pub figures: Vec<Figure>,
}

/// The tables of one section.
pub struct Report {
    section: &'static str,
    machine: String,
    has_table: bool,
    figures: Vec<Figure>,
}

/// The file that `BENCH_CSV` names in place of the manual's.
pub fn other_file() -> Option<PathBuf> {
    std::env::var_os("BENCH_CSV").filter(|path| !path.is_empty()).map(PathBuf::from)
}

impl Report {
    pub fn new(section: &'static str) -> Self {
        println!("\n## {section}\n");
        Self { section, machine: machine::name(), has_table: false, figures: Vec::new() }
    }

    pub fn table(&mut self, columns: &[&str]) {
        if std::mem::replace(&mut self.has_table, true) {
            println!();
        }
        println!("| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
    }

    /// Prints a row, whose `cells` have bars between them, and records the figures behind it.
    pub fn row(&mut self, cells: &str, figures: impl IntoIterator<Item = Figure>) {
        println!("| {cells} |");
        self.record(figures);
    }

    /// A row that has its `label`, then the cells without AVX-512, and then the cells with it.
    pub fn row_of_both(&mut self, label: &str, without: Cells, with: Cells) {
        let cells = format!("{label} | {} | {}", without.markdown, with.markdown);
        self.row(&cells, without.figures.into_iter().chain(with.figures));
    }

    /// Records figures that no row prints.
    pub fn record(&mut self, figures: impl IntoIterator<Item = Figure>) {
        for figure in figures {
            self.figures.push(Figure { machine: self.machine.clone(), section: self.section.into(), ..figure });
        }
    }

    /// The file is written only here, so that no writing falls between the races of a section.
    pub fn save(self) {
        let path = other_file().unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/performance.csv").into());
        if let Err(error) = file::update(&path, self.figures) {
            eprintln!("error: cannot update {}: {error}", path.display());
            std::process::exit(2);
        }
    }
}
