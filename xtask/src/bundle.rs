//! Builds the library as WebAssembly and packs it so that the page opens from `file://`.
//!
//! Browsers refuse module scripts and `fetch` there, so the modules travel inside a classic script.

use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use wasm_bindgen_cli_support::Bindgen;
use zopfli::{Format, Options};

use crate::single_file::{self, Home};
use crate::site;

const TARGET: &str = "wasm32-unknown-unknown";
/// As in `.cargo/config.toml`, whose flags any others replace.
const SIMD: &str = "-Ctarget-feature=+simd128";
/// More rounds save next to nothing.
const PACKING_ROUNDS: NonZeroU64 = NonZeroU64::new(3).unwrap();

/// One build of the library.
struct Module {
    /// Its value of `cfg(module)`.
    name: &'static str,
    profile: &'static str,
    /// The constant that holds it in the script.
    constant: &'static str,
}

/// The page's module is built for size, and the workers' for speed.
const MODULES: [Module; 2] = [
    Module { name: "page", profile: "wasm", constant: "BANMEN_PAGE" },
    Module { name: "engines", profile: "wasm-engines", constant: "BANMEN_ENGINES" },
];

/// Writes `www/pkg/banmen.js`, then the whole app as `dist/banmen.html` and `dist/site`.
pub(crate) fn run() -> Result<()> {
    let root = workspace_root()?;
    let mut script = String::new();
    for module in &MODULES {
        script += &classic_script(module.constant, &compile(&root, module)?)?;
    }
    write(&root, "www/pkg/banmen.js", &script)?;

    let read = |name: &str| {
        let path = root.join("www").join(name);
        fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))
    };
    let page = single_file::assemble(&read("index.html")?, Home::File, read)?;
    write(&root, "dist/banmen.html", &page)?;
    site::write(&root, read)
}

/// Asked at run time, so that a checkout which was moved after the build still works.
fn workspace_root() -> Result<PathBuf> {
    let package = env::var_os("CARGO_MANIFEST_DIR").context("run this as `cargo xtask bundle`")?;
    let root = Path::new(&package).parent();
    Ok(root.context("xtask is not inside a workspace")?.to_owned())
}

/// Compiles the library and returns the module's path.
fn compile(root: &Path, module: &Module) -> Result<PathBuf> {
    let target_dir = root.join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()));
    // Listing `cdylib` beside `rlib` in Cargo.toml would silently turn link-time optimisation off.
    let status = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .current_dir(root)
        .args(["rustc", "--package", "banmen", "--lib"])
        .args(["--crate-type", "cdylib"])
        .args(["--target", TARGET, "--profile", module.profile])
        .arg("--target-dir")
        .arg(&target_dir)
        .args(["--", "--cfg", &format!("module=\"{}\"", module.name)])
        // Each module leaves the other's code unused.
        .args(["--allow", "unused"])
        .env("CARGO_ENCODED_RUSTFLAGS", format!("{SIMD}\x1f{}", path_remapping(root)))
        .status()
        .context("cannot run cargo")?;
    ensure!(
        status.success(),
        "the {TARGET} build failed; if that target is missing, scripts/play installs it"
    );
    Ok(target_dir.join(TARGET).join(module.profile).join("banmen.wasm"))
}

/// Panic messages hold source paths, which would give away the builder's folders.
fn path_remapping(root: &Path) -> String {
    let home = env::home_dir();
    let cargo_home = env::var_os("CARGO_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(home.as_ref()?.join(".cargo")));
    // The last prefix that matches is the one applied.
    let folders = [(home, "home"), (cargo_home, "cargo"), (Some(root.to_owned()), "banmen")];
    let flags: Vec<String> = folders
        .into_iter()
        .filter_map(|(from, to)| Some(format!("--remap-path-prefix={}={to}", from?.display())))
        .collect();
    flags.join("\x1f")
}

/// The glue is wrapped in a function so that a worker can be built from its source text.
fn classic_script(constant: &str, module: &Path) -> Result<String> {
    let mut output = Bindgen::new()
        .input_path(module)
        .no_modules(true)?
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate_output()
        .context("wasm-bindgen cannot process the module")?;

    let mut gzip = Vec::new();
    let options = Options { iteration_count: PACKING_ROUNDS, ..Options::default() };
    zopfli::compress(options, Format::Gzip, &*output.wasm_mut().emit_wasm(), &mut gzip)?;
    let packed = BASE64_STANDARD.encode(gzip);
    // The generator's raw indentation is arbitrary, and only adds bytes.
    let lines: Vec<&str> = output.js().lines().map(str::trim).collect();
    let glue = lines.join("\n");
    Ok(format!(
        "const {constant} = {{\nglue: () => {{\n{glue}\nreturn wasm_bindgen;\n}},\npacked: \"{packed}\",\n}};\n"
    ))
}

fn write(root: &Path, name: &str, text: &str) -> Result<()> {
    let path = root.join(name);
    fs::create_dir_all(path.parent().unwrap_or(root))
        .and_then(|()| fs::write(&path, text))
        .with_context(|| format!("cannot write {}", path.display()))?;
    eprintln!("Wrote {name} ({} bytes)", text.len());
    Ok(())
}
