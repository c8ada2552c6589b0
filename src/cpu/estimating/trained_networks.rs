//! The networks in `assets/networks/`, and which of them each game uses.

use std::sync::OnceLock;

use super::inputs::WIDE_INPUTS;
use super::network::Network;
use crate::cpu::cyclic_board::CyclicGame;
use crate::cpu::packed_board::{PackedGame, PackedRules};
use crate::engine::CaptureStyle;

/// The two networks of a family of rules on the packed board.
#[derive(Clone)]
pub struct Networks {
    pub order: Network,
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
}

impl Family {
    pub const ALL: [Self; 5] =
        [Self::Capture, Self::EmptyCapture, Self::NoCapture, Self::Relay, Self::Mangala];

    pub fn of(rules: PackedRules) -> Self {
        match (rules.game, rules.switches.capture()) {
            (PackedGame::Mangala, _) => Self::Mangala,
            (PackedGame::Kalah, _) if !rules.switches.simple_mode() => Self::Relay,
            (PackedGame::Kalah, None) => Self::NoCapture,
            (PackedGame::Kalah, Some(CaptureStyle::Empty)) => Self::EmptyCapture,
            (PackedGame::Kalah, Some(_)) => Self::Capture,
        }
    }

    /// How much lower the log of its order network's odds runs than the others'. A network that
    /// also learnt from games is less sure of itself on large boards.
    pub fn caution(self) -> i32 {
        match self {
            Self::NoCapture | Self::Mangala => 1,
            Self::Capture | Self::EmptyCapture | Self::Relay => 0,
        }
    }

    pub fn networks(self) -> &'static Networks {
        static NETWORKS: [OnceLock<Networks>; Family::ALL.len()] = [const { OnceLock::new() }; _];
        NETWORKS[self as usize].get_or_init(|| {
            let file: &[u8] = match self {
                Self::Capture => include_bytes!("../../../assets/networks/capture-value.bin"),
                Self::EmptyCapture => {
                    include_bytes!("../../../assets/networks/empty-capture-value.bin")
                }
                Self::NoCapture => include_bytes!("../../../assets/networks/no-capture-value.bin"),
                Self::Relay => include_bytes!("../../../assets/networks/relay-value.bin"),
                Self::Mangala => include_bytes!("../../../assets/networks/mangala-value.bin"),
            };
            let (order, value) = file.split_at(file.len() / 2);
            Networks { order: Network::from_bytes(order), value: Network::from_bytes(value) }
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
