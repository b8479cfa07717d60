//! For the kernels that Valgrind cannot run: single-stepping shows that every secret takes the same instructions.
//! This sees branches, and not addresses.

use crate::{Bench, curves, is_release};
use polyradix::{Scalar, internal};
use std::arch::asm;
use std::cell::Cell;

thread_local!(static TRACE: Cell<[u64; 2]> = const { Cell::new([0; 2]) });

extern "C" fn on_step(_: i32, _: *mut libc::siginfo_t, context: *mut libc::ucontext_t) {
    // SAFETY: the kernel passes a context.
    let address = unsafe { (*context).uc_mcontext.gregs[libc::REG_RIP as usize] } as u64;
    // The C library lies far from this program. Its allocator takes other paths from call to call.
    if address.abs_diff(on_step as *const () as u64) < 1 << 28 {
        let [steps, hash] = TRACE.get();
        TRACE.set([steps + 1, (hash.rotate_left(7) ^ address).wrapping_mul(0x9e37_79b9_7f4a_7c15)]);
    }
}

/// The number of instructions that `work` takes, and a hash of their addresses.
#[inline(never)]
fn trace(work: &dyn Fn(&[u8]), secret: &[u8]) -> [u64; 2] {
    TRACE.set([0; 2]);
    // SAFETY: the handler touches only a plain thread-local, and the blocks change only the trap flag.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        (action.sa_sigaction, action.sa_flags) = (on_step as *const () as usize, libc::SA_SIGINFO);
        assert_eq!(libc::sigaction(libc::SIGTRAP, &action, std::ptr::null_mut()), 0);
        asm!("pushfq", "bts qword ptr [rsp], 8", "popfq");
        std::hint::black_box(work)(secret);
        asm!("pushfq", "btr qword ptr [rsp], 8", "popfq");
    }
    TRACE.get()
}

#[test]
fn vector_kernels_take_one_path() {
    let wanted = |curve: &polyradix::Curve| {
        ["P-256", "Ed25519", "K-163"].contains(&curve.name())
            && ["ifma", "vpclmul"].contains(&internal::kernels(curve).0)
    };
    let curves: Vec<_> = curves().into_iter().filter(|curve| is_release() && wanted(curve)).collect();
    if curves.is_empty() {
        eprintln!("skipped: no kernel needs single-stepping");
    }
    for curve in curves {
        let bench = Bench::new(&curve);
        let secrets = [vec![0; bench.length], bench.secret(0x5b)];
        bench.products(&secrets[0]);
        let [first, second] = secrets.each_ref().map(|secret| trace(&|secret| bench.products(secret), secret));
        assert!(first[0] > 10_000 && first == second, "{curve:?}: {first:?} and {second:?}");
        let leaky = |secret: &[u8]| {
            drop(std::hint::black_box(bench.point.mul_vartime(&Scalar::from_be_bytes(&secret[..2]).unwrap())))
        };
        leaky(&secrets[0]);
        assert_ne!(trace(&leaky, &secrets[0]), trace(&leaky, &secrets[1]));
    }
}
