//! At every size and in every game, no label touches another and no stone leaves its hollow.

use mancala_tui::cpu::Cpu;

use super::*;
use crate::animation::{BoardFrame, Mark, Stones};
use crate::app::keys;
use crate::ui::board::{BoardWidget, Geometry, Medium, Scale};
use crate::ui::look::Look;
use crate::ui::widgets::KeyBar;
use crate::words::Names;

const WORDED_MARKS: [Mark; 5] =
    [Mark::Best, Mark::Played, Mark::Threatened, Mark::Again, Mark::Start];

/// One board, drawn again and again.
struct Sheet {
    variant: Variant,
    geometry: Geometry,
    look: Look,
    kept: UiState,
}

impl Sheet {
    /// One for each scale that some window up to 200 by 60 gets.
    fn all(variant: Variant, colors: Colors) -> impl Iterator<Item = Self> {
        let pits = variant.pits().len();
        let mut scales = Vec::new();
        for width in 40..=200 {
            for height in 7..=60 {
                let fits =
                    |scale: Scale| scale.size().width <= width && scale.size().height <= height;
                for scale in
                    [Scale::wide(pits, Medium::WholeCells, fits), Scale::upright(pits, fits)]
                {
                    if !scales.contains(&scale) {
                        scales.push(scale);
                    }
                }
            }
        }
        let look = Look::new(&Rig::context(Speed::Instant), colors, None, false);
        scales.into_iter().map(move |scale| Self {
            variant,
            geometry: Geometry { scale, area: scale.size().into(), bottom: Side::South },
            look: look.clone(),
            kept: UiState::default(),
        })
    }

    fn draw(&mut self, frame: &BoardFrame, names: [&str; 2]) -> Buffer {
        let names = &Names::people(names.map(String::from), self.variant);
        let Geometry { scale, area, .. } = self.geometry;
        let mut buffer = Buffer::empty(area);
        let board = BoardWidget { frame, names, scale, look: &self.look };
        board.render(area, &mut buffer, &mut self.kept);
        buffer
    }
}

fn frame_of(variant: Variant, count: impl Fn(Place) -> usize) -> BoardFrame {
    let board =
        if variant == Variant::Toguz { variant.parse(TUZDYKS).unwrap() } else { variant.start() };
    BoardFrame { active: Some(Side::South), ..BoardFrame::still(Stones::new(&board, count)) }
}

/// Each run of writing, which ends at a space, a line or a stone.
fn writing(buffer: &Buffer) -> Vec<String> {
    let is_gap = |it: char| matches!(it, '─'..='▟') || " \n●•·:/\\<>".contains(it);
    lines(buffer).join("\n").split(is_gap).filter(|it| !it.is_empty()).map(String::from).collect()
}

/// Two labels that touch make a run that is none of these.
fn is_one_label(text: &str, name: &str) -> bool {
    let words = WORDED_MARKS.iter().filter_map(|mark| mark.word());
    let others = [name, "again", "tuzdyk", "X", "▶", "◀", "▲", "▼", "34", "12", "0"];
    let numbers = (1..=9)
        .flat_map(|n| [format!("{n}"), format!("[{n}]"), format!("({n})"), format!("▸{n}◂")]);
    let mut labels = words.chain(others.map(String::from)).chain(numbers);
    match text.strip_suffix('…') {
        Some(start) => !start.is_empty() && labels.any(|label| label.starts_with(start)),
        None => labels.any(|label| label == text),
    }
}

#[test]
fn no_label_touches_another() {
    let names = ["You", "Amara", "Bartholomew"];
    for &variant in Variant::ALL {
        let mut frame = frame_of(variant, |it| if matches!(it, Place::Store(_)) { 34 } else { 12 });
        let places: Vec<_> = frame.stones.places().collect();
        for mut sheet in Sheet::all(variant, Colors::None) {
            // Words on every place, every second and every third give each all kinds of neighbour.
            for (step, first) in [(1, 0), (2, 0), (2, 1), (3, 0), (3, 1), (3, 2)] {
                let marked: Vec<_> = places.iter().copied().skip(first).step_by(step).collect();
                let cursor = Place::Pit(Side::South, Pit::ALL[first]);
                for (&mark, name) in WORDED_MARKS.iter().zip(names.into_iter().cycle()) {
                    frame.marks = marked.iter().map(|&place| (place, mark)).collect();
                    frame.marks.push((cursor, Mark::Cursor));
                    frame.marks.push((marked[0], Mark::Start));
                    let buffer = sheet.draw(&frame, [name; 2]);
                    assert_labels_are_apart(&buffer, name, mark, marked.len());
                }
            }
        }
    }
}

/// Also that both stores have their counts, and that `mark` shows at least so many times.
fn assert_labels_are_apart(buffer: &Buffer, name: &str, mark: Mark, times: usize) {
    let runs = writing(buffer);
    let picture = lines(buffer).join("\n");
    for run in &runs {
        assert!(is_one_label(run, name), "{run:?} in\n{picture}");
    }
    assert_eq!(runs.iter().filter(|run| *run == "34").count(), 2, "\n{picture}");

    // A word may be cut to its first letter.
    let word = mark.word().unwrap();
    let shown = runs.iter().filter(|run| run.starts_with(&word[..1]));
    assert!(shown.count() >= times, "{word} is missing in\n{picture}");
}

#[test]
fn no_margin_touches_another() {
    let start = Variant::Kalah.parse(ENDGAME).unwrap();
    let mut cpu = Cpu::default().with_memory(16);
    let mut score = cpu.solve(&start, &Limit::none()).unwrap().score;
    let is_margin = |run: &&str| run.starts_with(['~', '+', '-']) && run.ends_with(['7', '…']);
    for &variant in Variant::ALL {
        let mut frame = frame_of(variant, |_| 0);
        for mut sheet in Sheet::all(variant, Colors::None) {
            for (margin, proven) in [(7, true), (7, false), (-17, true), (-17, false)] {
                score.margin = margin;
                score.proven = proven;
                frame.margins =
                    variant.pits().map(|pit| (Place::Pit(Side::South, pit), score)).collect();
                let text = lines(&sheet.draw(&frame, ["You"; 2])).join(" ");
                let shown = text.split([' ', '│']).filter(is_margin).count();
                assert_eq!(shown, frame.margins.len(), "{text}");
            }
        }
    }
}

#[test]
fn stones_and_their_shadows_stay_in_their_hollows() {
    for &variant in Variant::ALL {
        for colors in [Colors::Full, Colors::None] {
            for sheet in Sheet::all(variant, colors) {
                assert_stones_stay_in_hollows(sheet, colors);
            }
        }
    }
}

fn assert_stones_stay_in_hollows(mut sheet: Sheet, colors: Colors) {
    let Sheet { variant, geometry, .. } = sheet;
    // Without colours, a hollow's first and last rows are its outline.
    let outline = Margin::new(0, u16::from(colors == Colors::None));
    let may_change = |at: Position| {
        variant.places().any(|place| {
            let slot = geometry.slot(place);
            slot.hollow.inner(outline).contains(at) || slot.numeral.y == at.y
        })
    };
    let bare = sheet.draw(&frame_of(variant, |_| 0), ["You"; 2]);
    for count in [7, 12, 160] {
        let full = sheet.draw(&frame_of(variant, |_| count), ["You"; 2]);
        for at in bare.area.positions().filter(|&at| bare[at] != full[at]) {
            assert!(may_change(at), "{count} stones at {at} in pits of {}", geometry.scale.pit);
        }
    }
}

#[test]
fn a_key_bar_has_seven_keys_at_most_and_keeps_the_ways_to_help_and_out() {
    use keys::*;
    let context = Rig::context(Speed::Instant);
    let all = [NEXT, HINT, UNDO, REDO, REPLAY, NEW_GAME, REVIEW, SETTINGS, HELP, BACK, QUIT];
    let legends = &context.legends(&all);
    let look = &Look::new(&context, Colors::None, None, false);
    for (width, expected) in [
        (30, "Enter next ? help Esc back"),
        (200, "Enter next t hint u undo r redo n new ? help Esc back"),
    ] {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, 1));
        let bar = KeyBar { legends, dead_key: None, look };
        bar.render(buffer.area, &mut buffer, &mut Hotspots::default());
        assert_eq!(Vec::from_iter(lines(&buffer)[0].split_whitespace()).join(" "), expected);
    }
}
