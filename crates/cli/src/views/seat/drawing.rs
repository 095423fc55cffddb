//! A seat on the screen.

use linesmith_play::Style;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::Seat;
use crate::views::numbers::numbers;
use crate::views::panels::{self, SIDE_HEIGHT, SIDE_WIDTH};
use crate::views::well::{DIM, colour};

impl Seat {
    pub fn extent(&self) -> (u16, u16) {
        let (width, height) = self.well.extent();
        (width + 1 + SIDE_WIDTH, height.max(SIDE_HEIGHT))
    }

    pub fn draw(&self, wins: Option<u64>, area: Rect, buffer: &mut Buffer) {
        let game = &self.game;
        let well = &self.well;
        well.draw(&format!(" {} ", if self.by_person { "you" } else { &self.name }), area, buffer);
        let hint = self.choice.flatten().filter(|_| self.hint && self.by_person);
        if let Some(falling) = self.falling {
            let ghost = falling.landing(game.board(), game.rules());
            well.mark(ghost.cells(), "[]", colour(falling.piece()).into(), area, buffer);
            hint.inspect(|hint| {
                well.mark(hint.placement.cells(), "<>", DIM.fg(ratatui::style::Color::Indexed(231)), area, buffer)
            });
            well.fill(falling.cells(), falling.piece(), area, buffer);
        }

        game.fight().inspect(|fight| well.draw_incoming(fight.incoming(), area, buffer));
        let mut numbers = numbers(game);
        numbers.extend(wins.map(|wins| ("Wins", wins)));
        let mode = match (self.forced_mode, game.is_cautious()) {
            (Some(true), _) => "plain, by hand",
            (Some(false), _) => "risky, by hand",
            (None, true) => "mode: plain",
            (None, false) => "mode: risky",
        };
        let notices = [
            self.is_over().then_some(if game.topped_out() { "GAME OVER" } else { "FINISHED" }),
            hint.is_some_and(|hint| hint.hold).then_some("hint: hold"),
            (self.player().style() == Style::RiskTaker && !self.by_person).then_some(mode),
        ];
        let callout = self.callout.iter().filter(|_| !self.is_over()).flat_map(|(lines, _)| lines).map(String::as_str);
        let notices: Vec<&str> = notices.into_iter().flatten().chain(callout).take(panels::NOTICES).collect();
        let side = Rect::new(area.x + well.extent().0 + 1, area.y + 1, SIDE_WIDTH, self.extent().1 - 1);
        let held = game.rules().hold().then_some(game.supply().held());
        let next = game.supply().previews().collect::<Vec<_>>();
        panels::side(&numbers, held, &next, &notices, side, buffer);
    }
}
