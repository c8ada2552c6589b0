//! Kalah's switches. The flags, the settings, saved games, records, the header and the help all
//! come from these rows.

use mancala_tui::engine::{CaptureStyle, LastStones};

use super::{Row, Sample, Value};
use crate::game::descriptions::Rule;

macro_rules! switches {
    ($($switch:ident: $row:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Switch {
            $($switch),*
        }

        pub const ROWS: &[(Switch, Row)] = &[$((Switch::$switch, $row)),*];
    };
}

/// The last stone lands on another, and the relays lead on to the store.
const RELAY: Sample = ("0,2,1,2,1,2,1/2,1,1,0,1,0,0/s", 1);
const CAPTURE: Sample = ("0,1,2,1,4,1,2/1,2,1,0,1,1,0/s", 2);
const NOTHING_OPPOSITE: Sample = ("0,1,2,1,0,1,2/1,2,1,0,1,1,0/s", 2);
const PAST_BOTH_STORES: Sample = ("0,1,1,1,1,1,1/1,1,1,1,1,9,0/s", 6);
const LAST_MOVE: Sample = ("4,0,2,1,0,2,0/0,0,0,0,0,1,4/s", 6);

switches! {
    SimpleMode: Row {
        key: "simple_mode",
        tag: "SimpleMode",
        label: "Simple mode",
        flag: "simple-mode",
        summary: "Off is Avalanche: a last stone that lands on stones sows them on",
        comment: "On: a sowing ends with its last stone.\n\
            Off (\"Avalanche\"): a last stone that lands on stones picks them all up and sows on.",
        version: 1,
        values: &[
            Value {
                name: "on",
                apply: |rules| rules.with_simple_mode(true),
                words: ["simple mode", "simple"],
                about: "A move stops where its last stone lands. Turn it off to keep going from \
                    there.",
                help: None,
                sample: RELAY,
            },
            Value {
                name: "off",
                apply: |rules| rules.with_simple_mode(false),
                words: ["Avalanche"; 2],
                about: "Avalanche: if your last stone lands on stones, pick them all up and keep \
                    going.",
                help: Some((Rule::Relay, "If your last stone lands on other stones, pick them all \
                    up and keep going.")),
                sample: RELAY,
            },
        ],
    },
    CaptureMode: Row {
        key: "capture_mode",
        tag: "CaptureMode",
        label: "Capture mode",
        flag: "capture-mode",
        summary: "A last stone in an empty pit of your own captures the stones opposite",
        comment: "A last stone in an empty pit on your own side captures the stones opposite.",
        version: 1,
        values: &[
            Value {
                name: "on",
                apply: |rules| rules.with_capture(rules.capture().or(Some(CaptureStyle::Standard))),
                words: [""; 2],
                about: "If your last stone lands in an empty pit of yours, you take the stones \
                    across from it.",
                help: None,
                sample: CAPTURE,
            },
            Value {
                name: "off",
                apply: |rules| rules.with_capture(None),
                words: ["no captures"; 2],
                about: "No captures: nobody's stones are ever taken.",
                help: None,
                sample: CAPTURE,
            },
        ],
    },
    CaptureStyle: Row {
        key: "capture_style",
        tag: "CaptureStyle",
        label: "Capture style",
        flag: "capture-style",
        summary: "What a capture banks, when capture mode is on",
        comment: "\"standard\": the landing stone is banked too, if there are stones opposite.\n\
            \"empty\": the landing stone is banked even if there are none opposite.\n\
            \"opposite-only\": the landing stone stays in its pit.",
        version: 1,
        values: &[
            Value {
                name: "standard",
                apply: |rules| rules.with_capture(rules.capture().and(Some(CaptureStyle::Standard))),
                words: ["captures"; 2],
                about: "You take the stones across from your last stone, and that stone too.",
                help: Some((Rule::Capture, "If your last stone lands in an empty pit of yours, and \
                    there are stones across from it, they all go into your store.")),
                sample: CAPTURE,
            },
            Value {
                name: "empty",
                apply: |rules| rules.with_capture(rules.capture().and(Some(CaptureStyle::Empty))),
                words: ["empty captures"; 2],
                about: "Your last stone goes into your store even if the pit across from it is \
                    empty.",
                help: Some((Rule::Capture, "If your last stone lands in an empty pit of yours, it \
                    goes into your store, with any stones across from it.")),
                sample: NOTHING_OPPOSITE,
            },
            Value {
                name: "opposite-only",
                apply: |rules| {
                    rules.with_capture(rules.capture().and(Some(CaptureStyle::OppositeOnly)))
                },
                words: ["opposite-only captures", "opposite-only"],
                about: "You take the stones across from your last stone, which stays where it is.",
                help: Some((Rule::Capture, "If your last stone lands in an empty pit of yours, the \
                    stones across from it go into your store.")),
                sample: CAPTURE,
            },
        ],
    },
    BothStores: Row {
        key: "both_stores",
        tag: "BothStores",
        label: "Both stores",
        flag: "both-stores",
        summary: "Sow into the opponent's store too",
        comment: "Sowing also drops a stone in the opponent's store.",
        version: 1,
        values: &[
            Value {
                name: "off",
                apply: |rules| rules.with_both_stores(false),
                words: [""; 2],
                about: "You skip the other player's store as you go past.",
                help: Some((Rule::Sow, "Pick up a pit in your row. Follow the arrows round the \
                    board, dropping one stone into each pit and into your own store.")),
                sample: PAST_BOTH_STORES,
            },
            Value {
                name: "on",
                apply: |rules| rules.with_both_stores(true),
                words: ["both stores"; 2],
                about: "You drop a stone in the other player's store too, as you go past.",
                help: Some((Rule::Sow, "Pick up a pit in your row. Follow the arrows round the \
                    board, dropping one stone into each pit and into both stores.")),
                sample: PAST_BOTH_STORES,
            },
        ],
    },
    LastStones: Row {
        key: "last_stones",
        tag: "LastStones",
        label: "Last stones",
        flag: "last-stones",
        summary: "Who gets the stones in one row when the other is empty",
        comment: "When a row is empty, the stones in the other row go to:\n\
            \"owner\": the player whose row they are in.\n\
            \"finisher\": the player whose row is empty.\n\
            \"nobody\": they stay where they are, and do not count.",
        version: 5,
        values: &[
            Value {
                name: "owner",
                apply: |rules| rules.with_last_stones(LastStones::Owner),
                words: [""; 2],
                about: "When one row is empty, the other player keeps the stones in their own row.",
                help: Some((Rule::End, "When one row is empty, the other player keeps the stones \
                    in theirs.")),
                sample: LAST_MOVE,
            },
            Value {
                name: "finisher",
                apply: |rules| rules.with_last_stones(LastStones::Finisher),
                words: ["last stones to the finisher", "finisher"],
                about: "When your row is empty, you take all the stones in the other row.",
                help: Some((Rule::End, "When a row is empty, its owner takes all the stones in the \
                    other row.")),
                sample: LAST_MOVE,
            },
            Value {
                name: "nobody",
                apply: |rules| rules.with_last_stones(LastStones::Nobody),
                words: ["last stones to nobody", "nobody"],
                about: "When one row is empty, the stones in the other row stay there, and do not \
                    count.",
                help: Some((Rule::End, "When one row is empty, the game is over. The stones in the \
                    other row do not count.")),
                sample: LAST_MOVE,
            },
        ],
    },
}
