//! The sizes of element that the algorithms are compiled for.

/// Evaluates `$body` with `$f` the field modulo `$p`, in the first of the listed numbers of words that holds it. `$L` is
/// the number of 52-bit limbs that goes with that, or 0 where there are no lanes.
#[macro_export]
macro_rules! with_prime_field {
    (among $p:expr, $cpu:expr, $form:expr, [$($n:literal $l:literal),*], $f:ident, $L:ident => $body:expr) => {
        match $p.bits() {
            $(bits if bits <= 64 * $n => {
                #[allow(dead_code)]
                const $L: usize = if cfg!(target_arch = "x86_64") { $l } else { 0 };
                let $f = $crate::kernels::Modular::<$n>::new($p, $cpu, $form);
                $body
            })*
            _ => unreachable!("curves are limited to 768 bits"),
        }
    };
    // Every size, for what is fast on every curve.
    (weierstrass $p:expr, $cpu:expr, $form:expr, $f:ident, $L:ident => $body:expr) => {
        $crate::with_prime_field!(among $p, $cpu, $form, [4 5, 6 8, 8 10, 9 11, 12 0], $f, $L => $body)
    };
    // Those of Ed25519 and Ed448, and the largest.
    (edwards $p:expr, $cpu:expr, $form:expr, $f:ident, $L:ident => $body:expr) => {
        $crate::with_prime_field!(among $p, $cpu, $form, [4 5, 8 9, 12 0], $f, $L => $body)
    };
}

/// Evaluates `$body` with `$f` the field of `$degree`, and `$R` the limbs in each part of a reduced scalar.
#[macro_export]
macro_rules! with_binary_field {
    ($degree:expr, $cpu:expr, $f:ident, $R:ident => $body:expr) => {
        $crate::with_binary_field!($degree, $cpu, $f, $R => $body, 163 2 2, 233 2 2, 283 3 5, 409 4 5, 571 5 5)
    };
    ($degree:expr, $cpu:expr, $f:ident, $R:ident => $body:expr, $($m:literal $blocks:literal $r:literal),*) => {
        match $degree {
            $($m => {
                #[allow(dead_code)]
                const $R: usize = $r;
                let $f = $crate::kernels::binary::Gf2m::<$blocks>::new::<$m>($cpu);
                $body
            })*
            _ => unreachable!("binary curves are limited to five fields"),
        }
    };
}
