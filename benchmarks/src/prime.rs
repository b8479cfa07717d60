//! k·P on prime-field Weierstrass curves.

use crate::harness::{header, race, work};
use crate::inputs::Inputs;
use crate::peers::{aws_lc, compare, openssl};
use polyradix::Curve;
use polyradix_engine::cpu::Tier;
use polyradix_engine::method::{Algorithm, Method};

const TIERS: [(Tier, &str); 2] = [(Tier::Native, "all"), (Tier::Avx2, "without AVX-512")];

/// A random 256-bit curve that has no isomorph with a = −3, which is the slower kind.
fn custom() -> Inputs {
    Inputs::new(Curve::from_json(include_str!("../curves/custom-256.json")).unwrap())
}

pub fn peers() {
    header(&["Curve", "Fastest peer", "Peer µs", "Ours µs", "Ratio", "Without AVX-512, µs", "Ratio"]);
    let names = ["P-256", "brainpoolP256r1", "SM2", "P-224", "P-384", "P-521", "brainpoolP384r1", "brainpoolP512r1"];
    for inputs in names.map(Inputs::named).into_iter().chain([custom()]) {
        let scalar = inputs.on_tier(Tier::Avx2);
        assert!((0..inputs.points.len()).all(|i| scalar.product(i) == inputs.product(i)));
        let calls = aws_lc::variable_base(&inputs).into_iter().chain(openssl::variable_base(&inputs)).collect();
        let (ours, name, peer) =
            compare(calls, |i| inputs.product(i), vec![work(|i| inputs.product(i)), work(|i| scalar.product(i))]);
        let cells: String = ours.iter().map(|time| format!(" {time} | {} |", time.against(peer))).collect();
        println!("| {} | {name} | {peer} |{cells}", inputs.curve.name());
    }
    println!();
    header(&["Kernels", "brainpoolP256r1 µs", "custom-256 µs", "Custom ÷ brainpool"]);
    for (tier, name) in TIERS {
        let both = [Inputs::named("brainpoolP256r1"), custom()].map(|inputs| inputs.on_tier(tier));
        let times = race(both.iter().map(|inputs| work(|i| inputs.product(i))).collect());
        println!("| {name} | {} | {} | {} |", times[0], times[1], times[0].against(times[1]));
    }
}

pub fn multibase() {
    let pairs = [["naf", "mbnaf:bases=2+3"], ["naf", "mbnaf:bases=2+3+5"], ["wnaf:w=5", "mbnaf:bases=2+3,w=5"]];
    header(&["P-256 kernels", "Base 2", "µs", "Multibase", "µs", "Ratio", "Its recoding, µs", "Share of it"]);
    for (tier, name) in TIERS {
        let inputs = &Inputs::named("P-256").on_tier(tier);
        let limbs = inputs.limbs();
        for specs @ [single, multi] in pairs {
            let multipliers = specs.map(|spec| inputs.multiplier(spec, None));
            let Algorithm::Horner(method) = multi.parse::<Method>().unwrap().algorithm else { unreachable!() };
            let products = multipliers.iter().map(|m| work(|i| inputs.product_by(m, i)));
            let recoding = work(|i| std::hint::black_box(&method.recoder.chain(&limbs[i])).is_ok());
            let [a, b, recoding] = race(products.chain([recoding]).collect())[..] else { unreachable!() };
            let share = 100.0 * recoding.min / b.min;
            println!("| {name} | `{single}` | {a} | `{multi}` | {b} | {} | {recoding} | {share:.1}% |", b.against(a));
        }
    }
}
