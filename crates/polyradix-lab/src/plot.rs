//! Line plots as SVG.

use plotters::prelude::*;

pub struct Series {
    pub name: String,
    /// x and y, as `plotters` takes them.
    pub points: Vec<(f64, f64)>,
}

/// A plot with at least one point.
pub struct Plot {
    pub title: String,
    pub x_label: String,
    pub y_label: String,
    pub series: Vec<Series>,
}

/// Paul Tol's muted scheme, which readers with colour blindness can tell apart, and black.
const COLOURS: [u32; 10] =
    [0x332288, 0xcc6677, 0x117733, 0x88ccee, 0x882255, 0xddcc77, 0x44aa99, 0xaa4499, 0x999933, 0];

impl Plot {
    fn range(&self, coordinate: fn(&(f64, f64)) -> f64) -> std::ops::Range<f64> {
        let values = || self.series.iter().flat_map(|series| &series.points).map(coordinate);
        let (low, high) = (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
        let margin = if high > low { (high - low) * 0.04 } else { 1.0 };
        low - margin..high + margin
    }

    fn draw(&self, svg: &mut String) -> Result<(), DrawingAreaErrorKind<std::io::Error>> {
        let root = SVGBackend::with_string(svg, (900, 460)).into_drawing_area();
        root.fill(&WHITE)?;
        let (area, legend) = root.split_horizontally(680);
        let mut chart = ChartBuilder::on(&area)
            .caption(&self.title, ("sans-serif", 20))
            .margin(12)
            .x_label_area_size(48)
            .y_label_area_size(70)
            .build_cartesian_2d(self.range(|p| p.0), self.range(|p| p.1))?;
        let label = |x: &f64| crate::rounded(*x).to_string();
        let counts = self.series.iter().flat_map(|series| &series.points).all(|(x, _)| x.fract() == 0.0);
        let x_label = |x: &f64| if counts && crate::rounded(*x).fract() != 0.0 { String::new() } else { label(x) };
        let mut mesh = chart.configure_mesh();
        mesh.max_light_lines(0).label_style(("sans-serif", 15)).x_label_formatter(&x_label).y_label_formatter(&label);
        mesh.x_desc(&self.x_label).y_desc(&self.y_label).draw()?;
        for (i, (Series { name, points }, rgb)) in self.series.iter().zip(COLOURS.iter().cycle()).enumerate() {
            let [_, red, green, blue] = rgb.to_be_bytes();
            let (style, y) = (RGBColor(red, green, blue).filled().stroke_width(2), 56 + 22 * i as i32);
            chart.draw_series(LineSeries::new(points.iter().copied(), style).point_size(3))?;
            legend.draw(&PathElement::new([(0, y), (22, y)], style))?;
            legend.draw(&Text::new(name.as_str(), (30, y - 6), ("sans-serif", 15)))?;
        }
        root.present()
    }

    pub fn svg(&self) -> String {
        let mut svg = String::new();
        self.draw(&mut svg).expect("drawing into a string cannot fail");
        svg
    }
}
