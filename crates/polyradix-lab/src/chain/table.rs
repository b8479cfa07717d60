//! A cheap way to build a set of small multiples.

use super::{PricedBase, StoredMultiples, Toolkit};
use polyradix_engine::recode::{Base, Exponents};

/// multiple = scale·from + added, where `added` is 0 or plus or minus an earlier multiple. `from` may be negated.
#[derive(Clone, Copy)]
pub struct TableStep {
    pub multiple: u32,
    pub from: i32,
    pub scale: Exponents,
    pub added: i32,
}

pub struct TableRecipe {
    /// In the order of building, each the cheapest that those before it allow.
    pub steps: Vec<TableStep>,
    pub cost: f64,
}

/// `None` if some multiple would need two additions.
pub fn build(digits: &StoredMultiples, toolkit: &Toolkit) -> Option<TableRecipe> {
    let prices = toolkit.prices();
    // Each power of 2, alone and with one odd base.
    let odd = toolkit.scales[1..]
        .iter()
        .map(|&PricedBase { base, price }| (Exponents::power(base, 1), base.value() as i32, price));
    let factors = [(Exponents::default(), 1, 0.0)].into_iter().chain(odd).flat_map(|(scale, value, price)| {
        (0..8).map(move |twos| {
            let mut scale = scale;
            scale[Base::Two] = twos;
            (scale, value << twos, price + f64::from(twos) * prices.scale[0][0])
        })
    });
    let factors: Vec<_> = factors.collect();

    let mut is_known = vec![false; *digits.last()? as usize + 1];
    let (mut known, mut entries, mut total) = (vec![1], Vec::new(), 0.0);
    is_known[1] = true;
    while known.len() < digits.len() {
        let mut best: Option<(f64, TableStep)> = None;
        for &multiple in digits.iter().filter(|&&multiple| !is_known[multiple as usize]) {
            for (&from, &(scale, factor, price)) in
                known.iter().flat_map(|from| factors.iter().map(move |factor| (from, factor)))
            {
                let addition =
                    if scale[Base::Two] > 0 { prices.double_add[0] - prices.scale[0][0] } else { toolkit.add };
                for from in [from, -from] {
                    let added = multiple as i32 - factor * from;
                    // A point is not added to itself: that is an exception for most formulas.
                    let possible = added == 0
                        || (is_known.get(added.unsigned_abs() as usize) == Some(&true) && added != factor * from);
                    let cost = if added == 0 { price } else { price + addition };
                    if possible && best.is_none_or(|(least, _)| cost < least) {
                        best = Some((cost, TableStep { multiple, from, scale, added }));
                    }
                }
            }
        }
        let (cost, entry) = best?;
        is_known[entry.multiple as usize] = true;
        known.push(entry.multiple as i32);
        entries.push(entry);
        total += cost;
    }
    Some(TableRecipe { steps: entries, cost: total })
}
