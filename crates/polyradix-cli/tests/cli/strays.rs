//! Batch files with points in columns of other names, and with other columns that only resemble them.

use crate::{refuse, succeed};
use base64ct::{Base64, Base64UrlUnpadded, Encoding};
use polyradix::{Curve, Point, PublicKey, Scalar};

/// A file with a row for each of 2G, 3G and 4G on `curve`.
fn file(curve: &str, header: &str, cells: impl Fn(Point) -> String) -> String {
    let g = Curve::named(curve).unwrap().generator().unwrap();
    (2..5).fold(format!("k,{header}\n"), |text, k| text + &format!("{k},{}\n", cells(g.mul_vartime(&k.into()))))
}

fn decimal(bytes: Option<Vec<u8>>) -> Scalar {
    Scalar::from_be_bytes(&bytes.unwrap()).unwrap()
}

fn encoded(p: Point) -> String {
    hex::encode(p.to_bytes().unwrap())
}

#[test]
fn a_column_of_points_is_refused_in_any_form() {
    let forms: [fn(Point) -> String; 7] = [
        encoded,
        |p| format!("0x{}", hex::encode_upper(p.to_compressed_bytes().unwrap())),
        |p| p.to_bytes().unwrap().iter().map(|byte| format!("{byte:02x} ")).collect(),
        |p| format!("\"({p})\""),
        |p| Base64UrlUnpadded::encode_string(&p.to_compressed_bytes().unwrap()),
        |p| Base64::encode_string(&PublicKey::new(p).unwrap().to_der().unwrap()),
        |p| format!("\"{}\"", PublicKey::new(p).unwrap().to_pem().unwrap()),
    ];
    for curve in ["P-256", "K-163", "Ed25519"] {
        for form in forms {
            let text = file(curve, "pubkey", form);
            let printed = refuse(&format!("mul --curve {curve} --batch -"), &text, "line 2: the column 'pubkey' holds");
            assert_eq!(printed, "x,y\n");
            assert_eq!(refuse(&format!("sum --curve {curve} -"), &text, "'pubkey' holds"), "");
        }
    }
}

#[test]
fn coordinates_are_refused_under_any_name() {
    let g = Curve::named("P-256").unwrap().generator().unwrap();
    for (curve, text, cause) in [
        ("P-256", file("P-256", "u,v", |p| p.to_string()), "columns 'u' and 'v' hold"),
        ("Ed448", file("Ed448", "b,n,a", |p| format!("{},7,{}", decimal(p.y()), decimal(p.x()))), "'b' and 'a' hold"),
        ("K-233", file("K-233", ",", |p| p.to_string().replace("0x", "")), "columns 2 and 3 hold"),
        ("secp256k1", file("secp256k1", "key", |p| hex::encode(p.x().unwrap())), "'key' holds"),
        ("P-521", file("P-521", "r", |p| decimal(p.x()).to_string()), "'r' holds"),
        ("P-256", file("P-256", "raw", |p| encoded(p)[2..].into()), "'raw' holds"),
        ("P-256", file("P-256", "hash", encoded), "'hash' holds"),
        ("P-256", file("P-384", "other curve", encoded), "'other curve' holds"),
        ("P-256 --point infinity", file("P-256", "Q", encoded), "'q' holds"),
        ("P-256", format!("k,Q\n{}2,{}\n", "1,n/a\n".repeat(9000), encoded(g)), "line 9002: the column 'q' holds"),
        ("../../docs/examples/toy-curve.json", "k,u,v\n1,80,10\n2,3,6\n".into(), "'u' and 'v' hold"),
        ("../../docs/examples/toy-curve.json", "k,Q\n1,04500a\n2,0203\n".into(), "'q' holds"),
    ] {
        refuse(&format!("sum - --curve {curve}"), text, cause);
    }
}

#[test]
fn digests_counts_and_notes_are_passed_over() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut random = |length| hex::encode(std::iter::repeat_with(|| rng.u8(..)).take(length).collect::<Vec<_>>());
    let row = |k| format!("{k},{k},{},{},{},\"paid in full, with thanks\"\n", k % 2, random(32), random(65));
    let text = format!("k,id,flag,nonce,signature,note\n{}", (0..300).map(row).collect::<String>());
    for curve in ["P-256", "K-163", "Ed25519", "../../docs/examples/toy-curve.json"] {
        let sum = succeed(&format!("sum --curve {curve} -"), &text);
        assert_eq!(sum, succeed(&format!("mul --curve {curve} {}", 299 * 150), ""));
    }
    // A few digests may all happen to be coordinates. Only the name can tell.
    let text = file("P-256", "SHA-256", |p| hex::encode(p.x().unwrap()));
    assert_eq!(succeed("sum --curve P-256 -", text), succeed("mul --curve P-256 9", ""));
}
