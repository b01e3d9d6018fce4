//! The `tiltgraph` command.

#[global_allocator]
static ALLOCATOR: tiltgraph::cli::Allocator = tiltgraph::cli::Allocator;

fn main() -> std::process::ExitCode {
    tiltgraph::cli::main(std::env::args_os().collect()).into()
}
