//! The window's own thread, in the whole editor with the map and the land. Drawing on screen is left out.

use std::path::Path;
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2, vec2};
use egui_kittest::Harness;
use landbrush::internal::App;

use crate::common::{Outcome, new, percentile};
use crate::previews::ms;

const FRAME: Duration = Duration::from_millis(16);

pub fn run(scratch: &Path) -> Outcome {
    for side in ["1024", "8192"] {
        let mut editor = open(&new("island", side, scratch)?);
        let on_path = |frame: u8| {
            pos2(120.0, 450.0)
                + vec2(
                    3.0 * f32::from(frame),
                    90.0 * (0.1 * f32::from(frame)).sin(),
                )
        };
        button(&mut editor, on_path(0), true);
        let mut times: Vec<f64> = (0..120)
            .map(|frame| {
                editor.event(Event::PointerMoved(on_path(frame)));
                step(&mut editor)
            })
            .collect();
        let [median, high] = [50, 95].map(|rank| ms(percentile(&mut times, rank)));
        println!(
            "| The window's thread in a stroke on `island` at {side}, 95th percentile | {high} a frame (median {median}) | | |"
        );
    }
    let mut editor = open(&new("blank", "8192", scratch)?);
    editor.key_press(Key::Num3);
    editor.key_press(Key::G);
    step(&mut editor);
    let longest = [true, false]
        .map(|is_down| button(&mut editor, pos2(300.0, 450.0), is_down))
        .into_iter()
        .chain((0..30).map(|_| step(&mut editor)))
        .fold(0.0, f64::max);
    println!(
        "| Its longest frame as a whole map of 8192 is filled | {} | | |",
        ms(longest)
    );
    Ok(())
}

fn open(xml: &Path) -> Harness<'static, App> {
    let mut editor = Harness::builder()
        .with_size(vec2(1440.0, 860.0))
        .build_eframe(|creation| App::start(creation, Some(xml.to_owned())));
    for _ in 0..3 {
        step(&mut editor);
        while !editor.state().is_settled() {
            step(&mut editor);
        }
    }
    editor
}

fn button(editor: &mut Harness<App>, pos: Pos2, pressed: bool) -> f64 {
    editor.event(Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    });
    step(editor)
}

/// Returns the seconds that it took, and waits out the rest of the frame.
fn step(editor: &mut Harness<App>) -> f64 {
    let start = Instant::now();
    editor.step();
    let took = start.elapsed();
    std::thread::sleep(FRAME.saturating_sub(took));
    took.as_secs_f64()
}
