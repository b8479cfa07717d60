//! The options that the commands for keys and signatures share.

use crate::arguments::{is_stdin, read_file};
use anyhow::{Context, Result, ensure};
use base64ct::{Base64, Base64UrlUnpadded, Encoding as _};
use clap::ValueEnum;
use encoding_rs_io::DecodeReaderBytes;
use polyradix::text::{decode_base64, decode_hex_vartime};
use polyradix::{Algorithm, Encoding, Hash, Scheme};
use std::io::{Cursor, Read};
use std::path::Path;

/// The characters in the shortest digest, which is SHA-1's in base64.
const SHORTEST_DIGEST: usize = 27;

#[derive(clap::Args)]
pub struct SchemeArgs {
    /// A standard, which sets the hash, the encoding and the identifier: ES256, ES384, ES512, ES256K, EdDSA, SM2 or BIP340
    #[arg(long, value_name = "NAME")]
    pub algorithm: Option<Algorithm>,
    /// The hash of ECDSA, by OpenSSL's name; on an SM2 key, another than sm3 selects ECDSA [default: sha256]
    #[arg(long, value_name = "H")]
    pub hash: Option<Hash>,
    /// FILE holds the digest, not the message: its bytes, or with --armor a text such as a line of sha256sum
    #[arg(long)]
    pub digest: bool,
    /// The signature, and a digest, are text in this encoding [default: bytes; hex in a batch]
    #[arg(long, value_enum, ignore_case = true)]
    pub armor: Option<Armor>,
    /// ECDSA writes, and accepts, only the smaller of s and n − s; on secp256k1 it always writes that one
    #[arg(long)]
    low_s: bool,
}

/// Those that a recovery has no use for.
#[derive(clap::Args)]
pub struct VariantArgs {
    /// How r and s are written; recoverable is r‖s‖v, and sshsig is what ssh-keygen -Y and git use [default: der when signing, der or raw when verifying]
    #[arg(long, value_enum, ignore_case = true)]
    encoding: Option<EncodingArg>,
    /// What an sshsig signature is for, such as file or git
    #[arg(long, value_name = "TEXT", required_if_eq("encoding", "sshsig"), allow_hyphen_values = true)]
    namespace: Option<String>,
    /// The context of EdDSA, or the signer's identifier in SM2 [default: none; in SM2, 1234567812345678]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    context: Option<String>,
    /// The same, in hex
    #[arg(long, value_name = "HEX", conflicts_with = "context")]
    context_hex: Option<String>,
    /// Ed25519ph or Ed448ph
    #[arg(long)]
    prehash: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum EncodingArg {
    Der,
    Raw,
    Recoverable,
    Sshsig,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Armor {
    Hex,
    Base64,
    Base64url,
}

impl Armor {
    /// The two kinds of base64 cannot be taken for each other, so either is read.
    pub fn decode(self, text: &str) -> Result<Vec<u8>> {
        if self == Self::Hex {
            return decode_hex_vartime(text).ok().context("it is not whole bytes of hex; --armor names the encoding");
        }
        decode_base64(text).map(|bytes| bytes.to_vec()).context("it is not base64 or base64url")
    }

    pub fn encode(self, bytes: &[u8]) -> String {
        match self {
            Self::Hex => base16ct::lower::encode_string(bytes),
            Self::Base64 => Base64::encode_string(bytes),
            Self::Base64url => Base64UrlUnpadded::encode_string(bytes),
        }
    }
}

fn read_armored(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    DecodeReaderBytes::new(&read_file(path)?[..]).read_to_end(&mut bytes)?;
    let is_text = |text: &String| !text.contains(|c: char| c.is_control() && !c.is_whitespace());
    String::from_utf8(bytes).ok().filter(is_text).context("it holds plain bytes, not text; leave out --armor")
}

/// The digest in a line of `sha256sum`, of its `--tag` form or of `openssl dgst`; or any other text as it is.
///
/// A file's name may itself be hex, so it must never pass for one more group of digits.
fn without_file_name(text: &str) -> Result<&str> {
    fn digest_in(line: &str) -> Option<&str> {
        // The backslash marks a name with escapes.
        let (first, rest) = line.trim_start_matches('\\').split_once(' ')?;
        if first.len() >= SHORTEST_DIGEST && !first.contains(['(', ':']) && rest.starts_with([' ', '*']) {
            return Some(first);
        }
        let (start, digest) = line.rsplit_once("= ")?;
        start.trim_end().ends_with(')').then_some(digest)
    }
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let Some(digest) = lines.next().and_then(digest_in) else { return Ok(text) };
    ensure!(lines.next().is_none(), "it lists several files; keep the one line that you mean");
    Ok(digest)
}

impl SchemeArgs {
    pub fn scheme(&self) -> Scheme {
        let scheme = self.algorithm.into_iter().fold(Scheme::default(), Scheme::with_algorithm);
        let scheme = self.hash.into_iter().fold(scheme, Scheme::with_hash);
        let scheme = if self.low_s { scheme.with_low_s() } else { scheme };
        if self.digest { scheme.with_digest_given() } else { scheme }
    }

    pub fn signature(&self, path: &Path) -> Result<Vec<u8>> {
        let bytes = match self.armor {
            Some(armor) => read_armored(path).and_then(|text| armor.decode(&text)),
            None => read_file(path).map(|bytes| bytes.to_vec()),
        };
        bytes.with_context(|| format!("signature file {}", path.display()))
    }

    /// The message in a file, or the bytes of an armoured digest.
    pub fn message(&self, path: &Path) -> Result<Box<dyn Read>> {
        let Some(armor) = self.armor.filter(|_| self.digest) else {
            return crate::arguments::open(path).with_context(|| format!("cannot read {}", path.display()));
        };
        let digest = read_armored(path).and_then(|text| armor.decode(without_file_name(&text)?));
        Ok(Box::new(Cursor::new(digest.with_context(|| format!("digest file {}", path.display()))?)))
    }
}

impl VariantArgs {
    /// The namespace, if the signature is one of OpenSSH.
    pub fn ssh_namespace(&self, options: &SchemeArgs) -> Result<Option<&str>> {
        let is_ssh = self.encoding == Some(EncodingArg::Sshsig);
        ensure!(is_ssh || self.namespace.is_none(), "only an SSH signature has a namespace; add --encoding sshsig");
        let is_plain = self.apply(options.scheme())? == Scheme::default() && options.armor.is_none();
        ensure!(
            !is_ssh || is_plain,
            "an SSH signature fixes its own algorithm, hash, armor and context; leave those out"
        );
        Ok(self.namespace.as_deref())
    }

    pub fn apply(&self, scheme: Scheme) -> Result<Scheme> {
        let context = match &self.context_hex {
            Some(digits) => Some(decode_hex_vartime(digits).context("--context-hex")?),
            None => self.context.clone().map(Vec::from),
        };
        let scheme = context.iter().fold(scheme, |scheme, context| scheme.with_context(context));
        let scheme = scheme.with_encoding(match self.encoding {
            Some(EncodingArg::Der) => Encoding::Der,
            Some(EncodingArg::Raw) => Encoding::Raw,
            Some(EncodingArg::Recoverable) => Encoding::Recoverable,
            Some(EncodingArg::Sshsig) | None => Encoding::Any,
        });
        Ok(if self.prehash { scheme.with_prehash() } else { scheme })
    }
}

pub fn check_one_stdin<'p>(paths: impl IntoIterator<Item = &'p Path>) -> Result<()> {
    ensure!(paths.into_iter().filter(|path| is_stdin(path)).count() < 2, "only one file can be stdin");
    Ok(())
}
