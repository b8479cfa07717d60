//! The 14 curves of RFC 5639 against OpenSSL and PARI/GP.

use crate::pari::pipe;
use polyradix::Curve;

const SIZES: [u32; 7] = [160, 192, 224, 256, 320, 384, 512];

#[test]
fn names_identifiers_and_parameters_are_those_of_openssl() {
    for name in SIZES.iter().flat_map(|bits| ["r1", "t1"].map(|kind| format!("brainpoolP{bits}{kind}"))) {
        assert_eq!(Curve::named(&name).unwrap().name(), name);
        // Explicit parameters get the name only if every one of them is ours.
        for encoding in ["named_curve", "explicit"] {
            let file = pipe("openssl", &["ecparam", "-name", &name, "-param_enc", encoding], b"");
            assert_eq!(Curve::decode(&file).unwrap().name(), name);
        }
    }
}

#[test]
fn each_pair_is_isomorphic_and_of_prime_order() {
    for bits in SIZES {
        let [r, t] = ["r1", "t1"].map(|kind| {
            let curve = Curve::named(&format!("brainpoolP{bits}{kind}")).unwrap();
            let entry: serde_json::Value = curve.to_json().parse().unwrap();
            ["/field/p", "/a", "/b", "/gx", "/gy", "/order"]
                .map(|key| entry.pointer(key).unwrap().as_str().unwrap())
                .join(",")
        });
        // A point of prime order n > p / 2 fixes the count. The map of RFC 5639 is (x, y) to (x·z², y·z³).
        let script = format!(
            "r = [{r}]; t = [{t}]; p = r[1]; z = Mod(t[5] * r[4], p) / (r[5] * t[4]);\n\
             sound(c) = my(E = ellinit(c[2..3], p)); ellisoncurve(E, c[4..5]) && ellmul(E, c[4..5], c[6]) == [0];\n\
             print([#binary(p), ispseudoprime(p), ispseudoprime(r[6]), r[6] > p / 2, sound(r), sound(t), t[2] == p - 3, \
             t == [p, r[2] * z^4, r[3] * z^6, r[4] * z^2, r[5] * z^3, r[6]]])\n"
        );
        let printed = String::from_utf8(pipe("gp", &["-q", "-f"], script.as_bytes())).unwrap();
        assert_eq!(printed.trim(), format!("[{bits}, 1, 1, 1, 1, 1, 1, 1]"));
    }
}
