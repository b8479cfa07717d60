//! Batch files as people save them, and as they get them wrong.

use crate::{refuse, succeed};
use std::fs;

const TOY: &str = "mul --curve ../../docs/examples/toy-curve.json --batch -";
/// On the toy curve G = (3, 6) has order 5, and 2G = (80, 10).
const PRODUCTS: &str = "x,y\n0x50,0x0a\n0x03,0x5b\ninfinity,infinity\n";

#[test]
fn every_way_of_saving_gives_the_clean_result() {
    let clean = "k,x,y\n2,3,6\n-1,3,6\n0x5,80,10\n";
    let utf16: Vec<u8> =
        format!("\u{feff}{}", clean.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        clean.into(),
        clean.trim_end().into(),
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace(',', ";"),
        clean.replace(',', " , "),
        clean.replace('\n', "\n\n,,\n"),
        clean.replace('\n', ",\n"),
        clean.to_uppercase(),
        format!("Products, first run\n\n{}", clean.replace(',', ";")),
        format!("{clean}{}", "\n".repeat(300_000)),
        "note,Y,K,X\n\"a, \"\"b\"\"\nc\",6,2,3\n,6,-1,3\n5\" nail,10,5,80\n".into(),
        "\"k\", \"point\"\n2,040306\n-1,\"3,6\"\n7,infinity\n".into(),
        "k\n2\n4\n0\n".into(),
        "name,k\nsum,2\ntotal,-1\ntotal,5\n".into(),
        "2024\nk\n2\n \n4\n0\n".into(),
        "2024,report\n\"\"\nk,note\n2,\"in\n2024\"\n\"\",\"\"\n4,\"one,\ntwo, 3\"\n0\n".into(),
        format!("2024\n{clean}"),
        format!("2024;;\n12;rows;\n{}", clean.replace(',', ";")),
        "k,point,note\n0x00 02,04 03 06,a\n-1,\"04:03:\r\n  06\",b\n\"0x00\n05\",\"04\n500a\",c\n".into(),
    ];
    for text in texts.map(String::into_bytes).into_iter().chain([utf16, b"k,caf\xe9\n2,\xe9\n4\n0".to_vec()]) {
        assert_eq!(succeed(TOY, &text), PRODUCTS, "{:?}", String::from_utf8_lossy(&text));
    }
    assert_eq!(succeed(&format!("{TOY} --point 80,10"), "k\n1\n2\n5\n"), PRODUCTS);
    assert_eq!(succeed(TOY, "k\n"), "x,y\n");
}

#[test]
fn a_bad_file_is_refused_with_its_line_and_cause() {
    let long = "1".repeat(70_000);
    for (text, cause) in [
        ("", "needs a header"),
        ("2,3,6\n", "line 1: the batch file needs a header"),
        ("2,3,6\nk,x,y\n1,3,6\n", "line 1: a row comes before the header, which is on line 2"),
        ("Sorted\na,1\nb,2\nnote,k\nz,3\n", "line 2: a row comes before the header"),
        ("1\n2\nk\n", "line 1: a row comes before the header"),
        ("k\n1\n\"\"\n3\n", "line 3: k: the number is missing"),
        ("k\r\n\r\n1\r\n\r\n\" \"\r\n3\r\n", "line 5: k: the number is missing"),
        ("k\n1\n \"\"\n3\n", "line 3: k: the number is missing"),
        ("k\n1\n\"\"", "line 3: k: the number is missing"),
        ("k,note\n1,\"open\n2,lost\n3,\"shut\n4,kept\n", "line 2: a quote is opened"),
        ("k,note\n1,a\n2,\"open\n3,\"quoted\"\n", "line 3: a quote is opened"),
        ("k;x;y;note\n1;3;6;\"open\n2;3;6;a 5\"\n", "line 2: a quote is opened"),
        ("note,k\n\"open,1\n\"shut,2\n", "line 2: a quote is opened"),
        ("k,\"note\n1,\"a\"\n2,b\n", "line 1: a quote is opened"),
        ("k\n\"1\n2\"\n", "line 2: k:"),
        ("name,k\nAnn,2\nBob,3\nGrand Total:,5\n", "line 4: this is the total of the rows above"),
        ("k,x\n1,3\n", "only one of x and y"),
        ("k,k\n1,3\n", "k twice"),
        ("k,x,y,point\n", "keep one form"),
        ("k,Qx,Qy\n1,80,10\n", "'qx' looks like part of a point"),
        ("k\r\n1\r\n\r\n1.23E+77\r\n", "line 4: k: the number is not a plain integer"),
        ("k\nff\n", "--hex"),
        ("k\n1,000\n", "line 2: the row has 2 cells"),
        ("k,x,y\n1,3\n", "line 2: y: the number is missing"),
        ("k,x,y,note\n1,3,6,\"two\nlines\"\n1,3,7\n", "line 4: the point is not on the curve"),
        ("k,note\n1,\"open\n2,lost\n", "line 2: a quote is opened"),
        (&format!("k,note\n1,\"open\n{}", "2,lost\n".repeat(50_000)), "line 2: a quote is opened"),
        (&format!("k\n1\n{long}\n"), "line 3: longer than the limit of 64 KiB"),
        (&format!("k\n{}", long.repeat(9)), "line 2: longer than the limit of 64 KiB"),
        (&format!("k\n{}\n", &long[..6000]), "16384 bits"),
    ] {
        refuse(TOY, text, cause);
    }
    refuse(&format!("{TOY} --point 3,6"), "k,x,y\n", "--point");
}

#[test]
fn rows_keep_their_order_on_any_number_of_threads_up_to_a_bad_one() {
    let rows: String = (0..20_000).map(|i| format!("{}\n", 5 * i + [2, 4, 0][i % 3])).collect();
    let expected: String = PRODUCTS.split_inclusive('\n').skip(1).cycle().take(20_000).collect();
    for threads in [1, 3] {
        let printed = refuse(&format!("{TOY} --threads {threads}"), format!("k\n{rows}oops\n1\nworse\n"), "line 20002");
        assert!(printed == format!("x,y\n{expected}"));
    }
}

#[test]
fn an_output_file_is_replaced_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.csv");
    let command = format!("{TOY} --output {}", path.display());
    assert_eq!(succeed(&command, "k\n2\n4\n0\n"), "");
    refuse(&command, "k\n1\nx\n", "line 3");
    refuse(&format!("mul --curve P-256 --batch {0} --output {0}", path.display()), "", "would replace the batch file");
    assert_eq!(fs::read_to_string(&path).unwrap(), PRODUCTS);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn sum_adds_up_the_rows() {
    let product = |k: i64| succeed(&format!("mul --curve K-163 {k} --format json"), "");
    let sum = |rows: &str| succeed("sum --curve K-163 - --format json --threads 2", rows);
    assert_eq!(
        sum(&format!("k\n{}", (1..=9000).map(|k| format!("{k}\n")).collect::<String>())),
        product(9000 * 9001 / 2)
    );
    let point = |k: i64| succeed(&format!("mul --curve K-163 {k} --format csv"), "").replace("x,y\n", "");
    assert_eq!(sum(&format!("K,X,Y\r\n4,{}9,{}4,{}-3,{}", point(5), point(0), point(-5), point(7))), product(-21));
    assert_eq!(sum("k\n"), product(0));
    assert_eq!(refuse("sum --curve K-163 -", "k,x,y\n1,infinity,infinity\n2,3,4\n", "line 3: the point is not on"), "");
}
