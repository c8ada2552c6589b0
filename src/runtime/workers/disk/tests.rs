use std::fs;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};

use mancala_tui::engine::{Game, Position, Rules, parse_moves};
use tempfile::TempDir;

use super::*;
use crate::app::{Event, GameId};
use crate::formats::{Note, SavedGame};
use crate::model::{Players, Seat};
use crate::settings::{Setting, Settings, Speed};
use crate::storage::Archive;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// The disk's threads, of which a test can stall the ones that send a kind of event.
struct Bench {
    disk: Disk,
    events: Receiver<Event>,
    /// Each message lets one stalled thread go on. Dropping it frees them all.
    release: Sender<()>,
    folder: TempDir,
}

impl Bench {
    fn stalling_after(stalls: fn(&Event) -> bool) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let settings = folder.path().join("config.toml");
        let files = Files { settings, archive: Archive::new(folder.path()) };
        let ((sender, events), (release, released)) = (mpsc::channel(), mpsc::channel());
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

    /// Its writer is stuck in reporting that a lesson cannot be marked as done.
    fn with_stalled_scribe() -> Self {
        let mut bench =
            Self::stalling_after(|it| matches!(it, Event::Problem(it) if it.contains("progress")));
        fs::write(bench.folder.path().join("lessons"), "not a folder").unwrap();
        bench.disk.request(DiskRequest::MarkLessonDone("sowing"));
        assert!(matches!(bench.next_event(), Event::Problem(_)));
        bench
    }

    fn save(&mut self, number: u64, moves: &str) {
        self.disk.request(DiskRequest::SaveGame(GameId { number, origin: None }, game(moves)));
    }

    fn next_event(&self) -> Event {
        self.events.recv_timeout(PATIENCE).unwrap()
    }
}

fn game(moves: &str) -> SavedGame {
    let mut game = Game::new(Rules::default(), Position::start(4).unwrap());
    game.play_all(&parse_moves(moves).unwrap()).unwrap();
    let players = Players { names: ["Ama", "Kofi"].map(String::from), opponent: Seat::Person };
    SavedGame::new(&game, players, None)
}

fn saved_moves(folder: &TempDir) -> Vec<String> {
    let entries = Archive::new(folder.path()).entries();
    let mut moves: Vec<_> = entries.map(|it| it.unwrap().saved.game().notation()).collect();
    moves.sort();
    moves
}

#[test]
fn only_the_newest_state_of_a_game_is_written_and_every_request_is_answered() {
    let mut bench = Bench::stalling_after(|event| matches!(event, Event::Problem(_)));
    fs::write(bench.folder.path().join("lessons"), "not a folder").unwrap();
    bench.disk.request(DiskRequest::MarkLessonDone("first stall"));
    bench.next_event();
    (0..800).for_each(|_| bench.save(1, "3"));
    bench.save(2, "1");
    bench.disk.request(DiskRequest::MarkLessonDone("second stall"));
    bench.save(1, "3-6");
    bench.release.send(()).unwrap();

    assert!(matches!(bench.next_event(), Event::Saved(Ok(()))));
    assert!(matches!(bench.next_event(), Event::Problem(_)));
    assert_eq!(saved_moves(&bench.folder), ["1"]);

    bench.release.send(()).unwrap();
    bench.disk.finish(PATIENCE);
    let answers: Vec<_> = bench.events.try_iter().collect();
    assert!(answers.iter().all(|event| matches!(event, Event::Saved(Ok(())))));
    assert_eq!(answers.len(), 801);
    assert_eq!(saved_moves(&bench.folder), ["1", "3-6"]);
}

fn change_three_settings(bench: &mut Bench) {
    let mut settings = Settings::default();
    settings.rules.stones = 6;
    bench.disk.request(DiskRequest::SaveSettings(settings.clone(), Setting::Stones));
    for speed in [Speed::Slow, Speed::Fast] {
        settings.display.speed = speed;
        bench.disk.request(DiskRequest::SaveSettings(settings.clone(), Setting::Speed));
    }
    bench.release.send(()).unwrap();
}

#[test]
fn settings_that_wait_keep_the_newest_value_of_every_key() {
    let mut bench = Bench::with_stalled_scribe();
    change_three_settings(&mut bench);
    bench.disk.finish(PATIENCE);
    let text = fs::read_to_string(bench.folder.path().join("config.toml")).unwrap();
    assert!(text.contains("stones = 6") && text.contains("speed = \"fast\""), "{text}");
}

#[test]
fn settings_that_wait_take_one_write() {
    let mut bench = Bench::with_stalled_scribe();
    // Each attempt to write then shows as a problem.
    fs::create_dir(bench.folder.path().join("config.toml")).unwrap();
    change_three_settings(&mut bench);
    bench.disk.finish(PATIENCE);
    assert_eq!(bench.events.try_iter().count(), 1);
}

#[test]
fn no_save_no_other_scan_and_no_exit_waits_for_a_scan() {
    let mut bench = Bench::stalling_after(|event| matches!(event, Event::Unfinished(_)));
    bench.disk.request(DiskRequest::FindUnfinished);
    assert!(matches!(bench.next_event(), Event::Unfinished(None)));
    bench.save(1, "3");
    assert!(matches!(bench.next_event(), Event::Saved(Ok(()))));
    bench.disk.request(DiskRequest::ListGames);
    assert!(matches!(bench.next_event(), Event::Listing(games) if games.len() == 1));
    bench.disk.finish(PATIENCE);
    assert_eq!(bench.events.try_iter().count(), 0);
}

#[test]
fn a_scan_sees_the_saves_that_were_requested_before_it() {
    let mut bench = Bench::with_stalled_scribe();
    bench.save(1, "3");
    bench.disk.request(DiskRequest::ListGames);
    bench.release.send(()).unwrap();
    assert!(matches!(bench.next_event(), Event::Saved(Ok(()))));
    assert!(matches!(bench.next_event(), Event::Listing(games) if games.len() == 1));
}

#[test]
fn a_search_that_a_save_overtakes_offers_the_newer_game() {
    let mut bench = Bench::with_stalled_scribe();
    bench.save(1, "3");
    bench.disk.request(DiskRequest::FindUnfinished);
    bench.save(1, "3-6");
    bench.release.send(()).unwrap();
    let [.., last] = [(); 3].map(|()| bench.next_event());
    assert!(matches!(last, Event::Unfinished(Some(entry)) if entry.saved == game("3-6")));
}

#[test]
fn exit_gives_up_on_a_stuck_disk_and_answers_each_save_once() {
    let mut bench = Bench::with_stalled_scribe();
    bench.save(1, "3");
    bench.save(1, "3-6");
    bench.disk.finish(Duration::ZERO);
    drop(bench.release);
    // This ends when the threads do, so it includes whatever they say late.
    let events: Vec<_> = bench.events.iter().collect();
    use Event::{Problem, Saved};
    assert!(matches!(events[..], [Problem(_), Saved(Err(_)), Saved(Err(_))]), "{events:?}");
}

#[test]
fn notes_come_back_in_order_and_a_damaged_one_is_named_and_left_alone() {
    let mut bench = Bench::stalling_after(|_| false);
    let damaged = bench.folder.path().join("progress/damaged.toml");
    fs::create_dir(damaged.parent().unwrap()).unwrap();
    fs::write(&damaged, "version = 1\nkind = \"dai").unwrap();
    let notes: Vec<_> = (0..5).map(|it| Note::Mended { position: it.to_string() }).collect();
    // Every second one is another copy's.
    for pair in notes.chunks(2) {
        Archive::new(bench.folder.path()).add_note(&pair[0]).unwrap();
        pair[1..].iter().for_each(|note| bench.disk.request(DiskRequest::AddNote(note.clone())));
        assert!(bench.disk.writer.flush(PATIENCE));
    }
    bench.disk.request(DiskRequest::ReadNotes);
    assert!(
        matches!(bench.next_event(), Event::Problem(it) if it.contains("damaged.toml: line 2"))
    );
    assert!(matches!(bench.next_event(), Event::Notes(read, _) if read == notes));
    assert_eq!(fs::read_to_string(damaged).unwrap(), "version = 1\nkind = \"dai");
}

#[test]
fn a_deleted_game_leaves_the_list_and_comes_back_whole() {
    let mut bench = Bench::stalling_after(|_| false);
    let file = Archive::new(bench.folder.path()).save(None, &game("3-6")).unwrap();
    for (request, expected) in [
        (DiskRequest::DeleteGame(file.clone()), vec![]),
        (DiskRequest::RestoreGame(file), vec![game("3-6")]),
    ] {
        bench.disk.request(request);
        bench.disk.request(DiskRequest::ListGames);
        let Event::Listing(listing) = bench.next_event() else { panic!("the move failed") };
        assert_eq!(Vec::from_iter(listing.into_iter().map(|it| it.unwrap().saved)), expected);
    }
}
