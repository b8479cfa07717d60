//! The instructions, and the codes at the core's port. The package gives the hardware these numbers.

use crate::registers::{Register, Source, ZERO};

/// The bits in a window of a secret scalar.
pub const WINDOW: usize = 5;
/// The bits in a word of the recoder.
pub const RECODER_WORD: usize = 12;

/// An enum whose `ALL` lists its variants in the order of their codes.
macro_rules! codes {
    ($(#[$about:meta])* $Name:ident { $($(#[$meaning:meta])* $Variant:ident,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $Name { $($(#[$meaning])* $Variant,)* }

        impl $Name {
            pub const ALL: &[Self] = &[$(Self::$Variant),*];
        }
    };
}

codes! {
    /// The adder runs those before `Mul`, and the sequencer those after it.
    Op {
        Add,
        Sub,
        Half,
        /// a if the flag is set, and otherwise b.
        Select,
        /// a + b as integers. The carry enters the window.
        ShiftLeft,
        /// (a + b)/2 as integers. The remainder enters the recoder's word.
        ShiftRight,
        /// A word of entropy, to the word of the destination that b's address names.
        Load,
        /// This and the next two set the flag.
        Below,
        OrBelow,
        HasKey,
        Mul,
        Jump,
        JumpIf,
        JumpUnless,
        Call,
        Return,
        /// Gives the recoder its word.
        Feed,
        /// Jumps to the target plus the recoder's next step, or goes on if that has ended.
        Dispatch,
        /// Ends the command, with the target as its status.
        Finish,
    }
}

codes! {
    Command {
        Check,
        MulPublic,
        MulSecret,
        Verify,
        Sign,
        Wipe,
    }
}

impl Command {
    /// No command is 0, so that clearing the registers starts none.
    pub fn code(self) -> usize {
        self as usize + 1
    }
}

codes! {
    Status {
        Ok,
        Infinity,
        BadPoint,
        BadScalar,
        BadSignature,
        NoKey,
        Retry,
        BadCommand,
    }
}

codes! {
    /// The registers that the port reaches, by their addresses.
    Operand {
        X,
        Y,
        Scalar,
        Digest,
        R,
        S,
        Key,
    }
}

codes! {
    Request {
        Read,
        Write,
        Command,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Modulus {
    Prime,
    Order,
}

#[derive(Clone, Copy)]
pub struct Instruction {
    pub op: Op,
    pub modulus: Modulus,
    pub destination: Register,
    pub a: Source,
    pub b: Source,
    /// For the sequencer's own instructions, in place of a and b.
    pub target: Option<usize>,
    /// The idle cycles after it.
    pub delay: usize,
}

impl Instruction {
    /// Its bits, apart from those of the delay.
    pub const BITS: usize = 34;

    pub fn new(op: Op, destination: Register, a: impl Into<Source>, b: impl Into<Source>) -> Self {
        Self { op, modulus: Modulus::Prime, destination, a: a.into(), b: b.into(), target: None, delay: 0 }
    }

    pub fn copy(destination: Register, source: Source) -> Self {
        Self::new(Op::Select, destination, source, source)
    }

    pub fn control(op: Op, target: usize) -> Self {
        Self { target: Some(target), ..Self::new(op, ZERO, ZERO, ZERO) }
    }

    pub fn encode(self, delay_bits: usize) -> u64 {
        let operands = self.target.unwrap_or(self.a.encode() << 10 | self.b.encode()) as u64;
        let head = (self.op as u64) << 9 | (self.modulus as u64) << 8 | u64::from(self.destination.0);
        (head << 20 | operands) << delay_bits | self.delay as u64
    }
}
