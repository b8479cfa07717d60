//! A key file does not get to choose the curve that its signatures are checked on.

use crate::desk::Desk;
use polyradix::{Curve, KeySet, PublicKey, Scalar};

/// P-256 with the generator 2G.
fn doubled() -> Curve {
    let p256 = Curve::named("P-256").unwrap();
    let g = p256.generator().unwrap().mul_vartime(&2.into());
    let [x, y] = [g.x(), g.y()].map(|bytes| Scalar::from_be_bytes(&bytes.unwrap()).unwrap());
    p256.with_generator(&x, &y, &p256.order().unwrap(), None).unwrap()
}

#[test]
fn a_key_on_an_unnamed_curve_needs_that_curve_or_consent() {
    let bare = Curve::weierstrass(&10007.into(), &1.into(), &28.into()).unwrap();
    for curve in [bare.with_generator(&2.into(), &4582.into(), &9851.into(), None).unwrap(), doubled()] {
        let desk = Desk::new();
        desk.write("curve.json", curve.to_json());
        desk.ours("keygen --curve curve.json --output key");
        desk.write("public", desk.ours("pubkey key"));
        desk.write("sig", desk.ours("sign --key key message"));
        desk.write("rows", format!("message,signature\npay 10,{}\n", hex::encode(desk.read("sig"))));
        for job in ["--signature sig message", "--batch rows"] {
            desk.fails(&format!("verify --key public {job}"), 2, "--curve FILE");
            desk.fails(&format!("verify --key public --curve P-256 {job}"), 2, "on another curve");
            desk.ours(&format!("verify --key public --curve curve.json {job}"));
            desk.ours(&format!("verify --key public --any-curve {job}"));
        }
        desk.ours("ecdh --key key --peer public");
        let file = desk.read("public");
        assert!(PublicKey::decode(&file).is_err() && KeySet::decode(&file).is_err());
        assert_eq!(PublicKey::decode_on(&curve, &file).unwrap(), PublicKey::decode_on_any_curve(&file).unwrap());
    }
}

#[test]
fn a_given_curve_binds_a_named_key_too() {
    let desk = Desk::new();
    desk.keygen("P-192");
    desk.ours("sign --key key --output sig message");
    desk.ours("verify --key public --curve P-192 --signature sig message");
    desk.fails("verify --key public --curve P-256 --signature sig message", 2, "P-192, not P-256");
}

#[test]
fn curves_with_different_generators_differ_and_their_points_mix() {
    let (p256, other) = (Curve::named("P-256").unwrap(), doubled());
    assert!(p256 != other && p256.has_equation_of(&other) && other == doubled());
    let (g, twice) = (p256.generator().unwrap(), other.generator().unwrap());
    assert_eq!(twice.add_vartime(&-&g), Ok(g));
}
