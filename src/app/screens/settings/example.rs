//! The sample board, which plays one move to show the chosen rule as it is set.

use mancala_tui::engine::{CaptureStyle, Game, Pit, Rules, Side, Variant};

use crate::board::GameBoard;
use crate::game::starts;
use crate::settings::{Setting, Settings};
use crate::words::Names;

/// A position, and the pit to sow in it.
type Example = (&'static str, u8);

/// The last stone lands on another, and the relays lead on to the store.
const RELAY: Example = ("0,2,1,2,1,2,1/2,1,1,0,1,0,0/s", 1);
const CAPTURE: Example = ("0,1,2,1,4,1,2/1,2,1,0,1,1,0/s", 2);
const NOTHING_OPPOSITE: Example = ("0,1,2,1,0,1,2/1,2,1,0,1,1,0/s", 2);
const THREAT: &str = "0,1,2,0,1,1,2/1,2,5,1,2,1,0/s";
const PAST_BOTH_STORES: Example = ("0,1,1,1,1,1,1/1,1,1,1,1,9,0/s", 6);

pub fn for_setting(setting: Setting, all: &Settings, two_players: bool) -> GameBoard {
    let (game, pit) = game_for(setting, all);
    let variant = game.start().variant();
    let names = if two_players || setting.name_of().is_some() || setting == Setting::HeadStart {
        Names::people(all.game.names.clone(), variant)
    } else {
        Names::against_cpu(Side::South, variant)
    };
    let mut board = GameBoard::new(game, names);
    board.demonstrate(pit.as_slice());
    board
}

fn game_for(setting: Setting, all: &Settings) -> (Game, Option<Pit>) {
    let settings = all.rules;
    let rules = settings.switches.rules();
    // Each rule is shown by itself, so that it is the only thing that changes with its switch.
    let plain = Rules::default().with_capture(None);
    let (rules, example) = match setting {
        Setting::SimpleMode => (plain.with_simple_mode(rules.simple_mode()), RELAY),
        Setting::CaptureMode => (plain.with_capture(rules.capture()), CAPTURE),
        Setting::CaptureStyle => {
            let is_empty = settings.switches.capture_style == CaptureStyle::Empty;
            (
                plain.with_capture(Some(settings.switches.capture_style)),
                if is_empty { NOTHING_OPPOSITE } else { CAPTURE },
            )
        }
        Setting::BothStores => (plain.with_both_stores(rules.both_stores()), PAST_BOTH_STORES),
        Setting::Preset if !rules.simple_mode() => (rules, RELAY),
        Setting::Preset if rules.both_stores() => (rules, PAST_BOTH_STORES),
        Setting::Preset => (rules, CAPTURE),
        Setting::Speed => (plain, PAST_BOTH_STORES),
        Setting::Warnings => {
            let position = THREAT.parse().expect("the examples are positions");
            return (Game::new(Rules::default(), position), None);
        }
        Setting::HeadStart | Setting::CpuHeadStart => {
            let (side, stones) = if setting == Setting::HeadStart {
                all.game.head_start()
            } else {
                (Side::South, all.game.cpu_head_start)
            };
            let start = starts::with_head_start(&settings.start(0), side, stones);
            return (settings.ruleset().game(start), None);
        }
        Setting::Game => {
            let ruleset = settings.ruleset();
            return playing(settings.game, ruleset.rules(), ruleset.description().example);
        }
        _ => return (settings.ruleset().game(settings.start(0)), None),
    };
    playing(Variant::default(), rules, example)
}

fn playing(variant: Variant, rules: Rules, (position, pit): Example) -> (Game, Option<Pit>) {
    let position = variant.parse(position).expect("the examples are positions");
    (Game::new(rules, position), variant.pit(pit))
}
