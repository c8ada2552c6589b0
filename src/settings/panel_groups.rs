//! Which settings each panel lists.

use super::table::Setting::{self, *};
use super::values::Settings;
use crate::game::Switch;

/// The switches of Kalah that lead every list of rules.
const LEADING: [Setting; 2] = [Rule(Switch::SimpleMode), Rule(Switch::CaptureMode)];

/// Settings that belong together. A gap or a heading parts them from the group before.
pub struct Group {
    pub heading: Option<&'static str>,
    pub settings: Vec<Setting>,
}

fn group(heading: Option<&'static str>, settings: &[Setting]) -> Group {
    Group { heading, settings: settings.into() }
}

fn further_rules() -> Vec<Setting> {
    let switches = Switch::all().map(Rule).filter(|switch| !LEADING.contains(switch));
    [Preset].into_iter().chain(switches).collect()
}

fn head_start(two_players: bool) -> Setting {
    if two_players { HeadStart } else { CpuHeadStart }
}

impl Group {
    /// The three switches, and the few others that most people change.
    pub fn first_page() -> Vec<Self> {
        vec![
            group(None, &[&LEADING[..], &[HarderCpu]].concat()),
            group(None, &[Game, Level, Child, Speed, Theme]),
            group(None, &[More]),
        ]
    }

    pub fn more(two_players: bool) -> Vec<Self> {
        let players = [First, head_start(two_players), Clock, Match, BottomName, TopName];
        let screen = [View, Notation, Pictures, Colors, Ascii, Mouse, Alerts];
        vec![
            group(Some("Players"), &players),
            group(Some("Rules"), &[further_rules(), vec![Start, Stones]].concat()),
            group(Some("Help"), &[Preview, Warnings, ShortWords]),
            group(Some("Screen"), &screen),
        ]
    }

    pub fn for_two_players() -> Vec<Self> {
        vec![group(None, &[BottomName, TopName, HeadStart, First, Start, Clock, Match])]
    }

    pub fn against_the_cpu() -> Vec<Self> {
        vec![group(None, &[CpuHeadStart, Level, First, Clock])]
    }

    pub fn for_a_friend() -> Vec<Self> {
        vec![group(None, &[BottomName, Clock, Match, First, Start])]
    }

    pub fn for_a_name() -> Vec<Self> {
        vec![group(None, &[BottomName])]
    }

    pub fn for_analysis() -> Vec<Self> {
        vec![group(None, &LEADING), group(None, &[vec![Game], further_rules()].concat())]
    }

    /// Without the rows that would do nothing.
    pub fn in_effect(mut groups: Vec<Self>, settings: &Settings) -> Vec<Self> {
        for group in &mut groups {
            group.settings.retain(|setting| setting.has_effect(settings));
        }
        groups.retain(|group| !group.settings.is_empty());
        groups
    }
}
