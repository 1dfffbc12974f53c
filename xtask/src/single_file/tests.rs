use super::*;

const BODY: &str =
    r#"<link rel="stylesheet" href="a.css"><p>Hello</p><script src="a.js"></script>"#;

fn page(body: &str, script: &str) -> Result<String> {
    let files = [("a.css", ""), ("a.js", script), ("unused.js", "unused")];
    let sources = Sources {
        index: format!("{CHARSET}{body}{MARKUP}{MODULES}"),
        markup: "<p title=\"é\">盤</p>".into(),
        files: files.map(|(name, text)| (name.into(), text.into())).into(),
    };
    let modules = ["AAAA", "BBBB"].map(|it| Module { glue: String::new(), packed: it.into() });
    assemble(&sources, &modules, Home::File)
}

#[test]
fn files_are_inlined_and_allowed_by_their_hashes() {
    let page = page(BODY, "abc").unwrap();
    assert!(page.starts_with("<meta charset=\"utf-8\">\n<meta http-equiv="));
    assert!(page.contains("<style></style><p>Hello</p><script>abc</script>"));
    assert!(!page.contains("unused") && !page.contains("src="));
    // The published SHA-256 test vectors for "abc" and for no input.
    assert!(page.contains("script-src 'sha256-ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0='"));
    assert!(page.contains("style-src 'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU='"));
}

#[test]
fn markup_is_written_in_ascii() {
    let page = page("é", "").unwrap();
    assert!(page.contains("&#233;<p title=\"&#233;\">&#30436;</p>"));
}

#[test]
fn each_module_is_in_a_template_that_the_script_reads() {
    let page = page("", "").unwrap();
    let (blocks, script) = page.split_once("<script>").unwrap();
    for (id, packed) in [("packed-0", "AAAA"), ("packed-1", "BBBB")] {
        assert!(blocks.contains(&format!("id=\"{id}\">{packed}</template>")));
        assert!(script.contains(id) && !script.contains(packed));
    }
}

#[test]
fn a_long_module_is_whole_between_its_tags() {
    let index = format!("{CHARSET}{MARKUP}{MODULES}");
    let sources = Sources { index, markup: String::new(), files: Default::default() };
    let packed: String = (0..20_000).map(|number| number.to_string()).collect();
    let modules = [Module { glue: String::new(), packed: packed.clone() }];
    let page = assemble(&sources, &modules, Home::File).unwrap();
    assert!(!page.contains(&packed) && page.replace("<br>", "").contains(&packed));
}

#[test]
fn windows_line_ends_give_the_same_page() {
    assert_eq!(page(BODY, "a\r\nb").unwrap(), page(BODY, "a\nb").unwrap());
}

#[test]
fn a_script_that_would_end_its_own_element_is_refused() {
    let error = page(BODY, "'</SCRIPT>'").unwrap_err();
    assert!(error.to_string().contains("`</script`"));
}

#[test]
fn what_the_policy_would_block_is_refused() {
    for tag in [
        r#"<script src="missing.js"></script>"#,
        r#"<link href="a.css" rel="stylesheet">"#,
        "<style>p {}</style>",
    ] {
        assert!(page(tag, "").unwrap_err().to_string().contains(tag));
    }
}
