//! What the main loop hears, and how a key or the mouse becomes that.

use crossterm::event::{
    self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;

use crate::app::Event;
use crate::settings::Key;

pub enum Message {
    App(Event),
    Click(Position),
    Motion(Position),
    /// What the terminal says in answer to a question.
    Reply(String),
    /// What the terminal shows can no longer be trusted.
    Redraw,
    Suspend {
        whole_job: bool,
    },
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has job control"))]
    Continued,
    /// With the signal that asked for it, if one did.
    Terminate(Option<i32>),
}

impl From<Event> for Message {
    fn from(event: Event) -> Self {
        Self::App(event)
    }
}

pub fn translate(event: event::Event) -> Vec<Message> {
    match event {
        event::Event::Key(key) if key.kind != KeyEventKind::Release => translate_key(key),
        event::Event::Mouse(mouse) => translate_mouse(mouse).into_iter().collect(),
        event::Event::Paste(text) => vec![Event::Paste(text).into()],
        event::Event::Resize(..) => vec![Message::Redraw],
        _ => Vec::new(),
    }
}

fn translate_key(KeyEvent { code, modifiers, .. }: KeyEvent) -> Vec<Message> {
    // Windows reports AltGr, which types letters, as Ctrl and Alt together.
    let held = modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
    let is_command = held == KeyModifiers::CONTROL;
    let key = match code {
        KeyCode::Char('z') if is_command => return vec![Message::Suspend { whole_job: true }],
        KeyCode::Char('l') if is_command => return vec![Message::Redraw],
        KeyCode::Char('c') if is_command => Key::Interrupt,
        KeyCode::Char('h') if is_command => Key::Backspace,
        KeyCode::Char('j') if is_command => Key::Enter,
        KeyCode::Char(_) if is_command => return vec![Event::Act(None).into()],
        KeyCode::Char(letter) => Key::Char(letter),
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Escape,
        KeyCode::Tab => Key::Tab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        _ => return vec![Event::Act(None).into()],
    };
    // On Unix, Alt and a letter arrive as Esc and the letter, so they mean that everywhere.
    if held == KeyModifiers::ALT && matches!(key, Key::Char(_)) {
        return vec![Event::Key(Key::Escape).into(), Event::Key(key).into()];
    }
    vec![Event::Key(key).into()]
}

fn translate_mouse(MouseEvent { kind, column, row, .. }: MouseEvent) -> Option<Message> {
    match kind {
        MouseEventKind::Down(MouseButton::Left) => Some(Message::Click(Position::new(column, row))),
        MouseEventKind::Moved => Some(Message::Motion(Position::new(column, row))),
        MouseEventKind::ScrollUp => Some(Event::Key(Key::WheelUp).into()),
        MouseEventKind::ScrollDown => Some(Event::Key(Key::WheelDown).into()),
        _ => None,
    }
}
