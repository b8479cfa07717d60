//! No command loses a key, a protected file or its own result.

use crate::BINARY;
use crate::desk::Desk;
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

/// Each command that writes to a file of the user's choice, up to that file's name.
const WRITERS: [&str; 5] = [
    "mul --curve P-256 2 --output",
    "mul --curve P-256 --batch rows --output",
    "sign --key key message --output",
    "verify --batch signed --key public --output",
    "plan --model jacobian --samples 1 --top 1 --max-points 1 --bits 8 --plot",
];
const EMIT: &str = "emit --curve secp160r1 --method naf --output";
const REPRODUCE: &str = "reproduce tau-comb --samples 1 --output";

impl Desk {
    fn for_writers() -> Self {
        let desk = Self::new();
        desk.generate("ecparam -genkey -name prime256v1");
        desk.write("rows", "k\n1\n");
        desk.write("sig", desk.output(BINARY, "sign --key key message"));
        desk.write("signed", format!("message,signature\npay 10,{}\n", hex::encode(desk.read("sig"))));
        desk
    }

    /// Runs a script in which `$P` is the command.
    fn script(&self, script: &str) -> Output {
        Command::new("sh").args(["-c", script]).env("P", BINARY).current_dir(self.path("")).output().unwrap()
    }

    fn files_in(&self, folder: &str) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let paths = self.path(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
        paths.map(|path| (path.clone(), fs::read(path).ok())).collect()
    }

    /// The script exits with 2 for this cause, and changes nothing in `folder`.
    #[track_caller]
    fn keeps(&self, folder: &str, script: &str, cause: &str) {
        let (before, output) = (self.files_in(folder), self.script(script));
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && message.contains(cause), "{script}: {output:?}");
        assert!(self.files_in(folder) == before, "{script}");
    }
}

#[test]
fn no_command_replaces_a_private_key_or_a_read_only_file() {
    let desk = Desk::for_writers();
    assert!(desk.script("ln -s other link && chmod 444 altered").status.success());
    for writer in WRITERS {
        for name in ["other", "link", "/dev/fd/3 3< other"] {
            desk.keeps("", &format!("$P {writer} {name}"), "holds a private key");
        }
        desk.keeps("", &format!("$P {writer} altered"), "read-only");
    }
}

#[test]
fn a_private_key_is_known_in_every_form() {
    let desk = Desk::for_writers();
    desk.openssl("req -new -x509 -key other -subj /CN=test -out cert");
    desk.openssl("genrsa -out rsa 1024");
    let (der, pem) = (desk.openssl("ec -in other -outform DER"), desk.text("other"));
    let jwk = String::from_utf8(desk.output(BINARY, "keygen --curve Ed25519 --format jwk")).unwrap();
    let made_by_openssl = [
        "pkey -in other",
        "pkcs8 -topk8 -nocrypt -in other -outform DER",
        "pkcs8 -topk8 -passout pass:word -in other",
        "pkcs8 -topk8 -passout pass:word -in other -outform DER",
        "ec -aes128 -passout pass:word -in other",
        "ecparam -genkey -name secp384r1 -outform DER",
        "genpkey -algorithm X25519 -outform DER",
        "rsa -in rsa -traditional -outform DER",
        "pkcs12 -export -in cert -inkey other -passout pass:word",
        "base64 -in other",
    ];
    let texts = [
        desk.text("cert").repeat(3000) + &pem,
        pem.replace('\n', "\\n"),
        "-----BEGIN OPENSSH PRIVATE KEY-----\nb3BlbnNzaC1rZXktdjEA\n-----END OPENSSH PRIVATE KEY-----\n".into(),
        "PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: none\n".into(),
        format!("{{\"keys\": [null, {jwk}]}}"),
        serde_json::json!({"value": jwk}).to_string(),
        r#"{"kty": "oct", "k" : "AAAA"}"#.into(),
        "eyJhbGciOiJkaXIifQ..aXY.Y2lwaGVy.dGFn\n".into(),
        hex::encode(&der),
        jwk,
    ];
    let binary = [
        [desk.openssl("x509 -in cert -outform DER"), der.clone()].concat(),
        format!("\u{feff}{pem}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        der,
    ];
    let forms = made_by_openssl.map(|command| desk.openssl(command)).into_iter().chain(texts.map(String::into_bytes));
    for (index, form) in forms.chain(binary).enumerate() {
        desk.write(&format!("form{index}"), form);
        desk.keeps("", &format!("$P {} form{index}", WRITERS[0]), "holds a private key");
    }
}

#[test]
fn what_is_public_is_still_replaced() {
    let desk = Desk::for_writers();
    let old = [
        desk.read("sig"),
        desk.read("public"),
        desk.openssl("pkey -in key -pubout -outform DER"),
        desk.openssl("req -new -x509 -key key -subj /CN=test -outform DER"),
        desk.openssl("ecparam -name prime256v1 -outform DER"),
        desk.output(BINARY, "pubkey key --format jwk"),
        desk.output(BINARY, "sign --key key --armor hex message"),
        // A signature on a tiny curve, whose r looks like a version.
        b"\x30\x06\x02\x01\x01\x02\x01\x02".to_vec(),
        Vec::new(),
    ];
    for bytes in old {
        desk.write("old", bytes);
        desk.output(BINARY, &format!("{} old", WRITERS[0]));
        assert!(desk.text("old").starts_with("x = 0x7cf27b18"));
    }
}

#[test]
fn a_key_that_appears_during_a_batch_is_kept() {
    let desk = Desk::for_writers();
    // More than a pipe holds, so the command has made its first check when the key is copied.
    let rows = "{ echo k; yes '' | head -n 300000; cp other late; }";
    let output = desk.script(&format!("{rows} | $P mul --curve P-256 --batch - --output late"));
    assert_eq!((output.status.code(), desk.read("late")), (Some(2), desk.read("other")));
}

#[test]
fn the_files_of_a_folder_are_replaced_together_or_not_at_all() {
    for (command, first, last) in [(EMIT, "ec_mul.c", "ec_mul_test.c"), (REPRODUCE, "index.html", "figures.csv")] {
        let desk = Desk::new();
        let script = format!("$P {command} out");
        assert!(desk.script(&format!("{script} && echo old >> out/{first} && chmod 444 out/{last}")).status.success());
        desk.keeps("out", &script, "read-only");
        assert!(desk.script(&format!("chmod 644 out/{last} && {script}")).status.success());
        assert!(!desk.text(&format!("out/{first}")).ends_with("old\n"));
        for name in [last, first] {
            desk.write(&format!("out/{name}"), "my own work");
            desk.keeps("out", &script, &format!("{name} was not made by polyradix"));
        }
    }
    let desk = Desk::new();
    assert!(desk.script("mkdir out && ln -s /dev/full out/figures.csv").status.success());
    let output = desk.script(&format!("$P {REPRODUCE} out"));
    assert!(output.status.code() == Some(2) && !desk.path("out/index.html").exists(), "{output:?}");
}

#[test]
fn the_name_of_a_folder_makes_no_file() {
    let desk = Desk::for_writers();
    assert!(desk.script("ln -s new/ link").status.success());
    for writer in WRITERS.into_iter().chain(["keygen --curve P-256 --output"]) {
        for name in ["new/", "new/."] {
            desk.keeps("", &format!("$P {writer} {name}"), "the name of a folder");
        }
    }
    desk.keeps("", &format!("$P {} link", WRITERS[0]), "the name of a folder");
}

#[test]
fn a_result_that_has_nowhere_to_go_is_an_error() {
    let desk = Desk::for_writers();
    for command in [
        "keygen --curve P-256",
        "keygen --curve X25519 --output -",
        "mul --curve P-256 2",
        "mul --curve P-256 --batch rows --output /dev/stdout",
        "sum --curve P-256 rows",
        "sign --key key message",
        "pubkey key",
        "ecdh --key key --peer peer",
        "verify --batch signed --key public",
        "curves",
    ] {
        for redirection in [">&-", "<&- >&-", "1< altered"] {
            desk.keeps("", &format!("$P {command} {redirection}"), "stdout: it is closed");
        }
        desk.keeps("", &format!("$P {command} > /dev/full"), "No space left");
        // Python and Node open the null device for both directions, as Rust's runtime does.
        assert!(desk.script(&format!("$P {command} > /dev/null && $P {command} 1<> /dev/null")).status.success());
    }
}

#[test]
fn a_result_that_goes_elsewhere_needs_no_stdout() {
    let desk = Desk::for_writers();
    let verify = "$P verify --key public --signature new";
    let script = format!("$P keygen --curve P-256 --output fresh && $P {} new && {verify} message", WRITERS[2]);
    assert!(desk.script(&format!("exec >&-; {script} && $P {EMIT} out")).status.success());
    assert_eq!(desk.script(&format!("{verify} altered >&-")).status.code(), Some(1));
    desk.openssl("pkey -in fresh");
}

#[test]
fn a_closed_stdin_is_not_an_empty_file() {
    let desk = Desk::for_writers();
    for command in ["sign --key key - --output sig", "sum --curve P-256 --packed -"] {
        desk.keeps("", &format!("$P {command} <&-"), "stdin is closed");
    }
}

#[test]
fn a_new_key_that_nobody_reads_is_an_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    // Another test's child may hold a copy of the reading end for a moment.
    while std::io::Write::write(&mut &writer, b" ").is_ok() {}
    let mut command = Command::new(BINARY);
    let output = command.args(["keygen", "--curve", "P-256"]).stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert!(output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains("not saved"));
}

#[test]
fn a_keygen_that_cannot_write_leaves_no_file() {
    let (desk, keygen) = (Desk::new(), "$P keygen --curve P-256 --output key");
    let before = desk.files_in("");
    // The limit kills the process at its first write. With that signal ignored, the write fails as on a full disk.
    assert!(!desk.script(&format!("ulimit -c 0; ulimit -f 0; {keygen}")).status.success());
    assert_eq!(desk.files_in(""), before);
    desk.keeps("", &format!("trap '' XFSZ; ulimit -f 0; {keygen}"), "cannot write key");
    assert_eq!(desk.script(&format!("umask 0; {keygen}; ls -l key | cut -c 1-10")).stdout, b"-rw-------\n");
    desk.keeps("", keygen, "never overwritten");
}
