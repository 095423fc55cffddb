//! What the page is told of a request's events and of its failure.

use std::sync::{Arc, Mutex};

use linesmith_lab::{Event, Failure, Lab, Sink, lock};
use linesmith_settings::{Diagnostic, Severity, Voice};
use serde::Serialize;
use serde_json::{Value, json};

/// The most lines, and the most notes, that are kept of one request.
const MOST_KEPT: usize = 50;

/// What a request has said so far.
#[derive(Clone, Default, Serialize)]
pub struct Heard {
    /// The share of the work that is done, and a line about it.
    status: Option<(f64, String)>,
    lines: Vec<String>,
    pub notes: Vec<Value>,
}

/// Keeps what a request says, for the page. Clones share that.
#[derive(Clone, Default)]
pub struct Listener(Arc<Mutex<Heard>>);

impl Listener {
    /// A lab that reports to it.
    pub fn lab(&self) -> Result<Lab, Failure> {
        Lab::new(self.clone())
    }

    pub(crate) fn heard(&self) -> Heard {
        lock(&self.0).clone()
    }

    /// The type `Job` of `page/types.js`, for the job that reports to it and has ended so, if it has.
    pub fn as_a_job(&self, ending: Option<&Result<Value, Failure>>) -> Value {
        let (state, result, problem) = match ending {
            None => ("working", None, None),
            Some(Ok(result)) => ("done", Some(result), None),
            Some(Err(Failure::Interrupted)) => ("stopped", None, None),
            Some(Err(failure)) => ("failed", None, Some(note(&failure.diagnostic()))),
        };
        json!({ "state": state, "heard": self.heard(), "result": result, "problem": problem })
    }
}

impl Sink for Listener {
    fn hear(&self, event: Event) {
        let mut heard = lock(&self.0);
        match event {
            Event::Status(status) => heard.status = status,
            Event::Line(line) if heard.lines.len() < MOST_KEPT => heard.lines.push(line.in_voice(Voice::Page).into()),
            Event::Diagnostic(diagnostic) if heard.notes.len() < MOST_KEPT => heard.notes.push(note(&diagnostic)),
            _ => {}
        }
    }

    fn is_live(&self) -> bool {
        true
    }
}

/// The type `Note` of `page/types.js`.
pub fn note(diagnostic: &Diagnostic) -> Value {
    json!({
        "text": diagnostic.text().in_voice(Voice::Page),
        "isWarning": matches!(diagnostic.severity, Severity::Warning | Severity::Error),
    })
}

/// A result's data, with its messages in the page's words.
pub fn data(result: &impl Serialize) -> Value {
    Voice::Page.serializing(|| json!(result))
}
