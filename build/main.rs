//! The build script: the wording table, and the page that an installed program carries.

mod page;
mod words;

use std::error::Error;
use std::path::PathBuf;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() {
    let out = PathBuf::from(std::env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    if let Err(error) = words::write(&out).and_then(|()| page::write(&out)) {
        println!("cargo::error={error}");
    }
}
