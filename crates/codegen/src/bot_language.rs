//! The languages that users' own bots are in, and the logger for each.

use std::collections::BTreeSet;

use linesmith_settings::choice;

use crate::template::{fill, one};

/// A logger writes options on one turn in this many, so that they come from stacks of every height, up to this many.
const ONE_TURN_IN: u32 = 5;
const ENOUGH_OPTIONS: u32 = 20_000;

choice! {
    /// The language of a user's bot.
    pub enum BotLanguage as "language" {
        /// Python.
        Python = "python" | "py",
        /// JavaScript, or TypeScript.
        JavaScript = "javascript" | "js" | "node" | "typescript" | "ts",
        /// Java.
        Java = "java",
        /// C, or C++.
        C = "c" | "cpp" | "c++",
        /// C#.
        CSharp = "csharp" | "cs",
    }
}

impl BotLanguage {
    /// The language of a file whose name ends so.
    pub fn of_ending(ending: &str) -> Option<Self> {
        Some(match ending.to_ascii_lowercase().as_str() {
            "py" | "pyw" | "ipynb" => Self::Python,
            "js" | "mjs" | "cjs" | "jsx" | "ts" | "tsx" | "html" | "htm" => Self::JavaScript,
            "java" => Self::Java,
            "c" | "h" | "cc" | "cpp" | "cxx" | "hpp" | "ino" => Self::C,
            "cs" => Self::CSharp,
            _ => return None,
        })
    }

    /// The code of the two logging functions. A comment on top says where to call them.
    pub fn logger(self) -> String {
        let template = match self {
            Self::Python => include_str!("../templates/logger/linesmith_log.py.in"),
            Self::JavaScript => include_str!("../templates/logger/linesmith_log.js.in"),
            Self::Java => include_str!("../templates/logger/LinesmithLog.java.in"),
            Self::C => include_str!("../templates/logger/linesmith_log.h.in"),
            Self::CSharp => include_str!("../templates/logger/LinesmithLog.cs.in"),
        };
        let values = vec![("one_turn_in", one(&ONE_TURN_IN)), ("enough_options", one(&ENOUGH_OPTIONS))];
        fill(template, &BTreeSet::new(), &values)
    }
}
