//! Every subcommand that starts threads prints the same when few of them can start, or none.
#![cfg(target_os = "linux")]

use crate::BINARY;
use crate::desk::Desk;
use polyradix_cli::threads::Pool;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

/// Too little memory for 64 threads, or for any; then stacks so large that two threads start, or none.
const SHORTAGES: [&str; 4] = [
    "ulimit -v 1000000",
    "ulimit -v 150000",
    "ulimit -v 2000000; export RUST_MIN_STACK=700000000",
    "export RUST_MIN_STACK=1000000000000000000",
];

fn printed_after(setup: &str, desk: &Desk, arguments: &str) -> Vec<u8> {
    let script = format!("{setup}; exec \"$0\" {arguments}");
    let output = Command::new("sh").args(["-c", &script, BINARY]).current_dir(desk.path("")).output().unwrap();
    assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

#[test]
fn batches_go_on_with_fewer_threads() {
    let desk = Desk::new();
    desk.write("rows", (1..=5000).fold("k\n".to_owned(), |rows, k| rows + &format!("{k}\n")));
    desk.write(
        "packed",
        (1..=5000u64).flat_map(|k| [[0; 8], [0; 8], [0; 8], k.to_be_bytes()].concat()).collect::<Vec<_>>(),
    );
    desk.write("key", desk.output(BINARY, "keygen --curve P-256"));
    desk.write("public", desk.output(BINARY, "pubkey key"));
    let signature = String::from_utf8(desk.output(BINARY, "sign --key key --armor hex message")).unwrap();
    desk.write("log", "message,signature\n".to_owned() + &format!("pay 10,{signature}").repeat(200));
    for arguments in [
        "mul --curve P-256 --method wnaf:w=5 --batch rows",
        "mul --curve P-256 --method wnaf:w=5 --batch packed --packed",
        "sum --curve P-256 rows",
        "sum --curve P-256 --packed packed",
        "verify --key public --armor hex --batch log",
    ] {
        let expected = desk.output(BINARY, &format!("{arguments} --threads 1"));
        for shortage in SHORTAGES {
            let printed = printed_after(shortage, &desk, &format!("{arguments} --threads 64"));
            assert!(printed == expected, "{shortage}: {arguments}");
        }
    }
}

#[test]
fn the_lab_goes_on_with_fewer_threads() {
    let desk = Desk::new();
    for arguments in [
        "plan --bits 16 --model hessian --samples 4 --top 1",
        "chain 314159",
        "reproduce tau-comb --samples 2 --output report",
    ] {
        let expected = desk.output(BINARY, arguments);
        for shortage in SHORTAGES {
            let printed = printed_after(&format!("export RAYON_NUM_THREADS=64; {shortage}"), &desk, arguments);
            assert!(printed == expected, "{shortage}: {arguments}");
        }
    }
}

#[test]
fn a_pool_takes_its_threads_with_it() {
    static ENDED: AtomicUsize = AtomicUsize::new(0);
    struct Lingering;
    impl Drop for Lingering {
        fn drop(&mut self) {
            std::thread::sleep(std::time::Duration::from_millis(30));
            ENDED.fetch_add(1, SeqCst);
        }
    }
    thread_local!(static LINGERING: Lingering = const { Lingering });
    Pool::new(3).unwrap().broadcast(|_| LINGERING.with(|_| ()));
    assert_eq!(ENDED.load(SeqCst), 3);
}
