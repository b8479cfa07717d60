use crate::arguments::load_curve;
use crate::output::{Stdout, create_private};
use crate::signing::KeyFormat;
use anyhow::{Context, Result, ensure};
use polyradix::{AnySecretKey, SecretKey, XdhSecretKey};
use std::path::PathBuf;
use zeroize::Zeroizing;

/// Make a private key from the system's randomness. Constant time
#[derive(clap::Args)]
#[command(after_help = "Example:\n  polyradix keygen --curve P-256 --output private.pem")]
pub struct Args {
    /// X25519, X448, a curve's name or alias (see `polyradix curves`), or a file of JSON or of PEM parameters
    #[arg(long, value_name = "C")]
    curve: String,
    /// A new file that only you can read, in place of stdout. It never replaces one
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Unencrypted PKCS #8, or a JSON Web Key
    #[arg(long, value_enum, default_value = "pem", ignore_case = true)]
    format: KeyFormat,
    /// The kid of a JSON Web Key
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    kid: Option<String>,
}

pub fn run(args: &Args, out: &mut Stdout) -> Result<()> {
    let is_pem = args.format == KeyFormat::Pem;
    ensure!(!is_pem || args.kid.is_none(), "only a JSON Web Key has a kid; add --format jwk");
    let key = match args.curve.parse() {
        Ok(function) => AnySecretKey::Xdh(XdhSecretKey::generate(function)?),
        Err(_) => AnySecretKey::Curve(SecretKey::generate(&load_curve(&args.curve)?.for_key_files()?)?),
    };
    let text = if is_pem { key.to_pem() } else { key.to_jwk(args.kid.as_deref()) }?;
    let file = Zeroizing::new([text.trim_end().as_bytes(), b"\n"].concat());
    match args.output.as_ref().filter(|path| path.as_os_str() != "-") {
        Some(path) => create_private(path, &file),
        None => out.write_only_copy(&file).context("the new key was not saved"),
    }
}
