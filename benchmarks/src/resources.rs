//! Memory and start-up time. The command is the release build beside this workspace.

use crate::harness::header;
use crate::inputs::{COUNT, Inputs};
use crate::sums::Terms;
use std::io::{BufWriter, Write};
use std::process::Command;
use std::time::Instant;

const BINARY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../target/release/polyradix");

/// Runs the command, and returns its seconds, its peak memory in MiB and its output.
pub fn measure<'a>(arguments: impl IntoIterator<Item = &'a str>) -> (f64, f64, String) {
    let start = Instant::now();
    let output = Command::new("time").args(["-q", "-f", "%M", BINARY]).args(arguments).output().unwrap();
    let kib: f64 = String::from_utf8(output.stderr).unwrap().lines().last().unwrap().parse().unwrap();
    (start.elapsed().as_secs_f64(), kib / 1024.0, String::from_utf8(output.stdout).unwrap())
}

fn batch(inputs: &Inputs, rows: usize) {
    let folder = tempfile::tempdir().unwrap();
    let (input, output) = (folder.path().join("in.csv"), folder.path().join("out.csv"));
    let lines: Vec<_> = inputs.scalars.iter().zip(&inputs.points).map(|(k, p)| format!("{k:#x},{p}\n")).collect();
    let mut file = BufWriter::new(std::fs::File::create(&input).unwrap());
    file.write_all(b"k,x,y\n").unwrap();
    lines.iter().cycle().take(rows).for_each(|line| file.write_all(line.as_bytes()).unwrap());
    drop(file);

    let [from, to] = [&input, &output].map(|path| path.to_str().unwrap());
    let (seconds, mib, _) =
        measure(["mul", "--vartime", "--curve", inputs.curve.name(), "--batch", from, "--output", to]);
    let per_row = seconds * 1e6 / rows as f64;
    let products = std::fs::read_to_string(output).unwrap();
    let expected: Vec<_> = (0..COUNT).map(|i| inputs.product(i).to_string()).collect();
    assert!(products.lines().skip(1).eq(expected.iter().cycle().take(rows)));
    println!("| `mul --vartime --batch`, {rows} rows of P-256, all cores | {mib:.1} MiB, {per_row:.1} µs a row |");
}

/// A sum from packed files, checked through the logarithms of its points.
fn streamed_sum() {
    let (folder, terms) =
        (tempfile::tempdir().unwrap(), Terms::random(&polyradix::Curve::named("BN254").unwrap(), 1 << 22, 0));
    let [points, scalars] = ["points", "scalars"].map(|name| folder.path().join(name).display().to_string());
    std::fs::write(&points, terms.points.as_bytes()).unwrap();
    std::fs::write(&scalars, terms.scalars.as_bytes()).unwrap();
    let (seconds, mib, output) =
        measure(["sum", "--curve", "BN254", "--packed", &scalars, "--points", &points, "--format", "csv"]);
    assert_eq!(output, format!("x,y\n{}\n", terms.expected()));
    println!("| `sum --packed`, 2^22 terms of BN254, all cores | {mib:.1} MiB, {seconds:.1} s |");
}

fn long_message() {
    let folder = tempfile::tempdir().unwrap();
    let [key, public, signature, message] =
        ["key", "public", "signature", "message"].map(|name| folder.path().join(name).display().to_string());
    std::fs::File::create(&message).unwrap().set_len(1 << 30).unwrap();
    let openssl = |arguments: &[&str]| assert!(Command::new("openssl").args(arguments).status().unwrap().success());
    openssl(&["ecparam", "-genkey", "-name", "prime256v1", "-out", &key]);
    openssl(&["pkey", "-in", &key, "-pubout", "-out", &public]);
    openssl(&["dgst", "-sha256", "-sign", &key, "-out", &signature, &message]);
    let (seconds, mib, output) = measure(["verify", "--key", &public, "--signature", &signature, &message]);
    assert_eq!(output, "verified\n");
    println!("| `verify`, a message of 1 GiB on P-256 | {mib:.1} MiB, {seconds:.1} s |");
}

/// How far below this frame `work` writes to the stack.
#[inline(never)]
fn stack_depth(work: &dyn Fn()) -> usize {
    const PAINT: u8 = 0xa5;
    const DEPTH: usize = 256 << 10;
    #[inline(never)]
    fn paint() -> usize {
        let mut region = [PAINT; DEPTH];
        std::hint::black_box(&mut region).as_ptr() as usize
    }
    let (marker, bottom) = (0u8, paint());
    work();
    // SAFETY: `paint` has just used this memory, so it is mapped; nothing else is using it.
    let untouched = (0..DEPTH).take_while(|i| unsafe { ((bottom + i) as *const u8).read_volatile() } == PAINT).count();
    std::hint::black_box(&marker) as *const u8 as usize - (bottom + untouched)
}

pub fn run() {
    header(&["What", "Measured"]);
    let inputs = Inputs::named("P-256");
    batch(&inputs, 100_000);
    batch(&inputs, 1_000_000);
    streamed_sum();
    long_message();
    for inputs in ["P-256", "brainpoolP256r1", "secp256k1", "Ed25519", "K-233"].map(Inputs::named) {
        inputs.product(0);
        let depth = stack_depth(&|| drop(std::hint::black_box(inputs.product(0))));
        println!("| Stack for the default k·P on {} | {:.1} KiB |", inputs.curve.name(), depth as f64 / 1024.0);
    }
    let once = |_| {
        let start = Instant::now();
        let k = inputs.scalars[0].to_string();
        assert!(Command::new(BINARY).args(["mul", "--curve", "P-256", &k]).output().unwrap().status.success());
        start.elapsed()
    };
    let mut times: Vec<_> = (0..51).map(once).collect();
    times.sort();
    println!("| One `polyradix mul`, start to exit, median | {:.1} ms |", times[25].as_secs_f64() * 1e3);
    println!("| The command | {:.2} MB |", std::fs::metadata(BINARY).unwrap().len() as f64 / 1e6);
}
