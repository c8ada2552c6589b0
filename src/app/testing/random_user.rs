//! A seeded user who presses any key. The keys come from the key table, so none can be missed.

use chacha20::ChaCha12Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::Rig;
use crate::app::Event;
use crate::settings::{Command, Key};

const PASTES: [&str; 5] = [
    "18,1,5,0,0,0,1/1,0,0,0,2,1,19/s",
    "25,12,12,1,13,13,13,4,x,1/12,2,x,11,11,1,3,1,12,12/s",
    "[Variant \"Kalah\"] 1. 3-6 {pasted} 2 (1... 1) *",
    "1,2/x",
    "1245",
];

pub struct RandomUser {
    pub rng: ChaCha12Rng,
    last_key: Key,
    /// Each user leaves some keys alone, and so comes to long sequences of the others.
    unused: Vec<Key>,
}

impl RandomUser {
    pub fn new(seed: u64) -> Self {
        let mut rng = ChaCha12Rng::seed_from_u64(seed);
        let share = rng.random_range(0.0..0.8);
        let unused = ('!'..='~').map(Key::Char).filter(|_| rng.random_bool(share)).collect();
        Self { rng, last_key: Key::Enter, unused }
    }

    pub fn input(&mut self, rig: &Rig) -> Event {
        match self.rng.random_range(0..60) {
            0 => Event::Paste(PASTES.choose(&mut self.rng).unwrap().to_string()),
            1 | 2 => {
                let count = self.rng.random_range(2..7);
                Event::Together((0..count).map(|_| self.key(rig)).collect())
            }
            _ => Event::Key(self.key(rig)),
        }
    }

    /// Mostly a key that works on the screen. It never quits.
    fn key(&mut self, rig: &Rig) -> Key {
        let keymap = &rig.app.context.settings.keys;
        let bindings = rig.app.top().bindings(&rig.app.context);
        let keys = match self.rng.random_range(0..10) {
            // Some keys ask to be pressed twice.
            0 | 1 => vec![self.last_key],
            2 => vec![Key::Escape, Key::Enter],
            3 => Vec::from_iter(('!'..='~').map(Key::Char)),
            _ => bindings.choose(&mut self.rng).unwrap().keys(keymap),
        };
        let key = keys.choose(&mut self.rng).copied().unwrap_or(Key::Escape);
        if self.unused.contains(&key.caseless()) || keymap.command(key) == Some(Command::Quit) {
            return self.key(rig);
        }
        self.last_key = key;
        key
    }
}
