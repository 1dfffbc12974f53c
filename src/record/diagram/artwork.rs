//! The page's own drawings of the pieces.

const PAGE: &[u8] = include_bytes!("../../../www/index.html");
const START: usize = find(b"<!-- Pieces -->", 0);
const END: usize = find(b"<!--", START + 1);

/// A copy, so that the rest of the page stays out of the program.
static PIECES: [u8; END - START] = *PAGE.split_at(START).1.first_chunk().unwrap();

/// Fails the build if the page has lost the marker.
const fn find(marker: &[u8], mut start: usize) -> usize {
    let mut matched = 0;
    while matched < marker.len() {
        if PAGE[start + matched] == marker[matched] {
            matched += 1;
        } else {
            (start, matched) = (start + 1, 0);
        }
    }
    start
}

/// The gradients, and the symbol of each of these shapes.
pub(super) fn definitions(shapes: &[&str]) -> String {
    let pieces = String::from_utf8_lossy(&PIECES);
    let drawings = pieces.split_once("-->").map_or("", |(_, drawings)| drawings);
    let mut parts = drawings.trim().split("<symbol id=\"shape-");
    let mut text = parts.next().unwrap_or_default().to_owned();
    for symbol in parts.filter(|symbol| shapes.iter().any(|shape| symbol.starts_with(shape))) {
        text = text + "<symbol id=\"shape-" + symbol;
    }
    text
}
