//! JSON Web Keys and their sets (RFC 7517, 7518, 8037 and 8812). A file may hold secrets, so no message quotes a number.

use super::any::{AnyPublicKey, AnySecretKey};
use super::json::{Maybe, Object};
use super::publish::{self, Members};
use super::set::{Entry, KeySet, Origin, Pair};
use super::{bad, pem};
use crate::keys::usage::{Stated, Usage};
use crate::{Curve, Error, PublicKey, Scalar, SecretKey, Xdh, XdhPublicKey, XdhSecretKey};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;
use base64ct::{Base64UrlUnpadded, Encoding};
use polyradix_engine::quoted;
use zeroize::Zeroizing;

/// The curves of the key types `EC` and `OKP`.
const EC: [&str; 4] = ["P-256", "P-384", "P-521", "secp256k1"];
const OKP: [&str; 4] = ["Ed25519", "Ed448", "X25519", "X448"];

/// The members that are written from the key itself.
const OWN: [&str; 7] = ["kty", "crv", "x", "y", "use", "key_ops", "alg"];

fn bytes(object: &Object, name: &str) -> Result<Zeroizing<Vec<u8>>, Error> {
    let Some(text) = object.text(name)? else { return bad(format!("the JSON Web Key has no {name}")) };
    pem::decode_base64(text).map_or_else(|| bad(format!("the {name} of the JSON Web Key is not base64url")), Ok)
}

fn curve_name<'o>(object: &'o Object) -> Result<&'o str, Error> {
    // Azure Key Vault has names of its own.
    let kind = object.text("kty")?.map(|kind| if kind == "EC-HSM" { "EC" } else { kind });
    let name = object.text("crv")?.map(|name| if ["P-256K", "SECP256K1"].contains(&name) { "secp256k1" } else { name });
    match (kind, name) {
        (Some("EC"), Some(name)) if EC.contains(&name) => Ok(name),
        (Some("OKP"), Some(name)) if OKP.contains(&name) => Ok(name),
        (Some(kind @ ("EC" | "OKP")), name) => {
            let known = if kind == "EC" { EC } else { OKP }.join(", ");
            let name = name.map_or("missing".into(), quoted);
            bad(format!("the crv of the JSON Web Key is {name}; those of the type {kind} are {known}"))
        }
        (Some(kind), _) => bad(format!("the JSON Web Key has the type {}; only EC and OKP are read", quoted(kind))),
        (None, _) => bad("the JSON Web Key has no kty"),
    }
}

fn usage(object: &Object) -> Result<Usage, Error> {
    let (algorithm, purpose) = (object.text("alg")?.map(String::from), object.text("use")?.map(String::from));
    Ok(Usage::new(Stated { algorithm, purpose, operations: object.texts("key_ops")? }))
}

fn pair(object: &Object) -> Result<Pair, Error> {
    let (name, usage, x) = (curve_name(object)?, usage(object)?, bytes(object, "x")?);
    object.text("kid")?;
    let d = object.text("d")?.map(|_| bytes(object, "d")).transpose()?;
    let public_usage = if d.is_some() { usage.of_public_half() } else { usage.clone() };
    let (public, secret) = if let Ok(function) = name.parse::<Xdh>() {
        let secret = d.map(|d| XdhSecretKey::from_bytes(function, &d)).transpose()?;
        let public = XdhPublicKey::from_bytes(function, &x)?.with_usage(public_usage);
        (AnyPublicKey::Xdh(public), secret.map(|key| AnySecretKey::Xdh(key.with_usage(usage))))
    } else {
        let curve = Curve::named(name)?;
        // Some writers drop a leading zero, or add one.
        let point = match curve.is_edwards() {
            true => curve.decode_point(&x)?,
            false => curve.point(&Scalar::from_be_bytes(&x)?, &Scalar::from_be_bytes(&bytes(object, "y")?)?)?,
        };
        let secret = d.map(|d| SecretKey::from_bytes(&curve, &d)).transpose()?;
        let public = PublicKey { usage: public_usage, ..PublicKey::new(point)? };
        (AnyPublicKey::Curve(public), secret.map(|key| AnySecretKey::Curve(key.with_usage(usage))))
    };
    if secret.as_ref().is_some_and(|secret| secret.public_key() != public) {
        return bad(super::key::MISMATCH);
    }
    Ok(Pair { public, secret })
}

fn entry(object: &Object) -> Entry {
    // A kid that is a number still names the key, so that asking for it gives the reason why it is skipped.
    let id = object.value("kid").ok().flatten().map(|kid| kid.as_str().map_or_else(|| kid.to_string(), String::from));
    let key = pair(object);
    let published = match &key {
        Ok(pair) => {
            let mut labels = publish::public_members(object);
            labels.retain(|(name, _)| !OWN.contains(&name.as_str()));
            write(&pair.public, None, labels).map(|json| Some(json.to_string()))
        }
        Err(_) => publish::foreign(object).map(|members| Some(format!("{{{}}}", publish::listed(&members?)))),
    };
    Entry { id, key, published }
}

/// The keys of a text. One that cannot be read is an error if it stands alone, and in a set only once it is asked for.
pub fn read(text: &str) -> Result<KeySet, Error> {
    let object = Object::parse(text)?;
    let Some(keys) = &object.keys else {
        return match entry(&object) {
            Entry { key: Err(error), .. } => Err(error),
            only => Ok(KeySet::new(Origin::Key, vec![only])),
        };
    };
    let entries = keys.iter().filter_map(|item| if let Maybe::Is(key) = item { Some(entry(key)) } else { None });
    Ok(KeySet::new(Origin::Set(publish::public_members(&object)), entries.collect()))
}

/// The member `kid`, if there is one.
pub fn labels(kid: Option<&str>) -> Members {
    kid.map(|kid| ("kid".into(), kid.into())).into_iter().collect()
}

/// A key as one line of JSON, with some `labels`, such as its kid, and with its private part if that is given.
pub fn write(
    key: &AnyPublicKey,
    secret: Option<&AnySecretKey>,
    mut labels: Members,
) -> Result<Zeroizing<String>, Error> {
    let (name, x, y) = match key {
        AnyPublicKey::Xdh(key) => (key.function().to_string(), key.as_bytes().to_vec(), None),
        AnyPublicKey::Curve(PublicKey { point, .. }) => match point.curve.oid().map(|_| point.curve.name()) {
            Some(name) if OKP.contains(&name) => (name.into(), point.to_bytes()?, None),
            Some(name) if EC.contains(&name) => (name.into(), point.x().expect("a key is finite"), point.y()),
            _ => {
                let (name, known) = (point.curve.name(), [EC, OKP].concat().join(", "));
                return bad(format!("a JSON Web Key cannot be on the curve {name}; its curves are {known}"));
            }
        },
    };
    if let Some(Stated { algorithm, purpose, operations }) =
        secret.map_or(key.usage(), AnySecretKey::usage).stated().cloned()
    {
        labels.extend(algorithm.map(|name| ("alg".into(), name.into())));
        labels.extend(purpose.map(|name| ("use".into(), name.into())));
        labels.extend(operations.map(|names| ("key_ops".into(), names.into())));
    }
    let kind = if y.is_some() { "EC" } else { "OKP" };
    labels.splice(..0, [("kty".into(), kind.into()), ("crv".into(), name.into())]);
    let (start, d) = (format!("{{{}", publish::listed(&labels)), secret.map(AnySecretKey::to_bytes));
    // There is room for three numbers of P-521, so the text never moves.
    let (mut json, mut digits) = (Zeroizing::new(String::with_capacity(start.len() + 300)), Zeroizing::new([0; 88]));
    json.push_str(&start);
    for (name, bytes) in [("x", Some(&x[..])), ("y", y.as_deref()), ("d", d.as_deref().map(Vec::as_slice))] {
        if let Some(bytes) = bytes {
            let text = Base64UrlUnpadded::encode(bytes, &mut *digits).expect("no number is longer");
            json.extend([",\"", name, "\":\"", text, "\""]);
        }
    }
    json.push('}');
    Ok(json)
}
