//! The reproduction as tables of text, and as one HTML page that needs no other file.

use super::records::PaperRecord;
use super::{FigureRow, PAPERS, Paper, Provenance};
use crate::plot::Plot;
use html_escape::encode_text;

/// The headings of [`FigureRow::cells`].
pub const ROW_HEADER: [&str; 12] = [
    "table",
    "bits",
    "shape",
    "method",
    "parameters",
    "unit",
    "published",
    "ours",
    "off by",
    "kind",
    "executed",
    "note",
];
/// The headings of [`PaperRecord::cells`].
pub const RECORD_HEADER: [&str; 9] = [
    "bits",
    "shape",
    "method",
    "paper's best",
    "ours at its prices",
    "gain",
    "with faster formulas",
    "that per bit",
    "points",
];
/// The headings of [`kinds`].
pub const KIND_HEADER: [&str; 4] = ["kind", "figures", "agree", "also executed"];

/// For each kind of figure, how many there are among the results, how many agree, and how many have an executed figure
/// beside them. The costs of single operations have a line of their own.
pub fn kinds(rows: &[FigureRow]) -> Vec<[String; 4]> {
    let line = |name: &str, is_counted: &dyn Fn(&FigureRow) -> bool| {
        let count =
            |test: fn(&FigureRow) -> bool| rows.iter().filter(|row| is_counted(row) && test(row)).count().to_string();
        [
            name.into(),
            count(|_| true),
            count(FigureRow::agrees),
            count(|row| row.kind != Provenance::Executed && row.executed.is_some()),
        ]
    };
    let results = Provenance::ALL.map(|(kind, name)| line(name, &|row| row.bits.is_some() && row.kind == kind));
    let operations = line("single operations, executed", &|row| row.bits.is_none());
    results.into_iter().chain([operations]).filter(|line| line[1] != "0").collect()
}

impl FigureRow {
    /// The row for display. Times from two machines are not compared.
    pub fn cells(&self) -> [String; 12] {
        let decimals = if self.reproduced < 10.0 { 3 } else { 1 + usize::from(self.reproduced < 100.0) };
        let deviation =
            if self.unit == "microseconds" { String::new() } else { format!("{:+.2}%", self.deviation() + 1e-9) };
        let bits = self.bits.map_or(String::new(), |bits| bits.to_string());
        let [ours, executed] =
            [Some(self.reproduced), self.executed].map(|x| x.map_or(String::new(), |x| format!("{x:.decimals$}")));
        [
            &self.table,
            &bits,
            &self.shape,
            &self.method,
            &self.parameters,
            &self.unit,
            &self.published,
            &ours,
            &deviation,
            &Provenance::ALL[self.kind as usize].1.into(),
            &executed,
            &self.note,
        ]
        .map(String::clone)
    }
}

impl PaperRecord {
    pub fn cells(&self) -> [String; 9] {
        let [published, ours, faster] =
            [self.published, self.at_its_prices, self.faster_formulas].map(|x| format!("{x:.1}"));
        let gain = format!("{:.1}%", 100.0 * (1.0 - self.at_its_prices / self.published));
        [
            self.bits.to_string(),
            self.shape.clone(),
            self.method.clone(),
            published,
            ours,
            gain,
            faster,
            format!("{:.3}", self.per_bit),
            self.points.to_string(),
        ]
    }
}

const OPENING: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>The papers, reproduced by polyradix</title>
<style>
body { font: 15px/1.45 system-ui, sans-serif; color: #222; background: #fff; max-width: 76rem; margin: 2rem auto; padding: 0 1rem }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; margin: .5rem 0 1rem }
th, td { text-align: left; padding: .15rem .6rem; border-bottom: 1px solid #ddd }
td:not(:last-child) { white-space: nowrap }
th { position: sticky; top: 0; background: #eee }
.misprint { background: #fff3cd }
summary { cursor: pointer; padding: .15rem 0 }
svg { max-width: 100%; height: auto; display: block; margin: 1rem 0 }
</style>
<h1>The papers, reproduced</h1>
"#;

fn table<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let cells = |tag: &str, cells: &[String]| {
        cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", encode_text(cell))).collect::<String>()
    };
    let line = |row: [String; N]| {
        format!(
            "<tr{}>{}</tr>\n",
            if row[N - 1].contains("misprint") { " class=\"misprint\"" } else { "" },
            cells("td", &row)
        )
    };
    format!(
        "<table>\n<tr>{}</tr>\n{}</table>\n",
        cells("th", &header.map(String::from)),
        rows.map(line).collect::<String>()
    )
}

fn summary(rows: &[&FigureRow]) -> String {
    let misprints = rows.iter().filter(|row| row.note.contains("misprint")).count();
    let compared: Vec<_> = rows.iter().filter(|row| row.unit != "microseconds").collect();
    let close = compared.iter().filter(|row| row.agrees()).count();
    let kind = if rows[0].bits.is_none() { "operation costs" } else { "figures" };
    let name = if rows[0].table.starts_with(char::is_lowercase) {
        rows[0].table[..1].to_uppercase() + &rows[0].table[1..]
    } else {
        format!("Table {}", rows[0].table)
    };
    format!("{name}: {close} of {} {kind} agree; {misprints} flagged as misprints", compared.len())
}

/// The page. `plots` come with the name of their paper.
pub fn html(rows: &[FigureRow], plots: &[(&str, Plot)], records: &[PaperRecord], samples: usize, seed: u64) -> String {
    let mut page = format!(
        "{OPENING}<p>Each figure is a mean over up to {samples} uniform scalars (seed {seed}). An executed one comes from \
         the evaluator and formulas that multiply; a counted one from our recodings, under that paper's own prices and \
         counting rules. Costs are in field products M, with S = 0.8M. A cost agrees if it is within 0.75%, and a number \
         of terms within 1.5%. Misprints are shaded.</p>\n"
    );
    if !rows.is_empty() {
        page += &table(KIND_HEADER, kinds(rows).into_iter());
    }
    if !records.is_empty() {
        page += "<h2>Below the papers' records</h2>\n<p>These searches take milliseconds for each scalar, so they pay only \
                 for a public scalar that is used many times. The faster formulas are executed.</p>\n";
        page += &table(RECORD_HEADER, records.iter().map(PaperRecord::cells));
    }
    for Paper { name: paper, title } in PAPERS {
        let rows: Vec<_> = rows.iter().filter(|row| row.paper == paper).collect();
        if !rows.is_empty() {
            page += &format!("<h2>{}</h2>\n", encode_text(title));
        }
        for rows in rows.chunk_by(|a, b| a.table == b.table) {
            let table = table(ROW_HEADER, rows.iter().map(|row| row.cells()));
            page += &format!("<details><summary>{}</summary>\n{table}</details>\n", encode_text(&summary(rows)));
        }
        page.extend(plots.iter().filter(|(name, _)| *name == paper).map(|(_, plot)| plot.svg()));
    }
    page + "</html>\n"
}
