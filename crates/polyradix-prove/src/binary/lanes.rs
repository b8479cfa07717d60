//! What the vector instructions of both architectures share.

use super::state::Cell;
use super::word::Word;
use crate::Result;
use std::collections::BTreeMap;

/// A vector of so many words, whose byte i is the byte `pick(i)` of `sources`, or else 0.
pub fn shuffle(sources: &[Cell], words: usize, pick: impl Fn(usize) -> Option<usize>) -> Result<Vec<Cell>> {
    let word = |word: usize| {
        // The bytes that come from one word by one rotation.
        let mut masks = BTreeMap::<(usize, usize), u64>::new();
        for (to, from) in (0..8).filter_map(|to| Some((to, pick(8 * word + to)?))) {
            *masks.entry((from / 8, (8 + to - from % 8) % 8)).or_default() |= 0xff << (8 * to);
        }
        let mut sum = Word::default();
        for ((source, bytes), mask) in masks {
            let source = sources.get(source).ok_or("it picks a byte outside its operands")?;
            if (bytes, mask) == (0, u64::MAX) {
                return Ok(source.clone());
            }
            sum = sum.xor(&source.word()?.linear(|pattern| pattern.rotate_left(8 * bytes as u32) & mask));
        }
        Ok(Cell::Word(sum))
    };
    (0..words).map(word).collect()
}

/// A `map` of each word, which must be linear over GF(2).
pub fn linear(a: &[Cell], map: impl Fn(u64) -> u64) -> Result<Vec<Cell>> {
    a.iter().map(|a| Ok(Cell::Word(a.word()?.linear(&map)))).collect()
}

pub fn pairwise(a: &[Cell], b: &[Cell], operation: fn(&Word, &Word) -> Result<Word>) -> Result<Vec<Cell>> {
    a.iter().zip(b).map(|(a, b)| operation(a.word()?, b.word()?).map(Cell::Word)).collect()
}

pub fn xor(a: &[Cell], b: &[Cell]) -> Result<Vec<Cell>> {
    pairwise(a, b, |a, b| Ok(a.xor(b)))
}

/// In each block of two words, the carry-less product of word i of `a` and word j of `b`.
pub fn products(a: &[Cell], i: usize, b: &[Cell], j: usize) -> Result<Vec<Cell>> {
    let blocks = a.chunks(2).zip(b.chunks(2)).map(|(a, b)| a[i].word()?.product(b[j].word()?));
    Ok(blocks.collect::<Result<Vec<_>>>()?.into_iter().flatten().map(Cell::Word).collect())
}
