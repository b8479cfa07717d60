//! Generates the routines of every field for the target's CPUs, into `OUT_DIR`.

mod claims;
mod outline;
mod primes;
mod room;
mod source;
mod systems;
mod tables;

use polyradix_codegen::words::Target;
use polyradix_codegen::{Modulus, abi, vectors};
use source::Source;
use std::path::PathBuf;
use std::{env, fs};
use systems::Form::{self, Edwards, Other, Weierstrass};
use tables::{Tables, Traces};

const WEIERSTRASS: &[Form] = &[Weierstrass(Some(-3)), Weierstrass(Some(0)), Weierstrass(None)];
const EDWARDS: &[Form] = &[Edwards(Some(-1)), Edwards(Some(1)), Edwards(None)];

/// The bits that a run-time modulus may have on words, and the forms of curve that get point routines there.
const ON_WORDS: &[(usize, &[&[Form]])] = &[
    (256, &[WEIERSTRASS, EDWARDS, &[Other]]),
    (384, &[WEIERSTRASS]),
    (448, &[]),
    (512, &[WEIERSTRASS]),
    (576, &[]),
    (768, &[]),
];
/// The same in plain Rust, which has no point routines.
const PORTABLE: &[usize] = &[256, 384, 512, 576, 768];
/// The same on vectors, and whether one point is spread over four lanes too.
const ON_VECTORS: &[(usize, &[&[Form]], bool)] = &[
    (256, &[WEIERSTRASS, EDWARDS], true),
    (400, &[WEIERSTRASS], true),
    (516, &[WEIERSTRASS], true),
    (556, &[&[Weierstrass(Some(-3)), Weierstrass(None)]], false),
];

fn list(name: &str, fields: &[Tables]) -> String {
    let tables: String = fields.iter().map(|field| format!("{},\n", field.whole)).collect();
    format!("pub static {name}: &[Routines] = &[\n{tables}];\n")
}

/// Each excerpt is a static of its own, which the linker drops unless a curve has chosen it.
fn excerpts(name: &str, fields: &[Tables]) -> String {
    let (mut statics, mut references) = (String::new(), String::new());
    for (i, excerpt) in fields.iter().flat_map(|field| &field.excerpts).enumerate() {
        statics += &format!("static {name}_{i}: Routines = {excerpt};\n");
        references += &format!("&{name}_{i}, ");
    }
    format!("{statics}pub const {name}_EXCERPTS: &[&Routines] = &[{references}];\n")
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build");
    let target = match env::var("CARGO_CFG_TARGET_ARCH")?.as_str() {
        _ if env::var("CARGO_CFG_TARGET_POINTER_WIDTH")? != "64" => None,
        "x86_64" => Some(Target::X86),
        "aarch64" => Some(Target::Aarch64),
        _ => None,
    };
    let tuned = || primes::ALL.iter().map(|tuned| (Modulus::Tuned(tuned.prime), vec![tuned.form]));
    let (traces, mut source) = (Traces::new(), Source::default());

    let [mut portable, mut words, mut avx2, mut ifma, mut twins] = [const { Vec::new() }; _];
    for modulus in tuned().map(|(modulus, _)| modulus).chain(PORTABLE.iter().map(|&bits| Modulus::AtMost(bits))) {
        portable.push(traces.on_words(&mut source, Target::Rust, modulus, &[])?);
    }
    if let Some(target) = target {
        for (modulus, forms) in
            tuned().chain(ON_WORDS.iter().map(|&(bits, forms)| (Modulus::AtMost(bits), forms.concat())))
        {
            words.push(traces.on_words(&mut source, target, modulus, &forms)?);
        }
    }
    if target == Some(Target::X86) {
        avx2.extend(tuned().filter_map(|(modulus, forms)| traces.on_digits(&mut source, modulus, &forms)));
        let any = ON_VECTORS.iter().map(|&(bits, forms, four)| (Modulus::AtMost(bits), forms.concat(), four));
        for (modulus, forms, four) in tuned().map(|(modulus, forms)| (modulus, forms, true)).chain(any) {
            let [native, twin] = traces.on_vectors(&mut source, modulus, &forms, four)?;
            ifma.push(native);
            twins.push(twin);
        }
    }

    let all = [("PORTABLE", portable), ("WORDS", words), ("AVX2", avx2), ("IFMA", ifma), ("TWINS", twins)];
    let mut statics = all.each_ref().map(|(name, fields)| list(name, fields)).concat();
    statics += &all[..4].iter().map(|(name, fields)| excerpts(name, fields)).collect::<String>();
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(folder.join("routines.rs"), source.text + &statics)?;
    fs::write(folder.join("twins.bin"), source.twins)?;
    fs::write(folder.join("claims.json"), format!("[{}]\n", source.claims.join(",\n")))?;
    fs::write(folder.join("abi.rs"), abi::declarations())?;
    fs::write(folder.join("opcodes.rs"), vectors::declarations())?;
    Ok(())
}
