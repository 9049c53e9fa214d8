//! How are numbers drawn? As inline SVG, whose colours come from the style sheet.

use crate::evaluate::report::Estimate;

/// The room around the plotting area.
const LEFT: f64 = 36.0;
const RIGHT: f64 = 16.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = 42.0;

pub(super) struct Line {
    pub(super) name: String,
    /// Its colour: one of the style sheet's `c0` to `c7`.
    pub(super) colour: usize,
    pub(super) is_dashed: bool,
    /// An interval of no width draws no band.
    pub(super) points: Vec<(usize, Estimate)>,
}

/// Percentages against a count, from zero on both axes.
pub(super) struct Plot<'a> {
    pub(super) title: &'a str,
    pub(super) x_label: &'a str,
    pub(super) size: (f64, f64),
    pub(super) lines: &'a [Line],
}

struct Axis {
    step: usize,
    end: usize,
    /// Where zero and the end are drawn.
    pixels: (f64, f64),
}

impl Axis {
    /// With at most six round steps.
    fn to(most: f64, pixels: (f64, f64)) -> Self {
        let mut steps = (0..12).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
        let step = steps.find(|&step| 6.0 * step as f64 >= most).unwrap_or(1);
        Self { step, end: step * ((most / step as f64).ceil() as usize).max(1), pixels }
    }

    fn at(&self, value: f64) -> f64 {
        self.pixels.0 + (self.pixels.1 - self.pixels.0) * value / self.end as f64
    }

    fn ticks(&self) -> impl Iterator<Item = (usize, f64)> {
        (0..=self.end).step_by(self.step).map(|value| (value, self.at(value as f64)))
    }
}

impl Plot<'_> {
    pub(super) fn draw(&self) -> String {
        let Self { title, x_label, size: (width, height), lines } = self;
        let points = || lines.iter().flat_map(|line| &line.points);
        let (right, bottom) = (width - RIGHT, height - BOTTOM);
        let x = Axis::to(points().map(|point| point.0).max().unwrap_or(0) as f64, (LEFT, right));
        let y = Axis::to(points().map(|point| point.1.high).fold(0.0, f64::max), (bottom, TOP));
        let mut svg = format!(
            r#"<figure><figcaption>{title}</figcaption><svg viewBox="0 0 {width} {height}" role="img" aria-label="{title} against {x_label}">"#
        );
        for (value, at) in y.ticks() {
            svg += &format!(r#"<path class="grid" d="M{LEFT} {at:.1}H{right}"/>"#);
            svg += &format!(r#"<text x="{}" y="{at:.1}" dy="4" text-anchor="end">{value}</text>"#, LEFT - 7.0);
        }
        for (value, at) in x.ticks() {
            svg += &format!(r#"<text x="{at:.1}" y="{}" text-anchor="middle">{value}</text>"#, bottom + 17.0);
        }
        let middle = (LEFT + right) / 2.0;
        svg += &format!(r#"<text x="{middle}" y="{}" text-anchor="middle">{x_label}</text>"#, height - 5.0);
        // The first line matters most, so it is drawn last.
        svg.extend(lines.iter().rev().map(|line| line.draw(&x, &y)));
        svg + "</svg></figure>\n"
    }
}

impl Line {
    fn class(&self) -> String {
        format!("c{}{}", self.colour % 8, if self.is_dashed { " dashed" } else { "" })
    }

    fn draw(&self, x: &Axis, y: &Axis) -> String {
        let corners = |part: fn(&Estimate) -> f64| {
            self.points.iter().map(move |(at, value)| format!("{:.1},{:.1} ", x.at(*at as f64), y.at(part(value))))
        };
        let band: String = corners(|value| value.high).chain(corners(|value| value.low).rev()).collect();
        let path: String = corners(|value| value.mean).collect();
        let mut svg = format!(r#"<g class="{}"><polygon points="{band}"/><polyline points="{path}"/>"#, self.class());
        for (at, value) in &self.points {
            let (across, up, name, mean) = (x.at(*at as f64), y.at(value.mean), &self.name, value.mean);
            svg += &format!(
                r#"<circle cx="{across:.1}" cy="{up:.1}" r="2.5"><title>{name} at {at}: {mean:.1}</title></circle>"#
            );
        }
        svg + "</g>\n"
    }
}

pub(super) fn legend(lines: &[Line]) -> String {
    let entry = |line: &Line| {
        let (class, name) = (line.class(), &line.name);
        format!(
            r#"<li><svg class="{class}" width="26" height="10" aria-hidden="true"><polyline points="0,5 26,5"/></svg>{name}</li>"#
        )
    };
    format!(r#"<ul class="legend">{}</ul>"#, lines.iter().map(entry).collect::<String>())
}

/// A bar for a table's cell, which `most` would fill.
pub(super) fn bar(value: f64, most: f64, colour: usize) -> String {
    let (width, colour) = (100.0 * value / most.max(f64::MIN_POSITIVE), colour % 8);
    format!(r#"<svg class="bar c{colour}" aria-hidden="true"><rect width="{width:.1}%" height="100%" rx="2"/></svg>"#)
}
