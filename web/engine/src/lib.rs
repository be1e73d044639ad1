//! The engine's one door for the page's script.

use wasm_bindgen::prelude::wasm_bindgen;

/// A request and its answer are JSON. `file` is the contents of a file, for the requests that read one.
#[wasm_bindgen]
pub fn answer(request: &str, file: &[u8]) -> String {
    magical_mine::phone::answer(request, file)
}
