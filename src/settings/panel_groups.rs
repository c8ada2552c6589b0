//! Which settings each panel lists.

use super::table::Setting::{self, *};

/// Settings under a heading.
pub struct Group {
    pub heading: Option<&'static str>,
    pub settings: Vec<Setting>,
}

const RULES: &str = "Game and rules";
/// Each heading of the full panel, and the sections of the file that stand under it.
const HEADINGS: [(&str, &[&str]); 3] =
    [("Players", &["cpu", "game"]), (RULES, &["rules"]), ("Display", &["display"])];

impl Group {
    /// The three switches, and then every other row of the table that has a label.
    pub fn all() -> Vec<Self> {
        let leading = [SimpleMode, CaptureMode, HarderCpu];
        let mut groups = vec![Self { heading: None, settings: leading.into() }];
        for (heading, sections) in HEADINGS {
            let mut settings = Setting::ALL.to_vec();
            settings.retain(|it| sections.contains(&it.row().section));
            settings.retain(|it| !it.label().is_empty() && !leading.contains(it));
            groups.push(Self { heading: Some(heading), settings });
        }
        groups
    }

    pub fn for_two_players() -> Vec<Self> {
        vec![Self {
            heading: None,
            settings: vec![BottomName, TopName, HeadStart, First, Fair, Clock, Match],
        }]
    }

    pub fn against_the_cpu() -> Vec<Self> {
        vec![Self { heading: None, settings: vec![CpuHeadStart, Level, First, Clock] }]
    }

    pub fn for_a_friend() -> Vec<Self> {
        vec![Self { heading: None, settings: vec![BottomName, Clock, Match, First, Fair] }]
    }

    pub fn for_a_name() -> Vec<Self> {
        vec![Self { heading: None, settings: vec![BottomName] }]
    }

    pub fn for_analysis() -> Vec<Self> {
        vec![
            Self { heading: None, settings: vec![SimpleMode, CaptureMode] },
            Self { heading: Some(RULES), settings: vec![Game, Preset, CaptureStyle, BothStores] },
        ]
    }
}
