//! When the command exits, no secret is left anywhere in its memory.

use crate::BINARY;
use crate::desk::Desk;
use nix::sys::ptrace::{self, Options};
use nix::sys::wait::{WaitStatus, waitpid};
use nix::unistd::Pid;
use num_bigint::BigUint;
use polyradix::SecretKey;
use std::collections::HashSet;
use std::fs::File;
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::process::Command;

/// Every eight bytes of some memory, at any alignment.
struct Memory(HashSet<[u8; 8]>);

impl Memory {
    /// What the command could write to, as it exits. Its stdin is the file `key`, and its stdout the file `printed`.
    fn at_exit(desk: &Desk, arguments: &str) -> Self {
        let mut command = Command::new(BINARY);
        command.args(arguments.split(' ')).current_dir(desk.path(""));
        command.stdin(File::open(desk.path("key")).unwrap()).stdout(File::create(desk.path("printed")).unwrap());
        // SAFETY: the hook makes one system call.
        let mut child = unsafe { command.pre_exec(|| Ok(ptrace::traceme()?)) }.spawn().unwrap();
        let pid = Pid::from_raw(child.id() as i32);
        waitpid(pid, None).unwrap();
        ptrace::setoptions(pid, Options::PTRACE_O_TRACEEXIT).and_then(|()| ptrace::cont(pid, None)).unwrap();
        assert!(matches!(waitpid(pid, None), Ok(WaitStatus::PtraceEvent(..))));
        let (file, mut words) = (File::open(format!("/proc/{pid}/mem")).unwrap(), HashSet::new());
        for line in
            std::fs::read_to_string(format!("/proc/{pid}/maps")).unwrap().lines().filter(|line| line.contains(" rw"))
        {
            let mut bounds = line.split(['-', ' ']).map(|hex| u64::from_str_radix(hex, 16).unwrap());
            let (start, end) = (bounds.next().unwrap(), bounds.next().unwrap());
            let mut bytes = vec![0; (end - start) as usize];
            file.read_exact_at(&mut bytes, start).unwrap();
            words.extend(bytes.array_windows().filter(|word| **word != [0; 8]));
        }
        ptrace::cont(pid, None).unwrap();
        assert!(child.wait().unwrap().success(), "{arguments}");
        Self(words)
    }

    /// Whether any word of `secret` is there, in either byte order.
    fn has(&self, secret: &[u8]) -> bool {
        let reversed: Vec<_> = secret.iter().rev().copied().collect();
        secret.as_chunks().0.iter().chain(reversed.as_chunks().0).any(|word| self.0.contains(word))
    }

    /// The same for a number modulo n, as it is and in Montgomery's form.
    fn has_residue(&self, number: &BigUint, n: &BigUint) -> bool {
        [number % n, (number << n.bits().next_multiple_of(64)) % n].iter().any(|form| self.has(&form.to_bytes_le()))
    }

    /// Whether it has the key's bytes, or the base64 in which its file has them.
    fn has_key(&self, pem: &str) -> bool {
        let base64: String = pem.lines().filter(|line| !line.starts_with('-')).collect();
        let start = if base64.len() > 100 { 48 } else { 24 };
        let bytes = SecretKey::decode(pem.as_bytes()).map(|key| key.to_bytes().to_vec());
        self.has(&base64.as_bytes()[start..][..40]) || bytes.is_ok_and(|bytes| self.has(&bytes))
    }
}

fn order(key: &SecretKey) -> BigUint {
    BigUint::from_bytes_be(&key.curve().order().unwrap().to_be_bytes())
}

#[test]
fn after_ecdsa() {
    let desk = Desk::new();
    for (curve, source) in [("P-256", "key"), ("secp256k1", "-"), ("P-384", "key")] {
        desk.keygen(curve);
        let memory = Memory::at_exit(&desk, &format!("sign --key {source} --encoding raw message"));
        let (key, signature) = (SecretKey::decode(&desk.read("key")).unwrap(), desk.read("printed"));
        let ((r, s), digest) = (signature.split_at(signature.len() / 2), desk.openssl("dgst -sha256 -binary message"));
        let ([e, d, r, s], n) = ([&digest, &key.to_bytes()[..], r, s].map(BigUint::from_bytes_be), order(&key));
        let k = (e + r * &d) * s.modinv(&n).unwrap() % &n;
        // A low s stands for the nonce's negative.
        for k in [&n - &k, k] {
            assert!(!memory.has_residue(&k, &n) && !memory.has_residue(&k.modinv(&n).unwrap(), &n), "{curve}");
        }
        assert!(!memory.has_residue(&d, &n) && !memory.has_key(&desk.text("key")), "{curve}");
        // What is public is not wiped, so this shows that the search can find something.
        assert!(memory.has(&signature));
    }
}

#[test]
fn after_eddsa() {
    let desk = Desk::new();
    desk.keygen("Ed25519");
    let key = SecretKey::decode(&desk.read("key")).unwrap();
    let sha512 = |bytes: &[u8]| {
        desk.write("hashed", bytes);
        desk.openssl("dgst -sha512 -binary hashed")
    };
    let expanded = sha512(&key.to_bytes());
    let nonce = sha512(&[&expanded[32..], &desk.read("message")].concat());
    for arguments in ["sign --key key message", "pubkey key"] {
        let memory = Memory::at_exit(&desk, arguments);
        assert!(!memory.has(&expanded) && !memory.has(&nonce) && !memory.has_key(&desk.text("key")), "{arguments}");
        assert!(!memory.has_residue(&BigUint::from_bytes_le(&nonce), &order(&key)), "{arguments}");
    }
}

#[test]
fn after_making_a_key_and_agreeing() {
    let desk = Desk::new();
    for curve in ["P-256", "X25519"] {
        desk.keygen(curve);
        let memory = Memory::at_exit(&desk, &format!("keygen --curve {curve}"));
        assert!(!memory.has_key(&desk.text("printed")), "{curve}");
        desk.write("peer", desk.ours("pubkey printed"));
        let memory = Memory::at_exit(&desk, "ecdh --key key --peer peer");
        let shared = desk.text("printed");
        assert!(!memory.has(shared.as_bytes()) && !memory.has(&hex::decode(shared.trim()).unwrap()), "{curve}");
        assert!(!memory.has_key(&desk.text("key")), "{curve}");
    }
}
