//! Keys, the mouse and signals, turned into messages for the main loop.

#[cfg(unix)]
mod decoder;
#[cfg(unix)]
mod escape_sequence;
mod message;
#[cfg(unix)]
mod unix;

pub use self::message::Message;

#[cfg(unix)]
pub use self::unix::listen;

/// The Windows console gives whole events, not bytes. The thread is never joined.
#[cfg(not(unix))]
pub fn listen(messages: std::sync::mpsc::Sender<Message>) -> std::io::Result<()> {
    std::thread::spawn(move || {
        while let Ok(event) = crossterm::event::read() {
            for message in message::translate(event) {
                let _ = messages.send(message);
            }
        }
        let _ = messages.send(Message::Terminate(None));
    });
    Ok(())
}
