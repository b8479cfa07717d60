//! The map of Shallue and van de Woestijne against PARI/GP, which follows the RFC's definition and not its straight-line form.

use crate::pari::pipe;
use crate::{DST, assert_refused};
use polyradix::{Curve, Expander, Parameters};

/// Defines `map(u)` to y² = x³ + ax + b over the field of `one`.
const MAP: &str = "
g(t) = t^3 + a * t + b;
h(t) = 3 * t^2 + 4 * a;
signed(y, odd) = if(lift(y) % 2 == odd, y, -y);
serves(t) = g(t) && h(t) && issquare(-h(t) / (4 * g(t))) && (issquare(g(t)) || issquare(g(-t / 2)));
Z = one; while(!serves(Z), Z = if(centerlift(Z) > 0, -Z, 1 - Z));
map(u) = {
    my(t = u^2 * g(Z), inverse = if(t^2 == 1, 0, 1 / (1 - t^2)), offset = u * (1 - t) * inverse * signed(sqrt(-g(Z) * h(Z)), 0));
    my(xs = select(c -> issquare(g(c)), [-Z / 2 - offset, -Z / 2 + offset, Z - 4 * g(Z) / h(Z) * ((1 + t)^2 * inverse)^2]));
    [xs[1], signed(sqrt(g(xs[1])), lift(u) % 2)]
};
";

/// The curve's Weierstrass form, and the way back from it, by the RFC's appendix D.
fn form(curve: &Curve) -> String {
    match curve.parameters() {
        Parameters::Weierstrass { p, a, b } => {
            format!("one = Mod(1, {p}); a = {a} * one; b = {b} * one;\nback(P) = P;")
        }
        Parameters::Edwards { p, a, d } => format!(
            "one = Mod(1, {p}); K = 4 * one / ({a} - {d}); J = K * ({a} + {d}) / 2;
            a = (3 - J^2) / (3 * K^2); b = (2 * J^3 - 9 * J) / (27 * K^3);
            back(P) = my(s = K * P[1] - J / 3); [s / (K * P[2]), (s - 1) / (s + 1)];"
        ),
        _ => unreachable!("it is prime"),
    }
}

#[test]
fn any_prime_curve_has_it() {
    for (name, expander, length) in [
        ("SM2", Expander::XMD_SHA256, 48),
        ("P-224", Expander::XMD_SHA256, 44),
        ("BN254", Expander::XMD_SHA256, 48),
        ("Pallas", Expander::XMD_SHA256, 48),
        ("brainpoolP320r1", Expander::XMD_SHA384, 64),
        ("brainpoolP512t1", Expander::XMD_SHA512, 96),
        ("Curve1174", Expander::XMD_SHA256, 48),
        ("study-hessian", Expander::XMD_SHA256, 48),
    ] {
        let curve = Curve::named(name).unwrap();
        assert_eq!(curve.hash_suite().unwrap(), format!("{name}_{expander}_SVDW_RO_"));
        let (mut script, mut points) = (form(&curve) + MAP + "E = ellinit([a, b]);\n", Vec::new());
        for message in 0..6 {
            let mut uniform = vec![0; 2 * length];
            expander.expand(&[message], DST, &mut uniform).unwrap();
            let [first, second] =
                [0, length].map(|start| format!("map(0x{} * one)", hex::encode(&uniform[start..][..length])));
            let cofactor = curve.cofactor().unwrap();
            script += &format!(
                "P = lift(back(ellmul(E, elladd(E, {first}, {second}), {cofactor}))); print(P[1], \",\", P[2]);\n"
            );
            points.push(curve.hash_to_curve(&[message], DST).unwrap());
        }
        let printed = String::from_utf8(pipe("gp", &["-q", "-f"], script.as_bytes())).unwrap();
        assert_eq!(printed.lines().map(|line| curve.parse_point(line).unwrap()).collect::<Vec<_>>(), points, "{name}");
    }
}

#[test]
fn a_curve_that_cannot_be_hashed_to_says_why() {
    assert_refused(Curve::named("K-233").unwrap().hash_to_curve(b"", DST), "binary");
    assert_refused(
        Curve::weierstrass(&97.into(), &2.into(), &3.into()).unwrap().hash_to_curve(b"", DST),
        "no cofactor",
    );
    assert_refused(Curve::named("SM2").unwrap().hash_to_scalar(b"", b""), "tag is empty");
}

#[test]
fn a_copy_of_a_standard_curve_has_its_suite() {
    let named = Curve::named("secp256k1").unwrap();
    let copy = polyradix::CurveBuilder::new(named.parameters()).with_order(named.order().unwrap()).build().unwrap();
    assert_eq!(copy.hash_to_curve(b"abc", DST), named.hash_to_curve(b"abc", DST));
}
