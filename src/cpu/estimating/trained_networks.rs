//! The networks in `assets/networks/`, and which of them each game uses.

use std::sync::OnceLock;

use super::inputs::{ORDER_INPUTS, WIDE_INPUTS};
use super::network::Network;
use crate::cpu::cyclic_board::CyclicGame;
use crate::cpu::packed_board::{PackedGame, PackedRules};
use crate::engine::{CaptureStyle, LastStones};

/// The hidden units of the network that orders moves. Twice as many make a smaller proof, but not
/// a quicker one.
pub const ORDER_UNITS: usize = 128;

pub type OrderNetwork = Network<ORDER_INPUTS, ORDER_UNITS>;

/// The two networks of a family of rules on the packed board.
pub struct Networks {
    pub order: OrderNetwork,
    pub value: Network,
}

/// Rule sets that play alike share their networks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Capture,
    EmptyCapture,
    NoCapture,
    Relay,
    Mangala,
    Finisher,
    Nobody,
    /// These two have only a value network of their own, which keeps the package small.
    NoCaptureFinisher,
    NoCaptureNobody,
    RelayFinisher,
    RelayNobody,
}

impl Family {
    pub const ALL: [Self; 11] = [
        Self::Capture,
        Self::EmptyCapture,
        Self::NoCapture,
        Self::Relay,
        Self::Mangala,
        Self::Finisher,
        Self::Nobody,
        Self::NoCaptureFinisher,
        Self::NoCaptureNobody,
        Self::RelayFinisher,
        Self::RelayNobody,
    ];

    pub fn of(rules: PackedRules) -> Self {
        let switches = rules.switches;
        match (switches.last_stones(), switches.simple_mode(), switches.capture()) {
            _ if rules.game == PackedGame::Mangala => Self::Mangala,
            (LastStones::Finisher, true, None) => Self::NoCaptureFinisher,
            (LastStones::Finisher, true, _) => Self::Finisher,
            (LastStones::Finisher, false, _) => Self::RelayFinisher,
            (LastStones::Nobody, true, None) => Self::NoCaptureNobody,
            (LastStones::Nobody, true, _) => Self::Nobody,
            (LastStones::Nobody, false, _) => Self::RelayNobody,
            (LastStones::Owner, false, _) => Self::Relay,
            (LastStones::Owner, true, None) => Self::NoCapture,
            (LastStones::Owner, true, Some(CaptureStyle::Empty)) => Self::EmptyCapture,
            (LastStones::Owner, true, Some(_)) => Self::Capture,
        }
    }

    /// The stones to a pit that its order network learnt from, each as often as it is listed.
    pub fn starts(self) -> &'static [u8] {
        match self {
            Self::Capture | Self::EmptyCapture => &[4, 4, 5, 6, 6, 6, 6],
            Self::NoCapture | Self::Relay | Self::RelayFinisher | Self::RelayNobody => {
                &[3, 4, 4, 4, 4, 5]
            }
            Self::Finisher | Self::Nobody | Self::NoCaptureFinisher | Self::NoCaptureNobody => {
                &[4, 4, 4, 4, 5, 6]
            }
            Self::Mangala => &[4],
        }
    }

    /// With more stones in play, its order network is out of its depth.
    pub fn most_stones_known(self) -> i32 {
        self.starts().iter().map(|&stones| 12 * i32::from(stones)).fold(0, i32::max)
    }

    pub fn networks(self) -> &'static Networks {
        macro_rules! load {
            ($name:literal) => {
                Networks { order: load!($name, "order"), value: load!($name, "value") }
            };
            ($name:literal, $kind:literal) => {
                Network::from_bytes(include_bytes!(concat!(
                    "../../../assets/networks/",
                    $name,
                    "-",
                    $kind,
                    ".bin"
                )))
            };
        }
        static NETWORKS: [OnceLock<Networks>; Family::ALL.len()] = [const { OnceLock::new() }; _];
        NETWORKS[self as usize].get_or_init(|| match self {
            Self::Capture => load!("capture"),
            Self::EmptyCapture => load!("empty-capture"),
            Self::NoCapture => load!("no-capture"),
            Self::Relay => load!("relay"),
            Self::Mangala => load!("mangala"),
            Self::Finisher => load!("finisher"),
            Self::Nobody => load!("nobody"),
            Self::NoCaptureFinisher => Networks {
                order: load!("finisher", "order"),
                value: load!("no-capture-finisher", "value"),
            },
            Self::NoCaptureNobody => Networks {
                order: load!("nobody", "order"),
                value: load!("no-capture-nobody", "value"),
            },
            Self::RelayFinisher => load!("relay-finisher"),
            Self::RelayNobody => load!("relay-nobody"),
        })
    }
}

/// The hidden units of master's network on a cyclic board.
pub const WIDE_UNITS: usize = 256;

/// A value network for Oware or Toguz Kumalak.
pub enum CyclicNetwork {
    /// Hard's. It is never trained further, so that the level stays as it is.
    Small(Network<1024, 64>),
    /// Master's.
    Wide(Network<WIDE_INPUTS, WIDE_UNITS>),
}

impl CyclicNetwork {
    pub fn for_master(game: CyclicGame) -> &'static Self {
        static NETWORKS: [OnceLock<CyclicNetwork>; 2] = [const { OnceLock::new() }; _];
        NETWORKS[game as usize].get_or_init(|| {
            Self::Wide(Network::from_bytes(match game {
                CyclicGame::Oware => include_bytes!("../../../assets/networks/oware.bin"),
                CyclicGame::Toguz => include_bytes!("../../../assets/networks/toguz.bin"),
            }))
        })
    }

    pub fn for_hard(game: CyclicGame) -> &'static Self {
        static NETWORKS: [OnceLock<CyclicNetwork>; 2] = [const { OnceLock::new() }; _];
        NETWORKS[game as usize].get_or_init(|| {
            Self::Small(Network::from_bytes(match game {
                CyclicGame::Oware => include_bytes!("../../../assets/networks/oware-hard.bin"),
                CyclicGame::Toguz => include_bytes!("../../../assets/networks/toguz-hard.bin"),
            }))
        })
    }
}
