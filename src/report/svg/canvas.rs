//! The few SVG shapes that the pictures need.

use crate::language::diagnostic::visible;

/// Every picture's root element has these, which tells it from other people's drawings.
pub(super) const ROOT_ATTRIBUTES: &str =
    r#"role="img" font-family="sans-serif" font-weight="bold" text-anchor="middle""#;

#[derive(Clone, Copy)]
pub(super) struct Rect {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

#[derive(Default)]
pub(super) struct Canvas {
    elements: Vec<String>,
    right: usize,
    bottom: usize,
}

impl Canvas {
    pub fn rect(
        &mut self,
        Rect {
            x,
            y,
            width,
            height,
        }: Rect,
        fill: &str,
        outline: Option<&str>,
    ) {
        let stroke = outline.map(|color| format!(r#" stroke="{color}" stroke-width="5""#));
        let stroke = stroke.unwrap_or_default();
        self.elements.push(format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="6" fill="{fill}"{stroke}/>"#));
        (self.right, self.bottom) = (self.right.max(x + width), self.bottom.max(y + height));
    }

    /// Text in the middle of a place.
    pub fn text(&mut self, place: Rect, text: &str, size: usize, color: &str) {
        // Not every viewer knows `dominant-baseline`.
        let (x, y) = (
            place.x + place.width / 2,
            place.y + place.height / 2 + size * 36 / 100,
        );
        self.elements.push(format!(
            r#"<text x="{x}" y="{y}" font-size="{size}" fill="{color}">{}</text>"#,
            escaped(text)
        ));
    }

    /// An arrow to the right.
    pub fn arrow(&mut self, x: usize, y: usize, length: usize, color: &str) {
        self.elements.push(format!(r#"<path d="M{x} {y}h{length}m-8 -6l8 6l-8 6" fill="none" stroke="{color}" stroke-width="2"/>"#));
    }

    /// The picture on a white ground, so that it reads on a dark page too.
    pub fn finish(self, title: &str, margin: usize) -> String {
        let (width, height, title) = (self.right + margin, self.bottom + margin, escaped(title));
        let elements = self.elements.join("\n");
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" {ROOT_ATTRIBUTES}>
<title>{title}</title>
<rect width="{width}" height="{height}" rx="10" fill="#ffffff"/>
{elements}
</svg>
"##
        )
    }
}

fn escaped(text: &str) -> String {
    visible(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
