//! Keeps an argument that looks like a private key out of error messages, which end up in logs.

use std::ffi::OsString;
use std::path::Path;

/// No private key is shorter as text, and no word of a message is as long as its start.
const SHORTEST: usize = 40;
const START: usize = 16;

const PASTED: &str = "an argument looks like a private key, so it is not shown; give the name of its file, or - to \
    read it from stdin";

/// Whether a text is what a private key file holds. An unquoted one arrives as several arguments.
fn is_key_file(text: &str) -> bool {
    let has_member = |name: &str| text.contains(&format!("\"{name}\"")) || text.contains(&format!(",{name}:"));
    text.contains("PRIVATE KEY") || text.contains("PuTTY-User-Key") || (text.contains("kty") && has_member("d"))
}

/// Whether an argument is a long run of hex or base64, and no path.
fn is_encoded(argument: &str) -> bool {
    let digits: Vec<_> = argument.trim_start_matches("0x").chars().filter(|c| !c.is_whitespace()).collect();
    let is_hex = digits.iter().all(|&c| c.is_ascii_hexdigit() || c == ':');
    let is_base64 = digits.iter().all(|&c| c.is_ascii_alphanumeric() || "+/-_=".contains(c))
        && digits.iter().any(char::is_ascii_uppercase)
        && digits.iter().any(char::is_ascii_lowercase);
    let is_folder = |folder: &Path| folder.file_name().is_some() && folder.exists();
    digits.len() >= SHORTEST && (is_hex || is_base64) && !Path::new(argument).ancestors().any(is_folder)
}

/// `message` without `secret`, which it may quote cut short or with escapes.
fn without(mut message: String, secret: &str) -> String {
    for word in secret.split_whitespace().chain([secret]).filter(|word| word.len() >= START) {
        while let Some(start) = message.find(word.get(..START).unwrap_or(word)) {
            let length =
                message[start..].chars().zip(word.chars()).take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8());
            message.replace_range(start..start + length.sum::<usize>(), "<not shown: it may be a private key>");
        }
    }
    message
}

/// The error of a command line, as it may be printed.
pub fn redact(message: String, arguments: &[OsString]) -> String {
    let arguments: Vec<_> = arguments.iter().skip(1).map(|argument| argument.to_string_lossy()).collect();
    if is_key_file(&arguments.join(" "))
        && !arguments.iter().any(|name| is_key_file(name) && Path::new(&**name).exists())
    {
        return format!("error: {PASTED}\n");
    }
    let values = arguments.iter().map(|argument| match argument.split_once('=') {
        Some((flag, value)) if flag.starts_with("--") => value,
        _ => argument,
    });
    values.filter(|value| is_encoded(value)).fold(message, without)
}
