//! How light and quick the game is in a pseudo-terminal: `cargo bench --bench terminal`.

#[cfg(target_os = "linux")]
#[path = "../../tests/program/home.rs"]
#[expect(dead_code, reason = "the tests use more of it")]
mod home;
#[cfg(target_os = "linux")]
mod measures;
#[cfg(target_os = "linux")]
#[path = "../../tests/program/pty.rs"]
#[expect(dead_code, reason = "the tests use more of it")]
mod pty;
#[cfg(target_os = "linux")]
mod waits;

fn main() {
    #[cfg(target_os = "linux")]
    measures::print_all();
    #[cfg(not(target_os = "linux"))]
    println!("This benchmark reads /proc, so it runs only on Linux.");
}
