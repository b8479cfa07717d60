use crate::arguments::{is_stdin, load_key};
use anyhow::{Result, ensure};
use polyradix::{PublicKey, SecretKey};
use std::io::Write;
use std::path::PathBuf;
use zeroize::Zeroizing;

/// Print the x of a Diffie-Hellman shared point, in hex. Constant time
#[derive(clap::Args)]
#[command(after_help = "Example:\n  polyradix ecdh --key private.pem --peer their-public.pem")]
pub struct Args {
    /// A private key: SEC 1 or PKCS #8, PEM or DER; - is stdin
    #[arg(long, value_name = "KEY")]
    key: PathBuf,
    /// The peer's public key or certificate, PEM or DER
    #[arg(long, value_name = "PUB")]
    peer: PathBuf,
    /// Multiply by the cofactor too (SP 800-56A)
    #[arg(long)]
    cofactor: bool,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    ensure!(!(is_stdin(&args.key) && is_stdin(&args.peer)), "only one file can be stdin");
    let (key, peer) = (load_key(&args.key, SecretKey::decode)?, load_key(&args.peer, PublicKey::decode)?);
    let shared = if args.cofactor { key.ecdh_cofactor(&peer) } else { key.ecdh(&peer) }?;
    let mut digits = Zeroizing::new(vec![0; 2 * shared.as_bytes().len()]);
    let text = base16ct::lower::encode_str(shared.as_bytes(), &mut digits).expect("there are two digits for each byte");
    Ok(writeln!(out, "{text}")?)
}
