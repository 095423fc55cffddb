//! Calls of the JavaScript that holds this instance.
//!
//! A call whose answer is not ready suspends the instance until it is. `web/build` has Binaryen's Asyncify rewrite the
//! module for that. It leaves out the code that plays games, which therefore must make no such call.

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    fn begin_a_call(name: &str, argument: &str, bytes: &[u8]);
    fn wait_for_the_call();
    fn answer_to_the_call() -> Vec<u8>;
}

/// Makes a call with bytes beside its argument, and gives the answer's bytes.
pub fn exchange(name: &str, argument: &impl Serialize, bytes: &[u8]) -> Vec<u8> {
    begin_a_call(name, &serde_json::to_string(argument).expect("plain data always encodes"), bytes);
    wait_for_the_call();
    answer_to_the_call()
}

/// Makes a call whose answer is JSON.
pub fn ask<T: DeserializeOwned>(name: &str, argument: &impl Serialize) -> T {
    serde_json::from_slice(&exchange(name, argument, &[])).expect("the host answers as it is asked")
}

/// Makes a call that has no answer.
pub fn tell(name: &str, argument: &impl Serialize) {
    exchange(name, argument, &[]);
}

/// One of the files that came with the request.
pub fn attachment(index: usize) -> Vec<u8> {
    exchange("attachment", &index, &[])
}
