//! The oblivious pseudorandom functions of RFC 9497, in all three modes and on all five suites.
//!
//! Whatever needs a fresh secret takes a function that draws it, such as `Scalar::generate`. Nothing here needs `std`.

extern crate alloc;

use alloc::vec::Vec;
use polyradix::typed::{self, AffinePoint, Curve, Point};
use polyradix::{decaf448, p256, p384, p521, ristretto255};
use sha2::digest::{Digest, ExtendableOutput};
use zeroize::Zeroizing;

pub type Scalar<S> = typed::Scalar<<S as Curve>::Order>;

/// The curve brings its own hashing to points and scalars, so a suite adds only a name and a plain hash.
pub trait Suite: Curve {
    const NAME: &str;

    fn hash(message: &[u8]) -> Vec<u8>;
}

macro_rules! suite {
    ($Curve:ty, $name:literal, |$message:ident| $hash:expr) => {
        impl Suite for $Curve {
            const NAME: &str = $name;

            fn hash($message: &[u8]) -> Vec<u8> {
                $hash.to_vec()
            }
        }
    };
}

suite!(p256::P256, "P256-SHA256", |message| sha2::Sha256::digest(message));
suite!(p384::P384, "P384-SHA384", |message| sha2::Sha384::digest(message));
suite!(p521::P521, "P521-SHA512", |message| sha2::Sha512::digest(message));
suite!(ristretto255::Ristretto255, "ristretto255-SHA512", |message| sha2::Sha512::digest(message));
suite!(decaf448::Decaf448, "decaf448-SHAKE256", |message| {
    let mut output = [0; 64];
    shake::Shake256::digest_xof(message, &mut output);
    output
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The client learns the output and the server learns nothing.
    Oprf = 0,
    /// The server also proves that it used the key that it published.
    Voprf = 1,
    /// The output also depends on an `info` that both sides know. In the other modes that must be empty.
    Poprf = 2,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Error {
    /// Bytes that are no scalar, or randomness that failed.
    Library(polyradix::Error),
    Input(&'static str),
    /// The answer does not come from the key that the client expects.
    Proof,
}

impl From<polyradix::Error> for Error {
    fn from(error: polyradix::Error) -> Self {
        Self::Library(error)
    }
}

/// Reads an element off the wire, where only the compressed form is allowed.
pub fn decode_element<S: Suite>(bytes: &[u8]) -> Result<AffinePoint<S>, Error> {
    let mut encoding = S::Compressed::default();
    if bytes.len() != encoding.as_ref().len() {
        return Err(Error::Input("an element has the wrong length"));
    }
    encoding.as_mut().copy_from_slice(bytes);
    not_identity(
        AffinePoint::from_bytes(&encoding).into_option().ok_or(Error::Input("an element is not in the group"))?,
    )
}

fn not_identity<S: Suite>(p: AffinePoint<S>) -> Result<AffinePoint<S>, Error> {
    if p == AffinePoint::identity() { Err(Error::Input("an element is the identity")) } else { Ok(p) }
}

fn two_bytes(n: usize) -> Result<[u8; 2], Error> {
    u16::try_from(n).map(u16::to_be_bytes).map_err(|_| Error::Input("a length is above 65,535"))
}

/// Each part behind its length, and then the label.
fn framed(parts: &[&[u8]], label: &[u8]) -> Result<Vec<u8>, Error> {
    // With all its room from the start, it leaves no copy of a secret part behind as it grows.
    let mut bytes = Vec::with_capacity(parts.iter().map(|part| 2 + part.len()).sum::<usize>() + label.len());
    for part in parts {
        bytes.extend(two_bytes(part.len())?);
        bytes.extend_from_slice(part);
    }
    bytes.extend_from_slice(label);
    Ok(bytes)
}

impl Mode {
    fn tag<S: Suite>(self, purpose: &str) -> Vec<u8> {
        [purpose.as_bytes(), b"OPRFV1-", &[self as u8], b"-", S::NAME.as_bytes()].concat()
    }

    fn hash_to_group<S: Suite>(self, input: &[u8]) -> Result<Point<S>, Error> {
        two_bytes(input.len())?;
        let p = Point::hash_to_curve(input, &self.tag::<S>("HashToGroup-"))?;
        if p == Point::identity() { Err(Error::Input("the input is hashed to the identity")) } else { Ok(p) }
    }

    fn hash_to_scalar<S: Suite>(self, message: &[u8]) -> Result<Scalar<S>, Error> {
        Ok(Scalar::<S>::hash_to_scalar(message, &self.tag::<S>("HashToScalar-"))?)
    }

    /// What the `info` adds to the key, in the mode that has one.
    fn tweak<S: Suite>(self, info: &[u8]) -> Result<Option<Scalar<S>>, Error> {
        match self {
            Self::Poprf => self.hash_to_scalar::<S>(&[b"Info", &framed(&[info], b"")?[..]].concat()).map(Some),
            _ if info.is_empty() => Ok(None),
            _ => Err(Error::Input("only the mode POPRF takes an info")),
        }
    }

    fn output<S: Suite>(self, input: &[u8], info: &[u8], element: &AffinePoint<S>) -> Result<Vec<u8>, Error> {
        let element = Zeroizing::new(element.to_bytes());
        let parts: &[&[u8]] =
            if self == Self::Poprf { &[input, info, element.as_ref()] } else { &[input, element.as_ref()] };
        Ok(S::hash(&Zeroizing::new(framed(parts, b"Finalize")?)))
    }
}

/// That one secret takes the generator to `key`, and each point of `from` to that of `to`. All of it is public.
struct Statement<'a, S: Suite> {
    mode: Mode,
    key: AffinePoint<S>,
    from: &'a [AffinePoint<S>],
    to: &'a [AffinePoint<S>],
}

#[derive(Clone, Copy, Debug)]
pub struct Proof<S: Suite> {
    challenge: Scalar<S>,
    response: Scalar<S>,
}

impl<S: Suite> Proof<S> {
    pub fn to_bytes(self) -> Vec<u8> {
        [self.challenge.to_bytes().as_ref(), self.response.to_bytes().as_ref()].concat()
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        let (challenge, response) = bytes.split_at(bytes.len() / 2);
        Ok(Self { challenge: Scalar::<S>::decode(challenge)?, response: Scalar::<S>::decode(response)? })
    }
}

impl<'a, S: Suite> Statement<'a, S> {
    /// POPRF divides by its key, so there the key takes the evaluated elements to the blinded ones.
    fn new(mode: Mode, key: AffinePoint<S>, blinded: &'a [AffinePoint<S>], evaluated: &'a [AffinePoint<S>]) -> Self {
        let (from, to) = if mode == Mode::Poprf { (evaluated, blinded) } else { (blinded, evaluated) };
        Self { mode, key, from, to }
    }

    /// The factors that fold a whole batch into one pair of points.
    fn weights(&self, key: &[u8]) -> Result<Vec<Scalar<S>>, Error> {
        let seed = framed(&[&S::hash(&framed(&[key, &self.mode.tag::<S>("Seed-")], b"")?)], b"")?;
        let weight = |(i, (from, to)): (usize, (&AffinePoint<S>, &AffinePoint<S>))| {
            let pair = framed(&[from.to_bytes().as_ref(), to.to_bytes().as_ref()], b"Composite")?;
            self.mode.hash_to_scalar::<S>(&[&seed[..], &two_bytes(i)?, &pair].concat())
        };
        self.from.iter().zip(self.to).enumerate().map(weight).collect()
    }

    fn challenge(&self, key: &[u8], points: [Point<S>; 4]) -> Result<Scalar<S>, Error> {
        let affine = Point::to_affine_batch(&points);
        let [m, z, t2, t3] = core::array::from_fn(|i| affine[i].to_bytes());
        self.mode.hash_to_scalar::<S>(&framed(&[key, m.as_ref(), z.as_ref(), t2.as_ref(), t3.as_ref()], b"Challenge")?)
    }

    fn prove(&self, secret: &Scalar<S>, nonce: &Scalar<S>) -> Result<Proof<S>, Error> {
        let key = self.key.to_bytes();
        let m = AffinePoint::sum_vartime(self.from, &self.weights(key.as_ref())?, 1)?;
        let challenge = self.challenge(key.as_ref(), [m, m * secret, Point::mul_by_generator(nonce), m * nonce])?;
        Ok(Proof { challenge, response: nonce - challenge * secret })
    }

    fn verify(&self, proof: &Proof<S>) -> Result<(), Error> {
        let (key, factors) = (self.key.to_bytes(), [proof.response, proof.challenge]);
        let weights = self.weights(key.as_ref())?;
        let m = AffinePoint::sum_vartime(self.from, &weights, 1)?;
        let z = AffinePoint::sum_vartime(self.to, &weights, 1)?;
        let t2 = AffinePoint::sum_vartime(&[AffinePoint::generator(), self.key], &factors, 1)?;
        let t3 = Point::sum_vartime(&[m, z], &factors, 1)?;
        if self.challenge(key.as_ref(), [m, z, t2, t3])? == proof.challenge { Ok(()) } else { Err(Error::Proof) }
    }
}

/// The server's reply to a batch. It has a proof in every mode but OPRF.
#[derive(Clone, Debug)]
pub struct Answer<S: Suite> {
    pub elements: Vec<AffinePoint<S>>,
    pub proof: Option<Proof<S>>,
}

pub struct Server<S: Suite> {
    mode: Mode,
    secret: Zeroizing<Scalar<S>>,
    public_key: AffinePoint<S>,
}

impl<S: Suite> Server<S> {
    pub fn new(mode: Mode, secret: Scalar<S>) -> Result<Self, Error> {
        let public_key = not_identity(Point::mul_by_generator(&secret).to_affine())?;
        Ok(Self { mode, secret: Zeroizing::new(secret), public_key })
    }

    /// The RFC's `DeriveKeyPair`, from 32 or more secret random bytes.
    pub fn derive(mode: Mode, seed: &[u8], key_info: &[u8]) -> Result<Self, Error> {
        if seed.len() < 32 {
            return Err(Error::Input("a seed has at least 32 bytes"));
        }
        for counter in 0..=u8::MAX {
            let message = Zeroizing::new([seed, &framed(&[key_info], &[counter])?].concat());
            let secret = Scalar::<S>::hash_to_scalar(&message, &mode.tag::<S>("DeriveKeyPair"))?;
            if secret != Scalar::<S>::ZERO {
                return Self::new(mode, secret);
            }
        }
        Err(Error::Input("the seed gives no key"))
    }

    pub fn public_key(&self) -> AffinePoint<S> {
        self.public_key
    }

    /// The key that goes with the `info`, and what an element is multiplied by.
    fn key_and_factor(&self, info: &[u8]) -> Result<[Zeroizing<Scalar<S>>; 2], Error> {
        let Some(tweak) = self.mode.tweak::<S>(info)? else { return Ok([self.secret.clone(), self.secret.clone()]) };
        let key = *self.secret + tweak;
        let inverse = key.invert().into_option().ok_or(Error::Input("the info cancels the key"))?;
        Ok([key, inverse].map(Zeroizing::new))
    }

    /// Answers a batch of blinded elements, with one proof for all. **A `nonce` that repeats gives the key away.**
    pub fn blind_evaluate(
        &self,
        blinded: &[AffinePoint<S>],
        info: &[u8],
        nonce: impl FnOnce() -> Result<Scalar<S>, polyradix::Error>,
    ) -> Result<Answer<S>, Error> {
        blinded.iter().try_for_each(|&p| not_identity(p).map(drop))?;
        let [key, factor] = self.key_and_factor(info)?;
        let elements = AffinePoint::mul_each(blinded, &factor, 1);
        let public_key = match self.mode {
            Mode::Oprf => return Ok(Answer { elements, proof: None }),
            Mode::Voprf => self.public_key,
            Mode::Poprf => Point::mul_by_generator(&key).to_affine(),
        };
        let proof = Statement::new(self.mode, public_key, blinded, &elements).prove(&key, &Zeroizing::new(nonce()?))?;
        Ok(Answer { elements, proof: Some(proof) })
    }

    /// The output for an input that the server knows.
    pub fn evaluate(&self, input: &[u8], info: &[u8]) -> Result<Vec<u8>, Error> {
        let [_, factor] = self.key_and_factor(info)?;
        self.mode.output(input, info, &(self.mode.hash_to_group::<S>(input)? * *factor).to_affine())
    }
}

/// What a client keeps of an input until the answer comes. Only the `element` is sent.
pub struct Request<S: Suite> {
    input: Zeroizing<Vec<u8>>,
    blind: Zeroizing<Scalar<S>>,
    pub element: AffinePoint<S>,
}

pub struct Client<S: Suite> {
    pub mode: Mode,
    /// Every mode but OPRF needs it.
    pub server_key: Option<AffinePoint<S>>,
}

impl<S: Suite> Client<S> {
    pub fn blind(
        &self,
        input: &[u8],
        blind: impl FnOnce() -> Result<Scalar<S>, polyradix::Error>,
    ) -> Result<Request<S>, Error> {
        let blind = Zeroizing::new(blind()?);
        let element = not_identity((self.mode.hash_to_group::<S>(input)? * *blind).to_affine())?;
        Ok(Request { input: Zeroizing::new(input.to_vec()), blind, element })
    }

    /// The output for each request, once the proof has been checked.
    pub fn finalize(&self, requests: &[Request<S>], answer: &Answer<S>, info: &[u8]) -> Result<Vec<Vec<u8>>, Error> {
        let tweak = self.mode.tweak::<S>(info)?;
        if self.mode != Mode::Oprf {
            let key = self.server_key.ok_or(Error::Input("this mode needs the server's public key"))?;
            let key = not_identity(tweak.map_or(key, |tweak| (Point::mul_by_generator(&tweak) + key).to_affine()))?;
            let blinded: Vec<_> = requests.iter().map(|request| request.element).collect();
            Statement::new(self.mode, key, &blinded, &answer.elements).verify(&answer.proof.ok_or(Error::Proof)?)?;
        }
        self.unblind(requests, &answer.elements, info)
    }

    /// The same with no check of a proof, which is all that the mode OPRF needs. A program that calls only this links no sums.
    pub fn unblind(
        &self,
        requests: &[Request<S>],
        evaluated: &[AffinePoint<S>],
        info: &[u8],
    ) -> Result<Vec<Vec<u8>>, Error> {
        if requests.len() != evaluated.len() {
            return Err(Error::Input("the answer must have one element for each request"));
        }
        evaluated.iter().try_for_each(|&p| not_identity(p).map(drop))?;
        let mut inverses = Zeroizing::new(requests.iter().map(|request| *request.blind).collect::<Vec<_>>());
        Scalar::<S>::batch_invert(&mut inverses);
        let unblinded = Zeroizing::new(evaluated.iter().zip(&*inverses).map(|(p, k)| p * k).collect::<Vec<_>>());
        let unblinded = Zeroizing::new(Point::to_affine_batch(&unblinded));
        requests.iter().zip(&*unblinded).map(|(request, p)| self.mode.output(&request.input, info, p)).collect()
    }
}
