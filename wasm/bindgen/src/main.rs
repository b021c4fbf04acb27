//! `gpucost-bindgen MODULE.wasm OUT_DIR NAME`

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, out_dir, name] = arguments.as_slice() else {
        return Err("usage: gpucost-bindgen MODULE.wasm OUT_DIR NAME".into());
    };
    let mut module = walrus::Module::from_file(module)?;
    trap_on_panic(&mut module);
    Bindgen::new()
        .input_module(name, module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .reset_state_function(true)
        .generate(out_dir)?;
    Ok(())
}

/// A panic ends in a trap, and its message goes nowhere. Trapping at once drops the code that would write it.
fn trap_on_panic(module: &mut walrus::Module) {
    let endings =
        ["::panicking::", "_fail", "capacity_overflow", "handle_alloc_error", "raw_vec::handle_error", "panic_"];
    for function in module.funcs.iter_mut() {
        let name = rustc_demangle::demangle(function.name.as_deref().unwrap_or_default()).to_string();
        let name = name.trim_start_matches('<');
        let panics = ["core", "alloc", "std"].iter().any(|library| name.starts_with(library))
            && endings.iter().any(|ending| name.contains(ending));
        if let walrus::FunctionKind::Local(local) = &mut function.kind
            && panics
            && module.types.get(local.ty()).results().is_empty()
        {
            let mut body = local.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
}
