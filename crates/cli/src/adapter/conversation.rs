//! What the bot does with each line from the host.

use linesmith_lab::Failure;
use linesmith_play::{Player, SearchSettings};
use linesmith_sim::{KnownGame, Move, RuleSettings, Rules, StreamKey};
use serde_json::{Value, json};

use super::gravity::Gravity;
use super::host_game::HostGame;
use super::keys::keys_for;
use super::messages::Message;
use super::room::Room;
use crate::console::note;
use crate::thinker::Thinker;

pub struct Conversation<'a> {
    player: Player,
    make_a_thinker: &'a dyn Fn(&Player) -> Thinker,
    /// The room's, and a thinker for them.
    rules: Rules,
    thinker: Thinker,
    /// For guesses at the pieces beyond the previews.
    key: StreamKey,
    game: HostGame,
    gravity: Gravity,
    /// By which attacks have grown, as the host has last said.
    factor: f64,
    /// The number of the line that was heard last.
    line: u64,
}

impl<'a> Conversation<'a> {
    pub fn new(player: Player, make_a_thinker: &'a dyn Fn(&Player) -> Thinker, key: StreamKey) -> Self {
        let (rules, thinker) = (player.rules().clone(), make_a_thinker(&player));
        let gravity = gravity_under(&rules);
        Self { player, make_a_thinker, rules, thinker, key, game: HostGame::default(), gravity, factor: 1.0, line: 0 }
    }

    /// The answer to a line, if it has one. It fails for a room that cannot be played.
    pub fn hear(&mut self, number: u64, line: Result<&str, String>) -> Result<Option<Value>, Failure> {
        self.line = number;
        match line.and_then(Message::read) {
            Ok(Message::Config { queue, room }) => {
                self.enter(&room).map_err(|why| Failure::input(format!("this room cannot be played: {why}")))?;
                self.game = HostGame::before(&queue);
                self.gravity = gravity_under(&self.rules);
                self.factor = room.garbage_multiplier.unwrap_or(1.0);
                self.think();
            }
            Ok(Message::State(state)) => match self.game.set(&state, &self.rules) {
                Ok(()) => self.think(),
                Err(why) => self.ignore(&why),
            },
            Ok(Message::Pieces { pieces }) => {
                let was_short = self.game.is_short_of_pieces(&self.rules);
                self.game.add_pieces(&pieces);
                was_short.then(|| self.think());
            }
            Ok(Message::Play { garbage_multiplier }) => {
                self.factor = garbage_multiplier.unwrap_or(self.factor);
                return Ok(Some(self.play()));
            }
            Err(why) => self.ignore(&why),
        }
        Ok(None)
    }

    fn enter(&mut self, room: &Room) -> Result<(), String> {
        let mut doubts = Vec::new();
        let rules = room.rules(&mut doubts)?;
        doubts.iter().for_each(|doubt| note(format!("warning: {doubt}")));
        let player = self.player.adjusted(&rules, &SearchSettings::default()).map_err(|error| error.to_string())?;
        (self.rules, self.thinker) = (player.rules().clone(), (self.make_a_thinker)(&player));
        Ok(())
    }

    fn think(&mut self) {
        self.thinker.think_of(self.game.for_a_search(&self.rules, self.key));
    }

    /// The host waits for an answer, so it gets one even without a move.
    fn play(&mut self) -> Value {
        let Some(current) = self.game.current() else {
            note(format!("warning: line {} asks for a move, and the piece is not known; send a state", self.line));
            return json!({ "type": "move", "keys": [] });
        };
        let with_keys = |mut chosen: Move, fallen| {
            let piece = chosen.placement.shape().piece();
            chosen.hold = piece != current;
            let spawned = self.game.spawn(piece, &self.rules)?;
            Some((chosen, keys_for(chosen, spawned, fallen, self.game.board(), &self.rules)?))
        };
        let (most, moves) = (self.gravity.next_move(), self.thinker.answer().moves);
        // If no move is sure, it takes one for the likeliest height.
        let found =
            [0, most - 1].into_iter().find_map(|least| moves.iter().find_map(|&one| with_keys(one, least..=most)));
        let Some((chosen, keys)) = found else {
            // The game is lost, whatever is pressed.
            return json!({ "type": "move", "keys": ["hardDrop"] });
        };
        let data = self.game.play(chosen, self.factor, &self.rules, self.key);
        self.think();
        json!({ "type": "move", "keys": keys, "data": data })
    }

    fn ignore(&self, why: &str) {
        note(format!("warning: line {} is ignored: {why}", self.line));
    }
}

fn gravity_under(rules: &Rules) -> Gravity {
    Gravity::new(RuleSettings::from(rules).pps.or(KnownGame::Tetrio.settings().pps).unwrap_or(1.0))
}
