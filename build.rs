//! Links the unwinder in, where it is a shared library of its own: loading that took a tenth of a whole `solve`.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is = |name: &str, value: &str| var(name).is_ok_and(|own| own == value);
    // The default linker there takes the archive over the shared library wherever the two stand on its command line.
    if is("TARGET", "x86_64-unknown-linux-gnu") {
        println!("cargo::rustc-link-arg-bins=-Wl,--whole-archive,-l:libgcc_eh.a,--no-whole-archive");
    }
}
