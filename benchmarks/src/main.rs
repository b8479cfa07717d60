//! polyradix against its peers. Prints tables and updates docs/performance.csv; arguments choose sections.

mod audit;
mod batches;
mod c;
mod chart;
mod first_call;
mod floors;
mod harness;
mod inputs;
mod koblitz;
mod lab;
mod multibase;
mod peers;
mod protocols;
mod race;
mod report;
mod resources;
mod shapes;
mod signatures;
mod signing;
mod sums;
mod targets;
mod whole;
mod without_avx512;

use report::Report;

type Section = fn(&mut Report);

const SECTIONS: &[(&str, Section)] = &[
    ("peers", targets::run),
    ("tiers", targets::tiers),
    ("custom", targets::custom),
    ("gls254", koblitz::gls254),
    ("xs233", koblitz::xs233),
    ("sums", sums::run),
    ("batches", batches::run),
    ("signing", signing::run),
    ("protocols", protocols::run),
    ("whole", whole::run),
    ("first-call", first_call::run),
    ("audit", audit::run),
    ("keys-in-a-log", audit::keys),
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
    if first_call::serve(&chosen) {
        return;
    }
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
