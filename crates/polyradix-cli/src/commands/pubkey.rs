use crate::arguments::load_key;
use anyhow::Result;
use polyradix::SecretKey;
use std::io::Write;
use std::path::PathBuf;

/// Print the public key of a private one, as PEM. Constant time
#[derive(clap::Args)]
#[command(after_help = "Example:\n  polyradix pubkey private.pem > public.pem")]
pub struct Args {
    /// A private key: SEC 1 or PKCS #8, PEM or DER; - is stdin
    key: PathBuf,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    Ok(out.write_all(load_key(&args.key, SecretKey::decode)?.public_key().to_pem()?.as_bytes())?)
}
