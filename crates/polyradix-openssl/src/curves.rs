//! The curves that OpenSSL has too, by its names, and their groups in TLS.

use crate::host::{Outcome, refuse};
use crate::params::Value;
use polyradix::text::quoted;
use polyradix::{Curve, Xdh};
use std::ffi::CStr;

/// A type of key in OpenSSL.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Ec,
    Sm2,
    X25519,
    X448,
    Ed25519,
    Ed448,
}

impl Family {
    pub const ALL: [Self; 6] = [Self::Ec, Self::Sm2, Self::X25519, Self::X448, Self::Ed25519, Self::Ed448];

    pub fn name(self) -> &'static str {
        ["EC", "SM2", "X25519", "X448", "ED25519", "ED448"][self as usize]
    }

    /// Whether its keys are numbers and SEC 1 points, and not plain bytes.
    pub fn is_weierstrass(self) -> bool {
        matches!(self, Self::Ec | Self::Sm2)
    }

    pub fn xdh(self) -> Option<Xdh> {
        match self {
            Self::X25519 => Some(Xdh::X25519),
            Self::X448 => Some(Xdh::X448),
            _ => None,
        }
    }
}

/// Each curve of the type EC, with NIST's name if it has one, and its number in IANA's registry of TLS groups or 0.
const NAMES: [(&str, &str, i32); 31] = [
    ("prime256v1", "P-256", 23),
    ("secp384r1", "P-384", 24),
    ("secp521r1", "P-521", 25),
    ("secp256k1", "", 22),
    ("secp224r1", "P-224", 21),
    ("prime192v1", "P-192", 19),
    ("secp160r1", "", 16),
    ("brainpoolP160r1", "", 0),
    ("brainpoolP160t1", "", 0),
    ("brainpoolP192r1", "", 0),
    ("brainpoolP192t1", "", 0),
    ("brainpoolP224r1", "", 0),
    ("brainpoolP224t1", "", 0),
    ("brainpoolP256r1", "", 26),
    ("brainpoolP256t1", "", 0),
    ("brainpoolP320r1", "", 0),
    ("brainpoolP320t1", "", 0),
    ("brainpoolP384r1", "", 27),
    ("brainpoolP384t1", "", 0),
    ("brainpoolP512r1", "", 28),
    ("brainpoolP512t1", "", 0),
    ("sect163k1", "K-163", 1),
    ("sect163r2", "B-163", 3),
    ("sect233k1", "K-233", 6),
    ("sect233r1", "B-233", 7),
    ("sect283k1", "K-283", 9),
    ("sect283r1", "B-283", 10),
    ("sect409k1", "K-409", 11),
    ("sect409r1", "B-409", 12),
    ("sect571k1", "K-571", 13),
    ("sect571r1", "B-571", 14),
];

/// A curve with OpenSSL's name for it.
#[derive(Clone)]
pub struct Group {
    pub name: &'static str,
    pub curve: Curve,
}

/// The name that TLS has for a curve.
fn tls_name(name: &'static str) -> &'static str {
    match name {
        "prime256v1" => "secp256r1",
        "prime192v1" => "secp192r1",
        _ => name,
    }
}

impl Group {
    /// The one group of a family that has no choice.
    pub fn of(family: Family) -> Outcome<Option<Self>> {
        let name = matches!(family, Family::Sm2 | Family::Ed25519 | Family::Ed448).then(|| family.name());
        name.map(|name| Ok(Self { name, curve: Curve::named(name)? })).transpose()
    }

    pub fn named(family: Family, wanted: &str) -> Outcome<Option<Self>> {
        let is_wanted = |name: &str| !name.is_empty() && name.eq_ignore_ascii_case(wanted);
        let found =
            NAMES.iter().find(|&&(name, nist, _)| is_wanted(name) || is_wanted(nist) || is_wanted(tls_name(name)));
        match (family, found) {
            (Family::Ec, Some(&(name, ..))) => Ok(Some(Self { name, curve: Curve::named(name)? })),
            (Family::Ec, None) if is_wanted("SM2") => refuse("a key on the curve SM2 needs the algorithm SM2"),
            (Family::Ec, None) => {
                refuse(format!("polyradix has no curve {}; ask for the property provider=default", quoted(wanted)))
            }
            _ if is_wanted(family.name()) => Self::of(family),
            _ => refuse(format!("a key of {} cannot be on the curve {}", family.name(), quoted(wanted))),
        }
    }
}

/// The strength that OpenSSL gives a group whose order has so many bits.
pub fn security_bits(bits: usize) -> usize {
    [(512, 256), (384, 192), (256, 128), (224, 112), (160, 80)]
        .iter()
        .find(|step| bits >= step.0)
        .map_or(bits / 2, |step| step.1)
}

/// The versions of TLS and of DTLS in which a group may be used. 0 is no limit, and −1 is none at all.
const FROM_TLS_1_0: [i32; 4] = [0x301, 0, 0xfeff, 0];
const UP_TO_TLS_1_2: [i32; 4] = [0x301, 0x303, 0xfeff, 0xfefd];
const FROM_TLS_1_3: [i32; 4] = [0x304, 0, -1, -1];

struct TlsGroup {
    name: &'static str,
    curve: &'static str,
    family: Family,
    number: i32,
    versions: [i32; 4],
}

impl TlsGroup {
    fn params(&self) -> Vec<(&'static CStr, Value)> {
        let digits: String = self.curve.chars().skip_while(|c| !c.is_ascii_digit()).take(3).collect();
        let strength = match self.family {
            Family::Ec => security_bits(digits.parse().expect("each name has its size")),
            Family::X448 => 224,
            _ => 128,
        };
        let limits = [c"tls-min-tls", c"tls-max-tls", c"tls-min-dtls", c"tls-max-dtls"];
        let mut params = vec![
            (c"tls-group-name", Value::Text(self.name)),
            (c"tls-group-name-internal", Value::Text(self.curve)),
            (c"tls-group-alg", Value::Text(self.family.name())),
            (c"tls-group-id", Value::Integer(self.number)),
            (c"tls-group-sec-bits", Value::size(strength)),
        ];
        params.extend(limits.into_iter().zip(self.versions.map(Value::Integer)));
        params
    }
}

/// The parameters of each group, once for each of its names.
pub fn tls_groups() -> impl Iterator<Item = Vec<(&'static CStr, Value)>> {
    let older = NAMES.iter().filter(|&&(.., number)| number != 0).flat_map(|&(curve, nist, number)| {
        let versions = if (23..=25).contains(&number) { FROM_TLS_1_0 } else { UP_TO_TLS_1_2 };
        let names = [tls_name(curve), nist].into_iter().filter(|name| !name.is_empty());
        names.map(move |name| TlsGroup { name, curve, family: Family::Ec, number, versions })
    });
    let newer = [
        ("x25519", "X25519", Family::X25519, 29, FROM_TLS_1_0),
        ("x448", "X448", Family::X448, 30, FROM_TLS_1_0),
        ("brainpoolP256r1tls13", "brainpoolP256r1", Family::Ec, 31, FROM_TLS_1_3),
        ("brainpoolP384r1tls13", "brainpoolP384r1", Family::Ec, 32, FROM_TLS_1_3),
        ("brainpoolP512r1tls13", "brainpoolP512r1", Family::Ec, 33, FROM_TLS_1_3),
        ("curveSM2", "SM2", Family::Sm2, 41, FROM_TLS_1_3),
    ];
    let newer = newer.map(|(name, curve, family, number, versions)| TlsGroup { name, curve, family, number, versions });
    older.chain(newer).map(|group| group.params())
}
