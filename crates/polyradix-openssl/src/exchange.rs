//! ECDH, X25519 and X448, as provider-keyexch(7) and EVP_KEYEXCH-ECDH(7) have them.

use crate::abi::{Dispatch, Output, Param, dispatch, listed};
use crate::host::{Host, Outcome, guarded, refuse};
use crate::key::Key;
use crate::params::{Given, Value, answer, given};
use crate::signer::Digest;
use polyradix::{AnySecretKey, SharedSecret};
use std::ffi::{c_int, c_void};
use zeroize::Zeroizing;

/// The function of ANSI X9.63, by which CMS derives a key.
#[derive(Clone, Default)]
struct Kdf {
    is_used: bool,
    digest: Option<Digest>,
    length: usize,
    shared_info: Vec<u8>,
}

impl Kdf {
    fn derive(&self, secret: &[u8]) -> Outcome<Zeroizing<Vec<u8>>> {
        let Some(digest) = self.digest.filter(|_| self.length > 0) else {
            return refuse("X963KDF needs kdf-digest and kdf-outlen");
        };
        let mut key = Zeroizing::new(vec![0; self.length]);
        for (counter, block) in (1u32..).zip(key.chunks_mut(digest.length())) {
            let mut digester = digest.hash.digester();
            [secret, &counter.to_be_bytes(), &self.shared_info].iter().for_each(|part| digester.update(part));
            block.copy_from_slice(&Zeroizing::new(digester.finish())[..block.len()]);
        }
        Ok(key)
    }
}

#[derive(Clone)]
struct Exchange {
    host: &'static Host,
    key: Option<Key>,
    peer: Option<Key>,
    /// The key says so, unless this does.
    uses_cofactor: Option<bool>,
    kdf: Kdf,
}

impl Exchange {
    fn key(&self) -> Outcome<&Key> {
        self.key.as_ref().map_or_else(|| refuse("the exchange has no key"), Ok)
    }

    fn uses_cofactor(&self) -> Outcome<bool> {
        Ok(self.uses_cofactor.unwrap_or(self.key()?.options.uses_cofactor))
    }

    fn set(&mut self, param: Given) -> Outcome {
        match param.name {
            _ if !self.key()?.family.is_weierstrass() => return param.unsupported(),
            "ecdh-cofactor-mode" => match param.integer()? {
                mode @ -1..=1 => self.uses_cofactor = (mode >= 0).then_some(mode == 1),
                _ => return param.unsupported_value(),
            },
            "kdf-type" => self.kdf.is_used = !param.among(&["", "X963KDF"])?.is_empty(),
            "kdf-digest" => self.kdf.digest = Some(Digest::named(param.text()?)?),
            "kdf-digest-props" => drop(param.text()?),
            "kdf-outlen" => self.kdf.length = param.integer()?.try_into().or_else(|_| param.unsupported_value())?,
            "kdf-ukm" => self.kdf.shared_info = param.octets()?.into(),
            _ => return param.unsupported(),
        }
        Ok(())
    }

    fn value(&self, name: &str) -> Outcome<Option<Value>> {
        Ok(match name {
            "ecdh-cofactor-mode" => Some(Value::Integer(self.uses_cofactor()?.into())),
            "kdf-type" => Some(Value::Text(if self.kdf.is_used { "X963KDF" } else { "" })),
            "kdf-digest" => Some(Value::Text(self.kdf.digest.map_or("", |digest| digest.name))),
            "kdf-outlen" => Some(Value::size(self.kdf.length)),
            _ => None,
        })
    }

    fn shared(&self) -> Outcome<SharedSecret> {
        let (key, Some(peer)) = (self.key()?, &self.peer) else { return refuse("the exchange has no peer") };
        self.host.note("derive", key.name());
        Ok(match key.secret()? {
            AnySecretKey::Xdh(secret) => secret.ecdh(peer.public()?.xdh()?),
            secret if self.uses_cofactor()? => secret.on_curve()?.ecdh_cofactor(peer.public()?.on_curve()?),
            secret => secret.on_curve()?.ecdh(peer.public()?.on_curve()?),
        }?)
    }

    unsafe fn derive(&self, out: Output) -> Outcome {
        let key = self.key()?;
        let plain = if key.family.is_weierstrass() { key.curve()?.field_bytes() } else { key.max_size().unwrap_or(0) };
        // OpenSSL's own ECDH cuts the secret to its buffer, and programs rely on that.
        let kept = if key.family.is_weierstrass() { plain.min(out.room) } else { plain };
        // SAFETY: see the crate's contract, here and below.
        unsafe {
            match self.kdf.is_used {
                true => out.fill(self.kdf.length, || self.kdf.derive(self.shared()?.as_bytes())),
                false => out.fill(plain, || Ok(Zeroizing::new(self.shared()?.as_bytes()[..kept].to_vec()))),
            }
        }
    }
}

extern "C" fn new(host: &'static Host) -> Box<Exchange> {
    Box::new(Exchange { host, key: None, peer: None, uses_cofactor: None, kdf: Kdf::default() })
}

extern "C" fn free(_: Option<Box<Exchange>>) {}

extern "C" fn duplicate(exchange: &Exchange) -> Option<Box<Exchange>> {
    guarded(exchange.host, || Ok(Box::new(exchange.clone())))
}

unsafe extern "C" fn start(exchange: &mut Exchange, key: &Key, params: *const Param) -> c_int {
    *exchange = Exchange { key: Some(key.clone()), ..*new(exchange.host) };
    // SAFETY: as above.
    unsafe { set_params(exchange, params) }
}

extern "C" fn set_peer(exchange: &mut Exchange, peer: &Key) -> c_int {
    exchange.host.status(|| {
        if !exchange.key()?.has_group_of(peer) {
            return refuse(format!("the peer's key is on {}, not {}", peer.name(), exchange.key()?.name()));
        }
        exchange.peer = Some(peer.clone());
        Ok(())
    })
}

unsafe extern "C" fn derive(exchange: &Exchange, start: *mut u8, length: *mut usize, room: usize) -> c_int {
    // SAFETY: as above.
    exchange.host.status(|| unsafe { exchange.derive(Output { start, length, room }) })
}

unsafe extern "C" fn set_params(exchange: &mut Exchange, params: *const Param) -> c_int {
    // SAFETY: as above.
    exchange.host.status(|| unsafe { given(params) }.try_for_each(|param| exchange.set(param)))
}

unsafe extern "C" fn get_params(exchange: &Exchange, params: *mut Param) -> c_int {
    // SAFETY: as above.
    exchange.host.status(|| unsafe { answer(params, |name| exchange.value(name)) })
}

extern "C" fn settable_params(_: *mut c_void, _: *mut c_void) -> *const Param {
    listed![
        "ecdh-cofactor-mode" INTEGER, "kdf-type" TEXT, "kdf-digest" TEXT, "kdf-digest-props" TEXT, "kdf-outlen" UNSIGNED,
        "kdf-ukm" OCTETS,
    ]
}

extern "C" fn gettable_params(_: *mut c_void, _: *mut c_void) -> *const Param {
    listed!["ecdh-cofactor-mode" INTEGER, "kdf-type" TEXT, "kdf-digest" TEXT, "kdf-outlen" UNSIGNED]
}

pub const FUNCTIONS: &[Dispatch] = dispatch![
    1 new,
    2 start,
    3 derive,
    4 set_peer,
    5 free,
    6 duplicate,
    7 set_params,
    8 settable_params,
    9 get_params,
    10 gettable_params,
];
