//! The DevTools protocol over Chrome's pipes: JSON messages, each ended by a zero byte.

use std::cell::{Cell, RefCell};
use std::io::{BufRead, BufReader, Write};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use super::pipes::Pipes;
use crate::launch::waiter::Waiter;
use coach::{Error, Obstacle, Result};

/// How long Chrome is given to answer our last command.
const FAREWELL_LIMIT: Duration = Duration::from_secs(1);

/// Each pipe has a thread of its own, so a Chrome that hangs cannot keep us from hearing Ctrl-C.
pub struct Connection {
    outgoing: mpsc::Sender<String>,
    incoming: RefCell<UnboundedReceiver<Value>>,
    reader: JoinHandle<()>,
    last_id: Cell<u32>,
    waiter: Arc<Waiter>,
}

impl Connection {
    pub fn new(Pipes { mut commands, answers }: Pipes, waiter: &Arc<Waiter>) -> Self {
        let ((outgoing, to_write), (read, incoming)) = (mpsc::channel::<String>(), unbounded_channel());
        thread::spawn(move || to_write.iter().try_for_each(|text| commands.write_all(text.as_bytes())));
        let reader = thread::spawn(move || {
            let messages = BufReader::with_capacity(1 << 16, answers).split(0).map_while(Result::ok);
            // A run that was killed may have left half a message in the pipe.
            let _ = messages.filter_map(|text| parse(&text)).try_for_each(|message| read.send(message));
        });
        // A killed run may also have left half a command, which this zero byte ends. Its answers must not pass for
        // ours, so our ids start at random.
        let _ = outgoing.send("\0".into());
        let last_id = Cell::new(fastrand::u32(..1 << 30));
        Self { outgoing, incoming: incoming.into(), reader, last_id, waiter: Arc::clone(waiter) }
    }

    /// Sends a command to a session, or else to the browser, and gives its id. The answer is not waited for.
    pub fn post(&self, session: Option<&str>, method: &str, params: Value) -> u32 {
        self.last_id.update(|id| id + 1);
        let mut command = json!({ "id": self.last_id.get(), "method": method, "params": params });
        if let Some(session) = session {
            command["sessionId"] = session.into();
        }
        // If Chrome has gone, we find that out when we wait for the answer.
        let _ = self.outgoing.send(format!("{command}\0"));
        self.last_id.get()
    }

    /// Waits for the result of a command. `on_event` is given every other message that comes meanwhile, and may end the
    /// wait.
    pub fn result_of(&self, id: u32, limit: Duration, on_event: impl Fn(&Value) -> Result<()>) -> Result<Value> {
        let (start, mut incoming) = (Instant::now(), self.incoming.borrow_mut());
        loop {
            let message = self.waiter.within(limit.saturating_sub(start.elapsed()), incoming.recv())?;
            let mut message = message.ok_or(Obstacle::Busy)?.ok_or(Error::Closed)?;
            if message["id"] == id {
                // A command is refused while its page is on the way from one document to the next.
                return message.get_mut("result").map(Value::take).ok_or(Obstacle::Busy.into());
            }
            on_event(&message)?;
        }
    }

    /// The next message that has come already.
    pub fn waiting_message(&self) -> Option<Value> {
        self.incoming.borrow_mut().try_recv().ok()
    }
}

impl Drop for Connection {
    /// Ends the reading thread, which would otherwise take answers from the next connection. The thread ends at the
    /// first message that it cannot hand over, so we ask Chrome for one.
    fn drop(&mut self) {
        self.incoming.get_mut().close();
        self.post(None, "Browser.getVersion", json!({}));
        let start = Instant::now();
        while !self.reader.is_finished() && start.elapsed() < FAREWELL_LIMIT {
            thread::sleep(Duration::from_millis(2));
        }
    }
}

/// A page's text may hold half of a surrogate pair, which JSON allows and a Rust string does not. A message that
/// cannot be parsed is tried again with all surrogates spelt out as plain text.
fn parse(message: &[u8]) -> Option<Value> {
    let spelt_out = || String::from_utf8_lossy(message).replace(r"\ud", "ud");
    serde_json::from_slice(message).or_else(|_| serde_json::from_str(&spelt_out())).ok()
}
