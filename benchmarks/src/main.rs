//! polyradix against its peers. Prints tables and updates docs/performance.csv; arguments choose sections.

mod audit;
mod batches;
mod c;
mod chart;
mod floors;
mod harness;
mod inputs;
mod koblitz;
mod lab;
mod multibase;
mod peers;
mod report;
mod resources;
mod shapes;
mod signatures;
mod signing;
mod sums;
mod targets;
mod without_avx512;

use report::Report;

type Section = fn(&mut Report);

const SECTIONS: &[(&str, Section)] = &[
    ("peers", targets::run),
    ("tiers", targets::tiers),
    ("custom", targets::custom),
    ("gls254", koblitz::gls254),
    ("sums", sums::run),
    ("batches", batches::run),
    ("signing", signing::run),
    ("audit", audit::run),
    ("c", c::run),
    ("floors", floors::run),
    ("multibase", multibase::run),
    ("tau-comb", koblitz::tau_comb),
    ("shapes", shapes::table),
    ("greedy", shapes::greedy),
    ("lab", lab::run),
    ("resources", resources::run),
];

fn main() {
    let chosen: Vec<String> = std::env::args().skip(1).collect();
    // halo2curves takes its threads from here.
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    if without_avx512::serve(&chosen) {
        return;
    }
    let names: Vec<_> = SECTIONS.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = chosen.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("error: unknown section {unknown}; the sections are {}", names.join(", "));
        std::process::exit(2);
    }
    println!("{}; {}", peers::aws_lc::version(), openssl::version::version());
    for (name, run) in SECTIONS.iter().filter(|(name, _)| chosen.is_empty() || chosen.iter().any(|c| c == name)) {
        let mut report = Report::new(name);
        run(&mut report);
        report.save();
    }
}
