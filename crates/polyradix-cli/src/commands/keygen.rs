use crate::arguments::load_curve;
use crate::key_files::PrivateOutput;
use crate::output::Stdout;
use anyhow::{Result, ensure};
use polyradix::{AnySecretKey, SecretKey, XdhSecretKey};

/// Make a private key from the system's randomness. Constant time
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polyradix keygen --curve P-256 --output private.pem
  polyradix keygen --curve Ed25519 --format openssh --encrypt --output id_ed25519")]
pub struct Args {
    /// X25519, X448, a curve's name or alias (see `polyradix curves`), or a file of JSON or of PEM parameters
    #[arg(long, value_name = "C")]
    curve: String,
    #[command(flatten)]
    target: PrivateOutput,
}

pub fn run(Args { curve, target }: &Args, out: &mut Stdout) -> Result<()> {
    ensure!(target.is_jwk() || target.kid.is_none(), "only a JSON Web Key has a kid; add --format jwk");
    target.check()?;
    let key = match curve.parse() {
        Ok(function) => AnySecretKey::Xdh(XdhSecretKey::generate(function)?),
        Err(_) => AnySecretKey::Curve(SecretKey::generate(&load_curve(curve)?.for_key_files()?)?),
    };
    target.write(&key, target.passphrase.for_new_key(target.encrypt)?.as_deref().map(Vec::as_slice), out)
}
