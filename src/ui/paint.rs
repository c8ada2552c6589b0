//! Mixing colours, and making styles of them.

use ratatui::prelude::*;

use crate::settings::{Rgb, Theme};

/// Marks the chosen row or pit in a frame. The backend draws nothing for it.
pub const FOCUS: Modifier = Modifier::SLOW_BLINK;

pub const BLACK: Rgb = Rgb([0, 0, 0]);
pub const WHITE: Rgb = Rgb([255, 255, 255]);

impl From<Rgb> for Color {
    fn from(Rgb([red, green, blue]): Rgb) -> Self {
        Self::Rgb(red, green, blue)
    }
}

impl Rgb {
    pub(super) fn of(color: Color) -> Self {
        if let Color::Rgb(red, green, blue) = color { Self([red, green, blue]) } else { BLACK }
    }

    /// With `share` of the other colour, from 0 to 1.
    pub(super) fn mix(self, other: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        Self(std::array::from_fn(|channel| {
            let own = f32::from(self.0[channel]);
            let other = f32::from(other.0[channel]);
            (own + (other - own) * share + 0.5) as u8
        }))
    }

    /// Lighter for a positive amount and darker for a negative one, from -1 to 1.
    pub(super) fn lit(self, amount: f32) -> Self {
        self.mix(if amount > 0.0 { WHITE } else { BLACK }, amount.abs())
    }

    /// Black or white, whichever can be read on this colour.
    pub(super) fn contrast(self) -> Self {
        let [red, green, blue] = self.0.map(u32::from);
        if 3 * red + 6 * green + blue > 1300 { BLACK } else { WHITE }
    }
}

pub fn ink(color: Rgb) -> Style {
    Style::new().fg(color.into())
}

pub fn bold(color: Rgb) -> Style {
    ink(color).bold()
}

/// Text on a patch of colour. It is drawn reversed, so that it stands out without colours too.
pub fn pill(color: Rgb) -> Style {
    bold(color).bg(color.contrast().into()).reversed()
}

/// The same, for what the keys act on.
pub fn focused(color: Rgb) -> Style {
    pill(color).add_modifier(FOCUS)
}

/// Where the last thing that has the focus begins.
pub fn find_focus(buf: &Buffer) -> Option<Position> {
    let has_focus = |cell: &buffer::Cell| cell.modifier.contains(FOCUS);
    let last = buf.content.iter().rposition(has_focus)?;
    let length = buf.content[..last].iter().rev().take_while(|it| has_focus(it)).count();
    Some(buf.pos_of(last - length).into())
}

/// The 256 colours have no warm greys, and their one convincing brown is pale, so a dark wood
/// becomes a lighter one with dark writing.
pub fn for_256_colors(theme: &Theme) -> Theme {
    let saturated = |Rgb(channels): Rgb, factor: f32| {
        let grey = channels.map(f32::from).iter().sum::<f32>() / 3.0;
        Rgb(channels.map(|channel| (grey + (f32::from(channel) - grey) * factor) as u8))
    };
    let Rgb([red, _, blue]) = theme.wood;
    let is_dark_wood = red > blue && theme.wood.contrast() == WHITE;
    let wood = if is_dark_wood { theme.wood.lit(0.2) } else { saturated(theme.wood, 1.5) };
    Theme {
        wood,
        grain: saturated(theme.grain, 1.2),
        numeral: wood.contrast(),
        muted: saturated(theme.muted, 0.0),
        ..theme.clone()
    }
}

/// A theme would not survive being rounded to sixteen colours, so they have one of their own.
pub fn sixteen_colors() -> Theme {
    let red = Rgb([255, 85, 85]);
    let green = Rgb([85, 255, 85]);
    let yellow = Rgb([255, 255, 85]);
    let magenta = Rgb([255, 85, 255]);
    let cyan = Rgb([85, 255, 255]);
    let brown = Rgb([170, 85, 0]);
    Theme {
        background: BLACK,
        panel: BLACK,
        text: WHITE,
        muted: Rgb([170, 170, 170]),
        accent: yellow,
        warning: red,
        wood: brown,
        grain: brown,
        pit: BLACK,
        numeral: WHITE,
        cursor: WHITE,
        start: cyan,
        end: yellow,
        hint: green,
        south: green,
        north: magenta,
        stones: vec![red, yellow, green, cyan, magenta, WHITE],
    }
}
