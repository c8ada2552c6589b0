//! Every setting. The file, the panel and the defaults all come from these rows.

use std::sync::LazyLock;

use mancala_tui::cpu::Level;
use mancala_tui::engine::{CaptureStyle, Position, Preset, Side, Variant};

use super::row::{Allowed, Field, Row};
use super::values::{
    Colors, CpuSettings, First, GameSettings, Orientation, Pictures, Settings, is_strong,
};
use crate::animation::Speed;
use crate::game::starts::MOST_HEAD_START;
use crate::game::{CpuLevel, Series, Start, describe};
use crate::text::named::{Named, cycled};
use crate::words::{self, Notation};

macro_rules! settings {
    ($($setting:ident: $row:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Setting {
            $($setting),*
        }

        impl Setting {
            pub(super) const ALL: &[Self] = &[$(Self::$setting),*];

            pub(super) fn row(self) -> &'static Row {
                static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| vec![$($row),*]);
                &ROWS[self as usize]
            }
        }
    };
}

/// The [`Field`] at this path in [`Settings`]. Its type is [`Named`], unless it is `parsed`.
macro_rules! field {
    (parsed $($path:tt)+) => {
        Field {
            get: |all| all.$($path)+.to_string(),
            set: |all, word| all.$($path)+ = word.parse().expect(FITS),
        }
    };
    ($($path:tt)+) => {
        Field {
            get: |all| all.$($path)+.name().into(),
            set: |all, word| all.$($path)+ = Named::from_name(word).expect(FITS),
        }
    };
}

settings! {
    Game: Row::new("Game", "rules.game", field!(rules.game))
        .one_of(Variant::default())
        .comment("\"kalah\", \"oware\", \"mangala\" (Turkish Mangala) or \"toguz\" (Toguz \
            Kumalak).\n\
            The other keys here are Kalah's, and wait for the next game of Kalah.")
        .shown(|all| describe(all.rules.game).title.into())
        .about_by(|all| describe(all.rules.game).about),
    SimpleMode: Row::new("Simple mode", "rules.simple_mode", field!(rules.switches.simple_mode))
        .on()
        .comment("On: a sowing ends with its last stone.\n\
            Off (\"Avalanche\"): a last stone that lands on stones picks them all up and sows on.")
        .shown(|all| if all.rules.switches.simple_mode { "on" } else { "off: Avalanche" }.into())
        .about("A move stops where its last stone lands. Turn it off to keep going from there.")
        .when_off("Avalanche: if your last stone lands on stones, pick them all up and keep going.")
        .when(
            |all| !all.rules.switches.simple_mode && all.rules.switches.capture_mode,
            "Avalanche: if your last stone lands on stones, pick them all up and keep going. \
             Most play it with captures off.",
        ),
    CaptureMode: Row::new("Capture mode", "rules.capture_mode", field!(rules.switches.capture_mode))
        .on()
        .comment("A last stone in an empty pit on your own side captures the stones opposite.")
        .about("If your last stone lands in an empty pit of yours, you take the stones across \
            from it.")
        .when_off("No captures: nobody's stones are ever taken."),
    Preset: Row::new("Preset", "rules", PRESET)
        .one_of(Preset::Kalah)
        .shown(|all| preset(all).map_or("custom".into(), words::preset))
        .about_by(about_preset),
    CaptureStyle:
        Row::new("Capture style", "rules.capture_style", field!(rules.switches.capture_style))
        .one_of(CaptureStyle::Standard)
        .comment("\"standard\": the landing stone is banked too, if there are stones opposite.\n\
            \"empty\": the landing stone is banked even if there are none opposite.\n\
            \"opposite-only\": the landing stone stays in its pit.")
        .about_by(about_capture),
    BothStores: Row::new("Both stores", "rules.both_stores", field!(rules.switches.both_stores))
        .comment("Sowing also drops a stone in the opponent's store.")
        .about("You drop a stone in the other player's store too, as you go past.")
        .when_off("You skip the other player's store as you go past."),
    Stones: Row::new("Stones", "rules.stones", field!(parsed rules.stones))
        .allows(Allowed::numbers(Position::START_STONES), "4")
        .comment("The stones in each pit at the start: 1 to 10.")
        .about("How many stones each pit starts with. Four is usual."),
    Shuffled: Row::new("", "rules.shuffled", field!(rules.shuffled))
        .comment("Spread those stones at random, alike for both players."),
    Fair: Row::new("", "rules.fair", field!(rules.fair))
        .comment("Start from a board of 48 stones that is a proven draw, in place of the two \
            keys above.\n\
            There are such boards for Kalah, and for Avalanche with or without captures."),
    Start: Row::new("Start", "rules", START)
        .one_of(Start::Usual)
        .step(|all, step| {
            all.rules.start_as(cycled(&all.rules.starts(), &all.rules.start_kind(), step));
        })
        .about_by(|all| match all.rules.start_kind() {
            Start::Usual => "Every pit starts with the same number. Whoever starts has the edge.",
            Start::Shuffled => "The stones start mixed up, the same way for both players.",
            Start::Fair => "A different board of 48 each game, where perfect play ends in a draw.",
        }),

    HarderCpu: Row::new("Harder CPU", "cpu.harder_cpu", HARDER_CPU)
        .comment(r#"Off plays at "easy", and on at "hard"."#)
        .step(|all, _| all.cpu = all.cpu.switched())
        .about("The CPU plays to win. Turn it off for an easy game.")
        .when_off("The CPU is gentle. Turn it on for a real fight."),
    Level: Row::new("Level", "cpu.level", LEVEL)
        .one_of(CpuLevel::Fixed(Level::Medium))
        .optional()
        .comment("\"beginner\", \"easy\", \"medium\", \"hard\", \"master\", or \"adaptive\" to \
            follow your results.\n\
                  If set, it wins over harder_cpu.")
        .step(|all, step| all.cpu = CpuSettings::at(all.cpu.level().cycled(step)))
        .about_by(about_level),
    LevelBefore: Row::new("", "cpu.level_before", LEVEL_BEFORE)
        .one_of(CpuLevel::Fixed(Level::Beginner))
        .optional()
        .comment("The level that the Harder CPU switch goes back to. The game writes this itself."),

    Child: Row::new("For a child", "game", CHILD)
        .about("The gentlest opponent, Warnings, a slow pace and short words.")
        .when_off("Turn it on for the gentlest opponent, Warnings, a slow pace and short words."),
    First: Row::new("Who starts", "game.first", field!(game.first))
        .one_of(First::You)
        .comment(r#"Who starts: "you", "opponent" or "alternate"."#)
        .about_by(|all| match all.game.first {
            First::You => "You move first: the bottom row. Going first helps.",
            First::Opponent => "The CPU, or the top player, moves first.",
            First::Alternate => "The players take turns to start a game.",
        }),
    BottomName: Row::new("Bottom name", "game.names", field!(parsed game.names[0]))
        .allows(Allowed::Name(Side::South), GameSettings::UNNAMED[0])
        .comment("The bottom and the top player of a two-player game.")
        .about(ABOUT_NAME),
    TopName: Row::new("Top name", "game.names", field!(parsed game.names[1]))
        .allows(Allowed::Name(Side::North), GameSettings::UNNAMED[1])
        .about(ABOUT_NAME),
    HeadStart: Row::new("Head start", "game.head_start", field!(parsed game.head_start))
        .allows(Allowed::numbers(-MOST_HEAD_START..=MOST_HEAD_START), "0")
        .comment("In a two-player game, up to 9 stones that start in the bottom store. \
            Below 0 is the top store.")
        .shown(|all| match all.game.head_start {
            0 => "none".into(),
            stones @ 1.. => format!("bottom +{stones}"),
            stones => format!("top +{}", -stones),
        })
        .about("In a two-player game, one player starts with some stones in their store."),

    CpuHeadStart: Row::new("Head start", "game.cpu_head_start", field!(parsed game.cpu_head_start))
        .allows(Allowed::numbers(0..=MOST_HEAD_START), "0")
        .comment("Against the CPU, up to 9 stones that start in your store.")
        .shown(|all| match all.game.cpu_head_start {
            0 => "none".into(),
            stones => format!("you +{stones}"),
        })
        .about("Against the CPU, you can start with some stones in your store."),
    Clock: Row::new("Clock", "game.clock", CLOCK)
        .allows(Allowed::Clock, "off")
        .comment(r#""off", or minutes for the game and seconds added each turn, like "5+3"."#)
        .about("Minutes each, plus seconds for every turn, from the next game on. Press e to \
            type another.")
        .when_off("No time limit. Choose a clock, or press e to type one such as 10+5."),
    Match: Row::new("Match", "game.match", field!(parsed game.match_games))
        .allows(Allowed::numbers(Series::LENGTHS), "1")
        .comment("How many games two people play as a match, at one keyboard or live: 1 to 15.")
        .shown(|all| match all.game.match_games {
            1 => "single games".into(),
            games => format!("{games} games"),
        })
        .about("With a friend, play several games and take turns to start. Tournaments of \
            Turkish Mangala play five."),
    Speed: Row::new("Speed", "display.speed", field!(display.speed))
        .one_of(Speed::Normal)
        .comment(r#""slow", "normal", "fast" or "instant"."#)
        .about("How fast the stones move. A key press skips to the end."),
    Preview: Row::new("Preview", "display.preview", field!(display.preview))
        .on()
        .comment("Show where the chosen pit ends and what it earns. Turn it off to practise \
            counting.")
        .about("Shows where your last stone would land, before you move.")
        .when_off("No preview: you count the stones yourself."),
    Warnings: Row::new("Warnings", "display.warnings", field!(display.warnings))
        .comment("Mark each of your pits that the other player could capture next.")
        .about("A pit of yours that could be captured next is marked.")
        .when_off("Turn it on to mark a pit that is about to be captured."),
    ShortWords: Row::new("Short words", "display.short_words", field!(display.short_words))
        .comment("Say what happens in a few short words, for someone who is learning to read.")
        .about("What happens is said in a few short words.")
        .when_off("What happens is said in full sentences."),
    Theme: Row::new("Theme", "display.theme", field!(parsed display.theme))
        .allows(Allowed::Theme, "wood")
        .comment("\"wood\", \"birch\", \"lagoon\", \"high-contrast\", \
            or a file of yours in themes/ beside this one.")
        .about("The colours of the board and the stones."),
    View: Row::new("View", "display.view", field!(display.view))
        .one_of(Orientation::Auto)
        .comment(r#""wide", "upright", or "auto" for upright in a tall, narrow window."#)
        .about("Upright, your pits are the left column. Auto chooses that in a tall window."),
    Notation: Row::new("Notation", "display.notation", field!(display.notation))
        .one_of(Notation::Club)
        .comment("\"club\" names pits and moves as each game's players do. \
            \"columns\" counts from the left.")
        .about("Club: letters in Oware, and each player's own numbers in Toguz and Mangala. Or \
            columns."),
    Pictures: Row::new("Pictures", "display.pictures", field!(display.pictures))
        .one_of(Pictures::Auto)
        .comment("True pictures, by the kitty graphics protocol. \"auto\" asks kitty, Ghostty and\n\
            Konsole whether they have it, \"on\" asks any terminal, and \"off\" asks none.")
        .about("A real picture of the board, in terminals that can show one."),
    Colors: Row::new("Colours", "display.colors", field!(display.colors))
        .one_of(Colors::Auto)
        .comment(r#""auto", "truecolor", "256", "16" or "none"."#)
        .about("How many colours the terminal shows. Auto suits most."),
    Ascii: Row::new("ASCII only", "display.ascii", field!(display.ascii))
        .comment("Draw with ASCII characters only.")
        .about("Draws with plain characters, for fonts that lack the others."),
    Mouse: Row::new("Mouse", "display.mouse", field!(display.mouse))
        .on()
        .comment("Turn this off to select text with the mouse as usual.")
        .about("Click to play. Turn it off to select text with the mouse."),
    Alerts: Row::new("Alerts", "display.alerts", field!(display.alerts))
        .on()
        .comment("In a live game, set the window's title and ring the bell when a wait is over.")
        .about("In a live game, the bell rings and the window's title changes when it is your \
            turn.")
        .when_off("A live game neither rings the bell nor changes the window's title."),

    More: Row::new("More…", "", Field { get: |_| String::new(), set: |_, _| {} })
        .about("Who starts, head starts, clocks, names, more rules, and how the screen is drawn."),
}

const FITS: &str = "a row allows only what its field can hold";
const ABOUT_NAME: &str = "A name for games with a friend. Enter starts and ends the typing.";

/// The file may set either of these two, and both read as the level that results.
const HARDER_CPU: Field =
    Field { get: |all| is_strong(all.cpu.level()).name().into(), ..field!(cpu.harder_cpu) };
const LEVEL: Field = Field {
    get: |all| all.cpu.level().name().into(),
    set: |all, word| all.cpu.level = CpuLevel::from_name(word),
};

const LEVEL_BEFORE: Field = Field {
    get: |all| all.cpu.level_before.map_or("", CpuLevel::name).into(),
    set: |all, word| all.cpu.level_before = CpuLevel::from_name(word),
};

const CLOCK: Field = Field {
    get: |all| all.game.clock.map_or("off".into(), String::from),
    set: |all, word| all.game.clock = word.parse().ok(),
};
const CHILD: Field = Field {
    get: |all| all.is_for_a_child().name().into(),
    set: |all, word| all.set_for_a_child(bool::from_name(word).expect(FITS)),
};
const START: Field = Field {
    get: |all| all.rules.start_kind().name().into(),
    set: |all, word| all.rules.start_as(Start::from_name(word).expect(FITS)),
};
const PRESET: Field = Field {
    get: |all| preset(all).map_or("", Preset::name).into(),
    set: |all, word| all.rules.switches = Preset::from_name(word).expect(FITS).rules().into(),
};

fn preset(settings: &Settings) -> Option<Preset> {
    settings.rules.switches.rules().preset()
}

fn about_level(settings: &Settings) -> &'static str {
    let CpuLevel::Fixed(level) = settings.cpu.level() else {
        return "Fits itself to you: a little stronger after you win, and gentler after you lose.";
    };
    match level {
        Level::Beginner => "Plays like someone who has just learned. A child can beat it.",
        Level::Easy => "Spots extra turns and captures, and often overlooks yours.",
        Level::Medium => "Plans a few turns ahead, and slips now and then.",
        Level::Hard => "Knows a good position from a bad one, and punishes mistakes.",
        _ => "Plays as well as anyone can, and hardly ever makes a mistake.",
    }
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

fn about_capture(settings: &Settings) -> &'static str {
    match settings.rules.switches.capture_style {
        _ if !settings.rules.switches.capture_mode => {
            "What a capture takes. It has no effect while Capture mode is off."
        }
        CaptureStyle::Empty => {
            "Your last stone goes into your store even if the pit across from it is empty."
        }
        CaptureStyle::OppositeOnly => {
            "You take the stones across from your last stone, which stays where it is."
        }
        _ => "You take the stones across from your last stone, and that stone too.",
    }
}
