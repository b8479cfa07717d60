//! The suites of RFC 9380, section 8, those of RFC 9496, and the one that any other prime curve gets.

use super::Expander;
use crate::Error;
use crate::curve::named::constants::{Coefficients, constants};
use crate::signature::message::Message;
use alloc::format;
use alloc::string::String;
use polyradix_engine::kernels::HALF;
use polyradix_engine::limbs::constant::{self, hex, small};
use polyradix_engine::limbs::{self, Words};
use polyradix_engine::maps::{Isogeny, Mapping};

/// Room for two elements of the widest field, each with 256 bits to spare.
pub(crate) type Uniform = [u8; 2 * (8 * limbs::MAX_LIMBS + 32)];

/// Which of the RFC's two encodings is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Distribution {
    /// `hash_to_curve`: the sum of two mapped points.
    Uniform,
    /// `encode_to_curve`: one.
    Nonuniform,
}

#[derive(Clone, Copy)]
pub(crate) struct Suite {
    /// The curve, as the RFC names it, if it does.
    curve: Option<&'static str>,
    pub mapping: Mapping,
    pub expander: Expander,
    /// The RFC's k.
    security_bits: usize,
    /// What takes a point to the subgroup, if not the cofactor.
    pub cleared_by: Option<&'static Words>,
}

const fn sswu(z: i8, isogeny: Option<&'static Isogeny>) -> Mapping {
    Mapping::Sswu { z: [z, 0], isogeny }
}

/// c0 + c1·u.
pub(crate) const fn pair(mut c0: Words, c1: Words) -> Words {
    let mut i = 0;
    while i < HALF {
        (c0[HALF + i], i) = (c1[i], i + 1);
    }
    c0
}

// The curves are those of the RFC. PARI/GP found each kernel among the factors of a division polynomial.
const TO_SECP256K1: Isogeny = Isogeny {
    a: hex("3f8731abdd661adca08a5558f0f5d272e953d363cb6f0e5d405447c01a444533"),
    b: small(1771),
    kernel: &[hex("76d6e37b21c1ee0efbe2596a8daa112a0369b5b20faf20dde2952b309546368a")],
    scale: 3,
};
const TO_BLS12_381: Isogeny = Isogeny {
    a: hex("144698a3b8e9433d693a02c96d4982b0ea985383ee66a8d8e8981aefd881ac98936f8da0e0f97f5cf428082d584c1d"),
    b: hex("12e2908d11688030018b12e8753eee3b2016c1f0f24f4070a0b9c14fcef35ef55a23215a316ceaa5d1cc48e98e172be0"),
    kernel: &[
        hex("133341fb0962a34cb0504a9c4fada0a5090d38679b4c040d5d1c3afb023a3409fcc0815fea66d8b02bbef9c8b5a66e07"),
        hex("264908af037bcede00d054cf5d4775e83eb6cf63c76b969f8ed174fb59fcff78d201f46f6cfc4ed6552e59ce75177b0"),
        hex("1335c502c1f54c49aceea65e87fd7203ba0f626f305fc0cfd606a5dae9f3c8e81a4b3b69600129fabd307c69bf319d39"),
        hex("94440f65f408a6e930e16e3e92dd17bf60d6e9679a8d3d58593de55ac23703042d609537eb3549aac234d896ca82944"),
        hex("4afe09d5cf4956a23b6b71f59d2b3407b415a774b7be81bbb6fa99cbc798e0ac98ba725a5bc328016b1c268b4766e85"),
    ],
    scale: 11,
};
const TO_BLS12_381_G2: Isogeny = Isogeny {
    a: pair(small(0), small(240)),
    b: pair(small(1012), small(1012)),
    kernel: &[pair(small(6), constant::sub(&constants("BLS12-381").coefficients.p, &small(6)).0)],
    scale: -3,
};

/// The suites that go with an equation, by the names of our curves.
const STANDARD: [(&str, Suite); 7] = [
    ("P-256", Suite::new("P256", sswu(-10, None), Expander::XMD_SHA256, 128)),
    ("P-384", Suite::new("P384", sswu(-12, None), Expander::XMD_SHA384, 192)),
    ("P-521", Suite::new("P521", sswu(-4, None), Expander::XMD_SHA512, 256)),
    ("secp256k1", Suite::new("secp256k1", sswu(-11, Some(&TO_SECP256K1)), Expander::XMD_SHA256, 128)),
    ("Ed25519", Suite::new("edwards25519", Mapping::Elligator25519, Expander::XMD_SHA512, 128)),
    ("Ed448", Suite::new("edwards448", Mapping::Elligator448, Expander::XOF_SHAKE256, 224)),
    (
        "BLS12-381",
        Suite::new("BLS12381G1", sswu(11, Some(&TO_BLS12_381)), Expander::XMD_SHA256, 128)
            .cleared_by(&small(0xd201_0000_0001_0001)),
    ),
];

/// Their equations, read once.
const EQUATIONS: [Coefficients; STANDARD.len()] = {
    let (mut equations, mut i) = ([constants(STANDARD[0].0).coefficients; STANDARD.len()], 1);
    while i < STANDARD.len() {
        (equations[i], i) = (constants(STANDARD[i].0).coefficients, i + 1);
    }
    equations
};

impl Suite {
    pub const RISTRETTO255: Self =
        Self::new("ristretto255", Mapping::Ristretto, Expander::XMD_SHA512, 128).cleared_by(&small(1));
    pub const DECAF448: Self = Self::new("decaf448", Mapping::Decaf, Expander::XOF_SHAKE256, 224).cleared_by(&small(1));
    pub const BLS12_381_G2: Self = {
        let mapping = Mapping::Sswu { z: [-2, -1], isogeny: Some(&TO_BLS12_381_G2) };
        Self::new("BLS12381G2", mapping, Expander::XMD_SHA256, 128).cleared_by(&hex(concat!(
            "bc69f08f2ee75b3584c6a0ea91b352888e2a8e9145ad7689986ff031508ffe1329c2f178731db956",
            "d82bf015d1212b02ec0ec69d7477c1ae954cbc06689f6a359894c0adebbf6b4e8020005aaa95551",
        )))
    };

    const fn new(curve: &'static str, mapping: Mapping, expander: Expander, security_bits: usize) -> Self {
        Self { curve: Some(curve), mapping, expander, security_bits, cleared_by: None }
    }

    const fn cleared_by(self, multiplier: &'static Words) -> Self {
        Self { cleared_by: Some(multiplier), ..self }
    }

    /// The RFC's suite for this equation, or else the generic map with the first of SHA-256, SHA-384 and SHA-512 that is as long as
    /// the order.
    pub const fn of(coefficients: &Coefficients, order_bits: usize) -> Self {
        let mut i = 0;
        while i < STANDARD.len() {
            if EQUATIONS[i].equals(coefficients) {
                return STANDARD[i].1;
            }
            i += 1;
        }
        let (expander, security_bits) = match order_bits {
            ..=256 => (Expander::XMD_SHA256, 128),
            257..=384 => (Expander::XMD_SHA384, 192),
            _ => (Expander::XMD_SHA512, 256),
        };
        Self { curve: None, mapping: Mapping::Svdw, expander, security_bits, cleared_by: None }
    }

    pub const fn is_of_rfc9496(&self) -> bool {
        matches!(self.mapping, Mapping::Ristretto | Mapping::Decaf)
    }

    /// Its identifier, on a curve that has this `name` unless the RFC gives it one.
    pub fn id(&self, name: &str) -> String {
        let map = match self.mapping {
            Mapping::Sswu { .. } => "SSWU",
            Mapping::Svdw => "SVDW",
            Mapping::Elligator25519 | Mapping::Elligator448 => "ELL2",
            Mapping::Ristretto => "R255MAP",
            Mapping::Decaf => "D448MAP",
        };
        format!("{}_{}_{map}_RO_", self.curve.unwrap_or(name), self.expander)
    }

    /// The bytes that one element of a prime field of so many bits is drawn from.
    pub const fn element_bytes(&self, bits: usize) -> usize {
        (bits + if self.is_of_rfc9496() { 0 } else { self.security_bits }).div_ceil(8)
    }

    /// The uniform bytes for each point that is to be mapped. RFC 9496 has no encoding that is not uniform.
    pub fn expand<'u>(
        &self,
        message: Message,
        dst: &[u8],
        distribution: Distribution,
        element_bytes: usize,
        room: &'u mut Uniform,
    ) -> Result<impl Iterator<Item = &'u [u8]>, Error> {
        let count = if distribution == Distribution::Uniform || self.is_of_rfc9496() { 2 } else { 1 };
        let uniform = &mut room[..count * element_bytes];
        self.expander.expand_message(message, dst, uniform)?;
        Ok(uniform.chunks(element_bytes))
    }

    /// The big-endian number that is reduced to a scalar, for an order of so many bits. That is the RFC's `hash_to_field` or, on the
    /// groups of RFC 9496, 64 bytes read little-endian as in RFC 9497.
    pub fn expand_scalar<'m, 'u>(
        &self,
        message: impl Into<Message<'m>>,
        dst: &[u8],
        order_bits: usize,
        room: &'u mut Uniform,
    ) -> Result<&'u [u8], Error> {
        let uniform = &mut room[..if self.is_of_rfc9496() { 64 } else { self.element_bytes(order_bits) }];
        self.expander.expand_message(message.into(), dst, uniform)?;
        if self.is_of_rfc9496() {
            uniform.reverse();
        }
        Ok(uniform)
    }
}
