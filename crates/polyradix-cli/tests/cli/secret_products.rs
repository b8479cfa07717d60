//! `mul` keeps its scalar secret unless it is asked not to.

use crate::desk::Desk;
use crate::{BINARY, run, succeed};

/// Two scalars with one length and layout: the first is tiny, and the second has every kind of digit.
const HEX: [&str; 2] = [
    "0000000000000000000000000000000000000000000000000000000000000001",
    "c51e4753afdec1e6b6c6a5b992f43f8dd0c7a8933072708b6522468b2ffb06fd",
];
const DECIMAL: [&str; 2] = [
    "000000000000000000000000000000000000000000000000000000000000000000000000000001",
    "918273645509182736455091827364550918273645509182736455091827364550918273645509",
];

#[test]
fn constant_and_variable_time_give_the_same_points() {
    let desk = Desk::new();
    let long = format!("-{}", DECIMAL[1].repeat(9));
    let scalars = ["0", "-0", "1", "-1", "+5", DECIMAL[1], &long, &format!("0x{}", HEX[1])].map(String::from);
    desk.write("rows", format!("k\n{}\n", scalars.join("\n")));
    desk.write("bytes", hex::decode(HEX.concat().repeat(4)).unwrap());
    desk.write("toy", include_str!("../release/toy.json"));
    for curve in ["P-256", "secp256k1", "Ed25519", "BLS12-381", "K-163", "toy"] {
        let both = |arguments: &str| {
            let [secret, public] =
                ["", "--vartime"].map(|flag| desk.output(BINARY, &format!("mul --curve {curve} {arguments} {flag}")));
            assert_eq!(secret, public, "{curve} {arguments}");
            secret
        };
        both(&long);
        let products = String::from_utf8(both("--batch rows")).unwrap();
        let rows = products.lines().zip(["k"].into_iter().chain(scalars.iter().rev().map(String::as_str)));
        desk.write("pairs", rows.map(|(point, k)| format!("{point},{k}\n")).collect::<String>());
        desk.write("points", both("--batch pairs --format packed"));
        both(&format!("--batch rows --point {}", products.lines().last().unwrap()));
        both("--batch bytes --packed --scalar-bytes 32 --points points");
        both("--batch bytes --packed --scalar-bytes 128 --format packed");
    }
}

#[test]
fn no_error_quotes_the_scalar() {
    let k = HEX[1];
    for (arguments, input, cause) in [
        (k.to_string(), String::new(), "--hex"),
        (format!("0x{k}g"), String::new(), "not an integer"),
        (format!("0x{} {}", &k[8..], &k[..8]), String::new(), "one argument"),
        ("--batch -".into(), format!("k\n1\n{k}\n"), "line 3: k: the number is not decimal"),
        ("--batch - --hex".into(), format!("k\n{k}_\n"), "line 2: k: the number is not an integer"),
    ] {
        let output = run(&format!("mul --curve P-256 {arguments}"), input);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && message.contains(cause) && !message.contains(&k[..8]), "{message}");
    }
}

#[test]
fn only_a_short_decimal_sum_is_a_total() {
    let mul = "mul --curve secp160r1 --batch -";
    let zeros = "0".repeat(30);
    for rows in [format!("a,-2\nb,+7\nc,0x10\nd,1{zeros}\nsum,{zeros}5"), "a,2\nb,-7\nTotal,-5".into()] {
        crate::refuse(mul, format!("name,k\n{rows}\n"), "the total of the rows above");
    }
    for rows in ["a,0x2\nb,0x3\ntotal,0x5", "a,0\nb,0\ntotal,0x0", "a,2\nb,3\ntotal,-5", "a,0x1\nb,3\ntotal,3"] {
        assert_eq!(succeed(mul, format!("name,k\n{rows}\n")).lines().count(), 4);
    }
}

/// The instructions that the whole process runs.
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
fn instructions(desk: &Desk, arguments: &str) -> u64 {
    let valgrind = "--tool=cachegrind --cache-sim=no --cachegrind-out-file=counts";
    desk.output("valgrind", &format!("{valgrind} {BINARY} mul --curve P-256 --threads 1 {arguments}"));
    desk.text("counts").split_once("summary: ").unwrap().1.trim().parse().unwrap()
}

/// Branches within the arithmetic are the business of the library's checks. This sees which way the command takes.
#[test]
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
fn the_work_does_not_depend_on_the_scalar() {
    let desk = Desk::new();
    for (i, (hex, decimal)) in HEX.into_iter().zip(DECIMAL).enumerate() {
        let rows = format!("0x{hex},a\n-{decimal},total\n").repeat(4);
        desk.write(&format!("rows{i}"), format!("k,note\n{rows}"));
        desk.write(&format!("bytes{i}"), hex::decode(hex.repeat(8)).unwrap());
    }
    let gap = |[first, second]: [String; 2]| instructions(&desk, &first).abs_diff(instructions(&desk, &second));
    // A batch needs some room, for its progress bar reads the clock and its idle threads spin.
    for (pair, room) in [
        (HEX.map(|k| format!("0x{k}")), 0),
        (DECIMAL.map(|k| format!("-{}", k.repeat(3))), 0),
        ([0, 1].map(|i| format!("--packed --batch bytes{i}")), 1000),
        ([0, 1].map(|i| format!("--batch rows{i}")), 200_000),
    ] {
        let gap = gap(pair.clone());
        assert!(gap <= room, "{pair:?} differ by {gap}");
    }
    let control = gap(HEX.map(|k| format!("0x{k} --vartime")));
    assert!(control > 200_000, "--vartime differs by only {control}");
}
