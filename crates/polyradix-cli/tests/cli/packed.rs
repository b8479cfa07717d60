//! `sum` and `mul --batch` on packed files.

use crate::desk::Desk;
use crate::{BINARY, succeed};

fn scalars(numbers: impl Iterator<Item = u64>) -> Vec<u8> {
    numbers.flat_map(|k| [[0; 8], [0; 8], [0; 8], k.to_be_bytes()].concat()).collect()
}

#[test]
fn products_written_packed_are_summed_over_several_waves() {
    let (desk, rows) = (Desk::new(), 300_000);
    desk.write("k", scalars(1..=rows));
    desk.output(BINARY, "mul --curve BN254 --vartime --batch k --packed --format packed --output points");
    assert_eq!(desk.read("points")[..64], scalars([1, 2].into_iter()));
    let times_g = |k: u64| succeed(&format!("mul --curve BN254 {k}"), "").into_bytes();
    assert_eq!(
        desk.output(BINARY, "sum --curve BN254 --packed k --points points"),
        times_g(rows * (rows + 1) * (2 * rows + 1) / 6)
    );
    assert_eq!(desk.output(BINARY, "sum --curve BN254 --packed k --threads 1"), times_g(rows * (rows + 1) / 2));

    let mut points = desk.read("points");
    points[64 * 270_000 + 5] ^= 1;
    desk.write("bad", &points);
    desk.fails(
        "sum --curve BN254 --packed k --points bad",
        2,
        "bad: at index 270000: the point is not on the curve BN254",
    );
    desk.fails("mul --curve BN254 --batch k --packed --points bad --output k", 2, "would replace");
    desk.write("short", &points[..64 * 265_000 + 9]);
    desk.fails(
        "sum --curve BN254 --packed k --points short",
        2,
        "short: at index 265000: the data ends after 9 of the point's 64",
    );
    desk.write("few", &points[..64 * (1 << 18)]);
    desk.fails("sum --curve BN254 --packed k --points few", 2, "at index 262144: the points end first");
}

#[test]
fn packed_and_csv_give_the_same_points() {
    let desk = Desk::new();
    desk.write("rows.csv", "k\n5\n0\n258\n");
    desk.write("k", [0, 5, 0, 0, 1, 2]);
    for curve in ["P-521", "Ed25519", "K-163"] {
        let run = |arguments: &str| desk.output(BINARY, &format!("{arguments} --curve {curve}"));
        assert_eq!(run("mul --batch k --packed --scalar-bytes 2"), run("mul --batch rows.csv"));
        desk.write("points", run("mul --batch rows.csv --format packed"));
        let each = [25, 0, 258 * 258].map(|k| run(&format!("mul {k} --format packed")));
        assert_eq!(
            run("mul --batch k --packed --scalar-bytes 2 --points points --format packed --method naf"),
            each.concat()
        );
        assert_eq!(
            run("sum k --packed --scalar-bytes 2 --points points --format packed"),
            run("mul 66589 --format packed")
        );
    }
    desk.write("empty", "");
    assert_eq!(desk.output(BINARY, "sum --curve P-256 --packed empty --points empty"), b"x = infinity\ny = infinity\n");
    assert_eq!(desk.output(BINARY, "mul --curve P-256 --packed --batch empty"), b"x,y\n");
}

#[test]
fn a_file_in_another_format_is_refused() {
    let desk = Desk::new();
    desk.write("text", format!("k\n{}\n", "7".repeat(61)));
    desk.fails("sum --curve P-256 --packed text", 2, "this is text");
    desk.write("array.npy", [&b"\x93NUMPY"[..], &[1; 154]].concat());
    desk.fails("sum --curve P-256 --packed array.npy", 2, "tofile");
    desk.write("odd", [1; 70]);
    desk.fails("sum --curve P-256 --packed odd", 2, "odd: at index 2: the data ends after 6 of the scalar's 32 bytes");
    desk.fails("sum --curve P-256 --packed - --points -", 2, "only one");
    desk.fails("sum --curve P-256 odd --points odd", 2, "--packed");
    desk.fails("sum --curve P-256 --packed missing", 2, "cannot read missing");
}

#[test]
fn little_endian_files_are_refused() {
    let desk = Desk::new();
    let reversed =
        |bytes: Vec<u8>| bytes.rchunks(32).rev().flat_map(|row| row.iter().rev()).copied().collect::<Vec<_>>();
    desk.write("big", scalars(1..=100));
    desk.write("k", reversed(desk.read("big")));
    for command in ["sum", "mul --batch", "mul --vartime --batch"] {
        desk.fails(&format!("{command} k --packed --curve BN254"), 2, "k: the scalars look little-endian");
    }
    desk.write("points", reversed(desk.output(BINARY, "mul --curve BN254 --batch big --packed --format packed")));
    desk.fails("sum --curve BN254 --packed big --points points", 2, "if read little-endian");

    // Neither wave says enough by itself.
    let sparse = |from: u64| scalars((from..from + 10).chain(std::iter::repeat_n(0, (1 << 14) - 10)));
    let input = reversed([sparse(100), sparse(110)].concat());
    let output = desk.path("products");
    let mul = format!("mul --curve BN254 --vartime --packed --batch - --output {}", output.display());
    crate::refuse(&mul, &input, "little-endian");
    assert!(!output.exists());
    succeed(&mul, &input[input.len() / 2..]);
}
