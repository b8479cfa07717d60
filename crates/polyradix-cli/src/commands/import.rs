use crate::arguments::load_curve;
use crate::key_files::{Opened, PrivateOutput, load_key, open_secret};
use crate::output::Stdout;
use crate::signing::check_one_stdin;
use anyhow::{Context, Result, ensure};
use polyradix::text::decode_secret_hex;
use polyradix::{AnySecretKey, KeySet, SecretKey, XdhSecretKey};
use std::path::PathBuf;

/// Write a private key in another form. It may come in hex, with --curve. Constant time
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polyradix import --curve secp256k1 wallet.hex --encrypt --output private.pem
  polyradix import id_ed25519 --output private.pem")]
pub struct Args {
    /// A private key in any form that sign reads, or with --curve in hex; - is stdin
    key: PathBuf,
    /// The curve of a key in hex, or X25519 or X448
    #[arg(long, value_name = "C")]
    curve: Option<String>,
    /// Write an encrypted key without its passphrase, which it otherwise keeps
    #[arg(long, conflicts_with = "encrypt")]
    decrypt: bool,
    #[command(flatten)]
    target: PrivateOutput,
}

fn from_hex(name: &str, file: &[u8]) -> Result<AnySecretKey> {
    let bytes = decode_secret_hex(file).context("it is not whole bytes of hex; --curve is only for a key in hex")?;
    if let Ok(function) = name.parse() {
        return Ok(AnySecretKey::Xdh(XdhSecretKey::from_bytes(function, &bytes)?));
    }
    let key = SecretKey::from_bytes(&load_curve(name)?.for_key_files()?, &bytes)?;
    // A paste that lost its end would be another key.
    let (digits, needed) = (2 * bytes.len(), 2 * key.to_bytes().len());
    ensure!(
        digits >= needed,
        "it has {digits} digits, and a key has {needed}; if none is missing, put zeros before it"
    );
    Ok(AnySecretKey::Curve(key))
}

pub fn run(Args { key: path, curve, decrypt, target }: &Args, out: &mut Stdout) -> Result<()> {
    check_one_stdin([&**path].into_iter().chain(target.passphrase.file()))?;
    target.check()?;
    let Opened { key, passphrase } = load_key(path, |file| {
        // The kid picks a key from a set, or else names the key that is written.
        let picks = target.kid.is_some() && KeySet::decode(file).is_ok_and(|set| set.ids().next().is_some());
        ensure!(picks || target.is_jwk() || target.kid.is_none(), "only a JSON Web Key has a kid");
        match curve {
            Some(name) => Ok(Opened { key: from_hex(name, file)?, passphrase: None }),
            None => open_secret(path, file, target.kid.as_deref().filter(|_| picks), &target.passphrase),
        }
    })?;
    let passphrase = match passphrase {
        _ if *decrypt => None,
        None => target.passphrase.for_new_key(target.encrypt)?,
        own => own,
    };
    target.write(&key, passphrase.as_deref().map(Vec::as_slice), out)
}
