//! OpenSSH's keys and signatures, with `ssh-keygen` and git in both directions.

use crate::BINARY;
use crate::desk::Desk;

const KINDS: [(&str, &str); 4] =
    [("Ed25519", "ed25519"), ("P-256", "ecdsa -b 256"), ("P-384", "ecdsa -b 384"), ("P-521", "ecdsa -b 521")];
const SSHSIG: &str = "--encoding sshsig --namespace file";

impl Desk {
    fn succeeds(&self, line: &str) -> bool {
        self.write("line", line);
        self.run("sh", "line").status.success()
    }

    /// Writes `id` and `id.pub`, and gives the latter.
    fn ssh_key(&self, kind: &str, passphrase: &str) -> String {
        assert!(self.succeeds(&format!("rm -f id id.pub; ssh-keygen -q -t {kind} -a 2 -C me -N '{passphrase}' -f id")));
        self.text("id.pub")
    }
}

#[test]
fn signatures_cross() {
    let desk = Desk::new();
    for (_, kind) in KINDS {
        desk.write("signers", format!("alice {}", desk.ssh_key(kind, "")));
        desk.ours(&format!("sign --key id {SSHSIG} --hedged --output sig message"));
        let theirs = "ssh-keygen -Y verify -f signers -I alice -n file -s sig <";
        assert!(desk.succeeds(&format!("{theirs} message")) && !desk.succeeds(&format!("{theirs} altered")));
        for hash in ["sha256", "sha512"] {
            assert!(desk.succeeds(&format!("ssh-keygen -Y sign -f id -n file -O hashalg={hash} < message > sig")));
            for key in ["signers", "signers --identity alice", "id.pub", "id"] {
                desk.ours(&format!("verify --key {key} {SSHSIG} --signature sig message"));
            }
            desk.fails(&format!("verify --key id.pub {SSHSIG} --signature sig altered"), 1, "does not match");
        }
    }
    desk.fails("verify --key id.pub --encoding sshsig --namespace git --signature sig message", 1, "its namespace");
    desk.fails("verify --key id.pub --signature sig message", 2, "--encoding sshsig");
    desk.fails("verify --key signers --signature sig message", 2, "principals or options");
    desk.fails(&format!("sign --key id {SSHSIG} --hash sha1 message"), 2, "fixes its own");
    desk.ssh_key("ecdsa -b 521", "");
    for key in ["id", "id.pub"] {
        desk.fails(&format!("verify --key {key} {SSHSIG} --signature sig message"), 1, "SHA256:");
    }
}

#[test]
fn keys_cross() {
    let desk = Desk::new();
    desk.write("open", "correct-horse");
    for (curve, kind) in KINDS {
        let public = desk.ssh_key(kind, "correct-horse");
        assert_eq!(desk.ours("pubkey id --passphrase-file open --format openssh --comment me"), public.as_bytes());
        desk.fails("pubkey id --passphrase-file message", 2, "the passphrase is wrong");
        desk.write("saved", format!("\u{feff}# mine\r\n  {}", public.replace('\n', "\r\n")));
        assert_eq!(desk.ours("pubkey saved"), desk.ours("pubkey id --passphrase-file open"));

        desk.ours(&format!(
            "keygen --curve {curve} --format openssh --comment me --passphrase-file open --output {curve}"
        ));
        let ours = desk.ours(&format!("pubkey {curve} --passphrase-file open --format openssh --comment me"));
        assert_eq!(desk.output("ssh-keygen", &format!("-y -P correct-horse -f {curve}")), ours);
    }
    desk.ssh_key("rsa -b 1024", "correct-horse");
    desk.fails("pubkey id", 2, "ssh-rsa");
    desk.fails("pubkey id.pub", 2, "ssh-rsa");
}

#[test]
fn allowed_signers_means_what_it_does_to_ssh_keygen() {
    let desk = Desk::new();
    let (other, key) = (desk.ssh_key("rsa -b 1024", ""), desk.ssh_key("ed25519", ""));
    desk.ours(&format!("sign --key id {SSHSIG} --output sig message"));
    for (start, is_allowed) in [
        ("bob,a?i*", true),
        ("\"alice,the board\"", true),
        ("bob", false),
        ("*,!alice", false),
        ("alice namespaces=\"git,f*\"", true),
        ("alice namespaces=\"git\"", false),
        ("alice cert-authority", false),
        ("alice valid-after=\"20200101\",valid-before=\"22000101120000Z\"", true),
        ("alice valid-after=\"22000101\"", false),
        ("alice VALID-BEFORE=\"202001011200\"", false),
        ("alice no-such-option", false),
    ] {
        desk.write("signers", format!("# The team\n\ncarol {other}{start} {key}"));
        let ours = format!("{BINARY} verify --key signers --identity alice {SSHSIG} --signature sig message");
        let theirs = "ssh-keygen -Y verify -f signers -I alice -n file -s sig < message";
        assert_eq!([&ours, theirs].map(|line| desk.succeeds(line)), [is_allowed; 2], "{start}");
    }
}

#[test]
fn git_signs_and_verifies_through_the_command() {
    let desk = Desk::new();
    let git = |program: &str, rest: &str| {
        let settings =
            "user.name=A user.email=a user.signingkey=id.pub gpg.format=ssh gpg.ssh.allowedSignersFile=signers";
        let settings: String = settings.split(' ').map(|setting| format!("-c {setting} ")).collect();
        desk.succeeds(&format!("GIT_CONFIG_GLOBAL=/dev/null git {settings} -c gpg.ssh.program={program} {rest}"))
    };
    assert!(git("none", "init"));
    for (signer, verifier) in [(BINARY, "ssh-keygen"), ("ssh-keygen", BINARY)] {
        for (_, kind) in KINDS {
            desk.write("signers", format!("a {}", desk.ssh_key(kind, "")));
            assert!(git(signer, "commit --allow-empty -S -m signed") && git(verifier, "verify-commit HEAD"), "{kind}");
        }
        desk.write("signers", format!("a {}", desk.ssh_key("ed25519", "")));
        assert!(!git(verifier, "verify-commit HEAD"));
    }
}
