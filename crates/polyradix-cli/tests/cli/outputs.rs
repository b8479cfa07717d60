//! An output never destroys another file, and leaves nothing behind.

use crate::BINARY;
use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;

const PRODUCT: &str = "x = 0x50\ny = 0x0a\n";
const PLAN: &str = "plan --model jacobian --samples 1 --top 1 --max-points 1";

/// A folder with the toy curve, a batch file and weights.
fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (from, to) in [("toy.json", "curve"), ("rows.csv", "rows"), ("bench.json", "weights")] {
        fs::copy(Path::new("tests/release").join(from), folder.path().join(to)).unwrap();
    }
    folder
}

fn contents(folder: &TempDir) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths = folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).ok())).collect()
}

/// The exit status, stdout and stderr of a script in which `$P` is the command.
fn shell(folder: &TempDir, script: &str) -> (Option<i32>, String, String) {
    let output = Command::new("sh").args(["-c", script]).env("P", BINARY).current_dir(folder).output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn an_output_that_is_an_input_is_refused() {
    let folder = folder();
    assert_eq!(shell(&folder, "ln -s curve soft && ln curve hard && mkdir sub").0, Some(0));
    let before = contents(&folder);
    for (arguments, cause) in [
        ("mul --curve curve 2 --output curve", "--output would replace the curve file"),
        ("mul --curve curve 2 --output sub/../curve", "the curve file"),
        ("mul --curve curve 2 --output curve/", "cannot write"),
        ("mul --curve curve 2 --output none/../curve", "cannot write"),
        ("mul --curve curve 2 --output soft", "the curve file"),
        ("mul --curve soft 2 --output hard", "the curve file"),
        ("mul --curve /dev/stdin 2 --output curve < curve", "the curve file"),
        ("mul --curve curve 2 --output /dev/fd/3 3>> curve", "the curve file"),
        ("mul --curve curve --batch - --output rows < rows", "the batch file"),
        ("mul --curve curve --batch rows >> rows", "stdout goes into the batch file"),
        ("sum --curve curve - < rows >> rows", "stdout goes into"),
        ("methods --curve curve >> hard", "stdout goes into the curve file"),
        (&format!("{PLAN} --curve curve --plot soft"), "--plot would replace the curve file"),
        (&format!("{PLAN} --bits 8 --weights weights --plot weights"), "the weights file"),
        (&format!("{PLAN} --bits 8 --weights - --plot weights < weights"), "the weights file"),
    ] {
        let (status, _, message) = shell(&folder, &format!("$P {arguments}"));
        assert!(status == Some(2) && message.contains(cause), "{arguments}: {message}");
        assert_eq!(contents(&folder), before, "{arguments}");
    }
    let (status, _, message) =
        shell(&folder, "mkfifo pipe; $P mul --curve curve --batch pipe --output ./pipe 3<> pipe");
    assert!(status == Some(2) && message.contains("the batch file"), "{message}");
    // A curve's name is no file, even where one is called so.
    assert_eq!(shell(&folder, "echo old > SM2; $P mul --curve SM2 0 --output SM2; head -c 1 SM2").1, "x");
}

#[test]
fn what_is_not_a_regular_file_is_written_through() {
    let logged = format!("before\n{PRODUCT}after\n");
    for (script, expected) in [
        ("echo old > real; ln -s real link; $M link; test -L link && cat real", PRODUCT),
        ("mkdir sub; ln -s ../new sub/link; $M sub/link; test -L sub/link && cat new", PRODUCT),
        ("mkfifo pipe; cat pipe & $M pipe; wait; test -p pipe", PRODUCT),
        ("{ echo before; $M /dev/stdout; echo after; } > log; cat log", &logged),
        ("echo before > log; $M /dev/stderr 2>> log; echo after >> log; cat log", &logged),
        ("echo before > log; { $M /dev/fd/3; echo after >&3; } 3>> log; cat log", &logged),
        ("touch own; chmod 640 own; $M own; ls -l own | cut -c 1-10", "-rw-r-----\n"),
        (&format!("ln -s new link; $P {PLAN} --bits 8 --plot link > text; test -L link && head -c 4 new"), "<svg"),
        ("ln -s new figures.csv; $P reproduce tau-comb --samples 1 --output . > text; head -c 5 new", "paper"),
    ] {
        let outcome = shell(&folder(), &format!("M=\"$P mul --curve curve 2 --output\"; {script}"));
        assert_eq!(outcome, (Some(0), expected.into(), String::new()), "{script}");
    }
    for script in ["ln -s loop loop; $P mul --curve curve 2 --output loop", "$P mul --curve curve 2 --output ."] {
        let (status, _, message) = shell(&folder(), script);
        assert!(status == Some(2) && message.contains("cannot write"), "{script}: {message}");
    }
}

#[test]
fn a_broken_pipe_is_quiet_on_stdout_alone() {
    let folder = folder();
    fs::write(folder.path().join("long"), format!("k\n{}", "1\n".repeat(10_000))).unwrap();
    let batch = "$P mul --curve P-256 --batch long";
    let (status, _, message) = shell(&folder, &format!("mkfifo pipe; true < pipe & {batch} --output pipe"));
    assert!(status == Some(2) && message.contains("cannot write pipe"), "{message}");
    for output in ["", "--output -", "--output /dev/stdout"] {
        assert_eq!(shell(&folder, &format!("{{ {batch} {output}; echo $? >&2; }} | true")).2, "0\n");
    }
}

#[test]
fn a_signal_leaves_the_old_file_and_no_other() {
    for (name, number) in [("INT", 2), ("TERM", 15), ("KILL", 9)] {
        let folder = folder();
        let before = contents(&folder);
        // A process that was started in the background ignores Ctrl-C, and so would its children.
        let mut command = Command::new("env");
        command.args(["--default-signal=INT", BINARY, "mul", "--curve", "curve", "--batch", "-", "--output", "rows"]);
        let mut child = command.current_dir(&folder).stdin(Stdio::piped()).spawn().unwrap();
        // More than a pipe and a wave hold, so some products have been written by the time that this returns.
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(format!("k\n{}", "00000000000000000001\n".repeat(30_000)).as_bytes()).unwrap();
        assert_eq!(shell(&folder, &format!("kill -s {name} {}", child.id())).0, Some(0));
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert_eq!(contents(&folder), before, "{name}");
    }
}
