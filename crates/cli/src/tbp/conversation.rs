//! What the bot does with each line from the frontend.

use linesmith_sim::{Rules, StreamKey};
use serde_json::Value;

use super::field::{Field, WIDTH};
use super::messages::{self, Fault, Message};
use crate::console::note;
use crate::thinker::{Thinker, Thought};

pub struct Conversation {
    /// The player's rules and its search, or why it cannot play the protocol's game.
    player: Result<(Rules, Thinker), String>,
    /// For guesses at pieces beyond the queue.
    key: StreamKey,
    field: Option<Field>,
    /// The number of the line that was heard last.
    line: u64,
    pub has_quit: bool,
}

impl Conversation {
    pub fn new(player: Result<(Rules, Thinker), String>, key: StreamKey) -> Self {
        Self { player, key, field: None, line: 0, has_quit: false }
    }

    /// The message that a bot opens with.
    pub fn greeting(name: &str) -> Value {
        messages::info(name)
    }

    /// The answer to a line, if it has one.
    pub fn hear(&mut self, number: u64, line: Result<&str, String>) -> Option<Value> {
        self.line = number;
        let mut doubts = Vec::new();
        match line.map_err(Fault::Malformed).and_then(|line| Message::read(line, &mut doubts)) {
            Ok(message) => {
                doubts.iter().for_each(|doubt| note(format!("warning: line {}: {doubt}", self.line)));
                return self.follow(message);
            }
            Err(Fault::Malformed(why)) => self.ignore(&why),
            Err(Fault::NoPosition(why)) => {
                self.ignore(&format!("{why}; there is no position until the next start"));
                self.set_field(None);
            }
            Err(Fault::Width(width)) => {
                self.set_field(None);
                return Some(refuse(&format!("the board has a row of {width} cells, and the protocol's has {WIDTH}")));
            }
        }
        None
    }

    fn follow(&mut self, message: Message) -> Option<Value> {
        match (message, self.field.clone()) {
            (Message::Rules, _) => {
                return Some(self.player.as_ref().map_or_else(|why| refuse(why), |_| messages::ready()));
            }
            (Message::Suggest, field) => return Some(self.suggest(field)),
            (Message::Start(field), _) => self.set_field(Some(field)),
            (Message::Stop, _) => self.set_field(None),
            (Message::Quit, _) => self.has_quit = true,
            (Message::Play(..) | Message::NewPiece(_), None) => self.ignore("no game has been started"),
            (Message::Play(location, spin), Some(mut field)) => {
                match self.player.as_ref().map_or(Ok(()), |(rules, _)| field.play(location, spin, rules)) {
                    Ok(()) => self.set_field(Some(field)),
                    Err(why) => self.ignore(&why),
                }
            }
            (Message::NewPiece(piece), Some(mut field)) => {
                field.add_piece(piece);
                self.set_field(Some(field));
            }
        }
        None
    }

    fn set_field(&mut self, field: Option<Field>) {
        if let Ok((rules, thinker)) = &mut self.player {
            thinker.think_of(field.as_ref().and_then(|field| field.game(rules, self.key)));
        }
        self.field = field;
    }

    /// A frontend waits for an answer, so it gets one even without a position.
    fn suggest(&mut self, field: Option<Field>) -> Value {
        let (Some(field), Ok((rules, thinker))) = (field, &mut self.player) else {
            note(format!("warning: line {} asks for a move, and there is no game to make one in", self.line));
            return messages::suggestion(&[], 0, 0);
        };
        let Thought { moves, nodes, width } = thinker.answer();
        let moves = if moves.is_empty() { field.last_resorts(rules) } else { moves };
        if moves.is_empty() {
            let why = if field.queue.is_empty() { "the queue is empty" } else { "no piece has room to appear" };
            note(format!("line {} gets no move: {why}", self.line));
        }
        messages::suggestion(&moves, nodes, width)
    }

    fn ignore(&self, why: &str) {
        note(format!("warning: line {} is ignored: {why}", self.line));
    }
}

fn refuse(why: &str) -> Value {
    note(format!("error: these rules cannot be played: {why}"));
    messages::unsupported_rules()
}
