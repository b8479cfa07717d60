//! Which kernels may run. Nothing else examines the CPU.

use crate::catalog::{Catalog, EVERYTHING, WITH_TWINS};
use core::sync::atomic::{AtomicBool, Ordering};

/// A ceiling on the instructions used. The CPU may set a lower one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tier {
    /// Plain Rust.
    Portable,
    /// Assembly on the integer unit, and 128-bit carry-less products.
    Scalar,
    /// 256-bit vectors too.
    Avx2,
    /// AVX-512 too.
    Native,
}

impl Tier {
    /// Every tier, with its name.
    pub const ALL: [(Self, &str); 4] =
        [(Self::Portable, "portable"), (Self::Scalar, "scalar"), (Self::Avx2, "avx2"), (Self::Native, "native")];
}

static ASSUMES_ADX: AtomicBool = AtomicBool::new(false);

/// What this CPU has and a tier allows. Each field is proof that its instructions run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu {
    /// BMI1, BMI2 and ADX; or any AArch64.
    pub(crate) words: bool,
    /// PCLMULQDQ and AVX; or PMULL.
    pub(crate) clmul: bool,
    pub(crate) avx2: bool,
    /// VPCLMULQDQ, with the last two.
    pub(crate) wide_clmul: bool,
    /// AVX-512 F, VL and IFMA, and AVX2.
    pub(crate) ifma: bool,
    /// Whether the catalog's routines on vectors are interpreted, and so run anywhere.
    pub(crate) is_twin: bool,
    pub(crate) catalog: &'static Catalog,
}

/// Whether the CPU has the registers of AVX, and those of AVX-512. The C library uses them whatever the tier.
#[cfg(target_arch = "x86_64")]
#[inline]
pub(crate) fn vector_registers() -> (bool, bool) {
    cpufeatures::new!(avx, "avx");
    cpufeatures::new!(avx512, "avx512f", "avx512vl");
    (avx::get(), avx512::get())
}

/// Defines a method that runs a closure as a function compiled for the best of some sets of x86-64 features.
macro_rules! compiled_for {
    ($(#[$doc:meta])* $name:ident: $($proof:ident $features:literal),*) => {
        $(#[$doc])*
        #[inline(always)]
        pub(crate) fn $name<R>(self, work: impl FnOnce() -> R) -> R {
            $(
                #[cfg(target_arch = "x86_64")]
                if self.$proof {
                    #[inline(never)]
                    #[target_feature(enable = $features)]
                    fn enabled<R>(work: impl FnOnce() -> R) -> R {
                        work()
                    }
                    // SAFETY: the field proves these features.
                    return unsafe { enabled(work) };
                }
            )*
            #[inline(never)]
            fn plain<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            plain(work)
        }
    };
}

impl Cpu {
    /// This CPU, within `tier`, for any curve.
    pub fn new(tier: Tier) -> Self {
        Self::with_catalog(tier, &EVERYTHING)
    }

    fn portable(catalog: &'static Catalog) -> Self {
        Self { words: false, clmul: false, avx2: false, wide_clmul: false, ifma: false, is_twin: false, catalog }
    }

    /// This CPU, within `tier`, for the fields of `catalog`.
    #[cfg(target_arch = "x86_64")]
    pub fn with_catalog(tier: Tier, catalog: &'static Catalog) -> Self {
        cpufeatures::new!(adx, "bmi1", "bmi2", "adx");
        cpufeatures::new!(clmul, "pclmulqdq", "avx");
        cpufeatures::new!(avx2, "avx2");
        cpufeatures::new!(wide_clmul, "pclmulqdq", "avx2", "vpclmulqdq");
        cpufeatures::new!(ifma, "avx2", "avx512f", "avx512vl", "avx512ifma");
        let (scalar, wide) = (tier != Tier::Portable, matches!(tier, Tier::Avx2 | Tier::Native));
        Self {
            words: scalar && (adx::get() || ASSUMES_ADX.load(Ordering::Relaxed)),
            clmul: scalar && clmul::get(),
            avx2: wide && avx2::get(),
            wide_clmul: wide && wide_clmul::get(),
            ifma: tier == Tier::Native && ifma::get(),
            ..Self::portable(catalog)
        }
    }

    /// This CPU, within `tier`, for the fields of `catalog`.
    #[cfg(target_arch = "aarch64")]
    pub fn with_catalog(tier: Tier, catalog: &'static Catalog) -> Self {
        // Rust's name for the feature that has PMULL.
        cpufeatures::new!(pmull, "aes");
        let scalar = tier != Tier::Portable;
        Self { words: scalar, clmul: scalar && pmull::get(), ..Self::portable(catalog) }
    }

    /// This CPU, which has plain Rust on every tier.
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    pub fn with_catalog(_: Tier, catalog: &'static Catalog) -> Self {
        Self::portable(catalog)
    }

    /// [`Tier::Scalar`], with the AVX-512 routines interpreted. It is slow, and there to test them on any x86-64 CPU.
    pub fn twin() -> Self {
        Self { is_twin: true, ..Self::with_catalog(Tier::Scalar, &WITH_TWINS) }
    }

    /// Takes the CPU to have ADX. Valgrind runs those instructions but does not report them.
    ///
    /// # Safety
    ///
    /// The CPU must run BMI1, BMI2 and ADX.
    pub unsafe fn assume_adx() {
        ASSUMES_ADX.store(true, Ordering::Relaxed);
    }

    /// Whether the generated routines on words run.
    pub fn has_words(self) -> bool {
        self.words
    }

    compiled_for! {
        /// Runs `work`, which must be inlined, with the instructions on words.
        on_words: words "bmi1,bmi2"
    }

    compiled_for! {
        /// Runs `work`, which must be inlined, with the vectors of the routines on lanes.
        on_lanes: ifma "avx2,avx512f,avx512vl"
    }
}
