//! The README's chart: for each operation, our speed over that of the fastest peer.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

const CURVES: [&str; 8] = ["P-256", "P-384", "P-521", "secp256k1", "Ed25519", "Ed448", "brainpoolP256r1", "K-233"];
const WIN: RGBColor = RGBColor(0x1f, 0x6f, 0xb2);
const LOSS: RGBColor = RGBColor(0xc4, 0x4e, 0x1c);
/// In pixels: the left edge and width of a panel, the top and height of a row, and a doubling of the ratio.
const LEFT: i32 = 120;
const PANEL: i32 = 195;
const TOP: i32 = 66;
const ROW: i32 = 20;
const OCTAVE: f64 = 19.0;

/// `ratios` has a curve, an operation, and the ratio with and without AVX-512.
pub fn draw(path: &str, ratios: &[(&str, &str, [f64; 2])]) {
    let bottom = TOP + ROW * CURVES.len() as i32;
    let area = SVGBackend::new(path, ((LEFT + 4 * PANEL) as u32, bottom as u32 + 8)).into_drawing_area();
    area.fill(&WHITE).unwrap();
    let write = |text: &str, size: u32, place| {
        let style = TextStyle::from(("sans-serif", size)).pos(Pos::new(HPos::Left, VPos::Center));
        area.draw_text(text, &style, place).unwrap();
    };
    write("Times faster than the fastest peer, on a log scale. Bars: with AVX-512 IFMA. Ticks: without.", 17, (8, 16));
    for (row, curve) in CURVES.iter().enumerate() {
        let y = TOP + ROW * row as i32 + ROW / 2;
        write(curve, 16, (8, y));
        for (panel, (_, operation, [with, without])) in ratios.iter().filter(|(name, ..)| name == curve).enumerate() {
            let x = |ratio: f64| LEFT + PANEL * panel as i32 + 26 + (OCTAVE * ratio.log2()).round() as i32;
            if row == 0 {
                write(operation, 17, (x(1.0), TOP - 14));
                area.draw(&PathElement::new([(x(1.0), TOP - 3), (x(1.0), bottom)], BLACK.mix(0.4))).unwrap();
            }
            let colour = if *with >= 1.0 { WIN } else { LOSS };
            area.draw(&Rectangle::new([(x(with.min(1.0)), y - 6), (x(with.max(1.0)), y + 6)], colour.filled()))
                .unwrap();
            area.draw(&PathElement::new([(x(*without), y - 8), (x(*without), y + 8)], BLACK.stroke_width(2))).unwrap();
            write(
                &format!("{with:.*}×", if *with < 10.0 { 2 } else { 0 }),
                15,
                (x(with.max(*without).max(1.0)) + 6, y),
            );
        }
    }
    area.present().unwrap();
}
