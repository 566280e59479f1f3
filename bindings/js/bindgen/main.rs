//! `wavemeet-bindgen MODULE.wasm FOLDER NAME` writes the module, its JavaScript and their types into the folder.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder, name] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("give a module, a folder and a name".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(&name.to_string_lossy()).web(true)?.typescript(true).remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
