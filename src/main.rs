use mancala_tui::{cpu::*, engine::*};
fn main() {
    let a: Vec<String> = std::env::args().collect();
    let rules = match a[1].as_str() { "capture" => Rules::default(), "empty-capture" => Rules::default().with_capture(Some(CaptureStyle::Empty)), "no-capture" => Preset::NoCapture.rules(), _ => Preset::Avalanche.rules() };
    let t = std::time::Instant::now(); let l = Limit::none();
    let r = Cpu::new(rules).with_memory(484).with_book(false).with_threads(a[2].parse().unwrap()).solve(&Position::start(4).unwrap(), &l).unwrap();
    println!("{:?} {} {} {:?}", r.score, r.line.len(), l.nodes(), t.elapsed());
}
