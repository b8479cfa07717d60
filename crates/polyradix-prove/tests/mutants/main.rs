//! Changes single instructions of the built routines. The checker must refuse every mutant that is wrong.

mod binary;
mod changes;
mod samples;

use changes::Change;
use fastrand::Rng;
use polyradix_prove::claim::{BackEnd, Table};
use polyradix_prove::listing::Instruction;
use polyradix_prove::machine::Run;
use polyradix_prove::{Built, Claim, Listing, machine, prove};
use samples::{Inputs, passes};
use std::collections::BTreeMap;
use std::env;
use std::sync::{LazyLock, Mutex};

/// How many uniform inputs a mutant must pass to count as one that testing would miss.
const RANDOM_TESTS: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    /// Proved, and right on hostile inputs too.
    Equivalent,
    /// Refused for a branch, an address, the convention or an instruction that is not modelled.
    BreaksARule,
    /// Refused, and wrong on one of a few uniform inputs.
    PlainlyWrong,
    /// Refused, and wrong only on hostile ones.
    RarelyWrong,
    /// Refused, though no input that was tried shows a fault.
    NotSeenWrong,
}

fn outcome(listing: &Listing, claim: Claim, mutant: &str) -> Outcome {
    let Ok(run) = machine::run(listing, claim) else { return Outcome::BreaksARule };
    let is_proved = prove(listing, claim).is_ok();
    match (is_proved, passes(claim, &run, Inputs::Uniform, 20)) {
        (false, false) => Outcome::PlainlyWrong,
        (false, true) if passes(claim, &run, Inputs::Hostile, 300) => Outcome::NotSeenWrong,
        (false, true) => Outcome::RarelyWrong,
        (true, is_right) => {
            assert!(is_right && passes(claim, &run, Inputs::Hostile, 1000), "a wrong mutant was proved: {mutant}");
            Outcome::Equivalent
        }
    }
}

/// The built files, and for each back end its tables with the file that each is in.
struct Subjects {
    listings: Vec<Listing>,
    pools: Vec<Vec<(Table, usize)>>,
}

/// Each option of `polyradix-prove` that names files, with its two values.
fn files() -> Vec<Vec<String>> {
    let arguments = env::var("POLYRADIX_PROVE").expect("it has the arguments of polyradix-prove, one to a line");
    arguments.lines().map(String::from).collect::<Vec<_>>().chunks(3).map(Vec::from).collect()
}

static SUBJECTS: LazyLock<Mutex<Subjects>> = LazyLock::new(|| {
    let (mut listings, mut pools) = (Vec::new(), BTreeMap::<BackEnd, Vec<_>>::new());
    for (i, words) in files().iter().filter(|words| words[0] != "--binary").enumerate() {
        let built = Built::read(&words[0], &words[1], &words[2]).unwrap();
        listings.push(built.listing(|_| true).unwrap());
        built.tables.into_iter().for_each(|table| pools.entry(table.back_end).or_default().push((table, i)));
    }
    Mutex::new(Subjects { listings, pools: pools.into_values().collect() })
});

fn scaled(count: usize) -> usize {
    if env::var_os("POLYRADIX_LONG").is_some() { 10 * count } else { count }
}

/// Mostly one of the field routines, which are first and quickest.
fn some_routine(table: &Table, rng: &mut Rng) -> usize {
    let among = if rng.u8(..8) == 0 { table.routines.len() } else { table.routines.len().min(6) };
    rng.usize(..among)
}

/// One instruction of a routine or of its subroutines, and what it becomes.
struct Mutant<'a> {
    claim: Claim<'a>,
    function: u64,
    index: usize,
    changed: Instruction,
}

fn mutant<'a>(listing: &Listing, table: &'a Table, change: Change, rng: &mut Rng) -> Option<Mutant<'a>> {
    let claim = Claim { table, routine: &table.routines[some_routine(table, rng)] };
    let Run { called: mut functions, .. } = machine::run(listing, claim).unwrap();
    functions.push(listing.symbols[&claim.routine.symbol]);
    let (function, word_bytes) = (rng.choice(functions)?, (table.back_end.word_bits() / 8).into());
    let code = &listing.functions[&function];
    (0..100).find_map(|_| {
        let (index, other) = (rng.usize(..code.len()), rng.choice(code)?);
        Some(Mutant { claim, function, index, changed: change.of(&code[index], other, word_bytes, rng)? })
    })
}

#[test]
#[ignore = "scripts/prove builds its files and runs it"]
fn wrong_instructions_are_refused() {
    let Subjects { listings, pools } = &mut *SUBJECTS.lock().unwrap();
    let (mut rng, mut tally, mut elusive) = (Rng::with_seed(30), BTreeMap::<Outcome, usize>::new(), None);
    for i in 0..scaled(500) {
        let (table, file) = rng.choice(&pools[i % pools.len()]).unwrap();
        let (listing, change) = (&mut listings[*file], Change::ALL[i / pools.len() % Change::ALL.len()]);
        let Mutant { claim, function, index, changed } =
            (0..100).find_map(|_| mutant(listing, table, change, &mut rng)).unwrap();
        // The control: the samples accept what the generator wrote.
        assert!(passes(claim, &machine::run(listing, claim).unwrap(), Inputs::Hostile, 2), "{}", claim.routine.symbol);

        let name = format!("`{}` as `{changed}` in {}", listing.functions[&function][index], claim.routine.symbol);
        let original = std::mem::replace(&mut listing.functions.get_mut(&function).unwrap()[index], changed);
        let outcome = outcome(listing, claim, &name);
        *tally.entry(outcome).or_default() += 1;
        if outcome == Outcome::RarelyWrong && elusive.is_none() {
            // A short routine keeps so many runs cheap.
            let run = machine::run(listing, claim).unwrap();
            elusive =
                (run.circuit.ops.len() < 500 && passes(claim, &run, Inputs::Uniform, RANDOM_TESTS)).then_some(name);
        }
        listing.functions.get_mut(&function).unwrap()[index] = original;
    }
    println!("Mutants: {tally:?}");
    let elusive = elusive.expect("some mutant is wrong, refused, and passes every random test");
    println!("Refused, wrong, and right on {RANDOM_TESTS} random inputs: {elusive}");
}

/// The same code is held to another range, formula or literal.
#[test]
#[ignore = "scripts/prove builds its files and runs it"]
fn wrong_claims_are_refused() {
    let Subjects { listings, pools } = &*SUBJECTS.lock().unwrap();
    let (mut rng, mut tally) = (Rng::with_seed(31), BTreeMap::<Outcome, usize>::new());
    for i in 0..scaled(70) {
        let (mut table, file) = rng.choice(&pools[i % pools.len()]).unwrap().clone();
        let index = some_routine(&table, &mut rng);
        let name = changes::of_claim(&mut table, index, &mut rng);
        let claim = Claim { table: &table, routine: &table.routines[index] };
        *tally.entry(outcome(&listings[file], claim, &format!("{name} in {}", claim.routine.symbol))).or_default() += 1;
    }
    println!("Changed claims: {tally:?}");
    assert!(tally.contains_key(&Outcome::PlainlyWrong), "the control: some of the changes matter");
}
