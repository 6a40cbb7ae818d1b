//! Sends and receives messages without blocking. A long one crosses in pieces, over several calls.

use super::protocol::GREETING_BYTES;
use serde::{Serialize, de::DeserializeOwned};
use std::{
    io::{self, ErrorKind, Read, Write},
    net::TcpStream,
    panic::{RefUnwindSafe, UnwindSafe},
};

/// The most that one call reads, or writes.
const PIECE_BYTES: usize = 1 << 20;
const LENGTH_BYTES: usize = size_of::<u32>();

/// A socket, or a fuzzer's bytes.
pub trait Stream: Read + Write + Send + Sync + UnwindSafe + RefUnwindSafe + 'static {}

impl Stream for TcpStream {}

pub struct Socket {
    stream: Box<dyn Stream>,
    /// The start of one message. It grows only as bytes come, whatever length was announced.
    inbox: Vec<u8>,
    outbox: Vec<u8>,
    written: usize,
}

impl Socket {
    pub fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nonblocking(true)?;
        stream.set_nodelay(true)?;
        Ok(Self::over(stream))
    }

    pub fn over(stream: impl Stream) -> Self {
        Self { stream: Box::new(stream), inbox: Vec::new(), outbox: Vec::new(), written: 0 }
    }

    pub fn queue_bytes(&mut self, bytes: &[u8]) {
        self.outbox.extend(bytes);
    }

    pub fn queue(&mut self, message: &impl Serialize) {
        let start = self.outbox.len();
        self.queue_bytes(&[0; LENGTH_BYTES]);
        self.outbox =
            postcard::to_extend(message, std::mem::take(&mut self.outbox)).expect("messages have known lengths");
        let length = u32::try_from(self.outbox.len() - start - LENGTH_BYTES).unwrap_or(u32::MAX);
        self.outbox[start..][..LENGTH_BYTES].copy_from_slice(&length.to_le_bytes());
    }

    /// The bytes that the socket has yet to take.
    pub fn backlog(&self) -> usize {
        self.outbox.len() - self.written
    }

    pub fn flush(&mut self) -> io::Result<()> {
        if self.backlog() == 0 {
            return Ok(());
        }
        match self.stream.write(&self.outbox[self.written..][..self.backlog().min(PIECE_BYTES)]) {
            Ok(count) => self.written += count,
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
            Err(error) => return Err(error),
        }
        if self.written >= self.backlog() {
            self.outbox.drain(..std::mem::take(&mut self.written));
            self.outbox.shrink_to(PIECE_BYTES.max(self.outbox.len()));
        }
        Ok(())
    }

    /// The other side's greeting, once it is whole.
    pub fn greeting(&mut self) -> io::Result<Option<Vec<u8>>> {
        Ok(self.fill(GREETING_BYTES)?.then(|| std::mem::take(&mut self.inbox)))
    }

    /// The next message, once it is whole. One that is too long or garbled is `InvalidData`.
    pub fn receive<T: DeserializeOwned>(&mut self, most_bytes: usize) -> io::Result<Option<T>> {
        self.fill(LENGTH_BYTES)?;
        let Some(length) = self.inbox.first_chunk().map(|bytes| u32::from_le_bytes(*bytes) as usize) else {
            return Ok(None);
        };
        if length > most_bytes {
            return Err(ErrorKind::InvalidData.into());
        }
        if !self.fill(LENGTH_BYTES + length)? {
            return Ok(None);
        }
        match postcard::take_from_bytes(&std::mem::take(&mut self.inbox)[LENGTH_BYTES..]) {
            Ok((message, [])) => Ok(Some(message)),
            _ => Err(ErrorKind::InvalidData.into()),
        }
    }

    /// Reads until the inbox has this many bytes or the socket has no more, and returns whether it has them all.
    fn fill(&mut self, wanted: usize) -> io::Result<bool> {
        let piece = wanted.saturating_sub(self.inbox.len()).min(PIECE_BYTES);
        match (&mut self.stream).take(piece as u64).read_to_end(&mut self.inbox) {
            Ok(count) if count < piece => Err(ErrorKind::UnexpectedEof.into()),
            Err(error) if error.kind() != ErrorKind::WouldBlock => Err(error),
            _ => Ok(self.inbox.len() >= wanted),
        }
    }
}
