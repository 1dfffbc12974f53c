//! Turns `www/index.html` and the files that it names into one page with a content security policy.
//!
//! This reads our own markup only: lower-case tags, and attribute values in double quotes.

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

/// Where a page is opened from.
#[derive(Clone, Copy)]
pub(crate) enum Home {
    File,
    /// It may also load its own service worker, manifest and icons.
    Host,
}

/// Inlines each stylesheet and script of `page`, getting its text from `read`.
pub(crate) fn assemble(
    page: &str,
    home: Home,
    read: impl Fn(&str) -> Result<String>,
) -> Result<String> {
    let mut output = String::new();
    let mut styles = Vec::new();
    let mut scripts = Vec::new();
    let mut rest = page;
    while let Some(start) = rest.find('<') {
        push_ascii(&mut output, &rest[..start]);
        rest = &rest[start..];
        if rest.starts_with("<!--") {
            rest = split_at_end(rest, "-->")?.1;
            continue;
        }
        let (tag, after_tag) = split_at_end(rest, ">")?;
        rest = after_tag;
        if tag.starts_with("<link") && attribute(tag, "rel") == Some("stylesheet") {
            let name = attribute(tag, "href").context("a stylesheet has no href")?;
            styles.push(embed(&mut output, "style", &read(name)?)?);
        } else if tag.starts_with("<style") {
            let (text, after) = split_at_end(rest, "</style>")?;
            rest = after;
            styles.push(embed(&mut output, "style", text)?);
        } else if tag.starts_with("<script") {
            let (text, after) = split_at_end(rest, "</script>")?;
            rest = after;
            let text = attribute(tag, "src").map_or(Ok(text.to_owned()), &read)?;
            let text = lift_modules(&mut output, &text);
            scripts.push(embed(&mut output, "script", &text)?);
        } else {
            push_ascii(&mut output, &format!("{tag}>"));
        }
    }
    output.push_str(rest);

    // A policy governs only what follows it, and the charset has to stay near the top.
    let charset = output.find("<meta charset").context("the page has no <meta charset>")?;
    let after_charset = output.len() - split_at_end(&output[charset..], ">")?.1.len();
    output.insert_str(after_charset, &policy(&scripts, &styles, home));
    Ok(output)
}

fn split_at_end<'a>(text: &'a str, end: &str) -> Result<(&'a str, &'a str)> {
    text.split_once(end).with_context(|| format!("the page lacks a closing {end}"))
}

fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    let (_, value) = tag.split_once(&format!("{name}=\""))?;
    Some(value.split_once('"')?.0)
}

/// One wider character would make Chromium decode and parse the whole page at two bytes a character.
fn push_ascii(output: &mut String, markup: &str) {
    for letter in markup.chars() {
        if letter.is_ascii() {
            output.push(letter);
        } else {
            output.push_str(&format!("&#{};", u32::from(letter)));
        }
    }
}

/// Appends the script's packed modules as data blocks, which a browser neither hashes nor compiles,
/// and returns a script that reads them from there.
fn lift_modules(output: &mut String, script: &str) -> String {
    let lift = |line: &str| {
        let packed = line.strip_prefix("packed: \"").and_then(|rest| rest.strip_suffix("\",\n"));
        let Some(packed) = packed else { return line.to_owned() };
        let id = format!("packed-{}", output.len());
        output.push_str(&format!("<script type=\"text/plain\" id=\"{id}\">{packed}</script>"));
        format!("get packed() {{ return document.getElementById(\"{id}\").text; }},\n")
    };
    script.split_inclusive('\n').map(lift).collect()
}

/// Appends `text` as an inline element and returns the policy source that allows it.
fn embed(output: &mut String, element: &str, text: &str) -> Result<String> {
    for marker in [format!("</{element}"), "<!--".to_owned()] {
        ensure!(
            !text.to_ascii_lowercase().contains(&marker),
            "a {element} holds `{marker}`, so it cannot be inlined"
        );
    }
    // Browsers hash the text after they have normalised its line ends.
    let text = text.replace("\r\n", "\n");
    output.push_str(&format!("<{element}>{text}</{element}>"));
    let hash = BASE64_STANDARD.encode(Sha256::digest(&text));
    Ok(format!("'sha256-{hash}'"))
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

#[cfg(test)]
mod tests {
    use super::*;

    const PAGE: &str = r#"<meta charset="utf-8"><link rel="stylesheet" href="a.css">
<!-- <script src="old.js"></script> --><p>Hello</p><script src="a.js"></script>"#;

    fn with_script(script: &str) -> Result<String> {
        assemble(PAGE, Home::File, |name| match name {
            "a.css" => Ok(String::new()),
            "a.js" => Ok(script.to_owned()),
            _ => anyhow::bail!("no file {name}"),
        })
    }

    #[test]
    fn files_are_inlined_and_allowed_by_their_hashes() {
        let page = with_script("abc").unwrap();
        assert!(page.starts_with("<meta charset=\"utf-8\">\n<meta http-equiv="));
        assert!(page.ends_with("<style></style>\n<p>Hello</p><script>abc</script>"));
        // The published SHA-256 test vectors for "abc" and for no input.
        assert!(page.contains("script-src 'sha256-ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0='"));
        assert!(page.contains("style-src 'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU='"));
    }

    #[test]
    fn markup_is_written_in_ascii() {
        let page = assemble("<meta charset><p title=\"é\">盤</p>", Home::File, |_| unreachable!());
        assert!(page.unwrap().ends_with("<p title=\"&#233;\">&#30436;</p>"));
    }

    #[test]
    fn each_packed_module_moves_to_a_data_block_that_the_script_reads() {
        let page = with_script("a = {\npacked: \"AAAA\",\n}, b = {\npacked: \"BBBB\",\n}").unwrap();
        let (blocks, script) = page.split_once("<script>").unwrap();
        let read: Vec<_> = script.split('"').skip(1).step_by(2).collect();
        assert!(read.len() == 2 && read[0] != read[1]);
        for (id, packed) in read.iter().zip(["AAAA", "BBBB"]) {
            assert!(blocks.contains(&format!("id=\"{id}\">{packed}</script>")));
        }
    }

    #[test]
    fn windows_line_ends_give_the_same_page() {
        assert_eq!(with_script("a\r\nb").unwrap(), with_script("a\nb").unwrap());
    }

    #[test]
    fn a_script_that_would_end_its_own_element_is_refused() {
        let error = with_script("'</SCRIPT>'").unwrap_err();
        assert!(error.to_string().contains("`</script`"));
    }
}
