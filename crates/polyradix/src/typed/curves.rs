//! The modules of the named curves. Each has the encodings and the primitive root that its best-known crate has.

use super::definition::natural;
use super::encoding::Encoding;
use crate::hashing::suite::{Suite, pair};
use crate::typed_curve;
use polyradix_engine::limbs::Words;

const fn over_extension(c0: &str, c1: &str) -> Words {
    pair(natural(c0), natural(c1))
}

/// The types of G2, in the module of its G1.
macro_rules! g2 {
    ($G1:ident, $G2:ident = $definition:expr) => {
        crate::typed_curve!(@curve $G2, $G1, $definition);

        /// An element of G2, which has the same [`Scalar`] as a [`Point`].
        pub type G2 = crate::typed::Point<$G2>;
        /// The same with Z = 1. A coordinate c0 + c1·u is encoded as c1‖c0.
        pub type G2Affine = crate::typed::AffinePoint<$G2>;
        /// An element of G2 with a table that makes its products several times faster.
        pub type G2Table = crate::typed::Table<$G2>;
    };
}

typed_curve! {
    /// NIST P-256, with points by SEC 1 and big-endian scalars.
    pub mod p256: P256 = Definition::named("P-256").with_primitive_root(7);
}

typed_curve! {
    /// NIST P-384, with points by SEC 1 and big-endian scalars.
    pub mod p384: P384 = Definition::named("P-384").with_primitive_root(2);
}

typed_curve! {
    /// NIST P-521, with points by SEC 1 and big-endian scalars.
    pub mod p521: P521 = Definition::named("P-521").with_primitive_root(3);
}

typed_curve! {
    /// secp256k1, with points by SEC 1 and big-endian scalars.
    pub mod secp256k1: Secp256k1 = Definition::named("secp256k1").with_primitive_root(7);

    pub use crate::typed::wallet::{Parity, PublicKey, SecretKey, XOnlyPublicKey};
}

typed_curve! {
    /// The curve of SM2, with points by SEC 1 and big-endian scalars.
    pub mod sm2: Sm2 = Definition::named("SM2").with_primitive_root(3);
}

typed_curve! {
    /// brainpoolP256r1, with points by SEC 1 and big-endian scalars.
    pub mod brainpool_p256r1: BrainpoolP256r1 = Definition::named("brainpoolP256r1").with_primitive_root(3);
}

typed_curve! {
    /// The subgroup of prime order of Ed25519, encoded as in RFC 8032. Decoding tests for it, which [`ristretto255`] need not.
    pub mod ed25519: Ed25519 = Definition::named("Ed25519").with_primitive_root(2);
}

typed_curve! {
    /// The subgroup of prime order of Ed448, encoded as in RFC 8032. Decoding tests for it, which [`decaf448`] need not.
    pub mod ed448: Ed448 = Definition::named("Ed448").with_primitive_root(7);
}

typed_curve! {
    /// ristretto255 of RFC 9496, with little-endian scalars.
    pub mod ristretto255: Ristretto255 = Definition::named("ristretto255")
        .with_primitive_root(2)
        .with_encoding(super::Encoding::Rfc9496)
        .with_suite(super::Suite::RISTRETTO255);
}

typed_curve! {
    /// decaf448 of RFC 9496, with little-endian scalars.
    pub mod decaf448: Decaf448 = Definition::named("decaf448")
        .with_primitive_root(7)
        .with_encoding(super::Encoding::Rfc9496)
        .with_suite(super::Suite::DECAF448);
}

typed_curve! {
    /// Pallas, with Zcash's encodings.
    pub mod pallas: Pallas = Definition::named("Pallas")
        .with_primitive_root(5)
        .with_encoding(super::Encoding::Pasta)
        .with_little_endian_scalars();
}

typed_curve! {
    /// Vesta, with Zcash's encodings.
    pub mod vesta: Vesta = Definition::named("Vesta")
        .with_primitive_root(5)
        .with_encoding(super::Encoding::Pasta)
        .with_little_endian_scalars();
}

typed_curve! {
    /// G1 and G2 of BN254, with gnark-crypto's points and little-endian scalars. Uncompressed points are those of EIP-196 and EIP-197.
    pub mod bn254: Bn254 = Definition::named("BN254")
        .with_primitive_root(7)
        .with_encoding(super::Encoding::Gnark)
        .with_little_endian_scalars();

    // The numbers are those of EIP-197. b is 3/(9 + u), and the cofactor 2p − n.
    g2!(Bn254, Bn254G2 = <Bn254 as crate::typed::Curve>::DEFINITION.twist(
        "BN254G2",
        super::over_extension(
            "19485874751759354771024239261021720505790618469301721065564631296452457478373",
            "266929791119991161246907387137283842545076965332900288569378510910307636690",
        ),
        [
            super::over_extension(
                "10857046999023057135944570762232829481370756359578518086990519993285655852781",
                "11559732032986387107991004021392285783925812861821192530917403151452391805634",
            ),
            super::over_extension(
                "8495653923123431417604973247489272438418190587263600148770280649306958101930",
                "4082367875863433681332203403145435568316851327593401208105741076214120093531",
            ),
        ],
        super::natural("0x30644e72e131a029b85045b68181585e06ceecda572a2489345f2299c0f9fa8d"),
    ));
}

typed_curve! {
    /// G1 and G2 of BLS12-381, with Zcash's points and little-endian scalars.
    pub mod bls12_381: Bls12_381 = Definition::named("BLS12-381")
        .with_primitive_root(7)
        .with_encoding(super::Encoding::Zcash)
        .with_little_endian_scalars();

    // The numbers are those of EIP-2537.
    g2!(Bls12_381, Bls12_381G2 = <Bls12_381 as crate::typed::Curve>::DEFINITION.twist(
        "BLS12-381 G2",
        super::over_extension("4", "4"),
        [
            super::over_extension(
                "0x24aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8",
                "0x13e02b6052719f607dacd3a088274f65596bd0d09920b61ab5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e",
            ),
            super::over_extension(
                "0xce5d527727d6e118cc9cdc6da2e351aadfd9baa8cbdd3a76d429a695160d12c923ac9cc3baca289e193548608b82801",
                "0x606c4a02ea734cc32acd2b02bc28b99cb3e287e85a763af267492ab572e99ab3f370d275cec1da1aaa9075ff05f79be",
            ),
        ],
        super::natural(concat!(
            "0x5d543a95414e7f1091d50792876a202cd91de4547085abaa68a205b2e5a7ddf",
            "a628f1cb4d9e82ef21537e293a6691ae1616ec6e786f0c70cf1c38e31c7238e5",
        )),
    ).with_suite(super::Suite::BLS12_381_G2));
}
