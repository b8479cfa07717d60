//! X25519 and X448 (RFC 7748), in constant time.

use crate::system::once::Once;
use alloc::boxed::Box;
use alloc::format;
use alloc::string::ToString;

use super::{Operation, SharedSecret, Usage, bad};
use crate::multiply::batch::{CHUNK, PIECE};
use alloc::vec::Vec;

use crate::system::threads::{Batch, PieceSize, in_rounds};
use crate::system::wipe::Work;
use crate::{Curve, Error, SecretScalar};
use alloc::sync::Arc;
use core::hash::{Hash, Hasher};
use core::{fmt, str::FromStr};
use polyradix_engine::kernels::Residues;
use polyradix_engine::kernels::{self, Ladder, declassify};
use polyradix_engine::limbs::{self, Words};
use polyradix_engine::{erased, quoted};
use zeroize::Zeroizing;

/// A Diffie-Hellman function of RFC 7748. It is parsed from its name, in any letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Xdh {
    /// On Curve25519, with keys of 32 bytes.
    X25519,
    /// On Curve448, with keys of 56 bytes.
    X448,
}

/// What computes one of them.
struct Function {
    name: Xdh,
    /// The curve of EdDSA over the same field, whose generator leads to the base point, and has a table.
    edwards: Curve,
    field: Arc<dyn Residues>,
    p: Words,
    ladder: Box<dyn Ladder>,
}

impl Function {
    fn new(name: Xdh, edwards: Curve) -> Arc<Self> {
        let (p, cpu, a24) = (edwards.field_size(), edwards.cpu(), if name == Xdh::X25519 { 121_665 } else { 39_081 });
        let (field, ladder) = (erased::residues(p, cpu), kernels::ladder(p, a24, cpu));
        Arc::new(Self { name, field, p: limbs::from_big(p), ladder, edwards })
    }

    /// The number in a public key. Its bits beyond the field's are ignored, and it may be as large as those allow.
    fn coordinate(&self, key: &XdhPublicKey) -> Words {
        let mut u: Words = limbs::from_le_bytes(&key.bytes);
        u[3] &= if self.name == Xdh::X25519 { u64::MAX >> 1 } else { u64::MAX };
        if let (less, false) = limbs::sub(&u, &self.p) { less } else { u }
    }

    fn bytes(&self, u: &Words) -> Vec<u8> {
        u.map(u64::to_le_bytes).as_flattened()[..self.name.length()].to_vec()
    }
}

impl Xdh {
    fn length(self) -> usize {
        if self == Self::X25519 { 32 } else { 56 }
    }

    fn function(self) -> Result<Arc<Function>, Error> {
        static BUILT: [Once<Arc<Function>>; 2] = [const { Once::new() }; 2];
        if let Some(function) = BUILT[self as usize].get() {
            return Ok(function.clone());
        }
        let edwards = Curve::named(if self == Self::X25519 { "Ed25519" } else { "Ed448" })?;
        Ok(BUILT[self as usize].get_or_init(|| Function::new(self, edwards)).clone())
    }

    fn check_length(self, kind: &str, bytes: &[u8]) -> Result<(), Error> {
        if bytes.len() != self.length() {
            return bad(format!("a {kind} key of {self} has {} bytes, not {}", self.length(), bytes.len()));
        }
        Ok(())
    }
}

impl FromStr for Xdh {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let known =
            [Self::X25519, Self::X448].into_iter().find(|known| known.to_string().eq_ignore_ascii_case(name.trim()));
        known.ok_or_else(|| Error::Curve(format!("{} is neither X25519 nor X448", quoted(name))))
    }
}

impl fmt::Display for Xdh {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, out)
    }
}

/// A public key of X25519 or X448. Any bytes of the right length are one.
#[derive(Clone)]
pub struct XdhPublicKey {
    function: Xdh,
    bytes: Vec<u8>,
    pub(crate) usage: Usage,
}

impl PartialEq for XdhPublicKey {
    fn eq(&self, other: &Self) -> bool {
        self.function == other.function && self.bytes == other.bytes
    }
}

impl Eq for XdhPublicKey {}

impl Hash for XdhPublicKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bytes.hash(state);
    }
}

impl XdhPublicKey {
    /// The key with these bytes.
    pub fn from_bytes(function: Xdh, bytes: &[u8]) -> Result<Self, Error> {
        function.check_length("public", bytes).map(|()| Self {
            function,
            bytes: bytes.to_vec(),
            usage: Usage::default(),
        })
    }

    pub(crate) fn with_usage(self, usage: Usage) -> Self {
        Self { usage, ..self }
    }

    /// The function that it is for.
    pub fn function(&self) -> Xdh {
        self.function
    }

    /// The bytes.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// A private key of X25519 or X448. It is wiped on drop and never printed.
///
/// ```
/// use polyradix::{Xdh, XdhSecretKey};
///
/// let (ours, theirs) = (XdhSecretKey::generate(Xdh::X25519)?, XdhSecretKey::generate(Xdh::X25519)?);
/// assert_eq!(ours.ecdh(&theirs.public_key())?.as_bytes(), theirs.ecdh(&ours.public_key())?.as_bytes());
/// # Ok::<(), polyradix::Error>(())
/// ```
#[derive(Clone)]
pub struct XdhSecretKey {
    function: Arc<Function>,
    bytes: Zeroizing<Vec<u8>>,
    scalar: SecretScalar,
    pub(crate) usage: Usage,
}

impl XdhSecretKey {
    /// A new key from the system's randomness.
    #[cfg(feature = "std")]
    pub fn generate(function: Xdh) -> Result<Self, Error> {
        Self::generate_with(function, crate::system::random::fill)
    }

    /// The same from your own source, which fills its argument with secret random bytes.
    pub fn generate_with(function: Xdh, mut random: impl FnMut(&mut [u8]) -> Result<(), Error>) -> Result<Self, Error> {
        let mut bytes = Zeroizing::new(alloc::vec![0; function.length()]);
        random(&mut bytes).and_then(|()| Self::from_bytes(function, &bytes))
    }

    /// The key with these bytes, which need not be clamped.
    pub fn from_bytes(function: Xdh, bytes: &[u8]) -> Result<Self, Error> {
        let function = function.check_length("private", bytes).and_then(|()| function.function())?;
        let edwards = function.edwards.edwards_scheme().expect("it is a curve of EdDSA");
        let (scalar, bytes) = Work::Scalar.wiped(|| (edwards.clamped(bytes), Zeroizing::new(bytes.to_vec())));
        Ok(Self { function, bytes, scalar, usage: Usage::default() })
    }

    pub(crate) fn with_usage(self, usage: Usage) -> Self {
        Self { usage, ..self }
    }

    /// The same key on other kernels, and the name of those.
    pub(crate) fn with_cpu(&self, cpu: kernels::Cpu) -> (Self, &'static str) {
        let function = Function::new(self.function(), self.function.edwards.with_cpu(cpu));
        let kernel = function.ladder.kernel();
        (Self { function, ..self.clone() }, kernel)
    }

    /// The key with these bytes, on the kernels of this one.
    pub(crate) fn sibling(&self, bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self { function: self.function.clone(), ..Self::from_bytes(self.function(), bytes)? })
    }

    /// The function that it is for.
    pub fn function(&self) -> Xdh {
        self.function.name
    }

    /// The bytes that it was made from.
    pub fn to_bytes(&self) -> Zeroizing<Vec<u8>> {
        Work::Scalar.wiped(|| self.bytes.clone())
    }

    /// The public key.
    pub fn public_key(&self) -> XdhPublicKey {
        let Function { name, edwards, field: f, .. } = &*self.function;
        let (p, one) = (*edwards.generator().expect("it has one").mul(&self.scalar).raw(), limbs::resize(&[1]));
        // The maps of RFC 7748, section 4.
        let [above, below] = match name {
            Xdh::X25519 => [f.sum(&one, &p.y), f.difference(&one, &p.y)],
            Xdh::X448 => [f.product(&p.y, &p.y), f.product(&p.x, &p.x)],
        };
        let bytes = self.function.bytes(&f.product(&above, &f.inverse(&below)));
        XdhPublicKey { function: *name, bytes, usage: self.usage.clone() }
    }

    /// The shared secret. A peer of small order makes that all zeros, which is refused.
    pub fn ecdh(&self, peer: &XdhPublicKey) -> Result<SharedSecret, Error> {
        self.function.edwards.product_work().wiped(|| agree(&[(self, peer)])).pop().expect("there is one row")
    }

    /// The secret from the coordinate that the ladder gave, if the two keys may agree.
    fn shared_with(&self, peer: &XdhPublicKey, u: &Words) -> Result<SharedSecret, Error> {
        if peer.function != self.function() {
            return bad(format!("the peer's key is for {}, not {}", peer.function, self.function()));
        }
        self.usage.permit(Operation::Agree)?;
        peer.usage.permit(Operation::Answer)?;
        if declassify(limbs::is_zero(u)) {
            return bad("the shared secret is all zeros: the peer's key has small order");
        }
        Ok(SharedSecret(Zeroizing::new(self.function.bytes(u))))
    }

    /// [`XdhSecretKey::ecdh`] for each key and peer, in order, on this many threads; 0 is one for each core. The rows
    /// share an inversion, and eight run at once with AVX-512 IFMA, or for X25519 with AVX2.
    pub fn ecdh_batch(
        pairs: &[(&Self, &XdhPublicKey)],
        threads: usize,
    ) -> Result<Vec<Result<SharedSecret, Error>>, Error> {
        in_rounds(Batch::of(pairs.len()), threads, PieceSize { most: CHUNK, ..PIECE }, |rows| {
            let runs = pairs[rows].chunk_by(|a, b| a.0.function() == b.0.function());
            Ok(Work::Key.wiped(|| runs.flat_map(agree).collect()))
        })
    }
}

/// The secret of each pair. The private keys are all for one function.
fn agree(pairs: &[(&XdhSecretKey, &XdhPublicKey)]) -> Vec<Result<SharedSecret, Error>> {
    let (function, mut secrets) = (&pairs[0].0.function, Vec::with_capacity(pairs.len()));
    let numbers = pairs.iter().map(|(key, peer)| [limbs::resize(&key.scalar.limbs), function.coordinate(peer)]);
    let numbers = Zeroizing::new(numbers.collect::<Vec<_>>());
    function.ladder.mul_each(&numbers.iter().map(<[_; 2]>::each_ref).collect::<Vec<_>>(), &mut |u| {
        let (key, peer) = pairs[secrets.len()];
        secrets.push(key.shared_with(peer, u));
    });
    secrets
}

impl fmt::Debug for XdhPublicKey {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "XdhPublicKey({} for {})", base16ct::lower::encode_string(&self.bytes), self.function)
    }
}

impl fmt::Debug for XdhSecretKey {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "XdhSecretKey(.. for {})", self.function())
    }
}
