//! The switches that make Kalah's rule sets, and the presets among them.

/// What is banked when the last stone lands in an empty pit on the mover's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CaptureStyle {
    /// The stones opposite and the landing stone, if there are stones opposite.
    Standard,
    /// The stones opposite and the landing stone, even if there are none opposite.
    Empty,
    /// The stones opposite. The landing stone stays.
    OppositeOnly,
}

impl CaptureStyle {
    /// Every style.
    pub const ALL: &[Self] = &[Self::Standard, Self::Empty, Self::OppositeOnly];

    /// The name used in flags and files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Empty => "empty",
            Self::OppositeOnly => "opposite-only",
        }
    }
}

/// Who gets the stones that are left in one row when the other is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LastStones {
    /// The player whose row they are in.
    Owner,
    /// The player whose row is empty, whoever emptied it.
    Finisher,
    /// The last stones stay where they are, and do not count.
    Nobody,
}

impl LastStones {
    /// Every ending, from the usual one.
    pub const ALL: &[Self] = &[Self::Owner, Self::Finisher, Self::Nobody];

    /// The name used in flags and files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Owner => "owner",
            Self::Finisher => "finisher",
            Self::Nobody => "nobody",
        }
    }
}

/// A rule set. The default is Kalah.
///
/// ```
/// use mancala_tui::engine::{Preset, Rules};
///
/// let rules = Rules::default().with_simple_mode(false).with_capture(None);
/// assert_eq!(rules.preset(), Some(Preset::Avalanche));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    simple_mode: bool,
    capture: Option<CaptureStyle>,
    both_stores: bool,
    last_stones: LastStones,
}

impl Rules {
    /// All sixteen ways to sow and capture, with the usual ending.
    pub fn all() -> impl Iterator<Item = Self> {
        let captures = CaptureStyle::ALL.iter().copied().map(Some).chain([None]);
        captures.flat_map(|capture| {
            [(true, false), (true, true), (false, false), (false, true)].map(
                |(simple_mode, both_stores)| Self {
                    simple_mode,
                    capture,
                    both_stores,
                    ..Self::default()
                },
            )
        })
    }

    /// Each of [`Rules::all`] under each ending, which makes 48.
    pub fn all_with_endings() -> impl Iterator<Item = Self> {
        let under = |&ending| Self::all().map(move |rules| rules.with_last_stones(ending));
        LastStones::ALL.iter().flat_map(under)
    }

    /// Whether a sowing ends with its last stone. If not, one that lands on stones sows them on.
    pub fn simple_mode(self) -> bool {
        self.simple_mode
    }

    /// How stones are captured, if they are.
    pub fn capture(self) -> Option<CaptureStyle> {
        self.capture
    }

    /// Whether sowing also drops a stone in the opponent's store.
    pub fn both_stores(self) -> bool {
        self.both_stores
    }

    /// Who gets the stones that are left at the end.
    pub fn last_stones(self) -> LastStones {
        self.last_stones
    }

    /// These rules with another ending.
    #[must_use]
    pub fn with_last_stones(self, last_stones: LastStones) -> Self {
        Self { last_stones, ..self }
    }

    /// These rules with simple mode on or off.
    #[must_use]
    pub fn with_simple_mode(self, simple_mode: bool) -> Self {
        Self { simple_mode, ..self }
    }

    /// These rules with another style of capture, or none.
    #[must_use]
    pub fn with_capture(self, capture: Option<CaptureStyle>) -> Self {
        Self { capture, ..self }
    }

    /// These rules with the opponent's store sown or skipped.
    #[must_use]
    pub fn with_both_stores(self, both_stores: bool) -> Self {
        Self { both_stores, ..self }
    }

    /// The preset that has exactly these rules.
    pub fn preset(self) -> Option<Preset> {
        Preset::ALL.iter().copied().find(|preset| preset.rules() == self)
    }
}

impl Default for Rules {
    fn default() -> Self {
        Preset::Kalah.rules()
    }
}

/// A rule set with a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Preset {
    /// The boxed game.
    Kalah,
    /// Kalah without captures: the first game for a child.
    NoCapture,
    /// Relay sowing without captures, as in phone games.
    Avalanche,
    /// Mike Perlman's 1999 rules.
    Mankala,
}

impl Preset {
    /// Every preset.
    pub const ALL: &[Self] = &[Self::Kalah, Self::NoCapture, Self::Avalanche, Self::Mankala];

    /// The name used in flags.
    pub fn name(self) -> &'static str {
        match self {
            Self::Kalah => "kalah",
            Self::NoCapture => "no-capture",
            Self::Avalanche => "avalanche",
            Self::Mankala => "mankala",
        }
    }

    /// The switches that the name stands for.
    pub fn rules(self) -> Rules {
        let kalah = Rules {
            simple_mode: true,
            capture: Some(CaptureStyle::Standard),
            both_stores: false,
            last_stones: LastStones::Owner,
        };
        match self {
            Self::Kalah => kalah,
            Self::NoCapture => kalah.with_capture(None),
            Self::Avalanche => kalah.with_capture(None).with_simple_mode(false),
            Self::Mankala => {
                kalah.with_capture(Some(CaptureStyle::OppositeOnly)).with_both_stores(true)
            }
        }
    }
}
