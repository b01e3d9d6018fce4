//! The `tiltgraph` command.

#[global_allocator]
static ALLOCATOR: tiltgraph::cli::HugePages = tiltgraph::cli::HugePages;

fn main() -> std::process::ExitCode {
    tiltgraph::cli::main()
}
