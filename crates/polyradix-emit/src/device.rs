//! The cores that code is written for.

use crate::armv6m::Armv6m;
use crate::backend::Backend;
use crate::riscv::Rv32im;
use crate::thumb::Thumb2;

/// What the code is to run on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    /// Anything with 32-bit words. Its figures are those of a Cortex-M4.
    Portable,
    /// ARMv6-M, with a multiplier of one cycle or of 32.
    CortexM0,
    /// Thumb-2 with UMAAL.
    CortexM4,
    /// With a multiplier that takes constant time.
    Rv32im,
}

/// What GCC 12 makes of C on a core. The instructions are fitted to counts under an emulator.
pub(crate) struct Core {
    pub build: &'static str,
    /// Its place in a row of `c/sizes.txt`.
    pub column: usize,
    /// Bytes of a call, and of each pointer that it passes.
    pub call_bytes: usize,
    pub pointer_bytes: usize,
    /// Bytes of the compiler's own helpers that the code may call.
    pub helper_bytes: usize,
    /// Of a limb in a division, such that the core sums their products quickly.
    pub limb_bits: usize,
    /// Its instructions for each of a Cortex-M4: in loops over words, in a carry-less product, and in an inversion.
    pub loops: f64,
    pub carryless_products: f64,
    pub inversions: f64,
}

impl Device {
    pub const ALL: [Self; 4] = [Self::Portable, Self::CortexM0, Self::CortexM4, Self::Rv32im];

    /// As `--target` spells it.
    pub fn name(self) -> &'static str {
        ["portable", "cortex-m0", "cortex-m4", "rv32im"][self as usize]
    }

    pub(crate) fn backend(self) -> Option<&'static dyn Backend> {
        match self {
            Self::Portable => None,
            Self::CortexM0 => Some(&Armv6m),
            Self::CortexM4 => Some(&Thumb2),
            Self::Rv32im => Some(&Rv32im),
        }
    }

    /// Its instructions in a product in C, for each of a Cortex-M4. Without a carry flag, a secret's sums are calls.
    pub(crate) fn products_in_c(self, has_secret: bool) -> f64 {
        match self {
            Self::Portable | Self::CortexM4 => 1.0,
            Self::CortexM0 => 5.4,
            Self::Rv32im if has_secret => 4.15,
            Self::Rv32im => 1.43,
        }
    }

    pub(crate) fn core(self) -> Core {
        match self {
            Self::Portable | Self::CortexM4 => Core {
                build: "arm-none-eabi-gcc 12 with -O2 -mcpu=cortex-m4 -mthumb",
                column: 0,
                call_bytes: 4,
                pointer_bytes: 3,
                helper_bytes: 0,
                limb_bits: 30,
                loops: 1.0,
                carryless_products: 1.0,
                inversions: 1.0,
            },
            Self::CortexM0 => Core {
                build: "arm-none-eabi-gcc 12 with -O2 -mcpu=cortex-m0plus -mthumb",
                column: 1,
                call_bytes: 4,
                pointer_bytes: 3,
                helper_bytes: 384,
                limb_bits: 14,
                loops: 1.8,
                carryless_products: 6.0,
                inversions: 1.1,
            },
            Self::Rv32im => Core {
                build: "riscv64-unknown-elf-gcc 12 with -O2 -march=rv32im -mabi=ilp32",
                column: 2,
                call_bytes: 4,
                pointer_bytes: 5,
                helper_bytes: 0,
                limb_bits: 30,
                loops: 1.3,
                carryless_products: 1.4,
                inversions: 3.0,
            },
        }
    }
}
