//! What a player waits for in each game, and the processor's time that it takes in all.

use std::fs;
use std::time::Duration;

use mancala_tui::cpu::{Cpu, Level, Limit};
use mancala_tui::engine::{CaptureStyle, Game, LastStones, Position, Preset, Rules, Ruleset, Side};

use crate::home::Home;
use crate::measures::{process_path, timed};
use crate::pty::Pty;

/// Linux counts a process's time in these.
const TICK: Duration = Duration::from_millis(10);
const LULL: Duration = Duration::from_millis(400);
/// All but the review are timed after so many moves or a few more, which is beyond most books.
const OPENING: usize = 5;

pub fn print() {
    let usual = Rules::default();
    let kalah = |rules: Rules| Ruleset::Kalah(rules).new_game();
    let games = [
        ("Kalah", kalah(usual)),
        ("No captures", kalah(Preset::NoCapture.rules())),
        ("Avalanche", kalah(Preset::Avalanche.rules())),
        ("Both stores", kalah(usual.with_both_stores(true))),
        ("The `empty` capture", kalah(usual.with_capture(Some(CaptureStyle::Empty)))),
        (
            "The `opposite-only` capture",
            kalah(usual.with_capture(Some(CaptureStyle::OppositeOnly))),
        ),
        ("Last stones to the finisher", kalah(usual.with_last_stones(LastStones::Finisher))),
        ("Last stones to nobody", kalah(usual.with_last_stones(LastStones::Nobody))),
        ("Six stones", Game::new(usual, Position::start(6).unwrap())),
        ("Turkish Mangala", Ruleset::Mangala.new_game()),
        ("Oware", Ruleset::Oware.new_game()),
        ("Toguz Kumalak", Ruleset::Toguz.new_game()),
    ];
    println!("Seconds of waiting, and in brackets of the processor's time in all.");
    println!("| Game | Hint | Master's turn | Analysis | Review | Plain hint | `review` |");
    for (name, game) in games {
        println!("| {name} | {} |", row(game).join(" | "));
    }
}

fn row(mut game: Game) -> [String; 6] {
    let mut cpu = Cpu::default();
    while let Ok(pit) = cpu.choose_in(Level::Easy, &game, 1, &Limit::none()) {
        game.play(pit).unwrap();
    }
    // The game must be unfinished, so that it can be continued.
    game.undo();
    let opening = |side| {
        let is_sides = |&at: &usize| game.sowings()[at].side == side;
        game.up_to((OPENING..).find(is_sides).unwrap())
    };
    let own_turn = opening(Side::South);
    [
        on_screen(&own_turn, None, "t", &["Hint"]),
        on_screen(&opening(Side::North), Some(Level::Master), "", &["Your turn"]),
        on_screen(&own_turn, None, "a", &["Best line"]),
        on_screen(&game, None, "v", &["find a better move", "Well played"]),
        by_command(&own_turn, "play --resume --plain", "hint\nquit\n"),
        by_command(&game, "review", ""),
    ]
}

fn home_with(game: &Game, level: Option<Level>) -> Home {
    let rules = game.rules();
    let level = level.map(|it| format!("level = '{}'", it.name())).unwrap_or_default();
    let lines = [
        "version = 5\nstarted = 2026-01-31".into(),
        format!("game = '{}'", game.ruleset().variant().name()),
        format!("start = '{}'\nmoves = '{}'", game.start().notation(), game.notation()),
        format!("[rules]\nsimple_mode = {}", rules.simple_mode()),
        format!("capture_mode = {}", rules.capture().is_some()),
        format!("capture_style = '{}'", rules.capture().unwrap_or(CaptureStyle::Standard).name()),
        format!("both_stores = {}", rules.both_stores()),
        format!("last_stones = '{}'", rules.last_stones().name()),
        format!("[players]\nsouth = 'Ama'\nnorth = 'Kofi'\n{level}"),
    ];
    let home = Home::new();
    home.write("games/game.toml", &lines.join("\n"));
    home
}

/// From a key until one of the answers shows.
fn on_screen(game: &Game, level: Option<Level>, key: &str, answers: &[&str]) -> String {
    let home = home_with(game, level);
    let mut pty = Pty::start(&home, "play --resume --speed instant");
    pty.wait_for("Mancala");
    let wait =
        timed(|| pty.send(key).wait_until(|it| answers.iter().any(|&text| it.contains(text))));
    format!("{:.1} ({:.1})", wait.as_secs_f64(), time_until_idle(&mut pty).as_secs_f64())
}

fn by_command(game: &Game, arguments: &str, input: &str) -> String {
    let home = home_with(game, None);
    let wait = timed(|| assert_eq!(home.run(arguments, input).status, Some(0)));
    format!("{:.1}", wait.as_secs_f64())
}

/// The processor's time, with that of threads which have ended.
fn time_until_idle(pty: &mut Pty) -> Duration {
    let used = |pty: &Pty| {
        let stat = fs::read_to_string(process_path(pty, "stat")).unwrap();
        let user_and_system = stat.split(' ').skip(13).take(2);
        TICK * user_and_system.map(|ticks| ticks.parse::<u32>().unwrap()).sum()
    };
    loop {
        let before = used(pty);
        while pty.read(LULL) {}
        if used(pty) <= before + TICK {
            return used(pty);
        }
    }
}
