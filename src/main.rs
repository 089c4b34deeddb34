//! The `sudoku-pilot` command.

fn main() -> std::process::ExitCode {
    sudoku_pilot::main()
}
