//! The calls of `ssh-keygen -Y` that git makes, so that the command can be its `gpg.ssh.program`.

use crate::arguments::{open, read_file};
use crate::key_files::{load_key, load_secret};
use crate::output::{Stdout, write_file};
use crate::passphrase::PassphraseArgs;
use anyhow::{Context, Result, bail, ensure};
use clap::{Parser, ValueEnum};
use polyradix::Scheme;
use polyradix::ssh::{Signature, Signers, parse_time};
use polyradix::text::quoted;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

#[derive(Clone, Copy, ValueEnum)]
enum Operation {
    Sign,
    Verify,
    FindPrincipals,
    CheckNovalidate,
}

/// Sign and verify as ssh-keygen -Y does, for git
#[derive(Parser)]
#[command(name = "polyradix")]
pub struct Args {
    #[arg(short = 'Y', value_enum)]
    operation: Operation,
    /// The private key, or the file of allowed_signers
    #[arg(short = 'f', value_name = "FILE")]
    keys: Option<PathBuf>,
    #[arg(short = 'n')]
    namespace: Option<String>,
    #[arg(short = 'I', allow_hyphen_values = true)]
    principal: Option<String>,
    #[arg(short = 's')]
    signature: Option<PathBuf>,
    /// verify-time=TIME
    #[arg(short = 'O', value_name = "OPTION")]
    options: Vec<String>,
    /// The file to sign, whose signature goes beside it with .sig added [default: stdin, to stdout]
    file: Option<String>,
}

impl Args {
    fn keys(&self) -> Result<&Path> {
        self.keys.as_deref().context("-f is needed")
    }

    fn namespace(&self) -> Result<&str> {
        self.namespace.as_deref().context("-n is needed")
    }

    fn signers(&self) -> Result<Signers> {
        load_key(self.keys()?, |file| Ok(Signers::decode(file)?))
    }

    fn signature(&self) -> Result<Signature> {
        let path = self.signature.as_ref().context("-s is needed")?;
        Ok(Signature::decode(&read_file(path).with_context(|| format!("signature file {}", path.display()))?)?)
    }

    fn time(&self) -> Result<SystemTime> {
        self.options.iter().try_fold(SystemTime::now(), |_, option| match option.strip_prefix("verify-time=") {
            Some(time) => Ok(parse_time(time)?),
            None => bail!("the option {} is not supported", quoted(option)),
        })
    }
}

fn sign(args: &Args, out: &mut Stdout) -> Result<()> {
    // Git is usually given the public key, beside which the private one lies.
    let given = args.keys()?;
    let path = if given.extension().is_some_and(|end| end == "pub") { given.with_extension("") } else { given.into() };
    let (key, name) = (load_secret(&path, None, &PassphraseArgs::asking())?, args.file.as_deref().unwrap_or("-"));
    let message = open(name.as_ref()).with_context(|| format!("cannot read {name}"))?;
    let text = Signature::sign(key.on_curve()?, args.namespace()?, message, &Scheme::default())?.to_pem();
    match name {
        "-" => Ok(out.write_all(text.as_bytes())?),
        _ => write_file(format!("{name}.sig").as_ref(), out, |file| Ok(file.write_all(text.as_bytes())?)),
    }
}

/// The end of the line that git reads of a good signature.
fn with_key(signature: &Signature) -> Result<String> {
    let key = signature.public_key();
    let kind = if key.curve().name() == "Ed25519" { "ED25519" } else { "ECDSA" };
    Ok(format!("with {kind} key {}", key.openssh_fingerprint()?))
}

pub fn run(args: &Args, out: &mut Stdout) -> Result<()> {
    polyradix::check_environment()?;
    let time = args.time()?;
    match args.operation {
        Operation::Sign => sign(args, out)?,
        Operation::FindPrincipals => {
            let principals = args.signers()?.principals(&args.signature()?, time);
            ensure!(!principals.is_empty(), "no principal has the signature's key");
            writeln!(out, "{}", principals.join("\n"))?;
        }
        Operation::Verify => {
            let (signature, namespace) = (args.signature()?, args.namespace()?);
            let principal = args.principal.as_deref().context("-I is needed")?;
            args.signers()?.verify(&signature, namespace, Some(principal), time, io::stdin())?;
            writeln!(out, "Good \"{namespace}\" signature for {principal} {}", with_key(&signature)?)?;
        }
        Operation::CheckNovalidate => {
            let (signature, namespace) = (args.signature()?, args.namespace()?);
            signature.verify(signature.public_key(), namespace, io::stdin())?;
            writeln!(out, "Good \"{namespace}\" signature {}", with_key(&signature)?)?;
        }
    }
    Ok(out.flush()?)
}
