//! Keys to and from OpenSSH's forms. The `ssh-key` crate reads and writes those, and does no arithmetic.

use crate::keys::file::{MISMATCH, encrypted};
use crate::system::{random, wipe::Work};
use crate::text::{decode_base64, quoted};
use crate::{Curve, Error, PublicKey, SecretKey};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use ssh_key::encoding::{Decode, Decoder};
use ssh_key::private::{EcdsaKeypair, Ed25519Keypair, Ed25519PrivateKey, KeypairData};
use ssh_key::public::{EcdsaPublicKey, Ed25519PublicKey, KeyData};
use ssh_key::{Cipher, Kdf, LineEnding, PrivateKey};
use zeroize::Zeroizing;

/// The rounds of bcrypt that are written, as by `ssh-keygen`, and the most that are read, which take about a minute.
const ROUNDS: u32 = 24;
const MOST_ROUNDS: u32 = 10_000;

fn bad<T>(message: String) -> Result<T, Error> {
    Err(Error::Key(message))
}

fn malformed(error: ssh_key::Error) -> Error {
    Error::Key(format!("the OpenSSH key is malformed: {error}"))
}

pub(super) fn from_data(data: &KeyData) -> Result<PublicKey, Error> {
    match data {
        KeyData::Ed25519(key) => PublicKey::from_bytes(&Curve::named("Ed25519")?, &key.0),
        KeyData::Ecdsa(key) => PublicKey::from_bytes(&Curve::named(key.curve().as_str())?, key.as_sec1_bytes()),
        KeyData::Certificate(_) => bad("the OpenSSH key is a certificate, which is not supported".into()),
        other => {
            bad(format!("the OpenSSH key has the type {}, which is not supported", quoted(other.algorithm().as_str())))
        }
    }
}

pub(super) fn to_data(key: &PublicKey) -> Result<KeyData, Error> {
    let (curve, bytes) = (key.curve(), key.point().to_bytes()?);
    match curve.name() {
        "Ed25519" if curve.is_named() => {
            Ed25519PublicKey::try_from(&bytes[..]).map(KeyData::Ed25519).map_err(malformed)
        }
        "P-256" | "P-384" | "P-521" if curve.is_named() => {
            EcdsaPublicKey::from_sec1_bytes(&bytes).map(KeyData::Ecdsa).map_err(malformed)
        }
        name => bad(format!("OpenSSH has keys only on Ed25519, P-256, P-384 and P-521, and this one is on {name}")),
    }
}

/// Whether a word names a type of key.
pub(super) fn is_type(word: &str) -> bool {
    let families = ["ssh-ed25519", "ssh-rsa", "ssh-dss", "ecdsa-sha2-", "sk-ssh-ed25519", "sk-ecdsa-sha2-"];
    families.iter().any(|family| word.starts_with(family)) && !word.contains(',')
}

/// The key after its type. What follows is a comment.
pub(super) fn parse(kind: &str, digits: &str) -> Result<KeyData, Error> {
    let bytes = decode_base64(digits).ok_or_else(|| Error::Key("the OpenSSH key is not base64".into()))?;
    match ssh_key::PublicKey::from_bytes(&bytes).map_err(malformed)?.key_data() {
        data if data.is_certificate() || data.algorithm().as_str() == kind => Ok(data.clone()),
        _ => bad(format!("the OpenSSH key is not of the type {} that stands before it", quoted(kind))),
    }
}

/// The lines that are no comments, each with its number.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines =
        text.lines().flat_map(|line| line.split('\r')).map(|line| line.trim_matches(['\u{feff}', '\0', '\x1a']).trim());
    (1..).zip(lines).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

/// The key of a `.pub` file, if the text has a line with an OpenSSH key.
pub(crate) fn read_public(text: &str) -> Option<Result<PublicKey, Error>> {
    let words = lines(text).map(|(_, line)| line.split_whitespace().collect::<Vec<_>>());
    let with_keys: Vec<_> = words.filter(|words| words.iter().any(|word| is_type(word))).collect();
    Some(match &with_keys[..] {
        [] => return None,
        [words] if is_type(words[0]) => {
            let digits = words.get(1).map_or("", |digits| digits.trim_end_matches(['"', '\'']));
            parse(words[0], digits).and_then(|data| from_data(&data))
        }
        [_] => {
            bad("the OpenSSH key has principals or options before it, which only a signature of OpenSSH can keep to"
                .into())
        }
        several => bad(format!("the file has {} OpenSSH keys; keep the line of one", several.len())),
    })
}

/// The rounds that the header asks for. The `ssh-key` crate has a higher limit, beyond which it calls a key malformed.
fn rounds(bytes: &[u8]) -> Option<u32> {
    let mut header = Decoder::from_bytes(bytes.strip_prefix(b"openssh-key-v1\0")?).ok()?;
    let [_cipher, _kdf, options] = [(); 3].map(|()| Vec::<u8>::decode(&mut header).ok());
    options?.last_chunk().copied().map(u32::from_be_bytes)
}

pub(crate) fn read_secret(bytes: &[u8], passphrase: Option<&[u8]>) -> Result<SecretKey, Error> {
    if let Some(rounds) = rounds(bytes).filter(|&rounds| rounds > MOST_ROUNDS) {
        return encrypted::too_much(format!("{rounds} rounds of bcrypt"), "10,000");
    }
    let mut file = PrivateKey::from_bytes(bytes).map_err(malformed)?;
    let stated = from_data(file.public_key().key_data())?;
    if file.is_encrypted() {
        if file.cipher() == Cipher::TdesCbc {
            return bad(
                "the OpenSSH key is encrypted with 3DES; renew its passphrase first with `ssh-keygen -p`".into()
            );
        }
        file = file.decrypt(encrypted::needed(passphrase)?).or_else(|_| bad(encrypted::WRONG.into()))?;
    }
    let key = match file.key_data() {
        KeypairData::Ed25519(pair) => SecretKey::from_bytes(stated.curve(), pair.private.as_ref()),
        KeypairData::Ecdsa(pair) => SecretKey::from_bytes(stated.curve(), pair.private_key_bytes()),
        _ => bad(MISMATCH.into()),
    }?;
    if key.public_key() == stated { Ok(key) } else { bad(MISMATCH.into()) }
}

fn keypair(key: &SecretKey) -> Result<KeypairData, Error> {
    fn sized<const N: usize>(bytes: &[u8]) -> &[u8; N] {
        bytes.as_array().expect("a key has the length of its order")
    }
    let bytes = key.to_bytes();
    Ok(match to_data(&key.public_key())? {
        KeyData::Ed25519(public) => {
            Ed25519Keypair { public, private: Ed25519PrivateKey::from_bytes(sized(&bytes)) }.into()
        }
        KeyData::Ecdsa(EcdsaPublicKey::NistP256(public)) => {
            EcdsaKeypair::NistP256 { public, private: (*sized(&bytes)).into() }.into()
        }
        KeyData::Ecdsa(EcdsaPublicKey::NistP384(public)) => {
            EcdsaKeypair::NistP384 { public, private: (*sized(&bytes)).into() }.into()
        }
        KeyData::Ecdsa(EcdsaPublicKey::NistP521(public)) => {
            EcdsaKeypair::NistP521 { public, private: (*sized(&bytes)).into() }.into()
        }
        _ => unreachable!("no other key is converted"),
    })
}

fn check_comment(comment: &str) -> Result<(), Error> {
    if comment.contains(char::is_control) { bad("a key's comment must be one line of text".into()) } else { Ok(()) }
}

impl SecretKey {
    /// The private key as `ssh-keygen` writes it. With a passphrase it is encrypted, by AES-256-CTR and 24 rounds of bcrypt.
    pub fn to_openssh(&self, comment: &str, passphrase: Option<&[u8]>) -> Result<Zeroizing<String>, Error> {
        check_comment(comment)?;
        Work::Key.wiped(|| {
            let mut file = PrivateKey::new(keypair(self)?, comment).map_err(malformed)?;
            if let Some(passphrase) = passphrase {
                encrypted::check_new(passphrase)?;
                let [a, b, c, d, salt @ ..] = random::seed(random::fill)?;
                let (kdf, check) =
                    (Kdf::Bcrypt { salt: salt[..16].into(), rounds: ROUNDS }, u32::from_be_bytes([a, b, c, d]));
                file = file.encrypt_with(Cipher::Aes256Ctr, kdf, check, passphrase).map_err(malformed)?;
            }
            file.to_openssh(LineEnding::LF).map_err(malformed)
        })
    }
}

impl PublicKey {
    /// The line of a `.pub` file, without its end.
    pub fn to_openssh(&self, comment: &str) -> Result<String, Error> {
        check_comment(comment)?;
        ssh_key::PublicKey::new(to_data(self)?, comment).to_openssh().map_err(malformed)
    }

    /// What `ssh-keygen -l` prints: `SHA256:` and a digest.
    pub fn openssh_fingerprint(&self) -> Result<String, Error> {
        Ok(to_data(self)?.fingerprint(ssh_key::HashAlg::Sha256).to_string())
    }
}
