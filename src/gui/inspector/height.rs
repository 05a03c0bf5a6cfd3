//! The Height panel: the terrain's kind, and the parameters of that kind.

use egui::Ui;
use strum::VariantArray;

use super::form::{self, Form};
use super::row::row;
use crate::editing::{Scale, scale};
use crate::files;
use crate::foundation::HeightSpan;
use crate::gui::widgets;
use crate::model::parameter::{self, Parameter};
use crate::model::{Height, Landform, Landscape, Measure, Terrain, TerrainKind, Water, WaterKind};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Ground,
    Cover,
    Water,
}

const KINDS: [(Kind, &str, &str); 3] = [
    (
        Kind::Ground,
        "Ground",
        "It has heights of its own, like a plain or a mountain.",
    ),
    (
        Kind::Cover,
        "Cover",
        "It lies on other ground, like a forest or a road.\n\nIn the XML: terrain cover",
    ),
    (
        Kind::Water,
        "Water",
        "A sea, a lake or a river, which the land comes to meet.\n\nIn the XML: water",
    ),
];

const WATERS: [(WaterKind, &str, &str); 3] = [
    (WaterKind::Sea, "A sea", "It lies at one level everywhere."),
    (
        WaterKind::Lake,
        "A lake",
        "Each is level, at the lowest point of its own shore.",
    ),
    (
        WaterKind::River,
        "A river",
        "It runs downhill to the lowest water that it touches, or to its lowest end.",
    ),
];

/// `set_aside` keeps what a change of kind replaced, so that changing back restores it.
/// Returns the new kind, if one was chosen.
pub fn show(
    ui: &mut Ui,
    form: &mut Form,
    terrain: &mut Terrain,
    world: &Landscape,
    set_aside: &mut Vec<TerrainKind>,
) -> Option<TerrainKind> {
    let scale = Scale::of(&world.description, world.size());
    let kind_of = |kind: &TerrainKind| match kind {
        TerrainKind::Ground => Kind::Ground,
        TerrainKind::Cover { .. } => Kind::Cover,
        TerrainKind::Water(_) => Kind::Water,
    };
    let help = "How it relates to what it is painted over.";
    let kind = row(ui, "Kind", help, |ui| {
        widgets::segmented(ui, kind_of(&terrain.kind), &KINDS)
    });
    let changed = kind.map(|kind| {
        let earlier = set_aside.iter().rfind(|old| kind_of(old) == kind);
        let new = earlier.cloned().unwrap_or_else(|| match kind {
            Kind::Ground => TerrainKind::Ground,
            Kind::Cover => TerrainKind::Cover { follow_px: 0.0 },
            Kind::Water => TerrainKind::Water(Water {
                depth_m: (scale.peak_m / 100.0).ceil(),
                ..Water::default()
            }),
        });
        set_aside.push(terrain.kind.clone());
        new
    });
    let has_image = world.description.first_image().is_some();
    match &mut terrain.kind {
        TerrainKind::Ground if terrain.height.image.is_some() => {
            image(ui, form, &mut terrain.height);
        }
        TerrainKind::Ground => ground(ui, form, &mut terrain.height, has_image),
        TerrainKind::Cover { follow_px } => {
            form.number(ui, &parameter::FOLLOW, follow_px);
            form::note(
                ui,
                "It keeps the height of the ground that you paint it on. The eraser lifts it off again.",
            );
        }
        TerrainKind::Water(water) => {
            let help = "How it finds its level.\n\nIn the XML: water kind";
            let kinds = |ui: &mut Ui| widgets::segmented(ui, water.kind, &WATERS);
            if let Some(kind) = row(ui, "Lies as", help, kinds) {
                water.kind = kind;
                form.note(true, "Kind of water");
            }
            if water.kind == WaterKind::Sea {
                let was_m = water.level_m;
                // The texture's shallows and surf are height ranges, so shift them with the sea level.
                if form.number(ui, &parameter::WATER_LEVEL, &mut water.level_m)
                    && let Some(texture) = &mut terrain.texture
                {
                    scale::shift_ranges(texture, (water.level_m - was_m) / form.span.length_m());
                }
            }
            form.numbers(ui, water, &[&parameter::WATER_LEVEL]);
            form::note(
                ui,
                "It lies only where you paint it. Blend, under Edge, sets how wide its banks are.",
            );
        }
    }
    changed
}

fn image(ui: &mut Ui, form: &mut Form, height: &mut Height) {
    const GULLIES: Parameter = Parameter {
        label: "Gully size",
        help: "How far apart the gullies of its erosion lie.",
        ..parameter::HEIGHT_SCALE
    };
    let Some(image) = &mut height.image else {
        return;
    };
    let (old, span) = (image.extremes(), form.span);
    let [lowest, highest] = [
        ("Lowest point", "lift", old.min_m),
        ("Highest point", "stretch", old.max_m),
    ]
    .map(|(label, attribute, metres)| {
        let help = format!(
            "Stretches the heightmap so that it ends here.\n\nIn the XML: height {attribute}"
        );
        form.measure(ui, label, &help, Measure::Height, span.height(metres))
            .map(|height| span.metres(height))
    });
    // Keep a minimum range: a heightmap scaled by zero could never be stretched again.
    let least_m = (1e-3 * span.length_m()).min(old.length_m());
    let new = HeightSpan {
        min_m: lowest.map_or(old.min_m, |metres| metres.min(old.max_m - least_m)),
        max_m: highest.map_or(old.max_m, |metres| metres.max(old.min_m + least_m)),
    };
    if form.note(lowest.or(highest).is_some(), "Heightmap range") {
        let (factor, offset_m) = if old.length_m() > 0.0 {
            old.stretch_to(new)
        } else {
            (1.0, lowest.or(highest).unwrap_or(old.min_m) - old.min_m)
        };
        image.stretch_by(factor, offset_m);
    }
    let about = format!(
        "Its heights come from {}, of {} samples. Add terrains (A) to paint over it; painting it again brings it back.",
        match &image.file.sources[..] {
            [only] => files::name_of(only),
            tiles => format!("{} tiles", tiles.len()),
        },
        image.file.field.size()
    );
    wear(ui, form, height);
    form.number(ui, &GULLIES, &mut height.scale);
    form::note(ui, &about);
}

fn ground(ui: &mut Ui, form: &mut Form, height: &mut Height, has_image: bool) {
    if has_image {
        let help = "Its lowest point follows the real ground, and its hills are added to that. Without this, it replaces the ground.\n\nIn the XML: height onimage";
        let tick = ui.checkbox(&mut height.is_on_image, "Stand on the heightmap");
        let changed = tick.on_hover_text(help).changed();
        form.note(changed, "Standing on the heightmap");
    }
    let ends = [&parameter::HEIGHT_BOTTOM, &parameter::HEIGHT_TOP];
    form.bounds(ui, ends, &mut height.bottom, &mut height.top);
    form.number(ui, &parameter::RISE, &mut height.rise_px);
    wear(ui, form, height);
    let shapes: Vec<_> = Landform::VARIANTS
        .iter()
        .copied()
        .map(landform_option)
        .collect();
    let help = "The character of its hills.\n\nIn the XML: height shape";
    form.choice(ui, "Shape", help, &mut height.shape, &shapes);
    let placed = [
        &parameter::HEIGHT_BOTTOM,
        &parameter::HEIGHT_TOP,
        &parameter::RISE,
        &parameter::EROSION,
        &parameter::DRAINAGE,
        &parameter::HARDNESS,
        &parameter::HEIGHT_OFFSET,
    ];
    form.numbers(ui, height, &placed);
    form.number(ui, &parameter::HEIGHT_OFFSET, &mut height.offset);
    let width = if height.rise_px > 0.0 {
        let lengths = widgets::Lengths::new(ui.ctx(), form.cell_size_m);
        format!(
            "{} wide or more",
            lengths.distance_text(2.0 * height.rise_px)
        )
    } else {
        "wider than its edge's blend".to_owned()
    };
    let note = format!("It reaches its full height only where it is painted {width}.");
    form::note(ui, &note);
}

fn wear(ui: &mut Ui, form: &mut Form, height: &mut Height) {
    form.number(ui, &parameter::DRAINAGE, &mut height.drainage);
    // Its own scope keeps the ids below stable when it appears during a drag.
    ui.scope(|ui| {
        if height.drainage > 0.0 {
            form.number(ui, &parameter::HARDNESS, &mut height.hardness);
        }
    });
    form.number(ui, &parameter::EROSION, &mut height.erosion);
}

fn landform_option(shape: Landform) -> (Landform, &'static str, &'static str) {
    let dunes = "Rows of sand, each with a gentle side and a steep one.";
    let volcanic = "A cone with a crater. Give it a rise, and paint it twice that wide.";
    let (label, help) = match shape {
        Landform::Smooth => ("Smooth", "Rolling hills and hollows."),
        Landform::Ridged => ("Ridged", "Sharp crests between wide valleys."),
        Landform::Billowy => ("Billowy", "Round hummocks with creases between them."),
        Landform::Dunes => ("Dunes", dunes),
        Landform::Terraced => ("Terraced", "Flat benches and cliffs, like a mesa."),
        Landform::Volcanic => ("Volcanic", volcanic),
    };
    (shape, label, help)
}
