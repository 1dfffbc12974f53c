//! Turns `www/index.html` and the files that it names into one page with a content security policy.
//!
//! The index is a template: each file replaces the one exact tag that would load it.

#[cfg(test)]
mod tests;

use anyhow::{Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use crate::module::Module;
use crate::sources::Sources;

const CHARSET: &str = r#"<meta charset="utf-8">"#;
const MARKUP: &str = r#"<script src="pkg/markup.js"></script>"#;
const MODULES: &str = r#"<script src="pkg/banmen.js"></script>"#;
const PIECE_LENGTH: usize = 1 << 15;

/// Where a page is opened from.
#[derive(Clone, Copy)]
pub(crate) enum Home {
    File,
    /// It may also load its own service worker, manifest and icons.
    Host,
}

/// `modules` are as for [`modules_script`].
pub(crate) fn assemble(sources: &Sources, modules: &[Module], home: Home) -> Result<String> {
    for tag in [CHARSET, MARKUP, MODULES] {
        ensure!(sources.index.contains(tag), "index.html lacks {tag}");
    }
    let mut page = ascii(&sources.index.replacen(MARKUP, &sources.markup, 1));
    let (mut styles, mut scripts) = (Vec::new(), Vec::new());
    let mut unresolved = page.replacen(MODULES, "", 1);
    for (name, text) in &sources.files {
        let (tag, element, hashes) = if name.ends_with(".css") {
            (format!(r#"<link rel="stylesheet" href="{name}">"#), "style", &mut styles)
        } else {
            (format!(r#"<script src="{name}"></script>"#), "script", &mut scripts)
        };
        if unresolved.contains(&tag) {
            unresolved = unresolved.replacen(&tag, "", 1);
            page = page.replacen(&tag, &inline(element, text, hashes)?, 1);
        }
    }
    let is_blocked =
        |line: &&str| ["<script", "<style", "\"stylesheet\""].iter().any(|it| line.contains(it));
    if let Some(line) = unresolved.lines().find(is_blocked) {
        bail!(
            "this does not load a file of www in the usual form, so the policy would block it: {line}"
        );
    }

    // A browser reads a template's text faster than a script's, and neither hashes nor compiles it.
    // Tags between short pieces keep the parser's buffer small, which is faster again.
    let mut blocks = String::new();
    for (index, Module { packed, .. }) in modules.iter().enumerate() {
        let starts = (0..packed.len()).step_by(PIECE_LENGTH);
        let pieces = starts.map(|start| &packed[start..packed.len().min(start + PIECE_LENGTH)]);
        let text = pieces.collect::<Vec<_>>().join("<br>");
        blocks += &format!(r#"<template id="packed-{index}">{text}</template>"#);
    }
    let script = modules_script(modules, |index| {
        format!("document.getElementById(\"packed-{index}\").content.textContent")
    });
    blocks += &inline("script", &script, &mut scripts)?;

    // A policy governs only what follows it, and the charset has to stay near the top.
    let head = CHARSET.to_owned() + &policy(&scripts, &styles, home);
    Ok(page.replacen(CHARSET, &head, 1).replacen(MODULES, &blocks, 1))
}

/// Defines `BANMEN_PAGE` as the first module and `BANMEN_ENGINES` as the last, which may be the same.
/// `packed` gives the expression for a module's text. The glue is wrapped in a function so that a
/// worker can be built from its source.
pub(crate) fn modules_script(modules: &[Module], packed: impl Fn(usize) -> String) -> String {
    let mut script = String::from("const BANMEN_MODULES = [\n");
    for (index, Module { glue, .. }) in modules.iter().enumerate() {
        script += &format!("{{\nglue: () => {{\n{glue}\nreturn wasm_bindgen;\n}},\n");
        script += &format!("get packed() {{ return {}; }},\n}},\n", packed(index));
    }
    script
        + "];\nconst BANMEN_PAGE = BANMEN_MODULES[0];\nconst BANMEN_ENGINES = BANMEN_MODULES[BANMEN_MODULES.length - 1];\n"
}

/// One wider character would make Chromium decode and parse the whole page at two bytes a character.
fn ascii(markup: &str) -> String {
    let mut output = String::new();
    for letter in markup.chars() {
        if letter.is_ascii() {
            output.push(letter);
        } else {
            output += &format!("&#{};", u32::from(letter));
        }
    }
    output
}

/// `text` as an inline element. The policy source that allows it joins `hashes`.
fn inline(element: &str, text: &str, hashes: &mut Vec<String>) -> Result<String> {
    for marker in [format!("</{element}"), "<!--".to_owned()] {
        ensure!(
            !text.to_ascii_lowercase().contains(&marker),
            "a {element} holds `{marker}`, so it cannot be inlined"
        );
    }
    // Browsers hash the text after they have normalised its line ends.
    let text = text.replace("\r\n", "\n");
    hashes.push(format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(&text))));
    Ok(format!("<{element}>{text}</{element}>"))
}

fn policy(scripts: &[String], styles: &[String], home: Home) -> String {
    let others = match home {
        Home::File => "worker-src blob:; img-src data:",
        Home::Host => "worker-src blob: 'self'; img-src data: 'self'; manifest-src 'self'",
    };
    format!(
        "\n<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; \
         script-src {} 'wasm-unsafe-eval'; style-src {}; {others}; \
         base-uri 'none'; form-action 'none'\">",
        scripts.join(" "),
        styles.join(" "),
    )
}
