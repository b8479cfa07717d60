//! The evaluator that suits a user's terms: Horner's rule for a chain, and Yao's algorithm for any other sum.

use super::{Periods, Recodings, ScalarTerms, refuse};
use crate::Refusal;
use polyradix_engine::method::{Algorithm, Horner, Method, Order, Recoder, Scheme, TauRecoder};
use polyradix_engine::recode::db_chain::DoubleBaseChain;
use polyradix_engine::recode::interleaved::{Digits, Interleaved};
use polyradix_engine::recode::tau::{TauExpansion, WindowNaf};
use polyradix_engine::recode::{Addend, Addends, Base, Chain, Exponents, Product, Summand, Term, Tree};
use polyradix_methods::eval::Compiled;
use std::collections::BTreeSet;

/// The most multiples of P that terms may need.
const MAX_STORED: usize = 1 << 15;

/// Terms that add up to their scalars, in the form that an evaluator runs.
pub struct Arranged {
    /// A method whose evaluator and table serve. Its recoder is not used.
    pub method: Method,
    /// The terms of each scalar.
    pub scalars: Vec<Compiled>,
    /// The most points that a scalar stores, where they are not the method's table.
    pub stored: Option<usize>,
    /// Whether some are right only in the subgroup of prime order.
    pub needs_subgroup: bool,
}

/// The terms as a chain, if the powers of each divide those of the next larger.
fn chain(terms: &[Summand]) -> Option<Chain> {
    let (mut sorted, mut below) = (terms.to_vec(), Exponents::default());
    sorted.sort_by_key(|term| term.powers.0);
    let link = |term: &Summand| {
        let mut scale = term.powers;
        for base in Base::ALL {
            scale[base] = scale[base].checked_sub(below[base])?;
        }
        below = term.powers;
        Some(Term { digit: term.digit as i32, scale })
    };
    Some(Chain { terms: sorted.iter().map(link).collect::<Option<_>>()? })
}

/// 1 and the magnitudes that occur; or all the odd ones up to the largest, where those come cheaper.
fn digits<'t>(terms: impl Iterator<Item = &'t Summand>) -> Result<Vec<u32>, Refusal> {
    let digits: BTreeSet<_> = terms.map(|term| term.digit.unsigned_abs() as u32).chain([1]).collect();
    let largest = *digits.last().expect("there is 1");
    match digits.len() {
        MAX_STORED.. => too_many(),
        count if digits.iter().all(|digit| digit % 2 == 1) && largest as usize <= 3 * count => {
            Ok((1..=largest).step_by(2).collect())
        }
        _ => Ok(digits.into_iter().collect()),
    }
}

fn too_many<T>() -> Result<T, Refusal> {
    Err(Refusal::Limit(format!("the terms need more than {MAX_STORED} stored points")))
}

fn tree(terms: &[Summand]) -> Result<Tree, Refusal> {
    let mut tree = Tree { digits: digits(terms.iter())?, ..Tree::default() };
    // The place of each multiple's product with each base, or 0 where it has none yet.
    let mut children = vec![[0; Base::COUNT]; tree.digits.len()];
    for term in terms {
        let mut place = tree.digits.partition_point(|&digit| u64::from(digit) < term.digit.unsigned_abs());
        for base in Base::ALL[1..].iter().flat_map(|&base| std::iter::repeat_n(base, term.powers[base].into())) {
            if children[place][base as usize] == 0 {
                children[place][base as usize] = children.len();
                children.push([0; _]);
                tree.branches.push((place, base));
            }
            place = children[place][base as usize];
        }
        if children.len() > MAX_STORED {
            return too_many();
        }
        tree.terms.push(Product { negative: term.digit < 0, indices: [term.powers[Base::Two].into(), place as u32] });
    }
    Ok(tree)
}

/// The terms as entries of the odd multiples of P and of its image, at powers of 2 or, `over_tau`, of τ.
fn addends(terms: &[Summand], over_tau: bool) -> Result<Vec<Addend>, Refusal> {
    let addend = |term: &Summand| {
        let zeros = term.digit.trailing_zeros();
        let twos = u32::from(term.powers[Base::Two]) + zeros;
        match i16::try_from(term.digit >> zeros) {
            _ if over_tau && (twos > 0 || term.lambda || term.powers.has_odd_factor()) => {
                refuse("terms with tau have odd digits, and no other base")
            }
            _ if term.powers.has_odd_factor() => refuse("terms with lambda have no odd base"),
            Ok(digit) => Ok(Addend { position: twos + u32::from(term.tau), table: term.lambda.into(), digit }),
            Err(_) => too_many(),
        }
    };
    terms.iter().map(addend).collect()
}

impl Recodings {
    fn all_terms(&self) -> impl Iterator<Item = &Summand> {
        self.list.iter().flat_map(|scalar| &scalar.terms)
    }

    /// Checks the terms, and finds what runs them all with one table.
    pub fn arrange(&self, periods: &Periods) -> Result<Arranged, Refusal> {
        let like = self.like.as_ref().map(|method| &method.algorithm);
        // A single τ-adic digit has no power of τ to show for it.
        let is_tau_adic =
            matches!(like, Some(Algorithm::Tau(_))) && self.all_terms().all(|term| term.powers == Exponents::default());
        let mut arranged = if self.all_terms().any(|term| term.tau > 0) || is_tau_adic && periods.ring.is_some() {
            self.over_tau(periods)?
        } else {
            let needs_subgroup =
                self.list.iter().try_fold(false, |any, ScalarTerms { k, terms }| Ok(any | periods.check(k, terms)?))?;
            let (algorithm, scalars, stored) =
                self.over_integers(if let Some(Algorithm::Horner(like)) = like { like.table } else { Scheme::Affine })?;
            Arranged { method: Method::new(algorithm), scalars, stored, needs_subgroup }
        };
        arranged.method.formulas = self.like.as_ref().and_then(|method| method.formulas);
        Ok(arranged)
    }

    fn addends(&self, over_tau: bool) -> Result<(Vec<Vec<Addend>>, u32), Refusal> {
        let lists: Vec<_> =
            self.list.iter().map(|scalar| addends(&scalar.terms, over_tau)).collect::<Result<_, _>>()?;
        let largest = lists.iter().flatten().map(|addend| addend.digit.unsigned_abs().into()).fold(1, u32::max);
        Ok((lists, largest))
    }

    fn over_integers(&self, table: Scheme) -> Result<(Algorithm, Vec<Compiled>, Option<usize>), Refusal> {
        if self.all_terms().any(|term| term.lambda) {
            let (lists, largest) = self.addends(false)?;
            return Ok((
                Algorithm::Interleaved(Interleaved { digits: Digits::Naf(largest), splits: true }),
                compiled(&lists),
                None,
            ));
        }
        let chains = self.list.iter().map(|scalar| chain(&scalar.terms).map(|chain| Compiled::Chain(Box::new(chain))));
        if let Some(chains) = chains.collect() {
            let recoder = DoubleBaseChain {
                bases: Base::ALL[..2].into(),
                digits: digits(self.all_terms())?,
                a0: None,
                b0: None,
                c0: None,
            };
            return Ok((Algorithm::Horner(Horner { recoder: Recoder::DbChain(recoder), table }), chains, None));
        }
        let trees: Vec<_> = self.list.iter().map(|scalar| tree(&scalar.terms)).collect::<Result<_, _>>()?;
        let stored = trees.iter().map(|tree| tree.digits.len() + tree.branches.len()).max();
        Ok(("yao".parse::<Method>()?.algorithm, trees.into_iter().map(Compiled::Tree).collect(), stored))
    }

    /// The digit u stands for α_u, which depends on the width, so each width is tried.
    fn over_tau(&self, periods: &Periods) -> Result<Arranged, Refusal> {
        let Some((ring, _)) = periods.ring else { return refuse("a term has tau, which needs a Koblitz curve") };
        let (lists, largest) = self.addends(true)?;
        let needs_subgroup = |width: u32| {
            let naf = WindowNaf::new(ring, width);
            let check = |any: bool, (ScalarTerms { k, .. }, addends): (&ScalarTerms, &Vec<Addend>)| {
                let mut expansion: TauExpansion =
                    addends.iter().map(|addend| (addend.position as u16, addend.digit)).collect();
                expansion.sort_unstable();
                Some(any | periods.check_element(k, naf.value(&expansion))?)
            };
            Some((width, self.list.iter().zip(&lists).try_fold(false, check)?))
        };
        let Some((width, needs_subgroup)) = (largest.ilog2() + 2..=WindowNaf::MAX_WIDTH).find_map(needs_subgroup)
        else {
            return refuse("the terms do not add up to k on this curve, with the digit u as the α_u of any width");
        };
        let method = Method::tau(TauRecoder::Naf(width, Order::Horner));
        Ok(Arranged { method, scalars: compiled(&lists), stored: None, needs_subgroup })
    }
}

fn compiled(lists: &[Vec<Addend>]) -> Vec<Compiled> {
    let compile = |list: &Vec<Addend>| {
        let mut addends = Addends::default();
        list.iter().for_each(|&addend| addends.push(addend));
        Compiled::Addends(Box::new(addends))
    };
    lists.iter().map(compile).collect()
}
