//! Memory and start-up time. The command is the release build beside this workspace.

use crate::inputs::{COUNT, Inputs};
use crate::report::{Case, Report};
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

fn batch(report: &mut Report, inputs: &Inputs, rows: usize) {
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
    let case = Case::new("P-256", &format!("mul --vartime --batch of {rows} rows"));
    let cells =
        format!("`mul --vartime --batch`, {rows} rows of P-256, all cores | {mib:.1} MiB, {per_row:.1} µs a row");
    report.row(&cells, [case.value("peak memory", "MiB", mib), case.value("row", "µs", per_row)]);
}

/// A sum from packed files, checked through the logarithms of its points.
fn streamed_sum(report: &mut Report) {
    let (folder, terms) =
        (tempfile::tempdir().unwrap(), Terms::random(&polyradix::Curve::named("BN254").unwrap(), 1 << 22, 0));
    let [points, scalars] = ["points", "scalars"].map(|name| folder.path().join(name).display().to_string());
    std::fs::write(&points, terms.points.as_bytes()).unwrap();
    std::fs::write(&scalars, terms.scalars.as_bytes()).unwrap();
    let (seconds, mib, output) =
        measure(["sum", "--curve", "BN254", "--packed", &scalars, "--points", &points, "--format", "csv"]);
    assert_eq!(output, format!("x,y\n{}\n", terms.expected()));
    let case = Case::new("BN254", "sum --packed of 2^22 terms");
    let cells = format!("`sum --packed`, 2^22 terms of BN254, all cores | {mib:.1} MiB, {seconds:.1} s");
    report.row(&cells, [case.value("peak memory", "MiB", mib), case.value("time", "s", seconds)]);
}

fn long_message(report: &mut Report) {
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
    let case = Case::new("P-256", "verify of 1 GiB");
    let cells = format!("`verify`, a message of 1 GiB on P-256 | {mib:.1} MiB, {seconds:.1} s");
    report.row(&cells, [case.value("peak memory", "MiB", mib), case.value("time", "s", seconds)]);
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

pub fn run(report: &mut Report) {
    report.table(&["What", "Measured"]);
    let inputs = Inputs::named("P-256");
    batch(report, &inputs, 100_000);
    batch(report, &inputs, 1_000_000);
    streamed_sum(report);
    long_message(report);
    for inputs in ["P-256", "brainpoolP256r1", "secp256k1", "Ed25519", "K-233"].map(Inputs::named) {
        inputs.product(0);
        let depth = stack_depth(&|| drop(std::hint::black_box(inputs.product(0))));
        let (name, kib) = (inputs.curve.name(), depth as f64 / 1024.0);
        let figure = Case::new(name, "public k·P").value("stack", "KiB", kib);
        report.row(&format!("Stack for the default k·P on {name} | {kib:.1} KiB"), [figure]);
    }
    let once = |_| {
        let start = Instant::now();
        let k = inputs.scalars[0].to_string();
        assert!(Command::new(BINARY).args(["mul", "--curve", "P-256", &k]).output().unwrap().status.success());
        start.elapsed()
    };
    let mut times: Vec<_> = (0..51).map(once).collect();
    times.sort();
    let median = times[25].as_secs_f64() * 1e3;
    let figure = Case::new("P-256", "one polyradix mul").blank("start to exit", "ms").with_median(median);
    report.row(&format!("One `polyradix mul`, start to exit, median | {median:.1} ms"), [figure]);
    let size = std::fs::metadata(BINARY).unwrap().len() as f64 / 1e6;
    report.row(&format!("The command | {size:.2} MB"), [Case::new("", "the command").value("size", "MB", size)]);
}
