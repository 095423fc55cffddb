//! linesmith as WebAssembly. The JavaScript that drives it is in the top folder `web`.
//!
//! Every instance has one thread and shares no memory, so a page needs no special headers. Work is spread as under MPI:
//! one instance runs the request, and sends its tasks to others. While it waits for them it is [suspended](host).
#![cfg(target_family = "wasm")]

mod arguments;
mod helpers;
mod host;
mod package;
mod player;
mod site;

use wasm_bindgen::prelude::wasm_bindgen;

/// Readies the instance, and gives the address of the room in which Asyncify keeps a suspended call.
#[wasm_bindgen]
pub fn prepare(bytes_of_room: usize) -> usize {
    std::panic::set_hook(Box::new(|fault| host::tell("fault", &fault.to_string())));
    linesmith_play::READER_OF_NETS.get_or_init(|| |name| String::from_utf8(host::exchange("net", &name, &[])).ok());
    vec![0u64; bytes_of_room / size_of::<u64>()].leak().as_ptr().expose_provenance()
}

/// Asks the host for a request, and tells it the reply. It may be suspended, so it has no arguments and no result.
#[wasm_bindgen]
pub fn serve() {
    match host::ask::<String>("caller", &()).as_str() {
        "site" => site::serve(),
        "player" => player::serve(),
        _ => package::serve(),
    }
}
