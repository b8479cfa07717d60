//! Keys under a passphrase, with OpenSSL in both directions.

use crate::BINARY;
use crate::desk::Desk;
use std::process::Command;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.keygen("P-384");
    desk.write("open", "correct horse\n");
    desk.write("wrong", "correct horse \n");
    desk
}

#[test]
fn keys_that_openssl_encrypts_open() {
    let desk = desk();
    for command in [
        "pkey -aes256",
        "pkcs8 -topk8 -outform DER",
        "pkcs8 -topk8 -scrypt",
        "pkcs8 -topk8 -v2 des3 -v2prf hmacWithSHA1",
        "pkcs8 -topk8 -v2 aes128 -v2prf hmacWithSHA512",
        "ec -aes128",
        "ec -aes192",
        "ec -aes256",
        "ec -des3",
    ] {
        desk.openssl(&format!("{command} -in key -passout file:open -out locked"));
        assert_eq!(desk.ours("pubkey locked --passphrase-file open"), desk.read("public"), "{command}");
        desk.fails("pubkey locked --passphrase-file wrong", 2, "the passphrase is wrong");
    }
    let pasted = desk.text("locked");
    for pasted in [pasted.replace('\n', "\r\n"), format!("KEY=\"{}\"", pasted.replace('\n', "\\n"))] {
        desk.write("locked", pasted);
        assert_eq!(desk.ours("pubkey locked --passphrase-file open"), desk.read("public"));
    }
    for command in ["pkcs8 -topk8 -v1 PBE-SHA1-3DES", "ec -camellia128"] {
        desk.openssl(&format!("{command} -in key -passout file:open -out locked"));
        desk.fails("pubkey locked --passphrase-file open", 2, "not supported");
    }
}

#[test]
fn every_command_takes_a_passphrase() {
    let desk = desk();
    desk.ours("keygen --curve P-384 --passphrase-file open --output ours");
    assert!(desk.text("ours").starts_with("-----BEGIN ENCRYPTED PRIVATE KEY"));
    desk.openssl("pkey -in ours -passin file:open -out plain");
    desk.openssl("pkey -in plain -aes128 -passout file:open -out locked");
    desk.openssl("pkey -in locked -passin file:open -pubout -out locked.pub");
    desk.ours("sign --key locked --passphrase-file open --output sig message");
    desk.ours("verify --key locked --passphrase-file open --signature sig message");
    let shared = desk.ours("ecdh --key locked --passphrase-file open --peer public");
    assert_eq!(shared, desk.ours("ecdh --key key --peer locked.pub"));
    let utf16 = "\u{feff}correct horse\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [b"correct horse".into(), b"\xef\xbb\xbfcorrect horse\r\nsecond line".into(), utf16] {
        desk.write("saved", Vec::<u8>::clone(&saved));
        assert_eq!(desk.ours("pubkey locked --passphrase-file saved"), desk.read("locked.pub"));
    }
    let mut command = Command::new(BINARY);
    command.arg("pubkey").arg(desk.path("locked")).args(["--passphrase-env", "PASS"]).env("PASS", "correct horse");
    assert_eq!(command.output().unwrap().stdout, desk.read("locked.pub"));

    desk.fails("pubkey locked", 2, "--passphrase-file FILE");
    desk.fails("pubkey locked --passphrase-env hunter2", 2, "the variable that --passphrase-env names is not set");
    desk.fails("keygen --curve P-256 --encrypt", 2, "no terminal");
    desk.fails("keygen --curve P-256 --format jwk --passphrase-file open", 2, "cannot be encrypted");
    desk.write("empty", "\n");
    desk.fails("keygen --curve P-256 --passphrase-file empty", 2, "empty passphrase");
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_is_asked_without_an_echo() {
    const TYPIST: &str = "
import os, pty, sys, termios, time
child, terminal = pty.fork()
if not child:
    os.execv(sys.argv[1], sys.argv[1:])
shown = b''
try:
    while True:
        shown += os.read(terminal, 999)
        if shown.endswith(b': '):
            while termios.tcgetattr(terminal)[3] & termios.ECHO:
                time.sleep(0.01)
            os.write(terminal, b'correct horse\\n')
except OSError:
    print(shown.decode())
";
    let desk = desk();
    desk.write("typist.py", TYPIST);
    let shown =
        |arguments| String::from_utf8(desk.output("python3", &format!("typist.py {BINARY} {arguments}"))).unwrap();
    assert!(shown("import key --encrypt --output locked").contains("again"));
    assert_eq!(desk.openssl("pkey -in locked -passin file:open -pubout"), desk.read("public"));
    let text = shown("pubkey locked");
    assert!(text.contains("Passphrase for locked") && text.contains("BEGIN PUBLIC KEY") && !text.contains("horse"));
}

#[test]
fn too_much_work_is_refused_before_the_passphrase() {
    let desk = desk();
    for (options, [written, asked], cause) in [
        ("-iter 65537", [&[2, 3, 1, 0, 1][..], &[2, 4, 0, 0x98, 0x96, 0x81]], "10000001 rounds"),
        ("-scrypt", [&[2, 2, 0x40, 0, 2, 1, 8], &[2, 2, 0x40, 0, 2, 2, 2, 1]], "1026 MiB"),
    ] {
        let mut der = desk.openssl(&format!("pkcs8 -topk8 -in key -passout file:open -outform DER {options}"));
        let at = der.windows(written.len()).position(|window| window == written).unwrap();
        der.splice(at..at + written.len(), asked.iter().copied());
        // The number has one more byte, and so has each of the five sequences around it.
        let (mut start, mut lengths) = (0, Vec::new());
        while lengths.len() < 5 {
            let length = start + 1 + usize::from(der[start + 1].saturating_sub(0x80));
            lengths.extend((der[start] == 0x30).then_some(length));
            start = length + 1 + if der[start] == 0x30 { 0 } else { der[length].into() };
        }
        lengths.into_iter().for_each(|length| der[length] += 1);
        desk.write("greedy", der);
        desk.fails("pubkey greedy", 2, cause);
    }
    desk.output("ssh-keygen", "-q -t ed25519 -a 3 -N horse-horse -f id");
    let body: String = desk.text("id").lines().filter(|line| !line.starts_with('-')).collect();
    let mut bytes = polyradix::text::decode_base64(&body).unwrap();
    assert_eq!(bytes[63..67], [0, 0, 0, 3]);
    bytes[63] = 1;
    desk.write("bytes", &bytes);
    let body = String::from_utf8(desk.openssl("base64 -in bytes")).unwrap();
    desk.write("greedy", format!("-----BEGIN OPENSSH PRIVATE KEY-----\n{body}-----END OPENSSH PRIVATE KEY-----\n"));
    desk.fails("pubkey greedy", 2, "16777219 rounds of bcrypt");
}
