//! What the three screens that play a game have in common: here, live and by message.

use mancala_tui::engine::Side;

use super::route::{Next, Route};
use crate::app::context::Context;
use crate::app::current_game::CurrentGame;
use crate::app::input::keys;
use crate::app::open_study::OpenStudy;
use crate::board::{BoardView, Role};
use crate::game::{Aid, Clocks, EarlyEnd, Outcome, SavedGame, Tally};
use crate::progress::Results;
use crate::words;

/// What the full screen and plain mode need in order to show a game.
pub trait GameScreen {
    fn game(&self) -> &CurrentGame;

    fn view(&self, context: &Context) -> BoardView;

    /// Whether someone at this keyboard may move now.
    fn awaits_move(&self) -> bool {
        self.game().is_persons_turn()
    }

    /// How many rows of words it needs below the board.
    fn word_rows(&self) -> u16 {
        3
    }

    /// With the time that is being used now.
    fn clocks(&self) -> Option<Clocks> {
        None
    }

    /// Whose clock stands out.
    fn on_the_clock(&self) -> Option<Side> {
        self.game().mover()
    }

    /// False while there is only an invitation.
    fn has_begun(&self) -> bool {
        true
    }

    /// What the player must pass on to their friend.
    fn line_to_send(&self) -> Option<String> {
        None
    }

    /// How many of its moves are no news to someone who has just opened it.
    fn moves_seen(&self) -> usize {
        self.game().board.game().sowings().len()
    }

    /// What is special about the start.
    fn opening_remarks(&self) -> Vec<String> {
        Vec::new()
    }
}

/// A game that goes on, or whose stones are still moving.
pub fn in_play(screen: &impl GameScreen, allows_help: bool, context: &Context) -> BoardView {
    let game = screen.game();
    let is_choosing = screen.awaits_move();
    let mut view = if is_choosing { context.choosing(&game.board) } else { game.board.view() };
    if is_choosing && allows_help && context.settings.display.warnings && !game.board.is_moving() {
        view.frame.marks.extend(game.board.warning());
    }
    if let Some(side) = game.newly_over_half() {
        let how = format!("press {} to finish", context.label(keys::FINISH_HERE));
        view.say(Role::Standing, words::over_half(&view.names, side, &how));
    }
    if is_choosing && game.board.game().sowings().is_empty() {
        let keys = keys::pits_in_words(game.board.variant(), &context.settings.keys);
        let aim = match view.names.has_short_words {
            true => "Most stones wins!",
            false => "Get the most stones into your store to win.",
        };
        view.say(Role::Instruction, format!("Press {keys}, or click a pit. {aim}"));
    }
    view
}

/// A game with a friend, which ends with how the two stand.
pub fn with_a_friend(screen: &impl GameScreen, allows_help: bool, context: &Context) -> BoardView {
    let game = screen.game();
    match game.outcome() {
        Some(outcome) if game.is_over() => {
            result(game, outcome, (Role::Aside, games_won(game, context)))
        }
        _ => in_play(screen, allows_help, context),
    }
}

/// The card that ends a game. `outlook` says what comes next.
pub fn result(game: &CurrentGame, outcome: Outcome, (role, outlook): (Role, String)) -> BoardView {
    let mut view = game.board.view();
    let position = game.board.position();
    view.frame.active = None;
    view.frame.marks.clear();
    view.outcome = Some(outcome);
    view.banner = words::result(&view.names, outcome, game.early_end);
    let ending = if game.early_end.and_then(EarlyEnd::loser).is_some() {
        format!("In the stores: {}.", words::score(&view.names, position))
    } else {
        let [south, north] = Side::ALL.map(|side| position.store(side));
        view.banner += &format!(" {} to {}", south.max(north), south.min(north));
        game.ending()
    };
    view.hush();
    if !view.says(Role::Remark) {
        view.say(Role::Story, ending);
    }
    view.say(role, outlook);
    view
}

/// How the two players stand after a finished game.
pub fn games_won(game: &CurrentGame, context: &Context) -> String {
    let saved = game.saved();
    let names = &game.board.names;
    match game.series {
        Some(series) => words::series_score(names, series, saved.outcome()),
        None if saved.counts() => {
            format!(
                "This sitting: {}.",
                words::tally(names, since_the_program_began(&saved, context))
            )
        }
        None => "Only a game from an even start, with both sides moving, counts.".into(),
    }
}

fn since_the_program_began(saved: &SavedGame, context: &Context) -> Tally {
    Results::of(context.progress.played.iter().chain([saved])).between(saved)
}

pub fn review(game: &mut CurrentGame) -> Next {
    if game.board.game().sowings().is_empty() {
        game.board.remark("There are no moves to review yet.");
        return Next::Stay;
    }
    game.note_aid(Aid::Hint);
    Next::open(Route::Review { saved: game.saved(), record: None, is_playing: false })
}

pub fn analyse(game: &mut CurrentGame) -> Next {
    game.note_aid(Aid::Hint);
    let study = OpenStudy::resumed(
        game.study.take(),
        &game.board.tree_with_hint(),
        game.board.names.viewer,
    );
    Next::open(Route::Analysis(study))
}
