//! wasm-bindgen, at the version that the lock file also gives the engine: `bindgen ENGINE.wasm FOLDER`.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, engine, folder] =
        <[String; 3]>::try_from(Vec::from_iter(std::env::args())).or(Err("expected two paths"))?;
    let mut bindgen = Bindgen::new();
    bindgen
        .input_path(engine)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
