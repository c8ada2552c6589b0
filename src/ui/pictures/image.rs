//! Painting a picture pixel by pixel, and packing it for the terminal.

use std::num::NonZeroUsize;
use std::ops::{Add, Mul};
use std::{array, thread};

use ratatui::layout::Size;

use crate::settings::Rgb;
use crate::ui::pixels::Point;

/// A smaller picture is painted sooner than a thread starts.
const PIXELS_A_THREAD: usize = 40_000;

/// A colour that light can be added to and taken from. 1 is a channel's brightest.
#[derive(Clone, Copy)]
pub struct Light(pub [f32; 3]);

impl Rgb {
    pub(super) fn to_light(self) -> Light {
        Light(self.0.map(|channel| f32::from(channel) / 255.0))
    }
}

impl Light {
    pub const WHITE: Self = Self([1.0; 3]);

    /// A share beyond 0 or 1 goes on past that colour.
    pub fn mix(self, other: Self, share: f32) -> Self {
        self * (1.0 - share) + other * share
    }

    fn bytes(self) -> [u8; 3] {
        self.0.map(|channel| (channel * 255.0 + 0.5) as u8)
    }
}

impl Add for Light {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(array::from_fn(|channel| self.0[channel] + other.0[channel]))
    }
}

impl Mul<f32> for Light {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self(self.0.map(|channel| channel * factor))
    }
}

pub struct Image {
    size: Size,
    /// Red, green, blue, and how much each hides.
    pixels: Vec<[u8; 4]>,
}

impl Image {
    /// `shade` paints a row of points at a time.
    pub fn opaque(size: Size, shade: impl Fn(&[Point]) -> Vec<Light> + Sync) -> Self {
        let pixel = |color: Light| {
            let [red, green, blue] = color.bytes();
            [red, green, blue, u8::MAX]
        };
        Self { size, pixels: paint(size, |row| shade(row).into_iter().map(pixel).collect()) }
    }

    /// `shade` also says how much of what lies beneath each pixel hides, from 0 to 1.
    pub fn translucent(size: Size, shade: impl Fn(Point) -> (Light, f32) + Sync) -> Self {
        let pixel = |&point: &Point| {
            let (color, cover) = shade(point);
            let [red, green, blue] = color.bytes();
            match (cover * 255.0 + 0.5) as u8 {
                // A colour that cannot be seen would only swell the file.
                0 => [0; 4],
                cover => [red, green, blue, cover],
            }
        };
        Self { size, pixels: paint(size, |row| row.iter().map(pixel).collect()) }
    }

    pub fn row(&self, y: u16) -> &[[u8; 4]] {
        let width = usize::from(self.size.width);
        &self.pixels[usize::from(y) * width..][..width]
    }

    pub fn to_png(&self) -> Vec<u8> {
        const CANNOT_FAIL: &str = "a picture has pixels, and memory takes any write";
        let mut file = Vec::new();
        let mut encoder =
            png::Encoder::new(&mut file, self.size.width.into(), self.size.height.into());
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header().expect(CANNOT_FAIL);
        writer.write_image_data(self.pixels.as_flattened()).expect(CANNOT_FAIL);
        writer.finish().expect(CANNOT_FAIL);
        file
    }
}

/// Each core takes a band of rows.
fn paint(size: Size, shade: impl Fn(&[Point]) -> Vec<[u8; 4]> + Sync) -> Vec<[u8; 4]> {
    let width = usize::from(size.width);
    let height = usize::from(size.height);
    let mut pixels = vec![[0; 4]; width * height];
    let fill = |band: &mut [[u8; 4]], top: usize| {
        for (y, row) in (top..).zip(band.chunks_mut(width)) {
            let points =
                (0..size.width).map(|x| Point { x: f32::from(x) + 0.5, y: y as f32 + 0.5 });
            row.copy_from_slice(&shade(&Vec::from_iter(points)));
        }
    };
    let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let rows = if pixels.len() < 2 * PIXELS_A_THREAD { height } else { height.div_ceil(cores()) };
    thread::scope(|scope| {
        let (first, rest) = pixels.split_at_mut(rows * width);
        for (band, top) in rest.chunks_mut(rows * width).zip((rows..).step_by(rows)) {
            scope.spawn(move || fill(band, top));
        }
        fill(first, 0);
    });
    pixels
}
