//! The `console` blocks of the README and docs/ run, and print what they show.

use crate::BINARY;
use std::path::Path;
use std::process::Command;

#[test]
fn the_examples_in_the_manual_run() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages =
        root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path()).chain([root.join("README.md")]);
    let text: String = pages.filter(|path| path.is_file()).map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let blocks = text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
    let examples: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(examples.len() >= 5);
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(root.join("docs"), folder.path().join("docs")).unwrap();
    let path = format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
    for example in examples {
        let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
        let output = Command::new("sh").args(["-c", line]).env("PATH", &path).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{line}: {output:?}");
        assert!(String::from_utf8(output.stdout).unwrap().starts_with(shown.trim_end()), "{line}");
    }
}
