//! The sizes that a board comes in, wide and upright.

use ratatui::layout::Size;

use super::numerals;

/// The widths of pits, in columns.
const LARGE_PIT: u16 = 11;
const LARGEST_PIT: u16 = 31;
/// Stones that are characters would be lost in a larger one.
const LARGEST_PIT_OF_CELLS: u16 = 15;
/// A longer row than this needs pits of less pleasing shapes.
const USUAL_PITS: usize = 6;
/// On an upright board: the columns outside each column of pits, and those between the two.
pub const UPRIGHT_MARGIN: u16 = 8;
pub const UPRIGHT_MIDDLE: u16 = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tier {
    /// The pit numbers and the words of the marks have a row each.
    Roomy,
    /// The numbers and the words share a row.
    Snug,
    /// Boxes with numerals, and no stones.
    Compact,
}

/// What a board is drawn in.
#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    WholeCells,
    /// Half blocks can make large numerals.
    HalfBlocks,
    Picture,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Scale {
    pub tier: Tier,
    pub pit: Size,
    pub store: Size,
    /// The pits in a row.
    pub pits: u16,
    pub is_upright: bool,
    pub has_large_numerals: bool,
    is_picture: bool,
}

impl Scale {
    /// The largest wide one that `fits`, or else the smallest of all. Any that has large numerals
    /// is better than any that has not.
    pub fn wide(pits: usize, medium: Medium, fits: impl Fn(Self) -> bool) -> Self {
        let largest = if medium == Medium::Picture { LARGEST_PIT } else { LARGEST_PIT_OF_CELLS };
        let large_widths = (LARGE_PIT..=largest).rev().step_by(2);
        let large = large_widths.flat_map(|width| roomy_pits(width, pits));
        if medium == Medium::HalfBlocks {
            let mut scales = large.clone().map(|pit| Self::wide_with(pit, pits, medium));
            if let Some(scale) = scales.find(|&scale| fits(scale)) {
                return scale;
            }
        }
        let small = [9, 7, 6, 5].into_iter().flat_map(|width| {
            let snug = [5, 4].map(|height| (Tier::Snug, Size::new(width, height)));
            roomy_pits(width, pits).chain(snug)
        });
        let compact = [9, 7, 5, 4, 3].map(|width| (Tier::Compact, Size::new(width, 3)));
        // An even pit has no middle and a very narrow one is cramped, but nine in a row need them.
        let suits = |pit: Size| pits > USUAL_PITS || (pit.width % 2 == 1 && pit.width >= 5);
        let suitable = large.chain(small).chain(compact).filter(|&(_, pit)| suits(pit));
        let plain = if medium == Medium::HalfBlocks { Medium::WholeCells } else { medium };
        first_to_fit(suitable.map(|pit| Self::wide_with(pit, pits, plain)), fits)
    }

    fn wide_with((tier, pit): (Tier, Size), pits: usize, medium: Medium) -> Self {
        let mut scale = Self {
            tier,
            pit,
            store: Size::ZERO,
            pits: pits as u16,
            is_upright: false,
            has_large_numerals: medium == Medium::HalfBlocks,
            is_picture: medium == Medium::Picture,
        };
        let narrowest = if tier == Tier::Compact { 5 } else { 3 };
        let odd_width = (pit.width * 7 / 9).max(narrowest) | 1;
        scale.store = Size::new(odd_width, 2 * pit.height + scale.middle());
        scale
    }

    /// The largest upright one that `fits`, or else the smallest of all.
    pub fn upright(pits: usize, fits: impl Fn(Self) -> bool) -> Self {
        let mut scales = Vec::new();
        for height in (1..=9_u16).rev() {
            let widest = 2 * height.max(4) + 1;
            let shorter_store = if height > 2 { height - 1 } else { height };
            for width in (7..=widest).rev().step_by(2).take(3) {
                for store_height in [height, shorter_store] {
                    scales.push(Self {
                        tier: if height == 1 { Tier::Compact } else { Tier::Roomy },
                        pit: Size::new(width, height),
                        store: Size::new(2 * width + UPRIGHT_MIDDLE, store_height),
                        pits: pits as u16,
                        is_upright: true,
                        has_large_numerals: false,
                        is_picture: false,
                    });
                }
            }
        }
        first_to_fit(scales.into_iter(), fits)
    }

    pub fn size(self) -> Size {
        let row = |pit: u16| self.pits * (pit + self.gap()) + self.gap();
        let Size { width, height } = self.store;
        if self.is_upright {
            Size::new(width + 2 * UPRIGHT_MARGIN, row(self.pit.height) + 2 * (height + self.rim()))
        } else {
            Size::new(row(self.pit.width) + 2 * (width + self.border()), height + 2 * self.rim())
        }
    }

    /// Between two pits of a row.
    pub fn gap(self) -> u16 {
        if self.is_upright {
            u16::from(self.pit.height > 4)
        } else if self.tier == Tier::Compact {
            0
        } else {
            (self.pit.width / 7).max(1)
        }
    }

    /// The columns beside a store of a wide board.
    pub fn border(self) -> u16 {
        if self.tier == Tier::Compact { 0 } else { (self.pit.width + 3) / 5 }
    }

    /// The rows above and below everything.
    pub fn rim(self) -> u16 {
        if self.is_upright {
            return u16::from(self.pit.height > 3);
        }
        match self.tier {
            Tier::Roomy => 2 + u16::from(self.pit.width > LARGE_PIT),
            Tier::Snug => 1,
            Tier::Compact => 0,
        }
    }

    /// The rows of the channel where the hand travels.
    pub fn channel(self) -> u16 {
        match (self.is_picture, self.pit.width, self.pit.height) {
            (true, 19.., 9..) => ((self.pit.width + 14) / 8) | 1,
            (true, 11.., 6..) => 2,
            _ => 1,
        }
    }

    /// Whether a large count fits inside a store, beside its stones.
    pub fn has_roomy_stores(self) -> bool {
        !self.is_upright && self.tier != Tier::Compact && self.store.width >= 5
    }

    pub fn numeral_rows(self) -> u16 {
        if self.has_large_numerals { numerals::ROWS } else { 1 }
    }

    /// The rows between the rows of pits: the channel, and the numerals on either side of it.
    pub fn middle(self) -> u16 {
        self.channel() + if self.tier == Tier::Compact { 0 } else { 2 * self.numeral_rows() }
    }
}

/// From the tallest down. A pit may be anything from round to an egg, to fill the rows that there
/// are. With nine in a row it may be a trough.
fn roomy_pits(width: u16, pits: usize) -> impl Iterator<Item = (Tier, Size)> + Clone {
    let shortest = width.div_ceil(2).max(5);
    let tallest = if pits > USUAL_PITS { width * 3 / 2 } else { (width * 3).div_ceil(4) };
    (shortest..=tallest).rev().map(move |height| (Tier::Roomy, Size::new(width, height)))
}

/// If none fits, the last.
fn first_to_fit(scales: impl Iterator<Item = Scale>, fits: impl Fn(Scale) -> bool) -> Scale {
    let mut last = None;
    for scale in scales {
        if fits(scale) {
            return scale;
        }
        last = Some(scale);
    }
    last.expect("some size suits every board")
}
