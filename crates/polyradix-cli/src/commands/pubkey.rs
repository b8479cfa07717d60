use crate::signing::{KeyFormat, load_key};
use anyhow::Result;
use polyradix::{AnySecretKey, KeySet};
use std::io::Write;
use std::path::PathBuf;

/// Print the public key of a private one. Constant time
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polyradix pubkey private.pem > public.pem
  polyradix pubkey private-set.json --format jwk > jwks.json")]
pub struct Args {
    /// A private key: SEC 1 or PKCS #8, PEM or DER; a JSON Web Key or a set of them; - is stdin
    key: PathBuf,
    /// PEM, or a JSON Web Key. A JWK set stays a set, unless --kid picks one key
    #[arg(long, value_enum, default_value = "pem", ignore_case = true)]
    format: KeyFormat,
    /// Which key of a JWK set; or the kid to give a key from PEM or DER
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    kid: Option<String>,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let kid = args.kid.as_deref();
    let text = load_key(&args.key, |file| match args.format {
        KeyFormat::Pem => AnySecretKey::decode(file, kid)?.public_key().to_pem(),
        KeyFormat::Jwk => match KeySet::decode(file).ok().filter(KeySet::is_json) {
            Some(set) => set.public_json(kid),
            None => AnySecretKey::decode(file, None)?.public_key().to_jwk(kid),
        },
    })?;
    Ok(writeln!(out, "{}", text.trim_end())?)
}
