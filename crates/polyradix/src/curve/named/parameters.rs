//! The domain parameters of the named curves.

use super::{Form, Named};

pub(super) const CURVES: &[Named] = &[
    Named {
        name: "secp160r1", aliases: &["ansip160r1"], oid: Some("1.3.132.0.8"),
        source: "SEC 2", form: Form::Weierstrass,
        equation: [
            "ffffffffffffffffffffffffffffffff7fffffff",
            "ffffffffffffffffffffffffffffffff7ffffffc",
            "1c97befc54bd7a8b65acf89f81d4d4adc565fa45",
        ],
        generator: [
            "4a96b5688ef573284664698968c38bb913cbfc82",
            "23a628553168947d59dcc912042351377ac5fb32",
        ],
        order: "100000000000000000001f4c8f927aed3ca752257",
        cofactor: 1,
    },
    Named {
        name: "P-192", aliases: &["secp192r1", "prime192v1", "nistp192"], oid: Some("1.2.840.10045.3.1.1"),
        source: "FIPS 186", form: Form::Weierstrass,
        equation: [
            "fffffffffffffffffffffffffffffffeffffffffffffffff",
            "fffffffffffffffffffffffffffffffefffffffffffffffc",
            "64210519e59c80e70fa7e9ab72243049feb8deecc146b9b1",
        ],
        generator: [
            "188da80eb03090f67cbf20eb43a18800f4ff0afd82ff1012",
            "7192b95ffc8da78631011ed6b24cdd573f977a11e794811",
        ],
        order: "ffffffffffffffffffffffff99def836146bc9b1b4d22831",
        cofactor: 1,
    },
    Named {
        name: "P-224", aliases: &["secp224r1", "ansip224r1", "nistp224"], oid: Some("1.3.132.0.33"),
        source: "FIPS 186", form: Form::Weierstrass,
        equation: [
            "ffffffffffffffffffffffffffffffff000000000000000000000001",
            "fffffffffffffffffffffffffffffffefffffffffffffffffffffffe",
            "b4050a850c04b3abf54132565044b0b7d7bfd8ba270b39432355ffb4",
        ],
        generator: [
            "b70e0cbd6bb4bf7f321390b94a03c1d356c21122343280d6115c1d21",
            "bd376388b5f723fb4c22dfe6cd4375a05a07476444d5819985007e34",
        ],
        order: "ffffffffffffffffffffffffffff16a2e0b8f03e13dd29455c5c2a3d",
        cofactor: 1,
    },
    Named {
        name: "P-256", aliases: &["secp256r1", "prime256v1", "nistp256"], oid: Some("1.2.840.10045.3.1.7"),
        source: "FIPS 186", form: Form::Weierstrass,
        equation: [
            "ffffffff00000001000000000000000000000000ffffffffffffffffffffffff",
            "ffffffff00000001000000000000000000000000fffffffffffffffffffffffc",
            "5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b",
        ],
        generator: [
            "6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296",
            "4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5",
        ],
        order: "ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551",
        cofactor: 1,
    },
    Named {
        name: "P-384", aliases: &["secp384r1", "ansip384r1", "nistp384"], oid: Some("1.3.132.0.34"),
        source: "FIPS 186", form: Form::Weierstrass,
        equation: [
            "fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffff0000000000000000ffffffff",
            "fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffff0000000000000000fffffffc",
            "b3312fa7e23ee7e4988e056be3f82d19181d9c6efe8141120314088f5013875ac656398d8a2ed19d2a85c8edd3ec2aef",
        ],
        generator: [
            "aa87ca22be8b05378eb1c71ef320ad746e1d3b628ba79b9859f741e082542a385502f25dbf55296c3a545e3872760ab7",
            "3617de4a96262c6f5d9e98bf9292dc29f8f41dbd289a147ce9da3113b5f0b8c00a60b1ce1d7e819d7a431d7c90ea0e5f",
        ],
        order: "ffffffffffffffffffffffffffffffffffffffffffffffffc7634d81f4372ddf581a0db248b0a77aecec196accc52973",
        cofactor: 1,
    },
    Named {
        name: "P-521", aliases: &["secp521r1", "ansip521r1", "nistp521"], oid: Some("1.3.132.0.35"),
        source: "FIPS 186", form: Form::Weierstrass,
        equation: [
            "1ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff",
            "1fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc",
            "51953eb9618e1c9a1f929a21a0b68540eea2da725b99b315f3b8b489918ef109e156193951ec7e937b1652c0bd3bb1bf073573df883d2c34f1ef451fd46b503f00",
        ],
        generator: [
            "c6858e06b70404e9cd9e3ecb662395b4429c648139053fb521f828af606b4d3dbaa14b5e77efe75928fe1dc127a2ffa8de3348b3c1856a429bf97e7e31c2e5bd66",
            "11839296a789a3bc0045c8a5fb42c7d1bd998f54449579b446817afbd17273e662c97ee72995ef42640c550b9013fad0761353c7086a272c24088be94769fd16650",
        ],
        order: "1fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa51868783bf2f966b7fcc0148f709a5d03bb5c9b8899c47aebb6fb71e91386409",
        cofactor: 1,
    },
    Named {
        name: "secp256k1", aliases: &["ansip256k1"], oid: Some("1.3.132.0.10"),
        source: "SEC 2", form: Form::Weierstrass,
        equation: [
            "fffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f",
            "0",
            "7",
        ],
        generator: [
            "79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798",
            "483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8",
        ],
        order: "fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141",
        cofactor: 1,
    },
    Named {
        name: "brainpoolP160r1", aliases: &["brainpool160r1"], oid: Some("1.3.36.3.3.2.8.1.1.1"),
        source: "RFC 5639", form: Form::Weierstrass,
        equation: [
            "e95e4a5f737059dc60dfc7ad95b3d8139515620f",
            "340e7be2a280eb74e2be61bada745d97e8f7c300",
            "1e589a8595423412134faa2dbdec95c8d8675e58",
        ],
        generator: [
            "bed5af16ea3f6a4f62938c4631eb5af7bdbcdbc3",
            "1667cb477a1a8ec338f94741669c976316da6321",
        ],
        order: "e95e4a5f737059dc60df5991d45029409e60fc09",
        cofactor: 1,
    },
    Named {
        name: "brainpoolP160t1", aliases: &["brainpool160t1"], oid: Some("1.3.36.3.3.2.8.1.1.2"),
        source: "RFC 5639", form: Form::Weierstrass,
        equation: [
            "e95e4a5f737059dc60dfc7ad95b3d8139515620f",
            "e95e4a5f737059dc60dfc7ad95b3d8139515620c",
            "7a556b6dae535b7b51ed2c4d7daa7a0b5c55f380",
        ],
        generator: [
            "b199b13b9b34efc1397e64baeb05acc265ff2378",
            "add6718b7c7c1961f0991b842443772152c9e0ad",
        ],
        order: "e95e4a5f737059dc60df5991d45029409e60fc09",
        cofactor: 1,
    },
    Named {
        name: "brainpoolP192r1", aliases: &["brainpool192r1"], oid: Some("1.3.36.3.3.2.8.1.1.3"),
        source: "RFC 5639", form: Form::Weierstrass,
        equation: [
            "c302f41d932a36cda7a3463093d18db78fce476de1a86297",
            "6a91174076b1e0e19c39c031fe8685c1cae040e5c69a28ef",
            "469a28ef7c28cca3dc721d044f4496bcca7ef4146fbf25c9",
        ],
        generator: [
            "c0a0647eaab6a48753b033c56cb0f0900a2f5c4853375fd6",
            "14b690866abd5bb88b5f4828c1490002e6773fa2fa299b8f",
        ],
        order: "c302f41d932a36cda7a3462f9e9e916b5be8f1029ac4acc1",
        cofactor: 1,
    },
    Named {
        name: "brainpoolP192t1", aliases: &["brainpool192t1"], oid: Some("1.3.36.3.3.2.8.1.1.4"),
        source: "RFC 5639", form: Form::Weierstrass,
        equation: [
            "c302f41d932a36cda7a3463093d18db78fce476de1a86297",
            "c302f41d932a36cda7a3463093d18db78fce476de1a86294",
            "13d56ffaec78681e68f9deb43b35bec2fb68542e27897b79",
        ],
        generator: [
            "3ae9e58c82f63c30282e1fe7bbf43fa72c446af6f4618129",
            "97e2c5667c2223a902ab5ca449d0084b7e5b3de7ccc01c9",
        ],
        order: "c302f41d932a36cda7a3462f9e9e916b5be8f1029ac4acc1",
        cofactor: 1,
    },
    Named {
        name: "brainpoolP224r1", aliases: &["brainpool224r1"], oid: Some("1.3.36.3.3.2.8.1.1.5"),
        source: "RFC 5639", form: Form::Weierstrass,
        equation: [
            "d7c134aa264366862a18302575d1d787b09f075797da89f57ec8c0ff",
            "68a5e62ca9ce6c1c299803a6c1530b514e182ad8b0042a59cad29f43",
            "2580f63ccfe44138870713b1a92369e33e2135d266dbb372386c400b",
        ],
        generator: [
            "d9029ad2c7e5cf4340823b2a87dc68c9e4ce3174c1e6efdee12c07d",
            "58aa56f772c0726f24c6b89e4ecdac24354b9e99caa3f6d3761402cd",
        ],
        order: "d7c134aa264366862a18302575d0fb98d116bc4b6ddebca3a5a7939f",
        cofactor: 1,
    },
    Named {
        name: "brainpoolP224t1", aliases: &["brainpool224t1"], oid: Some("1.3.36.3.3.2.8.1.1.6"),
        source: "RFC 5639", form: Form::Weierstrass,
        equation: [
            "d7c134aa264366862a18302575d1d787b09f075797da89f57ec8c0ff",
            "d7c134aa264366862a18302575d1d787b09f075797da89f57ec8c0fc",
            "4b337d934104cd7bef271bf60ced1ed20da14c08b3bb64f18a60888d",
        ],
        generator: [
            "6ab1e344ce25ff3896424e7ffe14762ecb49f8928ac0c76029b4d580",
            "374e9f5143e568cd23f3f4d7c0d4b1e41c8cc0d1c6abd5f1a46db4c",
        ],
        order: "d7c134aa264366862a18302575d0fb98d116bc4b6ddebca3a5a7939f",
        cofactor: 1,
    },
    Named {
        name: "brainpoolP256r1", aliases: &["brainpool256r1"], oid: Some("1.3.36.3.3.2.8.1.1.7"),
        source: "RFC 5639", form: Form::Weierstrass,
        equation: [
            "a9fb57dba1eea9bc3e660a909d838d726e3bf623d52620282013481d1f6e5377",
            "7d5a0975fc2c3057eef67530417affe7fb8055c126dc5c6ce94a4b44f330b5d9",
            "26dc5c6ce94a4b44f330b5d9bbd77cbf958416295cf7e1ce6bccdc18ff8c07b6",
        ],
        generator: [
            "8bd2aeb9cb7e57cb2c4b482ffc81b7afb9de27e1e3bd23c23a4453bd9ace3262",
            "547ef835c3dac4fd97f8461a14611dc9c27745132ded8e545c1d54c72f046997",
        ],
        order: "a9fb57dba1eea9bc3e660a909d838d718c397aa3b561a6f7901e0e82974856a7",
        cofactor: 1,
    },
    Named {
        name: "brainpoolP256t1", aliases: &["brainpool256t1"], oid: Some("1.3.36.3.3.2.8.1.1.8"),
        source: "RFC 5639", form: Form::Weierstrass,
        equation: [
            "a9fb57dba1eea9bc3e660a909d838d726e3bf623d52620282013481d1f6e5377",
            "a9fb57dba1eea9bc3e660a909d838d726e3bf623d52620282013481d1f6e5374",
            "662c61c430d84ea4fe66a7733d0b76b7bf93ebc4af2f49256ae58101fee92b04",
        ],
        generator: [
            "a3e8eb3cc1cfe7b7732213b23a656149afa142c47aafbc2b79a191562e1305f4",
            "2d996c823439c56d7f7b22e14644417e69bcb6de39d027001dabe8f35b25c9be",
        ],
        order: "a9fb57dba1eea9bc3e660a909d838d718c397aa3b561a6f7901e0e82974856a7",
        cofactor: 1,
    },
    Named {
        name: "brainpoolP320r1", aliases: &["brainpool320r1"], oid: Some("1.3.36.3.3.2.8.1.1.9"),
        source: "RFC 5639", form: Form::Weierstrass,
        equation: [
            "d35e472036bc4fb7e13c785ed201e065f98fcfa6f6f40def4f92b9ec7893ec28fcd412b1f1b32e27",
            "3ee30b568fbab0f883ccebd46d3f3bb8a2a73513f5eb79da66190eb085ffa9f492f375a97d860eb4",
            "520883949dfdbc42d3ad198640688a6fe13f41349554b49acc31dccd884539816f5eb4ac8fb1f1a6",
        ],
        generator: [
            "43bd7e9afb53d8b85289bcc48ee5bfe6f20137d10a087eb6e7871e2a10a599c710af8d0d39e20611",
            "14fdd05545ec1cc8ab4093247f77275e0743ffed117182eaa9c77877aaac6ac7d35245d1692e8ee1",
        ],
        order: "d35e472036bc4fb7e13c785ed201e065f98fcfa5b68f12a32d482ec7ee8658e98691555b44c59311",
        cofactor: 1,
    },
    Named {
        name: "brainpoolP320t1", aliases: &["brainpool320t1"], oid: Some("1.3.36.3.3.2.8.1.1.10"),
        source: "RFC 5639", form: Form::Weierstrass,
        equation: [
            "d35e472036bc4fb7e13c785ed201e065f98fcfa6f6f40def4f92b9ec7893ec28fcd412b1f1b32e27",
            "d35e472036bc4fb7e13c785ed201e065f98fcfa6f6f40def4f92b9ec7893ec28fcd412b1f1b32e24",
            "a7f561e038eb1ed560b3d147db782013064c19f27ed27c6780aaf77fb8a547ceb5b4fef422340353",
        ],
        generator: [
            "925be9fb01afc6fb4d3e7d4990010f813408ab106c4f09cb7ee07868cc136fff3357f624a21bed52",
            "63ba3a7a27483ebf6671dbef7abb30ebee084e58a0b077ad42a5a0989d1ee71b1b9bc0455fb0d2c3",
        ],
        order: "d35e472036bc4fb7e13c785ed201e065f98fcfa5b68f12a32d482ec7ee8658e98691555b44c59311",
        cofactor: 1,
    },
    Named {
        name: "brainpoolP384r1", aliases: &["brainpool384r1"], oid: Some("1.3.36.3.3.2.8.1.1.11"),
        source: "RFC 5639", form: Form::Weierstrass,
        equation: [
            "8cb91e82a3386d280f5d6f7e50e641df152f7109ed5456b412b1da197fb71123acd3a729901d1a71874700133107ec53",
            "7bc382c63d8c150c3c72080ace05afa0c2bea28e4fb22787139165efba91f90f8aa5814a503ad4eb04a8c7dd22ce2826",
            "4a8c7dd22ce28268b39b55416f0447c2fb77de107dcd2a62e880ea53eeb62d57cb4390295dbc9943ab78696fa504c11",
        ],
        generator: [
            "1d1c64f068cf45ffa2a63a81b7c13f6b8847a3e77ef14fe3db7fcafe0cbd10e8e826e03436d646aaef87b2e247d4af1e",
            "8abe1d7520f9c2a45cb1eb8e95cfd55262b70b29feec5864e19c054ff99129280e4646217791811142820341263c5315",
        ],
        order: "8cb91e82a3386d280f5d6f7e50e641df152f7109ed5456b31f166e6cac0425a7cf3ab6af6b7fc3103b883202e9046565",
        cofactor: 1,
    },
    Named {
        name: "brainpoolP384t1", aliases: &["brainpool384t1"], oid: Some("1.3.36.3.3.2.8.1.1.12"),
        source: "RFC 5639", form: Form::Weierstrass,
        equation: [
            "8cb91e82a3386d280f5d6f7e50e641df152f7109ed5456b412b1da197fb71123acd3a729901d1a71874700133107ec53",
            "8cb91e82a3386d280f5d6f7e50e641df152f7109ed5456b412b1da197fb71123acd3a729901d1a71874700133107ec50",
            "7f519eada7bda81bd826dba647910f8c4b9346ed8ccdc64e4b1abd11756dce1d2074aa263b88805ced70355a33b471ee",
        ],
        generator: [
            "18de98b02db9a306f2afcd7235f72a819b80ab12ebd653172476fecd462aabffc4ff191b946a5f54d8d0aa2f418808cc",
            "25ab056962d30651a114afd2755ad336747f93475b7a1fca3b88f2b6a208ccfe469408584dc2b2912675bf5b9e582928",
        ],
        order: "8cb91e82a3386d280f5d6f7e50e641df152f7109ed5456b31f166e6cac0425a7cf3ab6af6b7fc3103b883202e9046565",
        cofactor: 1,
    },
    Named {
        name: "brainpoolP512r1", aliases: &["brainpool512r1"], oid: Some("1.3.36.3.3.2.8.1.1.13"),
        source: "RFC 5639", form: Form::Weierstrass,
        equation: [
            "aadd9db8dbe9c48b3fd4e6ae33c9fc07cb308db3b3c9d20ed6639cca703308717d4d9b009bc66842aecda12ae6a380e62881ff2f2d82c68528aa6056583a48f3",
            "7830a3318b603b89e2327145ac234cc594cbdd8d3df91610a83441caea9863bc2ded5d5aa8253aa10a2ef1c98b9ac8b57f1117a72bf2c7b9e7c1ac4d77fc94ca",
            "3df91610a83441caea9863bc2ded5d5aa8253aa10a2ef1c98b9ac8b57f1117a72bf2c7b9e7c1ac4d77fc94cadc083e67984050b75ebae5dd2809bd638016f723",
        ],
        generator: [
            "81aee4bdd82ed9645a21322e9c4c6a9385ed9f70b5d916c1b43b62eef4d0098eff3b1f78e2d0d48d50d1687b93b97d5f7c6d5047406a5e688b352209bcb9f822",
            "7dde385d566332ecc0eabfa9cf7822fdf209f70024a57b1aa000c55b881f8111b2dcde494a5f485e5bca4bd88a2763aed1ca2b2fa8f0540678cd1e0f3ad80892",
        ],
        order: "aadd9db8dbe9c48b3fd4e6ae33c9fc07cb308db3b3c9d20ed6639cca70330870553e5c414ca92619418661197fac10471db1d381085ddaddb58796829ca90069",
        cofactor: 1,
    },
    Named {
        name: "brainpoolP512t1", aliases: &["brainpool512t1"], oid: Some("1.3.36.3.3.2.8.1.1.14"),
        source: "RFC 5639", form: Form::Weierstrass,
        equation: [
            "aadd9db8dbe9c48b3fd4e6ae33c9fc07cb308db3b3c9d20ed6639cca703308717d4d9b009bc66842aecda12ae6a380e62881ff2f2d82c68528aa6056583a48f3",
            "aadd9db8dbe9c48b3fd4e6ae33c9fc07cb308db3b3c9d20ed6639cca703308717d4d9b009bc66842aecda12ae6a380e62881ff2f2d82c68528aa6056583a48f0",
            "7cbbbcf9441cfab76e1890e46884eae321f70c0bcb4981527897504bec3e36a62bcdfa2304976540f6450085f2dae145c22553b465763689180ea2571867423e",
        ],
        generator: [
            "640ece5c12788717b9c1ba06cbc2a6feba85842458c56dde9db1758d39c0313d82ba51735cdb3ea499aa77a7d6943a64f7a3f25fe26f06b51baa2696fa9035da",
            "5b534bd595f5af0fa2c892376c84ace1bb4e3019b71634c01131159cae03cee9d9932184beef216bd71df2dadf86a627306ecff96dbb8bace198b61e00f8b332",
        ],
        order: "aadd9db8dbe9c48b3fd4e6ae33c9fc07cb308db3b3c9d20ed6639cca70330870553e5c414ca92619418661197fac10471db1d381085ddaddb58796829ca90069",
        cofactor: 1,
    },
    Named {
        name: "SM2", aliases: &["sm2p256v1", "curveSM2"], oid: Some("1.2.156.10197.1.301"),
        source: "GB/T 32918", form: Form::Weierstrass,
        equation: [
            "fffffffeffffffffffffffffffffffffffffffff00000000ffffffffffffffff",
            "fffffffeffffffffffffffffffffffffffffffff00000000fffffffffffffffc",
            "28e9fa9e9d9f5e344d5a9e4bcf6509a7f39789f515ab8f92ddbcbd414d940e93",
        ],
        generator: [
            "32c4ae2c1f1981195f9904466a39c9948fe30bbff2660be1715a4589334c74c7",
            "bc3736a2f4f6779c59bdcee36b692153d0a9877cc62a474002df32e52139f0a0",
        ],
        order: "fffffffeffffffffffffffffffffffff7203df6b21c6052b53bbf40939d54123",
        cofactor: 1,
    },
    Named {
        name: "K-163", aliases: &["sect163k1", "ansit163k1", "nistk163"], oid: Some("1.3.132.0.1"),
        source: "FIPS 186", form: Form::Binary,
        equation: [
            "800000000000000000000000000000000000000c9",
            "1",
            "1",
        ],
        generator: [
            "2fe13c0537bbc11acaa07d793de4e6d5e5c94eee8",
            "289070fb05d38ff58321f2e800536d538ccdaa3d9",
        ],
        order: "4000000000000000000020108a2e0cc0d99f8a5ef",
        cofactor: 2,
    },
    Named {
        name: "K-233", aliases: &["sect233k1", "ansit233k1", "nistk233"], oid: Some("1.3.132.0.26"),
        source: "FIPS 186", form: Form::Binary,
        equation: [
            "20000000000000000000000000000000000000004000000000000000001",
            "0",
            "1",
        ],
        generator: [
            "17232ba853a7e731af129f22ff4149563a419c26bf50a4c9d6eefad6126",
            "1db537dece819b7f70f555a67c427a8cd9bf18aeb9b56e0c11056fae6a3",
        ],
        order: "8000000000000000000000000000069d5bb915bcd46efb1ad5f173abdf",
        cofactor: 4,
    },
    Named {
        name: "K-283", aliases: &["sect283k1", "ansit283k1", "nistk283"], oid: Some("1.3.132.0.16"),
        source: "FIPS 186", form: Form::Binary,
        equation: [
            "800000000000000000000000000000000000000000000000000000000000000000010a1",
            "0",
            "1",
        ],
        generator: [
            "503213f78ca44883f1a3b8162f188e553cd265f23c1567a16876913b0c2ac2458492836",
            "1ccda380f1c9e318d90f95d07e5426fe87e45c0e8184698e45962364e34116177dd2259",
        ],
        order: "1ffffffffffffffffffffffffffffffffffe9ae2ed07577265dff7f94451e061e163c61",
        cofactor: 4,
    },
    Named {
        name: "K-409", aliases: &["sect409k1", "ansit409k1", "nistk409"], oid: Some("1.3.132.0.36"),
        source: "FIPS 186", form: Form::Binary,
        equation: [
            "2000000000000000000000000000000000000000000000000000000000000000000000000000000008000000000000000000001",
            "0",
            "1",
        ],
        generator: [
            "60f05f658f49c1ad3ab1890f7184210efd0987e307c84c27accfb8f9f67cc2c460189eb5aaaa62ee222eb1b35540cfe9023746",
            "1e369050b7c4e42acba1dacbf04299c3460782f918ea427e6325165e9ea10e3da5f6c42e9c55215aa9ca27a5863ec48d8e0286b",
        ],
        order: "7ffffffffffffffffffffffffffffffffffffffffffffffffffe5f83b2d4ea20400ec4557d5ed3e3e7ca5b4b5c83b8e01e5fcf",
        cofactor: 4,
    },
    Named {
        name: "K-571", aliases: &["sect571k1", "ansit571k1", "nistk571"], oid: Some("1.3.132.0.38"),
        source: "FIPS 186", form: Form::Binary,
        equation: [
            "80000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000425",
            "0",
            "1",
        ],
        generator: [
            "26eb7a859923fbc82189631f8103fe4ac9ca2970012d5d46024804801841ca44370958493b205e647da304db4ceb08cbbd1ba39494776fb988b47174dca88c7e2945283a01c8972",
            "349dc807f4fbf374f4aeade3bca95314dd58cec9f307a54ffc61efc006d8a2c9d4979c0ac44aea74fbebbb9f772aedcb620b01a7ba7af1b320430c8591984f601cd4c143ef1c7a3",
        ],
        order: "20000000000000000000000000000000000000000000000000000000000000000000000131850e1f19a63e4b391a8db917f4138b630d84be5d639381e91deb45cfe778f637c1001",
        cofactor: 4,
    },
    Named {
        name: "B-163", aliases: &["sect163r2", "ansit163r2", "nistb163"], oid: Some("1.3.132.0.15"),
        source: "FIPS 186", form: Form::Binary,
        equation: [
            "800000000000000000000000000000000000000c9",
            "1",
            "20a601907b8c953ca1481eb10512f78744a3205fd",
        ],
        generator: [
            "3f0eba16286a2d57ea0991168d4994637e8343e36",
            "d51fbc6c71a0094fa2cdd545b11c5c0c797324f1",
        ],
        order: "40000000000000000000292fe77e70c12a4234c33",
        cofactor: 2,
    },
    Named {
        name: "B-233", aliases: &["sect233r1", "ansit233r1", "nistb233"], oid: Some("1.3.132.0.27"),
        source: "FIPS 186", form: Form::Binary,
        equation: [
            "20000000000000000000000000000000000000004000000000000000001",
            "1",
            "66647ede6c332c7f8c0923bb58213b333b20e9ce4281fe115f7d8f90ad",
        ],
        generator: [
            "fac9dfcbac8313bb2139f1bb755fef65bc391f8b36f8f8eb7371fd558b",
            "1006a08a41903350678e58528bebf8a0beff867a7ca36716f7e01f81052",
        ],
        order: "1000000000000000000000000000013e974e72f8a6922031d2603cfe0d7",
        cofactor: 2,
    },
    Named {
        name: "B-283", aliases: &["sect283r1", "ansit283r1", "nistb283"], oid: Some("1.3.132.0.17"),
        source: "FIPS 186", form: Form::Binary,
        equation: [
            "800000000000000000000000000000000000000000000000000000000000000000010a1",
            "1",
            "27b680ac8b8596da5a4af8a19a0303fca97fd7645309fa2a581485af6263e313b79a2f5",
        ],
        generator: [
            "5f939258db7dd90e1934f8c70b0dfec2eed25b8557eac9c80e2e198f8cdbecd86b12053",
            "3676854fe24141cb98fe6d4b20d02b4516ff702350eddb0826779c813f0df45be8112f4",
        ],
        order: "3ffffffffffffffffffffffffffffffffffef90399660fc938a90165b042a7cefadb307",
        cofactor: 2,
    },
    Named {
        name: "B-409", aliases: &["sect409r1", "ansit409r1", "nistb409"], oid: Some("1.3.132.0.37"),
        source: "FIPS 186", form: Form::Binary,
        equation: [
            "2000000000000000000000000000000000000000000000000000000000000000000000000000000008000000000000000000001",
            "1",
            "21a5c2c8ee9feb5c4b9a753b7b476b7fd6422ef1f3dd674761fa99d6ac27c8a9a197b272822f6cd57a55aa4f50ae317b13545f",
        ],
        generator: [
            "15d4860d088ddb3496b0c6064756260441cde4af1771d4db01ffe5b34e59703dc255a868a1180515603aeab60794e54bb7996a7",
            "61b1cfab6be5f32bbfa78324ed106a7636b9c5a7bd198d0158aa4f5488d08f38514f1fdf4b4f40d2181b3681c364ba0273c706",
        ],
        order: "10000000000000000000000000000000000000000000000000001e2aad6a612f33307be5fa47c3c9e052f838164cd37d9a21173",
        cofactor: 2,
    },
    Named {
        name: "B-571", aliases: &["sect571r1", "ansit571r1", "nistb571"], oid: Some("1.3.132.0.39"),
        source: "FIPS 186", form: Form::Binary,
        equation: [
            "80000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000425",
            "1",
            "2f40e7e2221f295de297117b7f3d62f5c6a97ffcb8ceff1cd6ba8ce4a9a18ad84ffabbd8efa59332be7ad6756a66e294afd185a78ff12aa520e4de739baca0c7ffeff7f2955727a",
        ],
        generator: [
            "303001d34b856296c16c0d40d3cd7750a93d1d2955fa80aa5f40fc8db7b2abdbde53950f4c0d293cdd711a35b67fb1499ae60038614f1394abfa3b4c850d927e1e7769c8eec2d19",
            "37bf27342da639b6dccfffeb73d69d78c6c27a6009cbbca1980f8533921e8a684423e43bab08a576291af8f461bb2a8b3531d2f0485c19b16e2f1516e23dd3c1a4827af1b8ac15b",
        ],
        order: "3ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe661ce18ff55987308059b186823851ec7dd9ca1161de93d5174d66e8382e9bb2fe84e47",
        cofactor: 2,
    },
    Named {
        name: "Ed25519", aliases: &["edwards25519"], oid: Some("1.3.101.112"),
        source: "RFC 8032", form: Form::Edwards,
        equation: [
            "7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed",
            "7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffec",
            "52036cee2b6ffe738cc740797779e89800700a4d4141d8ab75eb4dca135978a3",
        ],
        generator: [
            "216936d3cd6e53fec0a4e231fdd6dc5c692cc7609525a7b2c9562d608f25d51a",
            "6666666666666666666666666666666666666666666666666666666666666658",
        ],
        order: "1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed",
        cofactor: 8,
    },
    Named {
        name: "Ed448", aliases: &["edwards448", "Ed448-Goldilocks"], oid: Some("1.3.101.113"),
        source: "RFC 8032", form: Form::Edwards,
        equation: [
            "fffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffffffffffffffffffffffffffffffffffffffffffffffffffff",
            "1",
            "fffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffffffffffffffffffffffffffffffffffffffffffffffff6756",
        ],
        generator: [
            "4f1970c66bed0ded221d15a622bf36da9e146570470f1767ea6de324a3d3a46412ae1af72ab66511433b80e18b00938e2626a82bc70cc05e",
            "693f46716eb6bc248876203756c9c7624bea73736ca3984087789c1e05a0c2d73ad3ff1ce67c39c4fdbd132c4ed7c8ad9808795bf230fa14",
        ],
        order: "3fffffffffffffffffffffffffffffffffffffffffffffffffffffff7cca23e9c44edb49aed63690216cc2728dc58f552378c292ab5844f3",
        cofactor: 4,
    },
    Named {
        name: "ristretto255", aliases: &[], oid: None,
        source: "RFC 9496", form: Form::Edwards,
        equation: [
            "7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed",
            "7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffec",
            "52036cee2b6ffe738cc740797779e89800700a4d4141d8ab75eb4dca135978a3",
        ],
        generator: [
            "216936d3cd6e53fec0a4e231fdd6dc5c692cc7609525a7b2c9562d608f25d51a",
            "6666666666666666666666666666666666666666666666666666666666666658",
        ],
        order: "1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed",
        cofactor: 8,
    },
    Named {
        name: "decaf448", aliases: &[], oid: None,
        source: "RFC 9496", form: Form::Edwards,
        equation: [
            "fffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffffffffffffffffffffffffffffffffffffffffffffffffffff",
            "1",
            "fffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffffffffffffffffffffffffffffffffffffffffffffffff6756",
        ],
        generator: [
            "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa955555555555555555555555555555555555555555555555555555555",
            "ae05e9634ad7048db359d6205086c2b0036ed7a035884dd7b7e36d728ad8c4b80d6565833a2a3098bbbcb2bed1cda06bdaeafbcdea9386ed",
        ],
        order: "3fffffffffffffffffffffffffffffffffffffffffffffffffffffff7cca23e9c44edb49aed63690216cc2728dc58f552378c292ab5844f3",
        cofactor: 4,
    },
    Named {
        name: "Curve1174", aliases: &[], oid: None,
        source: "IACR ePrint 2013/325", form: Form::Edwards,
        equation: [
            "7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7",
            "1",
            "7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffb61",
        ],
        generator: [
            "37fbb0cea308c479343aee7c029a190c021d96a492ecd6516123f27bce29eda",
            "6b72f82d47fb7cc6656841169840e0c4fe2dee2af3f976ba4ccb1bf9b46360e",
        ],
        order: "1fffffffffffffffffffffffffffffff77965c4dfd307348944d45fd166c971",
        cofactor: 4,
    },
    Named {
        name: "E-222", aliases: &["E222"], oid: None,
        source: "IACR ePrint 2013/647", form: Form::Edwards,
        equation: [
            "3fffffffffffffffffffffffffffffffffffffffffffffffffffff8b",
            "1",
            "27166",
        ],
        generator: [
            "19b12bb156a389e55c9768c303316d07c23adab3736eb2bc3eb54e51",
            "1c",
        ],
        order: "ffffffffffffffffffffffffffff70cbc95e932f802f31423598cbf",
        cofactor: 4,
    },
    Named {
        name: "study-edwards", aliases: &[], oid: None,
        source: "Study curve, not for deployment: Edwards, d = 86", form: Form::Edwards,
        equation: [
            "fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffd97",
            "1",
            "56",
        ],
        generator: [
            "1db73d1b6f398cebac4e465dc453d1c3c5f4a5343916888959451c91d3b4fc11",
            "1984472dfe7155819bc22ef65f5fefefaa5307a3f411e1e62ee87513870827a",
        ],
        order: "400000000000000000000000000000004e8965410ed045c2d6843ac0918e1581",
        cofactor: 4,
    },
    Named {
        name: "study-twisted-edwards", aliases: &[], oid: None,
        source: "Study curve, not for deployment: twisted Edwards, a = -1, d = 74", form: Form::Edwards,
        equation: [
            "fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffdb5",
            "fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffdb4",
            "4a",
        ],
        generator: [
            "5c19b88a28f49359a8c8bdb2f949a3e8fbfe26214be9d28a3112471cf30994da",
            "13c1b990043f8e421803676b4e058bbd2a9bd76bdd6ffd8f3288f0a4b8c68400",
        ],
        order: "3ffffffffffffffffffffffffffffffff872d76676743ede83b721ee6b4095d5",
        cofactor: 4,
    },
    Named {
        name: "study-jacobi-quartic", aliases: &[], oid: None,
        source: "Study curve, not for deployment: Jacobi quartic, a = -73", form: Form::Weierstrass,
        equation: [
            "fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffd97",
            "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa753",
            "4bda12f684bda12f684bda12f684bda12f684bda12f684bda12f684bda12e7c2",
        ],
        generator: [
            "1c58ff949299be85db0312f559bbca45e82901d3af41246530a9959ee4af4d19",
            "6e4f68719a8b401e29e99a3c27346fbc561aa0631e61ebf5eac83c7d8833ee8",
        ],
        order: "10000000000000000000000000000000177ffe5569315b79081ad4758076c507",
        cofactor: 16,
    },
    Named {
        name: "study-jacobi-intersection", aliases: &[], oid: None,
        source: "Study curve, not for deployment: Jacobi intersection, a = 37", form: Form::Weierstrass,
        equation: [
            "fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffd97",
            "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa753",
            "4bda12f684bda12f684bda12f684bda12f684bda12f684bda12f684bda12e7c2",
        ],
        generator: [
            "1c58ff949299be85db0312f559bbca45e82901d3af41246530a9959ee4af4d19",
            "6e4f68719a8b401e29e99a3c27346fbc561aa0631e61ebf5eac83c7d8833ee8",
        ],
        order: "10000000000000000000000000000000177ffe5569315b79081ad4758076c507",
        cofactor: 16,
    },
    Named {
        name: "study-hessian", aliases: &[], oid: None,
        source: "Study curve, not for deployment: Hessian, d = -118", form: Form::Weierstrass,
        equation: [
            "fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffd97",
            "55555555555555555555555555555555555555555555555555555555517b38bd",
            "da12f684bda12f684bda12f684bda12f684bda12f684bda12f684c08a2118853",
        ],
        generator: [
            "8daba46f161cec5cc5ed503570f207462d1e6d478aa598623e5a08b887eeb1b6",
            "d8586b407c05f5b896c0694a7da599134a6780a5176ac628e93a6e264a5e1f4c",
        ],
        order: "55555555555555555555555555555555b5866169ad90762e0fd04c419416735b",
        cofactor: 3,
    },
    Named {
        name: "study-twisted-hessian", aliases: &[], oid: None,
        source: "Study curve, not for deployment: twisted Hessian, a = 3, d = -14", form: Form::Weierstrass,
        equation: [
            "ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff43",
            "5555555555555555555555555555555555555555555555555555555555552381",
            "25ed097b425ed097b425ed097b425ed097b425ed097b425ed097b425ed122d74",
        ],
        generator: [
            "366fc798c44e274441f87302163f8605bbc593c4f39ce86d72259148ad756b13",
            "fbffb91fd0afc6473c9af99b094f9b28065ee7abb08addbce02f0889b7ba164f",
        ],
        order: "5555555555555555555555555555555582d340982e8da01a839a11e0677a6219",
        cofactor: 3,
    },
    Named {
        name: "study-3dik", aliases: &[], oid: None,
        source: "Study curve, not for deployment: 3DIK, a = -109", form: Form::Weierstrass,
        equation: [
            "fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffd97",
            "ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff6fce",
            "ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffd76070",
        ],
        generator: [
            "5c39b3576dadf0eeee4bdc2a312ae652fe2115cfd11b782a0aa0bd2c2c247404",
            "3e3c5d97a4bed6e4780ac2ec6654fda4f8f43bec995fc0954c4798073130d85b",
        ],
        order: "5555555555555555555555555555555577e356c44248dfeda8e0f227d5cdb939",
        cofactor: 3,
    },
    Named {
        name: "study-jacobian", aliases: &[], oid: None,
        source: "Study curve, not for deployment: a = 1, b = 200", form: Form::Weierstrass,
        equation: [
            "fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffd97",
            "1",
            "c8",
        ],
        generator: [
            "5",
            "7137a9f82b083cedc2829f36cf5e10e7687a7b55c4b05debdd12b1b2f9875158",
        ],
        order: "100000000000000000000000000000000eed55bb8d86b7a63de74f40680e22c45",
        cofactor: 1,
    },
    Named {
        name: "study-jacobian-3", aliases: &[], oid: None,
        source: "Study curve, not for deployment: a = -3, b = 166", form: Form::Weierstrass,
        equation: [
            "fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffd97",
            "fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffd94",
            "a6",
        ],
        generator: [
            "1",
            "726e1b8e1f676325d820afa5bac0d489cad6b0d220dc1c4edd5336636160df83",
        ],
        order: "ffffffffffffffffffffffffffffffff6c611070995ad10045841b09b761b893",
        cofactor: 1,
    },
    Named {
        name: "BN254", aliases: &["alt_bn128", "bn128"], oid: None,
        source: "EIP-196, the group G1", form: Form::Weierstrass,
        equation: [
            "30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47",
            "0",
            "3",
        ],
        generator: [
            "1",
            "2",
        ],
        order: "30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001",
        cofactor: 1,
    },
    Named {
        name: "BLS12-381", aliases: &["bls12381"], oid: None,
        source: "EIP-2537, the group G1", form: Form::Weierstrass,
        equation: [
            "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab",
            "0",
            "4",
        ],
        generator: [
            "17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb",
            "8b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af600db18cb2c04b3edd03cc744a2888ae40caa232946c5e7e1",
        ],
        order: "73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001",
        cofactor: 0x396c8c005555e1568c00aaab0000aaab,
    },
    Named {
        name: "Pallas", aliases: &[], oid: None,
        source: "The Pasta curves (Zcash)", form: Form::Weierstrass,
        equation: [
            "40000000000000000000000000000000224698fc094cf91b992d30ed00000001",
            "0",
            "5",
        ],
        generator: [
            "40000000000000000000000000000000224698fc094cf91b992d30ed00000000",
            "2",
        ],
        order: "40000000000000000000000000000000224698fc0994a8dd8c46eb2100000001",
        cofactor: 1,
    },
    Named {
        name: "Vesta", aliases: &[], oid: None,
        source: "The Pasta curves (Zcash)", form: Form::Weierstrass,
        equation: [
            "40000000000000000000000000000000224698fc0994a8dd8c46eb2100000001",
            "0",
            "5",
        ],
        generator: [
            "40000000000000000000000000000000224698fc0994a8dd8c46eb2100000000",
            "2",
        ],
        order: "40000000000000000000000000000000224698fc094cf91b992d30ed00000001",
        cofactor: 1,
    },
    Named {
        name: "Grumpkin", aliases: &[], oid: None,
        source: "Aztec, the cycle with BN254", form: Form::Weierstrass,
        equation: [
            "30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001",
            "0",
            "30644e72e131a029b85045b68181585d2833e84879b9709143e1f593effffff0",
        ],
        generator: [
            "1",
            "2cf135e7506a45d632d270d45f1181294833fc48d823f272c",
        ],
        order: "30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47",
        cofactor: 1,
    },
    Named {
        name: "BLS12-377", aliases: &[], oid: None,
        source: "Zexe, the group G1", form: Form::Weierstrass,
        equation: [
            "1ae3a4617c510eac63b05c06ca1493b1a22d9f300f5138f1ef3622fba094800170b5d44300000008508c00000000001",
            "0",
            "1",
        ],
        generator: [
            "8848defe740a67c8fc6225bf87ff5485951e2caa9d41bb188282c8bd37cb5cd5481512ffcd394eeab9b16eb21be9ef",
            "1914a69c5102eff1f674f5d30afeec4bd7fb348ca3e52d96d182ad44fb82305c2fe3d3634a9591afd82de55559c8ea6",
        ],
        order: "12ab655e9a2ca55660b44d1e5c37b00159aa76fed00000010a11800000000001",
        cofactor: 0x170b5d44300000000000000000000000,
    },
    Named {
        name: "Jubjub", aliases: &[], oid: None,
        source: "Zcash, with the generator of arkworks and gnark-crypto", form: Form::Edwards,
        equation: [
            "73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001",
            "73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000000",
            "2a9318e74bfa2b48f5fd9207e6bd7fd4292d7f6d37579d2601065fd6d6343eb1",
        ],
        generator: [
            "11dafe5d23e1218086a365b99fbf3d3be72f6afd7d1f72623e6b071492d1122b",
            "1d523cf1ddab1a1793132e78c866c0c33e26ba5cc220fed7cc3f870e59d292aa",
        ],
        order: "e7db4ea6533afa906673b0101343b00a6682093ccc81082d0970e5ed6f72cb7",
        cofactor: 8,
    },
];
