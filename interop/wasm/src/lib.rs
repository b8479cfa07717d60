//! Both sides of the OPRF of RFC 9497 on P-256, as plain exports. Each takes byte strings from the host and gives byte strings back;
//! if it returns false, the only one is the reason.

// On other targets this is only linted.
#![cfg_attr(target_family = "wasm", no_std)]

extern crate alloc;

mod host;
#[allow(dead_code)]
#[path = "../../../crates/polyradix/examples/oprf/protocol.rs"]
mod protocol;
#[cfg(target_family = "wasm")]
mod runtime;

use polyradix::p256::{P256, Scalar};
use protocol::{Client, Error, Mode, Request, decode_element};
use spin::Mutex;
use zeroize::Zeroizing;

const CLIENT: Client<P256> = Client { mode: Mode::Oprf, server_key: None };

/// The blind stays in here, so that JavaScript never holds it.
static PENDING: Mutex<Option<Request<P256>>> = Mutex::new(None);

/// This target has no randomness of its own.
fn random_scalar() -> Result<Scalar, polyradix::Error> {
    Scalar::generate_with(|bytes| {
        host::fill_randomly(bytes);
        Ok(())
    })
}

fn report(work: impl FnOnce() -> Result<(), Error>) -> bool {
    let Err(error) = work() else { return true };
    // The tags are fixed and this mode has no proof, so nothing else can go wrong.
    let reason = if let Error::Input(reason) = error { reason } else { "the host's randomness failed" };
    host::give(reason.as_bytes());
    false
}

/// The client's first step: from its input, the element to send. It takes the place of any request that is pending.
#[unsafe(no_mangle)]
pub extern "C" fn blind() -> bool {
    report(|| {
        let request = CLIENT.blind(&host::argument(0), random_scalar)?;
        host::give(&request.element.to_bytes()[..]);
        *PENDING.lock() = Some(request);
        Ok(())
    })
}

/// The server's only step in this mode: from its key and a blinded element, their product.
#[unsafe(no_mangle)]
pub extern "C" fn blind_evaluate() -> bool {
    report(|| {
        let bytes = host::argument(0);
        let key = bytes[..].try_into().ok().and_then(|bytes| Scalar::from_bytes(bytes).into_option());
        let key = Zeroizing::new(key.ok_or(Error::Input("the key is not 32 bytes below the order"))?);
        host::give(&(decode_element::<P256>(&host::argument(1))? * *key).to_bytes()[..]);
        Ok(())
    })
}

/// The client's last step: from the evaluated element, the output for the pending request.
#[unsafe(no_mangle)]
pub extern "C" fn finalize() -> bool {
    report(|| {
        let request = PENDING.lock().take().ok_or(Error::Input("no request is pending"))?;
        let outputs = CLIENT.unblind(&[request], &[decode_element(&host::argument(0))?], b"")?;
        outputs.iter().for_each(|output| host::give(output));
        Ok(())
    })
}
