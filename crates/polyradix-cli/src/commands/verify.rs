use crate::arguments::load_curve;
use crate::audit;
use crate::output::write_file;
use crate::signing::{Armor, SchemeArgs, VariantArgs, bare_key, check_one_stdin, load_key};
use anyhow::Result;
use encoding_rs_io::DecodeReaderBytes;
use polyradix::text::decode_hex_vartime;
use polyradix::{Algorithm, KeySet, TrustedCurves};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

/// Verify a signature, or a file of them. Exits with 0 if all hold, 1 if one does not, and 2 for bad input
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polyradix verify --key public.pem --signature message.sig message.txt
  polyradix verify --key certificate.der --signature message.sig --hash sha384 message.txt
  polyradix verify --batch tokens.log --tokens --key jwks.json > verdicts.csv")]
pub struct Args {
    /// A public key or a certificate, PEM or DER; a JSON Web Key or a set of them
    #[arg(long, value_name = "PUB", required_unless_present = "batch")]
    key: Option<PathBuf>,
    /// Which key of a JWK set
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    kid: Option<String>,
    /// The signature, as bytes unless --armor is given
    #[arg(long, value_name = "SIG", required_unless_present = "batch")]
    signature: Option<PathBuf>,
    /// The signed file; - is stdin
    #[arg(required_unless_present = "batch")]
    file: Option<PathBuf>,
    /// A CSV file with the columns signature; message, message_hex or digest; and perhaps algorithm, hash, curve, and key or kid
    #[arg(long, value_name = "FILE", conflicts_with_all = ["signature", "file"])]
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
}

impl Args {
    /// Whether the exit status is a verdict on rows that are printed as they are checked.
    pub fn is_batch(&self) -> bool {
        self.batch.is_some()
    }
}

/// The keys of a key file. On a curve that is given, the file may also be one point in hex.
fn load_keys(path: &Path, trusted: TrustedCurves, algorithm: Option<Algorithm>) -> Result<KeySet> {
    load_key(path, |file| {
        let keys = KeySet::decode_within(file, trusted);
        let mut text = String::new();
        match trusted {
            TrustedCurves::Only(curve)
                if keys.is_err() && DecodeReaderBytes::new(file).read_to_string(&mut text).is_ok() =>
            {
                if is_point(&text) { bare_key(curve, &text, algorithm).map(KeySet::from) } else { keys }
            }
            _ => keys,
        }
    })
}

/// Whether a text is hex, or X,Y, and is not the hex of DER.
fn is_point(text: &str) -> bool {
    let is_der = |bytes: Vec<u8>| bytes.len() > 57 && bytes[0] == 0x30;
    let is_plain = |c: char| c.is_ascii_hexdigit() || c.is_whitespace() || "xX:,()".contains(c);
    text.chars().all(is_plain) && !decode_hex_vartime(text).is_ok_and(is_der)
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let Args { options, key, signature, file, batch, .. } = args;
    check_one_stdin([key, signature, file, batch].into_iter().filter_map(Option::as_deref))?;
    let (scheme, curve) = (args.variant.apply(options.scheme())?, args.curve.as_deref().map(load_curve).transpose()?);
    let trusted = curve
        .as_ref()
        .map_or(if args.any_curve { TrustedCurves::Any } else { TrustedCurves::Named }, TrustedCurves::Only);
    let set = key.as_ref().map(|path| load_keys(path, trusted, options.algorithm)).transpose()?;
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
    key.verify_reader(options.message(file)?, &signature, &scheme)?;
    Ok(writeln!(out, "verified")?)
}
