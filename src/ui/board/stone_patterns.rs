//! Where the stones lie in a hollow: a few in rows that can be counted at a glance, and more in a heap.

use ratatui::layout::{Rect, Size};

use super::glass_heap;
use super::stone_kind::StoneKind;
use super::wood::hollow_shape;
use crate::ui::pixels::{Point, Shape, scatter};

/// More than this cannot be counted at a glance, however they lie.
const MOST_IN_ROWS: usize = 12;
const MOST_IN_PAIRS: usize = 40;
const LAYERS: u32 = 5;
/// In pixels, between a round stone and the rim.
const CLEARANCE: f32 = 0.4;

#[derive(Clone, Copy, PartialEq)]
pub enum Arrangement {
    /// In rows while they are few.
    Rows,
    Heap,
    /// Two by two, so that an odd one stands out.
    Pairs,
}

#[derive(Clone, Copy)]
pub struct Spot {
    /// From the top left of the hollow.
    pub point: Point,
    /// Whether the stone only peeps out from between others.
    pub is_buried: bool,
}

#[derive(Clone)]
pub struct Patterns {
    /// For one stone, two stones, and so on, for as long as rows fit.
    rows: Vec<Vec<Point>>,
    /// Never empty.
    heap: Vec<Spot>,
}

impl Patterns {
    pub fn new(
        size: Size,
        kind: StoneKind,
        arrangement: Arrangement,
        is_carved: bool,
        seed: u32,
    ) -> Self {
        let diameter = (kind != StoneKind::Character).then_some(kind.size().x);
        // A shallow pit has no room to spare, but lines must not be written over.
        let clearance = diameter
            .map_or(if size.height <= 3 && is_carved { 0.4 } else { 1.2 }, |it| {
                it / 2.0 + CLEARANCE
            });
        let floor = Floor { shape: hollow_shape(Rect::from(size)), kind, diameter, clearance };
        let rows = match (arrangement, kind) {
            (Arrangement::Pairs, _) => {
                (1..=MOST_IN_PAIRS).map(|count| floor.pairs(count)).collect()
            }
            (Arrangement::Heap, _) | (_, StoneKind::Glass(..)) => Vec::new(),
            (Arrangement::Rows, _) => {
                (1..=MOST_IN_ROWS).map_while(|count| floor.roundest_rows(count)).collect()
            }
        };
        let loose = |point| Spot { point, is_buried: false };
        let mut heap = match kind {
            _ if arrangement == Arrangement::Pairs => Vec::new(),
            StoneKind::Glass(diameter, cell) => {
                glass_heap::settled(size, diameter, cell, arrangement == Arrangement::Heap, seed)
                    .into_iter()
                    .map(loose)
                    .collect()
            }
            StoneKind::Bead => floor.heap_of_beads(),
            _ => diameter.map_or_else(|| floor.heap_of_cells(), |it| floor.heap_of_discs(it)),
        };
        heap.extend(heap.is_empty().then(|| loose(kind.snapped(floor.shape.middle))));
        Self { rows, heap }
    }

    /// Where stone number `index` lies, of `count` in all.
    pub fn spot(&self, index: usize, count: usize) -> Spot {
        // Beyond the most that are laid in pairs, only odd or even shows.
        let is_paired = self.rows.len() == MOST_IN_PAIRS;
        let count = if is_paired { count.min(MOST_IN_PAIRS - count % 2) } else { count };
        match self.rows.get(count - 1) {
            Some(points) => Spot { point: points[index % count], is_buried: false },
            // When a hollow is full, new stones cover the old.
            None => self.heap[index % self.heap.len()],
        }
    }
}

struct Floor {
    shape: Shape,
    kind: StoneKind,
    diameter: Option<f32>,
    clearance: f32,
}

impl Floor {
    /// A stone keeps clear of the rim, where a ring goes and its shadow would fall on the wood.
    fn holds(&self, point: Point) -> bool {
        self.shape.depth(point) >= self.clearance
    }

    /// Down the middle of the pit. More go beside them if they are characters, and else on top.
    fn pairs(&self, count: usize) -> Vec<Point> {
        let (size, middle) = (self.kind.size(), self.shape.middle);
        let is_character = self.kind == StoneKind::Character;
        let ends = if is_character { 4.0 } else { 0.55 * size.y };
        let most_rows = (((2.0 * self.shape.half_height - ends) / size.y) as usize).max(1);
        let is_doubled = is_character && count > 2 * most_rows && self.shape.half_width > 2.5;
        let columns: &[f32] = match (is_doubled, is_character, self.shape.half_width.fract() > 0.0)
        {
            (true, _, true) => &[-2.0, -1.0, 1.0, 2.0],
            (true, _, false) => &[-1.5, -0.5, 0.5, 1.5],
            (false, true, true) => &[-1.0, 1.0],
            (false, _, _) if self.kind == StoneKind::Bead => &[-0.625, 0.625],
            _ => &[-0.5, 0.5],
        };
        // Characters cannot lie on each other, so a full pit keeps only its odd or even.
        let room = columns.len() * most_rows;
        let shown = if is_character && count > room { room - count % 2 } else { count };
        let rows = shown.div_ceil(columns.len()).min(most_rows);
        let point = |index: usize| {
            let (mut row, mut length) = (index % shown / columns.len(), rows);
            while row >= length {
                (row, length) =
                    (row - length, if length == rows { (rows - 1).max(1) } else { rows });
            }
            let x = size.x * columns[index % shown % columns.len()];
            self.kind
                .snapped(middle + Point { x, y: size.y * (row as f32 - (length - 1) as f32 / 2.0) })
        };
        (0..count).map(point).collect()
    }

    /// The pattern that is nearest to as wide as it is tall, with gaps between the stones if it can.
    fn roundest_rows(&self, count: usize) -> Option<Vec<Point>> {
        let height = self.shape.half_height as usize;
        // Characters can only be centred in as many rows as the hollow has, give or take pairs.
        let is_centred =
            |rows: &usize| self.diameter.is_some() || count == 1 || rows % 2 == height % 2;
        let mut choices: Vec<_> = (1..=count).filter(is_centred).collect();
        let lopsidedness = |rows: &usize| count.div_ceil(*rows).abs_diff(*rows);
        choices.retain(|rows| lopsidedness(rows) <= 2);
        choices.sort_by_key(lopsidedness);
        let pitches = self.diameter.map_or([2.0; 2], |diameter| [diameter + 1.0, diameter]);
        let mut patterns = pitches
            .into_iter()
            .flat_map(|pitch| choices.iter().map(move |&rows| self.pattern(count, rows, pitch)));
        patterns.find(|points| points.iter().all(|&point| self.holds(point)))
    }

    fn pattern(&self, count: usize, rows: usize, pitch: f32) -> Vec<Point> {
        // Beads lie in whole rows of cells.
        let squeeze = if self.kind == StoneKind::Bead { self.kind.size().y / pitch } else { 1.0 };
        let offset = |index: usize, of: usize| (index as f32 - (of - 1) as f32 / 2.0) * pitch;
        // The stones left over go to the middle rows, in a way that keeps the pattern symmetrical.
        let (each, spare) = (count / rows, count % rows);
        let mut middle_first: Vec<_> = (0..rows).rev().collect();
        middle_first.sort_by_key(|row| (2 * row + 1).abs_diff(rows));
        let longer = &middle_first[usize::from(rows % 2 == 1 && spare % 2 == 0)..][..spare];
        let row = |row: usize| {
            let length = each + usize::from(longer.contains(&row));
            (0..length).map(move |column| Point {
                x: offset(column, length),
                y: offset(row, rows) * squeeze,
            })
        };
        (0..rows).flat_map(row).map(|point| self.kind.snapped(self.shape.middle + point)).collect()
    }

    /// Every spot on the floor, from the middle outward, but not in too neat an order.
    fn outward(&self, seed: u32) -> Vec<Point> {
        let Shape { middle, half_width, half_height, .. } = self.shape;
        // A store fills lengthwise, like a trough.
        let stretch = (half_height / half_width).sqrt().max(1.0);
        let rank = |point: &Point| {
            let wobble = scatter(point.x as u32 + 97 * seed, point.y as u32);
            (point.x - middle.x).hypot((point.y - middle.y) / stretch) * (1.0 + 0.3 * wobble)
        };
        let mut points: Vec<_> =
            self.shape.pixels().map(|(.., point)| self.kind.snapped(point)).collect();
        points.retain(|&point| self.holds(point));
        points.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
        points.dedup();
        points
    }

    /// Characters side by side would merge into stripes, so every other one lies buried.
    fn heap_of_cells(&self) -> Vec<Spot> {
        let points = self.outward(0);
        let colour = |point: &Point| (point.cell().x + point.cell().y) % 2;
        let spot = |&point: &Point| Spot { point, is_buried: colour(&point) != colour(&points[0]) };
        let mut spots: Vec<_> = points.iter().map(spot).collect();
        spots.sort_by_key(|spot| spot.is_buried);
        spots
    }

    /// Beads have no shadows to tell them apart, so each layer is a neat grid in the dips of the last.
    fn heap_of_beads(&self) -> Vec<Spot> {
        let (Shape { middle, half_width, half_height, .. }, size) = (self.shape, self.kind.size());
        let (columns, rows) = (
            ((2.0 * half_width - 1.0) / size.x) as usize,
            ((2.0 * half_height - 2.0) / size.y) as usize,
        );
        let pitch = ((2.0 * half_width - 1.0) / columns as f32).floor().min(size.x + 1.0);
        let mut heap = Vec::new();
        for (fewer_columns, fewer_rows) in [(0, 0), (1, 1), (0, 1), (1, 0)] {
            let (columns, rows) = (columns.saturating_sub(fewer_columns), rows - fewer_rows);
            let offset = |index: usize, of: usize| index as f32 - (of - 1) as f32 / 2.0;
            let point = |index| Point {
                x: pitch * offset(index % columns, columns),
                y: size.y * offset(index / columns, rows),
            };
            let mut layer: Vec<_> = (0..columns * rows).map(point).collect();
            layer.sort_by(|a, b| a.y.abs().total_cmp(&b.y.abs()));
            heap.extend(layer.into_iter().map(|it| self.kind.snapped(middle + it)));
        }
        heap.retain(|&point| self.shape.depth(point) > 1.8);
        heap.into_iter().map(|point| Spot { point, is_buried: false }).collect()
    }

    /// One layer over the whole floor, then ever smaller ones in its dips.
    fn heap_of_discs(&self, diameter: f32) -> Vec<Spot> {
        let mut heap: Vec<Point> = Vec::new();
        for layer in 0..LAYERS {
            let (points, first) = (self.outward(layer), heap.len());
            for &point in
                &points[..points.len() * (LAYERS + 1 - layer) as usize / (LAYERS + 1) as usize]
            {
                let is_clear =
                    heap[first..].iter().all(|&other| point.distance(other) > diameter + 0.1);
                if is_clear && !heap.contains(&point) {
                    heap.push(point);
                }
            }
        }
        heap.into_iter().map(|point| Spot { point, is_buried: false }).collect()
    }
}
