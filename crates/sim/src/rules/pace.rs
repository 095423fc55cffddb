//! Frames: how many a piece takes to fall a row, and how many lie between two taps.

use super::choices::TapGaps;

pub(super) const FRAMES_PER_SECOND: f64 = 60.0;
/// One frame in fixed point. A period is rounded down to it, so that a tap that is due exactly at a frame is never late.
const FRAME: u64 = 1 << 32;

/// How fast a piece falls and can be tapped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pace {
    /// Gravity acts in the last of each this many frames.
    pub frames_per_row: u32,
    /// The rows that a piece falls each time: 1, or with double gravity 2.
    pub rows_at_once: u32,
    /// The fewest frames from one tap to the next. Where gaps alternate, some are one more.
    pub frames_per_tap: u32,
    /// The mean gap, in units of [`FRAME`].
    period: u64,
}

impl Pace {
    pub(super) fn new(frames_per_row: u32, is_doubled: bool, tap_hz: f64, gaps: TapGaps) -> Self {
        let frames = FRAMES_PER_SECOND / tap_hz;
        let frames = if gaps == TapGaps::Equal { frames.ceil() } else { frames };
        Self {
            frames_per_row,
            rows_at_once: 1 + u32::from(is_doubled),
            frames_per_tap: frames as u32,
            period: (frames * FRAME as f64) as u64,
        }
    }

    /// The rows that a piece has fallen as `frame` begins.
    #[inline]
    pub fn rows_fallen(self, frame: u32) -> u32 {
        frame / self.frames_per_row * self.rows_at_once
    }

    /// The frames in which it can be tapped once it has fallen this many rows.
    #[inline]
    pub fn frames_after(self, rows: u32) -> u32 {
        if self.rows_at_once == 2 && rows % 2 == 1 { 0 } else { self.frames_per_row }
    }

    /// The first frame in which a tap can come after `earlier` others: 0, 3, 5, 8 and so on at 24 Hz.
    pub fn frame_of_tap(self, earlier: u32) -> u32 {
        (u64::from(earlier) * self.period).div_ceil(FRAME) as u32
    }

    /// The frames from a tap in `frame` until the next may come. It is the gap that steady tapping from frame 0
    /// has there, so a tap that is put off never lets the next one come sooner.
    pub fn gap_after(self, frame: u32) -> u32 {
        let latest = (u64::from(frame) * FRAME / self.period) as u32;
        self.frame_of_tap(latest + 1) - self.frame_of_tap(latest)
    }

    /// The mean frames between two taps. A multiple of it is exact as an `f64`.
    pub fn mean_gap(self) -> f64 {
        self.period as f64 / FRAME as f64
    }

    /// The seconds that a piece takes to fall a row.
    pub fn seconds_per_row(self) -> f64 {
        f64::from(self.frames_per_row) / f64::from(self.rows_at_once) / FRAMES_PER_SECOND
    }
}
