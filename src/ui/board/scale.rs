//! The sizes that a board comes in, wide and upright.

use ratatui::layout::Size;

use super::numerals;
use super::stone_kind::StoneKind;

const LARGE_PIT: u16 = 11;
const LARGEST_PIT: u16 = 31;
/// On an upright board: the columns outside each column of pits, and those between the two.
pub const UPRIGHT_MARGIN: u16 = 8;
pub const UPRIGHT_MIDDLE: u16 = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tier {
    /// The pit numbers and the words of the marks have a row each.
    Roomy,
    /// They share a row.
    Snug,
    /// Boxes with numerals, and no stones.
    Compact,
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
}

impl Scale {
    /// The largest wide one that `fits`, or else the smallest of all.
    pub fn wide(pits: usize, may_have_large_numerals: bool, fits: impl Fn(Self) -> bool) -> Self {
        use Tier::*;
        // A pit may be anything from round to an egg, to fill the rows that there are. With nine in
        // a row it may be a trough.
        let tallest =
            move |width: u16| if pits > 6 { width * 3 / 2 } else { (width * 3).div_ceil(4) };
        let roomy = move |width: u16| {
            (width.div_ceil(2).max(5)..=tallest(width)).rev().map(move |it| (Roomy, width, it))
        };
        let large = (LARGE_PIT..=LARGEST_PIT).rev().step_by(2).flat_map(roomy);
        let small = [9, 7, 6, 5]
            .into_iter()
            .flat_map(|width| roomy(width).chain([5, 4].map(|it| (Snug, width, it))));
        let compact = [9, 7, 5, 4, 3].map(|width| (Compact, width, 3));
        let scale = |(tier, width, height), has_large_numerals| {
            let (pit, pits) = (Size::new(width, height), pits as u16);
            let scale = Self { tier, pit, store: pit, pits, is_upright: false, has_large_numerals };
            let least = if tier == Compact { 5 } else { 3 };
            Self {
                store: Size::new((width * 7 / 9).max(least) | 1, 2 * height + scale.middle()),
                ..scale
            }
        };
        // An even pit has no middle and a very narrow one is cramped, but nine in a row need them.
        let suits = |it: &Self| pits > 6 || (it.pit.width % 2 == 1 && it.pit.width >= 5);
        let with_numerals =
            large.clone().filter(|_| may_have_large_numerals).map(|it| scale(it, true));
        let without = large.chain(small).chain(compact).map(|it| scale(it, false));
        first_to_fit(with_numerals.chain(without).filter(suits), fits)
    }

    pub fn upright(pits: usize, fits: impl Fn(Self) -> bool) -> Self {
        let sizes = (1..=9).rev().flat_map(|height: u16| {
            let widths = (7..=2 * height.max(3) + 1).rev().step_by(2).take(3);
            widths.flat_map(move |width| {
                [height, (height - 1).max(height.min(2))].map(|store| (width, height, store))
            })
        });
        let scale = |(width, height, store)| Self {
            tier: if height == 1 { Tier::Compact } else { Tier::Roomy },
            pit: Size::new(width, height),
            store: Size::new(2 * width + UPRIGHT_MIDDLE, store),
            pits: pits as u16,
            is_upright: true,
            has_large_numerals: false,
        };
        first_to_fit(sizes.map(scale), fits)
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
        match self.tier {
            _ if self.is_upright => u16::from(self.pit.height > 4),
            Tier::Compact => 0,
            _ => (self.pit.width / 7).max(1),
        }
    }

    /// The columns beside a store of a wide board.
    pub fn border(self) -> u16 {
        if self.tier == Tier::Compact { 0 } else { (self.pit.width + 3) / 5 }
    }

    /// The rows above and below everything.
    pub fn rim(self) -> u16 {
        match self.tier {
            _ if self.is_upright => u16::from(self.pit.height > 3),
            Tier::Roomy => 2 + u16::from(self.pit.width > LARGE_PIT),
            Tier::Snug => 1,
            Tier::Compact => 0,
        }
    }

    /// The rows of the channel where the hand travels.
    pub fn channel(self) -> u16 {
        match StoneKind::in_cells(self.pit) {
            StoneKind::Disc(diameter) => ((diameter + 3) / 2) | 1,
            StoneKind::Bead => 2,
            _ => 1,
        }
    }

    pub fn numeral_rows(self) -> u16 {
        if self.has_large_numerals { numerals::ROWS } else { 1 }
    }

    /// The rows between the rows of pits: the channel, and the numerals on either side of it.
    pub fn middle(self) -> u16 {
        self.channel() + if self.tier == Tier::Compact { 0 } else { 2 * self.numeral_rows() }
    }
}

fn first_to_fit(scales: impl Iterator<Item = Scale>, fits: impl Fn(Scale) -> bool) -> Scale {
    scales
        .reduce(|kept, smaller| if fits(kept) { kept } else { smaller })
        .expect("some size suits every board")
}
