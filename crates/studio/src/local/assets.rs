//! The files of the page, which are inside the program. Their paths are those of the source, so imports hold in both.

use std::borrow::Cow;

use linesmith_lab::page;

const SCRIPT: &str = "text/javascript; charset=utf-8";
const STYLE: &str = "text/css; charset=utf-8";
pub const HTML: &str = "text/html; charset=utf-8";

macro_rules! files {
    ($($name:literal),+) => { &[$(($name, include_str!(concat!("../../page/", $name)))),+] };
}

const MODULES: &[(&str, &str)] = files![
    "main.js",
    "backend.js",
    "problem.js",
    "asking.js",
    "parts.js",
    "champion.js",
    "train.js",
    "run.js",
    "runs.js",
    "features.js",
    "board.js",
    "why.js",
    "tune.js",
    "play.js",
    "vendor/lit-html.js"
];

/// The media type and the text of the file at this path below the page's address.
pub fn asset(path: &str) -> Option<(&'static str, Cow<'static, str>)> {
    let among = |modules: &[(&str, &'static str)], folder: &str| {
        let name = path.strip_prefix(folder)?;
        modules.iter().find(|(own, _)| *own == name).map(|&(_, code)| (SCRIPT, code.into()))
    };
    match path {
        "" => Some((HTML, include_str!("../../page/index.html").replace("<!-- stage -->", page::STAGE).into())),
        "lab/page/style.css" => Some((STYLE, page::STYLE.into())),
        "studio/page/style.css" => Some((STYLE, include_str!("../../page/style.css").into())),
        _ => among(MODULES, "studio/page/").or_else(|| among(&page::MODULES, "lab/page/")),
    }
}
