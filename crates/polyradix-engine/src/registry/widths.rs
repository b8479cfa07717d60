//! The sizes of element that the evaluators are compiled for.

/// Evaluates `$body` with `$f` the field modulo `$p`, in the first of the listed numbers of words that holds it. `$L` is
/// the number of 52-bit limbs that goes with that.
macro_rules! with_field {
    (among $p:expr, $cpu:expr, $form:expr, [$($n:literal $l:literal),*], $f:ident, $L:ident => $body:expr) => {
        match $p.bits() {
            $(bits if bits <= 64 * $n => {
                #[allow(dead_code)]
                const $L: usize = $l;
                let $f = $crate::kernels::Modular::<$n>::new($p, $cpu, $form);
                $body
            })*
            _ => unreachable!("curves are limited to 768 bits"),
        }
    };
    // Every size, for what is fast on every curve.
    (weierstrass $p:expr, $cpu:expr, $form:expr, $f:ident, $L:ident => $body:expr) => {
        with_field!(among $p, $cpu, $form, [4 5, 6 8, 8 10, 9 11, 12 0], $f, $L => $body)
    };
    // Those of Ed25519 and Ed448, and the largest.
    (edwards $p:expr, $cpu:expr, $form:expr, $f:ident, $L:ident => $body:expr) => {
        with_field!(among $p, $cpu, $form, [4 5, 8 9, 12 0], $f, $L => $body)
    };
    // The smallest and the largest, for the models that are there to be compared. The first is the one that counts.
    (other $p:expr, $cpu:expr, $f:ident => $body:expr) => {
        if $p.bits() <= 256 {
            let $f = $crate::counting::Counting::idle($crate::kernels::Modular::<4>::new($p, $cpu, None));
            $body
        } else {
            with_field!(among $p, $cpu, None, [12 0], $f, L => $body)
        }
    };
}
pub(super) use with_field;
