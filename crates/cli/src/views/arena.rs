//! One or two games, round after round: `watch`, `play` and `versus`.

use std::cmp::Ordering;
use std::time::{Duration, Instant};

use linesmith_play::Game;
use linesmith_play::Style;
use linesmith_sim::HalfTurns;
use linesmith_sim::keys::Key;
use linesmith_sim::{Aim, Fight, StreamKey};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;

use super::panels::{self, SHARES_WIDTH};
use super::{Following, Pace, Seat, View};

/// The steps that a finished round stays on show for.
const LINGER: u32 = 30;
/// The most time that a frame spends on bots' moves, so that keys stay responsive.
const THINKING: Duration = Duration::from_millis(200);

pub enum Mode {
    /// The person takes over while the stack is at least `handover` high.
    Watch {
        handover: Option<u32>,
        following: Option<Following>,
    },
    Play,
    /// A round that nobody loses ends after `pieces`.
    Versus {
        rounds: Option<u64>,
        pieces: u64,
    },
}

pub struct Arena {
    mode: Mode,
    seats: Vec<Seat>,
    seed: u64,
    key: StreamKey,
    round: u64,
    /// Each seat's wins, then the draws.
    tally: [u64; 3],
    pace: Pace,
    /// Steps since the round was decided.
    decided: Option<u32>,
    was_high: bool,
    /// The first seat's game in the round before.
    last_game: Option<Game>,
}

impl Arena {
    /// Round `n` is on the pieces of `key.child(n)`, as game `n` of `eval` is.
    pub fn new(mode: Mode, seats: Vec<Seat>, (seed, key): (u64, StreamKey), pace: Pace) -> Self {
        let mut arena = Self {
            mode,
            seats,
            seed,
            key,
            round: 0,
            tally: [0; 3],
            pace,
            decided: None,
            was_high: false,
            last_game: None,
        };
        arena.restart();
        arena
    }

    fn next_round(&mut self) {
        self.last_game = Some(self.seats[0].game.clone());
        self.round += 1;
        self.decided = None;
        self.restart();
    }

    /// Two players who attack each other get pieces of their own, as the same ones would often only cancel out.
    fn restart(&mut self) {
        let key = self.key.child(self.round);
        let are_apart = self.seats.len() > 1 && self.seats[0].game.rules().has_attack();
        for (side, seat) in (0..).zip(&mut self.seats) {
            seat.restart(if are_apart { key.child(side) } else { key });
        }
    }

    /// Whether the game's clock says who moves next. A person has no such clock.
    fn is_timed(&self) -> bool {
        self.seats.iter().all(|seat| !seat.by_person && seat.game.fight().is_some())
    }

    /// Bots keep level with each other, and with a person: piece for piece, or by the game's clock.
    fn step(&mut self) {
        if let Some(steps) = &mut self.decided {
            *steps += 1;
            if *steps > LINGER && !matches!(self.mode, Mode::Play) && !self.is_finished() {
                self.next_round();
            }
            return;
        }
        let is_timed = self.is_timed();
        let progress = |seat: &Seat| seat.game.fight().filter(|_| is_timed).map_or(seat.game.placed(), Fight::now);
        let behind = self.seats.iter().filter(|seat| !seat.is_over()).map(progress).min();
        for seat in
            self.seats.iter_mut().filter(|seat| !seat.by_person && !seat.is_over() && Some(progress(seat)) == behind)
        {
            seat.step();
        }
        self.judge();
    }

    /// Ends the round if it is decided, and hands control over if the stack has crossed its mark.
    fn judge(&mut self) {
        let is_timed = self.is_timed();
        if let [first, second] = &mut self.seats[..] {
            second.sent.drain(..).for_each(|rows| first.game.receive_at(rows, is_timed.then_some(second.locked_at)));
            first.sent.drain(..).for_each(|rows| second.game.receive_at(rows, is_timed.then_some(first.locked_at)));
        }
        if let Mode::Watch { handover: Some(height), .. } = self.mode {
            let high = self.seats[0].game.board().max_height() >= height;
            if std::mem::replace(&mut self.was_high, high) != high {
                self.seats[0].by_person = high;
            }
        }
        self.seats.iter_mut().filter(|seat| seat.by_person).for_each(Seat::think_of_hint);
        let [first, second] = [&self.seats[0], &self.seats[self.seats.len() - 1]];
        let limit = if let Mode::Versus { pieces, .. } = self.mode { pieces } else { u64::MAX };
        let for_lines = first.game.rules().aim() == Aim::Lines;
        // A person plays on after the computer has lost.
        let outlived = |seat: &Seat, other: &Seat| {
            for_lines && other.is_over() && seat.game.placed() > other.game.placed() && !seat.by_person
        };
        let done = |seat: &Seat, other: &Seat| seat.is_over() || seat.game.placed() >= limit || outlived(seat, other);
        let is_a_fight = first.game.rules().has_attack();
        let is_knocked_out = is_a_fight && (first.game.topped_out() || second.game.topped_out());
        if self.decided.is_none() && (is_knocked_out || (done(first, second) && done(second, first))) {
            let result = |seat: &Seat| match is_a_fight {
                true => (u64::from(!seat.game.topped_out()), 0),
                false => (if for_lines { seat.game.placed() } else { 0 }, seat.game.points()),
            };
            self.tally[match result(first).cmp(&result(second)) {
                Ordering::Greater => 0,
                Ordering::Less => 1,
                Ordering::Equal => 2,
            }] += 1;
            self.decided = Some(0);
        }
    }

    /// Whether a person's piece is in play.
    fn is_played(&self) -> bool {
        self.seats[0].by_person && !self.pace.paused && self.decided.is_none()
    }

    fn help(&self) -> String {
        let seat = &self.seats[0];
        let watching = matches!(self.mode, Mode::Watch { .. });
        let entries = match seat.by_person {
            true => [
                Some(match seat.game.rules().half_turns() {
                    HalfTurns::None => "←→↓ move  ↑ z turn  space drop",
                    _ => "←→↓ move  ↑ z a turn  space drop",
                }),
                seat.game.rules().hold().then_some("c hold"),
                Some("h hint  p pause"),
                Some(if watching { "t give back" } else { "r new" }),
            ],
            false => [
                Some("p pause  n step  +/- speed  r restart"),
                watching.then_some("t take over"),
                (watching && seat.player().style() == Style::RiskTaker).then_some("m mode"),
                None,
            ],
        };
        entries.into_iter().flatten().chain(["q quit"]).collect::<Vec<_>>().join("  ")
    }
}

impl View for Arena {
    fn advance(&mut self, time: Duration) {
        if let Mode::Watch { following: Some(following), .. } = &mut self.mode
            && let Some(Ok(latest)) =
                following.poll(time).map(|champion| self.seats[0].player().with_choices_of(&champion))
        {
            self.seats[0].set_player(&latest);
        }
        let started = Instant::now();
        for _ in (0..self.pace.steps(time)).take_while(|_| started.elapsed() < THINKING) {
            self.step();
        }
        if self.is_played() {
            self.seats[0].pass_time(time.as_secs_f64());
        }
        self.judge();
    }

    fn press(&mut self, key: KeyCode) {
        let watching = matches!(self.mode, Mode::Watch { .. });
        let playing = self.is_played();
        let seat = &mut self.seats[0];
        match key {
            KeyCode::Left if playing => _ = seat.press(Key::Left),
            KeyCode::Right if playing => _ = seat.press(Key::Right),
            KeyCode::Down if playing => _ = seat.press(Key::SoftDrop),
            KeyCode::Up | KeyCode::Char('x') if playing => _ = seat.press(Key::Clockwise),
            KeyCode::Char('z') if playing => _ = seat.press(Key::Anticlockwise),
            KeyCode::Char('a') if playing => _ = seat.press(Key::HalfTurn),
            KeyCode::Char(' ') if playing => _ = seat.press(Key::HardDrop),
            KeyCode::Char('c') if playing => seat.hold(),
            KeyCode::Char('h') => seat.hint = !seat.hint,
            KeyCode::Char('t') if watching => seat.by_person = !seat.by_person,
            KeyCode::Char('m') if watching => seat.switch_mode(),
            KeyCode::Char('r') => self.next_round(),
            key if self.pace.press(key) => self.step(),
            _ => {}
        }
        self.judge();
    }

    fn size(&self) -> (u16, u16) {
        let (width, height) = self.seats[0].extent();
        let beside = if matches!(self.mode, Mode::Watch { .. }) { SHARES_WIDTH } else { 0 };
        ((width * self.seats.len() as u16 + beside).max(72), height + 2)
    }

    fn draw(&self, area: Rect, buffer: &mut Buffer) {
        let (width, height) = self.seats[0].extent();
        for (index, seat) in self.seats.iter().enumerate() {
            seat.draw(
                (self.seats.len() > 1).then_some(self.tally[index]),
                Rect::new(area.x + width * index as u16, area.y, width, height),
                buffer,
            );
        }
        if let Mode::Watch { following, .. } = &self.mode {
            let rest = Rect::new(area.x + width, area.y + 1, (area.width - width).min(60), height - 1);
            let curve_height = if following.is_some() { rest.height / 2 + 1 } else { 0 };
            panels::shares(&self.seats[0].shares, Rect { height: rest.height - curve_height, ..rest }, buffer);
            following.iter().for_each(|following| {
                following.draw(Rect { y: rest.bottom() - curve_height, height: curve_height, ..rest }, buffer)
            });
        }
        let pace = if matches!(self.mode, Mode::Play) && !self.pace.paused {
            String::new()
        } else {
            format!("{} | ", self.pace.status())
        };
        let status = format!("{pace}game {} | {}", self.round + 1, self.seats[0].game.rules());
        panels::footer([&status, &self.help()], height, area, buffer);
    }

    fn is_finished(&self) -> bool {
        matches!(self.mode, Mode::Versus { rounds: Some(rounds), .. } if self.tally.iter().sum::<u64>() >= rounds)
    }

    fn summary(&self) -> String {
        // A game that has only been begun says little beside one that has ended.
        let current = &self.seats[0];
        let ended = self.last_game.as_ref().filter(|last| last.current().is_none() && !current.is_over());
        let game = ended.unwrap_or(&current.game);
        let [wins, losses, draws] = self.tally;
        let result = match &self.seats[..] {
            [first, second] => format!("{} {wins}, {} {losses}, drawn {draws}", first.name, second.name),
            _ if game.rules().has_attack() => {
                format!("{} lines and {} rows of attack in {} pieces", game.lines(), game.attack(), game.placed())
            }
            _ => format!("{} lines and {} points in {} pieces", game.lines(), game.points(), game.placed()),
        };
        let which = if ended.is_some() && self.seats.len() == 1 { " in the last game that ended" } else { "" };
        format!("{result}{which}\n\nRules: {}\nSeed: {}", game.rules(), self.seed)
    }
}
