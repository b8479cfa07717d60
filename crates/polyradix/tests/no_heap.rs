//! The default k·P allocates nothing, nor does a typed point or scalar. This is a binary of its own because it replaces the allocator.

use polyradix::{Curve, Scalar, typed};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counted;

// SAFETY: every call goes to the system allocator unchanged.
unsafe impl GlobalAlloc for Counted {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: as above.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counted = Counted;

#[test]
fn the_default_product_allocates_nothing() {
    for curve in Curve::all() {
        let p = curve.generator().unwrap().mul_vartime(&7.into());
        let k = Scalar::from_be_bytes(
            &p.x().unwrap()[1..curve.order().unwrap().to_be_bytes().len().min(curve.field_bits() / 8)],
        )
        .unwrap();
        p.mul_vartime(&k);
        let before = ALLOCATIONS.get();
        assert!(before > 0);
        p.mul_vartime(&k);
        assert_eq!(ALLOCATIONS.get(), before, "{curve:?}");
    }
}

fn typed_operations<C: typed::Curve>() {
    let work = || {
        let (p, k) = (
            typed::Point::<C>::hash_to_curve(b"abc", b"tag").unwrap(),
            typed::Scalar::hash_to_scalar(b"abc", b"tag").unwrap(),
        );
        let q = typed::Point::<C>::from_bytes(&(p * k + p).to_bytes()).unwrap();
        assert_eq!(q * (k + typed::Scalar::ONE).invert().unwrap(), p);
    };
    work();
    let before = ALLOCATIONS.get();
    work();
    assert_eq!(ALLOCATIONS.get(), before, "{}", std::any::type_name::<C>());
}

#[test]
fn typed_points_and_scalars_allocate_nothing() {
    typed_operations::<polyradix::p256::P256>();
    typed_operations::<polyradix::ed448::Ed448>();
    typed_operations::<polyradix::bls12_381::Bls12_381>();
}
