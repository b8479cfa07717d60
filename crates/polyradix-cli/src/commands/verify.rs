use crate::arguments::load_curve;
use crate::audit;
use crate::key_files::{Wanted, load_key, public_keys};
use crate::output::write_file;
use crate::passphrase::PassphraseArgs;
use crate::signing::{Armor, SchemeArgs, VariantArgs, check_one_stdin};
use anyhow::{Result, ensure};
use polyradix::{KeySet, TrustedCurves, ssh};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Verify a signature, or a file of them. Exits with 0 if all hold, 1 if one does not, and 2 for bad input
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polyradix verify --key public.pem --signature message.sig message.txt
  polyradix verify --key certificate.der --signature message.sig --hash sha384 message.txt
  polyradix verify --key allowed_signers --encoding sshsig --namespace file --signature message.sig message.txt
  polyradix verify --batch tokens.log --tokens --key jwks.json > verdicts.csv")]
pub struct Args {
    /// A public key, a certificate or a private key: PEM, DER, OpenSSH's, a JSON Web Key or a set of them; with sshsig, allowed_signers
    #[arg(long, value_name = "PUB", required_unless_present = "batch")]
    key: Option<PathBuf>,
    /// Which key of a JWK set
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    kid: Option<String>,
    /// The principal of allowed_signers who must have signed [default: any]
    #[arg(long, value_name = "NAME", requires = "namespace", allow_hyphen_values = true)]
    identity: Option<String>,
    /// The signature, as bytes unless --armor is given
    #[arg(long, value_name = "SIG", required_unless_present = "batch")]
    signature: Option<PathBuf>,
    /// The signed file; - is stdin
    #[arg(required_unless_present = "batch")]
    file: Option<PathBuf>,
    /// A CSV file with the columns signature; message, message_hex or digest; and perhaps algorithm, hash, curve, and key or kid
    #[arg(long, value_name = "FILE", conflicts_with_all = ["signature", "file", "namespace"])]
    batch: Option<PathBuf>,
    /// The batch file has compact JWS tokens, such as JSON Web Tokens, one to a line
    #[arg(long, requires_all = ["batch", "key"])]
    #[arg(conflicts_with_all = ["hash", "digest", "armor", "encoding", "context", "context_hex", "prehash"])]
    tokens: bool,
    /// The curve that every key must be on. A key on an unnamed curve needs it, and so does a point in hex
    #[arg(long, value_name = "C")]
    curve: Option<String>,
    /// Accept whatever curve the file PUB brings. Whoever writes that file can then make any signature hold
    #[arg(long, conflicts_with = "curve")]
    any_curve: bool,
    /// Write a batch's verdicts here, and not to stdout
    #[arg(long, value_name = "FILE", requires = "batch")]
    output: Option<PathBuf>,
    /// Threads for a batch [default: one for each core]
    #[arg(long, value_name = "N", requires = "batch", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    options: SchemeArgs,
    #[command(flatten)]
    variant: VariantArgs,
    #[command(flatten)]
    passphrase: PassphraseArgs,
}

impl Args {
    /// Whether the exit status is a verdict on rows that are printed as they are checked.
    pub fn is_batch(&self) -> bool {
        self.batch.is_some()
    }
}

enum SshKeys {
    Signers(ssh::Signers),
    Other(KeySet),
}

fn verify_ssh(args: &Args, [key, signature, file]: [&Path; 3], namespace: &str, wanted: Wanted) -> Result<()> {
    let keys = load_key(key, |file| match ssh::Signers::are_in(file) {
        true => Ok(SshKeys::Signers(ssh::Signers::decode(file)?)),
        false => Ok(SshKeys::Other(public_keys(key, file, wanted)?)),
    })?;
    let (signature, message) =
        (ssh::Signature::decode(&args.options.signature(signature)?)?, args.options.message(file)?);
    match keys {
        SshKeys::Signers(signers) => {
            ensure!(args.kid.is_none(), "an OpenSSH key has no kid; name its principal with --identity");
            let own = signature.public_key().curve();
            let is_trusted = !matches!(wanted.trusted, TrustedCurves::Only(curve) if curve != own);
            ensure!(is_trusted, "the key is on another curve: {}", own.name());
            Ok(signers.verify(&signature, namespace, args.identity.as_deref(), SystemTime::now(), message)?)
        }
        SshKeys::Other(set) => {
            ensure!(args.identity.is_none(), "only a file of allowed_signers names principals; leave out --identity");
            Ok(signature.verify(set.get(args.kid.as_deref())?.on_curve()?, namespace, message)?)
        }
    }
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let Args { options, key, signature, file, batch, .. } = args;
    check_one_stdin(
        [key, signature, file, batch].into_iter().filter_map(Option::as_deref).chain(args.passphrase.file()),
    )?;
    let (scheme, curve) = (args.variant.apply(options.scheme())?, args.curve.as_deref().map(load_curve).transpose()?);
    let trusted = curve
        .as_ref()
        .map_or(if args.any_curve { TrustedCurves::Any } else { TrustedCurves::Named }, TrustedCurves::Only);
    let wanted = Wanted { trusted, algorithm: options.algorithm, passphrase: &args.passphrase };
    if let (Some(namespace), Some(key), Some(signature), Some(file)) =
        (args.variant.ssh_namespace(options)?, key, signature, file)
    {
        verify_ssh(args, [key, signature, file], namespace, wanted)?;
        return Ok(writeln!(out, "verified")?);
    }
    let set = key.as_ref().map(|path| load_key(path, |file| public_keys(path, file, wanted))).transpose()?;
    if let Some(path) = batch {
        let keys = audit::Keys::new(set, args.kid.clone(), curve);
        let rules =
            audit::Rules { scheme, options, armor: options.armor.unwrap_or(Armor::Hex), keys, has_tokens: args.tokens };
        let (threads, mut tally) = (args.threads.map_or(0, usize::from), audit::Tally::default());
        let mut run = |out: &mut dyn Write| audit::run(path, &rules, threads, &mut tally, out);
        match args.output.as_ref().filter(|path| path.as_os_str() != "-") {
            Some(output) => write_file(output, out, run)?,
            None => run(out)?,
        }
        return tally.verdict();
    }
    let (Some(set), Some(signature), Some(file)) = (set, signature, file) else {
        unreachable!("only a batch lacks them")
    };
    let key = set.get(args.kid.as_deref())?.on_curve()?;
    let signature = options.signature(signature)?;
    ensure!(
        !signature.starts_with(b"-----BEGIN SSH"),
        "it is an SSH signature; pass --encoding sshsig and its --namespace"
    );
    key.verify_reader(options.message(file)?, &signature, &scheme)?;
    Ok(writeln!(out, "verified")?)
}
