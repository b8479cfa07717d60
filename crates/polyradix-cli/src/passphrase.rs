//! A passphrase, from a file, a variable or the terminal. An argument would show it to every process.

use crate::arguments::read_file;
use anyhow::{Context, Result, ensure};
use polyradix::text::quoted;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use zeroize::Zeroizing;

pub type Passphrase = Zeroizing<Vec<u8>>;

#[derive(Default, clap::Args)]
pub struct PassphraseArgs {
    /// A file whose first line is the private key's passphrase [default: ask on the terminal]
    #[arg(long, value_name = "FILE")]
    passphrase_file: Option<PathBuf>,
    /// The name of a variable that holds it
    #[arg(long, value_name = "NAME", conflicts_with = "passphrase_file")]
    passphrase_env: Option<String>,
    /// Whether to ask even if neither stdin nor stderr is the terminal.
    #[arg(skip)]
    always_asks: bool,
}

/// The first line, without its end or the mark that an editor puts before it. Any bytes may be a passphrase, so only a file that
/// says that it is UTF-16 is decoded.
fn first_line(file: &[u8]) -> Passphrase {
    let mut decoded = Zeroizing::new(String::with_capacity(3 * file.len()));
    let text = match encoding_rs::Encoding::for_bom(file) {
        Some((encoding, length)) if encoding == encoding_rs::UTF_8 => &file[length..],
        Some((encoding, _)) => {
            let _ = encoding.new_decoder().decode_to_string(file, &mut decoded, true);
            decoded.as_bytes()
        }
        None => file,
    };
    Zeroizing::new(text.split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default().to_vec())
}

fn ask(prompt: &str) -> Result<Passphrase> {
    Ok(Zeroizing::new(rpassword::prompt_password(prompt).context("cannot ask for the passphrase")?.into_bytes()))
}

impl PassphraseArgs {
    /// For a command that git runs with its streams redirected.
    pub fn asking() -> Self {
        Self { always_asks: true, ..Self::default() }
    }

    pub fn file(&self) -> Option<&Path> {
        self.passphrase_file.as_deref()
    }

    fn can_ask(&self) -> bool {
        self.always_asks || io::stdin().is_terminal() || io::stderr().is_terminal()
    }

    fn given(&self) -> Result<Option<Passphrase>> {
        if let Some(path) = self.file() {
            return Ok(Some(first_line(
                &read_file(path).with_context(|| format!("passphrase file {}", path.display()))?,
            )));
        }
        let Some(name) = &self.passphrase_env else { return Ok(None) };
        // The shell may have put the passphrase itself here.
        let is_name = name.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_');
        let shown = if is_name { quoted(name) } else { "that --passphrase-env names".into() };
        let value = std::env::var_os(name).with_context(|| format!("the variable {shown} is not set"))?;
        Ok(Some(Zeroizing::new(value.into_encoded_bytes())))
    }

    /// That of the encrypted key in this file, unless none is given and there is no terminal.
    pub fn of_key(&self, path: &Path) -> Result<Option<Passphrase>> {
        match self.given()? {
            None if self.can_ask() => ask(&format!("Passphrase for {}: ", path.display())).map(Some),
            given => Ok(given),
        }
    }

    /// That for a key to write, if one is given or it `must_encrypt`.
    pub fn for_new_key(&self, must_encrypt: bool) -> Result<Option<Passphrase>> {
        let given = self.given()?;
        if given.is_some() || !must_encrypt {
            return Ok(given);
        }
        ensure!(self.can_ask(), "there is no terminal to ask on; pass --passphrase-file FILE or --passphrase-env NAME");
        let passphrase = ask("New passphrase: ")?;
        ensure!(passphrase == ask("The same again: ")?, "the two passphrases differ");
        Ok(Some(passphrase))
    }
}
