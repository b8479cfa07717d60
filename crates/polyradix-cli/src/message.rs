//! What the command says of a failure.

use polyradix::internal::advice;

/// The flags that follow each piece of the library's advice.
const CURES: [(&str, &str); 7] = [
    (advice::SUPPLY_CURVE, "--curve FILE"),
    (advice::DECODE_TEXT, "--armor hex or --armor base64"),
    (advice::ASK_FOR_DER, "--encoding der"),
    (advice::ASK_FOR_RAW, "--encoding raw"),
    (advice::ASK_FOR_RECOVERABLE, "--encoding recoverable"),
    (advice::ASK_FOR_NO_IDENTIFIER, "--context ''"),
    (advice::ASK_FOR_ECDSA, "--hash sha256"),
];

/// A message of the library's, with the flags that follow its advice.
pub fn with_cures(mut message: String) -> String {
    for (advice, flags) in CURES {
        if let Some(start) = message.find(advice) {
            message.insert_str(start + advice.len(), &format!(" (pass {flags})"));
        }
    }
    message
}
