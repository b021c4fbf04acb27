//! Forwards calls from JavaScript to the core.

#[cfg(not(feature = "import"))]
use gpucost::call as answer;
#[cfg(feature = "import")]
use gpucost::import::call as answer;
use wasm_bindgen::prelude::wasm_bindgen;

/// Smaller and faster than the default allocator.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// See [`gpucost::call`]. The arguments are joined by NUL, which JSON never holds.
#[wasm_bindgen]
pub fn call(function: &str, arguments: &str, catalog: &str, file: &[u8]) -> String {
    let arguments: Vec<&str> = arguments.split_terminator('\0').collect();
    answer(function, &arguments, catalog, file)
}
