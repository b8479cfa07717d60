//! The dynamic programme against a shortest-path search over all small integers.

use polyradix_engine::recode::Base::{self, Five, Seven, Three, Two};
use polyradix_engine::recode::Chain;
use polyradix_engine::recode::optimal::Search;
use polyradix_engine::recode::prices::Prices;
use std::collections::BinaryHeap;

const JACOBIAN: Prices = Prices {
    scale: [[7.0, 5.0], [12.6, 10.6], [19.6, 17.6], [26.0, 24.0]],
    add: [15.0, 10.2],
    double_add: [21.2, 16.6],
};
const CHEAP_TRIPLING: Prices =
    Prices { scale: [[9.0, 9.0], [8.0, 5.5], [11.0, 11.0], [12.5, 12.0]], add: [31.0, 2.5], double_add: [40.0, 11.5] };

/// The cheapest cost of each integer up to `bound`, in tenths, over every path that stays within ±`bound`.
fn shortest_paths(bases: &[Base], digits: &[(u32, bool)], prices: &Prices, bound: i64) -> Vec<i64> {
    let signed = || digits.iter().flat_map(|&(d, affine)| [(i64::from(d), affine), (-i64::from(d), affine)]);
    let mut costs = vec![i64::MAX; 2 * bound as usize + 1];
    let mut queue: BinaryHeap<_> = signed().map(|(d, affine)| (0, d, affine)).collect();
    while let Some((gain, value, affine)) = queue.pop() {
        if value == 0 || value.abs() > bound || costs[(value + bound) as usize] <= -gain {
            continue;
        }
        costs[(value + bound) as usize] = -gain;
        for &base in bases {
            for (digit, added) in signed().map(|(d, affine)| (d, Some(affine))).chain([(0, None)]) {
                let price = (prices.step(base, affine, added) * 10.0).round() as i64;
                queue.push((gain - price, i64::from(base.value()) * value + digit, false));
            }
        }
    }
    costs.split_off(bound as usize)
}

/// The cost of a chain, with the best choice of its first operation.
fn price_of(chain: &Chain, digits: &[(u32, bool)], prices: &Prices) -> f64 {
    let affine = |digit: i32| digits.iter().find(|(d, _)| *d == digit.unsigned_abs()).unwrap().1;
    let top = chain.terms.len() - 1;
    let run = |i: usize| {
        let (scale, added) = (chain.terms[i].scale, i.checked_sub(1).map(|below| affine(chain.terms[below].digit)));
        let present = || Base::ALL.into_iter().filter(|&base| scale[base] > 0);
        let plain: f64 = present().map(|base| f64::from(scale[base]) * prices.step(base, false, None)).sum();
        let from_affine = i == top && affine(chain.terms[i].digit);
        let extra = |base, from_affine, added| prices.step(base, from_affine, added) - prices.step(base, false, None);
        let ends = present().flat_map(|first| present().map(move |last| (first, last)));
        let both = ends.filter_map(|(first, last)| match scale.0.iter().sum() {
            1u16 => Some(extra(first, from_affine, added)),
            _ => {
                (first != last || scale[first] > 1).then(|| extra(first, from_affine, None) + extra(last, false, added))
            }
        });
        plain + both.reduce(f64::min).unwrap_or(0.0)
    };
    (0..=top).map(run).sum()
}

#[test]
fn it_equals_an_exhaustive_search() {
    let tables: [&[(u32, bool)]; 4] = [
        &[(1, true)],
        &[(1, true), (3, true), (5, true)],
        &[(1, true), (2, false), (4, false), (5, false), (7, false), (11, false)],
        &[(1, false), (21, false)],
    ];
    // A path to a scalar may overshoot it, so the search goes further than they do.
    let (most, bound) = if std::env::var_os("POLYRADIX_LONG").is_some() { (60_000, 70_000) } else { (20_000, 24_000) };
    for bases in [&[Two][..], &[Two, Three], &[Two, Three, Five], &[Two, Five, Seven], &Base::SMALL] {
        for (digits, prices) in tables.into_iter().flat_map(|digits| [(digits, &JACOBIAN), (digits, &CHEAP_TRIPLING)]) {
            let (search, costs) = (Search::new(bases, digits, prices), shortest_paths(bases, digits, prices, bound));
            for k in (1..600).chain((600..most).step_by(31)) {
                let (chain, cost) = search.run(&[k]).unwrap();
                assert_eq!(
                    (chain.value(), (cost * 10.0).round() as i64),
                    (k.into(), costs[k as usize]),
                    "{bases:?} {digits:?}"
                );
                assert!((price_of(&chain, digits, prices) - cost).abs() < 1e-6, "{k} {bases:?} {digits:?}");
            }
        }
    }
}
