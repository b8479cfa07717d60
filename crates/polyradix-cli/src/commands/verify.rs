use crate::arguments::{is_stdin, load_key, open, read_file};
use anyhow::{Context, Result, ensure};
use polyradix::{Encoding, Hash, PublicKey, Scheme, internal};
use std::io::Write;
use std::path::PathBuf;

/// Verify an ECDSA or EdDSA signature. Exits with 0 if it holds, 1 if not, and 2 for bad input
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polyradix verify --key public.pem --signature message.sig message.txt
  polyradix verify --key certificate.der --signature message.sig --hash sha384 message.txt")]
pub struct Args {
    /// A public key or a certificate, PEM or DER
    #[arg(long, value_name = "PUB")]
    key: PathBuf,
    /// The signature, as bytes
    #[arg(long, value_name = "SIG")]
    signature: PathBuf,
    /// The signed file; - is stdin
    file: PathBuf,
    /// The hash of ECDSA, by OpenSSL's name; sm3 on an SM2 key selects the SM2 signature [default: sha256]
    #[arg(long, value_name = "H")]
    hash: Option<Hash>,
    /// FILE holds the bytes of the digest, not the message
    #[arg(long)]
    digest: bool,
    /// Accept only this encoding of r and s [default: either]
    #[arg(long, value_enum, ignore_case = true)]
    encoding: Option<EncodingArg>,
    /// The context of EdDSA, or the signer's identifier in SM2
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    context: Option<String>,
    /// The same, in hex
    #[arg(long, value_name = "HEX", conflicts_with = "context")]
    context_hex: Option<String>,
    /// Ed25519ph or Ed448ph
    #[arg(long)]
    prehash: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum EncodingArg {
    Der,
    Raw,
}

fn scheme(args: &Args) -> Result<Scheme> {
    let context = match &args.context_hex {
        Some(digits) => internal::read_hex(digits).context("--context-hex")?,
        None => args.context.clone().unwrap_or_default().into(),
    };
    let mut scheme = Scheme::default().with_context(&context).with_encoding(match args.encoding {
        Some(EncodingArg::Der) => Encoding::Der,
        Some(EncodingArg::Raw) => Encoding::Raw,
        None => Encoding::Any,
    });
    if let Some(hash) = args.hash {
        scheme = scheme.with_hash(hash);
    }
    if args.prehash {
        scheme = scheme.with_prehash();
    }
    Ok(if args.digest { scheme.with_digest_given() } else { scheme })
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let from_stdin = [&args.key, &args.signature, &args.file].iter().filter(|path| is_stdin(path)).count();
    ensure!(from_stdin < 2, "only one file can be stdin");
    let key = load_key(&args.key, PublicKey::decode)?;
    let signature =
        read_file(&args.signature).with_context(|| format!("signature file {}", args.signature.display()))?;
    let message = open(&args.file).with_context(|| format!("cannot read {}", args.file.display()))?;
    key.verify_reader(message, &signature, &scheme(args)?)?;
    Ok(writeln!(out, "verified")?)
}
