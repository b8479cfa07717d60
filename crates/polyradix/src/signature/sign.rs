//! Signing: a nonce is drawn from the message, multiplied by the generator, and then made into a signature.

use super::message::Message;
use super::nonces::Nonces;
use super::scheme::Kind;
use super::{Scheme, bip340, ecdsa, malformed};
use crate::keys::Operation;
use crate::multiply::batch::{CHUNK, PIECE};
use crate::system::random::seed;
use crate::system::threads::{Batch, PieceSize, in_rounds};
use crate::system::wipe::Work;
use crate::{Error, Point, SecretKey, SecretScalar};
use alloc::format;
use alloc::vec;
use alloc::vec::Vec;
use polyradix_engine::kernels::Wiped;
use polyradix_engine::limbs::Words;

use alloc::borrow::Cow;

use zeroize::Zeroizing;

/// The nonces that are tried for one signature. Only on a tiny curve does any fail.
const ATTEMPTS: usize = 1000;

/// A signature whose nonce has been drawn.
pub(super) struct Draft<'a> {
    key: &'a SecretKey,
    scheme: Cow<'a, Scheme>,
    kind: Kind,
    /// The nonce, which [`invert`] replaces by its inverse for ECDSA.
    factor: Zeroizing<Words>,
    kept: Kept,
}

enum Kept {
    /// Nothing, so it is read again.
    Nothing,
    Prehash(Vec<u8>),
    /// Its digest, and the nonces that come next.
    Digest(Words, Nonces),
}

impl<'a> Draft<'a> {
    pub fn new(key: &'a SecretKey, mut message: Message, scheme: &'a Scheme) -> Result<Self, Error> {
        let own = key.usage().scheme(Operation::Sign, scheme)?;
        let scheme = &*own;
        let (curve, kind) = (key.curve(), scheme.kind(key.curve())?);
        let (nonce, kept) = match kind {
            Kind::Bip340 => match bip340::digest(curve, message.by_ref(), scheme)? {
                Some(digest) => (bip340::nonce(key, Message::Bytes(&digest), scheme)?, Kept::Prehash(digest)),
                None => (bip340::nonce(key, message, scheme)?, Kept::Nothing),
            },
            Kind::EdDsa(edwards) => match edwards.prehash(curve, message.by_ref(), scheme)? {
                Some(digest) => (edwards.nonce(key, Message::Bytes(&digest), scheme)?, Kept::Prehash(digest)),
                None => (edwards.nonce(key, message, scheme)?, Kept::Nothing),
            },
            Kind::Ecdsa | Kind::Sm2 => {
                let prefix = if kind == Kind::Sm2 { ecdsa::sm2_prefix(key.point(), scheme)? } else { [].into() };
                let (e, entropy) = (ecdsa::digest(kind, curve, &prefix, message, scheme)?, scheme.entropy()?);
                // One nonce in both kinds of signature would give the key away.
                let label: &[u8] = if kind == Kind::Sm2 { b"SM2" } else { b"" };
                let hash = scheme.hash(kind).unwrap_or_default().for_nonces();
                let entropy = entropy.as_slice().as_flattened();
                let mut nonces = Nonces::new(hash, key.residue(), &e, curve.order_bytes(), entropy, label);
                (nonces.next(curve.subgroup()?), Kept::Digest(e, nonces))
            }
        };
        Ok(Self { key, scheme: own, kind, factor: Zeroizing::new(nonce), kept })
    }

    fn nonce(&self) -> SecretScalar {
        SecretScalar::from_words(&self.factor[..], self.key.curve().order_bytes())
    }

    /// The point of the nonce, for a draft that is not in a batch.
    pub fn commit(&mut self) -> Result<Point, Error> {
        let r = self.key.curve().generator()?.mul_unwiped(&self.nonce());
        invert(core::slice::from_mut(self)).map(|()| r)
    }

    /// The signature, from the point of the nonce and the same message as before.
    pub fn finish(&mut self, mut r: Point, message: Message) -> Result<Vec<u8>, Error> {
        let Self { key, kind, .. } = *self;
        for _ in 0..ATTEMPTS {
            let scheme = &*self.scheme;
            // R is finite, and from here on nothing asks a secret whether it is.
            r = r.known_finite();
            match (kind, &mut self.kept) {
                (_, Kept::Digest(e, nonces)) => match ecdsa::sign(kind, key, e, &self.factor, r.raw(), scheme)? {
                    Some(signature) => return Ok(signature),
                    None => *self.factor = nonces.next(key.curve().subgroup()?),
                },
                (Kind::EdDsa(edwards), Kept::Prehash(digest)) => {
                    return edwards.sign(key, &self.factor, &r, Message::Bytes(digest), scheme);
                }
                (Kind::EdDsa(edwards), _) => return edwards.sign(key, &self.factor, &r, message, scheme),
                (_, Kept::Prehash(digest)) => return bip340::sign(key, &self.factor, &r, Message::Bytes(digest)),
                _ => return bip340::sign(key, &self.factor, &r, message),
            }
            r = self.commit()?;
        }
        malformed(format!("the curve {} is too small to sign this message", key.curve().name()))
    }
}

/// Gives each draft of ECDSA the inverse of its nonce, with one inversion for all. They are on one curve.
fn invert(drafts: &mut [Draft]) -> Result<(), Error> {
    let mut factors = Zeroizing::new(Vec::with_capacity(drafts.len()));
    factors.extend(drafts.iter().filter(|draft| draft.kind == Kind::Ecdsa).map(|draft| *draft.factor));
    if !factors.is_empty() {
        drafts[0].key.curve().subgroup()?.modular.invert_each(&mut factors);
    }
    for (draft, inverse) in drafts.iter_mut().filter(|draft| draft.kind == Kind::Ecdsa).zip(factors.iter()) {
        *draft.factor = *inverse;
    }
    Ok(())
}

impl SecretKey {
    /// Signs a message, in constant time. Unless the scheme is hedged, the same message gives the same signature: ECDSA
    /// and SM2 take their nonces from RFC 6979.
    ///
    /// ```
    /// use polyradix::{Algorithm, Curve, Scheme, SecretKey};
    ///
    /// let key = SecretKey::generate(&Curve::named("P-384")?)?;
    /// let scheme = Scheme::default().with_algorithm(Algorithm::Es384);
    /// let signature = key.sign(b"pay 10", &scheme)?;
    /// assert_eq!(signature.len(), 96);
    /// key.public_key().verify(b"pay 10", &signature, &scheme)?;
    /// # Ok::<(), polyradix::Error>(())
    /// ```
    pub fn sign(&self, message: &[u8], scheme: &Scheme) -> Result<Vec<u8>, Error> {
        self.curve().generator_work().wiped(|| {
            let mut draft = Draft::new(self, Message::Bytes(message), scheme)?;
            draft.commit().and_then(|r| draft.finish(r, Message::Bytes(message)))
        })
    }

    /// The same, [hedged](Scheme::with_hedging) with 32 bytes from your own source, whatever the scheme says of that.
    pub fn sign_with(
        &self,
        message: &[u8],
        scheme: &Scheme,
        random: impl FnMut(&mut [u8]) -> Result<(), Error>,
    ) -> Result<Vec<u8>, Error> {
        self.sign(message, &scheme.clone().with_entropy(seed(random)?))
    }

    /// Nothing, if this key signs under `scheme`.
    pub fn check_scheme(&self, scheme: &Scheme) -> Result<(), Error> {
        self.usage().scheme(Operation::Sign, scheme)?.check(self.curve())
    }
}

/// The first step of a signature alone, for a benchmark to time.
pub fn draw_nonce(key: &SecretKey, message: &[u8], scheme: &Scheme) -> Result<(), Error> {
    Draft::new(key, Message::Bytes(message), scheme).map(drop)
}

/// [`SecretKey::sign`] for each key and message, in order, on this many threads; 0 is one for each core. The keys may be
/// on different curves.
///
/// The rows share their inversions, and with AVX-512 IFMA eight run at once. It is constant-time as a single call is.
pub fn sign_batch(items: &[(&SecretKey, &[u8])], scheme: &Scheme, threads: usize) -> Result<Vec<Vec<u8>>, Error> {
    in_rounds(Batch::of(items.len()), threads, PieceSize { most: CHUNK, ..PIECE }, |rows| {
        Work::Key.wiped(|| sign_piece(&items[rows], &|_| scheme))
    })
}

/// [`SecretKey::sign_with`] likewise. The source is called once for each row, in order and on the calling thread.
pub fn sign_batch_with(
    items: &[(&SecretKey, &[u8])],
    scheme: &Scheme,
    threads: usize,
    mut random: impl FnMut(&mut [u8]) -> Result<(), Error>,
) -> Result<Vec<Vec<u8>>, Error> {
    let mut entropy = Zeroizing::new(vec![[0; 32]; items.len()]);
    entropy.iter_mut().try_for_each(|bytes| random(bytes))?;
    in_rounds(Batch::of(items.len()), threads, PieceSize { most: CHUNK, ..PIECE }, |rows| {
        let schemes: Vec<_> = entropy[rows.clone()].iter().map(|&bytes| scheme.clone().with_entropy(bytes)).collect();
        Work::Key.wiped(|| sign_piece(&items[rows], &|i| &schemes[i]))
    })
}

fn sign_piece<'a>(
    items: &[(&'a SecretKey, &[u8])],
    scheme_of: &dyn Fn(usize) -> &'a Scheme,
) -> Result<Vec<Vec<u8>>, Error> {
    let (mut signatures, mut waiting): (_, Vec<_>) = (vec![Vec::new(); items.len()], (0..items.len()).collect());
    while let Some(curve) = waiting.first().map(|&i| items[i].0.curve()) {
        // An equal curve without the name may write its points in another way.
        let is_same = |other: &crate::Curve| curve == other && curve.oid() == other.oid();
        let places: Vec<_> = waiting.extract_if(.., |i| is_same(items[*i].0.curve())).collect();
        let mut drafts = Wiped::with_capacity(places.len());
        for &i in &places {
            drafts.push(Draft::new(items[i].0, Message::Bytes(items[i].1), scheme_of(i))?);
        }
        let points = curve.generator()?.mul_batch(&drafts.iter().map(Draft::nonce).collect::<Vec<_>>(), 1)?;
        invert(&mut drafts)?;
        for ((&i, draft), r) in places.iter().zip(drafts.iter_mut()).zip(points) {
            signatures[i] = draft.finish(r, Message::Bytes(items[i].1))?;
        }
    }
    Ok(signatures)
}
