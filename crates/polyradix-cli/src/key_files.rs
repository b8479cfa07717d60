//! Reading and writing the files of keys.

use crate::arguments::{is_stdin, read_key_file};
use crate::output::{Stdout, create_private};
use crate::passphrase::{Passphrase, PassphraseArgs};
use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use encoding_rs_io::DecodeReaderBytes;
use polyradix::text::{Advice, Radix, decode_hex_vartime};
use polyradix::{Algorithm, AnyPublicKey, AnySecretKey, Curve, Error, KeySet, PublicKey, TrustedCurves};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use zeroize::Zeroizing;

/// What `decode` finds in a key file.
pub fn load_key<K>(path: &Path, decode: impl FnOnce(&[u8]) -> Result<K>) -> Result<K> {
    read_key_file(path).and_then(|file| decode(&file)).with_context(|| format!("key file {}", path.display()))
}

pub struct Opened {
    pub key: AnySecretKey,
    /// Only if the key was encrypted.
    pub passphrase: Option<Passphrase>,
}

/// The private key in the contents of the file at `path`. The passphrase is asked for only if it is needed.
pub fn open_secret(path: &Path, file: &[u8], kid: Option<&str>, source: &PassphraseArgs) -> Result<Opened> {
    let error = match AnySecretKey::decode(file, kid) {
        Err(error) if error.to_string().contains(Advice::GivePassphrase.as_str()) => error,
        found => return Ok(Opened { key: found?, passphrase: None }),
    };
    ensure!(kid.is_none(), "the file is no JSON Web Key, so its key has no kid");
    let passphrase = source.of_key(path)?.ok_or(error)?;
    Ok(Opened { key: AnySecretKey::decode_with_passphrase(file, &passphrase)?, passphrase: Some(passphrase) })
}

pub fn load_secret(path: &Path, kid: Option<&str>, source: &PassphraseArgs) -> Result<AnySecretKey> {
    load_key(path, |file| Ok(open_secret(path, file, kid, source)?.key))
}

pub fn load_public(path: &Path, kid: Option<&str>, trusted: TrustedCurves) -> Result<AnyPublicKey> {
    load_key(path, |file| Ok(KeySet::decode_within(file, trusted)?.get(kid)?.clone()))
}

/// A key from the hex of its point. BIP-340 writes x alone.
pub fn bare_key(curve: &Curve, text: &str, algorithm: Option<Algorithm>) -> Result<PublicKey, Error> {
    match decode_hex_vartime(text) {
        Ok(x) if x.len() == 32 && algorithm == Some(Algorithm::Bip340) => PublicKey::from_x(curve, &x),
        _ => PublicKey::new(Radix::Hex.parse_point(curve, text).map_err(without_layouts)?),
    }
}

/// No option names the layout of a key, but coordinates mean the same in all.
fn without_layouts(error: Error) -> Error {
    match error {
        Error::Point(cause) => Error::Point(cause.replace(Advice::NameLayout.as_str(), "give the key as X,Y")),
        other => other,
    }
}

/// The text of a file that is hex, or X,Y, and is not the hex of DER.
pub fn point_text(file: &[u8]) -> Option<String> {
    let mut text = String::new();
    DecodeReaderBytes::new(file).read_to_string(&mut text).ok()?;
    let is_der = |bytes: Vec<u8>| bytes.len() > 57 && bytes[0] == 0x30;
    let is_plain = |c: char| c.is_ascii_hexdigit() || c.is_whitespace() || "xX:,()".contains(c);
    (text.chars().all(is_plain) && !decode_hex_vartime(&text).is_ok_and(is_der)).then_some(text)
}

/// What decides which keys a file gives for verifying.
#[derive(Clone, Copy)]
pub struct Wanted<'w> {
    pub trusted: TrustedCurves<'w>,
    pub algorithm: Option<Algorithm>,
    pub passphrase: &'w PassphraseArgs,
}

/// Any other refusal is of a public key that the file does have.
fn is_for_a_private_key(refusal: &Error) -> bool {
    refusal
        .to_string()
        .split_once("is needed, and the file holds")
        .is_some_and(|(_, found)| found.contains("private key"))
}

/// The public keys of a file, or else the public half of its private key. On a curve that is given, the file may also be one point
/// in hex.
pub fn public_keys(path: &Path, file: &[u8], wanted: Wanted) -> Result<KeySet> {
    let error = match KeySet::decode_within(file, wanted.trusted) {
        Err(error) if is_for_a_private_key(&error) => {
            let public = open_secret(path, file, None, wanted.passphrase)?.key.public_key();
            return Ok(KeySet::decode_within(&public.to_der()?, wanted.trusted)?);
        }
        Err(error) => error,
        Ok(keys) => return Ok(keys),
    };
    match (wanted.trusted, point_text(file)) {
        (TrustedCurves::Only(curve), Some(text)) => Ok(bare_key(curve, &text, wanted.algorithm)?.into()),
        _ => Err(error.into()),
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum PrivateFormat {
    Pem,
    Der,
    Jwk,
    Openssh,
}

/// How a private key is written.
#[derive(clap::Args)]
pub struct PrivateOutput {
    /// A new file that only you can read, in place of stdout. It never replaces one
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// PKCS #8 as PEM or DER, a JSON Web Key, or OpenSSH's form
    #[arg(long, value_enum, default_value = "pem", ignore_case = true)]
    format: PrivateFormat,
    /// The kid of a JSON Web Key
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    pub kid: Option<String>,
    /// The comment of an OpenSSH key
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    comment: Option<String>,
    /// Encrypt the key, and ask on the terminal for a passphrase if none is given. Giving one encrypts it too
    #[arg(long)]
    pub encrypt: bool,
    #[command(flatten)]
    pub passphrase: PassphraseArgs,
}

impl PrivateOutput {
    fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| !is_stdin(path))
    }

    pub fn is_jwk(&self) -> bool {
        self.format == PrivateFormat::Jwk
    }

    /// Refuses what would fail later, before anybody types a passphrase.
    pub fn check(&self) -> Result<()> {
        ensure!(self.format == PrivateFormat::Openssh || self.comment.is_none(), "a comment needs --format openssh");
        let is_shown = self.format == PrivateFormat::Der && self.path().is_none() && io::stdout().is_terminal();
        ensure!(!is_shown, "DER is plain bytes; name a file with --output");
        Ok(())
    }

    pub fn write(&self, key: &AnySecretKey, passphrase: Option<&[u8]>, out: &mut Stdout) -> Result<()> {
        let line = |text: &str| Zeroizing::new([text.trim_end().as_bytes(), b"\n"].concat());
        let file = match (self.format, passphrase) {
            (PrivateFormat::Pem, None) => line(&key.to_pem()?),
            (PrivateFormat::Pem, Some(passphrase)) => line(&key.to_encrypted_pem(passphrase)?),
            (PrivateFormat::Der, None) => key.to_der()?,
            (PrivateFormat::Der, Some(passphrase)) => key.to_encrypted_der(passphrase)?.into(),
            (PrivateFormat::Jwk, None) => line(&key.to_jwk(self.kid.as_deref())?),
            (PrivateFormat::Jwk, Some(_)) => bail!("a JSON Web Key cannot be encrypted; ask for another format"),
            (PrivateFormat::Openssh, _) => {
                line(&key.on_curve()?.to_openssh(self.comment.as_deref().unwrap_or(""), passphrase)?)
            }
        };
        match self.path() {
            Some(path) => create_private(path, &file),
            None => out.write_only_copy(&file).context("the new key was not saved"),
        }
    }
}
