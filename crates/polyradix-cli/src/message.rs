//! What the command says of a failure.

use polyradix::text::Advice;

/// The flags that follow each piece of the library's advice.
const CURES: [(Advice, &str); 9] = [
    (Advice::GivePassphrase, "--passphrase-file FILE or --passphrase-env NAME"),
    (Advice::SupplyCurve, "--curve FILE"),
    (Advice::DecodeText, "--armor hex or --armor base64"),
    (Advice::AskForDer, "--encoding der"),
    (Advice::AskForRaw, "--encoding raw"),
    (Advice::AskForRecoverable, "--encoding recoverable"),
    (Advice::AskForNoIdentifier, "--context ''"),
    (Advice::AskForEcdsa, "--hash sha256"),
    (Advice::NameLayout, "--layout NAME"),
];

/// A message of the library's, with the flags that follow its advice.
pub fn with_cures(mut message: String) -> String {
    for (advice, flags) in CURES {
        if let Some(start) = message.find(advice.as_str()) {
            message.insert_str(start + advice.as_str().len(), &format!(" (pass {flags})"));
        }
    }
    message
}
