use crate::arguments::file_length;
use crate::key_files::load_secret;
use crate::output::write_file;
use crate::passphrase::PassphraseArgs;
use crate::signing::{SchemeArgs, VariantArgs, check_one_stdin};
use anyhow::{Context, Result, ensure};
use polyradix::{Scheme, SecretKey, ssh};
use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

/// The most bytes of a message that are held in memory, so that it can be read twice.
const HELD: usize = 16 << 20;

/// Sign a file with ECDSA, EdDSA, SM2 or BIP-340. Constant time
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polyradix sign --key private.pem --output message.sig message.txt
  polyradix sign --key private.jwk --algorithm ES256 --armor base64url message.txt
  polyradix sign --key id_ed25519 --encoding sshsig --namespace file message.txt")]
pub struct Args {
    /// A private key: SEC 1 or PKCS #8, PEM or DER; OpenSSH's; a JSON Web Key or a set of them
    #[arg(long, value_name = "KEY")]
    key: PathBuf,
    /// Which key of a JWK set
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    kid: Option<String>,
    /// The file to sign; - is stdin
    file: PathBuf,
    /// Write the signature here, and not to stdout
    #[arg(long, value_name = "SIG")]
    output: Option<PathBuf>,
    /// Mix the system's randomness into the nonce, against fault attacks
    #[arg(long)]
    hedged: bool,
    #[command(flatten)]
    options: SchemeArgs,
    #[command(flatten)]
    variant: VariantArgs,
    #[command(flatten)]
    passphrase: PassphraseArgs,
}

/// A stream for a scheme that reads it once.
struct Once<R>(R);

impl<R: Read> Read for Once<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl<R> Seek for Once<R> {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::NotSeekable.into())
    }
}

/// What is read twice is copied first, but for a long file: the library notices if that changes.
fn sign(args: &Args, key: &SecretKey, scheme: &Scheme) -> Result<Vec<u8>> {
    let cannot = || format!("cannot read {}", args.file.display());
    if !key.reads_twice(scheme) {
        return Ok(key.sign_reader(Once(args.options.message(&args.file)?), scheme)?);
    }
    if !args.options.digest && file_length(&args.file).is_some_and(|length| length > HELD as u64) {
        return Ok(key.sign_reader(File::open(&args.file).with_context(cannot)?, scheme)?);
    }
    let mut copy = tempfile::spooled_tempfile(HELD);
    io::copy(&mut args.options.message(&args.file)?, &mut copy).and_then(|_| copy.rewind()).with_context(cannot)?;
    Ok(key.sign_reader(copy, scheme)?)
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    check_one_stdin([&*args.key, &args.file].into_iter().chain(args.passphrase.file()))?;
    let (output, armor) = (args.output.as_ref().filter(|path| path.as_os_str() != "-"), args.options.armor);
    let namespace = args.variant.ssh_namespace(&args.options)?;
    ensure!(
        output.is_some() || armor.is_some() || namespace.is_some() || !io::stdout().is_terminal(),
        "a signature is plain bytes; name a file with --output, or ask for text with --armor"
    );
    let (key, scheme) =
        (load_secret(&args.key, args.kid.as_deref(), &args.passphrase)?, args.variant.apply(args.options.scheme())?);
    let (key, scheme) = (key.on_curve()?, if args.hedged { scheme.with_hedging() } else { scheme });
    let signature = match namespace {
        Some(namespace) => {
            ssh::Signature::sign(key, namespace, args.options.message(&args.file)?, &scheme)?.to_pem().into()
        }
        None => sign(args, key, &scheme)?,
    };
    let bytes = armor.map(|armor| (armor.encode(&signature) + "\n").into()).unwrap_or(signature);
    match output {
        Some(path) => write_file(path, out, |file| Ok(file.write_all(&bytes)?)),
        None => Ok(out.write_all(&bytes)?),
    }
}
