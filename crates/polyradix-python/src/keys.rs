//! The classes `PublicKey` and `SecretKey`.

use crate::arguments::{self, Bytes, File, SecretBytes, wrong_type};
use crate::batch;
use crate::curve::Curve;
use crate::errors::{CurveMismatchError, OrRaise, SignatureError};
use crate::integers::Int;
use crate::key_files;
use crate::point::Point;
use crate::random::{drawn, seed};
use crate::residue::Residue;
use crate::signature::{self, Options};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString, PyTuple};

type Apply<K> = fn(&K, &[u8]) -> Result<K, polyradix::Error>;

/// What `apply` makes of a key on `curve` and a tweak, which is bytes or a `Residue`.
fn tweaked<K: Send + Sync>(
    curve: &Bound<'_, Curve>,
    key: &K,
    tweak: &Bound<'_, PyAny>,
    apply: Apply<K>,
) -> PyResult<K> {
    let SecretBytes(bytes) = match tweak.cast::<Residue>() {
        Ok(t) => SecretBytes(t.get().on(curve.get())?.to_be_bytes().into()),
        Err(_) => tweak.extract()?,
    };
    curve.py().detach(|| apply(key, &bytes)).or_raise()
}

/// A point that passed full validation: on its curve, not the identity, and in the generator's subgroup.
#[pyclass(frozen, module = "polyradix")]
pub struct PublicKey {
    pub inner: polyradix::PublicKey,
    /// The point.
    #[pyo3(get)]
    point: Py<Point>,
}

impl PublicKey {
    fn on(curve: &Bound<'_, Curve>, inner: polyradix::PublicKey) -> PyResult<Self> {
        Ok(Self { point: Py::new(curve.py(), Point::new(curve, inner.point().clone()))?, inner })
    }

    pub fn of(py: Python<'_>, inner: polyradix::PublicKey) -> PyResult<Self> {
        Self::on(&Bound::new(py, Curve::from(inner.curve().clone()))?, inner)
    }

    fn tweaked(&self, tweak: &Bound<'_, PyAny>, apply: Apply<polyradix::PublicKey>) -> PyResult<Self> {
        let curve = self.curve().bind(tweak.py());
        Self::on(curve, tweaked(curve, &self.inner, tweak, apply)?)
    }
}

#[pymethods]
#[allow(clippy::too_many_arguments)]
impl PublicKey {
    #[new]
    fn new(py: Python<'_>, point: Py<Point>) -> PyResult<Self> {
        let p = point.get().inner.clone();
        Ok(Self { inner: py.detach(|| polyradix::PublicKey::new(p)).or_raise()?, point })
    }

    /// Reads the first public key in a file's contents, PEM, DER, OpenSSH's or a JSON Web Key, or else that of its first certificate. A
    /// certificate is not verified.
    ///
    /// The key must be on `curve`, or without that on a named curve. With `any_curve` the file may bring its own, and
    /// whoever writes the file can then make any signature hold.
    #[staticmethod]
    #[pyo3(signature = (data, *, curve = None, any_curve = false))]
    fn decode(py: Python<'_>, data: File, curve: Option<&Curve>, any_curve: bool) -> PyResult<Self> {
        let decode = || match curve {
            Some(curve) => polyradix::PublicKey::decode_on(&curve.inner, &data.0),
            None if any_curve => polyradix::PublicKey::decode_on_any_curve(&data.0),
            None => polyradix::PublicKey::decode(&data.0),
        };
        Self::of(py, py.detach(decode).or_raise()?)
    }

    /// The key with this x and an even y, as BIP-340 writes one.
    #[staticmethod]
    fn from_x(curve: &Bound<'_, Curve>, x: Bytes) -> PyResult<Self> {
        Self::on(curve, polyradix::PublicKey::from_x(&curve.get().inner, &x.0).or_raise()?)
    }

    /// The one key under which r‖s‖v is an ECDSA signature of the message. Nearly any message gives some key, so compare
    /// the result with the key that you expect.
    #[staticmethod]
    #[pyo3(signature = (curve, message, signature, *, algorithm = None, hash = None, is_digest = false, low_s = false))]
    fn recover(
        curve: &Bound<'_, Curve>,
        message: &Bound<'_, PyAny>,
        signature: Bytes,
        algorithm: Option<&str>,
        hash: Option<&str>,
        is_digest: bool,
        low_s: bool,
    ) -> PyResult<Self> {
        let scheme = Options { algorithm, hash, is_digest, low_s, ..Default::default() }.scheme()?;
        Self::on(curve, signature::recover(&curve.get().inner, message, &signature.0, &scheme)?)
    }

    /// The curve.
    #[getter]
    fn curve(&self) -> &Py<Curve> {
        &self.point.get().curve
    }

    /// The x of a key on secp256k1, as BIP-340 writes it, and 1 if its y is odd or else 0.
    fn x_only(&self) -> PyResult<(Vec<u8>, u8)> {
        self.inner.x_only().map(|(x, parity)| (x.to_vec(), parity as u8)).or_raise()
    }

    /// P + t·G on secp256k1, with a tweak as `SecretKey.add_tweak` takes it.
    fn add_tweak(&self, tweak: &Bound<'_, PyAny>) -> PyResult<Self> {
        self.tweaked(tweak, polyradix::PublicKey::add_tweak)
    }

    /// t·P, for a t other than 0.
    fn mul_tweak(&self, tweak: &Bound<'_, PyAny>) -> PyResult<Self> {
        self.tweaked(tweak, polyradix::PublicKey::mul_tweak)
    }

    /// t·G plus whichever of ±P has an even y, as in taproot. The result is a whole key, so `x_only` gives its parity.
    fn add_x_only_tweak(&self, tweak: &Bound<'_, PyAny>) -> PyResult<Self> {
        self.tweaked(tweak, polyradix::PublicKey::add_x_only_tweak)
    }

    /// The line of OpenSSH's `.pub` file.
    #[pyo3(signature = (comment = ""))]
    fn to_openssh(&self, comment: &str) -> PyResult<String> {
        self.inner.to_openssh(comment).or_raise()
    }

    /// The key of a public key of the package `cryptography`.
    #[staticmethod]
    fn from_cryptography(key: &Bound<'_, PyAny>) -> PyResult<Self> {
        Self::decode(key.py(), key_files::of_cryptography(key, false)?, None, false)
    }

    /// The same key as one of `cryptography`.
    fn to_cryptography<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        key_files::to_cryptography(py, &self.inner.to_der().or_raise()?, false)
    }

    /// A DER SubjectPublicKeyInfo.
    fn to_der(&self) -> PyResult<Vec<u8>> {
        self.inner.to_der().or_raise()
    }

    /// The same as PEM.
    fn to_pem(&self) -> PyResult<String> {
        self.inner.to_pem().or_raise()
    }

    /// A JSON Web Key, as text. Only the curves that JOSE names have that form.
    #[pyo3(signature = (kid = None))]
    fn to_jwk(&self, kid: Option<&str>) -> PyResult<String> {
        self.inner.to_jwk(kid).or_raise()
    }

    /// The same key with a table, which makes `verify` and `verify_batch` faster.
    fn prepared(&self, py: Python<'_>) -> Self {
        Self { inner: py.detach(|| self.inner.prepared()), point: self.point.clone_ref(py) }
    }

    /// Returns None if the signature holds, and otherwise raises `SignatureError`.
    ///
    /// The key decides between ECDSA, EdDSA and SM2, and the `alg` of a JSON Web Key holds.
    /// `message` is bytes or a binary file. `algorithm` names a standard, such
    /// as "ES256" or "BIP340". `hash` is that of ECDSA, by default "sha256"; `encoding` is "der", "raw" or "recoverable",
    /// by default either of the first two. `context` is that of EdDSA, or SM2's identifier. `prehash` selects Ed25519ph
    /// or Ed448ph. With `is_digest`, the message has been hashed already. `low_s` refuses an s above half the order.
    #[pyo3(signature = (
        message, signature, *, algorithm = None, hash = None, encoding = None, context = None, prehash = false,
        is_digest = false, low_s = false
    ))]
    fn verify(
        &self,
        message: &Bound<'_, PyAny>,
        signature: Bytes,
        algorithm: Option<&str>,
        hash: Option<&str>,
        encoding: Option<&str>,
        context: Option<Bytes>,
        prehash: bool,
        is_digest: bool,
        low_s: bool,
    ) -> PyResult<()> {
        let options = Options { algorithm, hash, encoding, context, prehash, is_digest, low_s, ..Default::default() };
        signature::verdict(&self.inner, message, &signature.0, &options.scheme()?)?.or_raise()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.inner == other.inner
    }

    fn __hash__(&self) -> u64 {
        self.point.get().__hash__()
    }

    fn __repr__(&self) -> String {
        format!("<PublicKey on {}: {}>", self.inner.curve().name(), self.point.get())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        crate::reduce(this)
    }
}

/// A private key, used in constant time. It is never printed or pickled.
///
/// `secret` is the seed of RFC 8032 on Ed25519 and Ed448, which its public key may follow, and on any other curve a
/// big-endian scalar from 1 to below the order, or a `Residue` other than 0.
/// This object's copy is wiped when it is freed; Python's bytes cannot be.
#[pyclass(frozen, module = "polyradix")]
pub struct SecretKey {
    pub inner: polyradix::SecretKey,
    /// The curve.
    #[pyo3(get)]
    curve: Py<Curve>,
}

impl SecretKey {
    pub fn of(py: Python<'_>, inner: polyradix::SecretKey) -> PyResult<Self> {
        Ok(Self { curve: Py::new(py, Curve::from(inner.curve().clone()))?, inner })
    }

    fn tweaked(&self, tweak: &Bound<'_, PyAny>, apply: Apply<polyradix::SecretKey>) -> PyResult<Self> {
        let curve = self.curve.bind(tweak.py());
        Ok(Self { inner: tweaked(curve, &self.inner, tweak, apply)?, curve: curve.clone().unbind() })
    }

    fn check_peer(&self, peer: &PublicKey) -> PyResult<()> {
        let (ours, theirs) = (self.inner.curve(), peer.inner.curve());
        if !ours.has_equation_of(theirs) {
            return Err(CurveMismatchError::new_err(format!("the keys are on {} and {}", ours.name(), theirs.name())));
        }
        Ok(())
    }
}

#[pymethods]
#[allow(clippy::too_many_arguments)]
impl SecretKey {
    #[new]
    fn new(curve: Py<Curve>, secret: &Bound<'_, PyAny>) -> PyResult<Self> {
        let inner = match secret.cast::<Residue>() {
            Ok(k) => polyradix::SecretKey::from_residue(&curve.get().inner, k.get().on(curve.get())?),
            Err(_) => polyradix::SecretKey::from_bytes(&curve.get().inner, &secret.extract::<SecretBytes>()?.0),
        };
        Ok(Self { inner: inner.or_raise()?, curve })
    }

    /// Reads the first private key in a file's contents: SEC 1 or PKCS #8, as PEM or DER; OpenSSH's; or a JSON Web Key. One that is
    /// encrypted needs its `passphrase`.
    #[staticmethod]
    #[pyo3(signature = (data, *, passphrase = None))]
    fn decode(py: Python<'_>, data: File, passphrase: Option<File>) -> PyResult<Self> {
        Self::of(py, key_files::decode(py, data, passphrase)?.on_curve().or_raise()?.clone())
    }

    /// The key of a private key of the package `cryptography`.
    #[staticmethod]
    fn from_cryptography(key: &Bound<'_, PyAny>) -> PyResult<Self> {
        Self::decode(key.py(), key_files::of_cryptography(key, true)?, None)
    }

    /// The same key as one of `cryptography`.
    fn to_cryptography<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        key_files::to_cryptography(py, &self.inner.to_der().or_raise()?, true)
    }

    /// A new key on a curve, or on the one with this name. It comes from the system's randomness, or from `random`, which
    /// takes a count and returns so many secret bytes.
    #[staticmethod]
    #[pyo3(signature = (curve, *, random = None))]
    fn generate(curve: &Bound<'_, PyAny>, random: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let curve: Py<Curve> = match curve.extract::<&str>() {
            Ok(name) => Py::new(curve.py(), Curve::from(polyradix::Curve::named(name).or_raise()?))?,
            Err(_) => curve.extract()?,
        };
        let inner = match random {
            Some(random) => drawn(random, |source| polyradix::SecretKey::generate_with(&curve.get().inner, source)),
            None => polyradix::SecretKey::generate(&curve.get().inner).or_raise(),
        }?;
        Ok(Self { inner, curve })
    }

    /// The signature of bytes or of a binary file. The options are those of `PublicKey.verify`, and ECDSA gives DER
    /// unless asked otherwise.
    ///
    /// The same message gives the same signature, unless it is `hedged` with the system's randomness, or with 32 bytes
    /// of `entropy`, or with 32 from your own `random`. Pure EdDSA and BIP-340 read a file twice, so it must be seekable,
    /// and must not change.
    #[pyo3(signature = (
        message, *, algorithm = None, hash = None, encoding = None, context = None, prehash = false, is_digest = false,
        low_s = false, hedged = false, entropy = None, random = None
    ))]
    fn sign(
        &self,
        message: &Bound<'_, PyAny>,
        algorithm: Option<&str>,
        hash: Option<&str>,
        encoding: Option<&str>,
        context: Option<Bytes>,
        prehash: bool,
        is_digest: bool,
        low_s: bool,
        hedged: bool,
        entropy: Option<Bytes>,
        random: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Vec<u8>> {
        if entropy.is_some() && random.is_some() {
            return Err(SignatureError::new_err("give entropy or random, not both"));
        }
        let options = Options { algorithm, hash, encoding, context, prehash, is_digest, low_s, hedged, entropy };
        let scheme = options.scheme()?;
        signature::sign(&self.inner, message, &seed(random)?.into_iter().fold(scheme, polyradix::Scheme::with_entropy))
    }

    /// The seed, or the scalar at the width of the order.
    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.inner.to_bytes())
    }

    /// The scalar by which the generator gives the public key. On Ed25519 and Ed448 it is derived from the seed.
    fn to_residue(&self, py: Python<'_>) -> Residue {
        Residue::new(self.curve.bind(py), self.inner.to_residue())
    }

    /// PKCS #8 as DER, which is encrypted if there is a `passphrase`.
    #[pyo3(signature = (*, passphrase = None))]
    fn to_der<'py>(&self, py: Python<'py>, passphrase: Option<File>) -> PyResult<Bound<'py, PyBytes>> {
        key_files::to_der(py, &polyradix::AnySecretKey::Curve(self.inner.clone()), passphrase)
    }

    /// The same as PEM.
    #[pyo3(signature = (*, passphrase = None))]
    fn to_pem<'py>(&self, py: Python<'py>, passphrase: Option<File>) -> PyResult<Bound<'py, PyString>> {
        key_files::to_pem(py, &polyradix::AnySecretKey::Curve(self.inner.clone()), passphrase)
    }

    /// The key as `ssh-keygen` writes it, which is encrypted if there is a `passphrase`.
    #[pyo3(signature = (comment = "", *, passphrase = None))]
    fn to_openssh<'py>(
        &self,
        py: Python<'py>,
        comment: &str,
        passphrase: Option<File>,
    ) -> PyResult<Bound<'py, PyString>> {
        let write = || self.inner.to_openssh(comment, passphrase.as_ref().map(|passphrase| &passphrase.0[..]));
        Ok(PyString::new(py, &py.detach(write).or_raise()?))
    }

    /// A private JSON Web Key, as text.
    #[pyo3(signature = (kid = None))]
    fn to_jwk<'py>(&self, py: Python<'py>, kid: Option<&str>) -> PyResult<Bound<'py, PyString>> {
        Ok(PyString::new(py, &self.inner.to_jwk(kid).or_raise()?))
    }

    /// The public key.
    fn public_key(&self, py: Python<'_>) -> PyResult<PublicKey> {
        PublicKey::on(self.curve.bind(py), py.detach(|| self.inner.public_key()))
    }

    /// Diffie-Hellman: x of the shared point, big-endian at the field's width. Pass it through a key derivation
    /// function. On ristretto255 and decaf448 it is the encoding of the shared element.
    ///
    /// With `cofactor`, the point is also multiplied by that (SP 800-56A). X25519 and X448 have `XdhSecretKey`.
    #[pyo3(signature = (peer, *, cofactor = false))]
    fn ecdh<'py>(&self, py: Python<'py>, peer: &PublicKey, cofactor: bool) -> PyResult<Bound<'py, PyBytes>> {
        self.check_peer(peer)?;
        let agree = if cofactor { polyradix::SecretKey::ecdh_cofactor } else { polyradix::SecretKey::ecdh };
        Ok(PyBytes::new(py, py.detach(|| agree(&self.inner, &peer.inner)).or_raise()?.as_bytes()))
    }

    /// Diffie-Hellman that gives the whole shared point.
    fn ecdh_point(&self, py: Python<'_>, peer: &PublicKey) -> PyResult<Point> {
        self.check_peer(peer)?;
        Ok(Point::new(self.curve.bind(py), py.detach(|| self.inner.ecdh_point(&peer.inner)).or_raise()?))
    }

    /// The list of the points shared with each `PublicKey`, in order. `threads` is by default one for each core.
    #[pyo3(signature = (peers, *, threads = None))]
    fn ecdh_points<'py>(&self, peers: &Bound<'py, PyAny>, threads: Option<Int<'py>>) -> PyResult<Bound<'py, PyList>> {
        let rows = batch::each_row(peers.try_iter()?, |peer| {
            let peer = peer.cast::<PublicKey>().map_err(|_| wrong_type("a PublicKey", &peer))?.get();
            // Here an error gets the index of its row, where the library would count from the start of a piece.
            self.check_peer(peer)?;
            self.inner.check_peer(&peer.inner).map(|()| peer.inner.clone()).or_raise()
        });
        let (key, pieces) = (self.inner.clone(), batch::pieces(arguments::threads(threads)?, true));
        batch::list(self.curve.bind(peers.py()), pieces, false, rows, move |peers, threads| {
            key.ecdh_points(peers, threads)
        })
    }

    /// k + t on secp256k1, as in BIP-32. The tweak is 32 big-endian bytes or a `Residue`. One that is not below the order
    /// raises `BadKeyError`, and so does a result of 0.
    fn add_tweak(&self, tweak: &Bound<'_, PyAny>) -> PyResult<Self> {
        self.tweaked(tweak, polyradix::SecretKey::add_tweak)
    }

    /// k·t, for a t other than 0.
    fn mul_tweak(&self, tweak: &Bound<'_, PyAny>) -> PyResult<Self> {
        self.tweaked(tweak, polyradix::SecretKey::mul_tweak)
    }

    /// t plus whichever of ±k has a public key with an even y, as in taproot.
    fn add_x_only_tweak(&self, tweak: &Bound<'_, PyAny>) -> PyResult<Self> {
        self.tweaked(tweak, polyradix::SecretKey::add_x_only_tweak)
    }

    fn __repr__(&self) -> String {
        format!("<SecretKey on {}>", self.inner.curve().name())
    }
}
