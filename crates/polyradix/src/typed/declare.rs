//! The macro that makes a module of a [`Definition`](super::Definition).

/// Declares a module for a curve of your own, with the types that [`p256`](crate::p256) has.
///
/// ```
/// polyradix::typed_curve! {
///     /// The curve whose field is the scalars of BN254.
///     pub mod grumpkin: Grumpkin = Definition::weierstrass(
///         "0x30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001",
///         "0",
///         "-17",
///     )
///     .with_generator("1", "17631683881184975370165255887551781615748388533673675138860")
///     .with_order("0x30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47", "1");
/// }
///
/// use grumpkin::{Point, Scalar};
///
/// Point::check_definition()?;
/// assert_eq!(Point::generator() * Scalar::from(3), Point::generator().double() + Point::generator());
/// # Ok::<(), polyradix::Error>(())
/// ```
///
/// A number that cannot be read stops the build. Numbers that do not make a curve cause a panic on first use, with the message that
/// [`Point::check_definition`](crate::typed::Point::check_definition) gives.
#[macro_export]
macro_rules! typed_curve {
    ($(#[$doc:meta])* $vis:vis mod $module:ident: $Curve:ident = $definition:expr; $($item:item)*) => {
        $(#[$doc])*
        #[allow(dead_code)]
        $vis mod $module {
            use $crate::typed::Definition;

            $crate::typed_curve!(@curve $Curve, $Curve, $definition);

            const _: () = {
                use $crate::typed::declared::{ArrayOf, Home, Integers};

                const GROUP: &Definition = <$Curve as $crate::typed::Curve>::DEFINITION;
                static HOME: Home<Integers<$Curve>> = Home::new();

                impl $crate::typed::Order for $Curve {
                    type Bytes = ArrayOf<{ GROUP.scalar_bytes() }, { GROUP.scalar_bytes() <= 32 }>;
                    const GROUP: &'static Definition = GROUP;
                    type Limbs = [u64; GROUP.scalar_words()];

                    #[inline]
                    fn home() -> &'static Home<Integers<Self>> {
                        &HOME
                    }
                }
            };

            /// An element of the group of prime order.
            pub type Point = $crate::typed::Point<$Curve>;
            /// The same with Z = 1, which is encoded without an inversion.
            pub type AffinePoint = $crate::typed::AffinePoint<$Curve>;
            /// An integer modulo that order.
            pub type Scalar = $crate::typed::Scalar<$Curve>;
            /// A point with a table that makes its products several times faster.
            pub type Table = $crate::typed::Table<$Curve>;

            $($item)*
        }
    };
    (@curve $Curve:ident, $Order:ty, $definition:expr) => {
        /// The curve as a type, for code that is generic.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct $Curve;

        const _: () = {
            use $crate::typed::Definition;
            use $crate::typed::declared::{ArrayOf, Context, Home, Kernels};

            const CURVE: &Definition = &$definition.finished(stringify!($Curve));
            static HOME: Home<Context<$Curve>> = Home::new();

            impl $crate::typed::Curve for $Curve {
                type Order = $Order;
                type Compressed = ArrayOf<{ CURVE.compressed_bytes() }, { CURVE.compressed_bytes() <= 32 }>;
                type Uncompressed = ArrayOf<{ CURVE.uncompressed_bytes() }, { CURVE.uncompressed_bytes() <= 32 }>;
                type Coordinate = ArrayOf<{ CURVE.coordinate_bytes() }, { CURVE.coordinate_bytes() <= 32 }>;
                const DEFINITION: &'static Definition = CURVE;
                type Backend = Kernels<{ CURVE.family() }, { CURVE.words() }, { CURVE.limbs_on_lanes() }>;

                #[inline]
                fn home() -> &'static Home<Context<Self>> {
                    &HOME
                }
            }
        };
    };
}
