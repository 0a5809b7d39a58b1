//! A loopback HTTP server that returns scripted responses and records its requests.

use std::{
    collections::VecDeque,
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, mpsc},
    thread,
    time::Duration,
};

use jiff::Timestamp;

/// The bytes to send before closing the connection.
pub type RawResponse = Vec<u8>;

pub fn build_response(status: u16, kind: &str, body: impl AsRef<[u8]>) -> RawResponse {
    let length = body.as_ref().len();
    let head = format!(
        "HTTP/1.1 {status} X\r\nContent-Type: {kind}\r\nContent-Length: {length}\r\n\
         Location: /elsewhere\r\nConnection: close\r\n\r\n"
    );
    [head.as_bytes(), body.as_ref()].concat()
}

pub fn redirect_response(status: u16, location: &str) -> RawResponse {
    format!("HTTP/1.1 {status} X\r\nLocation: {location}\r\nConnection: close\r\n\r\n").into()
}

pub fn text_response(body: impl AsRef<[u8]>) -> RawResponse {
    build_response(200, "text/plain", body)
}

#[derive(Clone)]
pub struct Request {
    /// Such as `GET /2022/day/9`.
    pub target: String,
    pub head: String,
    pub body: String,
    /// From the fake clock, if there is one.
    pub time: Timestamp,
}

#[derive(Default)]
struct Script {
    responses: VecDeque<RawResponse>,
    requests: Vec<Request>,
}

pub struct Server {
    pub url: String,
    script: Arc<Mutex<Script>>,
}

impl Server {
    pub fn start(clock: PathBuf) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let script = Arc::<Mutex<Script>>::default();
        let shared = script.clone();
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let request = read_request(&stream, &clock);
                let mut script = shared.lock().unwrap();
                script.requests.push(request);
                let response = script.responses.pop_front().unwrap_or(build_response(
                    418,
                    "text/plain",
                    "unscripted",
                ));
                // The client closes the connection on an oversized response.
                let _ = stream.write_all(&response);
            }
        });
        Self { url, script }
    }

    pub fn enqueue_responses(&self, responses: impl IntoIterator<Item = RawResponse>) {
        self.script.lock().unwrap().responses.extend(responses);
    }

    /// The requests since the last call.
    pub fn take_requests(&self) -> Vec<Request> {
        std::mem::take(&mut self.script.lock().unwrap().requests)
    }

    pub fn take_request_targets(&self) -> Vec<String> {
        self.take_requests().into_iter().map(|request| request.target).collect()
    }
}

/// The next connection. It panics if none comes.
pub fn accept(listener: TcpListener) -> TcpStream {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(listener.accept().unwrap().0));
    receiver.recv_timeout(Duration::from_secs(60)).expect("no request came")
}

pub fn read_request(stream: &TcpStream, clock: &Path) -> Request {
    let (mut reader, mut head, mut body) = (BufReader::new(stream), String::new(), String::new());
    while reader.read_line(&mut head).unwrap() > "\r\n".len() {}
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    reader.take(length.unwrap_or(0)).read_to_string(&mut body).unwrap();
    let fake_time = fs::read_to_string(clock).ok().and_then(|time| time.trim().parse().ok());
    let target = head.split(" HTTP/").next().unwrap().to_owned();
    Request { target, head, body, time: fake_time.unwrap_or_else(Timestamp::now) }
}
