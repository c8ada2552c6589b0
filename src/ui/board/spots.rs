//! Where the stones lie in a hollow: a few in rows that can be counted at a glance, and more in a heap.

use ratatui::layout::{Rect, Size};

use super::wood::hollow_shape;
use crate::ui::pixels::{Point, Shape, scatter};

/// More than this cannot be counted at a glance, however they lie.
const MOST_IN_ROWS: usize = 12;
const LAYERS: u32 = 5;
/// In pixels, between a round stone and the rim.
const CLEARANCE: f32 = 0.4;

#[derive(Clone, Copy)]
pub struct Spot {
    /// From the top left of the hollow.
    pub point: Point,
    /// Whether the stone only peeps out from between others.
    pub is_buried: bool,
}

/// The spots in every hollow of one size.
pub struct Spots {
    /// For one stone, two stones, and so on, for as long as rows fit.
    rows: Vec<Vec<Point>>,
    /// Never empty.
    heap: Vec<Spot>,
}

impl Spots {
    /// Without a diameter, a stone is a character.
    pub fn new(size: Size, diameter: Option<u16>) -> Self {
        let is_store = size.height > size.width;
        let floor =
            Floor { shape: hollow_shape(Rect::from(size)), diameter: diameter.map(f32::from) };
        let most = if is_store { 0 } else { MOST_IN_ROWS };
        let rows = (1..=most).map_while(|count| floor.roundest_rows(count)).collect();
        let heap =
            floor.diameter.map_or_else(|| floor.heap_of_cells(), |it| floor.heap_of_discs(it));
        Self { rows, heap }
    }

    /// Where stone number `index` lies, of `count` in all.
    pub fn spot(&self, index: usize, count: usize) -> Spot {
        match self.rows.get(count - 1) {
            Some(points) => Spot { point: points[index], is_buried: false },
            // When a hollow is full, new stones cover the old.
            None => self.heap[index % self.heap.len()],
        }
    }
}

struct Floor {
    shape: Shape,
    diameter: Option<f32>,
}

impl Floor {
    /// A stone keeps clear of the rim, where a ring goes and its shadow would fall on the wood.
    fn holds(&self, point: Point) -> bool {
        self.shape.depth(point) >= self.diameter.map_or(1.2, |diameter| diameter / 2.0 + CLEARANCE)
    }

    /// A stone looks sharpest with its edges on the edges of pixels, and a character has its cell.
    fn snapped(&self, Point { x, y }: Point) -> Point {
        let snap = |at: f32, size: f32, step: f32| {
            ((at - size / 2.0) / step - 0.01).round() * step + size / 2.0
        };
        match self.diameter {
            Some(size) => Point { x: snap(x, size, 1.0), y: snap(y, size, 1.0) },
            None => Point { x: snap(x, 1.0, 1.0), y: snap(y, 2.0, 2.0) },
        }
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
        let offset = |index: usize, of: usize| (index as f32 - (of - 1) as f32 / 2.0) * pitch;
        // The stones left over go to the middle rows, in a way that keeps the pattern symmetrical.
        let (each, spare) = (count / rows, count % rows);
        let mut middle_first: Vec<_> = (0..rows).rev().collect();
        middle_first.sort_by_key(|row| (2 * row + 1).abs_diff(rows));
        let longer = &middle_first[usize::from(rows % 2 == 1 && spare % 2 == 0)..][..spare];
        let row = |row: usize| {
            let length = each + usize::from(longer.contains(&row));
            (0..length).map(move |column| Point { x: offset(column, length), y: offset(row, rows) })
        };
        (0..rows).flat_map(row).map(|point| self.snapped(self.shape.middle + point)).collect()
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
            self.shape.pixels().map(|(.., point)| self.snapped(point)).collect();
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
