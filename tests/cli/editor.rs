//! The editor's server, called as its page calls it. `tests/browser` uses the page itself.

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

struct Editor {
    child: Child,
    host: String,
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

    fn save(&self, level: usize, layout: &str) -> Value {
        let version = self.call("open", &json!({}))["Ok"]["file"]["version"].take();
        self.call("save", &json!({"version": version, "level": level, "text": layout}))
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
fn only_its_own_page_is_answered() {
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
fn saving_changes_only_that_boards_lines() {
    let sandbox = Sandbox::new();
    let file = |second: &str, third: &str| {
        [
            b"\xEF\xBB\xBFR.O/###\r\n\xB9\xDD\r\n",
            second.as_bytes(),
            b"\r\n=> 2\r\n",
            third.as_bytes(),
        ]
        .concat()
    };
    std::fs::write(sandbox.path("pack.txt"), file("  R,.\r\n  #,O", "R../..O")).unwrap();
    let editor = Editor::start(&sandbox, "pack.txt");
    editor.save(1, SMALL);
    assert_eq!(editor.save(2, SMALL)["Ok"]["levels"][2]["layout"], SMALL);
    let second = "  4,4\r\n  #,#,#,#\r\n  #,R,.,#\r\n  #,.,O,#\r\n  #,#,#,#";
    assert_eq!(
        (std::fs::read(sandbox.path("pack.txt")).unwrap(), sandbox.list("").len()),
        (file(second, SMALL), 1)
    );
}

#[test]
fn saving_is_refused_where_something_would_be_lost() {
    let sandbox = Sandbox::new();
    let text = "level = ['R.', '.O']\n\n// R.\n// .O\n\nR..  <- red\n..O\n\ntext = \"\"\"\nR.\n.O\n\"\"\"\n";
    sandbox.write("code.py", text);
    let editor = Editor::start(&sandbox, "code.py");
    for level in 0..4 {
        assert!(
            editor.save(level, SMALL)["Err"]["message"].as_str().unwrap().contains("inside code"),
            "{level}"
        );
    }
    let stale = editor.call("save", &json!({"version": "0", "level": 0, "text": SMALL}));
    assert!(stale["Err"]["message"].as_str().unwrap().contains("has changed"));
    assert_eq!(sandbox.read("code.py"), text);
}

#[test]
fn a_new_file_is_made_by_the_first_save() {
    let sandbox = Sandbox::new();
    let editor = Editor::start(&sandbox, "new.txt --threads 1");
    assert_eq!(editor.call("analyze", &json!({"text": EXAMPLE}))["Ok"]["solution"], "RULDRDL");
    assert!(sandbox.list("").is_empty());
    editor.save(0, SMALL);
    assert_eq!(sandbox.read("new.txt"), judge_text(SMALL));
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
