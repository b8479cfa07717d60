//! Whether a file holds a private key. It goes by the form alone, so that a key counts even if it is encrypted, is for
//! another algorithm, or is one that we cannot read.

use base64ct::{Base64, Encoding};
use der::asn1::AnyRef;
use der::{Decode, SliceReader, Tag, Tagged};
use zeroize::Zeroizing;

/// How binary stores of keys begin: OpenSSH's without its armour, and Java's two.
const MAGIC: [&[u8]; 3] = [b"openssh-key-v1\0", b"\xfe\xed\xfe\xed\0\0\0", b"\xce\xce\xce\xce\0\0\0"];
/// Text that only a key file has. The last is in an encrypted JSON Web Key and in a wallet's keystore.
const MARKS: [&str; 3] = ["PuTTY-User-Key-File", "AGE-SECRET-KEY-", "\"ciphertext\":"];
/// The members of a JSON Web Key that are secret.
const SECRET_MEMBERS: [&str; 3] = ["\"d\":", "\"k\":", "\"priv\":"];

pub fn holds_private_key(file: &[u8]) -> bool {
    if MAGIC.iter().any(|magic| file.starts_with(magic)) || has_der_key(file) {
        return true;
    }
    let text = bare_text(file);
    // Decoding shortens the bytes, so this ends.
    has_text_key(&text) || decoded(&text).is_some_and(|bytes| holds_private_key(&bytes))
}

/// The visible ASCII of a file without its backslashes, which is the same in UTF-16, in any layout and inside a string.
fn bare_text(file: &[u8]) -> Zeroizing<String> {
    let mut text = Zeroizing::new(String::with_capacity(file.len()));
    text.extend(file.iter().filter(|&&byte| byte.is_ascii_graphic() && byte != b'\\').map(|&byte| char::from(byte)));
    text
}

fn has_text_key(text: &str) -> bool {
    let is_armoured = text.contains("PRIVATEKEY") && (text.contains("BEGIN") || text.contains("END"));
    let is_web_key = text.contains("\"kty\"") && SECRET_MEMBERS.iter().any(|member| text.contains(member));
    let is_compact_jwe = text.starts_with("eyJ") && text.split('.').count() == 5;
    is_armoured || is_web_key || is_compact_jwe || MARKS.iter().any(|mark| text.contains(mark))
}

/// The bytes of a text that is all hex or all base64.
fn decoded(text: &str) -> Option<Zeroizing<Vec<u8>>> {
    let mut bytes = Zeroizing::new(vec![0; text.len()]);
    let hex = base16ct::mixed::decode(text, &mut bytes).ok().map(<[u8]>::len);
    let length = hex.or_else(|| Base64::decode(text, &mut bytes).ok().map(<[u8]>::len))?;
    bytes.truncate(length);
    (length > 0).then_some(bytes)
}

/// The DER values that stand one after another at the start of `bytes`.
fn values(bytes: &[u8]) -> impl Iterator<Item = AnyRef<'_>> {
    let mut reader = SliceReader::new(bytes).ok();
    std::iter::from_fn(move || AnyRef::decode(reader.as_mut()?).ok())
}

/// A key may follow its parameters or a certificate. PKCS #12 may be BER without lengths, which is known by its start.
fn has_der_key(file: &[u8]) -> bool {
    file.starts_with(b"\x30\x80\x02\x01\x03\x30")
        || values(file).any(|value| value.tag() == Tag::Sequence && is_key(value.value()))
}

/// Whether these are the contents of a key's SEQUENCE. A signature, which is two integers, never passes.
fn is_key(contents: &[u8]) -> bool {
    let fields: Vec<_> = values(contents).take(3).collect();
    let tags: Vec<_> = fields.iter().map(Tagged::tag).collect();
    match tags[..] {
        // SEC 1; PKCS #8 and PKCS #12; RSA and DSA. Each begins with its version.
        [Tag::Integer, Tag::OctetString | Tag::Sequence, ..] | [Tag::Integer, Tag::Integer, Tag::Integer] => {
            matches!(fields[0].value(), [0..=3])
        }
        // Encrypted PKCS #8.
        [Tag::Sequence, Tag::OctetString] => true,
        _ => false,
    }
}
