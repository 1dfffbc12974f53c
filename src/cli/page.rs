//! The app as one HTML file: `banmen` alone opens it, and `banmen page` writes it.

use std::borrow::Cow;
use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

/// An installed program carries the page. One built in a checkout reads the checkout's.
fn page() -> Result<Cow<'static, [u8]>> {
    const CARRIED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/banmen.html"));
    const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");
    match CARRIED {
        [] => fs::read(Path::new(CHECKOUT).join("dist/banmen.html"))
            .map(Cow::Owned)
            .with_context(|| format!("The page is not built. Run scripts/play in {CHECKOUT}")),
        page => Ok(page.into()),
    }
}

pub(super) fn write(file: &Path, out: &mut impl Write) -> Result<()> {
    if file == Path::new("-") {
        return Ok(out.write_all(&page()?)?);
    }
    fs::write(file, page()?).with_context(|| format!("Cannot write {}", file.display()))
}

/// Always from the same path, because Firefox ties the saves to it.
pub(super) fn open(out: &mut impl Write) -> Result<()> {
    let folder = dirs::data_dir().context("There is no folder for data. Use `banmen page FILE`")?;
    let folder = folder.join("banmen");
    fs::create_dir_all(&folder).with_context(|| format!("Cannot make {}", folder.display()))?;
    let file = folder.join("banmen.html");
    write(&file, out)?;
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let needs_display = cfg!(all(unix, not(target_os = "macos")));
    let has_screen = !needs_display || ["DISPLAY", "WAYLAND_DISPLAY"].into_iter().any(is_set);
    if has_screen && open::that_detached(&file).is_ok() {
        Ok(writeln!(out, "Opening {}", file.display())?)
    } else {
        Ok(writeln!(out, "Open this file in a browser: {}", file.display())?)
    }
}
