//! Every setting. The file and the panel both come from these rows.

use std::sync::LazyLock;

use mancala_tui::engine::{Position, Preset, Side};

use super::field::{self, Clock, Name, Nothing, Place, named, number, on_or_off, place};
use super::keymap::Command;
use super::row::Row;
use super::values::{CpuSettings, First, Settings, is_strong};
use crate::game::starts::MOST_HEAD_START;
use crate::game::{CpuLevel, Kind, Rival, Series, Start, Switch};
use crate::text::named::{Named, cycled};
use crate::words;

macro_rules! settings {
    ($($setting:ident: $row:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Setting {
            /// A rule's row is in the table of Kalah's switches.
            Rule(Switch),
            $($setting),*
        }

        fn rows() -> Vec<(Setting, Row)> {
            let mut rows = vec![$((Setting::$setting, $row)),*];
            // In the file, Kalah's switches follow the game.
            rows.splice(1..1, Switch::all().map(|it| (Setting::Rule(it), rule_row(it))));
            rows
        }
    };
}

static ROWS: LazyLock<Vec<(Setting, Row)>> = LazyLock::new(rows);

impl Setting {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        ROWS.iter().map(|&(setting, _)| setting)
    }

    pub(super) fn row(self) -> &'static Row {
        &ROWS.iter().find(|(setting, _)| *setting == self).expect("each setting has a row").1
    }
}

settings! {
    Game: Row::new("Game", "rules.game", named(place!(rules.game)))
        .comment("\"kalah\", \"oware\", \"mangala\" (Turkish Mangala) or \"toguz\" (Toguz \
            Kumalak).\n\
            The other keys here are Kalah's, and wait for the next game of Kalah.")
        .shown(|all| Kind::of(all.rules.ruleset()).title().into())
        .step(Settings::step_kind)
        .about_by(|all| Kind::of(all.rules.ruleset()).about()),
    Preset: Row::new("Preset", "rules", named(switches_by_preset()))
        .shown(|all| preset(all).map_or("custom".into(), words::preset))
        .about_by(about_preset),
    Stones: Row::new("Stones", "rules.stones", number(place!(rules.stones), Position::START_STONES))
        .comment("The stones in each pit at the start: 1 to 10.")
        .about("How many stones each pit starts with. Four is usual."),
    Shuffled: Row::new("", "rules.shuffled", on_or_off(place!(rules.shuffled)))
        .comment("Spread those stones at random, alike for both players."),
    Fair: Row::new("", "rules.fair", on_or_off(place!(rules.fair)))
        .comment("Start from a board of 48 stones that is a proven draw, in place of the two \
            keys above.\n\
            There are such boards for Kalah, and for Avalanche with or without captures."),
    Start: Row::new("Start", "rules", named(start()))
        .step(|all, step| {
            all.rules.start_as(cycled(&all.rules.starts(), &all.rules.start_kind(), step));
        })
        .about_by(|all| match all.rules.start_kind() {
            Start::Usual => "Every pit starts with the same number. Whoever starts has the edge.",
            Start::Shuffled => "The stones start mixed up, the same way for both players.",
            Start::Fair => "A different board of 48 each game, where perfect play ends in a draw.",
        }),

    HarderCpu: Row::new("Harder CPU", "cpu.harder_cpu", on_or_off(harder_cpu()))
        .comment(r#"Off plays at "easy", and on at "hard"."#)
        .step(|all, _| all.cpu = all.cpu.switched())
        .about_if(
            |all| is_strong(all.cpu.level()),
            "The CPU plays to win. Turn it off for an easy game.",
            "The CPU is gentle. Turn it on for a real fight.",
        ),
    Level: Row::new("Rival", "cpu.level", named(level()))
        .optional("medium")
        .comment("Any id that `mancala levels` lists, such as \"beginner\" or \"master\", or \"adaptive\" \
            to follow your results.\n\
            If set, it wins over harder_cpu.")
        .step(|all, step| all.cpu = CpuSettings::at(all.cpu.level().cycled(step)))
        .shown(|all| match all.cpu.level() {
            CpuLevel::Fixed(level) => Rival::of(level).label(),
            adaptive => adaptive.name().into(),
        })
        .about_by(Settings::about_rival),
    LevelBefore: Row::new("", "cpu.level_before", named(place!(?cpu.level_before)))
        .optional("beginner")
        .comment("The level that the Harder CPU switch goes back to. The game writes this itself."),

    Child: Row::new("For a child", "game", on_or_off(child()))
        .about_if(
            Settings::is_for_a_child,
            "The gentlest opponent, Warnings, a slow pace and short words.",
            "Turn it on for the gentlest opponent, Warnings, a slow pace and short words.",
        ),
    First: Row::new("Who starts", "game.first", named(place!(game.first)))
        .comment(r#"Who starts: "you", "opponent" or "alternate"."#)
        .about_by(|all| match all.game.first {
            First::You => "You move first: the bottom row. Going first helps.",
            First::Opponent => "The CPU, or the top player, moves first.",
            First::Alternate => "The players take turns to start a game.",
        }),
    BottomName: Row::new("Bottom name", "game.names", Name(Side::South))
        .comment("The bottom and the top player of a two-player game.")
        .about(ABOUT_NAME),
    TopName: Row::new("Top name", "game.names", Name(Side::North))
        .about(ABOUT_NAME),
    HeadStart: Row::new("Head start", "game.head_start", number(place!(game.head_start), -MOST_HEAD_START..=MOST_HEAD_START))
        .comment("In a two-player game, up to 9 stones that start in the bottom store. \
            Below 0 is the top store.")
        .shown(|all| match all.game.head_start {
            0 => "none".into(),
            stones @ 1.. => format!("bottom +{stones}"),
            stones => format!("top +{}", -stones),
        })
        .about("In a two-player game, one player starts with some stones in their store."),

    CpuHeadStart: Row::new("Head start", "game.cpu_head_start", number(place!(game.cpu_head_start), 0..=MOST_HEAD_START as u8))
        .comment("Against the CPU, up to 9 stones that start in your store.")
        .shown(|all| match all.game.cpu_head_start {
            0 => "none".into(),
            stones => format!("you +{stones}"),
        })
        .about("Against the CPU, you can start with some stones in your store."),
    Clock: Row::new("Clock", "game.clock", Clock)
        .comment(r#""off", or minutes for the game and seconds added each turn, like "5+3"."#)
        .about_by(about_clock),
    Match: Row::new("Match", "game.match", number(place!(game.match_games), Series::LENGTHS))
        .comment("How many games two people play as a match, at one keyboard or live: 1 to 15.")
        .shown(|all| match all.game.match_games {
            1 => "single games".into(),
            games => format!("{games} games"),
        })
        .about("With a friend, play several games and take turns to start. Tournaments of \
            Turkish Mangala play five."),
    Speed: Row::new("Speed", "display.speed", named(place!(display.speed)))
        .comment(r#""slow", "normal", "fast" or "instant"."#)
        .about("How fast the stones move. A key press skips to the end."),
    Preview: Row::new("Preview", "display.preview", on_or_off(place!(display.preview)))
        .comment("Show where the chosen pit ends and what it earns. Turn it off to practise \
            counting.")
        .about_if(
            |all| all.display.preview,
            "Shows where your last stone would land, before you move.",
            "No preview: you count the stones yourself.",
        ),
    Warnings: Row::new("Warnings", "display.warnings", on_or_off(place!(display.warnings)))
        .comment("Mark each of your pits that the other player could capture next.")
        .about_if(
            |all| all.display.warnings,
            "A pit of yours that could be captured next is marked.",
            "Turn it on to mark a pit that is about to be captured.",
        ),
    ShortWords: Row::new("Short words", "display.short_words", on_or_off(place!(display.short_words)))
        .comment("Say what happens in a few short words, for someone who is learning to read.")
        .about_if(
            |all| all.display.short_words,
            "What happens is said in a few short words.",
            "What happens is said in full sentences.",
        ),
    Theme: Row::new("Theme", "display.theme", field::theme())
        .comment("\"wood\", \"birch\", \"lagoon\", \"high-contrast\", \
            or a file of yours in themes/ beside this one.")
        .about("The colours of the board and the stones."),
    View: Row::new("View", "display.view", named(place!(display.view)))
        .comment(r#""wide", "upright", or "auto" for upright in a tall, narrow window."#)
        .about("Upright, your pits are the left column. Auto chooses that in a tall window."),
    Notation: Row::new("Notation", "display.notation", named(place!(display.notation)))
        .comment("\"club\" names pits and moves as each game's players do. \
            \"columns\" counts from the left.")
        .about("Club: letters in Oware, and each player's own numbers in Toguz and Mangala. Or \
            columns."),
    Pictures: Row::new("Pictures", "display.pictures", named(place!(display.pictures)))
        .comment("True pictures, by the kitty graphics protocol. \"auto\" asks kitty, Ghostty and\n\
            Konsole whether they have it, \"on\" asks any terminal, and \"off\" asks none.")
        .about("A real picture of the board, in terminals that can show one."),
    Colors: Row::new("Colours", "display.colors", named(place!(display.colors)))
        .comment(r#""auto", "truecolor", "256", "16" or "none"."#)
        .about("How many colours the terminal shows. Auto suits most."),
    Ascii: Row::new("ASCII only", "display.ascii", on_or_off(place!(display.ascii)))
        .comment("Draw with ASCII characters only.")
        .about("Draws with plain characters, for fonts that lack the others."),
    Mouse: Row::new("Mouse", "display.mouse", on_or_off(place!(display.mouse)))
        .comment("Turn this off to select text with the mouse as usual.")
        .about("Click to play. Turn it off to select text with the mouse."),
    Alerts: Row::new("Alerts", "display.alerts", on_or_off(place!(display.alerts)))
        .comment("In a live game, set the window's title and ring the bell when a wait is over.")
        .about_if(
            |all| all.display.alerts,
            "In a live game, the bell rings and the window's title changes when it is your \
            turn.",
            "A live game neither rings the bell nor changes the window's title.",
        ),

    More: Row::new("More…", "", Nothing)
        .about("Who starts, head starts, clocks, names, more rules, and how the screen is drawn."),

    AdultLevel: Row::new("", "adult.level", named(place!(?adult.level)))
        .optional("medium")
        .comment("What turning For a child off goes back to. The game writes these itself."),
    AdultSpeed: Row::new("", "adult.speed", named(place!(?adult.speed))).optional("fast"),
    AdultWarnings: Row::new("", "adult.warnings", on_or_off(place!(?adult.warnings))).optional("off"),
}

const ABOUT_NAME: &str = "A name for games with a friend. Enter starts and ends the typing.";

fn rule_row(switch: Switch) -> Row {
    let row = Row::new(switch.row().label, "rules", field::rule(switch));
    let row = Row { key: switch.row().key, comment: switch.row().comment, ..row };
    if switch != Switch::SimpleMode {
        return row.about_by(move |all| all.rules.switches.get(switch).about);
    }
    row.shown(|all| if all.rules.ruleset().has_relays() { "off: Avalanche" } else { "on" }.into())
        .about_by(move |all| {
            let rules = all.rules.switches.rules();
            let is_unusual = !rules.simple_mode() && rules.capture().is_some();
            let advice = if is_unusual { " Most play it with captures off." } else { "" };
            format!("{}{advice}", all.rules.switches.get(switch).about)
        })
}

/// The file may set this or the level, and both read as the level that results.
fn harder_cpu() -> Place<bool> {
    Place::new(|all| Some(is_strong(all.cpu.level())), |all, is_on| all.cpu.harder_cpu = is_on)
}

fn level() -> Place<CpuLevel> {
    Place::new(|all| Some(all.cpu.level()), |all, level| all.cpu.level = Some(level))
}

fn child() -> Place<bool> {
    Place::new(|all| Some(all.is_for_a_child()), Settings::set_for_a_child)
}

fn start() -> Place<Start> {
    Place::new(|all| Some(all.rules.start_kind()), |all, start| all.rules.start_as(start))
}

fn switches_by_preset() -> Place<Preset> {
    Place::new(preset, |all, preset| all.rules.switches = preset.rules().into())
}

fn about_clock(settings: &Settings) -> String {
    let key = settings.keys.keys(Command::Edit).next().map(|it| it.to_string()).unwrap_or_default();
    match settings.game.clock {
        Some(_) => format!(
            "Minutes each, plus seconds for every turn, from the next game on. Press {key} to \
             type another."
        ),
        None => format!("No time limit. Choose a clock, or press {key} to type one such as 10+5."),
    }
}

fn preset(settings: &Settings) -> Option<Preset> {
    settings.rules.switches.rules().preset()
}

fn about_preset(settings: &Settings) -> &'static str {
    match preset(settings) {
        Some(Preset::Kalah) => "The classic game, with extra turns and captures.",
        Some(Preset::Avalanche) => {
            "Keep picking up stones until you land in an empty pit. No captures."
        }
        Some(Preset::NoCapture) => "Kalah without captures: a good first game for a child.",
        Some(_) => "Stones go into both stores. When you capture, your own stone stays in its pit.",
        None => "Your own mix of rules. Choose a preset to set them all at once.",
    }
}
