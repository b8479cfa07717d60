//! The products of a batch's rows, in constant time or by a method.

use super::{Parser, Row};
use crate::output::PointWriter;
use anyhow::{Context, Error, Result};
use polyradix::{Multiplier, Point, Points, Scalars, SecretScalar};
use rayon::ThreadPool;
use rayon::prelude::*;
use std::io::Write;

/// Rows in one thread's piece of a wave.
const PIECE: usize = 256;

/// Writes the product of each row of a wave in constant time, up to the first bad one.
pub fn write_secret(
    parser: &Parser,
    wave: &[Row],
    pool: &ThreadPool,
    writer: &PointWriter,
    out: &mut dyn Write,
) -> Result<()> {
    let parse = |row: &Row| parser.parse_secret(row).with_context(|| format!("line {}", row.line));
    let parsed: Vec<_> = pool.install(|| wave.par_iter().with_min_len(PIECE).map(parse).collect());
    let (mut points, mut magnitudes, mut signs) = (Vec::new(), Vec::new(), Vec::new());
    let outcome = parsed.into_iter().try_for_each(|row| {
        let (point, k) = row?;
        points.push(point);
        signs.push(k.is_negative());
        magnitudes.push(k.into_magnitude());
        Ok(())
    });
    let mut text = Vec::new();
    for (product, is_negative) in secret(&points, &magnitudes, pool.current_num_threads())?.into_iter().zip(signs) {
        writer.push_row(&if is_negative { -product } else { product }, &mut text)?;
    }
    out.write_all(&text)?;
    outcome
}

/// Each of `points` times its packed scalar in constant time, or a lone point times them all.
pub fn of_packed_secrets(points: &[Point], scalars: &Scalars, threads: usize) -> Result<Vec<Point>> {
    let secrets = scalars.as_bytes().chunks(scalars.width()).map(SecretScalar::from_be_bytes);
    secret(points, &secrets.collect::<Result<Vec<_>, _>>()?, threads)
}

/// Points that are all the same share a table.
fn secret(points: &[Point], scalars: &[SecretScalar], threads: usize) -> Result<Vec<Point>> {
    Ok(match points {
        [] => Vec::new(),
        [first, rest @ ..] if rest.iter().all(|point| point == first) => first.mul_batch(scalars, threads)?,
        [first, ..] => first.curve().mul_batch(points, scalars, threads)?,
    })
}

pub fn unpacked(points: &Points) -> Vec<Point> {
    (0..).map_while(|i| points.get(i)).collect()
}

/// Writes the product of each row of a wave by a method, up to the first bad one.
pub fn write_vartime(
    parser: &Parser,
    wave: &[Row],
    multiplier: &Multiplier,
    pool: &ThreadPool,
    writer: &PointWriter,
    out: &mut dyn Write,
) -> Result<()> {
    let pieces: Vec<_> =
        pool.install(|| wave.par_chunks(PIECE).map(|piece| multiply(parser, multiplier, writer, piece)).collect());
    pieces.into_iter().try_for_each(|(text, error)| {
        out.write_all(&text)?;
        error.map_or(Ok(()), Err)
    })
}

/// The output of the rows before the first bad one, and what is wrong with that.
fn multiply(parser: &Parser, multiplier: &Multiplier, writer: &PointWriter, rows: &[Row]) -> (Vec<u8>, Option<Error>) {
    let parsed = rows.iter().map(|row| parser.parse(row)).collect::<Result<Vec<_>>>();
    let written = parsed.and_then(|jobs| {
        let mut text = Vec::new();
        multiplier.mul_batch_vartime(&jobs)?.iter().try_for_each(|product| writer.push_row(product, &mut text))?;
        Ok(text)
    });
    match written {
        Ok(text) => (text, None),
        Err(error) if rows.len() == 1 => (Vec::new(), Some(error.context(format!("line {}", rows[0].line)))),
        Err(_) => {
            let (first, second) = rows.split_at(rows.len() / 2);
            let (text, error) = multiply(parser, multiplier, writer, first);
            let (rest, error) =
                if error.is_some() { (Vec::new(), error) } else { multiply(parser, multiplier, writer, second) };
            ([text, rest].concat(), error)
        }
    }
}
