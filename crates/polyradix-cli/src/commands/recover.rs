use crate::arguments::CurveArg;
use crate::signing::{SchemeArgs, check_one_stdin};
use anyhow::{Result, bail, ensure};
use polyradix::{PublicKey, from_eip2098};
use std::io::Write;
use std::path::PathBuf;

/// Print the public key of an ECDSA signature r‖s‖v, as PEM. Nearly any file gives some key, so compare it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  polyradix recover --curve secp256k1 --signature message.sig message.txt")]
pub struct Args {
    #[command(flatten)]
    curve: CurveArg,
    /// The signature, as bytes unless --armor is given; v is 0 to 3, or 27 to 30. On secp256k1 it may be EIP-155's
    #[arg(long, value_name = "SIG")]
    signature: PathBuf,
    /// The signature has the 64 bytes of EIP-2098, with v in the top bit of s
    #[arg(long)]
    compact: bool,
    /// The signed file; - is stdin
    file: PathBuf,
    #[command(flatten)]
    options: SchemeArgs,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    check_one_stdin([&*args.signature, &args.file])?;
    let (curve, signature) = (args.curve.load()?, args.options.signature(&args.signature)?);
    let is_ethereums = curve.name() == "secp256k1";
    ensure!(is_ethereums || !args.compact, "the compact form of EIP-2098 is for secp256k1");
    let signature = match (signature.as_array(), args.compact) {
        (Some(compact), true) => from_eip2098(compact).to_vec(),
        (None, true) => bail!("the signature is {} bytes long, where the compact form has 64", signature.len()),
        (Some(_), false) if is_ethereums => bail!(
            "the signature is 64 bytes long, where r‖s‖v has 65. A plain r‖s does not tell the key; for the form of EIP-2098, add --compact"
        ),
        _ => signature,
    };
    let key = PublicKey::recover_reader(&curve, args.options.message(&args.file)?, &signature, &args.options.scheme())?;
    Ok(out.write_all(key.to_pem()?.as_bytes())?)
}
