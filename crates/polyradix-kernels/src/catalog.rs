//! Which tables of routines a program links. A run-time curve may be any, and needs them all. A typed curve has its own chosen
//! while it is compiled, so the linker drops the rest.

use crate::generated::{
    AVX2, AVX2_EXCERPTS, IFMA, IFMA_EXCERPTS, PORTABLE, PORTABLE_EXCERPTS, TWINS, WORDS, WORDS_EXCERPTS,
};
use crate::routine::{Form, Routines};
use core::{fmt, ptr, slice};
use polyradix_limbs::{Words, constant};

/// Tables for each back end, the best first.
pub struct Catalog {
    pub(crate) portable: &'static [Routines],
    pub(crate) words: &'static [Routines],
    pub(crate) avx2: &'static [Routines],
    pub(crate) vectors: &'static [Routines],
}

pub(crate) static EVERYTHING: Catalog = Catalog { portable: PORTABLE, words: WORDS, avx2: AVX2, vectors: IFMA };

/// With the routines on vectors interpreted.
pub(crate) static WITH_TWINS: Catalog = Catalog { portable: PORTABLE, words: WORDS, avx2: &[], vectors: TWINS };

/// What an excerpt is chosen by.
#[derive(Clone, Copy)]
struct Wanted<'p> {
    /// `None` asks for Montgomery's form with the factor 2^(64·stride), whatever the modulus is.
    prime: Option<&'p Words>,
    stride: usize,
    form: Option<Form>,
}

impl Wanted<'_> {
    const fn is(self, excerpt: &Routines) -> bool {
        let serves = match (self.prime, excerpt.prime) {
            (Some(p), Some(tuned)) => constant::are_equal(p, &constant::resize(tuned)),
            (Some(p), None) => constant::bit_length(p) <= excerpt.bits,
            (None, tuned) => tuned.is_none() && excerpt.shift == 64 * self.stride,
        };
        let has_form = match (self.form, excerpt.forms) {
            (Some(form), [own]) => form.equals(*own),
            (None, []) => true,
            _ => false,
        };
        serves && has_form && excerpt.stride == self.stride
    }

    const fn among(self, excerpts: &[&'static Routines]) -> &'static [Routines] {
        let mut i = 0;
        while i < excerpts.len() && !self.is(excerpts[i]) {
            i += 1;
        }
        if i < excerpts.len() { slice::from_ref(excerpts[i]) } else { &[] }
    }
}

impl Catalog {
    /// For a curve of this form modulo `p`, whose elements have so many `words`, and so many `limbs` on lanes.
    pub const fn for_curve(p: &Words, form: Form, words: usize, limbs: usize) -> Self {
        let points = Wanted { prime: Some(p), stride: words, form: Some(form) };
        let field = Wanted { form: None, ..points };
        let with_points = points.among(WORDS_EXCERPTS);
        Self {
            portable: field.among(PORTABLE_EXCERPTS),
            words: if with_points.is_empty() { field.among(WORDS_EXCERPTS) } else { with_points },
            avx2: Wanted { stride: limbs, ..points }.among(AVX2_EXCERPTS),
            vectors: Wanted { stride: limbs, ..points }.among(IFMA_EXCERPTS),
        }
    }

    /// For integers of so many words in Montgomery's form, which is then the same on every CPU.
    pub const fn for_scalars(words: usize) -> Self {
        let wanted = Wanted { prime: None, stride: words, form: None };
        Self { portable: wanted.among(PORTABLE_EXCERPTS), words: wanted.among(WORDS_EXCERPTS), avx2: &[], vectors: &[] }
    }
}

impl PartialEq for Catalog {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self, other)
    }
}

impl Eq for Catalog {}

impl fmt::Debug for Catalog {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Catalog")
    }
}
