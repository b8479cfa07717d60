//! The README's chart: for each race of like against like, our speed over that of the fastest peer.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

const CURVES: [&str; 8] = ["P-256", "P-384", "P-521", "secp256k1", "Ed25519", "Ed448", "brainpoolP256r1", "K-233"];
const WIN: RGBColor = RGBColor(0x1f, 0x6f, 0xb2);
const LOSS: RGBColor = RGBColor(0xc4, 0x4e, 0x1c);
/// The colours of a row's two bars, and what each stands for. A CPU without IFMA gives only the second.
const BARS: [(RGBColor, &str); 2] =
    [(RGBColor(0x8f, 0xbc, 0xdf), "with AVX-512 IFMA"), (WIN, "no AVX-512 on either side")];
/// The races in which like meets like.
const PANELS: usize = 3;
/// In pixels: the left edge and width of a panel, the top and height of a row, and a doubling of the ratio.
const LEFT: i32 = 120;
const PANEL: i32 = 260;
const TOP: i32 = 86;
const ROW: i32 = 30;
const OCTAVE: f64 = 32.0;

/// `ratios` has a curve, an operation, and the ratio with and without AVX-512.
pub fn draw(path: &str, ratios: &[(&str, &str, [f64; 2])]) {
    let (skipped, offsets) = if is_x86_feature_detected!("avx512ifma") { (0, [-6, 6]) } else { (1, [0, 0]) };
    let bottom = TOP + ROW * CURVES.len() as i32;
    let area = SVGBackend::new(path, ((LEFT + PANELS as i32 * PANEL) as u32, bottom as u32 + 8)).into_drawing_area();
    area.fill(&WHITE).unwrap();
    let write = |text: &str, size: u32, place| {
        let style = TextStyle::from(("sans-serif", size)).pos(Pos::new(HPos::Left, VPos::Center));
        area.draw_text(text, &style, place).unwrap();
    };
    let bar = |[left, right]: [i32; 2], y: i32, colour: RGBColor| {
        area.draw(&Rectangle::new([(left, y - 5), (right, y + 5)], colour.filled())).unwrap();
    };
    write("Times faster than the fastest peer, on a log scale. Secrets meet only constant-time calls.", 17, (8, 16));
    for ((colour, meaning), x) in BARS.into_iter().skip(skipped).chain([(LOSS, "we lose")]).zip([8, 250, 492]) {
        bar([x, x + 16], 40, colour);
        write(meaning, 16, (x + 22, 40));
    }
    for (row, curve) in CURVES.iter().enumerate() {
        let y = TOP + ROW * row as i32 + ROW / 2;
        write(curve, 16, (8, y));
        for (panel, (_, operation, both)) in ratios.iter().filter(|(name, ..)| name == curve).take(PANELS).enumerate() {
            let x = |ratio: f64| LEFT + PANEL * panel as i32 + 30 + (OCTAVE * ratio.log2()).round() as i32;
            if row == 0 {
                write(operation, 17, (x(1.0), TOP - 14));
                area.draw(&PathElement::new([(x(1.0), TOP - 3), (x(1.0), bottom)], BLACK.mix(0.4))).unwrap();
            }
            for ((&ratio, (colour, _)), y) in both.iter().zip(BARS).zip(offsets.map(|offset| y + offset)).skip(skipped)
            {
                bar([x(ratio.min(1.0)), x(ratio.max(1.0))], y, if ratio < 0.995 { LOSS } else { colour });
                write(&format!("{ratio:.*}×", if ratio < 10.0 { 2 } else { 0 }), 14, (x(ratio.max(1.0)) + 6, y));
            }
        }
    }
    area.present().unwrap();
}
