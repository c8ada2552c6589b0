//! Where the stones lie in a hollow: a few in rows that can be counted at a glance, and more in
//! a heap.

use ratatui::layout::{Rect, Size};

use super::glass_heap;
use super::stone_kind::StoneKind;
use super::wood::hollow_shape;
use crate::ui::pixels::{Point, Shape, scatter};

/// More than this cannot be counted at a glance, however they lie.
const MOST_IN_ROWS: usize = 12;
const MOST_IN_PAIRS: usize = 40;
/// In pixels, between a round stone and the rim.
const CLEARANCE: f32 = 0.4;

#[derive(Clone, Copy, PartialEq)]
pub enum Arrangement {
    /// In rows while they are few.
    Rows,
    Heap,
    /// Two by two, so that an odd one stands out.
    Pairs,
    /// Side by side along the middle of a shallow hollow, which has no room for more rows.
    Tray,
}

#[derive(Clone, Copy)]
pub struct Spot {
    /// From the top left of the hollow.
    pub point: Point,
    /// Whether the stone only peeps out from between others.
    pub is_buried: bool,
}

impl Spot {
    pub fn in_view(point: Point) -> Self {
        Self { point, is_buried: false }
    }
}

/// Where any number of stones lie in one hollow.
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
        let floor = Floor::new(size, kind, is_carved);
        let rows = match arrangement {
            Arrangement::Pairs => (1..=MOST_IN_PAIRS).map(|count| floor.pairs(count)).collect(),
            Arrangement::Rows if !kind.is_glass() => {
                (1..=MOST_IN_ROWS).map_while(|count| floor.roundest_rows(count)).collect()
            }
            Arrangement::Tray => (1..=floor.columns()).map(|count| floor.row(count)).collect(),
            Arrangement::Rows | Arrangement::Heap => Vec::new(),
        };
        let mut heap = match kind {
            _ if arrangement == Arrangement::Pairs => Vec::new(),
            StoneKind::Character => floor.heap_of_characters(),
            StoneKind::Glass { diameter, cell } => {
                let is_store = arrangement == Arrangement::Heap;
                let points = glass_heap::settled(size, diameter, cell, is_store, seed);
                points.into_iter().map(Spot::in_view).collect()
            }
        };
        if heap.is_empty() {
            heap.push(Spot::in_view(kind.snapped(floor.shape.middle)));
        }
        Self { rows, heap }
    }

    /// Where stone number `index` lies, of `count` in all.
    pub fn spot(&self, index: usize, count: usize) -> Spot {
        // Beyond the most that are laid in pairs, only odd or even shows.
        let is_paired = self.rows.len() == MOST_IN_PAIRS;
        let count = if is_paired { count.min(MOST_IN_PAIRS - count % 2) } else { count };
        match self.rows.get(count - 1) {
            Some(points) => Spot::in_view(points[index % count]),
            // When a hollow is full, new stones cover the old.
            None => self.heap[index % self.heap.len()],
        }
    }
}

/// The part of a hollow where stones lie.
struct Floor {
    shape: Shape,
    kind: StoneKind,
    /// From a stone's middle to the rim, at the least.
    clearance: f32,
}

impl Floor {
    fn new(size: Size, kind: StoneKind, is_carved: bool) -> Self {
        let clearance = match kind {
            // A shallow pit has no room to spare, but lines must not be written over.
            StoneKind::Character if size.height <= 3 && is_carved => 0.4,
            StoneKind::Character => 1.2,
            _ => kind.size().x / 2.0 + CLEARANCE,
        };
        Self { shape: hollow_shape(Rect::from(size)), kind, clearance }
    }

    fn has_characters(&self) -> bool {
        self.kind == StoneKind::Character
    }

    /// A stone keeps clear of the rim, where a ring goes and its shadow would fall on the wood.
    fn holds(&self, point: Point) -> bool {
        self.shape.depth(point) >= self.clearance
    }

    /// How many characters fit side by side.
    fn columns(&self) -> usize {
        (2.0 * self.shape.half_width) as usize
    }

    /// With gaps between the stones while they fit.
    fn row(&self, count: usize) -> Vec<Point> {
        let pitch = if 2 * count - 1 <= self.columns() { 2.0 } else { 1.0 };
        self.in_rows(count, 1, pitch)
    }

    /// Pairs run down the middle of the pit. When they reach its ends, more go beside them if they
    /// are characters, and otherwise on top.
    fn pairs(&self, count: usize) -> Vec<Point> {
        let size = self.kind.size();
        let ends = if self.has_characters() { 4.0 } else { 0.55 * size.y };
        let most_rows = (((2.0 * self.shape.half_height - ends) / size.y) as usize).max(1);
        let columns = self.columns_of_pairs(count > 2 * most_rows);
        // Characters cannot lie on each other, so a full pit keeps only its odd or even.
        let room = columns.len() * most_rows;
        let shown = if self.has_characters() && count > room { room - count % 2 } else { count };
        let rows = shown.div_ceil(columns.len()).min(most_rows);
        let point = |index: usize| {
            let index = index % shown;
            let x = size.x * columns[index % columns.len()];
            let y = size.y * layered_offset(index / columns.len(), rows);
            self.kind.snapped(self.shape.middle + Point { x, y })
        };
        (0..count).map(point).collect()
    }

    /// How far each column is from the middle, in stones.
    fn columns_of_pairs(&self, is_full: bool) -> &'static [f32] {
        let is_doubled = is_full && self.shape.half_width > 2.5;
        let is_odd_width = self.shape.half_width.fract() > 0.0;
        match self.kind {
            StoneKind::Character if is_doubled && is_odd_width => &[-2.0, -1.0, 1.0, 2.0],
            StoneKind::Character if is_doubled => &[-1.5, -0.5, 0.5, 1.5],
            StoneKind::Character if is_odd_width => &[-1.0, 1.0],
            _ => &[-0.5, 0.5],
        }
    }

    /// The pattern that is nearest to as wide as it is tall.
    fn roundest_rows(&self, count: usize) -> Option<Vec<Point>> {
        let height = self.shape.half_height as usize;
        // Characters can only be centred in an odd number of rows if the hollow has an odd number.
        let is_roomy = self.shape.half_width > 7.0 && height >= 8;
        let is_centred = |rows: usize| is_roomy || count == 1 || rows % 2 == height % 2;
        let lopsidedness = |rows: usize| count.div_ceil(rows).abs_diff(rows);
        let mut row_counts: Vec<_> =
            (1..=count).filter(|&rows| is_centred(rows) && lopsidedness(rows) <= 2).collect();
        row_counts.sort_by_key(|&rows| lopsidedness(rows));

        let pitch = if is_roomy { 4.0 } else { 2.0 };
        let mut patterns = row_counts.into_iter().map(|rows| self.in_rows(count, rows, pitch));
        patterns.find(|points| points.iter().all(|&point| self.holds(point)))
    }

    fn in_rows(&self, count: usize, rows: usize, pitch: f32) -> Vec<Point> {
        // The stones left over go to the middle rows, in a way that keeps the pattern symmetrical.
        let spare = count % rows;
        let mut middle_first: Vec<_> = (0..rows).rev().collect();
        middle_first.sort_by_key(|row| (2 * row + 1).abs_diff(rows));
        let skips_middle_row = rows % 2 == 1 && spare.is_multiple_of(2);
        let longer_rows = &middle_first[usize::from(skips_middle_row)..][..spare];

        let mut points = Vec::new();
        for row in 0..rows {
            let length = count / rows + usize::from(longer_rows.contains(&row));
            for column in 0..length {
                let x = offset(column, length) * pitch;
                let y = offset(row, rows) * pitch;
                points.push(self.kind.snapped(self.shape.middle + Point { x, y }));
            }
        }
        points
    }

    /// Every spot on the floor, from the middle outward, but not in too neat an order.
    fn outward(&self) -> Vec<Point> {
        let Shape { middle, half_width, half_height, .. } = self.shape;
        // A store fills lengthwise, like a trough.
        let stretch = (half_height / half_width).sqrt().max(1.0);
        let rank = |point: &Point| {
            let wobble = scatter(point.x as u32, point.y as u32);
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
    fn heap_of_characters(&self) -> Vec<Spot> {
        let points = self.outward();
        let parity = |point: Point| (point.cell().x + point.cell().y) % 2;
        let spot = |&point: &Point| Spot { point, is_buried: parity(point) != parity(points[0]) };
        let mut spots: Vec<_> = points.iter().map(spot).collect();
        spots.sort_by_key(|spot| spot.is_buried);
        spots
    }
}

/// How many steps item number `index` of `count` is from their middle.
fn offset(index: usize, count: usize) -> f32 {
    index as f32 - (count - 1) as f32 / 2.0
}

/// The same for a row that may lie in a higher layer. Every other layer has one row fewer, so that
/// it lies in the dips of the one below.
fn layered_offset(mut row: usize, rows: usize) -> f32 {
    let mut layer_rows = rows;
    while row >= layer_rows {
        row -= layer_rows;
        layer_rows = if layer_rows == rows { (rows - 1).max(1) } else { rows };
    }
    offset(row, layer_rows)
}
