//! Private keys under a passphrase: PKCS #8 with PBES2, and OpenSSL's older PEM with a `DEK-Info` header.

use super::block::{Block, Content, Job, Kind, classify};
use super::write::text;
use super::{AnySecretKey, Failure, bad, choice, pem};
use crate::Error;
use crate::system::{random, wipe::Work};
use crate::text::{Advice, quoted};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use cbc::cipher::block_padding::Pkcs7;
use cbc::cipher::{BlockCipherDecrypt, BlockModeDecrypt, KeyInit, KeyIvInit};
use der::asn1::{AnyRef, OctetStringRef};
use der::{Decode, Encode};
use md5::{Digest, Md5};
use pkcs8::EncryptedPrivateKeyInfoRef;
use pkcs8::pkcs5::pbes2::{Kdf, Parameters};
use zeroize::Zeroizing;

/// The rounds of PBKDF2 that are written, as OWASP advises for SHA-256, and the most that are read.
const ROUNDS: u32 = 600_000;
const MOST_ROUNDS: u32 = 10_000_000;
/// The most bytes that scrypt may fill, over all its passes.
const MOST_SCRYPT_BYTES: u128 = 1 << 30;

pub const WRONG: &str = "the passphrase is wrong, or the encrypted key is damaged";

/// The passphrase of a key that has passed every check that needs none.
pub fn needed(passphrase: Option<&[u8]>) -> Result<&[u8], Error> {
    passphrase.map_or_else(|| bad(format!("the private key is encrypted; {}", Advice::GivePassphrase)), Ok)
}

pub fn check_new(passphrase: &[u8]) -> Result<(), Error> {
    if passphrase.is_empty() { bad("an empty passphrase would protect nothing") } else { Ok(()) }
}

pub fn too_much<T>(asked: String, limit: &str) -> Result<T, Error> {
    Err(Error::Limit(format!("the encrypted key asks for {asked}; the limit is {limit}")))
}

fn check_work(kdf: &Kdf) -> Result<(), Error> {
    match kdf {
        Kdf::Pbkdf2(kdf) if kdf.iteration_count > MOST_ROUNDS => {
            too_much(format!("{} rounds of PBKDF2", kdf.iteration_count), "10 million")
        }
        Kdf::Scrypt(kdf) => {
            let blocks = u128::from(kdf.cost_parameter) * u128::from(kdf.block_size) * u128::from(kdf.parallelization);
            match 128 * blocks {
                ..=MOST_SCRYPT_BYTES => Ok(()),
                bytes => too_much(format!("{} MiB of scrypt", bytes >> 20), "1 GiB"),
            }
        }
        _ => Ok(()),
    }
}

fn pbes2(value: AnyRef, passphrase: Option<&[u8]>) -> Result<Option<Zeroizing<Vec<u8>>>, Error> {
    let info = value.decode_as::<EncryptedPrivateKeyInfoRef>().ok();
    let Some((parameters, info)) = info.as_ref().and_then(|info| Some((info.encryption_algorithm.pbes2()?, info)))
    else {
        return bad(
            "the key is encrypted by a scheme that is not supported; convert it first with `openssl pkey -aes256`",
        );
    };
    check_work(&parameters.kdf)?;
    let mut bytes = Zeroizing::new(info.encrypted_data.as_bytes().to_vec());
    let length = parameters.decrypt_in_place(needed(passphrase)?, &mut bytes).map(<[u8]>::len);
    Ok(length.ok().map(|length| bytes.truncate(length)).map(|()| bytes))
}

/// OpenSSL's `EVP_BytesToKey` with MD5 and one round, whose salt is the start of the IV.
fn older_key(passphrase: &[u8], iv: &[u8]) -> Zeroizing<[u8; 32]> {
    let mut key = Zeroizing::new([0; 32]);
    for start in [0, 16] {
        let digest = Md5::new_with_prefix(&key[..start]).chain_update(passphrase).chain_update(&iv[..8]).finalize();
        key[start..start + 16].copy_from_slice(&digest);
    }
    key
}

/// `text` is the digits of the IV in hex, and then those of the key in base64.
fn older_with<C: BlockCipherDecrypt + KeyInit>(
    text: &str,
    passphrase: Option<&[u8]>,
) -> Result<Option<Zeroizing<Vec<u8>>>, Error> {
    let parts = || {
        let mut digits = pem::digits(text);
        let iv = base16ct::mixed::decode_vec(digits.get(..2 * C::block_size())?).ok()?;
        digits.drain(..2 * iv.len());
        Some((iv, pem::base64(digits)?))
    };
    let Some((iv, mut bytes)) = parts() else { return bad("the encrypted key's IV or its base64 is damaged") };
    let key = older_key(needed(passphrase)?, &iv);
    let cipher = cbc::Decryptor::<C>::new_from_slices(&key[..C::key_size()], &iv).expect("both have their lengths");
    let length = cipher.decrypt_padded::<Pkcs7>(&mut bytes).map(<[u8]>::len);
    Ok(length.ok().map(|length| bytes.truncate(length)).map(|()| bytes))
}

fn older(text: &str, passphrase: Option<&[u8]>) -> Result<Option<Zeroizing<Vec<u8>>>, Error> {
    let Some((cipher, rest)) = text.split_once("DEK-Info:").and_then(|(_, info)| info.split_once(',')) else {
        return bad("the encrypted key has no DEK-Info header");
    };
    match &*cipher.trim().to_ascii_uppercase() {
        "AES-128-CBC" => older_with::<aes::Aes128>(rest, passphrase),
        "AES-192-CBC" => older_with::<aes::Aes192>(rest, passphrase),
        "AES-256-CBC" => older_with::<aes::Aes256>(rest, passphrase),
        "DES-EDE3-CBC" => older_with::<des::TdesEde3>(rest, passphrase),
        other => bad(format!(
            "the key is encrypted with {}, which is not supported; convert it first with `openssl pkey -aes256`",
            quoted(other)
        )),
    }
}

/// Whether a block is encrypted, and may hold a key on a curve.
pub fn is_key(block: &Block) -> bool {
    let is_ours =
        matches!(block.content, Content::Der(_)) || choice::standard(block.label()) == Some((Job::Private, 0));
    is_ours && block.open().is_ok_and(|(kind, _)| kind == Kind::Encrypted)
}

/// The DER of the private key in such a block.
pub fn decrypt(block: &Block, passphrase: Option<&[u8]>) -> Result<Zeroizing<Vec<u8>>, Error> {
    let plain = match &block.content {
        Content::Encrypted(text) => older(text, passphrase),
        _ => pbes2(block.open()?.1, passphrase),
    }?;
    // One wrong passphrase in 256 gives a proper padding.
    let is_key =
        |der: &[u8]| AnyRef::from_der(der).and_then(classify).is_ok_and(|(kind, _)| kind.job() == Some(Job::Private));
    plain.filter(|der| is_key(der)).map_or_else(|| bad(WRONG), Ok)
}

fn encrypt(der: &[u8], passphrase: &[u8]) -> Result<Vec<u8>, Failure> {
    check_new(passphrase)?;
    let mut random_bytes = [[0; 16]; 2];
    random::fill(random_bytes.as_flattened_mut())?;
    let [salt, iv] = random_bytes;
    let parameters = Parameters::generate_pbkdf2_sha256_aes256cbc(ROUNDS, &salt, iv).expect("they are in range");
    let mut buffer = Zeroizing::new([der, &[0; 16]].concat());
    let data = parameters.encrypt_in_place(passphrase, &mut buffer, der.len()).expect("there is room for the padding");
    let encrypted_data = OctetStringRef::new(data)?;
    Ok(EncryptedPrivateKeyInfoRef { encryption_algorithm: parameters.into(), encrypted_data }.to_der()?)
}

impl AnySecretKey {
    /// Reads a file as [`AnySecretKey::decode`] does. If it has only encrypted keys, the first is opened with the passphrase.
    ///
    /// ```
    /// use polyradix::{AnySecretKey, Curve, SecretKey};
    ///
    /// let key = AnySecretKey::Curve(SecretKey::generate(&Curve::named("P-256")?)?);
    /// let file = key.to_encrypted_pem(b"correct horse")?;
    /// assert_eq!(AnySecretKey::decode_with_passphrase(file.as_bytes(), b"correct horse")?.public_key(), key.public_key());
    /// # Ok::<(), polyradix::Error>(())
    /// ```
    pub fn decode_with_passphrase(file: &[u8], passphrase: &[u8]) -> Result<Self, Error> {
        Self::decode_under(file, None, Some(passphrase))
    }

    /// Encrypted PKCS #8 as DER, with AES-256-CBC and 600,000 rounds of PBKDF2 over SHA-256.
    pub fn to_encrypted_der(&self, passphrase: &[u8]) -> Result<Vec<u8>, Error> {
        Work::Key.wiped(|| encrypt(&self.to_der()?, passphrase).map_err(|Failure(error)| error))
    }

    /// The same as PEM.
    pub fn to_encrypted_pem(&self, passphrase: &[u8]) -> Result<String, Error> {
        Ok(text("ENCRYPTED PRIVATE KEY", &self.to_encrypted_der(passphrase)?))
    }
}
