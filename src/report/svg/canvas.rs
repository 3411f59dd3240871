//! The few SVG shapes that the pictures need.

use crate::language::diagnostic::visible;

/// The free space around a picture.
pub(super) const MARGIN: usize = 12;

pub(super) const BLACK: &str = "#000000";
pub(super) const DARK: &str = "#1f2933";
pub(super) const WHITE: &str = "#ffffff";

/// Every picture's root element has these, which tells it from other people's drawings.
const ROOT_ATTRIBUTES: &str =
    r#"role="img" font-family="sans-serif" font-weight="bold" text-anchor="middle""#;

/// How far the baseline lies below the middle of a digit, in hundredths of the font size.
const BASELINE_PERCENT: usize = 36;

const CORNER_RADIUS: usize = 6;
const BACKGROUND_CORNER_RADIUS: usize = 10;
const OUTLINE_WIDTH: usize = 5;
const ARROW_LINE_WIDTH: usize = 2;

#[derive(Clone, Copy)]
pub(super) struct Point {
    pub x: usize,
    pub y: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Rectangle {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

/// A picture that is being drawn. It grows to hold each rectangle.
#[derive(Default)]
pub(super) struct Canvas {
    elements: Vec<String>,
    right: usize,
    bottom: usize,
}

/// Whether a file that starts with these bytes is a picture from this module.
pub(crate) fn is_picture(start: &[u8]) -> bool {
    let root = start.split(|&byte| byte == b'>').next().unwrap_or_default();
    root.starts_with(b"<svg ") && root.ends_with(ROOT_ATTRIBUTES.as_bytes())
}

impl Rectangle {
    pub fn centre(self) -> Point {
        Point {
            x: self.x + self.width / 2,
            y: self.y + self.height / 2,
        }
    }
}

impl Canvas {
    /// The lower edge of all that has been drawn.
    pub fn bottom(&self) -> usize {
        self.bottom
    }

    /// A rectangle with round corners.
    pub fn rectangle(&mut self, area: Rectangle, fill: &str, outline: Option<&str>) {
        let place = format!(r#"x="{}" y="{}""#, area.x, area.y);
        let size = format!(r#"width="{}" height="{}""#, area.width, area.height);
        let stroke = match outline {
            Some(color) => format!(r#" stroke="{color}" stroke-width="{OUTLINE_WIDTH}""#),
            None => String::new(),
        };
        self.elements.push(format!(
            r#"<rect {place} {size} rx="{CORNER_RADIUS}" fill="{fill}"{stroke}/>"#
        ));
        self.right = self.right.max(area.x + area.width);
        self.bottom = self.bottom.max(area.y + area.height);
    }

    pub fn text(&mut self, centre: Point, text: &str, font_size: usize, color: &str) {
        let x = centre.x;
        // The baseline is worked out here, because not every viewer knows `dominant-baseline`.
        let y = centre.y + font_size * BASELINE_PERCENT / 100;
        let text = escaped(text);
        self.elements.push(format!(
            r#"<text x="{x}" y="{y}" font-size="{font_size}" fill="{color}">{text}</text>"#
        ));
    }

    /// An arrow to the right.
    pub fn arrow(&mut self, start: Point, length: usize, color: &str) {
        /// From the tip, the path jumps back and up, and then draws a `>` through the tip.
        const HEAD: &str = "m-8 -6l8 6l-8 6";
        let path = format!("M{} {}h{length}{HEAD}", start.x, start.y);
        self.elements.push(format!(
            r#"<path d="{path}" fill="none" stroke="{color}" stroke-width="{ARROW_LINE_WIDTH}"/>"#
        ));
    }

    /// The picture on a white ground, so that it reads on a dark page too.
    pub fn finish(self, title: &str) -> String {
        let width = self.right + MARGIN;
        let height = self.bottom + MARGIN;
        let size = format!(r#"width="{width}" height="{height}""#);
        let view = format!(r#"viewBox="0 0 {width} {height}""#);
        let title = escaped(title);
        let elements = self.elements.join("\n");
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" {size} {view} {ROOT_ATTRIBUTES}>
<title>{title}</title>
<rect {size} rx="{BACKGROUND_CORNER_RADIUS}" fill="{WHITE}"/>
{elements}
</svg>
"#
        )
    }
}

fn escaped(text: &str) -> String {
    visible(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
