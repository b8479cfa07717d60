//! One unit for all the jobs, from a choice of method for each, and the work that each is expected to do.

use super::{Brief, Job, Scheme, answers, is_named};
use crate::backend::A24;
use crate::field::{self, FieldCode};
use crate::group::{PrimeSubgroup, negated_inverse, words};
use crate::method::{Design, DigitLayout, include_common, include_wipe, table_work};
use crate::model::TracedModel;
use crate::unit::TranslationUnit;
use crate::work::{FieldOp, OpPrices, Workload};
use num_bigint::{BigInt, BigUint};
use polyradix::{Error, Point};
use polyradix_engine::formulas::Formulas;
use polyradix_engine::method::Method;

/// A field and its point operations.
pub struct Foundation {
    pub group: PrimeSubgroup,
    pub model: TracedModel,
    pub prices: OpPrices,
    /// The instructions of a division modulo the order.
    division: f64,
}

/// The words of a scalar, with room for a comb to round its length up.
pub fn scalar_words(group: &PrimeSubgroup) -> usize {
    (group.bits() + 25).div_ceil(32)
}

impl Foundation {
    pub fn new(brief: &Brief, code: FieldCode) -> Self {
        let target = brief.request.target;
        let is_folded = brief.scheme != Scheme::Sec1 && code != FieldCode::Plain && target.backend().is_some();
        let group = PrimeSubgroup { is_folded, ..brief.group.clone() };
        let mut unit = TranslationUnit::new(&format!("{}ec", brief.request.prefix), target);
        unit.define("JOBS", true);
        unit.define("SECRET", brief.has_secret());
        unit.define("IS_25519", brief.scheme != Scheme::Sec1);
        unit.define("K", scalar_words(&group));
        let prices = field::include(&mut unit, &group, code);
        let division = field::size_division(&mut unit, group.curve.field_bits().max(group.bits()));
        let mut model = TracedModel::new(&unit, &group, Formulas::Std);
        field::include_selection(&mut model.unit);
        if brief.scheme == Scheme::X25519 {
            model.unit.array("CURVE_A24", &group.element(&A24.into()));
            model.trace_ladder();
        }
        Self { group, model, prices, division }
    }
}

/// How a verification multiplies a key that it is given.
pub struct Verifier {
    pub name: String,
    /// The foundation's unit, with that method in it.
    unit: TranslationUnit,
    work: Workload,
    /// The doublings that the generator's comb can share.
    doublings: usize,
    /// What the odd bases save, and lose again where doublings are shared.
    is_multibase: bool,
}

impl Verifier {
    /// Both scalars a bit at a time, with no table and the least code.
    pub fn bitwise(Foundation { group, model, .. }: &Foundation) -> Self {
        let (mut unit, bits) = (model.unit.clone(), group.bits());
        unit.define("BITWISE", true);
        unit.define("ENTRIES", 1);
        unit.array("GENERATOR", &model.entry(group, &group.generator));
        let work = (model.work("point_double") + model.work("point_add_affine") + Workload::other(70.0)) * bits as f64;
        Self { name: "binary".into(), unit, work, doublings: bits, is_multibase: false }
    }

    pub fn chain(Foundation { group, model, .. }: &Foundation, method: &Method) -> Result<Self, Error> {
        let (unit, work) = Design::for_verifier(group, model, method)?;
        let doublings = match (unit.constant("TAU"), unit.constant("HALF_BITS")) {
            (1, _) => 0,
            (_, 0) => group.bits(),
            (_, half) => half,
        };
        Ok(Self { name: method.to_string(), is_multibase: unit.constant("MULTIBASE") == 1, unit, work, doublings })
    }

    /// For Ed25519: NAFs of half the length, on the key and on R.
    pub fn half_size(Foundation { group, model, .. }: &Foundation) -> Self {
        let (mut unit, doublings) = (model.unit.clone(), group.bits() / 2 + 1);
        unit.define("HALF_SIZE", true);
        unit.define("WIDTH", 2);
        // A short scalar is only likely. No comb has more columns than this either.
        unit.define("HALF_BITS", group.bits() + 5);
        unit.array("ALL_POINTS", &words(&(&group.order * 8), scalar_words(group)));
        let bit = model.work("point_double") + model.signed_addition() * (2.0 / 3.0) + Workload::other(270.0);
        Self { name: "half-size".into(), unit, work: bit * doublings as f64, doublings, is_multibase: false }
    }

    pub fn needs_comb(&self) -> bool {
        self.unit.constant("BITWISE") == 0
    }
}

#[derive(Clone, Copy)]
pub struct Choice<'c> {
    pub foundation: &'c Foundation,
    pub verifier: Option<&'c Verifier>,
    /// For a peer's point.
    pub window: Option<&'c DigitLayout>,
    /// For the generator, and for a key that is built in.
    pub comb: Option<&'c DigitLayout>,
}

/// A root of 1 whose order is the greatest power of 2 in p − 1.
fn root_of_unity(p: &BigUint, two_adicity: u64) -> BigUint {
    let is_square = |x: &u32| BigUint::from(*x).modpow(&(p >> 1), p) == BigUint::from(1u32);
    BigUint::from((2..).find(|x| !is_square(x)).expect("half of all are none")).modpow(&(p >> two_adicity), p)
}

fn include_order(unit: &mut TranslationUnit, group: &PrimeSubgroup) {
    let (n, k) = (&group.order, scalar_words(group));
    let (radix, field_size) = ((BigInt::from(1) << (32 * k)) % n, BigInt::from(group.equation.field_size()));
    unit.define("ORDER_INVERSE", negated_inverse(words(n, 1)[0]));
    // Whether few elements of the field are the same modulo the order.
    unit.define("FEW_RESIDUES", field_size < n * 9u32);
    unit.array("FIELD_SIZE", &words(&field_size, k.max(group.words)));
    unit.array("ORDER_RADIX", &words(&radix, k));
    unit.array("ORDER_RADIX_SQUARED", &words(&(radix.pow(2) % n), k));
    unit.array("SIGNED_ORDER", &field::signed_modulus(unit, n.magnitude()));
    unit.include("jobs/order.c");
}

impl Choice<'_> {
    /// The bytes of one comb's tables.
    pub fn table_bytes(&self) -> usize {
        self.comb.map_or(0, |comb| 4 * comb.points() * self.foundation.model.unit.constant("AFFINE"))
    }

    fn include_scheme(&self, unit: &mut TranslationUnit, brief: &Brief) -> Result<(), Error> {
        let group = &self.foundation.group;
        if let Some(p) = group.prime().filter(|_| brief.has(Job::Decompress) || brief.scheme == Scheme::Ed25519) {
            let two_adicity = (p - 1u32).trailing_zeros().expect("p is odd");
            unit.define("TWO_ADICITY", two_adicity);
            unit.array("ROOT_OF_UNITY", &group.element(&root_of_unity(p, two_adicity).into()));
        }
        if brief.scheme == Scheme::Sec1 {
            unit.define("LOW_S", is_named(&group.curve, "secp256k1"));
            unit.include("jobs/nonces.c");
            unit.include("jobs/ecdsa.c");
            if brief.has(Job::Decompress) {
                unit.include("jobs/decompress.c");
            }
            return Ok(());
        }
        unit.bytes("BASE_POINT", &[&[9][..], &[0; 31]].concat());
        unit.include("jobs/x25519.c");
        if brief.scheme == Scheme::Ed25519 {
            unit.bytes("HEDGE_LABEL", b"polyradix hedged EdDSA");
            if let Some(key) = &brief.request.key {
                unit.bytes("FIXED_KEY", &key.point().to_bytes()?);
            }
            unit.include("jobs/ed25519.c");
            if unit.constant("HALF_SIZE") == 1 {
                unit.include("jobs/half_size.c");
            }
        }
        Ok(())
    }

    /// The unit, with only room for its tables.
    pub fn outline(&self, brief: &Brief) -> Result<TranslationUnit, Error> {
        let Foundation { group, model, .. } = self.foundation;
        let mut unit = self.verifier.map_or(&model.unit, |verifier| &verifier.unit).clone();
        unit.define("FIELD_BITS", group.curve.field_bits());
        unit.define("PUBLIC_KEY_BYTES", brief.public_key_bytes());
        unit.define("HAS_KEY", brief.has(Job::VerifyFixed));
        unit.define("HAS_COMB", self.comb.is_some());
        if let Some(comb) = self.comb {
            comb.define(&mut unit, "BASE");
            unit.reserve("BASE_TABLE", self.table_bytes() / 4);
            unit.reserve("KEY_TABLE", self.table_bytes() / 4);
        }
        if let Some(window) = self.window {
            window.define(&mut unit, "PEER");
            unit.define("PEER_ENTRIES", window.points());
            unit.define("PEER_ROOM", (window.points() - 1) * group.words * (2 - unit.constant("HAS_CO_Z")));
        }
        include_common(&mut unit, group, brief.has_secret());
        include_order(&mut unit, group);
        unit.include("jobs/sums.c");
        if brief.has(Job::Hash) {
            brief.hash.include(&mut unit);
        }
        if brief.has(Job::Der) {
            unit.bytes("KEY_PREFIX", &answers::key_prefix(brief)?);
            unit.include("jobs/der.c");
        }
        self.include_scheme(&mut unit, brief)?;
        let workers = [(Job::PublicKey, "make_public_key"), (Job::Ecdh, "agree"), (Job::Sign, "make_signature")];
        let workers = workers.into_iter().filter(|&(job, _)| brief.has(job)).map(|(_, worker)| worker);
        include_wipe(&mut unit, &Vec::from_iter(workers));
        unit.include("jobs/entries.c");
        Ok(unit)
    }

    /// Computes the tables of an outline.
    pub fn fill(&self, unit: &mut TranslationUnit, brief: &Brief) {
        let (Foundation { group, model, .. }, Some(comb)) = (self.foundation, self.comb) else { return };
        let multiples = comb.multiples(&group.order);
        let table =
            |p: &Point| Vec::from_iter(multiples.iter().flat_map(|k| model.entry(group, &PrimeSubgroup::times(p, k))));
        unit.array("BASE_TABLE", &table(&group.generator));
        if let Some(key) = &brief.request.key {
            let sign = if brief.scheme == Scheme::Ed25519 { -1 } else { 1 };
            unit.array("KEY_TABLE", &table(&PrimeSubgroup::times(key.point(), &sign.into())));
        }
    }

    /// The method of a job that multiplies a point.
    pub fn method(&self, job: Job) -> Option<String> {
        let comb = self.comb.map(DigitLayout::to_string);
        match job {
            Job::Ecdh => Some(self.window.map_or("ladder".into(), DigitLayout::to_string)),
            Job::PublicKey | Job::Sign => comb.or(Some("ladder".into())),
            Job::VerifyFixed => comb,
            Job::Verify => self.verifier.map(|verifier| verifier.name.clone()),
            Job::Decompress | Job::Der | Job::Hash => None,
        }
    }

    /// The instructions that a job is expected to take, apart from hashing.
    pub fn instructions(&self, brief: &Brief, job: Job) -> f64 {
        let Foundation { group, model, prices, division } = self.foundation;
        let (k, core) = (scalar_words(group) as f64, brief.request.target.core());
        let (is_ed25519, double) = (brief.scheme == Scheme::Ed25519, model.work("point_double"));
        let order_mul = (15.5 * k * k + 34.5 * k) * brief.request.target.products_in_c(brief.has_secret());
        let bytes = |elements: f64| Workload::other(12.0 * elements * group.field_bytes() as f64);
        let affine = Workload::of(FieldOp::Invert) + model.work("point_coordinates") + Workload::of(FieldOp::Mul) * 2.0;
        let secretly = |layout: &DigitLayout| layout.work(model) + affine + bytes(3.0) + Workload::other(2000.0);
        let columns = |comb: &DigitLayout| comb.public_additions(model);
        // What a verification does beside its sum, in the field and modulo the order.
        let (judging, claim) = match (is_ed25519, self.verifier.is_some_and(|v| job == Job::Verify && !v.needs_comb()))
        {
            (true, _) => (affine + bytes(4.0), 2.0 * order_mul),
            (false, true) => (bytes(3.0), group.bits() as f64 * (200.0 + 125.0 * k) * core.loops),
            (false, false) => (bytes(3.0), division + 2.0 * order_mul),
        };
        let (work, modulo_order) = match (job, self.comb, self.window, self.verifier) {
            (Job::PublicKey, Some(comb), ..) => (secretly(comb), 0.0),
            (Job::Sign, Some(comb), ..) if is_ed25519 => (secretly(comb) * 2.0, 7.0 * order_mul),
            (Job::Sign, Some(comb), ..) => (secretly(comb), division + 3.0 * order_mul),
            (Job::Ecdh, _, Some(window), _) => {
                (model.point_check(group) + table_work(model, window.points() - 1) + secretly(window), 0.0)
            }
            (Job::PublicKey | Job::Ecdh, ..) => {
                let steps = (model.work("ladder_step") + Workload::other(165.0)) * 251.0;
                (steps + model.work("ladder_double") * 4.0 + Workload::of(FieldOp::Invert), 0.0)
            }
            (Job::VerifyFixed, Some(comb), ..) => {
                (columns(comb) * 2.0 + double * (comb.columns - 1) as f64 + judging, claim)
            }
            (Job::Verify, comb, _, Some(verifier)) => {
                let decoding =
                    (Workload::of(FieldOp::Sqr) + Workload::other(12.0)) * 255.0 + Workload::of(FieldOp::Mul) * 30.0;
                let around = match (is_ed25519, verifier.unit.constant("HALF_SIZE")) {
                    (false, _) => model.point_check(group) + judging,
                    (true, 0) => decoding + judging,
                    (true, _) => decoding * 2.0,
                };
                let mut work = verifier.work + around;
                if let Some(comb) = comb.filter(|_| verifier.needs_comb()) {
                    let lost = if verifier.is_multibase { 0.05 * comb.columns as f64 } else { 0.0 };
                    work =
                        work + columns(comb) + double * (comb.columns.saturating_sub(verifier.doublings) as f64 + lost);
                }
                (work, claim)
            }
            _ => (Workload::default(), 0.0),
        };
        work.cost(prices) + modulo_order
    }
}
