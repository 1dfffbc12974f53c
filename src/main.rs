//! The `banmen` command.

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    banmen::cli::run()
}

/// A browser has no command line; the page starts from the library.
#[cfg(target_arch = "wasm32")]
fn main() {}
