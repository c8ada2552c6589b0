//! The Windows console gives whole events, and a terminal's reply as a key for each character.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind};

use super::message::{Message, translate};

#[cfg(not(unix))]
pub fn read_terminal(messages: std::sync::mpsc::Sender<Message>) -> std::io::Result<()> {
    std::thread::spawn(move || {
        while let Ok(events) = read_batch() {
            for message in with_replies(&events) {
                let _ = messages.send(message);
            }
        }
        let _ = messages.send(Message::Terminate(None));
    });
    Ok(())
}

/// The console queues a reply in one piece, so a batch never ends within one.
#[cfg(not(unix))]
fn read_batch() -> std::io::Result<Vec<Event>> {
    use crossterm::event::{poll, read};
    let mut events = vec![read()?];
    while poll(std::time::Duration::from_millis(1))? {
        events.push(read()?);
    }
    Ok(events)
}

fn with_replies(events: &[Event]) -> Vec<Message> {
    let is_release =
        |event: &&Event| matches!(event, Event::Key(KeyEvent { kind: KeyEventKind::Release, .. }));
    let events = Vec::from_iter(events.iter().filter(|event| !is_release(event)));
    let mut rest = &events[..];
    let mut messages = Vec::new();
    while let Some(&first) = rest.first() {
        // crossterm drops the ESC of a reply, unless the console has given it a key code.
        let escapes = usize::from(code(first) == Some(KeyCode::Esc));
        if let Some(reply) = leading_reply(&rest[escapes..]) {
            rest = &rest[escapes + reply.len()..];
            messages.push(Message::Reply(reply));
        } else {
            rest = &rest[1..];
            messages.extend(translate(first.clone()));
        }
    }
    messages
}

fn code(event: &Event) -> Option<KeyCode> {
    event.as_key_event().map(|key| key.code)
}

/// One such as `[?61;4c` or `[6;20;10t`.
fn leading_reply(events: &[&Event]) -> Option<String> {
    let mut letters = events.iter().map_while(|event| code(event)?.as_char()).peekable();
    let mut reply = String::from(letters.next_if_eq(&'[')?);
    while let Some(letter) = letters.next_if(|it| matches!(it, '0'..='9' | ';' | '?')) {
        reply.push(letter);
    }
    reply.push(letters.next_if(|it| matches!(it, 'c' | 't' | 'S'))?);
    reply.contains(';').then_some(reply)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app;

    #[test]
    fn a_reply_is_taken_out_from_among_the_keys() {
        let key = |it| Event::Key(if it == '⎋' { KeyCode::Esc } else { KeyCode::Char(it) }.into());
        let events = Vec::from_iter("3[6;20;10t⎋[?61;4c[5t".chars().map(key));
        let written = |message| match message {
            Message::Reply(reply) => format!("<{reply}>"),
            Message::App(app::Event::Key(key)) => key.to_string(),
            _ => unreachable!(),
        };
        let heard = String::from_iter(with_replies(&events).into_iter().map(written));
        assert_eq!(heard, "3<[6;20;10t><[?61;4c>[5t");
    }
}
