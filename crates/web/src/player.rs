//! A player on the caller's own thread. Once it is loaded, none of its calls is suspended.

use std::sync::Mutex;

use linesmith_lab::requests::Load;
use linesmith_lab::{Adviser, Failure, SoFar, Turn, lock};
use linesmith_sim::{Moves, Piece};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::arguments::Arguments;
use crate::host;
use crate::package::{lab, reply};

/// `web/lib/player.js` has the other side.
#[wasm_bindgen]
pub struct Loaded(Adviser);

/// A turn, whose numbers the caller has checked.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Asked {
    columns: Vec<u32>,
    pieces: Vec<String>,
    held: Option<String>,
    may_hold: bool,
    fight: [u32; 4],
    level: Option<u32>,
    lines: Option<u32>,
    charge: Option<u32>,
}

static LAST_LOADED: Mutex<Option<Loaded>> = Mutex::new(None);

/// Loads the player of the host's request, and replies with its facts.
pub fn serve() {
    let arguments: Arguments = host::ask("request", &());
    let load = || Load { player: Some(arguments.player()?), ..arguments.filled()? }.run(&lab()?);
    let answer = load().map(|player| lock(&LAST_LOADED).insert(Loaded(Adviser::new(player))).0.facts());
    host::tell("reply", &reply(answer));
}

#[wasm_bindgen]
impl Loaded {
    /// The player that the last request has loaded.
    pub fn take() -> Option<Loaded> {
        lock(&LAST_LOADED).take()
    }

    /// The player, for another instance.
    pub fn encode(&self) -> String {
        self.0.player().to_least_text()
    }

    /// The reply with its move.
    pub fn best_move(&self, turn: &str) -> String {
        reply(self.turn(turn).and_then(|turn| self.choose(&turn))).to_string()
    }

    /// The reply with the taps that it makes before it can act on the preview.
    pub fn first_taps(&self, turn: &str) -> String {
        let taps = self.turn(turn).and_then(|turn| self.0.first_taps(&turn.board, turn.pieces[0], turn.so_far));
        reply(taps.map(|taps| json!(taps))).to_string()
    }
}

impl Loaded {
    fn turn(&self, text: &str) -> Result<Turn, Failure> {
        let Asked { columns, pieces, held, may_hold, fight, level, lines, charge } =
            serde_json::from_str(text).expect("the caller has checked it");
        Ok(Turn {
            board: self.0.board(&columns)?,
            pieces: pieces.iter().map(|letter| letter.parse::<Piece>()).collect::<Result<_, _>>()?,
            held: held.map(|letter| letter.parse::<Piece>()).transpose()?,
            may_hold,
            fight,
            so_far: SoFar { level, lines, charge },
        })
    }

    fn choose(&self, turn: &Turn) -> Result<Value, Failure> {
        let Some(advice) = self.0.best_move(turn)? else { return Ok(Value::Null) };
        let (chosen, at) = (advice.chosen, advice.chosen.placement);
        let shape = at.shape().to_string();
        let keys = match advice.keys {
            None => self.0.keys(&turn.board, chosen, turn.so_far)?,
            known => known,
        };
        let taps = match self.0.player().rules().moves() {
            Moves::Taps => self.0.taps(&turn.board, (&shape, at.column(), at.row()), turn.so_far)?,
            _ => None,
        };
        Ok(json!({
            "shape": shape,
            "column": at.column(),
            "row": at.row(),
            "hold": chosen.hold,
            "keys": keys,
            "spin": chosen.spin.to_string(),
            "taps": taps,
            "charge": advice.charge,
        }))
    }
}
