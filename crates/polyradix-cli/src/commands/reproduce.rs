use crate::output::{check_output, print_json, print_table, with_progress, write_files};
use crate::platform::SampleArgs;
use crate::threads::Pool;
use anyhow::{Context, Result, ensure};
use polyradix_lab::papers::records::{PaperRecord, records};
use polyradix_lab::papers::report::{self, KIND_HEADER, RECORD_HEADER, ROW_HEADER};
use polyradix_lab::papers::{Experiment, FigureRow, PAPERS, Paper, published};
use serde::Serialize;
use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

/// Recompute the papers' tables and figures, and the searches that beat them
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  polyradix reproduce tau-comb\n  polyradix reproduce --output report")]
pub struct Args {
    /// One paper, or our records alone [default: everything]
    #[arg(value_parser = PAPERS.iter().map(|paper| paper.name).chain([RECORDS]).collect::<Vec<_>>())]
    paper: Option<String>,
    /// Also write index.html, with the plots, and figures.csv into this folder
    #[arg(long, value_name = "DIR")]
    output: Option<PathBuf>,
    #[command(flatten)]
    samples: SampleArgs,
    /// How to print the result. The records have columns of their own, so csv and json hold them only if asked for
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: Format,
}

const RECORDS: &str = "records";

/// The files of a report, each with the texts of which ours has one near its start.
const FILES: [(&str, &[&str]); 2] = [
    ("index.html", &["reproduced by polyradix</title>"]),
    ("figures.csv", &["paper,table,bits,shape,method,", "paper,bits,shape,method,"]),
];

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Csv,
    Json,
}

fn print_rows(out: &mut dyn Write, rows: &[impl Serialize], format: Format) -> Result<()> {
    if format == Format::Json {
        return print_json(out, &serde_json::to_value(rows)?);
    }
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.iter().try_for_each(|row| writer.serialize(row))?;
    Ok(out.write_all(&writer.into_inner()?)?)
}

/// The user named only the folder, so a file of the same name in it may be their own work.
fn check_ours(path: &Path, marks: &[&str]) -> Result<()> {
    check_output(path)?;
    let mut start = Vec::new();
    if path.is_file() {
        let read = File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start));
        read.with_context(|| format!("cannot read {}", path.display()))?;
    }
    let is_ours = start.is_empty() || marks.iter().any(|mark| String::from_utf8_lossy(&start).contains(mark));
    ensure!(is_ours, "{} was not made by polyradix; move it, or name another folder", path.display());
    Ok(())
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    if let Some(folder) = &args.output {
        std::fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
        FILES.iter().try_for_each(|(name, marks)| check_ours(&folder.join(name), marks))?;
    }
    let (samples, seed) = (args.samples.count(2000), args.samples.seed);
    let (experiment, wants) =
        (Experiment::new(samples, seed), |name: &str| args.paper.as_ref().is_none_or(|paper| paper == name));
    let mut rows: Vec<FigureRow> = published().into_iter().filter(|row| wants(&row.paper)).collect();
    let pool = Pool::new(0)?;
    with_progress("of the tables", |progress| pool.install(|| experiment.reproduce(&mut rows, progress)));
    let is_shown = rows.is_empty() || args.format == Format::Text || args.output.is_some();
    let records = if wants(RECORDS) && is_shown {
        with_progress("of the records", |progress| pool.install(|| records(&experiment, progress)))
    } else {
        Vec::new()
    };
    let print = |out: &mut dyn Write, format| {
        if rows.is_empty() { print_rows(out, &records, format) } else { print_rows(out, &rows, format) }
    };

    if let Some(folder) = &args.output {
        let plots_of = |&Paper { name: paper, .. }| {
            with_progress("of the plots", |progress| pool.install(|| experiment.plots(paper, progress)))
                .into_iter()
                .map(move |plot| (paper, plot))
        };
        let plots: Vec<_> = PAPERS.iter().filter(|paper| wants(paper.name)).flat_map(plots_of).collect();
        let page = report::html(&rows, &plots, &records, samples, seed);
        let mut figures = Vec::new();
        print(&mut figures, Format::Csv)?;
        write_files(&FILES.map(|(name, _)| folder.join(name)), &[page.into_bytes(), figures], out)?;
    }
    if args.format != Format::Text {
        return print(out, args.format);
    }
    for Paper { name: paper, title } in PAPERS.into_iter().filter(|paper| wants(paper.name)) {
        writeln!(out, "{title}\n")?;
        print_table(out, ROW_HEADER, rows.iter().filter(|row| row.paper == paper).map(FigureRow::cells).collect())?;
        writeln!(out)?;
    }
    if !rows.is_empty() {
        writeln!(out, "How the figures were reproduced\n")?;
        print_table(out, KIND_HEADER, report::kinds(&rows))?;
        writeln!(out)?;
    }
    if !records.is_empty() {
        writeln!(out, "Below the papers' records, in M with the table included\n")?;
        print_table(out, RECORD_HEADER, records.iter().map(PaperRecord::cells).collect())?;
    }
    Ok(())
}
