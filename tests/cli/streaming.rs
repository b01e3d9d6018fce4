//! Tests that results appear while a command is still running, and when it is interrupted.

use std::{
    io::{BufRead, BufReader, Write},
    process::Child,
    sync::mpsc::{self, Receiver},
    time::Duration,
};

use crate::{
    Sandbox,
    support::{EXAMPLE, judge_text},
};

/// The time to wait for a line. It is so long that only a line which never comes fails a test.
const PATIENCE: Duration = Duration::from_secs(60);

fn lines(stream: impl std::io::Read + Send + 'static) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(stream).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    receiver
}

fn end(mut child: Child) {
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn each_answer_comes_while_the_pipe_is_open() {
    let sandbox = Sandbox::new();
    for (command, answer) in [("solve", "7 RULDRDL"), ("batch --columns states", "15")] {
        let mut child = sandbox.start(command);
        let answers = lines(child.stdout.take().unwrap());
        for text in [
            judge_text(EXAMPLE) + "\n",
            judge_text(EXAMPLE) + "Stars: 3\n",
            format!("{EXAMPLE}\n"),
            EXAMPLE.replace('/', "\n") + "\n\n",
        ] {
            child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
            let mut line = answers.recv_timeout(PATIENCE).unwrap();
            if line == "states" {
                line = answers.recv_timeout(PATIENCE).unwrap();
            }
            assert_eq!(line, answer);
        }
        end(child);
    }
}

#[test]
fn a_huge_table_is_announced_before_it_is_made() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "big.txt",
        &format!("RO{}\n{}", ".".repeat(62), format!("{}\n", ".#".repeat(32)).repeat(63)),
    );
    let mut child = sandbox.start("what-if big.txt --edits all");
    let notes = lines(child.stderr.take().unwrap());
    assert!((0..2).any(|_| notes.recv_timeout(PATIENCE).unwrap().contains("trying up to 4,")));
    end(child);
}

#[cfg(unix)]
#[test]
fn an_interrupted_search_prints_the_boards_found_so_far() {
    use std::os::unix::process::ExitStatusExt;

    let sandbox = Sandbox::new();
    for (request, signal) in [("--hardest", 2), ("--moves 1..200", 15)] {
        let child =
            sandbox.start(&format!("generate --size 10x10 --seed 1 --effort 1e12 {request}"));
        sandbox.shell(&format!("sleep 3; kill -{signal} {}", child.id())).ok();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(signal));
        assert!(String::from_utf8(output.stderr).unwrap().contains("interrupted: found"));
        assert!(
            !crate::run("solve", &String::from_utf8(output.stdout).unwrap())
                .ok()
                .contains("unsolvable")
        );
    }
}
