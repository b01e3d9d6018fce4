//! Tests of the server behind `tiltgraph edit`, which send it the requests that its page would.
//!
//! The tests in `tests/browser` use the page itself.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::Child,
};

use serde_json::{Value, json};

use crate::{
    Sandbox,
    support::{EXAMPLE, judge_text},
};

/// A running `tiltgraph edit`, which is killed when this value is dropped.
struct Editor {
    child: Child,
    host: String,
    /// The secret path with which every route starts.
    root: String,
}

impl Editor {
    fn start(sandbox: &Sandbox, options: &str) -> Self {
        let mut child = sandbox.start(&format!("edit --no-open {options}"));
        let mut address = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let (host, secret) =
            address.trim().strip_prefix("http://").unwrap().split_once('/').unwrap();
        Self { child, host: host.to_owned(), root: format!("/{secret}") }
    }

    /// Sends a POST request, and returns the status code and the body of the response.
    fn send(&self, path: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        write!(
            stream,
            "POST {path} HTTP/1.0\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    /// Sends the JSON `call` to `route` as the page would, and returns the JSON response.
    fn call(&self, route: &str, call: &Value) -> Value {
        serde_json::from_str(
            &self
                .send(
                    &format!("{}{route}", self.root),
                    &format!("Host: {}", self.host),
                    &call.to_string(),
                )
                .1,
        )
        .unwrap()
    }

    /// Sends `call` to `route`, together with the current version of the file.
    fn change(&self, route: &str, call: &Value) -> Value {
        let mut call = call.clone();
        call["version"] = self.call("open", &json!({}))["Ok"]["file"]["version"].take();
        self.call(route, &call)
    }

    fn save(&self, level: usize, layout: &str) -> Value {
        self.change("save", &json!({"level": level, "text": layout}))
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

const SMALL: &str = "####/#R.#/#.O#/####";

#[test]
fn foreign_and_oversized_requests_are_refused() {
    let editor = Editor::start(&Sandbox::new(), "-q");
    let (open, host) = (format!("{}open", editor.root), format!("Host: {}", editor.host));
    assert_eq!(
        editor.send(&open, &format!("{host}\r\nOrigin: http://{}", editor.host), "{}").0,
        200
    );
    for (path, headers) in [
        ("/open", host.clone()),
        (&open, "Host: example.test".to_owned()),
        (&open, format!("{host}\r\nOrigin: null")),
    ] {
        assert_eq!(editor.send(path, &headers, "{}").0, 403);
    }
    assert_eq!(editor.send(&open, &host, &" ".repeat(2 << 20)).0, 413);
}

#[test]
fn idle_connections_and_odd_or_huge_headers_do_not_block_the_server() {
    let editor = Editor::start(&Sandbox::new(), "-q");
    let (open, host) = (format!("{}open", editor.root), format!("Host: {}", editor.host));
    let mut idle: Vec<_> = (0..200).map(|_| TcpStream::connect(&editor.host).unwrap()).collect();
    assert_eq!(editor.send(&open, &format!("{host}\r\nCookie: name=가"), "{}").0, 200);
    assert_eq!(idle[0].read(&mut [0]).unwrap(), 0, "the oldest has made room");
    for mut stream in idle.drain(194..).rev() {
        write!(stream, "POST {open} HTTP/1.1\r\n{host}\r\nContent-Length: 2\r\n\r\n{{}}").unwrap();
        assert!(std::io::read_to_string(stream).unwrap().starts_with("HTTP/1.1 200"));
    }
    let endless = format!("{host}\r\nCookie: {}", "x".repeat(1 << 20));
    assert_eq!(editor.send(&open, &endless, "{}").0, 431);
}

#[test]
fn saving_keeps_the_levels_notation_and_every_other_byte() {
    let larger = "#####/#RB.#/#..O#/#####";
    let starred = "####/#R.#/#..#/####/stars: r2c2";
    for (options, old, board, new) in [
        ("", "2 2\n.R\n#O", larger, "2 3\nRB.\n..O"),
        ("", "2\r\n.R\r\n#O", SMALL, "2\r\nR.\r\n.O"),
        ("", "2 2\n\n.R\n\n#O", SMALL, "2 2\n\nR.\n\n.O"),
        ("", "  g,.\r\n  *,0", larger, "  g,b,.\r\n  .,.,0"),
        ("", "2,2,,\n.,R,,\n#,O,,", SMALL, "2,2\nR,.\n.,O"),
        ("", "\".\",\"R\"\n\"#\",\"O\"", SMALL, "\"R\",\".\"\n\".\",\"O\""),
        ("", "# ####\n# #RO#\n# ####", SMALL, "# ####\n# #R.#\n# #.O#\n# ####"),
        ("", "// .R\n// #O\n// Stars: r1c1", starred, "// R.\n// ..\n// stars: r2c2"),
        ("", "R../..O", SMALL, "R./.O"),
        ("", "R..\n..O", "####/#RO#/####", "####\n#RO#\n####"),
        (" --symbols wall=+,floor=_", "+++++\n+O_R+\n+++++", SMALL, "++++\n+R_+\n+_O+\n++++"),
        (" --symbols star=x,blue=K", "Rx\n..", starred, "R.\n.x"),
        (" --symbols star=x,blue=K", "R.\n.O", larger, "RK.\n..O"),
    ] {
        let file = |level: &str| {
            [b"\xEF\xBB\xBFR.O/###\r\n\xB9\xDD A\r\n", level.as_bytes(), b"\r\n=> 2\r\nR.O/..."]
                .concat()
        };
        let sandbox = Sandbox::new();
        std::fs::write(sandbox.path("pack.txt"), file(old)).unwrap();
        let saved = Editor::start(&sandbox, &format!("pack.txt{options}")).save(1, board);
        assert_eq!(saved["Ok"]["levels"][1]["layout"], board, "{old}\n{saved}");
        let bytes = std::fs::read(sandbox.path("pack.txt")).unwrap();
        assert!(bytes == file(new), "{}", String::from_utf8_lossy(&bytes));
        assert_eq!(sandbox.list(""), ["pack.txt"]);
    }
}

#[test]
fn a_level_that_cannot_be_saved_says_so_when_it_is_opened() {
    let utf_16 = "\u{FEFF}R./#O\nMy notes\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, cause) in [
        (utf_16, "UTF-16"),
        (b"level = ['R.', '#O']\n".to_vec(), "more than the board"),
        (b"[\n\"R.\",\n\"#O\"\n]\n".to_vec(), "more than the board"),
        (b"R..  <- red\n..O\n".to_vec(), "more than the board"),
        (b"R.. \xB9\xDD\n..O\n".to_vec(), "more than the board"),
        (b"solve([\"R?.\", \"..O\"]); cleanup();\n".to_vec(), "damaged"),
        (b"solve(\"3 5 ##### #R.O# #####\"); cleanup();\n".to_vec(), "damaged"),
        (b"2 3\nR?.\n..O\n".to_vec(), "damaged"),
    ] {
        let sandbox = Sandbox::new();
        std::fs::write(sandbox.path("level.txt"), &bytes).unwrap();
        let editor = Editor::start(&sandbox, "level.txt");
        let refusal = editor.call("open", &json!({}))["Ok"]["file"]["levels"][0]["refusal"].take();
        assert!(refusal.as_str().unwrap().contains(cause), "{refusal}");
        assert_eq!(editor.save(0, SMALL)["Err"]["message"], refusal);
        assert_eq!(std::fs::read(sandbox.path("level.txt")).unwrap(), bytes);
    }
}

#[test]
fn an_unchanged_level_or_a_changed_file_is_not_written() {
    let sandbox = Sandbox::new();
    sandbox.write("level.txt", "R .  \n.O\n");
    let editor = Editor::start(&sandbox, "level.txt");
    assert_eq!(editor.save(0, SMALL)["Ok"]["levels"][0]["layout"], SMALL);
    let stale = editor.call("save", &json!({"version": "0", "level": 0, "text": EXAMPLE}));
    assert!(stale["Err"]["message"].as_str().unwrap().contains("has changed"));
    assert_eq!(sandbox.read("level.txt"), "R .  \n.O\n");

    let mut permissions = std::fs::metadata(sandbox.path("level.txt")).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(sandbox.path("level.txt"), permissions).unwrap();
    let refusal = editor.call("open", &json!({}))["Ok"]["file"]["refusal"].take();
    assert!(refusal.as_str().unwrap().contains("read-only"));
}

#[test]
fn one_of_two_simultaneous_saves_is_refused() {
    let sandbox = Sandbox::new();
    let editors = [0, 1].map(|_| Editor::start(&sandbox, "pack.txt"));
    for _ in 0..10 {
        sandbox.write("pack.txt", &judge_text(EXAMPLE).repeat(200));
        let version = &editors[0].call("open", &json!({}))["Ok"]["file"]["version"];
        let answers = std::thread::scope(|scope| {
            let save = |level: usize| {
                let call = json!({"version": version, "level": level, "text": SMALL});
                let editor = &editors[level];
                scope.spawn(move || editor.call("save", &call))
            };
            [0, 1].map(save).map(|saving| saving.join().unwrap())
        });
        assert_eq!(answers.iter().filter(|answer| answer.get("Ok").is_some()).count(), 1);
        assert_eq!(sandbox.read("pack.txt").matches(&judge_text(SMALL)).count(), 1);
    }
}

#[test]
fn a_new_file_is_made_by_the_first_save() {
    let sandbox = Sandbox::new();
    let editor = Editor::start(&sandbox, "new.txt --threads 1");
    assert_eq!(editor.call("analyze", &json!({"text": EXAMPLE}))["Ok"]["solution"], "RULDRDL");
    assert!(sandbox.list("").is_empty());
    editor.save(0, SMALL);
    editor.save(1, EXAMPLE);
    assert_eq!(sandbox.read("new.txt"), format!("{}\n{}", judge_text(SMALL), judge_text(EXAMPLE)));
}

#[test]
fn a_newer_edit_cancels_older_work() {
    let editor = Editor::start(&Sandbox::new(), "-q");
    let huge = json!({"text": include_str!("../../benches/boards/crowded.txt")});
    assert_eq!(editor.call("analyze", &huge)["Err"]["isTooLarge"], true);
    let older = std::thread::scope(|scope| {
        let older = scope.spawn(|| editor.call("analyze", &huge));
        while !older.is_finished() {
            editor.call("analyze", &json!({"text": SMALL}));
        }
        older.join().unwrap()
    });
    assert_eq!(older["Err"]["isCancelled"], true);
}

#[test]
fn two_tabs_do_not_cancel_each_other() {
    let editor = Editor::start(&Sandbox::new(), "-q");
    let huge = json!({"text": include_str!("../../benches/boards/crowded.txt"), "tab": "one"});
    let answer = std::thread::scope(|scope| {
        let slow = scope.spawn(|| editor.call("analyze", &huge));
        while !slow.is_finished() {
            editor.call("analyze", &json!({"text": SMALL, "tab": "two"}));
        }
        slow.join().unwrap()
    });
    assert_eq!(answer["Err"]["isTooLarge"], true);
}

#[test]
fn undo_keeps_later_saves_and_outside_changes() {
    let sandbox = Sandbox::new();
    let [a, b, c] = ["## A\nAbout A.\n\nR.O/...\n", "## B\nO.R/...\n", "## C\nR../..O\n"];
    sandbox.write("pack.md", &[a, b, c].join("\n"));
    let editor = Editor::start(&sandbox, "pack.md");
    editor.change("delete", &json!({"level": 0}));
    editor.change("move", &json!({"level": 0, "to": 1}));
    editor.save(0, SMALL);
    editor.change("undo", &json!({}));
    let saved = "## C\nR./.O\n";
    assert_eq!(sandbox.read("pack.md"), [b, saved].join("\n"));

    editor.change("duplicate", &json!({"level": 0}));
    sandbox.write("pack.md", &[saved, b].join("\n"));
    editor.change("undo", &json!({}));
    assert_eq!(sandbox.read("pack.md"), [a, saved, b].join("\n"), "only the deletion is undone");
    assert!(
        editor.change("undo", &json!({}))["Err"]["message"].as_str().unwrap().contains("no change")
    );
}
