use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::UNIX_EPOCH;
use std::{fs, thread};

use mancala_tui::engine::{Game, Position, Rules, parse_moves};
use tempfile::TempDir;

use super::*;
use crate::animation::Speed;
use crate::app::{Context, Event, GameId, Scan};
use crate::game::{Aid, SavedGame, Seats};
use crate::progress::Note;
use crate::settings::{Setting, Settings, Themes};
use crate::storage::{Archive, Shelf};

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// The disk's threads, of which a test can stall the ones that send a kind of event.
struct Fixture {
    disk: Disk,
    events: Receiver<Event>,
    /// Each message lets one stalled thread go on. Dropping it frees them all.
    release: Sender<()>,
    folder: TempDir,
}

impl Fixture {
    fn stalling_after(stalls: fn(&Event) -> bool) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let settings = folder.path().join("config/config.toml");
        let files = Files { settings, archive: Archive::new(folder.path()) };
        let (sender, events) = mpsc::channel();
        let (release, released) = mpsc::channel();
        let released = Mutex::new(released);
        let reply = move |event: Event| {
            let is_stalled = stalls(&event);
            drop(sender.send(event));
            if is_stalled {
                let _ = released.lock().unwrap().recv();
            }
        };
        Self { disk: Disk::start(files, Arc::new(reply)), events, release, folder }
    }

    /// The writer is stuck in reporting that a lesson cannot be marked as done.
    fn with_stalled_writer() -> Self {
        let mut fixture =
            Self::stalling_after(|it| matches!(it, Event::Problem(it) if it.contains("progress")));
        fs::write(fixture.folder.path().join("lessons"), "not a folder").unwrap();
        fixture.disk.request(DiskRequest::MarkLessonDone("sowing"));
        assert!(matches!(fixture.next_event(), Event::Problem(_)));
        fixture
    }

    fn save(&mut self, number: u64, moves: &str) {
        self.disk.request(DiskRequest::SaveGame(GameId { number, file: None }, game(moves).into()));
    }

    /// Puts files where these folders should be, for as long as `work` takes.
    fn while_blocked(&mut self, folders: &[&str], work: impl FnOnce(&mut Self)) {
        for name in folders {
            fs::write(self.folder.path().join(name), "not a folder").unwrap();
        }
        work(self);
        assert!(self.disk.writer.flush(PATIENCE));
        for name in folders {
            fs::remove_file(self.folder.path().join(name)).unwrap();
        }
    }

    /// What the app knows for its last words.
    fn leave(self) -> (Context, TempDir) {
        let mut context = Context::new(Settings::default(), Themes::default(), 1);
        let report = self.disk.finish(PATIENCE);
        for event in self.events.try_iter() {
            match event {
                Event::Saved(outcome) => {
                    outcome.unwrap_or_else(|problem| context.notices.report(problem))
                }
                other => context.hear_from_disk(other),
            }
        }
        report.tell(&mut context);
        (context, self.folder)
    }

    fn next_event(&self) -> Event {
        self.events.recv_timeout(PATIENCE).unwrap()
    }
}

fn game(moves: &str) -> SavedGame {
    let mut game = Game::new(Rules::default(), Position::start(4).unwrap());
    game.play_all(&parse_moves(moves).unwrap()).unwrap();
    SavedGame::new(&game, Seats::people(["Ama", "Kofi"]), None)
}

fn saved_moves(folder: &TempDir) -> Vec<String> {
    let entries = Archive::new(folder.path()).entries();
    let mut moves: Vec<_> = entries.map(|it| it.unwrap().saved.game().notation()).collect();
    moves.sort();
    moves
}

#[test]
fn only_the_newest_state_of_a_game_is_written_and_every_request_is_answered() {
    let mut fixture = Fixture::stalling_after(|event| matches!(event, Event::Problem(_)));
    fs::write(fixture.folder.path().join("lessons"), "not a folder").unwrap();
    fixture.disk.request(DiskRequest::MarkLessonDone("first stall"));
    fixture.next_event();
    for _ in 0..800 {
        fixture.save(1, "3");
    }
    fixture.save(2, "1");
    fixture.disk.request(DiskRequest::MarkLessonDone("second stall"));
    fixture.save(1, "3-6");
    fixture.release.send(()).unwrap();

    assert!(matches!(fixture.next_event(), Event::Saved(Ok(()))));
    assert!(matches!(fixture.next_event(), Event::Problem(_)));
    assert_eq!(saved_moves(&fixture.folder), ["1"]);

    fixture.release.send(()).unwrap();
    fixture.disk.finish(PATIENCE);
    let answers: Vec<_> = fixture.events.try_iter().collect();
    assert!(answers.iter().all(|event| matches!(event, Event::Saved(Ok(())))));
    assert_eq!(answers.len(), 801);
    assert_eq!(saved_moves(&fixture.folder), ["1", "3-6"]);
}

fn change_three_settings(fixture: &mut Fixture) {
    let mut settings = Settings::default();
    settings.rules.stones = 6;
    fixture.disk.request(DiskRequest::SaveSettings(settings.clone().into(), Setting::Stones));
    for speed in [Speed::Slow, Speed::Fast] {
        settings.display.speed = speed;
        fixture.disk.request(DiskRequest::SaveSettings(settings.clone().into(), Setting::Speed));
    }
    fixture.release.send(()).unwrap();
}

#[test]
fn settings_that_wait_keep_the_newest_value_of_every_key() {
    let mut fixture = Fixture::with_stalled_writer();
    change_three_settings(&mut fixture);
    fixture.disk.finish(PATIENCE);
    let text = fs::read_to_string(fixture.folder.path().join("config/config.toml")).unwrap();
    assert!(text.contains("stones = 6") && text.contains("speed = \"fast\""), "{text}");
}

#[test]
fn settings_that_wait_take_one_write() {
    let mut fixture = Fixture::with_stalled_writer();
    // Each attempt to write then shows as a problem.
    fs::create_dir_all(fixture.folder.path().join("config/config.toml")).unwrap();
    change_three_settings(&mut fixture);
    fixture.disk.finish(PATIENCE);
    assert_eq!(fixture.events.try_iter().count(), 1);
}

#[test]
fn no_save_no_other_scan_and_no_exit_waits_for_a_scan() {
    let mut fixture = Fixture::stalling_after(|event| matches!(event, Event::Unfinished(_)));
    fixture.disk.request(DiskRequest::Scan(Scan::Unfinished));
    assert!(matches!(fixture.next_event(), Event::Unfinished(None)));
    fixture.save(1, "3");
    assert!(matches!(fixture.next_event(), Event::Saved(Ok(()))));
    fixture.disk.request(DiskRequest::Scan(Scan::Shelf(Shelf::Games)));
    assert!(
        matches!(fixture.next_event(), Event::Found(Findings::Listing(_, games)) if games.len() == 1)
    );
    fixture.disk.finish(PATIENCE);
    assert_eq!(fixture.events.try_iter().count(), 0);
}

#[test]
fn a_scan_sees_the_saves_that_were_requested_before_it() {
    let mut fixture = Fixture::with_stalled_writer();
    fixture.save(1, "3");
    fixture.disk.request(DiskRequest::Scan(Scan::Shelf(Shelf::Games)));
    fixture.release.send(()).unwrap();
    assert!(matches!(fixture.next_event(), Event::Saved(Ok(()))));
    assert!(
        matches!(fixture.next_event(), Event::Found(Findings::Listing(_, games)) if games.len() == 1)
    );
}

#[test]
fn a_search_that_a_save_overtakes_offers_the_newer_game() {
    let mut fixture = Fixture::with_stalled_writer();
    fixture.save(1, "3");
    fixture.disk.request(DiskRequest::Scan(Scan::Unfinished));
    fixture.save(1, "3-6");
    fixture.release.send(()).unwrap();
    let [.., last] = [(); 3].map(|()| fixture.next_event());
    assert!(matches!(last, Event::Unfinished(Some(entry)) if entry.saved == game("3-6")));
}

#[test]
fn exit_gives_up_on_a_stuck_disk_and_says_that_the_game_is_not_saved() {
    let mut fixture = Fixture::with_stalled_writer();
    let mut context = Context::new(Settings::default(), Themes::default(), 1);
    context.disk.save(GameId { number: 1, file: None }, game("3"));
    fixture.save(1, "3");
    fixture.disk.finish(Duration::ZERO).tell(&mut context);
    assert!(context.disk.has_failed && context.notices.problems[0].contains("too slow"));
}

#[test]
fn every_change_that_failed_is_written_on_leaving_and_is_no_longer_a_problem() {
    let mut fixture = Fixture::stalling_after(|_| false);
    let note = Note::Mended { position: "1".into(), date: None };
    fixture.while_blocked(&["games", "config", "lessons", "progress"], |fixture| {
        fixture.save(1, "3");
        assert!(fixture.disk.writer.flush(PATIENCE));
        fixture.save(1, "3-6");
        fixture.save(2, "1");
        change_three_settings(fixture);
        fixture.disk.request(DiskRequest::MarkLessonDone("sowing"));
        fixture.disk.request(DiskRequest::AddNote(note.clone()));
    });
    let (context, folder) = fixture.leave();
    assert!(
        !context.disk.has_failed && context.notices.problems.is_empty(),
        "{:?}",
        context.notices.problems
    );
    assert_eq!(saved_moves(&folder), ["1", "3-6"]);
    let archive = Archive::new(folder.path());
    assert_eq!(archive.lessons_done(), ["sowing"]);
    assert_eq!(Vec::from_iter(archive.notes()), [Ok(note)]);
    let text = fs::read_to_string(folder.path().join("config/config.toml")).unwrap();
    assert!(text.contains("stones = 6") && text.contains("speed = \"fast\""), "{text}");
}

#[test]
fn a_game_that_is_written_late_neither_undoes_nor_overtakes_a_later_save() {
    let mut fixture = Fixture::stalling_after(|_| false);
    fixture.while_blocked(&["games"], |fixture| {
        fixture.save(1, "1");
        fixture.save(2, "3");
    });
    // A file's time may lag behind the clock by a tick.
    thread::sleep(Duration::from_millis(50));
    fixture.save(2, "3-6");
    let (context, folder) = fixture.leave();
    assert_eq!(saved_moves(&folder), ["1", "3-6"]);
    assert_eq!(context.disk.unfinished.unwrap().0, game("3-6"));
}

#[test]
fn what_fails_again_on_leaving_is_still_a_problem() {
    let mut fixture = Fixture::stalling_after(|_| false);
    fs::write(fixture.folder.path().join("games"), "not a folder").unwrap();
    fixture.save(1, "1");
    fixture.save(2, "3");
    fixture
        .while_blocked(&["lessons"], |it| it.disk.request(DiskRequest::MarkLessonDone("sowing")));
    let (context, _) = fixture.leave();
    let [last, earlier] = &context.notices.problems[..] else {
        panic!("{:?}", context.notices.problems)
    };
    assert!(
        context.disk.has_failed && last.contains("the game") && earlier.contains("an earlier game")
    );
}

#[test]
fn notes_come_back_in_order_and_a_damaged_one_is_named_and_left_alone() {
    let mut fixture = Fixture::stalling_after(|_| false);
    let damaged = fixture.folder.path().join("progress/damaged.toml");
    fs::create_dir(damaged.parent().unwrap()).unwrap();
    fs::write(&damaged, "version = 1\nkind = \"dai").unwrap();
    let notes: Vec<_> =
        (0..5).map(|it| Note::Mended { position: it.to_string(), date: None }).collect();
    // Every second one is another copy's.
    for pair in notes.chunks(2) {
        Archive::new(fixture.folder.path()).add_note(&pair[0]).unwrap();
        if let Some(note) = pair.get(1) {
            fixture.disk.request(DiskRequest::AddNote(note.clone()));
        }
        assert!(fixture.disk.writer.flush(PATIENCE));
    }
    fixture.disk.request(DiskRequest::Scan(Scan::Notes));
    assert!(
        matches!(fixture.next_event(), Event::Problem(it) if it.contains("damaged.toml: line 2"))
    );
    assert!(matches!(fixture.next_event(), Event::Notes(read, _) if read == notes));
    assert_eq!(fs::read_to_string(damaged).unwrap(), "version = 1\nkind = \"dai");
}

#[test]
fn a_deleted_game_leaves_the_list_and_comes_back_whole() {
    let mut fixture = Fixture::stalling_after(|_| false);
    let file = Archive::new(fixture.folder.path()).save(None, &game("3-6")).unwrap();
    for (request, expected) in [
        (DiskRequest::DeleteGame(file.clone()), vec![]),
        (DiskRequest::RestoreGame(file), vec![game("3-6")]),
    ] {
        fixture.disk.request(request);
        fixture.disk.request(DiskRequest::Scan(Scan::Shelf(Shelf::Games)));
        let Event::Found(Findings::Listing(_, listing)) = fixture.next_event() else {
            panic!("the move failed")
        };
        assert_eq!(Vec::from_iter(listing.into_iter().map(|it| it.unwrap().saved)), expected);
    }
}

#[test]
fn help_with_an_older_game_leaves_it_in_its_place_and_a_move_brings_it_to_the_top() {
    let folder = tempfile::tempdir().unwrap();
    let archive = Archive::new(folder.path());
    let mut older = game("1");
    let file = archive.save(None, &older).unwrap();
    file.set_time(UNIX_EPOCH);
    archive.save(None, &game("2")).unwrap().set_time(UNIX_EPOCH + PATIENCE);
    let latest = || archive.latest().unwrap().unwrap().saved;
    older.assistance.note_aid(Aid::Hint);
    let file = archive.save(Some(&file), &older).unwrap();
    assert_eq!(latest(), game("2"));
    archive.save(Some(&file), &game("1 1")).unwrap();
    assert_eq!(latest().moves().len(), 2);
}
