//! On x86-64 Linux, links the unwinder into the binary. Loading it as a shared library took a tenth of a whole `solve`.

use std::env::var;
use std::path::Path;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let native =
        ["HOST", "TARGET"].iter().all(|name| var(name).is_ok_and(|triple| triple == "x86_64-unknown-linux-gnu"));
    let already_static = var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|features| features.contains("crt-static"));
    if !native || already_static {
        return;
    }
    // Where the C compiler has no such archive, the shared library serves as usual.
    let Ok(found) = Command::new("cc").arg("-print-file-name=libgcc_eh.a").output() else { return };
    if Path::new(String::from_utf8_lossy(&found.stdout).trim()).is_absolute() {
        println!("cargo::rustc-link-arg-bins=-Wl,--whole-archive,-l:libgcc_eh.a,--no-whole-archive");
    }
}
