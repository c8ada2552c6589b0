//! The sample board, which plays one move to show the chosen rule as it is set.

use mancala_tui::engine::{Game, Pit, Ruleset, Side};

use crate::board::GameBoard;
use crate::game::{Sample, Switch, Switches, describe, starts};
use crate::settings::{Setting, Settings};
use crate::words::Names;

const THREAT: &str = "0,1,2,0,1,1,2/1,2,5,1,2,1,0/s";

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
    let setup = all.rules;
    let ruleset = setup.ruleset();
    let switches = setup.switches;
    let usual = Switches::default();
    let sample = |switch| switches.get(switch).sample;
    match setting {
        // A rule is shown by itself, so that it is the only thing that changes with its switch.
        Setting::Rule(switch) => {
            let styled = usual.with(switches.chosen(Switch::CaptureStyle));
            playing(Ruleset::Kalah(styled.with(switches.chosen(switch)).rules()), sample(switch))
        }
        Setting::Preset => {
            let unusual = Switch::all().filter(|&it| switches.chosen(it) != usual.chosen(it));
            let telling = unusual.max_by_key(|&it| it == Switch::SimpleMode);
            playing(ruleset, sample(telling.unwrap_or(Switch::CaptureMode)))
        }
        Setting::Speed => playing(Ruleset::default(), sample(Switch::BothStores)),
        Setting::Game => playing(ruleset, describe(setup.game).example),
        Setting::Warnings => (at(Ruleset::default(), THREAT), None),
        Setting::HeadStart => {
            let (side, stones) = all.game.head_start();
            (ruleset.game(starts::with_head_start(&setup.start(0), side, stones)), None)
        }
        Setting::CpuHeadStart => {
            let stones = all.game.cpu_head_start;
            (ruleset.game(starts::with_head_start(&setup.start(0), Side::South, stones)), None)
        }
        _ => (ruleset.game(setup.start(0)), None),
    }
}

fn at(ruleset: Ruleset, position: &str) -> Game {
    ruleset.game(ruleset.parse(position).expect("the samples are positions"))
}

fn playing(ruleset: Ruleset, (position, pit): Sample) -> (Game, Option<Pit>) {
    (at(ruleset, position), ruleset.variant().pit(pit))
}
