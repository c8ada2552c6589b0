//! The board: its wood or lines, its stones, and the writing on it.

mod geometry;
mod lettering;
mod lines;
mod spots;
mod stones;
mod wood;
mod woodwork;

use mancala_tui::engine::Place;
use ratatui::layout::{Margin, Rect};

pub use self::geometry::{Geometry, Scale, Tier};
pub use self::lettering::scores;
use self::stones::Stones;
pub use self::woodwork::Woodwork;
use super::canvas::{Canvas, Finish, centered};
use super::paint::{bold, ink};
use super::pixels::Pixels;
use crate::app::Action;
use crate::app::tabletop::{Mark, Scene};
use crate::app::words::Cast;
use crate::config::{Rgb, Theme};

pub fn draw(canvas: &mut Canvas, geometry: &Geometry, scene: &Scene, cast: &Cast) {
    let woodwork = Woodwork::take_from(canvas, geometry);
    let stones = Stones::new(geometry, scene, &woodwork);
    let theme = canvas.theme.clone();
    if let Some(mut pixels) = woodwork.pixels.clone() {
        for place in Place::all() {
            if let Some(&mark) = scene.marks(place).first() {
                wood::ring(&mut pixels, geometry.hollow(place), ring_color(&theme, mark));
            }
        }
        stones.paint(&mut pixels, &theme);
        pixels.show(canvas);
    } else {
        outline(canvas, geometry, scene);
    }
    lettering::draw(canvas, geometry, scene, cast, woodwork.pixels.is_some());
    canvas.woodwork = Some(woodwork);
    stones.write(canvas);
    lettering::hand(canvas, geometry, scene);
    for place in Place::all() {
        let area =
            geometry.hollow(place).union(geometry.label(place)).union(geometry.numeral(place));
        canvas.hotspots.add(area, Some(Action::Touch(place)), Some(Action::Point(place)));
    }
}

fn outline(canvas: &mut Canvas, geometry: &Geometry, scene: &Scene) {
    let theme = canvas.theme.clone();
    if geometry.scale.tier != Tier::Compact {
        lines::outline(canvas, geometry.area, None, ink(line_color(&theme)));
    }
    for place in Place::all() {
        let marks = scene.marks(place);
        // The other marks have their words, so the cursor's line comes first.
        let mark = marks.iter().find(|&&mark| mark == Mark::Cursor).or(marks.first()).copied();
        let style = match mark {
            None => ink(line_color(&theme)),
            Some(Mark::Cursor | Mark::Landing) => bold(theme.text),
            Some(mark) => bold(ring_color(&theme, mark)),
        };
        lines::outline(canvas, geometry.hollow(place), mark, style);
        if geometry.scale.tier != Tier::Compact {
            canvas.fill(geometry.hollow(place).inner(Margin::new(1, 1)), theme.pit);
        }
    }
}

/// The wood's own colour, unless it would vanish into the background.
fn line_color(theme: &Theme) -> Rgb {
    if theme.background.contrast() == theme.pit.contrast() { theme.wood } else { theme.pit }
}

fn ring_color(theme: &Theme, mark: Mark) -> Rgb {
    match mark {
        Mark::Hint | Mark::Best => theme.hint,
        Mark::Played | Mark::Start => theme.start,
        Mark::End => theme.end,
        Mark::Cursor => theme.cursor,
        Mark::Landing => theme.cursor.mix(theme.wood, 0.6),
    }
}

/// A single row of pits, as an ornament. It takes the height of the area.
pub fn ornament(canvas: &mut Canvas, area: Rect, counts: &[usize], background: Rgb) {
    let pit_height = area.height - 2 * u16::from(canvas.finish != Finish::Lined);
    let (theme, pit_width) = (canvas.theme.clone(), (2 * pit_height - 1).max(7));
    let gap = pit_width / 7;
    let area = centered(area, counts.len() as u16 * (pit_width + gap) + 3 * gap, area.height);
    let top = area.y + (area.height - pit_height) / 2;
    let pits = (0..)
        .map(|it| Rect::new(area.x + 2 * gap + it * (pit_width + gap), top, pit_width, pit_height));
    let pits: Vec<_> = pits.take(counts.len()).collect();
    let stones = Stones::in_row(&pits, counts, canvas.finish != Finish::Lined);
    if canvas.finish == Finish::Lined {
        pits.iter().for_each(|&pit| lines::outline(canvas, pit, None, ink(line_color(&theme))));
    } else {
        let mut pixels = Pixels::new(canvas, area, background);
        wood::plank(&mut pixels, area, &theme);
        pits.iter().for_each(|&pit| wood::hollow(&mut pixels, pit, &theme));
        stones.paint(&mut pixels, &theme);
        pixels.show(canvas);
    }
    stones.write(canvas);
}
