//! `--layout` on `sum` and `mul`. The library's own tests compare each layout with the library that defines it.

use crate::desk::Desk;
use crate::{refuse, succeed};

/// (1/7)·G on BN254, as `serialize_compressed` of ark-bn254 0.6 writes it.
const SEVENTH: &str = "ca42d3aefe5e1004eb73c56e5bbe4d104b1dacbb9b4ea9a7923359ef2deee000";

fn little_endian(numbers: impl Iterator<Item = u64>) -> Vec<u8> {
    numbers.flat_map(|k| [k.to_le_bytes(), [0; 8], [0; 8], [0; 8]].concat()).collect()
}

#[test]
fn a_single_point_is_read_and_printed() {
    let mul = |arguments: &str| succeed(&format!("mul --curve BN254 {arguments}"), "");
    assert_eq!(mul(&format!("7 --point {SEVENTH} --layout arkworks")), mul("1"));
    assert_eq!(mul(&format!("1 --point {SEVENTH} --layout arkworks-compressed --format hex")).trim(), SEVENTH);
    assert_eq!(mul("7 --point 1,2 --layout gnark-memory"), mul("7"));
    let to_gnark = format!("7 --point {SEVENTH} --layout arkworks --output-layout gnark-compressed --format hex");
    assert_eq!(mul(&to_gnark), format!("80{}01\n", "00".repeat(30)));
    assert_eq!(succeed("sum --curve BN254 --layout arkworks -", format!("k,point\n14,{SEVENTH}\n")), mul("2"));

    let generator = format!("01{}", "00".repeat(31));
    let advice = "arkworks-compressed or halo2curves-compressed, so name the right layout (pass --layout NAME)";
    refuse(&format!("mul --curve BN254 1 --point {generator}"), "", advice);
    refuse("mul --curve BN254 1 --layout ark", "", "the layouts are");
    refuse("mul --curve BN254 1 --layout blst", "", "has no form for the points of BN254");
    refuse("mul --curve BN254 1 --output-layout gnark", "", "needs --format packed or --format hex");
}

#[test]
fn packed_files_are_read_and_written() {
    let desk = Desk::new();
    let run = |arguments: &str| desk.ours(&format!("{arguments} --curve BLS12-381"));
    desk.write("k", little_endian(1..=5));
    for layout in ["arkworks-compressed", "gnark", "halo2curves-memory", "blst-memory", "arkworks-0.5-memory"] {
        let options = format!("--packed --layout {layout} --scalar-layout blst");
        let points = run(&format!("mul --batch k {options} --format packed"));
        assert_eq!(points, run(&format!("mul --batch k {options} --format packed --vartime")));
        assert_eq!(points[points.len() / 5 * 4..], run(&format!("mul 5 --layout {layout} --format packed")));
        desk.write("points", points);
        assert_eq!(run(&format!("sum k --points points {options}")), run("mul 55"));
    }
    // R modulo the order, which is 1 in Montgomery's form.
    desk.write("one", hex::decode("feffffff0100000002480300fab78458f54fbcecef4f8c996f05c5ac59b12418").unwrap());
    assert_eq!(run("mul --batch one --packed --layout blst-fr"), run("mul 1 --format csv"));
    desk.fails("sum one --packed --curve BLS12-381 --layout blst-memory", 2, "--scalar-layout");
    desk.fails("sum k --packed --curve BLS12-381 --layout blst --scalar-bytes 8", 2, "32 bytes, not 8");
    desk.fails("sum k --packed --curve BLS12-381 --layout blst --points points", 2, "read as arkworks-0.5-memory");
}

#[test]
fn a_vector_is_streamed_past_its_count() {
    // One row more than a wave of `mul`. Most are zero, which keeps the test short.
    let (desk, rows) = (Desk::new(), (1 << 14) + 1);
    let vector = |bytes: Vec<u8>| [(rows as u64).to_le_bytes().to_vec(), bytes].concat();
    let identity = [&[0; 31][..], &[0x40]].concat();
    let mut points = vector([identity.repeat(rows - 1), hex::decode(SEVENTH).unwrap()].concat());
    let scalars = vector(little_endian((1..=rows).map(|row| if row == rows { 21 } else { 0 })));
    desk.write("k", &scalars);
    desk.write("points", &points);
    let options = "--curve BN254 --packed --layout arkworks-compressed";
    assert_eq!(desk.ours(&format!("sum k --points points {options}")), desk.ours("mul --curve BN254 3"));
    let mul = format!("mul --vartime --batch k --points points {options} --format packed --output products");
    desk.ours(&mul);
    let last = desk.ours("mul --curve BN254 3 --layout arkworks-compressed --format packed");
    assert_eq!(desk.read("products"), [identity.repeat(rows - 1), last].concat());

    *points.last_mut().unwrap() = 0xc0;
    desk.write("points", &points);
    desk.fails(&mul, 2, "points: at index 16384: in the layout arkworks-compressed, the flags");
    refuse(&format!("sum - {options}"), &scalars, "a vector's count of 8 bytes");
    desk.fails("sum k --points points --curve BN254 --packed --layout halo2curves", 2, "ends after 8");
}

#[test]
fn verify_suggests_no_option_that_it_lacks() {
    let desk = Desk::new();
    desk.write("sig", [1; 64]);
    let verify = "verify --curve BN254 --key key --signature sig message";
    desk.write("key", format!("01{}", "00".repeat(31)));
    desk.fails(verify, 2, "halo2curves-compressed, so give the key as X,Y\n");
    desk.write("key", "1,2");
    desk.fails(verify, 1, "does not verify");
}
