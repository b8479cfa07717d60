use crate::key_files::{load_public, load_secret};
use crate::passphrase::PassphraseArgs;
use crate::signing::check_one_stdin;
use anyhow::{Result, ensure};
use polyradix::{AnySecretKey, TrustedCurves};
use std::io::Write;
use std::path::PathBuf;
use zeroize::Zeroizing;

/// Print a Diffie-Hellman shared secret in hex: the x of a point, or the output of X25519 or X448. Constant time
#[derive(clap::Args)]
#[command(after_help = "Example:\n  polyradix ecdh --key private.pem --peer their-public.pem")]
pub struct Args {
    /// A private key: SEC 1 or PKCS #8, PEM or DER; OpenSSH's; a JSON Web Key or a set of them; - is stdin
    #[arg(long, value_name = "KEY")]
    key: PathBuf,
    /// The peer's public key or certificate, PEM or DER; a JSON Web Key or a set of them
    #[arg(long, value_name = "PUB")]
    peer: PathBuf,
    /// Which key of a JWK set KEY
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    kid: Option<String>,
    /// Which key of a JWK set PUB
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    peer_kid: Option<String>,
    /// Multiply by the cofactor too (SP 800-56A)
    #[arg(long)]
    cofactor: bool,
    #[command(flatten)]
    passphrase: PassphraseArgs,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    check_one_stdin([&*args.key, &args.peer].into_iter().chain(args.passphrase.file()))?;
    let key = load_secret(&args.key, args.kid.as_deref(), &args.passphrase)?;
    // The agreement refuses a peer that is not on the curve of our own key.
    let peer = load_public(&args.peer, args.peer_kid.as_deref(), TrustedCurves::Any)?;
    let shared = match &key {
        AnySecretKey::Xdh(key) => {
            ensure!(!args.cofactor, "{} has the cofactor in its key already; leave out --cofactor", key.function());
            key.ecdh(peer.xdh()?)
        }
        _ if args.cofactor => key.on_curve()?.ecdh_cofactor(peer.on_curve()?),
        _ => key.on_curve()?.ecdh(peer.on_curve()?),
    }?;
    let mut digits = Zeroizing::new(vec![0; 2 * shared.as_bytes().len()]);
    let text = base16ct::lower::encode_str(shared.as_bytes(), &mut digits).expect("there are two digits for each byte");
    Ok(writeln!(out, "{text}")?)
}
