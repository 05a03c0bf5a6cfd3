//! Caches that outlast an edit, and whole-map passes.

use std::cell::Cell;
use std::time::Duration;

use crate::foundation::{Region, Sampling};
use crate::generation::drainage::Drainage;
use crate::generation::footprint::{Reach, Resolution};
use crate::generation::global::Cancel;
use crate::generation::pipeline::{self, Pipeline};
use crate::generation::stage::{
    Earlier, Edit, Inputs, Patch, Registration, Request, Stage, register,
};
use crate::generation::stages::{erosion::Erosion, ground::Ground, roads::Roads};
use crate::generation::{Job, Passes, WholeMapPass};
use crate::model::{Landscape, Terrain};
use crate::testing::covered;

thread_local!(static SAMPLES: Cell<usize> = const { Cell::new(0) });

/// Counts the samples that the later stages ask for.
struct Counter;

impl Stage for Counter {
    fn new(_: &Inputs) -> Self {
        Self
    }

    fn reach(_: &Terrain, _: Resolution) -> Reach {
        Reach::default()
    }

    fn inherit(&mut self, _: Self, _: &Edit) {}

    fn run<'a>(&self, request: Request, earlier: Earlier<'a>) -> Patch<'a> {
        SAMPLES.set(SAMPLES.get() + request.region.area());
        earlier.run(request)
    }
}

/// Eroded hills with a line of `cover` along y = 60, and a low patch around `dab_x`.
fn hills(cover: &str, dab_x: i32) -> Landscape {
    let terrains = [
        "<edge bleed='8'/><height scale='0.05' erosion='1'/>",
        "<height top='0.1'/>",
        cover,
    ];
    let dab = |x: i32, y: i32| u8::from((x - dab_x).abs() < 9 && (y - 60).abs() < 20);
    covered("", &terrains, (1200, 128), dab, |_, y| {
        2 * u8::from((58..62).contains(&y))
    })
}

#[test]
fn erosion_and_roads_keep_their_caches_away_from_an_edit() {
    const STAGES: &[Registration] = &[
        register::<Ground>(),
        register::<Counter>(),
        register::<Erosion>(),
        register::<Roads>(),
    ];
    let before = hills("cover='true' follow='20'>", -99);
    let region = Region::new(0..100, 0..128);
    let sampling = Sampling::anchored(before.size(), 1.0);
    let run = |pipeline: &Pipeline| {
        SAMPLES.set(0);
        let land = pipeline.run(Request::heights(&sampling, region));
        (land, SAMPLES.get())
    };
    for (dab_x, is_far) in [(1100, true), (110, false)] {
        let after = hills("cover='true' follow='20'>", dab_x);
        let [old, mut new, fresh] =
            [&before, &after, &after].map(|state| Pipeline::new(STAGES, state, None, 1));
        run(&old);
        new.inherit(old, &pipeline::invalidation(&before, &after, 1));
        let ((land, samples), (expected, all_samples)) = (run(&new), run(&fresh));
        assert!(land == expected && all_samples > region.area());
        assert_eq!(samples == region.area(), is_far);
    }
}

#[test]
fn a_pass_can_be_cancelled_and_then_solve_another_state() {
    let [before, after] =
        [-99, 1195].map(|dab_x| (hills("<water kind='river'/>", dab_x), Drainage::default()));
    let (mut pass, cancel) = (Passes::default(), Cancel::default());
    let old = pass.solve(&before, &cancel).unwrap();
    cancel.request();
    assert!(pass.solve(&after, &cancel).is_none());

    let (_, new) = Job::spawn(pass, after.clone(), 2)
        .wait(Duration::from_hours(1))
        .unwrap();
    let new = new.unwrap();
    assert!(new.levels == super::solve(&after.0));
    let blocks = new.moved_since(&old).shores;
    let moved: Vec<_> = (0..1200)
        .filter(|x| old.levels.at(*x, 60) != new.levels.at(*x, 60))
        .collect();
    let is_reported = |x: &i32| blocks.iter().any(|block| block.contains(*x, 60));
    assert!(!moved.is_empty() && moved.iter().all(is_reported));
    assert_eq!(new.levels.differences(&new.levels), []);
}
