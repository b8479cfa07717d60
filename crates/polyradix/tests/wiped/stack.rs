//! The wipe reaches as deep as the work did. That holds whatever form a secret takes there, so none is searched for.

use crate::kernels::on_kernels;
use crate::on_each_cpu;
use polyradix::{
    Curve, FixedBase, Parameters, Scheme, SecretKey, SecretScalar, Xdh, XdhSecretKey, internal, sign_batch, typed,
};
use polyradix_engine::kernels::Cpu;
use std::hint::black_box;
use std::os::unix::fs::FileExt;

const PAINT: u8 = 0xa5;
const PAINTED: usize = 1 << 20;
const SHORTEST_WIPE: usize = 3 << 10;
/// Each call that fills the memory leaves its return address.
const ALLOWANCE: usize = 24;

#[inline(never)]
fn paint() {
    black_box(&mut [PAINT; PAINTED]);
}

/// Runs `work` below the frames that the reading of the stack will overwrite.
#[inline(never)]
fn deeper(work: &dyn Fn()) {
    let padding = black_box([PAINT; 8 << 10]);
    work();
    black_box(&padding);
}

/// How many bytes below its deepest wipe are left over from `work`, once its tables are built.
fn beyond_wipe(work: &(dyn Fn() + Sync)) -> usize {
    let look = || {
        let (memory, mut stack) = (std::fs::File::open("/proc/self/mem").unwrap(), vec![0; PAINTED - (16 << 10)]);
        work();
        paint();
        deeper(work);
        let start = black_box(&raw const memory).addr() - PAINTED + (8 << 10);
        memory.read_exact_at(&mut stack, start as u64).unwrap();
        let deepest = stack.iter().position(|&byte| byte != PAINT).unwrap();
        let mut runs = stack[deepest..].chunk_by(|a, b| (*a == 0) == (*b == 0));
        let wipe = runs.find(|run| run[0] == 0 && run.len() >= SHORTEST_WIPE);

        let end = wipe.map_or(stack.len(), |run| run.as_ptr().addr() - stack.as_ptr().addr());
        stack[deepest..end].iter().filter(|&&byte| byte != 0 && byte != PAINT).count()
    };
    std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(4 * PAINTED).spawn_scoped(scope, look).unwrap().join().unwrap()
    })
}

#[track_caller]
fn check(name: &str, work: &(dyn Fn() + Sync)) {
    let beyond = beyond_wipe(work);

    assert!(beyond <= ALLOWANCE, "{name} leaves {beyond} bytes beyond its wipe");
}

#[test]
fn on_each_kind_and_size_of_field() {
    for name in [
        "P-256",
        "secp256k1",
        "SM2",
        "Ed25519",
        "K-233",
        "B-233",
        "P-384",
        "Ed448",
        "brainpoolP512r1",
        "P-521",
        "B-571",
    ] {
        for curve in on_each_cpu(&Curve::named(name).unwrap()) {
            let check = |what: &str, work: &(dyn Fn() + Sync)| {
                check(&format!("{name} {:?} {what}", internal::kernels(&curve)), work)
            };
            let (key, k) = (SecretKey::generate(&curve).unwrap(), SecretScalar::from_be_bytes(&[7; 20]).unwrap());
            let (peer, residue) = (key.public_key(), curve.residue(&[9; 40]).unwrap());
            let (points, scalars) = (vec![peer.point().clone(); 8], vec![k.clone(); 8]);
            let table = FixedBase::with_width(peer.point(), 1).unwrap();
            check("first", &|| drop(key.sign(b"pay", &Scheme::default())));
            (0..4).for_each(|_| drop(curve.generator().unwrap().mul(&k)));
            check("small table", &|| drop(key.sign(b"pay", &Scheme::default())));
            internal::grow_generator_table(&curve);
            check("mul", &|| drop(peer.point().mul(&k)));
            check("add", &|| drop(&(peer.point() + peer.point()) + peer.point()));
            check("read", &|| drop((peer.point() + peer.point()).x()));
            if curve.hash_suite().is_ok() {
                check("hash", &|| drop(curve.hash_to_curve(b"pay", b"tag")));
                check("hash to a scalar", &|| drop(curve.hash_to_scalar(b"pay", b"tag")));
            }
            check("table", &|| drop(table.mul(&k)));
            check("ecdh", &|| drop(key.ecdh(&peer)));
            check("invert", &|| drop(residue.invert()));
            check("product", &|| drop(residue.mul(&residue)));
            check("generate", &|| drop(SecretKey::generate(&curve)));
            check("batch", &|| drop(curve.mul_batch(&points, &scalars, 1)));
            check("own table", &|| drop(peer.point().mul_batch(&vec![k.clone(); 16], 1)));
            let hashed = |hash: &str| Scheme::default().with_hash(hash.parse().unwrap());
            for scheme in [Scheme::default().with_hedging(), hashed("sha512"), hashed("sha3-256")] {
                check("sign", &|| drop(key.sign(b"pay", &scheme)));
            }
            check("signs", &|| drop(sign_batch(&[(&key, &b"pay"[..]); 8], &Scheme::default(), 1)));
        }
    }
}

/// Without a proven order every step is a complete addition, which reaches deepest.
#[test]
fn on_a_curve_without_an_order() {
    for name in ["P-256", "P-384", "P-521"] {
        let named = Curve::named(name).unwrap();
        let Parameters::Weierstrass { p, a, b } = named.parameters() else { panic!("{name} is one") };
        for curve in on_each_cpu(&Curve::weierstrass(&p, &a, &b).unwrap()) {
            let point = curve.decode_point(&named.generator().unwrap().to_bytes().unwrap()).unwrap();
            let (scalars, kernels) =
                (vec![SecretScalar::from_be_bytes(&[7; 20]).unwrap(); 4], internal::kernels(&curve));
            check(&format!("{name} {kernels:?} mul"), &|| drop(point.mul(&scalars[0])));
            check(&format!("{name} {kernels:?} batch"), &|| drop(point.mul_batch(&scalars, 1)));
        }
    }
}

#[test]
fn in_x25519_and_key_files() {
    for function in [Xdh::X25519, Xdh::X448] {
        let key = XdhSecretKey::generate(function).unwrap();
        let peer = key.public_key();
        check("xdh", &|| drop(key.ecdh(&peer)));
        check("xdh batch", &|| drop(XdhSecretKey::ecdh_batch(&[(&key, &peer); 8], 1)));
    }
    for name in ["Ed25519", "P-521"] {
        let key = SecretKey::generate(&Curve::named(name).unwrap()).unwrap();
        for file in [key.to_pem().unwrap(), key.to_jwk(None).unwrap()] {
            check("decode", &|| drop(SecretKey::decode(file.as_bytes())));
        }
        check("to_pem", &|| drop(key.to_pem()));
        check("stream", &|| drop(key.sign_reader(std::io::Cursor::new("pay"), &Scheme::default())));
    }
}

fn check_typed<C: typed::Curve>() {
    let (p, k) = (typed::Point::<C>::generator().double(), typed::Scalar::from(9).invert().unwrap());
    let (table, name) = (typed::Table::new(&p), std::any::type_name::<C>());
    check(&format!("{name} product"), &|| _ = black_box(p * k));
    check(&format!("{name} table"), &|| _ = black_box(&table * k));
    check(&format!("{name} sum"), &|| _ = black_box(typed::Point::sum_of_products(&[p; 2], &[k; 2])));
    check(&format!("{name} hash"), &|| _ = black_box(typed::Point::<C>::hash_to_curve(b"pay", b"tag")));
    check(&format!("{name} invert"), &|| _ = black_box(k.invert()));
}

#[test]
fn on_typed_curves() {
    on_kernels!(TwinSecp256k1, polyradix::secp256k1::Secp256k1, Cpu::twin());
    on_kernels!(TwinDecaf448, polyradix::decaf448::Decaf448, Cpu::twin());
    check_typed::<polyradix::secp256k1::Secp256k1>();
    check_typed::<polyradix::ed25519::Ed25519>();
    check_typed::<polyradix::decaf448::Decaf448>();
    check_typed::<polyradix::p521::P521>();
    check_typed::<polyradix::bls12_381::Bls12_381G2>();
    check_typed::<TwinSecp256k1>();
    check_typed::<TwinDecaf448>();
}

#[test]
fn a_public_product_is_not_wiped() {
    let p = Curve::named("P-256").unwrap().generator().unwrap().mul_vartime(&7.into());
    assert!(beyond_wipe(&|| drop(p.mul_vartime(&u64::MAX.into()))) > ALLOWANCE);
}
