use crate::arguments::{is_stdin, load_curve};
use crate::key_files::{bare_key, load_key, open_secret, point_text};
use crate::output::{holds_private_key, write_file};
use crate::passphrase::PassphraseArgs;
use crate::signing::{Armor, check_one_stdin};
use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use polyradix::text::decode_hex_vartime;
use polyradix::{AnyPublicKey, KeySet, Parameters, TrustedCurves, XdhPublicKey};
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Pem,
    Der,
    Jwk,
    Openssh,
    Hex,
}

/// Print the public key of a private one, in constant time, or convert a public key
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polyradix pubkey private.pem > public.pem
  polyradix pubkey certificate.pem --format openssh
  polyradix pubkey private-set.json --format jwk > jwks.json")]
pub struct Args {
    /// A private or public key or a certificate: PEM, DER, OpenSSH's, a JSON Web Key or a set of them; - is stdin
    key: PathBuf,
    /// A JWK set stays a set, unless --kid picks one key
    #[arg(long, value_enum, default_value = "pem", ignore_case = true)]
    format: Format,
    /// Which key of a JWK set; or the kid to give a key from another form
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    kid: Option<String>,
    /// KEY is a public key in hex on this curve, or for X25519 or X448. For a private one, see import
    #[arg(long, value_name = "C")]
    curve: Option<String>,
    /// With --format hex: x and the sign of y
    #[arg(long)]
    compressed: bool,
    /// The comment of an OpenSSH key
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    comment: Option<String>,
    /// Write the key here, and not to stdout
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    passphrase: PassphraseArgs,
}

fn from_hex(name: &str, file: &[u8]) -> Result<AnyPublicKey> {
    let text = point_text(file).context("it is not a point in hex; --curve is only for that")?;
    Ok(match name.parse() {
        Ok(function) => AnyPublicKey::Xdh(XdhPublicKey::from_bytes(function, &decode_hex_vartime(&text)?)?),
        Err(_) => {
            let curve = load_curve(name)?;
            // An error about a point would quote it.
            let is_scalar = decode_hex_vartime(&text).is_ok_and(|bytes| bytes.len() <= curve.field_bytes());
            let is_edwards = matches!(curve.parameters(), Parameters::Edwards { .. });
            ensure!(is_edwards || !is_scalar, "it is too short for a point; a private key in hex goes through import");
            AnyPublicKey::Curve(bare_key(&curve, &text, None)?)
        }
    })
}

/// A private key comes first. If it is damaged, a certificate beside it may be somebody else's.
fn read(args: &Args, file: &[u8], kid: Option<&str>) -> Result<AnyPublicKey> {
    if let Some(name) = &args.curve {
        return from_hex(name, file);
    }
    match open_secret(&args.key, file, kid, &args.passphrase) {
        Ok(opened) => Ok(opened.key.public_key()),
        Err(error) if holds_private_key(file) => Err(error),
        Err(_) => Ok(KeySet::decode_within(file, TrustedCurves::Any)?.get(kid)?.clone()),
    }
}

fn convert(args: &Args, file: &[u8]) -> Result<Vec<u8>> {
    let kid = args.kid.as_deref();
    let text = match args.format {
        Format::Der => return Ok(read(args, file, kid)?.to_der()?),
        Format::Pem => read(args, file, kid)?.to_pem()?,
        Format::Jwk => match KeySet::decode(file).ok().filter(KeySet::is_json) {
            Some(set) => set.public_json(kid)?,
            None => read(args, file, None)?.to_jwk(kid)?,
        },
        Format::Openssh => read(args, file, kid)?.on_curve()?.to_openssh(args.comment.as_deref().unwrap_or(""))?,
        Format::Hex if args.compressed => {
            Armor::Hex.encode(&read(args, file, kid)?.on_curve()?.point().to_compressed_bytes()?)
        }
        Format::Hex => Armor::Hex.encode(&read(args, file, kid)?.to_bytes()?),
    };
    Ok(format!("{}\n", text.trim_end()).into())
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    check_one_stdin([&*args.key].into_iter().chain(args.passphrase.file()))?;
    let output = args.output.as_ref().filter(|path| !is_stdin(path));
    ensure!(args.format == Format::Hex || !args.compressed, "--compressed needs --format hex");
    ensure!(args.format == Format::Openssh || args.comment.is_none(), "a comment needs --format openssh");
    let is_shown = args.format == Format::Der && output.is_none() && io::stdout().is_terminal();
    ensure!(!is_shown, "DER is plain bytes; name a file with --output");
    let bytes = load_key(&args.key, |file| convert(args, file))?;
    match output {
        Some(path) => write_file(path, out, |file| Ok(file.write_all(&bytes)?)),
        None => Ok(out.write_all(&bytes)?),
    }
}
