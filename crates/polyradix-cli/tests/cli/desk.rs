//! Key files made by the real `openssl`.

use crate::BINARY;
use std::process::{Command, Output};

/// A folder in which commands run.
pub struct Desk(tempfile::TempDir);

impl Desk {
    pub fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("message", "pay 10");
        desk.write("altered", "pay 90");
        desk
    }

    pub fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn run(&self, program: &str, arguments: &str) -> Output {
        Command::new(program).args(arguments.split_whitespace()).current_dir(&self.0).output().unwrap()
    }

    #[track_caller]
    pub fn output(&self, program: &str, arguments: &str) -> Vec<u8> {
        let output = self.run(program, arguments);
        assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }

    #[track_caller]
    pub fn openssl(&self, arguments: &str) -> Vec<u8> {
        self.output("openssl", arguments)
    }

    #[track_caller]
    pub fn fails(&self, arguments: &str, status: i32, cause: &str) {
        let output = self.run(BINARY, arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(status) && message.contains(cause), "{arguments}: {output:?}");
        assert!(output.stdout.is_empty());
    }

    #[track_caller]
    pub fn ours(&self, arguments: &str) -> Vec<u8> {
        self.output(BINARY, arguments)
    }

    /// Writes `key`, and `public` as OpenSSL derives it.
    pub fn keygen(&self, curve: &str) {
        self.write("key", self.ours(&format!("keygen --curve {curve}")));
        self.openssl("pkey -in key -check -noout");
        self.openssl("pkey -in key -pubout -out public");
    }

    /// Writes `key`, `public`, `other` and `peer`.
    pub fn generate(&self, command: &str) {
        for (key, public) in [("key", "public"), ("other", "peer")] {
            self.openssl(&format!("{command} -out {key}"));
            self.openssl(&format!("pkey -in {key} -pubout -out {public}"));
        }
    }
}
