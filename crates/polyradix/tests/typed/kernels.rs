//! The typed curves on other kernels than the CPU's best.

/// Declares a typed curve that is `$Curve` on the kernels of `$cpu`.
macro_rules! on_kernels {
    ($Name:ident, $Curve:ty, $cpu:expr) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        struct $Name;

        const _: () = {
            use polyradix::typed::declared::{Context, Home};
            use polyradix::typed::{Curve, Definition};

            impl Curve for $Name {
                type Order = <$Curve as Curve>::Order;
                type Compressed = <$Curve as Curve>::Compressed;
                type Uncompressed = <$Curve as Curve>::Uncompressed;
                type Coordinate = <$Curve as Curve>::Coordinate;
                const DEFINITION: &'static Definition = <$Curve>::DEFINITION;
                type Backend = <$Curve as Curve>::Backend;

                fn home() -> &'static Home<Context<Self>> {
                    static HOME: Home<Context<$Name>> = Home::new();
                    &HOME
                }

                fn cpu() -> polyradix_engine::kernels::Cpu {
                    $cpu
                }
            }
        };
    };
}

/// Calls a generic function on the curve, on plain Rust, and on the twins of the vector routines.
macro_rules! on_each_kernel {
    ($function:ident::<$Curve:ty>($($argument:expr),*)) => {{
        use polyradix_engine::kernels::{Cpu, Tier};

        crate::kernels::on_kernels!(Portable, $Curve, Cpu::new(Tier::Portable));
        crate::kernels::on_kernels!(Twin, $Curve, Cpu::twin());
        $function::<$Curve>($($argument),*);
        $function::<Portable>($($argument),*);
        $function::<Twin>($($argument),*);
    }};
}

pub(crate) use {on_each_kernel, on_kernels};
