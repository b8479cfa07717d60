//! Proves the routines of built files, and prints a line for each back end. `scripts/prove` runs it.

use polyradix_prove::binary::{self, FIELDS, Program};
use polyradix_prove::claim::BackEnd;
use polyradix_prove::{Built, Claim, Listing, Result, prove};
use std::collections::{BTreeMap, BTreeSet};
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, thread};

const USAGE: &str = "usage: polyradix-prove [--every N] [--only TEXT] \
                     (--kernels CLAIMS PROGRAM | --binary ARCHITECTURE PROGRAM | --TARGET SOURCE PROGRAM)...";

/// Which routines to prove.
struct Selection {
    /// One in so many of each table's point routines, and all its field routines.
    every: usize,
    /// Those with this in their symbols.
    only: String,
}

/// The field routines come first in a table.
const FIELD_ROUTINES: usize = 6;

/// The routines of one back end, by file and symbol.
#[derive(Default)]
struct Tally {
    all: BTreeSet<String>,
    proved: BTreeSet<String>,
    /// A routine that several tables share is proved only if each of their claims is.
    skipped: BTreeSet<String>,
    refused: BTreeMap<String, String>,
}

fn prove_all(listing: &Listing, claims: &[Claim]) -> Vec<Result<Vec<u64>>> {
    let next = AtomicUsize::new(0);
    let work = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        indices.map_while(|i| Some((i, prove(listing, *claims.get(i)?)))).collect::<Vec<_>>()
    };
    thread::scope(|scope| {
        let workers: Vec<_> =
            (0..thread::available_parallelism().map_or(1, usize::from)).map(|_| scope.spawn(work)).collect();
        let verdicts = workers.into_iter().flat_map(|worker| worker.join().expect("a proof does not panic"));
        verdicts.collect::<BTreeMap<_, _>>().into_values().collect()
    })
}

fn prove_file(built: &Built, selection: &Selection, tallies: &mut BTreeMap<BackEnd, Tally>) -> Result<()> {
    let name = |symbol: &str| format!("{symbol} in {}", built.file.display());
    let (mut chosen, mut wanted) = (Vec::new(), BTreeSet::new());
    for (t, table) in built.tables.iter().enumerate() {
        let tally = tallies.entry(table.back_end).or_default();
        tally.all.extend(table.subroutines.iter().map(|symbol| name(symbol)));
        wanted.extend(table.subroutines.iter().map(String::as_str));
        for (i, claim) in table.claims().enumerate() {
            let symbol = claim.routine.symbol.as_str();
            tally.all.insert(name(symbol));
            if symbol.contains(&selection.only) && (i < FIELD_ROUTINES || (i + t) % selection.every == 0) {
                wanted.insert(symbol);
                chosen.push(claim);
            } else {
                tally.skipped.insert(name(symbol));
            }
        }
    }
    let listing = built.listing(|symbol| wanted.contains(symbol))?;
    for (claim, verdict) in chosen.iter().zip(prove_all(&listing, &chosen)) {
        let tally = tallies.entry(claim.table.back_end).or_default();
        match verdict {
            Ok(called) => {
                let is_called = |symbol: &&String| listing.symbols.get(*symbol).is_some_and(|at| called.contains(at));
                let proved = claim.table.subroutines.iter().filter(is_called).chain([&claim.routine.symbol]);
                tally.proved.extend(proved.map(|symbol| name(symbol)));
            }
            Err(cause) => _ = tally.refused.insert(name(&claim.routine.symbol), cause),
        }
    }
    Ok(())
}

/// Each operation of each kernel must be there for every field.
fn prove_binary(program: &Program, selection: &Selection, tallies: &mut BTreeMap<&str, Tally>) {
    for instances in &program.instances {
        let tally = tallies.entry(instances.kernel).or_default();
        let (mut degrees, mut is_whole) = (BTreeSet::new(), instances.symbol.contains(&selection.only));
        for &address in &instances.addresses {
            let name = format!("{} at {address:#x} in {}", instances.symbol, program.file.display());
            tally.all.insert(name.clone());
            if instances.symbol.contains(&selection.only) {
                match binary::field_of(program.code(address), instances.operation) {
                    Ok(field) => {
                        degrees.insert(field.degree());
                        tally.proved.insert(name);
                    }
                    Err(cause) => {
                        is_whole = false;
                        tally.refused.insert(name, cause);
                    }
                }
            }
        }
        for field in FIELDS.iter().filter(|field| is_whole && !degrees.contains(&field.degree())) {
            let name = format!("{} for {field} in {}", instances.symbol, program.file.display());
            tally.all.insert(name.clone());
            tally.refused.insert(name, "it is not in the file".into());
        }
    }
}

fn title(back_end: BackEnd) -> &'static str {
    match back_end {
        BackEnd::X86 => "x86-64 words",
        BackEnd::Ifma => "AVX-512 IFMA",
        BackEnd::Avx2 => "AVX2 lanes",
        BackEnd::Aarch64 => "AArch64",
        BackEnd::CortexM4 => "Cortex-M4",
        BackEnd::CortexM0 => "Cortex-M0",
        BackEnd::Rv32 => "RV32IM",
    }
}

fn report(title: &str, tally: &Tally) {
    let is_whole = |name: &&String| !tally.refused.contains_key(*name) && !tally.skipped.contains(*name);
    let (all, proved, refused) = (tally.all.len(), tally.proved.iter().filter(is_whole).count(), tally.refused.len());
    println!("{title}: {proved} of {all} routines proved, {refused} refused, {} not tried", all - proved - refused);
    tally.refused.iter().for_each(|(name, cause)| println!("  {name}: {cause}"));
}

/// Whether something was proved, and nothing refused.
fn run(mut arguments: &[&str]) -> Result<bool> {
    let (mut selection, mut tallies) = (Selection { every: 1, only: String::new() }, BTreeMap::new());
    let mut binary_tallies = BTreeMap::new();
    loop {
        arguments = match *arguments {
            ["--every", count, ref rest @ ..] => {
                selection.every = count.parse().ok().filter(|&count| count > 0).ok_or(USAGE)?;
                rest
            }
            ["--only", text, ref rest @ ..] => {
                selection.only = text.into();
                rest
            }
            ["--binary", architecture, file, ref rest @ ..] => {
                prove_binary(&Program::read(architecture, file)?, &selection, &mut binary_tallies);
                rest
            }
            [kind, claims, file, ref rest @ ..] => {
                prove_file(&Built::read(kind, claims, file)?, &selection, &mut tallies)?;
                rest
            }
            [] if !tallies.is_empty() || !binary_tallies.is_empty() => break,
            _ => return Err(USAGE.into()),
        };
    }
    tallies.iter().for_each(|(&back_end, tally)| report(title(back_end), tally));
    binary_tallies.iter().for_each(|(kernel, tally)| report(&format!("Binary fields on {kernel}"), tally));
    let mut all = tallies.values().chain(binary_tallies.values());
    Ok(all.clone().all(|tally| tally.refused.is_empty()) && all.any(|tally| !tally.proved.is_empty()))
}

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args().skip(1).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(is_proved) => ExitCode::from(u8::from(!is_proved)),
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}
